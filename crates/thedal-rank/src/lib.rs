//! Reorders a search's best hits.
//!
//! A [`Reranker`] sees the query and the first few documents, and adds to their scores.
//! [`DenseReranker`] does so with any [`TextEncoder`](thedal_core::TextEncoder), and
//! [`CrossReranker`] with a cross-encoder. A [`LearnedRanker`] is trained from
//! [`RankingExamples`] and [`WordVectors`], and an [`Answerer`] weighs sentences in the same way.
//!
//! This reranker prefers short documents:
//!
//! ```
//! use thedal_core::{Document, StageError};
//! use thedal_rank::{Candidate, Question, Reranker};
//!
//! struct Brevity;
//!
//! impl Reranker for Brevity {
//!     fn depth(&self) -> usize {
//!         10
//!     }
//!
//!     fn gains(&self, _: &Question, hits: &[Candidate]) -> Result<Vec<f32>, StageError> {
//!         Ok(hits.iter().map(|hit| 1.0 / (1 + hit.document.text.len()) as f32).collect())
//!     }
//! }
//!
//! let hits = [Candidate::new(Document::new("a", "Rain"), 2.0)];
//! assert_eq!(Brevity.gains(&Question::new("மழை", "rain"), &hits)?, [0.2]);
//! # Ok::<(), StageError>(())
//! ```

mod answer;
pub mod categories;
mod contest;
mod cross;
mod dense;
mod error;
mod groups;
mod hit_words;
mod learned;
mod memory;
mod passages;
mod smoothing;
mod word2vec;

pub use answer::{Answer, Answerer, LabelledQuestion};
pub use contest::Contest;
pub use cross::{CrossReranker, PassageScorer};
pub use dense::DenseReranker;
pub use error::Error;
pub use groups::{Group, Grouping};
pub use learned::{LearnedRanker, RankingExamples, RankingMethod};
pub use smoothing::Smoothing;
use thedal_core::{Document, Language, StageError, Vocabulary, WeightedQuery};
pub use thedal_learn::Linkage;
pub use word2vec::{Word2Vec, WordVectors};

/// The stage that reorders the best hits.
pub trait Reranker: Send + Sync {
    /// How many of the best hits it wants to see.
    fn depth(&self) -> usize;

    /// What to add to the score of each hit; they come best first. No gain may be negative, so that
    /// these hits stay ahead of the rest.
    fn gains(&self, question: &Question, hits: &[Candidate]) -> Result<Vec<f32>, StageError>;
}

/// A query in both of its languages. Two are equal when they are worded alike.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Question<'a> {
    /// As it was typed or heard.
    pub source: &'a str,
    /// One reading of it in English.
    pub english: &'a str,
    /// The language of `source`, if it is known.
    pub language: Option<&'a Language>,
    /// What was searched for. A search always gives it.
    pub query: Option<&'a WeightedQuery>,
    /// The words of the collection that was searched. A search always gives them.
    pub vocabulary: Option<&'a Vocabulary>,
}

impl<'a> Question<'a> {
    /// A question from its parts.
    pub fn new(source: &'a str, english: &'a str) -> Self {
        Self { source, english, language: None, query: None, vocabulary: None }
    }

    /// Adds the language of the source.
    #[must_use]
    pub fn with_language(self, language: &'a Language) -> Self {
        Self { language: Some(language), ..self }
    }

    /// Adds what was searched for.
    #[must_use]
    pub fn with_query(self, query: &'a WeightedQuery) -> Self {
        Self { query: Some(query), ..self }
    }

    /// Adds the collection's words.
    #[must_use]
    pub fn with_vocabulary(self, vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary: Some(vocabulary), ..self }
    }
}

impl PartialEq for Question<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.source, self.english) == (other.source, other.english)
    }
}

impl Eq for Question<'_> {}

/// A hit's whole document.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The document.
    pub document: Document,
    /// Its score so far.
    pub score: f32,
}

impl Candidate {
    /// A candidate from its parts.
    pub fn new(document: Document, score: f32) -> Self {
        Self { document, score }
    }
}
