use serde::{Deserialize, Serialize};

use crate::checked::is_table;
use crate::math::squared_norm;
use crate::rows::Rows;

/// Rows turned on their side, to compare one vector with all of them in a pass over its features.
///
/// Sums are in double precision, as a distance is the difference of two of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Columns {
    /// Where each feature starts in `rows` and `values`, and where the last ends.
    starts: Vec<usize>,
    rows: Vec<u32>,
    values: Vec<f32>,
    pub squared_norms: Vec<f64>,
}

impl Columns {
    pub fn new(source: &Rows, feature_count: usize) -> Self {
        let mut starts = vec![0; feature_count + 1];
        source.entries().iter().for_each(|&(id, _)| starts[id as usize + 1] += 1);
        (0..feature_count).for_each(|id| starts[id + 1] += starts[id]);
        let mut next = starts.clone();
        let mut rows = vec![0; source.entries().len()];
        let mut values = vec![0.0; rows.len()];
        for (entries, row) in source.slices().zip(0..) {
            for &(id, value) in entries {
                let at = &mut next[id as usize];
                (rows[*at], values[*at]) = (row, value);
                *at += 1;
            }
        }
        Self { starts, rows, values, squared_norms: source.slices().map(squared_norm).collect() }
    }

    pub fn row_count(&self) -> usize {
        self.squared_norms.len()
    }

    /// The rows that have the feature, and its values there.
    pub fn column(&self, feature: usize) -> (&[u32], &[f32]) {
        let span = self.starts[feature]..self.starts[feature + 1];
        (&self.rows[span.clone()], &self.values[span])
    }

    pub fn dots(&self, vector: &[(u32, f32)], dots: &mut [f64]) {
        dots.fill(0.0);
        for &(feature, scale) in vector {
            let (rows, values) = self.column(feature as usize);
            let products = values.iter().map(|&value| f64::from(scale) * f64::from(value));
            if rows.len() == dots.len() {
                // A dense column needs no indices, and so vectorises.
                dots.iter_mut().zip(products).for_each(|(dot, product)| *dot += product);
            } else {
                rows.iter().zip(products).for_each(|(&row, product)| dots[row as usize] += product);
            }
        }
    }

    pub fn squared_distances(&self, vector: &[(u32, f32)]) -> Vec<f64> {
        let mut distances = vec![0.0; self.row_count()];
        self.dots(vector, &mut distances);
        let norm = squared_norm(vector);
        for (distance, other) in distances.iter_mut().zip(&self.squared_norms) {
            *distance = (norm + other - 2.0 * *distance).max(0.0);
        }
        distances
    }

    pub fn is_sound(&self, feature_count: usize) -> bool {
        self.starts.len() == feature_count + 1
            && self.starts.is_sorted()
            && self.starts.last() == Some(&self.rows.len())
            && is_table(&self.values, self.rows.len(), 1)
            && self.rows.iter().all(|&row| (row as usize) < self.row_count())
    }
}
