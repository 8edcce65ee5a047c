//! Persons, places, organisations, dates and amounts.

use crate::spans::Span;

/// The stage that finds the names in a sentence.
///
/// The built-in labels are `PER`, `LOC`, `ORG`, `DATE` and `AMOUNT`.
pub trait NameFinder: Send + Sync {
    /// The names, in order and without overlap. The words are as typed, with a tag each.
    fn find_names(&self, words: &[&str], tags: &[&str]) -> Vec<Span<'_>>;
}
