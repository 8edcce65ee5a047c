//! Simulated annealing, for one cost or several.

mod archive;
mod archived;
mod single;

pub use archived::ArchivedAnnealing;
pub use single::Annealing;
pub(crate) use single::check_start;

/// A state that a search found.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution<State, Cost> {
    /// The state.
    pub state: State,
    /// Its cost, or an array of costs.
    pub cost: Cost,
}
