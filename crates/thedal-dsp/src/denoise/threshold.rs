use super::Denoiser;
use crate::math::{mean_square, quantile};
use crate::{Audio, Wavelets};

/// The median absolute deviation of a standard normal variable.
const NORMAL_MAD: f32 = 0.6745;
/// Speech changes little within 32 ms, and fewer coefficients give no useful median.
const BLOCK_SECONDS: f32 = 0.032;
const LEAST_BLOCK: usize = 16;
/// Speech fills most blocks of most recordings, so the noise is read from a quiet one.
const QUIET_SHARE: f32 = 0.2;
/// A block with this many times the noise's power holds speech.
const SPEECH_RATIO: f32 = 4.0;

/// What happens to a wavelet coefficient above the threshold. One below it becomes 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ThresholdRule {
    /// It is kept whole, which spares speech but lets clicks of noise through.
    Hard,
    /// It shrinks by the threshold, which silences noise but dulls speech.
    Soft,
    /// Hard in the 32 ms blocks of a band that stand out from its noise, and soft in the rest.
    Switching,
}

/// Thresholds each D4 detail band at a multiple of its noise's standard deviation, which is
/// estimated from the median absolute deviation (MAD) of the band's quiet blocks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WaveletThreshold {
    /// What happens above the threshold.
    pub rule: ThresholdRule,
    /// How many octaves are cleaned, from the top. The band below them is kept.
    pub levels: usize,
    /// The threshold, in standard deviations.
    pub deviations: f32,
}

impl WaveletThreshold {
    /// Seven levels, and the threshold that suits the rule: 2.5, 1 or 1.5 deviations.
    ///
    /// Donoho's universal threshold, about 4.5, takes too much of the speech with the noise.
    pub fn new(rule: ThresholdRule) -> Self {
        let deviations = match rule {
            ThresholdRule::Hard => 2.5,
            ThresholdRule::Soft => 1.0,
            ThresholdRule::Switching => 1.5,
        };
        Self { rule, levels: 7, deviations }
    }

    fn shrink(&self, band: &mut [f32], block_length: usize) {
        let deviation = noise_deviation(band, block_length);
        let threshold = (self.deviations * deviation).max(0.0);
        for block in band.chunks_mut(block_length) {
            let is_hard = match self.rule {
                ThresholdRule::Hard => true,
                ThresholdRule::Soft => false,
                ThresholdRule::Switching => mean_square(block) > SPEECH_RATIO * deviation.powi(2),
            };
            let loss = if is_hard { 0.0 } else { threshold };
            for value in block {
                *value = if value.abs() > threshold { *value - loss.copysign(*value) } else { 0.0 };
            }
        }
    }
}

impl Denoiser for WaveletThreshold {
    fn denoise(&self, audio: &Audio) -> Audio {
        let mut wavelets = Wavelets::decompose(audio.samples(), self.levels);
        let block_length = (BLOCK_SECONDS * audio.rate() as f32) as usize;
        for (band, level) in wavelets.details_mut().zip(1..) {
            self.shrink(band, (block_length >> level).max(LEAST_BLOCK));
        }
        audio.with_samples(wavelets.reconstruct())
    }
}

/// Detail coefficients are centred on 0, so their deviations are their magnitudes.
fn noise_deviation(band: &[f32], block_length: usize) -> f32 {
    let mut magnitudes: Vec<f32> = band.iter().map(|value| value.abs()).collect();
    let medians = magnitudes.chunks_mut(block_length).map(|block| quantile(block, 0.5));
    let mut without_padding: Vec<f32> = medians.filter(|&median| median > 0.0).collect();
    quantile(&mut without_padding, QUIET_SHARE) / NORMAL_MAD
}
