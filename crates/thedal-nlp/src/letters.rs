//! Words as strings of single sounds.
//!
//! Indic scripts write a consonant and its vowel as one syllable, so an ending such as இல் is not a
//! substring of மரத்தில். Spelt out, it is. Unicode lays these scripts out alike, from Devanagari to
//! Malayalam, so one set of offsets serves them all. Other characters pass through.
//!
//! ```
//! use thedal_nlp::letters::{spell_out, write_up};
//!
//! let letters = spell_out("கல்வி");
//! assert_eq!(letters, ['க', 'அ', 'ல', 'வ', 'இ']);
//! assert_eq!(write_up(&letters), "கல்வி");
//! ```

const A: u32 = 0x05;
const VIRAMA: u32 = 0x4d;
/// From an independent vowel to its sign.
const SIGN_DISTANCE: u32 = 0x38;

/// The character's place in its script's block.
#[inline]
fn offset(letter: char) -> Option<u32> {
    ('\u{900}'..='\u{d7f}').contains(&letter).then_some(letter as u32 & 0x7f)
}

/// The character at `offset` in the block of `letter`.
#[inline]
fn sibling(letter: char, offset: u32) -> char {
    char::from_u32(letter as u32 & !0x7f | offset).unwrap_or(letter)
}

/// Whether this is an Indic consonant.
#[inline]
pub fn is_consonant(letter: char) -> bool {
    matches!(offset(letter), Some(0x15..=0x39))
}

pub(crate) fn is_virama(letter: char) -> bool {
    offset(letter) == Some(VIRAMA)
}

/// One character a sound: consonants stand bare, and every vowel is an independent letter.
pub fn spell_out(word: &str) -> Vec<char> {
    let mut letters = Vec::with_capacity(word.len() / 2 + 4);
    for_each_sound(word.chars(), |letter| letters.push(letter));
    letters
}

/// Visits the letters that [`spell_out`] gives, without allocating.
#[inline]
pub fn for_each_sound(word: impl IntoIterator<Item = char>, mut visit: impl FnMut(char)) {
    // What a consonant sounds with, unless a sign follows it.
    let mut inherent = None;
    for letter in word {
        match offset(letter) {
            Some(VIRAMA) => {}
            Some(sign @ 0x3e..=0x4c) => visit(sibling(letter, sign - SIGN_DISTANCE)),
            _ => {
                inherent.into_iter().for_each(&mut visit);
                visit(letter);
            }
        }
        inherent = is_consonant(letter).then(|| sibling(letter, A));
    }
    inherent.into_iter().for_each(visit);
}

/// Undoes [`spell_out`].
pub fn write_up(letters: &[char]) -> String {
    let mut word = String::with_capacity(letters.len() * 4);
    append_written(letters, &mut word);
    word
}

pub(crate) fn append_written(letters: &[char], word: &mut String) {
    let mut rest = letters.iter().copied().peekable();
    while let Some(letter) = rest.next() {
        word.push(letter);
        if is_consonant(letter) {
            match rest.next_if(|&next| matches!(offset(next), Some(A..=0x14))).and_then(offset) {
                Some(A) => {}
                Some(vowel) => word.push(sibling(letter, vowel + SIGN_DISTANCE)),
                None => word.push(sibling(letter, VIRAMA)),
            }
        }
    }
}

/// The ASCII form of an Indic digit.
pub(crate) fn digit(letter: char) -> Option<char> {
    char::from_digit(offset(letter)?.checked_sub(0x66)?, 10)
}
