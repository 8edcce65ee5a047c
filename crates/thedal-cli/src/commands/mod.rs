pub mod eval;
pub mod experiment;
pub mod index;
pub mod run;
pub mod search;
pub mod train;
pub mod train_senses;
pub mod translate;
