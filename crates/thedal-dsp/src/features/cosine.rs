//! From band powers to a cepstrum.

use std::f64::consts::PI;

use ndarray::Array2;

use crate::Error;
use crate::error::require;

/// Keeps the logarithm of silence finite.
const LEAST_POWER: f32 = 1e-10;
/// 80 dB. Anything further below the loudest band is rounding noise, and is raised to that level.
const DYNAMIC_RANGE: f32 = 1e-8;

/// The first terms of the orthonormal DCT-II of band powers in decibels.
#[derive(Clone, Debug)]
pub(super) struct CosineCepstrum {
    /// A row a band, and a column a coefficient.
    basis: Array2<f32>,
}

impl CosineCepstrum {
    pub(super) fn new(bands: usize, coefficients: usize) -> Result<Self, Error> {
        let rule = format!("{bands} bands give 1 to {bands} coefficients");
        require((1..=bands).contains(&coefficients), &rule)?;
        // Natural logarithms are the fastest, so the basis converts them to decibels.
        let decibels = 10.0 / 10_f64.ln();
        let basis = Array2::from_shape_fn((bands, coefficients), |(band, nth)| {
            let scale = (if nth == 0 { 1.0 } else { 2.0 } / bands as f64).sqrt();
            (decibels * scale * (PI * nth as f64 * (band as f64 + 0.5) / bands as f64).cos()) as f32
        });
        Ok(Self { basis })
    }

    pub(super) fn of(&self, mut powers: Array2<f32>) -> Array2<f32> {
        let loudest = powers.fold(0.0, |loudest, &power| power.max(loudest));
        let floor = LEAST_POWER.max(loudest * DYNAMIC_RANGE);
        powers.mapv_inplace(|power| power.max(floor).ln());
        powers.dot(&self.basis)
    }
}
