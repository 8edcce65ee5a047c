//! Classifiers that vote.

mod bagging;
mod quality;
mod votes;
mod voting;

pub use bagging::Bagging;
pub use quality::{Objective, Quality};
pub use votes::Votes;
pub use voting::{Ensemble, VoteWeights};
