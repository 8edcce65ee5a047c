//! The few things that cross Thedal's crates.
//!
//! A translator turns a query into a [`WeightedQuery`], helped by the collection's [`Vocabulary`].
//! An index holds [`Document`]s and answers that query with [`Hit`]s. Both sides cut English into
//! terms with [`english`], so that they agree.
//!
//! ```
//! use thedal_core::{Alternative, Concept, Origin, WeightedQuery};
//!
//! let rain = Concept::new("மழை", 0..9, vec![
//!     Alternative::new("rain", 0.8, Origin::Lexicon),
//!     Alternative::new("shower", 0.2, Origin::Lexicon),
//! ]);
//! let query = WeightedQuery::new(vec![rain]).with_filter("category", "weather");
//! assert_eq!(query.concepts[0].alternatives[0].term, "rain");
//! ```

mod document;
mod encoder;
pub mod english;
pub mod envelope;
mod hit;
mod language;
mod query;
mod text_file;
mod transcript;
mod vocabulary;

pub use document::Document;
pub use encoder::TextEncoder;
pub use hit::{Hit, Match, Snippet};
pub use language::{InvalidLanguage, Language};
pub use query::{Alternative, Concept, Filter, Origin, WeightedQuery};
pub use text_file::{FileError, TextFile};
pub use transcript::{Hypothesis, Transcript};
pub use vocabulary::{Usage, Vocabulary, WordCounts};

/// What a stage returns when it fails, so that a user's own stage can use any error type.
pub type StageError = Box<dyn std::error::Error + Send + Sync>;
