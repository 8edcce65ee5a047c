//! Changes a query by what the collection holds, before it is searched for.

mod feedback;
mod relevance_model;

pub use feedback::Feedback;
use thedal_core::{StageError, WeightedQuery};

use crate::Searcher;

/// The stage between translation and search, which may add to a query, re-weight it or narrow it.
pub trait Expander: Send + Sync {
    /// Changes the query, and says in a line for people what it did, or why it did nothing.
    fn expand(
        &self,
        query: &mut WeightedQuery,
        searcher: &dyn Searcher,
    ) -> Result<String, StageError>;
}
