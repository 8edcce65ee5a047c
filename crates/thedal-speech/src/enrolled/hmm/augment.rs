//! Makes a take sound like another person's, in another place, through another microphone.
//!
//! It all happens to band powers, which costs far less than altering the samples.

use std::f32::consts::TAU;
use std::ops::Range;

use fastrand::Rng;
use ndarray::{Array1, Array2, Axis, Zip};
use thedal_dsp::Audio;

use super::context::{Cepstra, angle};
use super::spectrum::{BANDS, FRAMING, Warp, from_decibels, log_powers, loudness, peak, spectrum};
use super::{OTHER_SPEECH, SILENCE};

/// Played backwards, a take stands for speech that is not on the list.
const BACKWARDS_SHARE: f32 = 0.1;
const HIGH_VOICE_SHARE: f32 = 0.3;
const ECHO_SHARE: f32 = 0.3;
const NOISE_SHARE: f32 = 0.7;
/// How far the noise is below the speech's peak, in decibels.
const NOISE_DECIBELS: Range<f32> = 6.0..50.0;
const HIGH_PITCHES: Range<f32> = 160.0..420.0;
const NOISE_FRAMES: usize = 2_000;
/// A voice's pace, colour and pitch take a new turn after this many frames.
const SYLLABLE: usize = 12;

/// A take, and the class of each frame.
pub(super) struct Labelled<'a> {
    pub spectrum: &'a Array2<f32>,
    pub classes: Vec<usize>,
}

/// Each table has a row a frame, and a mean of about 1.
pub(super) struct Augmenter {
    /// Takes played backwards over each other.
    babble: Array2<f32>,
    /// Steady noise, as it flickers from frame to frame.
    hiss: Array2<f32>,
    /// What a high voice's harmonics do to the bands, as its pitch rises.
    ripple: Array2<f32>,
}

impl Augmenter {
    pub fn new(takes: &[Labelled], rng: &mut Rng) -> Self {
        let hiss = Array2::from_shape_simple_fn((NOISE_FRAMES, BANDS), || bell(rng, 0.45).exp());
        Self { babble: babble(takes, rng), hiss, ripple: ripple() }
    }

    /// A new version of the take, and the class of each frame.
    pub fn vary(&self, take: &Labelled, rng: &mut Rng) -> (Cepstra, Vec<usize>) {
        let mut frames = retime(&take.classes, rng);
        let backwards = rng.f32() < BACKWARDS_SHARE;
        if backwards {
            frames.reverse();
        }
        let class = |frame: &Option<usize>| match frame.map_or(SILENCE, |at| take.classes[at]) {
            class if backwards && class != SILENCE => OTHER_SPEECH,
            class => class,
        };
        let mut bands = self.revoice(take.spectrum, &frames, rng);
        if rng.f32() < ECHO_SHARE {
            reverberate(&mut bands, rng);
        }
        if rng.f32() < NOISE_SHARE {
            self.add_noise(&mut bands, rng);
        }
        // Voices also differ in how sharp their formants are.
        let contrast = between(rng, 0.8..1.2);
        (Cepstra::of(&(log_powers(bands) * contrast)), frames.iter().map(class).collect())
    }

    /// Plays these frames with the formants moved, in a colour that drifts, perhaps at a high pitch.
    fn revoice(&self, take: &Array2<f32>, frames: &[Option<usize>], rng: &mut Rng) -> Array2<f32> {
        let tract = Warp::tract(between(rng, -1.5..1.5));
        let source = Warp(tract.0.map(|shift| shift + bell(rng, 0.3))).bands(take);
        let (mut gains, mut accent) = (colour(rng, 1.0), Array1::ones(BANDS));
        let highest = (self.ripple.nrows() - 1) as f32;
        let mut pitch = (rng.f32() < HIGH_VOICE_SHARE).then(|| between(rng, 0.0..highest));

        let mut bands = Array2::zeros((frames.len(), BANDS));
        let syllables = bands.axis_chunks_iter_mut(Axis(0), SYLLABLE).zip(frames.chunks(SYLLABLE));
        for (mut played, frames) in syllables {
            let next = colour(rng, 0.3) * bell(rng, 0.45).exp();
            let drift = (&next / accent).mapv(|ratio: f32| ratio.powf(1.0 / SYLLABLE as f32));
            let glide = bell(rng, 1.0);
            accent = next;
            for (mut row, frame) in played.rows_mut().into_iter().zip(frames) {
                gains *= &drift;
                let Some(frame) = *frame else { continue };
                row.assign(&source.row(frame));
                row *= &gains;
                if let Some(pitch) = &mut pitch {
                    *pitch = (*pitch + glide).clamp(0.0, highest);
                    row *= &self.ripple.row(*pitch as usize);
                }
            }
        }
        bands
    }

