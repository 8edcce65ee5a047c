use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::network::{Activation, Head, Network, Wavelet, WaveletNetwork};
use super::optimizer::{Optimizer, Stepper};
use crate::checked::Checked;
use crate::error::{Result, check_count, check_positive, check_range};
use crate::math::{add_scaled, squared_norm};
use crate::{Dataset, Learner, Row};

/// Trains a [`WaveletNetwork`] on cross-entropy, by back-propagation.
///
/// A wavelon answers only near its translation, so standardise dense features first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WaveletLearner {
    /// Mexican hat by default.
    pub wavelet: Wavelet,
    /// The number of hidden units. 32 by default.
    pub wavelons: usize,
    /// Adam by default.
    pub optimizer: Optimizer,
    /// The first step's size, which falls evenly to zero. 0.01 by default.
    pub learning_rate: f64,
    /// Passes over the data. 8 by default; a few hundred rows need more.
    pub epochs: usize,
    /// Rows a step. 32 by default.
    pub batch_size: usize,
}

impl Default for WaveletLearner {
    fn default() -> Self {
        Self {
            wavelet: Wavelet::MexicanHat,
            wavelons: 32,
            optimizer: Optimizer::Adam,
            learning_rate: 0.01,
            epochs: 8,
            batch_size: 32,
        }
    }
}

impl WaveletLearner {
    fn untrained(&self, wavelet: Activation, data: &Dataset, rng: &mut Rng) -> Network {
        let (rows, features) = (data.rows(), data.rows().features());
        let usual_norm = (squared_norm(rows.entries()) / rows.len() as f64).sqrt() as f32;
        let mut within = |limit: f32| limit * (2.0 * rng.f32() - 1.0);
        // Small, since a rare feature keeps much of its first weights as noise.
        let input = (0..features.len() * self.wavelons).map(|_| within(0.2 / usual_norm)).collect();
        let mut head = Head::zeros(self.wavelons, data.class_count());
        head.output.fill_with(|| within((self.wavelons as f32).sqrt().recip()));
        head.translations.fill_with(|| within(1.0));
        Network { wavelet, features, input, head }
    }

    pub(super) fn train(
        &self,
        unit: Activation,
        data: &Dataset,
        seed: u64,
    ) -> Result<WaveletNetwork> {
        check_count("wavelons", self.wavelons)?;
        check_positive("learning_rate", self.learning_rate)?;
        check_range("epochs", self.epochs, 1..)?;
        check_range("batch_size", self.batch_size, 1..)?;
        let mut rng = Rng::with_seed(seed);
        let mut network = self.untrained(unit, data, &mut rng);
        let mut input_stepper = Stepper::new(self.optimizer, network.input.len());
        let mut head_steppers =
            network.head.tables().map(|t| Stepper::new(self.optimizer, t.len()));
        let mut gradient = Gradient::new(&network);
        let mut order: Vec<usize> = (0..data.rows().len()).collect();
        let last_step = self.epochs as f64 * order.len().div_ceil(self.batch_size) as f64;
        let mut step = 0.0;

        for _ in 0..self.epochs {
            rng.shuffle(&mut order);
            for batch in order.chunks(self.batch_size) {
                let base = self.learning_rate * (1.0 - step / last_step);
                step += 1.0;
                let rate = self.optimizer.rate(base as f32, step as f32);
                gradient.measure(&network, data, batch);
                gradient.for_each_feature(|at, slopes| {
                    input_stepper.step(&mut network.input, at * self.wavelons, slopes, rate);
                });
                let tables = network.head.tables().into_iter().zip(gradient.head.tables());
                for (stepper, (table, slopes)) in head_steppers.iter_mut().zip(tables) {
                    stepper.step(table, 0, slopes, rate);
                }
            }
        }
        Checked::new(network).map(WaveletNetwork)
    }
}

impl Learner for WaveletLearner {
    type Model = WaveletNetwork;

    fn fit_seeded(&self, data: &Dataset, seed: u64) -> Result<WaveletNetwork> {
        self.train(self.wavelet.into(), data, seed)
    }
}

/// The gradient of a batch's mean loss.
struct Gradient {
    head: Head,
    /// Rows of the batch by wavelons: the loss's slope in each weighted sum.
    deltas: Vec<f32>,
    /// The batch's values, as feature position, row and value. With `deltas` they give the input
    /// layer's gradient, which is too large and too sparse to hold.
    touched: Vec<(u32, u32, f32)>,
    per_wavelon: Vec<f32>,
    errors: Vec<f32>,
}

