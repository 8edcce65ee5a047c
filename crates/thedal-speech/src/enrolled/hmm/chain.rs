//! Viterbi's search along a left-to-right chain of places: silence, a query's states, silence.

use ndarray::Array2;

/// The cost of jumping over a state, as fast speech must.
const SKIP: f32 = 0.5;
/// The cost of each place that a recording lost, by starting late or stopping early.
const CUT: f32 = 2.0;

/// The score of the best path into each place, after the frames so far.
#[derive(Clone)]
pub(super) struct Chain(Vec<f32>);

impl Chain {
    /// Before the first frame. There are at least two places.
    pub fn new(places: usize) -> Self {
        Self((0..places).map(|place| -CUT * place as f32).collect())
    }

    /// Takes in a frame's evidence for each place, which it overwrites.
    pub fn advance(&mut self, evidence: &mut [f32]) {
        let before = &mut self.0;
        evidence[0] += before[0];
        evidence[1] += larger(before[0], before[1]);
        let sources = before.iter().zip(&before[1..]).zip(&before[2..]);
        for (score, ((&skipped, &moved), &stayed)) in evidence[2..].iter_mut().zip(sources) {
            *score += larger(larger(skipped - SKIP, moved), stayed);
        }
        before.copy_from_slice(evidence);
    }

    /// Where the best path ends, and its score.
    pub fn best(&self) -> (usize, f32) {
        let last = self.0.len() - 1;
        let ends = (0..=last).map(|place| (place, self.0[place] - CUT * (last - place) as f32));
        ends.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }

    /// The place from which the best path steps to this one.
    fn source_of(&self, place: usize) -> usize {
        let score = |from: usize| self.0[from] - if place - from == 2 { SKIP } else { 0.0 };
        let sources = place.saturating_sub(2)..=place;
        sources.max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or(place)
    }
}

/// Each frame's place on the best path. `evidence` has a row a frame and a column a place.
pub(super) fn best_path(evidence: &Array2<f32>) -> Vec<usize> {
    let (mut chain, mut history) = (Chain::new(evidence.ncols()), Vec::new());
    for frame in evidence.rows() {
        history.push(chain.clone());
        chain.advance(&mut frame.to_vec());
    }
    let retrace = |place: &mut usize, before: &Chain| {
        Some(std::mem::replace(place, before.source_of(*place)))
    };
    let mut path: Vec<usize> = history.iter().rev().scan(chain.best().0, retrace).collect();
    path.reverse();
    path
}

/// `f32::max` also handles NaN, which keeps it from being one instruction.
#[inline]
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Tries every way onward from `place`.
    fn by_enumeration(evidence: &[[f32; 5]], place: usize) -> f32 {
        let Some((frame, rest)) = evidence.split_first() else { return -CUT * (4 - place) as f32 };
        let steps = (place..5).zip([0.0, 0.0, SKIP]);
        steps.map(|(to, cost)| frame[to] - cost + by_enumeration(rest, to)).fold(f32::MIN, f32::max)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::with_cases(64)
        })]

        #[test]
        fn the_search_finds_the_best_of_all_paths(
            evidence in prop::collection::vec(prop::array::uniform5(-5.0_f32..5.0), 1..6),
        ) {
            let starts = (0..5).map(|place| by_enumeration(&evidence, place) - CUT * place as f32);
            let mut chain = Chain::new(5);
            evidence.iter().copied().for_each(|mut frame| chain.advance(&mut frame));
            prop_assert!((chain.best().1 - starts.fold(f32::MIN, f32::max)).abs() < 1e-4);
        }
    }

    #[test]
    fn a_path_stays_moves_and_skips_as_the_evidence_says() {
        let path = [0, 0, 1, 3, 3, 4];
        let evidence =
            Array2::from_shape_fn((6, 5), |(at, place)| f32::from(path[at] == place) * 9.0);
        assert_eq!(best_path(&evidence), path);
    }
}
