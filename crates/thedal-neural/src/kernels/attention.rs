use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::LANES;
use super::elementwise::exponentiate;
use super::float::{FloatProduct, Line, push_panel};
use super::tiles::{STRIP_COLUMNS, Strip, sweep};

/// The queries that one task attends with.
const TASK_ROWS: usize = 40;

/// The keys and values of a sequence, laid out to be attended to.
pub(crate) struct Memory {
    /// For each head, panels of tokens.
    keys: Vec<Line>,
    /// Panels of dimensions, and so grouped by head too.
    values: Vec<Line>,
    /// Added to each token's score. It hides the lanes past the last token.
    bias: Vec<[f32; LANES]>,
    tokens: usize,
    width: usize,
    /// The width of a head.
    depth: usize,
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
        let mut bias = vec![[f32::NEG_INFINITY; LANES]; tokens.div_ceil(LANES)];
        bias.as_flattened_mut()[..tokens].fill(0.0);
        Self { keys, values, bias, tokens, width, depth }
    }

    /// Lets each token draw the attention that so many copies of it would.
    #[cfg(feature = "whisper")]
    pub fn with_copies(mut self, copies: &[f32]) -> Self {
        let bias = self.bias.as_flattened_mut();
        bias.iter_mut().zip(copies).for_each(|(bias, copies)| *bias = copies.ln());
        self
    }

    /// Replaces each row of queries by what it attends to.
    pub fn attend(&self, queries: &mut [f32]) {
        queries.par_chunks_mut(TASK_ROWS * self.width).for_each(|queries| {
            Strip::cut(queries, self.width, STRIP_COLUMNS.next_multiple_of(self.depth))
                .into_par_iter()
                .for_each(|strip| dispatch!(Level::new(), simd => self.attend_with(simd, strip)));
        });
    }

    #[inline(always)]
    fn attend_with<S: Simd>(&self, simd: S, mut strip: Strip) {
        let &Self { tokens, depth, .. } = self;
        let (rows, panels) = (strip.rows.len(), self.bias.len());
        let (stride, scale) = (panels * LANES, (depth as f32).sqrt().recip());
        let mut queries = Vec::with_capacity(rows * depth);
        let mut scores = vec![[0.0; LANES]; rows * panels];
        let mut shares = [0.0; TASK_ROWS];
        for first_panel in strip.panels.clone().step_by(depth / LANES) {
            let start = (first_panel - strip.panels.start) * LANES;
            queries.clear();
            for row in &strip.rows {
                queries.extend_from_slice(&row[start..][..depth]);
            }
            let right = &self.keys[first_panel * stride..];
            sweep(
                &FloatProduct { simd, left: &queries, stride: depth, depth, right },
                rows,
                0..panels,
                #[inline(always)]
                |row, panel, sums| {
                    sums.mul_add(scale, self.bias[panel])
                        .store_array(&mut scores[row * panels + panel]);
                },
            );
            for (scores, share) in scores.chunks_exact_mut(panels).zip(&mut shares) {
                *share = exponentiate(simd, scores.as_flattened_mut()).recip();
            }
            let (left, right) = (scores.as_flattened(), &self.values[first_panel * tokens..]);
            sweep(
                &FloatProduct { simd, left, stride, depth: tokens, right },
                rows,
                0..depth / LANES,
                #[inline(always)]
                |row, panel, sums| {
                    let output = &mut strip.rows[row][start + panel * LANES..][..LANES];
                    (sums * shares[row]).store_slice(output);
                },
            );
        }
    }
}