impl Gradient {
    fn new(network: &Network) -> Self {
        Self {
            head: Head::zeros(network.wavelons(), network.classes()),
            deltas: Vec::new(),
            touched: Vec::new(),
            per_wavelon: vec![0.0; network.wavelons()],
            errors: vec![0.0; network.classes()],
        }
    }

    fn measure(&mut self, network: &Network, data: &Dataset, batch: &[usize]) {
        self.head.tables().into_iter().for_each(|table| table.fill(0.0));
        self.deltas.clear();
        self.touched.clear();
        let classes = network.classes();
        for (&at, place) in batch.iter().zip(0..) {
            let row = Row::Sparse(data.rows().at(at));
            network
                .features
                .for_each_in(row, |at, value| self.touched.push((at as u32, place, value)));
            network.forward(row, &mut self.per_wavelon, &mut self.errors);
            self.errors[data.labels()[at]] -= 1.0;
            for error in &mut self.errors {
                // A negligible error would become a slow subnormal number.
                *error = if error.abs() < 1e-12 { 0.0 } else { *error / batch.len() as f32 };
            }
            add_scaled(&mut self.head.biases, 1.0, &self.errors);

            for (wavelon, &z) in self.per_wavelon.iter().enumerate() {
                let (value, slope) = network.wavelet.value_and_slope(z);
                let span = wavelon * classes..(wavelon + 1) * classes;
                add_scaled(&mut self.head.output[span.clone()], value, &self.errors);
                let outputs = network.head.output[span].iter().zip(&self.errors);
                let z_slope = slope * outputs.map(|(weight, error)| weight * error).sum::<f32>();
                let delta = z_slope * (-network.head.log_dilations[wavelon]).exp();
                self.head.translations[wavelon] -= delta;
                self.head.log_dilations[wavelon] -= z_slope * z;
                self.deltas.push(delta);
            }
        }
    }

    /// Visits each feature of the batch with the gradient of its input weights.
    fn for_each_feature(&mut self, mut visit: impl FnMut(usize, &[f32])) {
        let slopes = &mut self.per_wavelon;
        let width = slopes.len();
        self.touched.sort_unstable_by_key(|&(at, place, _)| u64::from(at) << 32 | u64::from(place));
        for uses in self.touched.chunk_by(|a, b| a.0 == b.0) {
            slopes.fill(0.0);
            for &(_, place, value) in uses {
                add_scaled(slopes, value, &self.deltas[place as usize * width..][..width]);
            }
            visit(uses[0].0 as usize, slopes);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rows;

    /// Every parameter, input weights first.
    fn parameters<'a>(
        input: &'a mut [f32],
        head: &'a mut Head,
    ) -> impl Iterator<Item = &'a mut f32> {
        input.iter_mut().chain(head.tables().into_iter().flatten())
    }

    #[test]
    fn the_gradient_matches_central_differences() {
        let points = [[1.0, 0.0, -0.5, 0.0], [0.0, 0.0, 1.5, 0.7], [0.3, 0.0, 0.0, -1.0]];
        let rows = Rows::new(points.iter().map(|point| Row::Dense(point))).unwrap();
        let data = Dataset::new(rows, vec![0, 1, 2], 3).unwrap();
        let loss = |network: &Network| -> f32 {
            let losses = data.rows().iter().zip(data.labels()).map(|(row, &label)| {
                let mut probabilities = [0.0; 3];
                network.forward(row, &mut [0.0; 4], &mut probabilities);
                -probabilities[label].ln()
            });
            losses.sum::<f32>() / 3.0
        };

        for wavelet in [Activation::Morlet, Activation::MexicanHat, Activation::Tanh] {
            let mut rng = Rng::with_seed(1);
            let settings = WaveletLearner { wavelons: 4, ..Default::default() };
            let mut network = settings.untrained(wavelet, &data, &mut rng);
            parameters(&mut network.input, &mut network.head)
                .for_each(|p| *p = rng.f32() * 2.0 - 1.0);
            let mut gradient = Gradient::new(&network);
            gradient.measure(&network, &data, &[0, 1, 2]);
            let mut input = Vec::new();
            gradient.for_each_feature(|_, slopes| input.extend(slopes));
            assert_eq!(input.len(), network.input.len());

            for (at, slope) in parameters(&mut input, &mut gradient.head).enumerate() {
                let nudged = |by: f32| {
                    let mut moved = network.clone();
                    *parameters(&mut moved.input, &mut moved.head).nth(at).unwrap() += by;
                    loss(&moved)
                };
                let expected = (nudged(0.002) - nudged(-0.002)) / 0.004;
                assert!((*slope - expected).abs() < 3e-4, "{wavelet:?} {at}: {slope} {expected}");
            }
        }
    }
}
