//! Trains the network on ever new versions of the takes, and lets it redraw their states.

use std::ops::Range;

use fastrand::Rng;
use ndarray::{Array2, Axis};
use rayon::prelude::*;

use super::align::align;
use super::augment::{Augmenter, Labelled};
use super::chain::best_path;
use super::context::{self, Cepstra};
use super::descent::Descent;
use super::network::Network;
use super::spectrum::{Warp, log_powers};
use super::{FIRST_STATE, NeuralHmm, SILENCE, chain_classes};

const BATCH: usize = 128;
const RATE: f32 = 0.006;
/// Enough for any short list. A few takes need fewer steps, and a long list more.
const STEPS: usize = 3_500;
/// Training has this many stages, and the first two end with a new alignment.
const STAGES: usize = 5;
/// Frames are drawn from this many versions at a time.
const VERSIONS: usize = 96;
/// Neighbouring frames teach nearly the same.
const STRIDE: usize = 3;

impl NeuralHmm {
    /// `queries` has the spectrum of each take of each query.
    pub fn train(queries: &[Vec<&Array2<f32>>], seed: u64) -> Self {
        let alignments: Vec<_> = queries.par_iter().map(|spectra| align(spectra)).collect();
        let (mut takes, mut owners, mut states) = (Vec::new(), Vec::new(), 0..FIRST_STATE);
        for (spectra, alignment) in queries.iter().zip(&alignments) {
            states = states.end..states.end + alignment.states;
            let chain = chain_classes(states.clone());
            for (spectrum, path) in spectra.iter().zip(&alignment.paths) {
                let classes = path.iter().map(|&place| chain[place]).collect();
                takes.push(Labelled { spectrum, classes });
                owners.push(states.clone());
            }
        }
        let (network, counts) = learn(&mut takes, &owners, states.end, Rng::with_seed(seed));
        let total: f32 = counts.iter().sum();
        Self {
            network: network.pack(),
            priors: counts.iter().map(|count| count / total).collect(),
            lengths: alignments.iter().map(|alignment| alignment.states).collect(),
        }
    }
}

/// The network, and how many frames of each class it saw. `owners` has each take's states.
fn learn(
    takes: &mut [Labelled],
    owners: &[Range<usize>],
    classes: usize,
    mut rng: Rng,
) -> (Network, Vec<f32>) {
    let spoken = takes.iter().flat_map(|take| &take.classes).filter(|&&it| it != SILENCE).count();
    let steps = (2 * spoken).clamp(200, STEPS).max(classes / 2);
    let augmenter = Augmenter::new(takes, &mut rng);
    let mut descent = Descent::new(Network::random(classes, &mut rng));
    let (mut counts, mut order, mut step) = (vec![1.0; classes], Vec::new(), 0);
    for stage in 1..=STAGES {
        let end = steps * stage / STAGES;
        while step < end {
            let draws: Vec<_> = (0..VERSIONS)
                .map(|_| (&takes[next_take(&mut order, takes.len(), &mut rng)], rng.fork()))
                .collect();
            let versions: Vec<_> = draws
                .into_par_iter()
                .map(|(take, mut rng)| augmenter.vary(take, &mut rng))
                .collect();
            let frames = shuffled_frames(&versions, &mut rng);
            for batch in frames.chunks(frames.len().div_ceil(frames.len().div_ceil(BATCH))) {
                let (frames, labels): (Vec<_>, Vec<_>) = batch.iter().copied().unzip();
                labels.iter().for_each(|&class| counts[class] += 1.0);
                // The rate rises quickly, and then falls to nothing.
                let done = step as f32 / steps as f32;
                let rate = RATE * (0.02 + 20.0 * done).min(1.0 - done);
                descent.step(context::inputs(&frames), &labels, rate);
                step += 1;
                if step == end {
                    break;
                }
            }
        }
        if stage <= 2 {
            let pairs = takes.par_iter_mut().zip(owners);
            pairs.for_each(|(take, states)| realign(take, states.clone(), &descent.network));
        }
    }
    (descent.network, counts)
}

/// Every take comes once before any comes again.
fn next_take(order: &mut Vec<usize>, count: usize, rng: &mut Rng) -> usize {
    if order.is_empty() {
        order.extend(0..count);
        rng.shuffle(order);
    }
    order.pop().unwrap_or_default()
}

/// Some frames of each version, each with its class.
fn shuffled_frames<'a>(
    versions: &'a [(Cepstra, Vec<usize>)],
    rng: &mut Rng,
) -> Vec<((&'a Cepstra, usize), usize)> {
    let mut frames = Vec::new();
    for (cepstra, classes) in versions {
        let picks = (rng.usize(..STRIDE.min(classes.len()))..classes.len()).step_by(STRIDE);
        frames.extend(picks.map(|frame| ((cepstra, frame), classes[frame])));
    }
    rng.shuffle(&mut frames);
    frames
}

fn realign(take: &mut Labelled, states: Range<usize>, network: &Network) {
    let cepstra = Cepstra::of(&log_powers(Warp::default().bands(take.spectrum)));
    let chain = chain_classes(states);
    let vectors = network.classes.select(Axis(0), &chain);
    let evidence = network.forward(cepstra.inputs(1)).0.dot(&vectors.t());
    let classes: Vec<_> = best_path(&evidence).into_iter().map(|place| chain[place]).collect();
    if classes.iter().any(|&class| class != SILENCE) {
        take.classes = classes;
    }
}
