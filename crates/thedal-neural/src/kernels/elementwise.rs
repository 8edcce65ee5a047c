//! Functions of single values and of rows, whose lengths are multiples of [`LANES`].

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

use super::LANES;

/// The polynomial with these coefficients, highest power first.
#[inline(always)]
fn polynomial<S: Simd, const N: usize>(x: f32x16<S>, coefficients: [f32; N]) -> f32x16<S> {
    let mut sum = f32x16::splat(x.simd, coefficients[0]);
    for &coefficient in &coefficients[1..] {
        sum = sum.mul_add(x, coefficient);
    }
    sum
}

/// GELU in place, with erfc from Abramowitz and Stegun's 7.1.28.
#[inline(always)]
pub(super) fn gelu<S: Simd>(simd: S, row: &mut [f32]) {
    const ERFC: [f32; 7] =
        [4.30638e-5, 2.765672e-4, 1.520143e-4, 9.270527e-3, 4.228201e-2, 7.052308e-2, 1.0];
    for values in row.as_chunks_mut::<LANES>().0 {
        let x = f32x16::load_array_ref(simd, values);
        let mut divisor = polynomial(x.abs() * std::f32::consts::FRAC_1_SQRT_2, ERFC).min(16.0);
        for _ in 0..4 {
            divisor *= divisor;
        }
        (x.max(0.0) - x.abs() * 0.5 / divisor).store_array(values);
    }
}

/// e to a power of at most zero. The floor keeps later products clear of slow subnormal numbers.
#[inline(always)]
fn exp<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    const TAYLOR: [f32; 7] = [1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let x = x.max(-50.0);
    let doublings = (x * std::f32::consts::LOG2_E).round_ties_even();
    let rest = doublings.mul_add(-std::f32::consts::LN_2, x);
    let power: f32x16<S> = ((doublings.to_int::<i32x16<S>>() + 127) << 23).bitcast();
    polynomial(rest, TAYLOR) * power
}

/// Replaces each score by exp(score − the greatest), and returns their sum.
#[inline(always)]
pub(super) fn exponentiate<S: Simd>(simd: S, scores: &mut [f32]) -> f32 {
    let scores = scores.as_chunks_mut::<LANES>().0;
    let mut greatest = f32x16::splat(simd, f32::MIN);
    for values in &*scores {
        greatest = greatest.max(f32x16::load_array_ref(simd, values));
    }
    let greatest = greatest.reduce_max();
    let mut sum = f32x16::splat(simd, 0.0);
    for values in scores {
        let weights = exp(f32x16::load_array_ref(simd, values) - greatest);
        weights.store_array(values);
        sum += weights;
    }
    sum.reduce_sum()
}
