//! Part-of-speech tagging, for any language and tag set.

/// The stage that gives each word of a sentence its part of speech.
pub trait Tagger: Send + Sync {
    /// One tag for each word, in order. The words are as typed, with the punctuation.
    fn tag(&self, words: &[&str]) -> Vec<&str>;
}
