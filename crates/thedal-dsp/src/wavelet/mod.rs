//! The Daubechies D4 wavelet, which PyWavelets calls `db2`, in its `periodization` mode.

mod filter;
mod packets;

use self::filter::{merge, possible_levels, split};
pub use self::packets::WaveletPackets;

/// A signal's discrete D4 wavelet transform: a band for each octave, and what is left below.
///
/// It equals `pywt.wavedec(signal, "db2", "periodization", levels)`.
///
/// ```
/// use thedal_dsp::Wavelets;
///
/// let mut wavelets = Wavelets::decompose(&[3.0, 1.0, 3.0, 1.0, 3.0, 1.0], 1);
/// wavelets.details_mut().for_each(|band| band.fill(0.0));
/// assert!(wavelets.reconstruct().iter().all(|sample| (sample - 2.0).abs() < 1e-5));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Wavelets {
    approximation: Vec<f32>,
    details: Vec<Vec<f32>>,
    length: usize,
}

impl Wavelets {
    /// Splits the low band `levels` times, or until it has one coefficient.
    pub fn decompose(signal: &[f32], levels: usize) -> Self {
        let (mut approximation, mut details) = (signal.to_vec(), Vec::new());
        for _ in 0..possible_levels(signal.len(), levels) {
            let half = approximation.len().div_ceil(2);
            let (mut low, mut high) = (vec![0.0; half], vec![0.0; half]);
            split(&approximation, &mut low, &mut high);
            approximation = low;
            details.push(high);
        }
        Self { approximation, details, length: signal.len() }
    }

    /// The lowest band.
    pub fn approximation(&self) -> &[f32] {
        &self.approximation
    }

    /// The other bands, from the highest octave down.
    pub fn details(&self) -> impl Iterator<Item = &[f32]> {
        self.details.iter().map(Vec::as_slice)
    }

    /// The same, to change before [`reconstruct`](Self::reconstruct).
    pub fn details_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.details.iter_mut().map(Vec::as_mut_slice)
    }

    /// The signal, at its original length.
    pub fn reconstruct(&self) -> Vec<f32> {
        let levels = self.details.iter().enumerate().rev();
        levels.fold(self.approximation.clone(), |low, (level, high)| {
            merge(&low, high, self.length.div_ceil(1 << level)).collect()
        })
    }
}
