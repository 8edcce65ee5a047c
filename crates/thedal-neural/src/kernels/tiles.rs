//! A matrix product is computed in tiles that fit the registers: a few rows of the left matrix by
//! one *panel*, [`LANES`] columns of the right.

use std::ops::Range;

use fearless_simd::{Simd, f32x16};

use super::LANES;

/// The most rows in a tile.
pub(super) const TILE_ROWS: usize = 6;
/// The columns that one task fills.
pub(super) const STRIP_COLUMNS: usize = 12 * LANES;

pub(super) trait Product<S: Simd> {
    /// The rows of a full tile.
    const ROWS: usize;

    fn tile<const ROWS: usize>(&self, first_row: usize, panel: usize) -> [f32x16<S>; ROWS];
}

/// Gives `store` the product's row, panel and values, for every row and each of these panels.
#[inline(always)]
pub(super) fn sweep<S: Simd, P: Product<S>>(
    product: &P,
    rows: usize,
    panels: Range<usize>,
    mut store: impl FnMut(usize, usize, f32x16<S>),
) {
    for panel in panels {
        for first in (0..rows).step_by(P::ROWS) {
            macro_rules! tile {
                ($rows:expr) => {
                    for (row, &sums) in product.tile::<$rows>(first, panel).iter().enumerate() {
                        store(first + row, panel, sums);
                    }
                };
            }
            match P::ROWS.min(rows - first) {
                1 => tile!(1),
                2 => tile!(2),
                3 => tile!(3),
                4 => tile!(4),
                5 => tile!(5),
                _ => tile!(TILE_ROWS),
            }
        }
    }
}

/// Some columns of a matrix, which a thread can fill on its own.
pub(super) struct Strip<'a> {
    pub panels: Range<usize>,
    pub rows: Vec<&'a mut [f32]>,
}

impl<'a> Strip<'a> {
    /// Cuts rows of `width` into strips of `columns`.
    pub fn cut(matrix: &'a mut [f32], width: usize, columns: usize) -> Vec<Self> {
        let height = matrix.len() / width;
        let strip = |start: usize| Self {
            panels: start / LANES..width.min(start + columns).div_ceil(LANES),
            rows: Vec::with_capacity(height),
        };
        let mut strips: Vec<_> = (0..width).step_by(columns).map(strip).collect();
        for row in matrix.chunks_mut(width) {
            for (strip, piece) in strips.iter_mut().zip(row.chunks_mut(columns)) {
                strip.rows.push(piece);
            }
        }
        strips
    }
}
