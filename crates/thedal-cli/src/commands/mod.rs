pub mod analyze;
pub mod classify;
pub mod eval;
pub mod experiment;
pub mod index;
pub mod run;
pub mod search;
pub mod train;
mod train_classifier;
pub mod train_morphology;
#[cfg(feature = "neural")]
mod train_neighbours;
pub mod train_senses;
mod train_spans;
mod train_speech;
pub mod train_tagger;
pub mod transcribe;
pub mod translate;
pub mod transliterate;
