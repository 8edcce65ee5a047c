//! Analysed words in, a weighted English query out.
//!
//! # Translate a query
//!
//! ```
//! use thedal_core::Vocabulary;
//! use thedal_nlp::{Analyzer, Annotator};
//! use thedal_translate::{Translator, HybridTranslator};
//!
//! let vocabulary = Vocabulary::from_texts(["Fans sang Jackson's songs"]);
//! let analysis = Annotator::new().analyze("ஜாக்சனின் பாடல்கள்", None)?;
//! let translation = HybridTranslator::default().translate(&analysis, Some(&vocabulary))?;
//! assert_eq!(translation.english, "Jackson's songs");
//! # Ok::<(), thedal_core::StageError>(())
//! ```
//!
//! A [`Respeller`] reads queries that are typed in Latin letters.
//!
//! # Train models
//!
//! Fill a [`Corpus`], give it to [`Lexicon::train`] and [`StatisticalTransliterator::train`], and
//! put the results in [`Models`].
//!
//! The features `ta`, `hi` and `ne`, all on by default, compile in each language's trained models.
//! `vectors` adds `WordEncoder`, which finds translations with a multilingual encoder such as LaBSE.

mod corpus;
mod corpus_words;
mod error;
mod glossary;
mod lexicon;
mod models;
mod ngrams;
mod prefetch;
mod query;
mod romanised;
mod sentence;
mod slips;
mod table;
mod transliterate;
#[cfg(feature = "vectors")]
mod vectors;
mod word_by_word;

pub use corpus::{Corpus, PairKind};
pub use error::Error;
pub use glossary::{Glossary, GlossaryTranslator, Thesaurus, ThesaurusTranslator};
pub use lexicon::{Lexicon, Meaning, Neighbour, NeighbourTable};
pub use models::Models;
pub use query::HybridTranslator;
pub use romanised::{Respeller, Respelling, Romanisation};
pub use slips::{Correction, Corrector};
use thedal_core::{Concept, Language, StageError, Vocabulary, WeightedQuery};
use thedal_nlp::{Analysis, TokenKind};
pub use transliterate::{
    LetterTable, SoundMatch, StatisticalTransliterator, Transliterator, romanize,
};
#[cfg(feature = "vectors")]
pub use vectors::{EnglishVectors, WordEncoder};
pub use word_by_word::WordByWord;

/// The stage that turns analysed words into English.
pub trait Translator: Send + Sync {
    /// Translates the analysis. Given a collection's vocabulary, it aims at the words in it.
    fn translate(
        &self,
        analysis: &Analysis,
        vocabulary: Option<&Vocabulary>,
    ) -> Result<Translation, StageError>;
}

/// A query in English, for people and for the index.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Translation {
    /// What was translated: the query, in its own script if it was typed in Latin letters.
    pub source: String,
    /// Its language, which the `thedal` crate fills in.
    pub language: Option<Language>,
    /// One reading.
    pub english: String,
    /// Every reading, weighted.
    pub query: WeightedQuery,
    /// The words that a [controlled vocabulary](GlossaryTranslator::controlled) left out.
    pub unknown_words: Vec<String>,
    /// The query as it was read, if a [`Corrector`] changed its spelling or spacing.
    pub read_as: Option<String>,
    /// What a [`ThesaurusTranslator`] added, in a line for people.
    pub expansion: Option<String>,
}

impl Translation {
    /// A translation that reads as each concept's first alternative.
    pub fn from_concepts(concepts: Vec<Concept>) -> Self {
        let best: Vec<_> = concepts
            .iter()
            .filter_map(|concept| Some(concept.alternatives.first()?.term.as_str()))
            .collect();
        Self { english: best.join(" "), query: WeightedQuery::new(concepts), ..Self::default() }
    }

    /// Sets the reading for people.
    #[must_use]
    pub fn with_english(mut self, english: impl Into<String>) -> Self {
        self.english = english.into();
        self
    }
}

/// Which words to search for: the content words or, if there are none, all.
fn searched_words(analysis: &Analysis) -> Vec<bool> {
    let has_content = analysis.words.iter().any(|word| word.is_content());
    let searched = |word: &thedal_nlp::Word| {
        if has_content { word.is_content() } else { word.token.kind != TokenKind::Symbol }
    };
    analysis.words.iter().map(searched).collect()
}
