//! Labelled runs of words, and the rules and training that chunks and names share.

use std::ops::Range;

/// A labelled run of a sentence's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span<'a> {
    /// The positions of its words.
    pub words: Range<usize>,
    /// Such as `NP` or `PER`.
    pub label: &'a str,
}
