//! Hartigan's method: move one row at a time, whenever that lowers the inertia.
//!
//! Lloyd's method compares a row with a mean that includes it. A sparse row's rare features then
//! hold it wherever it began. This one allows for the row's own pull, at the same cost a pass.

use crate::math::squared_norm;
use crate::rows::Rows;

/// A gain below this share of a row's squared norm may be rounding, and could cycle.
const LEAST_GAIN: f64 = 1e-14;

/// Each cluster's sum of rows, which a move changes in few places, unlike its mean.
struct Sums {
    /// Features by clusters.
    values: Vec<f64>,
    squared_norms: Vec<f64>,
    sizes: Vec<f64>,
}

impl Sums {
    /// Adds a row to a cluster, or takes it out if `sign` is -1.
    fn add(&mut self, row: &[(u32, f32)], cluster: usize, sign: f64) {
        let mut growth = 0.0;
        for &(at, value) in row {
            let sum = &mut self.values[at as usize * self.sizes.len() + cluster];
            let change = sign * f64::from(value);
            growth += change * (2.0 * *sum + change);
            *sum += change;
        }
        self.squared_norms[cluster] += growth;
        self.sizes[cluster] += sign;
    }

    /// The cluster in which the row adds least to the inertia.
    fn best_home(&self, row: &[(u32, f32)], home: usize, dots: &mut [f64]) -> usize {
        let (norm, width) = (squared_norm(row), self.sizes.len());
        dots.fill(0.0);
        for &(at, value) in row {
            let sums = &self.values[at as usize * width..][..width];
            dots.iter_mut().zip(sums).for_each(|(dot, sum)| *dot += f64::from(value) * sum);
        }
        let cost = |cluster: usize, size_change: f64| {
            let size = self.sizes[cluster];
            let distance = norm + (self.squared_norms[cluster] / size - 2.0 * dots[cluster]) / size;
            distance * size / (size + size_change)
        };
        let stay = (home, cost(home, -1.0) - LEAST_GAIN * norm);
        let moves =
            (0..width).filter(|&other| other != home).map(|other| (other, cost(other, 1.0)));
        moves.fold(stay, |best, next| if next.1 < best.1 { next } else { best }).0
    }
}

/// Improves the labels. No cluster is emptied.
pub(super) fn refine(rows: &Rows, feature_count: usize, labels: &mut [usize], max_passes: usize) {
    let width = labels.iter().max().map_or(0, |last| last + 1);
    let mut dots = vec![0.0; width];
    let values = vec![0.0; feature_count * width];
    let mut sums = Sums { values, squared_norms: vec![0.0; width], sizes: vec![0.0; width] };
    rows.slices().zip(&*labels).for_each(|(row, &label)| sums.add(row, label, 1.0));

    for _ in 0..max_passes {
        let mut is_settled = true;
        for (row, label) in rows.slices().zip(&mut *labels) {
            let best = sums.best_home(row, *label, &mut dots);
            if best != *label && sums.sizes[*label] > 1.0 {
                sums.add(row, *label, -1.0);
                sums.add(row, best, 1.0);
                (*label, is_settled) = (best, false);
            }
        }
        if is_settled {
            break;
        }
    }
}
