//! Weighted features of a text's match with a query, and the rankers that learn the weights.

mod examples;
mod features;
mod fitting;
pub(crate) mod matching;
mod model;
mod ranker;
pub(crate) mod terms;

pub use examples::RankingExamples;
pub(crate) use features::shares;
pub use fitting::RankingMethod;
pub(crate) use fitting::{List, fit};
pub(crate) use model::Model;
pub use ranker::LearnedRanker;
