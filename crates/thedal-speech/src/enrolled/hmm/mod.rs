//! The default method: a left-to-right hidden Markov model for each query, with a state for every
//! 40 ms, and one network that scores all the states.
//!
//! A query's score is the mean log ratio, over the frames of speech, between its best path and a
//! background of all classes in any order. Unlisted speech has the list's sounds but not in their
//! order, so it scores low.

mod align;
mod augment;
mod chain;
mod context;
mod descent;
mod network;
mod spectrum;
mod train;

use std::ops::Range;

use ndarray::{Array2, Axis};
use serde::{Deserialize, Serialize};

use self::chain::{Chain, larger};
use self::context::Cepstra;
use self::network::{Network, Packed, odds};
pub(super) use self::spectrum::spectrum;
use self::spectrum::{Warp, log_powers};

/// The network's classes are these two, and then each query's states.
const SILENCE: usize = 0;
const OTHER_SPEECH: usize = 1;
const FIRST_STATE: usize = 2;

/// The score of "something else", which a query must beat.
const UNLISTED: f32 = 1.1;
/// Chatter fits the pauses of many queries about equally, and so gives none this probability.
const STANDS_OUT: f32 = 1.0 / 3.0;
/// Turns a difference of scores into log odds.
const SHARPNESS: f32 = 2.5;
/// No one frame, such as a cough's, costs more than this.
const WORST_FRAME: f32 = -8.0;
/// The cost of a frame of silence within a query.
const PAUSE: f32 = 5.0;
/// A recording is scored as if from vocal tracts of these lengths, which steadies the result.
const TRACTS: [f32; 3] = [-0.7, 0.0, 0.7];
/// Past this many frames, every second one is evidence enough.
const SHORT: usize = 200;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct NeuralHmm {
    network: Network<Packed>,
    /// Each class's share of the frames in training.
    priors: Vec<f32>,
    /// How many states each query has.
    lengths: Vec<usize>,
}

/// The class of each place in the chain of a query with these states.
fn chain_classes(states: Range<usize>) -> Vec<usize> {
    [SILENCE].into_iter().chain(states).chain([SILENCE]).collect()
}

impl NeuralHmm {
    /// Each query's probability, unless something else is likelier or none stands out.
    pub fn probabilities(&self, spectrum: &Array2<f32>) -> Option<Vec<f32>> {
        let network = self.network.unpack();
        let (mut totals, mut spoken) = (vec![0.0; self.lengths.len()], 0.0);
        for tract in TRACTS {
            let cepstra = Cepstra::of(&log_powers(Warp::tract(tract).bands(spectrum)));
            let (chains, frames) = self.search(&network, &cepstra);
            totals.iter_mut().zip(chains).for_each(|(total, chain)| *total += chain.best().1);
            spoken += frames;
        }
        let best = totals.iter().copied().fold(f32::MIN, f32::max) / spoken;
        let against_best = |score: f32| (SHARPNESS * (score - best)).exp();
        let shares: Vec<_> = totals.iter().map(|total| against_best(total / spoken)).collect();
        let whole = shares.iter().sum::<f32>() + against_best(UNLISTED);
        let is_listed = best >= UNLISTED && 1.0 / whole >= STANDS_OUT;
        is_listed.then(|| shares.iter().map(|share| share / whole).collect())
    }

    /// Each query's chain after the last frame, and how many of the frames were speech.
    fn search(&self, network: &Network, cepstra: &Cepstra) -> (Vec<Chain>, f32) {
        let mut chains: Vec<_> = self.lengths.iter().map(|states| Chain::new(states + 2)).collect();
        let (mut evidence, mut spoken) = (Vec::new(), 1.0);
        let step = if cepstra.0.nrows() > SHORT { 2 } else { 1 };
        // A few frames at a time, so that a long list needs little memory.
        for frames in network.forward(cepstra.inputs(step)).0.axis_chunks_iter(Axis(0), 32) {
            for scores in frames.dot(&network.classes.t()).as_standard_layout().rows() {
                let scores = scores.to_slice().expect("the layout is by rows");
                let background = self.background(scores);
                let silence = scores[SILENCE] - background;
                spoken += 1.0 - (silence.exp() * self.priors[SILENCE]).min(1.0);
                // Silence is no evidence for any query, however much of it there is.
                let zero = silence.max(0.0);
                let least = (silence - PAUSE).max(WORST_FRAME);
                let at_ends = silence.max(WORST_FRAME) - zero;

                let mut rest = &scores[FIRST_STATE..];
                for (chain, &length) in chains.iter_mut().zip(&self.lengths) {
                    let (states, later) = rest.split_at(length);
                    evidence.clear();
                    evidence.push(at_ends);
                    evidence.extend(states.iter().map(|it| larger(it - background, least) - zero));
                    evidence.push(at_ends);
                    chain.advance(&mut evidence);
                    rest = later;
                }
            }
        }
        (chains, spoken)
    }

    /// The score of all classes together, each as common as it was in training.
    fn background(&self, scores: &[f32]) -> f32 {
        let top = scores.iter().copied().fold(f32::MIN, larger);
        let weighted = scores.iter().zip(&self.priors).map(|(&it, prior)| prior * odds(it, top));
        top + weighted.sum::<f32>().ln()
    }

    pub fn is_sound(&self, queries: usize) -> bool {
        let classes = self.lengths.iter().try_fold(FIRST_STATE, |sum, &it| sum.checked_add(it));
        self.lengths.len() == queries
            && classes == Some(self.priors.len())
            && self.network.is_sound(self.priors.len())
    }
}
