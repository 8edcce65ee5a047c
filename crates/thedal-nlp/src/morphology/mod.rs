//! Roots, word classes, features and parts of words.

mod class;
pub(crate) mod features;
mod reading;

pub use class::WordClass;
pub use features::Features;
pub use reading::{Part, Reading, Role};

/// The stage that finds the root, class, features and parts of each word.
pub trait Morphology: Send + Sync {
    /// Gives one reading for each of a sentence's [normalised](crate::normalize) words.
    ///
    /// `tags` holds their UPOS tags. A tag that is missing, or is not UPOS, counts as not given.
    fn analyze(&self, words: &[&str], tags: Option<&[&str]>) -> Vec<Reading>;
}
