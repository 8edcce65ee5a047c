use ndarray::Array2;

use super::Extractor;
use super::prediction::{Predictor, Taper};
use crate::error::require;
use crate::{Audio, Error, Framing, WaveletPackets};

/// Linear-prediction cepstral coefficients (LPCC), of the whole frame or of its wavelet packets.
///
/// Frames are pre-emphasised by 0.97 and Hamming-windowed. The first coefficient of each cepstrum
/// follows the loudness.
#[derive(Clone, Copy, Debug)]
pub struct Lpcc {
    framing: Framing,
    order: usize,
    coefficients: usize,
    levels: usize,
}

impl Lpcc {
    /// The first `coefficients` terms of the cepstrum of a predictor with `order` poles.
    pub fn new(framing: Framing, order: usize, coefficients: usize) -> Result<Self, Error> {
        Self::of_packets(framing, 0, order, coefficients)
    }

    /// Wavelet-packet LPCC (WPLPCC): a cepstrum for each of the 2 to the power `levels` bands,
    /// side by side from the lowest.
    pub fn of_packets(
        framing: Framing,
        levels: usize,
        order: usize,
        coefficients: usize,
    ) -> Result<Self, Error> {
        let band_length = framing.checked()?.window >> levels.min(16);
        require(
            (1..band_length).contains(&order),
            "a predictor needs 1 pole or more, and fewer than its band has samples",
        )?;
        require(
            (1..=band_length).contains(&coefficients),
            "a cepstrum needs 1 coefficient or more, and no more than its band has samples",
        )?;
        Ok(Self { framing, order, coefficients, levels })
    }
}

impl Extractor for Lpcc {
    fn extract(&self, audio: &Audio) -> Array2<f32> {
        let (mut taper, mut predictor) =
            (Taper::new(self.framing.window), Predictor::new(self.order));
        let mut packets = WaveletPackets::default();
        self.framing.map(audio, self.coefficients << self.levels, |frame, row| {
            packets.replace(taper.apply(frame), self.levels);
            for (band, cepstrum) in packets.bands().zip(row.chunks_exact_mut(self.coefficients)) {
                predictor.cepstrum(band, cepstrum);
            }
        })
    }
}
