//! Matrix products in 8-bit integers.
//!
//! Rows are cut into blocks of 64 values. Each block of activations has its own scale, so an
//! outlier coarsens only its neighbours, and each column of weights has one.
//!
//! The scales are chosen so that a block can be summed in 16 bits, which on AVX2 takes half the
//! multiplications of summing in 32. One 16-bit lane sums a *half* of the block: the first two of
//! every four values, or the last two. By Cauchy–Schwarz that sum is at most the product of the
//! halves' Euclidean norms, and the scales bound those.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i8x64, i16x32, i32x16, u32x16};

use super::LANES;
use super::dot::Dot;
use super::tiles::{Product, TILE_ROWS};

pub(super) const BLOCK: usize = 64;
const STEPS: usize = BLOCK / 4;

// Rounding adds at most √32 / 2 to a norm, and (202 + 2.83) × (157 + 2.83) < 2¹⁵.
const ACTIVATION_NORM: f32 = 202.0;
const WEIGHT_NORM: f32 = 157.0;
const LARGEST: f32 = 127.0;

/// A block of one row of activations.
#[derive(Clone, Copy)]
pub(super) struct Activations {
    /// Four bytes each, plus 128, because x86 multiplies unsigned bytes by signed ones.
    steps: [u32; STEPS],
    scale: f32,
}

/// A block of one panel of weights.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct WeightBlock {
    /// Four bytes of each column.
    steps: [[u32; LANES]; STEPS],
    /// The negated sum of each half of each column.
    offsets: [i16; 2 * LANES],
}

type Block<S> = [f32x16<S>; BLOCK / LANES];

/// The block that starts `values`, filled up with zeros.
#[inline(always)]
fn load<S: Simd>(simd: S, values: &[f32]) -> Block<S> {
    let mut padded;
    let values = match values.first_chunk::<BLOCK>() {
        Some(values) => values,
        None => {
            padded = [0.0; BLOCK];
            padded[..values.len()].copy_from_slice(values);
            &padded
        }
    };
    let mut block = [f32x16::splat(simd, 0.0); BLOCK / LANES];
    for (vector, values) in block.iter_mut().zip(values.as_chunks().0) {
        *vector = f32x16::load_array_ref(simd, values);
    }
    block
}

/// The greater norm of the block's two halves.
#[inline(always)]
fn half_norm<S: Simd>([a, b, c, d]: Block<S>) -> f32 {
    let (low, high) = a.mul_add(a, b.mul_add(b, c.mul_add(c, d * d))).split();
    let (low, high) = (low + high).split();
    let [first, second, third, fourth] = (low + high).to_array();
    (first + second).max(third + fourth).sqrt()
}

#[inline(always)]
fn round<S: Simd>(block: Block<S>, scale: f32) -> i8x64<S> {
    let mut whole = [i32x16::splat(block[0].simd, 0); BLOCK / LANES];
    for (whole, values) in whole.iter_mut().zip(block) {
        *whole = (values * scale.recip()).round_ties_even().to_int();
    }
    let [a, b, c, d] = whole;
    a.saturating_narrow(b).saturating_narrow(c.saturating_narrow(d))
}

/// Keeps the scale of zeros from being zero, and squares from underflowing unseen.
const SMALLEST_SCALE: f32 = 1e-15;

#[inline(always)]
pub(super) fn quantize_rows<S: Simd>(simd: S, rows: &[f32], depth: usize) -> Vec<Activations> {
    let mut blocks = Vec::with_capacity(rows.len() / depth * depth.div_ceil(BLOCK));
    for row in rows.chunks_exact(depth) {
        for values in row.chunks(BLOCK) {
            let block @ [a, b, c, d] = load(simd, values);
            let largest = a.abs().max(b.abs()).max(c.abs().max(d.abs())).reduce_max();
            let scale =
                (largest / LARGEST).max(half_norm(block) / ACTIVATION_NORM).max(SMALLEST_SCALE);
            let steps = round(block, scale).bitcast::<u32x16<S>>() ^ 0x8080_8080;
            blocks.push(Activations { steps: steps.to_array(), scale });
        }
    }
    blocks
}

/// Appends the panel whose columns are these, `depth` long, and returns their scales.
#[inline(always)]
pub(super) fn push_panel<S: Simd>(
    simd: S,
    blocks: &mut Vec<WeightBlock>,
    depth: usize,
    columns: &[f32],
) -> [f32; LANES] {
    let start = blocks.len();
    let empty = WeightBlock { steps: [[0; LANES]; STEPS], offsets: [0; 2 * LANES] };
    blocks.resize(start + depth.div_ceil(BLOCK), empty);
    let mut scales = [SMALLEST_SCALE; LANES];
    for (lane, (column, scale)) in columns.chunks_exact(depth).zip(&mut scales).enumerate() {
        for values in column.chunks(BLOCK) {
            let block @ [a, b, c, d] = load(simd, values);
            // AVX2 saturates the sum of two neighbours' products, each with up to 255.
            let (first, second) = a.abs().deinterleave(b.abs());
            let (third, fourth) = c.abs().deinterleave(d.abs());
            let pair = (first + second).max(third + fourth).reduce_max();
            *scale = scale.max(pair / LARGEST).max(half_norm(block) / WEIGHT_NORM);
        }
        for (values, block) in column.chunks(BLOCK).zip(&mut blocks[start..]) {
            let fours = round(load(simd, values), *scale).bitcast::<u32x16<S>>().to_array();
            block.steps.iter_mut().zip(fours).for_each(|(step, four)| step[lane] = four);
        }
    }
    for block in &mut blocks[start..] {
        let mut offsets = i16x32::splat(simd, 0);
        for step in &block.steps {
            offsets -=
                u32x16::load_array_ref(simd, step).bitcast::<i8x64<S>>().pairwise_widening_add();
        }
        block.offsets = offsets.to_array();
    }
    scales
}

/// The product, before the columns' scales.
pub(super) struct Int8Product<'a, D> {
    pub dot: D,
    pub left: &'a [Activations],
    pub right: &'a [WeightBlock],
    /// The blocks in a row, and in a panel.
    pub blocks: usize,
}

impl<D: Dot> Product<D::Simd> for Int8Product<'_, D> {
    const ROWS: usize = TILE_ROWS;

    #[inline(always)]
    fn tile<const ROWS: usize>(&self, first_row: usize, panel: usize) -> [f32x16<D::Simd>; ROWS] {
        let &Self { dot, left, right, blocks } = self;
        let simd = dot.simd();
        let panel = &right[panel * blocks..][..blocks];
        let mut rows = [left; ROWS];
        for (index, row) in rows.iter_mut().enumerate() {
            *row = &left[(first_row + index) * blocks..][..blocks];
        }
        let mut totals = [f32x16::splat(simd, 0.0); ROWS];
        for block in 0..blocks {
            let weights = &panel[block];
            let mut sums = [dot.start(i16x32::load_array_ref(simd, &weights.offsets)); ROWS];
            for step in 0..STEPS {
                let weights = u32x16::load_array_ref(simd, &weights.steps[step]).bitcast();
                for row in 0..ROWS {
                    let activations = u32x16::splat(simd, rows[row][block].steps[step]);
                    sums[row] = dot.step(sums[row], activations.bitcast(), weights);
                }
            }
            for row in 0..ROWS {
                let sums: f32x16<_> = dot.finish(sums[row]).to_float();
                totals[row] = sums.mul_add(rows[row][block].scale, totals[row]);
            }
        }
        totals
    }
}
