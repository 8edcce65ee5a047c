//! The classical methods: support vector machines on a fixed-length summary of the frames.

mod gate;
mod summary;

use ndarray::{Array1, Array2, Axis};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use thedal_learn::{
    Bagging, Classifier, Dataset, Ensemble, Error, Kernel, KernelSvm, KernelSvmLearner, Learner,
    Row, Rows,
};

use self::gate::Gate;
use self::summary::{MAX_PARTS, Summary};
use crate::Method;

const MEMBERS: usize = 25;
/// The share of the summary that each of them sees.
const SUBSPACE: f64 = 0.5;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SvmModel {
    summary: Summary,
    means: Array1<f32>,
    spreads: Array1<f32>,
    /// One SVM, or 25.
    voters: Ensemble<KernelSvm>,
    gate: Gate,
}

impl SvmModel {
    /// `queries` has the frames of each take of each query.
    pub fn train(method: Method, queries: &[Vec<&Array2<f32>>], seed: u64) -> Result<Self, Error> {
        let takes = queries.concat();
        let labels = queries.iter().enumerate().flat_map(|(query, own)| vec![query; own.len()]);
        let summary = Summary::suiting(method != Method::Svm, takes.iter().copied());
        let vectors: Vec<_> =
            takes.par_iter().map(|frames| summary.of(frames)).collect::<Result<_, _>>()?;
        let width = vectors[0].len();
        let mut vectors = Array2::from_shape_fn((takes.len(), width), |(row, at)| vectors[row][at]);
        let means = vectors.mean_axis(Axis(0)).ok_or(Error::Empty("takes"))?;
        let spreads = vectors.std_axis(Axis(0), 0.0) + 1e-3;
        vectors = (vectors - &means) / &spreads;

        let mut rows = Rows::default();
        vectors.rows().into_iter().try_for_each(|row| rows.push(Row::Dense(&row.to_vec())))?;
        let data = Dataset::new(rows, labels.collect(), queries.len())?;
        let svm = |width: f64| KernelSvmLearner {
            kernel: Kernel::RadialBasis { gamma: 0.5 / width },
            cost: 10.0,
            ..Default::default()
        };
        let voters = if method == Method::Ensemble {
            let bagging = Bagging::new(svm(width as f64 * SUBSPACE));
            Bagging { members: MEMBERS, feature_share: SUBSPACE, ..bagging }
                .fit_seeded(&data, seed)?
        } else {
            Ensemble::new(vec![svm(width as f64).fit(&data)?])?
        };
        let gate = Gate::fit(&vectors, data.labels(), queries.len());
        Ok(Self { summary, means, spreads, voters, gate })
    }

    /// Each query's share of the votes times the gate's confidence, unless the gate stays shut.
    pub fn probabilities(&self, frames: &Array2<f32>) -> Option<Vec<f32>> {
        let vector = self.summary.of(frames).ok().filter(|it| it.len() == self.means.len())?;
        let vector = (vector - &self.means) / &self.spreads;
        let mut votes = vec![0.0; self.voters.class_count()];
        self.voters.score(Row::Dense(vector.as_slice()?), &mut votes);
        let winner = (0..votes.len()).rev().max_by(|&a, &b| votes[a].total_cmp(&votes[b]))?;
        let share = self.gate.confidence(vector.view(), winner)? / votes.iter().sum::<f32>();
        Some(votes.into_iter().map(|votes| votes * share).collect())
    }

    pub fn is_sound(&self, queries: usize) -> bool {
        (1..=MAX_PARTS).contains(&self.summary.parts)
            && self.spreads.len() == self.means.len()
            && self.voters.class_count() == queries
            && self.gate.means.dim() == (queries, self.means.len())
    }
}
