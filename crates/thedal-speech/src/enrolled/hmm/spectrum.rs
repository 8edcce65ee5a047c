//! From audio to log powers in the telephone band, whatever the level.

use std::sync::LazyLock;

use ndarray::{Array1, Array2};
use thedal_dsp::{Audio, Framing, MelSpectrogram};

pub(super) const BANDS: usize = 24;
/// Finer than the bands, so that those can be moved without another transform.
const FINE_BANDS: usize = 48;
/// Stopping at 4 kHz lets one model serve both microphones and telephones.
pub(super) const FRAMING: Framing = Framing { rate: 8_000, window: 200, hop: 80 };
/// How far a band reaches to either side, in bands. Narrower ones show a high voice's harmonics.
const REACH: f32 = 1.5;
/// Each band's gain over the one below, in nepers, which evens out the slope of speech.
const TILT: f32 = 0.2;
/// 50 dB below the peak, where recordings differ more than words do.
const FLOOR: f32 = 1e-5;
/// A frame counts fully towards a recording's colour from this share of the peak.
const LOUD: f32 = 0.01;
/// In one short word the colour is mostly the vowel's, not the microphone's, so most of it stays.
const COLOUR_REMOVED: f32 = 0.2;

static MEL: LazyLock<MelSpectrogram> = LazyLock::new(|| {
    MelSpectrogram::between(FRAMING, FINE_BANDS, 100.0..3_900.0).expect("the settings are valid")
});

/// The power in fine mel bands, every 10 ms.
pub fn spectrum(audio: &Audio) -> Array2<f32> {
    MEL.power(audio)
}

/// How many places the bands move at the bottom, at each third and at the top.
#[derive(Clone, Copy, Default)]
pub(super) struct Warp(pub [f32; 4]);

impl Warp {
    /// A vocal tract of another length, which scales every frequency by about 10% a step.
    pub fn tract(steps: f32) -> Self {
        Self([0.1 * steps, 0.9 * steps, steps, steps])
    }

    /// The power of a [`spectrum`] in the bands, so moved.
    pub fn bands(self, spectrum: &Array2<f32>) -> Array2<f32> {
        let mut filters = Array2::zeros((FINE_BANDS, BANDS));
        for (band, mut filter) in filters.columns_mut().into_iter().enumerate() {
            let centre = (band as f32 + 0.5 + self.at(band)).clamp(0.0, BANDS as f32);
            for (fine, weight) in filter.iter_mut().enumerate() {
                let place = (fine as f32 + 0.5) * BANDS as f32 / FINE_BANDS as f32;
                *weight = (REACH - (place - centre).abs()).max(0.0);
            }
            filter *= (TILT * band as f32).exp() / filter.sum();
        }
        spectrum.dot(&filters)
    }

    fn at(self, band: usize) -> f32 {
        let third = 3.0 * band as f32 / BANDS as f32;
        let (below, above) = (self.0[third as usize], self.0[third as usize + 1]);
        below + (above - below) * third.fract()
    }
}

/// Each frame's mean power, averaged over 50 ms so that a click counts for little.
pub(super) fn loudness(bands: &Array2<f32>) -> Vec<f32> {
    let own: Vec<f32> = bands.rows().into_iter().map(|row| row.sum() / BANDS as f32).collect();
    let near = |frame: usize| &own[frame.saturating_sub(2)..own.len().min(frame + 3)];
    (0..own.len()).map(|frame| near(frame).iter().sum::<f32>() / 5.0).collect()
}

pub(super) fn peak(loudness: &[f32]) -> f32 {
    loudness.iter().copied().fold(1e-20, f32::max)
}

pub(super) fn from_decibels(decibels: f32) -> f32 {
    10_f32.powf(decibels / 10.0)
}

/// Log powers relative to the loud frames', so that silence around the speech changes nothing.
pub(super) fn log_powers(mut bands: Array2<f32>) -> Array2<f32> {
    let loudness = loudness(&bands);
    let peak = peak(&loudness);
    bands.mapv_inplace(|power| (power / peak + FLOOR).ln());
    let weights: Array1<f32> =
        loudness.iter().map(|own| (own / peak / LOUD).clamp(1e-9, 1.0)).collect();
    let colour = weights.dot(&bands) / weights.sum();
    let level = colour.sum() / BANDS as f32;
    bands - &(colour * COLOUR_REMOVED + level * (1.0 - COLOUR_REMOVED))
}
