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
}

impl Default for Mfcc {
    fn default() -> Self {
        MelSpectrogram::new(Framing::default(), 40)
            .and_then(|mel| Self::new(mel, COEFFICIENTS))
            .expect("the defaults are valid")
    }
}

impl Extractor for Mfcc {
    fn extract(&self, audio: &Audio) -> Array2<f32> {
        self.cepstrum.of(self.mel.power(audio))
    }
}
