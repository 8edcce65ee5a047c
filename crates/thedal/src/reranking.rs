//! Lets rerankers reorder the first hits.

use thedal_core::{Hit, StageError};
use thedal_index::Searcher;
use thedal_rank::{Candidate, Question, Reranker};

/// Applies each reranker to the order that the one before it left.
pub fn rerank(
    rerankers: &[Box<dyn Reranker>],
    searcher: &dyn Searcher,
    question: &Question,
    hits: &mut [Hit],
) -> Result<(), StageError> {
    for reranker in rerankers {
        let depth = reranker.depth().min(hits.len());
        let seen = &mut hits[..depth];
        let candidate = |hit: &Hit| Ok(Candidate::new(searcher.document(&hit.id)?, hit.score));
        let candidates = seen.iter().map(candidate).collect::<Result<Vec<_>, StageError>>()?;
        let gains = reranker.gains(question, &candidates)?;
        if gains.len() != depth || !gains.iter().all(|gain| (0.0..f32::INFINITY).contains(gain)) {
            return Err("a reranker must give each hit a finite gain of 0 or more".into());
        }
        for (hit, gain) in seen.iter_mut().zip(gains) {
            hit.score += gain;
            hit.reranked += gain;
        }
        seen.sort_by(|a, b| b.score.total_cmp(&a.score));
    }
    Ok(())
}
