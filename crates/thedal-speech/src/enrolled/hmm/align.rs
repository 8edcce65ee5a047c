//! The first cut of a query's takes into the same states, by Gaussians that share their variance.

use std::ops::Range;

use ndarray::{Array1, Array2, Axis, concatenate};

use super::chain::best_path;
use super::context::Cepstra;
use super::spectrum::{Warp, from_decibels, log_powers, loudness, peak};

const FRAMES_A_STATE: usize = 4;
const ROUNDS: usize = 4;
/// The higher cepstra say more about the speaker than about the word.
const CEPSTRA: usize = 9;
/// Speech is louder than the background by 6 dB, and within these limits of the peak.
const SPEECH_DECIBELS: Range<f32> = -30.0..-14.0;

/// Where the frames of one query's takes belong.
pub(super) struct Alignment {
    pub states: usize,
    /// For each take, each frame's place: 0 and `states + 1` are silence.
    pub paths: Vec<Vec<usize>>,
}

struct Trimmed {
    /// Cepstra and their slopes, in the speech alone.
    features: Array2<f32>,
    /// The frames before the speech, and in all.
    start: usize,
    length: usize,
}

pub(super) fn align(spectra: &[&Array2<f32>]) -> Alignment {
    let takes: Vec<_> = spectra.iter().map(|spectrum| Trimmed::new(spectrum)).collect();
    let mut lengths: Vec<_> = takes.iter().map(|take| take.features.nrows()).collect();
    let evenly = |&length: &usize, states| (0..length).map(|at| at * states / length).collect();
    let in_order = lengths.clone();
    lengths.sort_unstable();
    let states = (lengths[lengths.len() / 2] / FRAMES_A_STATE).max(3);

    let mut paths: Vec<Vec<usize>> = in_order.iter().map(|it| evenly(it, states)).collect();
    for _ in 0..ROUNDS {
        let means = means(&takes, &paths, states);
        let halves: Array1<f32> = means.rows().into_iter().map(|it| it.dot(&it) / 2.0).collect();
        let path = |take: &Trimmed| best_path(&(take.features.dot(&means.t()) - &halves));
        paths = takes.iter().map(path).collect();
    }
    let with_silence = |(take, path): (&Trimmed, Vec<usize>)| {
        let mut places = vec![0; take.start];
        places.extend(path.into_iter().map(|state| state + 1));
        places.resize(take.length, states + 1);
        places
    };
    Alignment { states, paths: takes.iter().zip(paths).map(with_silence).collect() }
}

/// The mean of each state's frames. A state that every take skips has the mean of the speech.
fn means(takes: &[Trimmed], paths: &[Vec<usize>], states: usize) -> Array2<f32> {
    let mut sums = Array2::zeros((states, 2 * CEPSTRA));
    let mut counts = Array2::from_elem((states, 1), 1e-6);
    for (take, path) in takes.iter().zip(paths) {
        for (frame, &state) in take.features.rows().into_iter().zip(path) {
            sums.row_mut(state).scaled_add(1.0, &frame);
            counts[[state, 0]] += 1.0;
        }
    }
    sums / counts
}

impl Trimmed {
    fn new(spectrum: &Array2<f32>) -> Self {
        let bands = Warp::default().bands(spectrum);
        let speech = speech(&loudness(&bands));
        let Cepstra(all) = Cepstra::of(&log_powers(bands));
        let mut cepstra = Array2::from_shape_fn((speech.len(), CEPSTRA), |(frame, nth)| {
            0.5 * all[[speech.start + frame, nth]]
        });
        thedal_dsp::subtract_mean(&mut cepstra);
        let slopes = thedal_dsp::deltas(&cepstra) * 4.0;
        let features = concatenate![Axis(1), cepstra, slopes];
        Self { features, start: speech.start, length: all.nrows() }
    }
}

/// The run of frames that most exceeds the level of speech, so that a far click, which cannot
/// make up for the quiet before it, stays outside. Weak sounds at the ends join later.
fn speech(loudness: &[f32]) -> Range<usize> {
    let mut sorted = loudness.to_vec();
    sorted.sort_unstable_by(f32::total_cmp);
    let [least, most] =
        [SPEECH_DECIBELS.start, SPEECH_DECIBELS.end].map(|it| peak(loudness) * from_decibels(it));
    let level = (4.0 * sorted[sorted.len() / 10]).clamp(least, most);
    let (mut best, mut best_sum) = (0..loudness.len(), 0.0);
    let (mut start, mut sum) = (0, 0.0);
    for (frame, own) in loudness.iter().enumerate() {
        sum += (own / level).ln().clamp(-0.5, 2.0);
        if sum <= 0.0 {
            (start, sum) = (frame + 1, 0.0);
        } else if sum > best_sum {
            (best, best_sum) = (start..frame + 1, sum);
        }
    }
    best
}
