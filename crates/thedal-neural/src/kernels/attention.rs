use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::LANES;
use super::elementwise::exponentiate;
use super::float::{FloatProduct, Line, push_panel};
use super::tiles::{TILE_ROWS, sweep};

/// The queries that one task attends with.
const TASK_ROWS: usize = 8 * TILE_ROWS;

/// The keys and values of a sequence, laid out to be attended to.
pub(crate) struct Memory {
    /// For each head, panels of tokens.
    keys: Vec<Line>,
    /// Panels of dimensions, and so grouped by head too.
    values: Vec<Line>,
    tokens: usize,
    width: usize,
    heads: usize,
}

impl Memory {
    /// Takes keys and values with a row of `width` for each token, of which there must be some.
    pub fn new(key_rows: &[f32], value_rows: &[f32], width: usize, heads: usize) -> Self {
        let (tokens, depth) = (key_rows.len() / width, width / heads);
        let mut keys = Vec::with_capacity(tokens.div_ceil(LANES) * width);
        for head in 0..heads {
            for rows in key_rows.chunks(LANES * width) {
                push_panel(&mut keys, depth, rows.chunks(width).map(|row| &row[head * depth..]));
            }
        }
        let (lines, panels) = (value_rows.as_chunks().0, width / LANES);
        let mut values = Vec::with_capacity(lines.len());
        for panel in 0..panels {
            values.extend((0..tokens).map(|token| Line(lines[token * panels + panel])));
        }
        Self { keys, values, tokens, width, heads }
    }

    /// Replaces each row of queries by what it attends to.
    pub fn attend(&self, queries: &mut [f32]) {
        queries.par_chunks_mut(TASK_ROWS * self.width).for_each(|queries| {
            dispatch!(Level::new(), simd => self.attend_with(simd, queries));
        });
    }

    #[inline(always)]
    fn attend_with<S: Simd>(&self, simd: S, queries: &mut [f32]) {
        let &Self { tokens, width, heads, .. } = self;
        let (rows, depth, panels) = (queries.len() / width, width / heads, tokens.div_ceil(LANES));
        let stride = panels * LANES;
        let mut scores = vec![0.0; rows * stride];
        let mut shares = [0.0; TASK_ROWS];
        for head in 0..heads {
            let (left, right) = (&queries[head * depth..], &self.keys[head * panels * depth..]);
            sweep(
                &FloatProduct { simd, left, stride: width, depth, right },
                rows,
                0..panels,
                #[inline(always)]
                |row, panel, sums| {
                    sums.store_slice(&mut scores[row * stride + panel * LANES..][..LANES])
                },
            );
            for (scores, share) in scores.chunks_exact_mut(stride).zip(&mut shares) {
                scores[tokens..].fill(f32::NEG_INFINITY);
                *share = exponentiate(simd, scores, (depth as f32).sqrt().recip()).recip();
            }
            sweep(
                &FloatProduct { simd, left: &scores, stride, depth: tokens, right: &self.values },
                rows,
                head * depth / LANES..(head + 1) * depth / LANES,
                #[inline(always)]
                |row, panel, sums| {
                    (sums * shares[row])
                        .store_slice(&mut queries[row * width + panel * LANES..][..LANES]);
                },
            );
        }
    }
}
