use serde::{Deserialize, Serialize};

use super::memory::{Memory, Nearest};
use crate::checked::{Checked, Parts, is_table};
use crate::error::{Result, check_count, check_range};
use crate::{Classifier, Dataset, Learner, Row};

/// Trains a [`Knn`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KnnLearner {
    /// How many rows vote (K). 15 by default.
    pub neighbours: usize,
    /// A vote is divided by its class's size to this power, from 0 to 1, so that large classes do
    /// not swamp small ones. 0 by default; more gives neighbour-weighted KNN (NWKNN).
    pub balance: f64,
}

impl Default for KnnLearner {
    fn default() -> Self {
        Self { neighbours: 15, balance: 0.0 }
    }
}

impl Learner for KnnLearner {
    type Model = Knn;

    fn fit_seeded(&self, data: &Dataset, _: u64) -> Result<Knn> {
        check_count("neighbours", self.neighbours)?;
        check_range("balance", self.balance, 0.0..=1.0)?;
        let weight = |rows: &Vec<usize>| (rows.len().max(1) as f64).powf(-self.balance) as f32;
        let voters = Voters {
            neighbours: self.neighbours,
            memory: Memory::new(data.rows()),
            labels: data.labels().iter().map(|&label| label as u32).collect(),
            class_weights: data.rows_by_class().iter().map(weight).collect(),
        };
        Checked::new(voters).map(Knn)
    }
}

/// K nearest neighbours (KNN) by cosine, found through an inverted index.
///
/// Each neighbour votes with its cosine, and a score is the class's share of the votes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Knn(Checked<Voters>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Voters {
    neighbours: usize,
    memory: Memory,
    labels: Vec<u32>,
    class_weights: Vec<f32>,
}

impl Parts for Voters {
    const NAME: &'static str = "nearest-neighbour model";

    fn are_sound(&self) -> bool {
        let classes = self.class_weights.len();
        self.neighbours > 0
            && classes > 0
            && is_table(&self.class_weights, 1, classes)
            && self.memory.is_sound()
            && self.labels.len() == self.memory.len()
            && self.labels.iter().all(|&label| (label as usize) < classes)
    }
}

impl Classifier for Knn {
    fn class_count(&self) -> usize {
        self.0.class_weights.len()
    }

    fn score(&self, row: Row<'_>, scores: &mut [f32]) {
        let Voters { neighbours, memory, labels, class_weights } = &*self.0;
        Nearest::with(*neighbours, |nearest| {
            memory.compare(row, nearest, |at| labels[at]);
            nearest.vote(|class| class_weights[class], scores, class_weights.len());
        });
    }
}
