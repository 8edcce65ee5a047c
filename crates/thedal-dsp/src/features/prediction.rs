//! Linear prediction, and the cepstrum of its all-pole filter.

use std::f32::consts::TAU;

use crate::math::dot;

/// Keeps the gain of silence finite, at the floor that the mel cepstra have.
const LEAST_ENERGY: f64 = 1e-10;
/// Adds white noise 60 dB down, so that rounding cannot make a pure tone's filter unstable.
const CONDITIONING: f64 = 1.0 + 1e-6;
const EMPHASIS: f32 = 0.97;

/// Prepares frames for prediction: lifts the high frequencies, then applies a Hamming window.
pub(super) struct Taper {
    window: Vec<f32>,
    tapered: Vec<f32>,
}

impl Taper {
    pub(super) fn new(length: usize) -> Self {
        let hamming = |at| 0.54 - 0.46 * (TAU * at as f32 / (length - 1) as f32).cos();
        Self { window: (0..length).map(hamming).collect(), tapered: vec![0.0; length] }
    }

    pub(super) fn apply(&mut self, frame: &[f32]) -> &[f32] {
        self.tapered[0] = (1.0 - EMPHASIS) * frame[0] * self.window[0];
        let rest = self.tapered[1..].iter_mut().zip(&self.window[1..]);
        for ((tapered, weight), pair) in rest.zip(frame.windows(2)) {
            *tapered = (pair[1] - EMPHASIS * pair[0]) * weight;
        }
        &self.tapered
    }
}

/// The buffers of the Levinson–Durbin recursion. Both are indexed by lag.
pub(super) struct Predictor {
    autocorrelation: Vec<f64>,
    weights: Vec<f64>,
}

impl Predictor {
    pub(super) fn new(order: usize) -> Self {
        Self { autocorrelation: vec![0.0; order + 1], weights: vec![0.0; order + 1] }
    }

    /// Fills `cepstrum`, whose first term is the logarithm of the filter's gain.
    pub(super) fn cepstrum(&mut self, samples: &[f32], cepstrum: &mut [f32]) {
        cepstrum[0] = 0.5 * self.fit(samples).ln() as f32;
        let weight = |lag: usize| self.weights.get(lag).map_or(0.0, |&weight| weight as f32);
        for nth in 1..cepstrum.len() {
            let earlier: f32 = (1..nth).map(|k| k as f32 * cepstrum[k] * weight(nth - k)).sum();
            cepstrum[nth] = weight(nth) + earlier / nth as f32;
        }
    }

    /// Finds the weights, and returns the energy that they leave unexplained.
    fn fit(&mut self, samples: &[f32]) -> f64 {
        let Self { autocorrelation, weights } = self;
        for (lag, sum) in autocorrelation.iter_mut().enumerate() {
            let later = samples.get(lag..).unwrap_or_default();
            *sum = dot(later, &samples[..later.len()]).into();
        }
        weights.fill(0.0);
        let mut residual = autocorrelation[0] * CONDITIONING + LEAST_ENERGY;
        for order in 1..weights.len() {
            let known: f64 =
                (1..order).map(|lag| weights[lag] * autocorrelation[order - lag]).sum();
            let reflection = (autocorrelation[order] - known) / residual;
            if reflection.abs() >= 1.0 {
                break;
            }
            for lag in 1..=order / 2 {
                let (near, far) = (weights[lag], weights[order - lag]);
                weights[lag] = near - reflection * far;
                weights[order - lag] = far - reflection * near;
            }
            weights[order] = reflection;
            residual *= 1.0 - reflection * reflection;
        }
        residual
    }
}
