use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::k_means::Points;
use super::validity::Judge;
use crate::error::{Result, check_count, check_range};
use crate::math::{arg_max, job_rng};
use crate::{Clustering, KMeans, Rows, Validity};

/// One run sticks in poor optima too often to judge a K by; many would make members alike.
const MEMBER_RUNS: usize = 3;

/// An ensemble of k-means that chooses K.
///
/// Each member clusters the rows at every K from its own seeds, and votes for the best K under
/// each measure. The members' clusterings at the winning K are then merged, by k-means over the
/// labels that they gave each row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KMeansEnsemble {
    /// The least K. 2 by default, below which no measure is defined.
    pub min_clusters: usize,
    /// The greatest K. 8 by default.
    pub max_clusters: usize,
    /// 15 by default.
    pub members: usize,
    /// The silhouette alone by default. On noisy sparse rows, Calinski-Harabasz favours the least
    /// K and Davies-Bouldin the greatest.
    pub measures: Vec<Validity>,
    /// 0 by default.
    pub seed: u64,
}

impl Default for KMeansEnsemble {
    fn default() -> Self {
        let measures = vec![Validity::Silhouette];
        Self { min_clusters: 2, max_clusters: 8, members: 15, measures, seed: 0 }
    }
}

/// What a [`KMeansEnsemble`] agreed on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Consensus {
    /// The clusters.
    pub clustering: Clustering,
    /// The number of votes for each K that had any. The least of equals wins.
    pub votes: BTreeMap<usize, usize>,
}

impl KMeansEnsemble {
    /// Clusters the rows. With too few distinct rows for a vote, K is as near the least as can be.
    pub fn fit(&self, rows: &Rows) -> Result<Consensus> {
        check_range("members", self.members, 1..=1000)?;
        check_count("max_clusters", self.max_clusters)?;
        check_range("min_clusters", self.min_clusters, 2..=self.max_clusters)?;
        check_range("the number of measures", self.measures.len(), 1..)?;
        let points = Points::new(rows)?;
        let judge = Judge::new(&points, &self.measures);
        let ballots: Vec<Vec<usize>> = (0..self.members)
            .into_par_iter()
            .map(|member| self.vote(member, &points, &judge))
            .collect();
        let mut votes = BTreeMap::new();
        ballots.into_iter().flatten().for_each(|clusters| *votes.entry(clusters).or_insert(0) += 1);
        let winner = votes.iter().rev().max_by_key(|&(_, count)| count);
        let clusters = winner.map_or(self.min_clusters, |(&clusters, _)| clusters);

        // Run again from the same seeds, which is cheaper than keeping every K's labels.
        let labellings: Vec<Vec<usize>> = (0..self.members)
            .into_par_iter()
            .map(|member| self.member(member, clusters).best_run(&points).labels)
            .collect();
        // Squared distance between these rows counts the members that part them.
        let mut memberships = Rows::default();
        for row in 0..rows.len() {
            let ids = labellings.iter().enumerate().map(|(at, labels)| at * clusters + labels[row]);
            memberships.push_sorted(ids.map(|id| (id as u32, 1.0)));
        }
        let merged =
            KMeans { clusters, seed: self.seed, ..Default::default() }.fit(&memberships)?;
        let partition = points.partition(&merged.labels);
        Ok(Consensus { clustering: points.clustering(partition)?, votes })
    }

    fn member(&self, member: usize, clusters: usize) -> KMeans {
        KMeans {
            clusters,
            runs: MEMBER_RUNS,
            seed: job_rng(self.seed, member).u64(..),
            ..Default::default()
        }
    }

    /// One member's choice of K under each measure.
    fn vote(&self, member: usize, points: &Points, judge: &Judge) -> Vec<usize> {
        let mut merits = vec![Vec::new(); self.measures.len()];
        for clusters in self.min_clusters..=self.max_clusters.min(points.rows.len() - 1) {
            let partition = self.member(member, clusters).best_run(points);
            if partition.sizes.len() < clusters {
                break;
            }
            for (merits, &measure) in merits.iter_mut().zip(&self.measures) {
                merits.push(judge.merit(measure, &partition));
            }
        }
        merits
            .iter()
            .filter(|by_k| !by_k.is_empty())
            .map(|by_k| self.min_clusters + arg_max(by_k))
            .collect()
    }
}
