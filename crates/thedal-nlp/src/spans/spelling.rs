//! Words as hashed strings of sounds. Stored models hold these hashes, so they must not change.

use crate::letters::spell_out;
use crate::normalize;

/// A hash of whatever has been fed to it, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key(pub u64);

impl Key {
    pub const EMPTY: Self = Self(0x243f_6a88_85a3_08d3);

    #[inline]
    pub fn with(self, value: impl Into<u64>) -> Self {
        Self((self.0.rotate_left(27) ^ value.into()).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    #[inline]
    pub fn with_letters<'a>(self, letters: impl IntoIterator<Item = &'a char>) -> Self {
        letters.into_iter().fold(self, |key, &letter| key.with(letter))
    }

    pub fn of_text(text: &str) -> Self {
        text.bytes().fold(Self::EMPTY, Self::with)
    }
}

/// The word normalised, in lower case and spelt out.
pub(super) fn spell(word: &str) -> Vec<char> {
    let mut letters = if is_normal(word) { spell_out(word) } else { spell_out(&normalize(word)) };
    letters.iter_mut().for_each(char::make_ascii_lowercase);
    letters
}

/// True for most words that are normal and no others, in a fraction of the time of normalising.
fn is_normal(word: &str) -> bool {
    let mut last = ' ';
    word.chars().all(|letter| {
        let before = std::mem::replace(&mut last, letter);
        match letter {
            ' '..='~' | 'ஃ'..='ஹ' => true,
            'ऩ' | 'ऱ' | 'ऴ' => false,
            'ः'..='ह' => true,
            'ா' if matches!(before, 'ெ' | 'ே') => false,
            '्' if matches!(before, 'ङ' | 'ञ' | 'ण' | 'न' | 'म') => false,
            '्' | '்' => matches!(before, 'क'..='ह' | 'க'..='ஹ'),
            'ं' | 'ा'..='ौ' | 'ா'..='ௌ' => letter != before,
            _ => false,
        }
    })
}

/// What a word is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Word,
    Latin,
    Symbol,
    Number,
    /// A whole number from 1 to 31.
    Day,
    /// A whole number from 1500 to 2099.
    Year,
}

impl Shape {
    pub fn of(letters: &[char]) -> Self {
        let value = letters.iter().try_fold(0u32, |value, letter| {
            value.checked_mul(10)?.checked_add(letter.to_digit(10)?)
        });
        match (letters.first(), value) {
            (_, Some(1..=31)) => Self::Day,
            (_, Some(1500..=2099)) => Self::Year,
            (Some('0'..='9'), _) => Self::Number,
            (Some('a'..='z'), _) => Self::Latin,
            (Some('\u{980}'..='\u{d7f}' | 'ऄ'..='ह'), _) => Self::Word,
            (Some(letter), _) if letter.is_alphabetic() => Self::Word,
            _ => Self::Symbol,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_check_passes_only_normal_words() {
        let letters = || ('\u{900}'..='\u{97f}').chain('\u{b80}'..='\u{bff}').chain(['a']);
        for (first, second) in letters().flat_map(|first| letters().map(move |next| (first, next)))
        {
            let word = String::from_iter([first, second, 'त']);
            assert!(!is_normal(&word) || normalize(&word) == word, "{word:?}");
        }
        assert!(is_normal("சென்னையில்") && is_normal("दिल्ली"));
    }
}
