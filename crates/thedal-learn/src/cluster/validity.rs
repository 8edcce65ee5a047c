use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::k_means::{Partition, Points};
use crate::Rows;
use crate::error::{Result, check_range, check_size};
use crate::math::job_rng;

/// The silhouette keeps about this many distances: all of them, up to 2,048 rows.
const DISTANCE_BUDGET: usize = 1 << 22;

/// A measure of how well clusters fit their rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Validity {
    /// How much nearer a row is to its own cluster than to the next, from -1 to 1. Beyond 2,048
    /// rows it is the mean over a fixed sample.
    Silhouette,
    /// Variance between clusters over variance within them. Higher is better.
    CalinskiHarabasz,
    /// Spread over separation, for each cluster and its worst neighbour. Lower is better.
    DaviesBouldin,
}

impl Validity {
    /// Measures a labelling that has at least two clusters, and fewer clusters than rows.
    pub fn measure(self, rows: &Rows, labels: &[usize]) -> Result<f64> {
        check_size("labels", rows.len(), labels.len())?;
        let points = Points::new(rows)?;
        let partition = points.partition(labels);
        check_range("the number of clusters", partition.sizes.len(), 2..rows.len())?;
        Ok(Judge::new(&points, &[self]).measure(self, &partition))
    }
}

/// What the measures need to know of the rows, worked out once for many partitions.
pub(super) struct Judge {
    total_scatter: f64,
    /// Sampled rows, with their distances to all rows.
    distances: Vec<(usize, Vec<f32>)>,
}

impl Judge {
    pub fn new(points: &Points, measures: &[Validity]) -> Self {
        let len = points.rows.len();
        let mut sample = Vec::new();
        if measures.contains(&Validity::Silhouette) {
            sample.extend(0..len);
            job_rng(0, 0).shuffle(&mut sample);
            sample.truncate((DISTANCE_BUDGET / len).max(100));
        }
        let from =
            |row| (row, points.squared_distances(row).iter().map(|d| d.sqrt() as f32).collect());
        Self {
            total_scatter: points.partition(&vec![0; len]).inertia(),
            distances: sample.into_par_iter().map(from).collect(),
        }
    }

    /// The measure, negated if lower is better.
    pub fn merit(&self, validity: Validity, partition: &Partition) -> f64 {
        let value = self.measure(validity, partition);
        if validity == Validity::DaviesBouldin { -value } else { value }
    }

    fn measure(&self, validity: Validity, partition: &Partition) -> f64 {
        match validity {
            Validity::Silhouette => self.silhouette(partition),
            Validity::CalinskiHarabasz => {
                let (rows, clusters) =
                    (partition.labels.len() as f64, partition.sizes.len() as f64);
                let within = partition.inertia();
                let between = (self.total_scatter - within) / (clusters - 1.0);
                between * (rows - clusters) / within.max(f64::MIN_POSITIVE)
            }
            Validity::DaviesBouldin => davies_bouldin(partition),
        }
    }

    fn silhouette(&self, Partition { labels, sizes, .. }: &Partition) -> f64 {
        let mut sums = vec![0.0; sizes.len()];
        let widths = self.distances.iter().map(|(row, distances)| {
            sums.fill(0.0);
            labels.iter().zip(distances).for_each(|(&label, &gap)| sums[label] += f64::from(gap));
            let own = labels[*row];
            let inside = sums[own] / (sizes[own] - 1) as f64;
            let others = (0..sizes.len()).filter(|&other| other != own);
            let outside =
                others.map(|other| sums[other] / sizes[other] as f64).fold(f64::MAX, f64::min);
            if sizes[own] == 1 || inside == outside {
                0.0
            } else {
                (outside - inside) / inside.max(outside)
            }
        });
        widths.sum::<f64>() / self.distances.len() as f64
    }
}

fn davies_bouldin(Partition { labels, sizes, means, errors, .. }: &Partition) -> f64 {
    let clusters = sizes.len();
    let mut spreads = vec![0.0; clusters];
    for (&label, error) in labels.iter().zip(errors) {
        spreads[label] += error.sqrt() / sizes[label] as f64;
    }
    let mut worst = vec![0.0f64; clusters];
    for (a, b) in (0..clusters).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let gaps =
            means.values.chunks_exact(clusters).map(|feature| (feature[a] - feature[b]).powi(2));
        let overlap = (spreads[a] + spreads[b]) / gaps.sum::<f64>().sqrt();
        (worst[a], worst[b]) = (worst[a].max(overlap), worst[b].max(overlap));
    }
    worst.iter().sum::<f64>() / clusters as f64
}
