//! Labelled runs of words, and the rules and training that [chunks](crate::chunk) and
//! [names](crate::names) share.
//!
//! ```
//! use thedal_nlp::spans::{Rules, Span};
//!
//! let rules = Rules::parse("[title]\nश्री\n[patterns]\nPER title < PROPN+")?;
//! let found = rules.find(&["श्री", "राम", "थापा"], &["NOUN", "PROPN", "PROPN"]);
//! assert_eq!(found, [Span { words: 1..3, label: "PER" }]);
//! # Ok::<(), thedal_nlp::Error>(())
//! ```

mod classes;
mod endings;
mod features;
pub(crate) mod induce;
pub(crate) mod model;
mod name_list;
mod pattern;
mod rules;
mod sentence;
mod spelling;

use std::ops::Range;

pub use model::{Method, Training};
pub use rules::Rules;
pub use sentence::LabelledSentence;

/// A labelled run of a sentence's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span<'a> {
    /// The positions of its words.
    pub words: Range<usize>,
    /// Such as `NP` or `PER`.
    pub label: &'a str,
}

/// The spans that BIO labels mark. `B-X` opens one, and so does an `I-X` that continues none.
pub fn from_bio<'a>(labels: impl IntoIterator<Item = &'a str>) -> Vec<Span<'a>> {
    let mut spans: Vec<Span> = Vec::new();
    for (at, label) in labels.into_iter().enumerate() {
        match (label.split_at_checked(2), spans.last_mut()) {
            (Some(("I-", label)), Some(open)) if open.words.end == at && open.label == label => {
                open.words.end += 1;
            }
            (Some(("B-" | "I-", label)), _) => spans.push(Span { words: at..at + 1, label }),
            _ => {}
        }
    }
    spans
}

/// A label for each of `length` words: `B-X` to open a span, `I-X` inside it, and `O` outside.
pub fn to_bio(spans: &[Span], length: usize) -> Vec<String> {
    let mut labels = vec!["O".to_owned(); length];
    for Span { words, label } in spans {
        for (nth, slot) in labels.iter_mut().skip(words.start).take(words.len()).enumerate() {
            *slot = format!("{}-{label}", if nth == 0 { 'B' } else { 'I' });
        }
    }
    labels
}
