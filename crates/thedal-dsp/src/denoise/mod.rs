//! Noisy audio in, cleaner audio out.

mod threshold;
mod wiener;

pub use self::threshold::{ThresholdRule, WaveletThreshold};
use crate::Audio;
use crate::names::by_name;

/// Takes noise out of a recording.
pub trait Denoiser: Send + Sync {
    /// Audio of the same length and rate.
    fn denoise(&self, audio: &Audio) -> Audio;
}

/// The built-in denoisers by name, each with its default settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Denoising {
    /// Leaves the audio as it is.
    None,
    /// Wavelet hard thresholding (WHT): [`ThresholdRule::Hard`].
    HardThreshold,
    /// Wavelet soft thresholding (WST): [`ThresholdRule::Soft`].
    SoftThreshold,
    /// Wavelet switching soft and hard thresholding (W2SHT): [`ThresholdRule::Switching`].
    SwitchingThreshold,
    /// A short-time Wiener filter, with the noise spectrum taken from the quietest frames.
    #[default]
    Wiener,
}

impl Denoising {
    /// Every denoiser.
    pub const ALL: [Self; 5] = [
        Self::None,
        Self::HardThreshold,
        Self::SoftThreshold,
        Self::SwitchingThreshold,
        Self::Wiener,
    ];

    /// Its name, then any alias. It parses from each, in either letter case.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::None => &["none"],
            Self::HardThreshold => &["hard-threshold", "wht"],
            Self::SoftThreshold => &["soft-threshold", "wst"],
            Self::SwitchingThreshold => &["switching-threshold", "w2sht"],
            Self::Wiener => &["wiener"],
        }
    }
}

by_name!(Denoising, "a denoiser");

impl Denoiser for Denoising {
    fn denoise(&self, audio: &Audio) -> Audio {
        let threshold = |rule| WaveletThreshold::new(rule).denoise(audio);
        match self {
            Self::None => audio.clone(),
            Self::HardThreshold => threshold(ThresholdRule::Hard),
            Self::SoftThreshold => threshold(ThresholdRule::Soft),
            Self::SwitchingThreshold => threshold(ThresholdRule::Switching),
            Self::Wiener => wiener::denoise(audio),
        }
    }
}
