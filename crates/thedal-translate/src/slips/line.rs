use std::ops::Range;

use thedal_core::Language;
use thedal_nlp::letters::spell_out;
use thedal_nlp::{Analysis, Word};

/// Stands for a token that is no word of the language. No word runs across it.
pub const WALL: char = '\0';

/// A text as one string of sounds, which remembers where its spaces were.
pub struct Line<'a> {
    pub words: &'a [Word<'a>],
    pub letters: Vec<char>,
    /// Where each word starts, and where the last ends.
    starts: Vec<usize>,
}

/// Whether the word is in the language and in its own script.
pub fn is_in(word: &Word, language: &Language) -> bool {
    word.language.as_ref() == Some(language) && !word.token.text.is_ascii()
}

impl<'a> Line<'a> {
    pub fn new(analysis: &'a Analysis<'a>) -> Self {
        let (mut letters, mut starts) = (Vec::new(), vec![0]);
        for word in &analysis.words {
            let sounds = spell_out(&word.token.normalized);
            if is_in(word, &analysis.language) && !sounds.is_empty() {
                letters.extend(sounds);
            } else {
                letters.push(WALL);
            }
            starts.push(letters.len());
        }
        Self { words: &analysis.words, letters, starts }
    }

    pub fn letters_of(&self, word: usize) -> Range<usize> {
        self.starts[word]..self.starts[word + 1]
    }

    pub fn is_wall(&self, word: usize) -> bool {
        self.letters[self.starts[word]] == WALL
    }

    /// The word that a letter is in.
    pub fn word_at(&self, letter: usize) -> usize {
        self.starts.partition_point(|&start| start <= letter) - 1
    }

    /// Whether a word starts or ends before this letter.
    pub fn is_space(&self, letter: usize) -> bool {
        self.starts.binary_search(&letter).is_ok()
    }

    /// The words that the letters are in.
    pub fn words_of(&self, letters: &Range<usize>) -> Range<usize> {
        self.word_at(letters.start)..self.word_at(letters.end - 1) + 1
    }

    /// The bytes of those words.
    pub fn span_of(&self, letters: &Range<usize>) -> Range<usize> {
        let words = self.words_of(letters);
        self.words[words.start].token.span.start..self.words[words.end - 1].token.span.end
    }

    /// For each place between another line's letters, the place here that the fewest edits give it.
    pub fn places_of(&self, other: &Line) -> Vec<usize> {
        let (ours, theirs) = (&self.letters, &other.letters);
        let mut edits = vec![(0..=ours.len()).collect::<Vec<_>>()];
        for (row, their) in theirs.iter().enumerate() {
            let (above, mut next) = (&edits[row], vec![row + 1]);
            for (at, our) in ours.iter().enumerate() {
                let changed = above[at] + usize::from(our != their);
                next.push(changed.min(above[at + 1] + 1).min(next[at] + 1));
            }
            edits.push(next);
        }
        let (mut places, mut at) = (vec![0; theirs.len() + 1], ours.len());
        places[theirs.len()] = at;
        for row in (1..theirs.len()).rev() {
            let below = &edits[row + 1];
            let is_changed = |at: usize| {
                at > 0 && below[at] == edits[row][at - 1] + usize::from(ours[at - 1] != theirs[row])
            };
            while !is_changed(at) && below[at] != edits[row][at] + 1 {
                at -= 1;
            }
            at -= usize::from(is_changed(at));
            places[row] = at;
        }
        places
    }
}
