//! Lets rerankers reorder the first hits.

use thedal_core::{Hit, StageError, Vocabulary};
use thedal_index::Searcher;
use thedal_rank::{Candidate, Question, Reranker};
use thedal_translate::Translation;

/// All that a reranker may know of a query.
pub fn question<'a>(translation: &'a Translation, vocabulary: &'a Vocabulary) -> Question<'a> {
    let mut question = Question::new(&translation.source, &translation.english);
    question.language = translation.language.as_ref();
    question.with_query(&translation.query).with_vocabulary(vocabulary)
}

/// The hits' whole documents.
pub fn candidates(searcher: &dyn Searcher, hits: &[Hit]) -> Result<Vec<Candidate>, StageError> {
    hits.iter().map(|hit| Ok(Candidate::new(searcher.document(&hit.id)?, hit.score))).collect()
}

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
        let gains = reranker.gains(question, &candidates(searcher, seen)?)?;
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
