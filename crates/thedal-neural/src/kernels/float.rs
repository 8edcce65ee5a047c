//! Matrix products in 32-bit floats.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::LANES;
use super::tiles::Product;

/// One row of a panel.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Line(pub [f32; LANES]);

/// Appends the panel whose columns are these, `depth` long. Missing columns are zero.
pub(super) fn push_panel<'a>(
    lines: &mut Vec<Line>,
    depth: usize,
    columns: impl Iterator<Item = &'a [f32]>,
) {
    let start = lines.len();
    lines.resize(start + depth, Line::default());
    for (lane, column) in columns.take(LANES).enumerate() {
        lines[start..].iter_mut().zip(column).for_each(|(line, &value)| line.0[lane] = value);
    }
}

pub(super) struct FloatProduct<'a, S> {
    pub simd: S,
    /// Rows that start `stride` apart, of which the first `depth` values count.
    pub left: &'a [f32],
    pub stride: usize,
    pub depth: usize,
    /// Panels of `depth` lines.
    pub right: &'a [Line],
}

impl<S: Simd> Product<S> for FloatProduct<'_, S> {
    // With six, the compiler runs out of AVX2's registers.
    const ROWS: usize = 5;

    #[inline(always)]
    fn tile<const ROWS: usize>(&self, first_row: usize, panel: usize) -> [f32x16<S>; ROWS] {
        let &Self { simd, left, stride, depth, right } = self;
        let lines = &right[panel * depth..][..depth];
        let mut rows = [left; ROWS];
        for (index, row) in rows.iter_mut().enumerate() {
            *row = &left[(first_row + index) * stride..][..depth];
        }
        let mut sums = [f32x16::splat(simd, 0.0); ROWS];
        for step in 0..depth {
            let line = f32x16::load_array_ref(simd, &lines[step].0);
            for row in 0..ROWS {
                sums[row] = line.mul_add(rows[row][step], sums[row]);
            }
        }
        sums
    }
}
