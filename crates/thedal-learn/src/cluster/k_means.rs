use fastrand::Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::centroids::{Centroids, Means};
use super::hartigan;
use crate::columns::Columns;
use crate::error::{Error, Result, check_count};
use crate::math::job_rng;
use crate::{FeatureSet, Rows};

/// K-means by Hartigan's method, seeded by greedy k-means++.
///
/// Distance is Euclidean. For cosine, pass [`Rows::normalized`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KMeans {
    /// K. There are fewer if there are fewer distinct rows. 2 by default.
    pub clusters: usize,
    /// The tightest of this many runs is kept. 10 by default.
    pub runs: usize,
    /// A run stops after this many passes, if rows are still moving. 100 by default.
    pub max_passes: usize,
    /// 0 by default.
    pub seed: u64,
}

impl Default for KMeans {
    fn default() -> Self {
        Self { clusters: 2, runs: 10, max_passes: 100, seed: 0 }
    }
}

/// Rows in clusters, none of them empty.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clustering {
    /// Each row's cluster. Clusters are numbered in the order of their first rows.
    pub labels: Vec<usize>,
    /// The clusters' means, which place new rows.
    pub centroids: Centroids,
    /// The sum of the squared distances from rows to their means.
    pub inertia: f64,
}

impl KMeans {
    /// Clusters the rows.
    pub fn fit(&self, rows: &Rows) -> Result<Clustering> {
        check_count("clusters", self.clusters)?;
        check_count("runs", self.runs)?;
        check_count("max_passes", self.max_passes)?;
        let points = Points::new(rows)?;
        let best = self.best_run(&points);
        points.clustering(best)
    }

    pub(super) fn best_run(&self, points: &Points) -> Partition {
        let run = |run| (run, self.run(points, &mut job_rng(self.seed, run)));
        let runs = (0..self.runs).into_par_iter().map(run);
        let best = runs.min_by(|a, b| a.1.inertia().total_cmp(&b.1.inertia()).then(a.0.cmp(&b.0)));
        best.expect("the settings ask for at least one run").1
    }

    fn run(&self, points: &Points, rng: &mut Rng) -> Partition {
        let mut labels = points.seed_labels(self.clusters, rng);
        hartigan::refine(&points.rows, points.features.len(), &mut labels, self.max_passes);
        points.partition(&labels)
    }
}

/// Rows prepared for clustering.
pub(super) struct Points {
    features: FeatureSet,
    pub rows: Rows,
    columns: Columns,
}

/// Labels, and all that follows from them.
pub(super) struct Partition {
    pub labels: Vec<usize>,
    pub sizes: Vec<usize>,
    pub means: Means,
    /// Each row's squared distance to its own mean.
    pub errors: Vec<f64>,
}

impl Points {
    pub fn new(rows: &Rows) -> Result<Self> {
        if rows.is_empty() {
            return Err(Error::Empty("rows"));
        }
        let (features, rows) = rows.compacted();
        Ok(Self { columns: Columns::new(&rows, features.len()), features, rows })
    }

    pub fn squared_distances(&self, from: usize) -> Vec<f64> {
        self.columns.squared_distances(self.rows.at(from))
    }

    /// Labels each row by the nearest of some well-spread rows.
    fn seed_labels(&self, clusters: usize, rng: &mut Rng) -> Vec<usize> {
        let mut labels = vec![0; self.rows.len()];
        let mut gaps = self.squared_distances(rng.usize(..labels.len()));
        let trials = 2 + (clusters as f64).ln() as usize;
        for cluster in 1..clusters {
            let candidates = (0..trials).filter_map(|_| weighted_choice(&gaps, rng)).map(|row| {
                let distances = self.squared_distances(row);
                (distances.iter().zip(&gaps).map(|(a, b)| a.min(*b)).sum::<f64>(), distances)
            });
            let Some((_, distances)) = candidates.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            for (row, distance) in distances.into_iter().enumerate() {
                if distance < gaps[row] {
                    (labels[row], gaps[row]) = (cluster, distance);
                }
            }
        }
        labels
    }

    /// Renumbers any labels from 0, and measures the clusters.
    pub fn partition(&self, labels: &[usize]) -> Partition {
        let (mut names, mut sizes) = (Vec::new(), Vec::new());
        let renumber = |label: &usize| {
            let number = names.iter().position(|name| name == label).unwrap_or(names.len());
            if number == names.len() {
                names.push(*label);
                sizes.push(0);
            }
            sizes[number] += 1;
            number
        };
        let labels: Vec<usize> = labels.iter().map(renumber).collect();
        let means = Means::new(&self.rows, self.features.len(), &labels, &sizes);
        let mut scores = vec![0.0; sizes.len()];
        let measure = |(row, &label): (_, &usize)| {
            means.closeness(row, &mut scores);
            -scores[label]
        };
        let errors = self.rows.slices().zip(&labels).map(measure).collect();
        Partition { labels, sizes, means, errors }
    }

    pub fn clustering(self, partition: Partition) -> Result<Clustering> {
        let inertia = partition.inertia();
        let centroids = Centroids::new(self.features, partition.means)?;
        Ok(Clustering { labels: partition.labels, centroids, inertia })
    }
}

impl Partition {
    pub fn inertia(&self) -> f64 {
        self.errors.iter().sum()
    }
}

/// A position, drawn in proportion to its weight, unless all are zero.
fn weighted_choice(weights: &[f64], rng: &mut Rng) -> Option<usize> {
    let target = rng.f64() * weights.iter().sum::<f64>();
    let mut passed = 0.0;
    weights.iter().position(|weight| {
        passed += weight;
        passed > target
    })
}
