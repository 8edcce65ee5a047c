//! Decision trees.

mod growing;
mod model;
mod reduct;

pub(crate) use growing::importances;
pub use model::{DecisionTree, TreeLearner};
pub use reduct::ReductTreeLearner;
