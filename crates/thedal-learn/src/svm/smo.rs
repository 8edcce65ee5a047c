//! Sequential minimal optimisation for one two-class problem, with the second-order choice of
//! working set of Fan, Chen and Lin (2005).

use std::rc::Rc;

use super::{Kernel, KernelSvmLearner};
use crate::columns::Columns;
use crate::rows::Rows;

/// Stands in for the zero curvature between two equal rows.
const LEAST_CURVATURE: f64 = 1e-12;

/// Rows of the kernel matrix. The least recently used makes way for a new one.
struct KernelCache {
    kernel: Kernel,
    rows: Rows,
    columns: Columns,
    cached: Vec<Option<Rc<[f32]>>>,
    last_used: Vec<u64>,
    clock: u64,
    held: Vec<usize>,
    capacity: usize,
    values: Vec<f64>,
}

impl KernelCache {
    fn new(kernel: Kernel, rows: &Rows, bytes: usize) -> Self {
        let (features, rows) = rows.compacted();
        Self {
            kernel,
            columns: Columns::new(&rows, features.len()),
            cached: vec![None; rows.len()],
            last_used: vec![0; rows.len()],
            clock: 0,
            held: Vec::new(),
            capacity: (bytes / (size_of::<f32>() * rows.len())).max(2),
            values: vec![0.0; rows.len()],
            rows,
        }
    }

    fn row(&mut self, at: usize) -> Rc<[f32]> {
        self.clock += 1;
        self.last_used[at] = self.clock;
        if let Some(row) = &self.cached[at] {
            return Rc::clone(row);
        }
        if self.held.len() < self.capacity {
            self.held.push(at);
        } else if let Some(oldest) = self.held.iter_mut().min_by_key(|row| self.last_used[**row]) {
            self.cached[std::mem::replace(oldest, at)] = None;
        }
        self.kernel.against(&self.columns, self.rows.at(at), &mut self.values);
        Rc::clone(self.cached[at].insert(self.values.iter().map(|&value| value as f32).collect()))
    }
}

/// Returns each row's coefficient (its multiplier, negated after the first `positives` rows) and
/// the bias.
pub(super) fn solve(
    settings: &KernelSvmLearner,
    rows: &Rows,
    positives: usize,
    cache_bytes: usize,
) -> (Vec<f64>, f64) {
    let KernelSvmLearner { kernel, cost, tolerance, max_steps, .. } = *settings;
    let mut cache = KernelCache::new(kernel, rows, cache_bytes);
    let norms = cache.columns.squared_norms.iter();
    let diagonal: Vec<f64> =
        norms.map(|&norm| (kernel.of(norm, 2.0 * norm) as f32).into()).collect();
    let bounds = |at: usize| if at < positives { (0.0, cost) } else { (-cost, 0.0) };
    let mut coefficients = vec![0.0; rows.len()];
    // Each row's sign less its output: the bias that would put it on its margin.
    let mut residuals: Vec<f64> =
        (0..rows.len()).map(|at| if at < positives { 1.0 } else { -1.0 }).collect();
    // Added to a residual, these rule out a row at its bound without an unpredictable branch.
    let barriers = |at: usize, coefficient: f64| {
        let (floor, ceiling) = bounds(at);
        let barrier = |is_free| if is_free { 0.0 } else { f64::INFINITY };
        (barrier(coefficient < ceiling), barrier(coefficient > floor))
    };
    let (mut no_rise, mut no_fall): (Vec<f64>, Vec<f64>) =
        (0..rows.len()).map(|at| barriers(at, 0.0)).unzip();

    let mut steps = 0;
    loop {
        let (mut rising, mut highest, mut lowest) = (0, f64::NEG_INFINITY, f64::INFINITY);
        for (at, ((residual, up), down)) in residuals.iter().zip(&no_rise).zip(&no_fall).enumerate()
        {
            if residual - up > highest {
                (rising, highest) = (at, residual - up);
            }
            if residual + down < lowest {
                lowest = residual + down;
            }
        }
        if highest - lowest < tolerance || steps == max_steps {
            return (coefficients, (highest + lowest) / 2.0);
        }
        steps += 1;

        let rising_row = cache.row(rising);
        let (mut falling, mut best_gain, mut ideal_step) = (rising, 0.0, 0.0);
        let candidates = residuals.iter().zip(&no_fall).zip(diagonal.iter().zip(&*rising_row));
        for (at, ((residual, down), (own, &shared))) in candidates.enumerate() {
            let slope = highest - residual - down;
            let curvature = diagonal[rising] + own - 2.0 * f64::from(shared);
            let curvature = if curvature > 0.0 { curvature } else { LEAST_CURVATURE };
            if slope * slope.abs() > best_gain * curvature {
                (falling, ideal_step) = (at, slope / curvature);
                best_gain = slope * ideal_step;
            }
        }

        let (ceiling, floor) = (bounds(rising).1, bounds(falling).0);
        let (headroom, legroom) = (ceiling - coefficients[rising], coefficients[falling] - floor);
        let step = ideal_step.min(headroom).min(legroom);
        // A bound is met exactly, or rounding would leave the row free by a hair.
        coefficients[rising] = if step == headroom { ceiling } else { coefficients[rising] + step };
        coefficients[falling] = if step == legroom { floor } else { coefficients[falling] - step };
        for at in [rising, falling] {
            (no_rise[at], no_fall[at]) = barriers(at, coefficients[at]);
        }
        let falling_row = cache.row(falling);
        for ((residual, &up), &down) in residuals.iter_mut().zip(&*rising_row).zip(&*falling_row) {
            *residual -= step * (f64::from(up) - f64::from(down));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Row;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 48,
            rng_seed: RngSeed::Fixed(1),
            ..Default::default()
        })]

        /// Whole-number points, so that some repeat or contradict each other.
        #[test]
        fn the_kkt_conditions_hold_whatever_the_cache(
            points in prop::collection::vec(prop::array::uniform2(-3i8..4), 6..40),
            positives in 1..6usize,
            cost in 0.1..10.0,
        ) {
            let points: Vec<_> = points.iter().map(|point| point.map(f32::from)).collect();
            let rows = Rows::new(points.iter().map(|point| Row::Dense(point))).unwrap();
            let kernel = Kernel::RadialBasis { gamma: 0.5 };
            let settings = KernelSvmLearner { kernel, cost, ..Default::default() };
            let (coefficients, bias) = solve(&settings, &rows, positives, 1 << 20);
            prop_assert_eq!(&solve(&settings, &rows, positives, 0).0, &coefficients);

            prop_assert!(coefficients.iter().sum::<f64>().abs() < 1e-9);
            for (at, [x, y]) in points.iter().enumerate() {
                let gaps = points.iter().map(|[u, v]| f64::from((x - u).powi(2) + (y - v).powi(2)));
                let output: f64 = gaps.zip(&coefficients).map(|(d, c)| c * (-0.5 * d).exp()).sum();
                let sign = if at < positives { 1.0 } else { -1.0 };
                let (margin, multiplier) = (sign * (output + bias), sign * coefficients[at]);
                prop_assert!((0.0..=cost).contains(&multiplier));
                prop_assert!(multiplier == cost || margin > 0.999);
                prop_assert!(multiplier == 0.0 || margin < 1.001);
            }
        }
    }
}