    fn add_noise(&self, bands: &mut Array2<f32>, rng: &mut Rng) {
        let level = peak(&loudness(bands)) * from_decibels(-between(rng, NOISE_DECIBELS));
        let (noise, spread) = if rng.bool() { (&self.babble, 0.7) } else { (&self.hiss, 1.5) };
        let mut gains = colour(rng, spread);
        gains *= level * BANDS as f32 / gains.sum();
        for (frame, at) in bands.rows_mut().into_iter().zip(rng.usize(..NOISE_FRAMES)..) {
            let noise = Zip::from(frame).and(noise.row(at % NOISE_FRAMES)).and(&gains);
            noise.for_each(|power, noise, gain| *power += noise * gain);
        }
    }
}

/// The frames to play, at a pace that wanders, cut close or with silence (`None`) around them.
fn retime(classes: &[usize], rng: &mut Rng) -> Vec<Option<usize>> {
    let is_speech = |&class: &usize| class != SILENCE;
    let first = classes.iter().position(is_speech).unwrap_or(0) as f32;
    let last = classes.iter().rposition(is_speech).unwrap_or(0) as f32;
    let mut margin = || {
        let close = -0.05 * (last - first).min(50.0)..2.0;
        if rng.bool() { between(rng, close) } else { between(rng, 0.0..20.0) }
    };
    let (mut at, end) = (first - margin(), last + margin());
    let (mut frames, mut pace, tempo) = (Vec::new(), 1.0, bell(rng, 0.17));
    while at <= end {
        if frames.len().is_multiple_of(SYLLABLE) {
            pace = (tempo + bell(rng, 0.2)).exp();
        }
        frames.push((at >= 0.0).then_some(at.round() as usize).filter(|&it| it < classes.len()));
        at += pace;
    }
    frames
}

fn reverberate(bands: &mut Array2<f32>, rng: &mut Rng) {
    let (decay, share) = (between(rng, 0.5..0.85), between(rng, 0.0..0.15));
    let mut echoes = [0.0; BANDS];
    for mut frame in bands.rows_mut() {
        for (power, echo) in frame.iter_mut().zip(&mut echoes) {
            // The last term keeps a dying echo from the slow subnormal numbers.
            (*power, *echo) = (*power + *echo, *echo * decay + *power * share + 1e-30);
        }
    }
}

fn babble(takes: &[Labelled], rng: &mut Rng) -> Array2<f32> {
    const TALKERS: usize = 5;
    let (mut babble, mut filled) = (Array2::<f32>::zeros((NOISE_FRAMES, BANDS)), 0);
    while filled < TALKERS * NOISE_FRAMES {
        let take = &takes[rng.usize(..takes.len())];
        let bands = Warp::tract(bell(rng, 1.0)).bands(take.spectrum);
        let gain = 1.0 / peak(&loudness(&bands));
        for frame in (0..bands.nrows()).rev().filter(|&frame| take.classes[frame] != SILENCE) {
            babble.row_mut(filled % NOISE_FRAMES).scaled_add(gain, &bands.row(frame));
            filled += 1;
        }
    }
    &babble / babble.mean().unwrap_or(1.0).max(1e-20)
}

/// The bands of a buzz that rises for a second, each over its own mean.
fn ripple() -> Array2<f32> {
    let (rate, Range { start: low, end: high }) = (FRAMING.rate as f32, HIGH_PITCHES);
    let buzz = (0..FRAMING.rate).scan(0.0, |phase: &mut f32, at| {
        let pitch = low * (high / low).powf(at as f32 / rate);
        *phase = (*phase + TAU * pitch / rate) % TAU;
        let harmonics = (1..=(rate / 2.0 / pitch) as usize).map(|nth| (nth as f32 * *phase).sin());
        Some(harmonics.sum::<f32>() * pitch.sqrt())
    });
    let buzz = Audio::new(buzz.collect(), FRAMING.rate).expect("sums of sines are finite");
    let bands = Warp::default().bands(&spectrum(&buzz));
    &bands / (bands.sum_axis(Axis(0)) / bands.nrows() as f32) + 0.02
}

/// Gains that vary smoothly over the bands.
fn colour(rng: &mut Rng, spread: f32) -> Array1<f32> {
    let terms = [1.0, 0.7, 0.5, 0.4, 0.3, 0.3].map(|share| bell(rng, spread * share));
    Array1::from_shape_fn(BANDS, |band| {
        let waves = (1_u8..)
            .zip(terms)
            .map(|(nth, size)| size * (f32::from(nth) * angle(band, BANDS)).cos());
        waves.sum::<f32>().exp()
    })
}

fn between(rng: &mut Rng, range: Range<f32>) -> f32 {
    range.start + (range.end - range.start) * rng.f32()
}

/// Nearly Gaussian around zero, and never beyond three times the spread.
fn bell(rng: &mut Rng, spread: f32) -> f32 {
    spread * 2.0 * (rng.f32() + rng.f32() + rng.f32() - 1.5)
}
