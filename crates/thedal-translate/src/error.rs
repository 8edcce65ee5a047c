use thedal_core::envelope::FormatError;
use thedal_core::{FileError, Language, StageError};

/// Why a model could not be trained, loaded or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The query is in a language that the translator has no models for.
    #[error("there are no translation models for the language {0}")]
    NoModels(Language),
    /// The training data has nothing to learn from.
    #[error("the training data has no {0}")]
    NoData(String),
    /// The training data is in several languages, or in none that can be told.
    #[error("found {0} languages in the training data; name the one to train")]
    UnclearLanguage(usize),
    /// The training data is past what a model can hold.
    #[error("the training data has more {0} than a model can hold")]
    TooLarge(&'static str),
    /// A term or weight cannot go in a glossary or thesaurus.
    #[error("{0}")]
    GlossaryEntry(String),
    /// A controlled vocabulary has no terms.
    #[error("a controlled vocabulary needs a glossary")]
    NoGlossary,
    /// The encoder failed.
    #[error(transparent)]
    Encoder(StageError),
    /// The encoder is not the one that made the English vectors.
    #[error("another encoder made the English word vectors; the built-in ones are LaBSE's")]
    OtherEncoder,
    /// A training file is unreadable or malformed.
    #[error(transparent)]
    File(#[from] FileError),
    /// Stored bytes cannot be used.
    #[error(transparent)]
    Format(#[from] FormatError),
}
