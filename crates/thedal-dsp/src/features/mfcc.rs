use ndarray::Array2;

use super::cosine::CosineCepstrum;
use super::{COEFFICIENTS, Extractor};
use crate::{Audio, Error, Framing, MelSpectrogram};

/// Mel-frequency cepstral coefficients (MFCC), equal to librosa's with `center=False`.
///
/// The default is 13 coefficients of 40 bands. The first follows the loudness.
#[derive(Clone, Debug)]
pub struct Mfcc {
    mel: MelSpectrogram,
    cepstrum: CosineCepstrum,
}

impl Mfcc {
    /// The first `coefficients` terms of the cepstrum of these bands.
    pub fn new(mel: MelSpectrogram, coefficients: usize) -> Result<Self, Error> {
        Ok(Self { cepstrum: CosineCepstrum::new(mel.bands(), coefficients)?, mel })
    }

    pub(super) fn with_framing(framing: Framing) -> Result<Self, Error> {
        Self::new(MelSpectrogram::new(framing, 40)?, COEFFICIENTS)
    }
}

impl Default for Mfcc {
    fn default() -> Self {
        Self::with_framing(Framing::default()).expect("the default framing is valid")
    }
}

impl Extractor for Mfcc {
    fn extract(&self, audio: &Audio) -> Array2<f32> {
        self.cepstrum.of(self.mel.power(audio))
    }
}
