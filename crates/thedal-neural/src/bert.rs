//! BERT, and the two kinds of model that are built on it.

mod cross_encoder;
mod network;
mod pieces;
mod sentence_encoder;
mod wordpiece;

pub use cross_encoder::CrossEncoder;
pub use sentence_encoder::SentenceEncoder;
