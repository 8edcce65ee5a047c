use thedal_nlp::letters::write_up;

use crate::Lexicon;
use crate::ngrams::NGrams;

/// A language's letters, as its n-grams and its lexicon's keys write them.
pub struct Alphabet {
    pub ngrams: NGrams,
    /// By a letter's place in its script.
    symbols: [u8; 128],
    key_bytes: [u8; 128],
    /// The first letter that has each key byte.
    letters: [Option<char>; 256],
}

fn place(letter: char) -> usize {
    letter as usize & 0x7f
}

impl Alphabet {
    /// The n-grams number the letters from 1.
    pub fn new(letters: &[char], ngrams: NGrams, lexicon: &Lexicon) -> Self {
        let mut alphabet =
            Self { ngrams, symbols: [u8::MAX; 128], key_bytes: [0; 128], letters: [None; 256] };
        for (&letter, symbol) in letters.iter().zip(1..=u8::MAX) {
            let key_byte = lexicon.key(&write_up(&[letter])).first().copied().unwrap_or_default();
            alphabet.symbols[place(letter)] = symbol;
            alphabet.key_bytes[place(letter)] = key_byte;
            alphabet.letters[usize::from(key_byte)].get_or_insert(letter);
        }
        alphabet
    }

    pub fn symbol(&self, letter: char) -> u8 {
        self.symbols[place(letter)]
    }

    pub fn key_byte(&self, letter: char) -> u8 {
        self.key_bytes[place(letter)]
    }

    pub fn letter(&self, key_byte: u8) -> Option<char> {
        self.letters[usize::from(key_byte)]
    }

    /// How unlikely a whole word is by its letters alone, as a negative logarithm.
    pub fn cost(&self, letters: &[char]) -> f32 {
        self.ngrams.cost(&letters.iter().map(|&letter| self.symbol(letter)).collect::<Vec<_>>())
    }
}
