//! Adding noise for experiments, and estimating the noise that a recording has.

use std::f32::consts::TAU;

use ndarray::{Array1, ArrayView2, Axis};

use crate::error::require;
use crate::math::{from_decibels, mean_square};
use crate::{Audio, Error};

/// Gaussian white noise at 20 dB below full scale, the same for the same seed.
pub fn white_noise(samples: usize, rate: u32, seed: u64) -> Result<Audio, Error> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let gaussian = |_| 0.1 * (-2.0 * (1.0 - rng.f32()).ln()).sqrt() * (TAU * rng.f32()).cos();
    Audio::new((0..samples).map(gaussian).collect(), rate)
}

/// Adds noise at a signal-to-noise ratio in decibels, measured over the whole recording.
///
/// The noise is resampled to the speech's rate, and loops from a point that the seed picks.
/// The sum is not clipped.
pub fn mix_noise(speech: &Audio, noise: &Audio, snr: f32, seed: u64) -> Result<Audio, Error> {
    require(snr.is_finite(), "the signal-to-noise ratio must be finite")?;
    let (noise, clean) = (noise.at_checked_rate(speech.rate()), speech.samples());
    let start = fastrand::Rng::with_seed(seed).u64(..noise.samples().len().max(1) as u64);
    let looped = noise.samples().iter().cycle().skip(start as usize);
    let mut mixed: Vec<f32> = looped.take(clean.len()).copied().collect();
    let noise_power = mean_square(&mixed);
    require(noise_power > 0.0 || clean.is_empty(), "the noise to mix in is silent")?;
    let gain = (mean_square(clean) / noise_power / from_decibels(snr)).sqrt();
    mixed.iter_mut().zip(clean).for_each(|(sample, clean)| *sample = clean + gain * *sample);
    Audio::new(mixed, speech.rate())
}

/// A frame with less than this share of the loudest one's power is padding, not background.
pub(crate) const PADDING_SHARE: f32 = 1e-7;

/// The mean power spectrum of the quietest fifth of the frames.
pub(crate) fn background_spectrum(power: ArrayView2<f32>) -> Array1<f32> {
    let totals = power.sum_axis(Axis(1));
    let padding = totals.fold(0.0, |loudest, &total| total.max(loudest)) * PADDING_SHARE;
    // Magnitudes, so that a few strong bins do not choose the frames and seem quieter than they are.
    let loudness = power.map_axis(Axis(1), |frame| frame.fold(0.0, |sum, bin| sum + bin.sqrt()));
    let mut frames: Vec<usize> = (0..totals.len()).filter(|&at| totals[at] > padding).collect();
    frames.sort_by(|&a, &b| loudness[a].total_cmp(&loudness[b]));
    frames.truncate(frames.len().div_ceil(5));
    let zeros = Array1::zeros(power.ncols());
    frames.iter().fold(zeros, |sum, &at| sum + power.row(at)) / frames.len().max(1) as f32
}
