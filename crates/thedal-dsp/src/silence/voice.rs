//! Whether a recording holds a voice at all.

use std::f32::consts::TAU;
use std::ops::{Range, RangeInclusive};

use ndarray::{Array1, Array2, ArrayView1, Axis};

use crate::noise::background_spectrum;
use crate::{Audio, Framing, Spectrogram};

/// 48 ms holds three periods of a deep voice. A bin is 21 Hz wide.
const FRAMING: Framing = Framing { rate: 8_000, window: 384, hop: 80 };
/// 100 to 3,500 Hz, which even a telephone passes.
const SPEECH_BINS: Range<usize> = 5..168;
/// Harmonics are clearest in the first of those, up to 2,000 Hz.
const HARMONIC_BINS: usize = 91;
/// Pitches from 440 down to 67 Hz, in samples.
const PERIODS: RangeInclusive<usize> = 18..=120;
/// The power in a frame's bins, if its samples are about 85 dB below full scale.
const INAUDIBLE: f32 = 1e-4;
/// Nothing counts as background that is over 50 dB below the loudest bin.
const LEAST_BACKGROUND: f32 = 1e-5;
/// Steady noise of any colour stays within 1.5 dB of its own background. This is 3 dB.
const LEAST_RISE: f32 = 2.0;
/// Distant traffic wavers by a few decibels, so a frame counts in full only from 8 dB.
const CLEAR_RISE: f32 = 6.3;
/// Sound 50 dB below full scale is often a far murmur, and counts in full only from 20 dB.
const FAINT: f32 = 0.3;
const CLEAR_FAINT_RISE: f32 = 100.0;
/// A beep has at least this share of its power in one peak.
const TONE_SHARE: f32 = 0.995;
/// The shortest vowel, in frames, and the mean periodicity that bursts of noise seldom reach.
const VOWEL_FRAMES: usize = 6;
const LEAST_PERIODICITY: f32 = 0.18;

/// Whether some 60 ms of the recording both rise above its background and have a voice's pitch.
///
/// The speech may be very quiet, and no silence is needed around the speech. Silence, hiss, hum,
/// clicks and beeps are not speech. Background talk, music and horns can pass for it.
/// Ask before denoising, which leaves warbling tones of what was only noise.
pub fn has_speech(audio: &Audio) -> bool {
    let power = Spectrogram::new(FRAMING).expect("the framing is valid").power(audio);
    let power = power.slice_axis(Axis(1), SPEECH_BINS.into());
    let floor = power.fold(0.0, |loudest, &bin| bin.max(loudest)) * LEAST_BACKGROUND;
    let background = smoothed(&background_spectrum(power)) + floor;
    let cosines = Array2::from_shape_fn((PERIODS.count(), HARMONIC_BINS), |(period, bin)| {
        let turns = (PERIODS.start() + period) * (SPEECH_BINS.start + bin);
        (TAU * turns as f32 / FRAMING.window as f32).cos()
    });

    let mut recent = [None; VOWEL_FRAMES];
    power.outer_iter().enumerate().any(|(nth, frame)| {
        recent[nth % VOWEL_FRAMES] = periodicity(frame, &background, &cosines);
        let sum: Option<f32> = recent.into_iter().sum();
        sum.is_some_and(|sum| sum > LEAST_PERIODICITY * VOWEL_FRAMES as f32)
    })
}

/// How evenly spaced the peaks are that rise from the background, if any do: the highest
/// autocorrelation of the whitened frame. Whitening removes rumble and the harmonics of a hum.
fn periodicity(
    frame: ArrayView1<f32>,
    background: &Array1<f32>,
    cosines: &Array2<f32>,
) -> Option<f32> {
    let total = Some(frame.sum()).filter(|&total| total > INAUDIBLE)?;
    let rises = &frame / background;
    let rise = rises.mean()?;
    let is_tone = || frame.windows(5).into_iter().any(|peak| peak.sum() > TONE_SHARE * total);
    if rise < LEAST_RISE || is_tone() {
        return None;
    }
    let magnitudes = rises.slice_axis(Axis(0), (..HARMONIC_BINS).into()).sqrt();
    let correlations = cosines.dot(&(&magnitudes - magnitudes.mean()?));
    let best = correlations.fold(0.0, |best, &correlation| correlation.max(best));
    let clear_rise = if total < FAINT { CLEAR_FAINT_RISE } else { CLEAR_RISE };
    Some(best / magnitudes.sum() * rise.log(clear_rise).min(1.0))
}

fn smoothed(spectrum: &Array1<f32>) -> Array1<f32> {
    let last = spectrum.len() - 1;
    Array1::from_shape_fn(spectrum.len(), |at| {
        (spectrum[at.saturating_sub(1)] + spectrum[at] + spectrum[last.min(at + 1)]) / 3.0
    })
}
