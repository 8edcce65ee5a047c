//! A matrix product is computed in tiles that fit the registers: a few rows of the left matrix by
//! one *panel*, [`LANES`](super::LANES) columns of the right.

use std::ops::Range;

use fearless_simd::{Simd, f32x16};

/// The rows of a full tile.
pub(super) const TILE_ROWS: usize = 6;

pub(super) trait Product<S: Simd> {
    fn tile<const ROWS: usize>(&self, first_row: usize, panel: usize) -> [f32x16<S>; ROWS];
}

/// Gives `store` the product's row, panel and values, for every row and each of these panels.
#[inline(always)]
pub(super) fn sweep<S: Simd>(
    product: &impl Product<S>,
    rows: usize,
    panels: Range<usize>,
    mut store: impl FnMut(usize, usize, f32x16<S>),
) {
    for panel in panels {
        for first in (0..rows).step_by(TILE_ROWS) {
            macro_rules! tile {
                ($rows:expr) => {
                    for (row, &sums) in product.tile::<$rows>(first, panel).iter().enumerate() {
                        store(first + row, panel, sums);
                    }
                };
            }
            match rows - first {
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
