use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A query that has not committed to one English wording.
///
/// A document scores, for each concept, the concept's weight times the best of
/// `sqrt(alternative's weight) × BM25(alternative)`. So a concept counts once, however many of its
/// alternatives occur.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WeightedQuery {
    /// One for each source word or phrase, in source order.
    pub concepts: Vec<Concept>,
    /// A hit passes all of these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub filters: Vec<Filter>,
}

impl WeightedQuery {
    /// A query without filters.
    pub fn new(concepts: Vec<Concept>) -> Self {
        Self { concepts, filters: Vec::new() }
    }

    /// Keeps only documents whose metadata `field` is `value`.
    #[must_use]
    pub fn with_filter(mut self, field: impl Into<String>, value: impl Into<String>) -> Self {
        self.filters.push(Filter { field: field.into(), value: value.into() });
        self
    }
}

/// A source word or phrase, and what it may be in English.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Concept {
    /// The words as the user typed them.
    pub source: String,
    /// Their bytes in the query.
    pub span: Range<usize>,
    /// How much the concept matters; 1 for an ordinary word.
    pub weight: f32,
    /// Best first.
    pub alternatives: Vec<Alternative>,
}

impl Concept {
    /// A concept of weight 1.
    pub fn new(
        source: impl Into<String>,
        span: Range<usize>,
        alternatives: Vec<Alternative>,
    ) -> Self {
        Self { source: source.into(), span, weight: 1.0, alternatives }
    }

    /// Sets the weight.
    #[must_use]
    pub fn with_weight(mut self, weight: f32) -> Self {
        self.weight = weight;
        self
    }
}

/// One English rendering of a concept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Alternative {
    /// A word, or a phrase whose words must stand together. The index stems it.
    pub term: String,
    /// How far to trust it, from 0 to 1.
    pub weight: f32,
    /// Where it came from.
    pub origin: Origin,
}

impl Alternative {
    /// An alternative from its parts.
    pub fn new(term: impl Into<String>, weight: f32, origin: Origin) -> Self {
        Self { term: term.into(), weight, origin }
    }
}

/// How an alternative was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Origin {
    /// A translation by meaning.
    Lexicon,
    /// A name or loan word that sounds like the source.
    Sound,
    /// The source itself: an English word or a number.
    Literal,
    /// A related word that the source does not say.
    Expansion,
    /// A term of the user's own glossary.
    Glossary,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Lexicon => "lexicon",
            Self::Sound => "sound",
            Self::Literal => "literal",
            Self::Expansion => "expansion",
            Self::Glossary => "glossary",
        })
    }
}

/// Requires a metadata field to have a value, whatever the letter case of either.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Filter {
    /// The field's name.
    pub field: String,
    /// Its whole value.
    pub value: String,
}
