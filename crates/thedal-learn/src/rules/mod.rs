//! Classifying by association rules.

mod mining;
mod model;

pub use mining::RuleLearner;
pub use model::RuleSet;
