//! Fetches pretrained models and runs them on the CPU, in safe Rust.
//!
//! A [`Source`] is a folder or a hub id, whose model is downloaded on first use with the feature
//! `hub`. A [`SentenceEncoder`] turns texts into unit vectors:
//!
//! ```no_run
//! use thedal_neural::{SentenceEncoder, Source};
//!
//! let labse = SentenceEncoder::load(&Source::hub("sentence-transformers/LaBSE"))?;
//! let vectors = labse.embed(&["மழை", "rain"])?;
//! let cosine: f32 = vectors[0].iter().zip(&vectors[1]).map(|(a, b)| a * b).sum();
//! assert!(cosine > 0.8);
//! # Ok::<(), thedal_neural::Error>(())
//! ```
//!
//! A [`CrossEncoder`] reads a query and a passage together, to rerank:
//!
//! ```no_run
//! use thedal_neural::{CrossEncoder, Source};
//!
//! let reranker = CrossEncoder::load(&Source::hub("cross-encoder/ms-marco-MiniLM-L6-v2"))?;
//! let scores = reranker.score("floods", &["The river flooded the town.", "Gold is dearer."])?;
//! assert!(scores[0] > scores[1]);
//! # Ok::<(), thedal_neural::Error>(())
//! ```
//!
//! With the feature `whisper`, `Whisper` turns speech into text:
//!
//! ```no_run
//! # #[cfg(feature = "whisper")] {
//! use thedal_dsp::Audio;
//! use thedal_neural::{Source, Whisper};
//!
//! let whisper = Whisper::load(&Source::hub("openai/whisper-small"))?.with_english(true);
//! let heard = whisper.transcribe(&Audio::open("question.m4a")?, "ta")?;
//! for candidate in &heard.alternatives {
//!     println!("{:.1} {}", candidate.log_probability, candidate.text);
//! }
//! # }
//! # Ok::<(), thedal_neural::Error>(())
//! ```
//!
//! Models are immutable and `Send + Sync`, and spread their work over rayon's threads.

mod bert;
mod cache;
#[cfg(feature = "hub")]
mod download;
mod error;
mod kernels;
mod source;
mod weights;
#[cfg(feature = "whisper")]
mod whisper;

pub use bert::{CrossEncoder, SentenceEncoder};
pub use error::Error;
pub use kernels::Precision;
pub use source::Source;
#[cfg(feature = "whisper")]
pub use whisper::{Candidate, Transcription, Whisper};
