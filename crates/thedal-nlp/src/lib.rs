//! Text in, analysed words out, for Tamil, Hindi, Nepali and English, mixed as people mix them.
//!
//! # Find the roots of a sentence's words
//!
//! ```
//! use thedal_core::Language;
//! use thedal_nlp::{Analyzer, TableAnalyzer};
//!
//! let analysis = TableAnalyzer::new().analyze("அந்த மரங்களில்", None)?;
//! assert_eq!(analysis.language, Language::TAMIL);
//! assert!(analysis.words[0].is_stop_word);
//! assert!(analysis.words[1].roots.iter().any(|root| root.text == "மரம்"));
//! # Ok::<(), thedal_core::StageError>(())
//! ```
//!
//! # Cut text into tokens
//!
//! ```
//! let text = "२०१९ में Liverpool";
//! let tokens: Vec<_> = thedal_nlp::tokenize(text).collect();
//! assert_eq!(tokens[0].normalized, "2019");
//! assert_eq!(&text[tokens[2].span.clone()], "Liverpool");
//! ```
//!
//! The features `ta`, `hi` and `ne`, all on by default, let [`Detector`] recognise each language.

mod analysis;
mod annotation;
mod annotator;
pub mod chunk;
pub mod conllu;
mod detect;
mod error;
mod grammar;
mod hash;
pub mod letters;
pub mod morphology;
pub mod names;
mod normalize;
pub mod sense;
mod sentences;
pub mod spans;
mod suffixes;
pub mod tag;
mod token;

pub use analysis::{Analysis, Analyzer, TableAnalyzer, Word};
pub use annotation::{Annotation, Membership};
pub use annotator::{Annotator, Stage};
pub use detect::{Detector, LanguageProfile};
pub use error::Error;
pub use grammar::Grammar;
pub use normalize::normalize;
pub use suffixes::{Derivation, Root, Split};
pub use token::{Token, TokenKind, tokenize};
pub use unicode_script::Script;
