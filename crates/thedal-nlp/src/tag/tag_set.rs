//! A tagger's tags, and which of them a sign may have.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::text::TaggedText;
use super::word::{Example, Shape, Word};

/// What signs get from a tagger whose training text has no tag for them.
const PUNCTUATION: &str = "PUNCT";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct TagSet {
    /// Sorted.
    names: Vec<String>,
    /// The tags that training gave mostly to signs, the commonest first.
    sign_tags: Vec<usize>,
}

impl TagSet {
    /// The text's tags, and its sentences numbered by them.
    pub fn of(text: &TaggedText) -> (Self, Vec<Example>) {
        let mut numbers: BTreeMap<_, _> = text.words().map(|(_, tag)| (tag, 0)).collect();
        numbers.values_mut().enumerate().for_each(|(at, number)| *number = at);
        let example = |sentence: &Vec<(String, String)>| Example {
            words: sentence.iter().map(|(word, _)| Word::new(word)).collect(),
            tags: sentence.iter().map(|(_, tag)| numbers[tag.as_str()]).collect(),
        };
        let examples: Vec<_> = text.sentences.iter().map(example).collect();

        let mut signs_less_words = vec![0i64; numbers.len()];
        for (word, tag) in examples.iter().flat_map(Example::pairs) {
            signs_less_words[tag] += if word.shape == Shape::Sign { 1 } else { -1 };
        }
        let mut sign_tags: Vec<_> =
            (0..numbers.len()).filter(|&tag| signs_less_words[tag] > 0).collect();
        sign_tags.sort_by_key(|&tag| -signs_less_words[tag]);
        (Self { names: numbers.into_keys().map(String::from).collect(), sign_tags }, examples)
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether a word may have the tag: signs never get those of words.
    pub fn allows(&self, word: &Word, tag: usize) -> bool {
        word.shape != Shape::Sign || self.sign_tags.is_empty() || self.sign_tags.contains(&tag)
    }

    /// The tag's name, or that of a sign's tag if the word is a sign.
    pub fn name_for(&self, word: &Word, tag: usize) -> &str {
        let is_wrong = word.shape == Shape::Sign && !self.sign_tags.contains(&tag);
        let tag = if is_wrong { self.sign_tags.first().copied() } else { Some(tag) };
        tag.and_then(|tag| self.names.get(tag)).map_or(PUNCTUATION, String::as_str)
    }
}
