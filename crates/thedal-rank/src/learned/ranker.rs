use thedal_core::StageError;
use thedal_core::envelope::{Bytes, Format, FormatError};

use super::Model;
use super::features::{self, Features, NAMES};
use crate::{Candidate, Question, Reranker};

const FORMAT: Format = Format { kind: "ranker", version: 1 };

/// Orders the first hits by lexical, proximity and word-vector features, with weights learnt from
/// [`RankingExamples`](crate::RankingExamples).
#[derive(Clone, Debug)]
pub struct LearnedRanker {
    pub(super) model: Model<{ NAMES.len() }>,
}

impl LearnedRanker {
    /// How many of the first hits it learns from and reorders.
    pub const DEPTH: usize = 100;

    /// Opens what [`to_bytes`](Self::to_bytes) gave.
    pub fn from_bytes(sealed: impl Into<Bytes>) -> Result<Self, FormatError> {
        Model::open(FORMAT, &sealed.into()).map(|model| Self { model })
    }

    /// The stored form, which holds the word vectors too.
    pub fn to_bytes(&self) -> Bytes {
        self.model.seal(FORMAT)
    }

    /// Each feature's name and weight.
    pub fn weights(&self) -> impl Iterator<Item = (&'static str, f32)> {
        NAMES.into_iter().zip(self.model.weights)
    }

    /// The least gains that put the hits in the learnt order, as far apart as they were. Later
    /// rerankers can then still tell a close call from a clear one.
    pub(super) fn gains_from(&self, rows: &[Features], scores: &[f32]) -> Vec<f32> {
        let bounds = |values: &[f32]| {
            values
                .iter()
                .fold((f32::MAX, f32::MIN), |(least, most), &x| (least.min(x), most.max(x)))
        };
        let learnt: Vec<_> = rows.iter().map(|row| self.model.score(row)).collect();
        let ((least, most), (worst, best)) = (bounds(&learnt), bounds(scores));
        // Hits that were tied need some room.
        let room = (best - worst).max(0.1 * best.abs());
        let share = |learnt: f32| (learnt - least) / (most - least).max(f32::MIN_POSITIVE);
        let changes: Vec<_> =
            learnt.iter().zip(scores).map(|(&new, old)| room * share(new) - old).collect();
        let floor = bounds(&changes).0;
        changes.iter().map(|change| change - floor).collect()
    }
}

impl Reranker for LearnedRanker {
    fn depth(&self) -> usize {
        Self::DEPTH
    }

    fn gains(&self, question: &Question, hits: &[Candidate]) -> Result<Vec<f32>, StageError> {
        let scores: Vec<_> = hits.iter().map(|hit| hit.score).collect();
        Ok(self
            .gains_from(&features::of_hits(question, hits, self.model.vectors.as_ref()), &scores))
    }
}
