//! Finds English documents from a query in Tamil, Hindi or Nepali, offline.
//!
//! # Search some documents
//!
//! ```
//! use thedal::{Document, Thedal};
//!
//! let thedal = Thedal::from_documents([
//!     Document::new("rain", "Heavy rain stopped trains in Mumbai."),
//!     Document::new("chess", "A schoolgirl won the chess title."),
//! ])?;
//! let hits = thedal.search("மும்பையில் கனமழை", 10)?;
//! assert_eq!(hits[0].id, "rain");
//! # Ok::<(), thedal::Error>(())
//! ```
//!
//! [`Thedal::from_files`] reads files and folders instead, and [`Thedal::open`] opens an index
//! that [`IndexWriter`] or `thedal index` made.
//!
//! # Swap a stage
//!
//! A query passes through an [`Analyzer`], a [`Translator`] that calls a [`Transliterator`], and a
//! [`Searcher`]. The [`Builder`] takes any implementation of each.
//!
//! ```
//! use thedal::Thedal;
//! use thedal::translate::WordByWord;
//!
//! let baseline = Thedal::builder().translator(WordByWord::default()).build();
//! assert_eq!(baseline.translate("बारिश")?.english, "rain");
//! # Ok::<(), thedal::Error>(())
//! ```
//!
//! The features `ta`, `hi` and `ne`, all on by default, compile in each language's models.
//! `neural` adds pretrained models for translating and reranking, and `opensearch` indexes on a
//! cluster. `speech` adds `Thedal::search_audio` and `Builder::recognizer` for spoken queries, and
//! `whisper` makes Whisper their default recogniser.

mod answering;
mod builder;
mod categorizing;
mod config;
mod error;
mod expansion;
#[cfg(any(feature = "neural", feature = "speech"))]
mod hub_id;
mod in_order;
mod learned;
mod pipeline;
#[cfg(feature = "neural")]
mod pretrained;
mod reranking;
#[cfg(feature = "speech")]
mod speech_input;
mod topic_run;
mod unlisted_words;

pub use answering::AnswerExamples;
pub use builder::Builder;
pub use categorizing::CategoryMode;
pub use config::Config;
pub use error::Error;
pub use expansion::{Expansion, ExpansionMethod};
pub use pipeline::{Expanded, Thedal};
#[cfg(feature = "neural")]
pub use pretrained::Neural;
pub use thedal_core::{
    Alternative, Concept, Document, Hit, Language, Origin, StageError, Vocabulary, WeightedQuery,
};
pub use thedal_core::{Hypothesis, Transcript};
pub use thedal_index::{Expander, Index, IndexWriter, Searcher};
#[cfg(feature = "neural")]
pub use thedal_neural as neural;
pub use thedal_nlp::{Analysis, Analyzer};
pub use thedal_rank::categories::{self, Categorizer};
pub use thedal_rank::{Group, Grouping, Reranker};
#[cfg(feature = "speech")]
pub use thedal_speech::{self as speech, Recognizer};
pub use thedal_translate::{Glossary, Thesaurus, Translation, Translator, Transliterator};
pub use topic_run::{RunReport, TopicRun};
pub use {
    thedal_core as core, thedal_eval as eval, thedal_index as index, thedal_ingest as ingest,
    thedal_nlp as nlp, thedal_rank as rank, thedal_translate as translate,
};
