//! A word as the taggers see it, and the hashes that stand for its parts.

use crate::letters::{is_consonant, spell_out};
use crate::normalize;

/// Tamil ends a word with the stop that starts the next, as in கதவைத் திற.
const JOINING_STOPS: [char; 4] = ['க', 'ச', 'த', 'ப'];

/// What a word is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Sign,
    Number,
    LettersAndDigits,
    Abbreviation,
    Capitals,
    Capitalized,
    Lowercase,
    Caseless,
}

impl Shape {
    fn of(text: &str) -> Self {
        let has_digits = text.contains(char::is_numeric);
        match text.chars().find(|letter| letter.is_alphabetic()) {
            None if has_digits => Self::Number,
            None => Self::Sign,
            Some(_) if has_digits => Self::LettersAndDigits,
            Some(_) if text.contains('.') => Self::Abbreviation,
            Some(first) if first.is_lowercase() => Self::Lowercase,
            Some(first) if !first.is_uppercase() => Self::Caseless,
            Some(_) if text.contains(char::is_lowercase) => Self::Capitalized,
            Some(_) => Self::Capitals,
        }
    }
}

pub(super) struct Word {
    /// Normalised, in lower case and spelt out, with 0 for every digit.
    pub letters: Vec<char>,
    pub shape: Shape,
    /// The hash of all the letters.
    pub key: Key,
    /// What an advisor says of it, the most telling first.
    pub advice: Vec<Key>,
}

impl Word {
    pub fn new(text: &str) -> Self {
        let text = normalize(text);
        let (mut letters, shape) = (spell_out(&text), Shape::of(&text));
        if shape != Shape::Caseless {
            for letter in &mut letters {
                let lower = letter.to_lowercase().next().unwrap_or(*letter);
                *letter = if lower.is_ascii_digit() { '0' } else { lower };
            }
        }
        Self { key: Key::of(&letters), letters, shape, advice: Vec::new() }
    }

    /// The letters without a stop that only joins the next word.
    pub fn core(&self) -> &[char] {
        match self.letters[..] {
            [_, .., vowel, last] if JOINING_STOPS.contains(&last) && !is_consonant(vowel) => {
                &self.letters[..self.letters.len() - 1]
            }
            _ => &self.letters,
        }
    }

    /// The hash of the last `length` letters.
    pub fn ending(&self, length: usize) -> Key {
        Key::of(&self.letters[self.letters.len().saturating_sub(length)..])
    }
}

/// A hash that grows a part at a time. Stored models hold these, so the function cannot change.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub(super) struct Key(pub u64);

impl Key {
    pub const EMPTY: Self = Self(0x243f_6a88_85a3_08d3);

    pub fn of(letters: &[char]) -> Self {
        Self::EMPTY.and_letters(letters)
    }

    pub fn and(self, part: impl Into<u64>) -> Self {
        let product = (self.0 ^ part.into()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(product ^ (product >> 29))
    }

    pub fn and_letters(self, letters: &[char]) -> Self {
        letters.iter().fold(self, |key, &letter| key.and(letter))
    }

    /// The hashes of the first letter, the first two, and so on.
    pub fn running<'a>(letters: impl IntoIterator<Item = &'a char>) -> impl Iterator<Item = Self> {
        letters.into_iter().scan(Self::EMPTY, |key, &letter| {
            *key = key.and(letter);
            Some(*key)
        })
    }
}

impl From<Key> for u64 {
    fn from(key: Key) -> Self {
        key.0.rotate_left(17)
    }
}

/// A training sentence, with its tags by number.
pub(super) struct Example {
    pub words: Vec<Word>,
    pub tags: Vec<usize>,
}

impl Example {
    pub fn pairs(&self) -> impl Iterator<Item = (&Word, usize)> {
        self.words.iter().zip(self.tags.iter().copied())
    }
}
