//! Word senses: which meaning an ambiguous word has in its sentence.

mod reading;

pub use reading::{Candidate, ContextWord, Disambiguator, Reading, Sense};
