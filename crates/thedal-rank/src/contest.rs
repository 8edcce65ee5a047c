//! Which documents a model reads, and what its verdict is worth.

use thedal_core::StageError;

use crate::{Candidate, Question, passages};

/// What a model reads for a query, and how much it counts.
///
/// It reads only the documents in contention, so its cost does not grow with the collection, and
/// nothing if the first hit is far ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contest {
    /// Whether it reads the query in English, rather than as it was typed.
    pub reads_english: bool,
    /// Whether it reads nothing unless the query has a question mark.
    pub questions_only: bool,
    /// The most documents that it reads.
    pub depth: usize,
    /// It reads only those that are within this share of the best score.
    pub margin: f32,
    /// The words in a passage.
    pub passage_words: usize,
    /// The most passages that it reads of a document, from the start.
    pub passages: usize,
    /// The most that it reads in all, though it reads one of each document.
    pub total_passages: usize,
    /// What a cosine or logit greater by 1 is worth, in units of the best score.
    pub weight: f32,
}

impl Contest {
    /// For a small English encoder, which can afford to read many documents.
    pub const ENGLISH: Self = Self {
        reads_english: true,
        questions_only: false,
        depth: 24,
        margin: 0.4,
        passage_words: 60,
        passages: 5,
        total_passages: 90,
        weight: 2.0,
    };

    /// For a large multilingual encoder, which settles the close calls.
    pub const MULTILINGUAL: Self = Self {
        reads_english: false,
        questions_only: false,
        depth: 2,
        margin: 0.08,
        passage_words: 80,
        passages: 3,
        total_passages: 6,
        weight: 1.2,
    };

    /// For an English cross-encoder, which finds answers well and subjects poorly.
    pub const CROSS: Self = Self {
        reads_english: true,
        questions_only: true,
        depth: 4,
        margin: 0.2,
        passage_words: 180,
        passages: 1,
        total_passages: 4,
        weight: 0.04,
    };

    /// Each hit's gain, where `judge` scores the contenders from the query and their passages.
    pub(crate) fn gains(
        &self,
        question: &Question,
        hits: &[Candidate],
        judge: impl FnOnce(&str, &[Vec<String>]) -> Result<Vec<f32>, StageError>,
    ) -> Result<Vec<f32>, StageError> {
        let mut gains = vec![0.0; hits.len()];
        let best = hits.first().map_or(0.0, |hit| hit.score);
        let contenders = hits.iter().take_while(|hit| hit.score >= best * (1.0 - self.margin));
        let share = self.total_passages / contenders.clone().count().max(1);
        let count = self.passages.min(share.max(1));
        let documents: Vec<_> = contenders
            .map(|hit| passages::opening(&hit.document, self.passage_words, count))
            .collect();
        if documents.len() > 1 && (!self.questions_only || question.source.contains('?')) {
            let query = if self.reads_english { question.english } else { question.source };
            let verdicts = judge(query, &documents)?;
            let least = verdicts.iter().copied().fold(f32::INFINITY, f32::min);
            for (gain, verdict) in gains.iter_mut().zip(verdicts) {
                *gain = self.weight * best * (verdict - least);
            }
        }
        Ok(gains)
    }
}

/// Cuts what was made of each passage into a slice for each document.
pub(crate) fn by_document<'a, T>(
    mut made: &'a [T],
    documents: &[Vec<String>],
) -> impl Iterator<Item = &'a [T]> {
    documents.iter().map(move |passages| made.split_off(..passages.len()).unwrap_or_default())
}
