//! A linear-chain conditional random field.

mod lattice;
mod model;
mod sequences;
mod training;
mod weights;

pub use model::Crf;
pub use sequences::Sequences;
pub use training::CrfLearner;
