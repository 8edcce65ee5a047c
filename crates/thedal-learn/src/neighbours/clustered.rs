use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::memory::{Memory, Nearest};
use super::one_pass;
use crate::checked::{Checked, Parts};
use crate::error::{Result, check_count, check_range};
use crate::{Classifier, Dataset, Learner, Row, Rows};

/// Trains a [`ClusteredKnn`], clustering each class's rows in one pass.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClusteredKnnLearner {
    /// How many rows vote (K). 15 by default.
    pub neighbours: usize,
    /// How many of the nearest clusters they are sought in. 12 by default.
    pub clusters: usize,
    /// No further cluster is searched once this many rows have been. 600 by default.
    pub candidates: usize,
    /// A row starts a new cluster unless its cosine with one is this high. 0.06 by default.
    pub threshold: f64,
}

impl Default for ClusteredKnnLearner {
    fn default() -> Self {
        Self { neighbours: 15, clusters: 12, candidates: 600, threshold: 0.06 }
    }
}

impl Learner for ClusteredKnnLearner {
    type Model = ClusteredKnn;

    fn fit_seeded(&self, data: &Dataset, _: u64) -> Result<ClusteredKnn> {
        check_count("neighbours", self.neighbours)?;
        check_count("clusters", self.clusters)?;
        check_range("candidates", self.candidates, 1..)?;
        check_range("threshold", self.threshold, 0.0..=1.0)?;
        // With this many rows in a cluster, finding one and searching it cost about the same.
        let capacity = data.rows().len().isqrt();
        let by_class = data.rows_by_class().into_par_iter().enumerate();
        let groups = by_class.flat_map_iter(|(class, picks)| {
            let rows = data.rows().subset(&picks).normalized();
            let groups = one_pass::cluster(&rows, self.threshold as f32, capacity).into_iter();
            groups.map(move |members| {
                let members = rows.subset(&members);
                let cluster = Cluster { class: class as u32, members: Memory::new(&members) };
                (cluster, sum(&members))
            })
        });
        let (clusters, sums): (Vec<_>, Vec<_>) = groups.unzip();
        let centres = Memory::new(&Rows::new(sums.iter().map(|sum| Row::Sparse(sum)))?);
        let Self { neighbours, clusters: searched, candidates, .. } = *self;
        let class_count = data.class_count();
        Checked::new(Clusters { neighbours, searched, candidates, class_count, centres, clusters })
            .map(ClusteredKnn)
    }
}

fn sum(rows: &Rows) -> Vec<(u32, f32)> {
    let mut entries = rows.entries().to_vec();
    crate::rows::merge_repeats(&mut entries);
    entries.shrink_to_fit();
    entries
}

/// Improved KNN (IKNN), which seeks neighbours only in the clusters whose centres are nearest.
///
/// Its scores are those of a [`Knn`](crate::Knn).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClusteredKnn(Checked<Clusters>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Clusters {
    neighbours: usize,
    searched: usize,
    candidates: usize,
    class_count: usize,
    centres: Memory,
    clusters: Vec<Cluster>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Cluster {
    class: u32,
    members: Memory,
}

impl Parts for Clusters {
    const NAME: &'static str = "clustered nearest-neighbour model";

    fn are_sound(&self) -> bool {
        let is_sound = |cluster: &Cluster| {
            (cluster.class as usize) < self.class_count && cluster.members.is_sound()
        };
        self.neighbours > 0
            && self.searched > 0
            && check_count("class_count", self.class_count).is_ok()
            && self.centres.is_sound()
            && self.centres.len() == self.clusters.len()
            && self.clusters.iter().all(is_sound)
    }
}

impl Classifier for ClusteredKnn {
    fn class_count(&self) -> usize {
        self.0.class_count
    }

    fn score(&self, row: Row<'_>, scores: &mut [f32]) {
        let Clusters { neighbours, searched, candidates, class_count, centres, clusters } =
            &*self.0;
        Nearest::with(*searched, |near_clusters| {
            centres.compare(row, near_clusters, |at| at as u32);
            Nearest::with(*neighbours, |nearest| {
                let mut compared = 0;
                for Cluster { class, members } in near_clusters.names().map(|at| &clusters[at]) {
                    members.compare(row, nearest, |_| *class);
                    compared += members.len();
                    if compared >= *candidates {
                        break;
                    }
                }
                nearest.vote(|_| 1.0, scores, *class_count);
            });
        });
    }
}
