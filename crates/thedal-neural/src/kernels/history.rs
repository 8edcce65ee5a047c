//! What only a decoder needs: attention to a growing past, and the next token's probabilities.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use rayon::prelude::*;

use super::elementwise::exponentiate;
use super::{LANES, Matrix};

/// The keys and values of every token decoded so far, on any branch. Branches share their past,
/// since each query names the rows that it may see.
pub(crate) struct History {
    keys: Matrix,
    values: Matrix,
    depth: usize,
}

impl History {
    pub fn new(width: usize, heads: usize) -> Self {
        Self {
            keys: Matrix::zeros(0, width),
            values: Matrix::zeros(0, width),
            depth: width / heads,
        }
    }

    pub fn push(&mut self, keys: &Matrix, values: &Matrix) {
        self.keys.values.extend_from_slice(&keys.values);
        self.values.values.extend_from_slice(&values.values);
    }

    /// Replaces each query by what it attends to among the rows of its path.
    pub fn attend(&self, queries: &mut Matrix, paths: &[Vec<usize>]) {
        queries.values.par_chunks_mut(queries.width).zip(paths).for_each(|(query, path)| {
            dispatch!(Level::new(), simd => self.attend_with(simd, query, path));
        });
    }

    /// Rows are read whole, for all heads at once, which is how memory is fastest.
    #[inline(always)]
    fn attend_with<S: Simd>(&self, simd: S, query: &mut [f32], path: &[usize]) {
        let (depth, stride) = (self.depth, path.len().next_multiple_of(LANES));
        let scale = (depth as f32).sqrt().recip();
        let mut scores = vec![f32::NEG_INFINITY; query.len() / depth * stride];
        for (index, &row) in path.iter().enumerate() {
            let heads = query.chunks_exact(depth).zip(self.keys.row(row).chunks_exact(depth));
            for (head, (query, key)) in heads.enumerate() {
                let mut sum = f32x16::splat(simd, 0.0);
                for (query, &key) in
                    query.as_chunks::<LANES>().0.iter().zip(key.as_chunks::<LANES>().0)
                {
                    sum = f32x16::load_array_ref(simd, query).mul_add(key, sum);
                }
                scores[head * stride + index] = sum.reduce_sum() * scale;
            }
        }
        for scores in scores.chunks_exact_mut(stride) {
            let share = exponentiate(simd, scores).recip();
            scores.iter_mut().for_each(|score| *score *= share);
        }
        query.fill(0.0);
        for (index, &row) in path.iter().enumerate() {
            let heads = query.chunks_exact_mut(depth).zip(self.values.row(row).chunks_exact(depth));
            for (head, (sums, values)) in heads.enumerate() {
                let weight = scores[head * stride + index];
                for (sums, values) in
                    sums.as_chunks_mut::<LANES>().0.iter_mut().zip(values.as_chunks().0)
                {
                    f32x16::load_array_ref(simd, values).mul_add(weight, *sums).store_array(sums);
                }
            }
        }
    }
}

/// Turns logits into log probabilities.
pub(crate) fn log_softmax(logits: &mut [f32]) {
    let greatest = logits.iter().copied().fold(f32::MIN, f32::max);
    let mut padded = logits.to_vec();
    padded.resize(logits.len().next_multiple_of(LANES), f32::NEG_INFINITY);
    let total = greatest + dispatch!(Level::new(), simd => exponentiate(simd, &mut padded)).ln();
    logits.iter_mut().for_each(|logit| *logit -= total);
}
