pub mod eval;
pub mod experiment;
pub mod index;
pub mod run;
pub mod search;
pub mod train;
mod train_spans;
pub mod train_tagger;
pub mod translate;
