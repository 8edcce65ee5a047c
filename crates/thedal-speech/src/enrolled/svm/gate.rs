//! Refusal for a classifier that can only choose among its classes.

use ndarray::{Array1, Array2, ArrayView1};
use serde::{Deserialize, Serialize};

/// How fast the confidence rises with the cosine.
const STEEPNESS: f32 = 12.0;
/// A cosine that any speech may reach. On a very short list, the queries' own are all negative.
const BY_CHANCE: f32 = 0.2;

/// Admits a vector whose cosine with its query's mean is high enough.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Gate {
    /// A row a query, of length 1.
    pub means: Array2<f32>,
    threshold: f32,
}

impl Gate {
    /// Each take stands in for unlisted speech against the other queries, and for listed speech
    /// against the other takes of its own. The threshold stops nine in ten of the former, unless
    /// that would stop over one in a hundred of the latter.
    pub fn fit(vectors: &Array2<f32>, labels: &[usize], queries: usize) -> Self {
        let mut sums = Array2::zeros((queries, vectors.ncols()));
        let takes = || vectors.rows().into_iter().zip(labels.iter().copied());
        takes().for_each(|(vector, label)| sums.row_mut(label).scaled_add(1.0, &vector));
        let mut means = sums.clone();
        for (mut mean, sum) in means.rows_mut().into_iter().zip(sums.rows()) {
            mean.assign(&unit(sum));
        }

        let (mut listed, mut unlisted) = (Vec::new(), Vec::new());
        for (vector, label) in takes() {
            let mut cosines = means.dot(&unit(vector));
            cosines[label] = -1.0;
            unlisted.push(cosines.into_iter().fold(-1.0, f32::max));
            let others = &sums.row(label) - &vector;
            if others.iter().any(|&value| value != 0.0) {
                listed.push(unit(others.view()).dot(&unit(vector)));
            }
        }
        let threshold = quantile(unlisted, 0.9).max(BY_CHANCE).min(quantile(listed, 0.01));
        Self { means, threshold }
    }

    /// From a half at the threshold towards 1, or `None` below it.
    pub fn confidence(&self, vector: ArrayView1<f32>, query: usize) -> Option<f32> {
        let excess = self.means.row(query).dot(&unit(vector)) - self.threshold;
        (excess >= 0.0).then(|| 1.0 / (1.0 + (-STEEPNESS * excess).exp()))
    }
}

fn unit(vector: ArrayView1<f32>) -> Array1<f32> {
    &vector / vector.dot(&vector).sqrt().max(f32::MIN_POSITIVE)
}

/// 1 if there are no cosines.
fn quantile(mut cosines: Vec<f32>, share: f32) -> f32 {
    cosines.sort_unstable_by(f32::total_cmp);
    cosines.get((cosines.len() as f32 * share) as usize).copied().unwrap_or(1.0)
}
