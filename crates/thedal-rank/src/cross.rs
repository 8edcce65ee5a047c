use thedal_core::StageError;

use crate::contest::by_document;
use crate::{Candidate, Contest, Question, Reranker};

/// Scores each of some passages for a query, as a cross-encoder does.
pub type PassageScorer = dyn Fn(&str, &[&str]) -> Result<Vec<f32>, StageError> + Send + Sync;

/// Raises the documents with a passage that answers the query, as a cross-encoder judges it.
pub struct CrossReranker {
    scorer: Box<PassageScorer>,
    contest: Contest,
}

impl CrossReranker {
    /// Reranks with a function that scores each of some passages for a query.
    pub fn new(
        scorer: impl Fn(&str, &[&str]) -> Result<Vec<f32>, StageError> + Send + Sync + 'static,
        contest: Contest,
    ) -> Self {
        Self { scorer: Box::new(scorer), contest }
    }
}

impl Reranker for CrossReranker {
    fn depth(&self) -> usize {
        self.contest.depth
    }

    fn gains(&self, question: &Question, hits: &[Candidate]) -> Result<Vec<f32>, StageError> {
        self.contest.gains(question, hits, |query, documents| {
            let passages: Vec<_> = documents.iter().flatten().map(String::as_str).collect();
            let scores = (self.scorer)(query, &passages)?;
            let least = scores.iter().copied().reduce(f32::min).unwrap_or(0.0);
            let best = |own: &[f32]| own.iter().copied().fold(least, f32::max);
            Ok(by_document(&scores, documents).map(best).collect())
        })
    }
}

impl std::fmt::Debug for CrossReranker {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("CrossReranker").field("contest", &self.contest).finish_non_exhaustive()
    }
}
