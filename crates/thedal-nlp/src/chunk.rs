//! Noun, verb and postpositional phrases.

use crate::spans::Span;

/// The stage that groups a sentence's words into flat phrases.
///
/// The built-in labels are `NP`, `VP` and `PP`; a `PP` holds its noun phrase and postpositions.
pub trait Chunker: Send + Sync {
    /// The phrases, in order and without overlap. The words are as typed, with a tag each.
    fn chunk(&self, words: &[&str], tags: &[&str]) -> Vec<Span<'_>>;
}
