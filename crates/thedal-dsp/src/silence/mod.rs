//! Finding where speech starts and ends, by energy and zero crossings, after Rabiner and Sambur.

mod voice;

use std::ops::Range;

pub use self::voice::has_speech;
use crate::Audio;
use crate::math::{from_decibels, mean_square, quantile};
use crate::noise::PADDING_SHARE;

/// Lengths below are in frames of 10 ms.
const FRAMES_A_SECOND: usize = 100;
/// A median over this many frames hides a click.
const SMOOTHING: usize = 5;
/// How far a weak fricative may reach from the louder speech beside it.
const LONGEST_FRICATIVE: usize = 25;
/// A fricative crosses zero at least this often in a frame.
const LEAST_CROSSINGS: f32 = 25.0;
/// Kept on both sides of speech.
const MARGIN: usize = 4;
/// A pause shorter than this is the closure of a stop, as in the middle of பத்து.
const LONGEST_CLOSURE: usize = 12;

/// The samples that hold speech, in order. There are none unless it [`has_speech`].
///
/// Each span is a run of frames above the background's energy that somewhere grows loud, with any
/// neighbours that cross zero far more often than the background does, and a margin of 40 ms.
pub fn speech_spans(audio: &Audio) -> Vec<Range<usize>> {
    if !has_speech(audio) {
        return Vec::new();
    }
    let frame_length = audio.rate() as usize / FRAMES_A_SECOND;
    let frames = measure(audio, frame_length);
    let limits = Limits::of(&frames);
    let is_fricative = |frame: &&Frame| frame.crossings > limits.crossings;
    let (mut spans, mut end) = (Vec::<Range<usize>>::new(), 0);
    for run in frames.chunk_by(|a, b| (a.energy >= limits.quiet) == (b.energy >= limits.quiet)) {
        let start = end;
        end += run.len();
        if run.iter().all(|frame| frame.energy < limits.loud) {
            continue;
        }
        let before = frames[..start].iter().rev().take(LONGEST_FRICATIVE).take_while(is_fricative);
        let after = frames[end..].iter().take(LONGEST_FRICATIVE).take_while(is_fricative);
        let span = start.saturating_sub(before.count() + MARGIN)..end + after.count() + MARGIN;
        match spans.last_mut() {
            Some(last) if span.start < last.end + LONGEST_CLOSURE => last.end = span.end,
            _ => spans.push(span),
        }
    }
    let sample = |frame: usize| (frame * frame_length).min(audio.samples().len());
    spans.into_iter().map(|span| sample(span.start)..sample(span.end)).collect()
}

/// From the start of the first speech to the end of the last. It is empty if there is none.
pub fn trim_silence(audio: &Audio) -> Audio {
    let whole = speech_spans(audio).into_iter().reduce(|first, last| first.start..last.end);
    audio.with_samples(audio.samples()[whole.unwrap_or_default()].to_vec())
}

/// The [`speech_spans`] joined, without the pauses between them.
pub fn remove_silence(audio: &Audio) -> Audio {
    let spans = speech_spans(audio).into_iter();
    audio.with_samples(spans.flat_map(|span| &audio.samples()[span]).copied().collect())
}

struct Frame {
    energy: f32,
    /// The samples whose sign differs from the one before.
    crossings: f32,
}

fn measure(audio: &Audio, frame_length: usize) -> Vec<Frame> {
    // A high-pass at 100 Hz, since an offset or rumble would hide both energy and crossings.
    let pole = (-std::f32::consts::TAU * 100.0 / audio.rate() as f32).exp();
    let first = audio.samples().first().copied().unwrap_or(0.0);
    let high_pass = |slow: &mut f32, &sample: &f32| {
        *slow = sample + pole * (*slow - sample);
        Some(sample - *slow)
    };
    let samples: Vec<f32> = audio.samples().iter().scan(first, high_pass).collect();
    let energies: Vec<f32> = samples.chunks(frame_length).map(mean_square).collect();
    let frame = |(nth, samples): (usize, &[f32])| {
        let near = |at: usize| (nth + at).saturating_sub(SMOOTHING / 2).min(energies.len() - 1);
        let mut around: [f32; SMOOTHING] = std::array::from_fn(|at| energies[near(at)]);
        let crossings = samples.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count();
        Frame { energy: quantile(&mut around, 0.5), crossings: crossings as f32 }
    };
    samples.chunks(frame_length).enumerate().map(frame).collect()
}

/// Thresholds between one recording's background and its loudest frame.
struct Limits {
    quiet: f32,
    loud: f32,
    crossings: f32,
}

impl Limits {
    fn of(frames: &[Frame]) -> Self {
        let peak = frames.iter().fold(0.0, |peak, frame| frame.energy.max(peak));
        let sounding = || frames.iter().filter(|frame| frame.energy > peak * PADDING_SHARE);
        let floor = quantile(&mut sounding().map(|frame| frame.energy).collect::<Vec<_>>(), 0.1);
        // In decibels, a fifth and half of the way up from the floor, but never far from the peak.
        let range = peak / floor;
        let quiet = (floor * range.powf(0.2)).max(peak * from_decibels(-45.0));
        let loud = (floor * range.powf(0.5)).max(peak * from_decibels(-30.0));

        let background = sounding().filter(|frame| frame.energy < quiet);
        let mut crossings: Vec<f32> = background.map(|frame| frame.crossings).collect();
        let (low, usual) = (quantile(&mut crossings, 0.16), quantile(&mut crossings, 0.5));
        // Three standard deviations, judged from the lower side, which fricatives do not reach.
        Self { quiet, loud, crossings: (usual + 3.0 * (usual - low)).max(LEAST_CROSSINGS) }
    }
}
