//! What the CRF and the ensembles know of a word: its form, affixes, length, shape, listed classes
//! and neighbours.

use thedal_learn::Rows;

use super::lists::WordLists;
use super::word::{Key, Word};

const LONGEST_AFFIX: usize = 7;

/// Stored models depend on the order, so a new kind goes last.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Bias,
    Word,
    Core,
    Shape,
    Length,
    Prefix,
    Suffix,
    JoiningStop,
    Letter,
    Trigram,
    Listed,
    Neighbour,
    NeighbourEnding,
    NeighbourShape,
    NeighbourListed,
    NextStart,
    EndingAndNext,
    WordAfterEnding,
    LastLetterBefore,
    TagBefore,
    Advice,
    NeighbourAdvice,
}

impl Kind {
    /// The id of this kind's feature with that value.
    pub fn id(self, value: impl Into<u64>) -> u32 {
        (Key::EMPTY.and(self as u8).and(value).0 >> 32) as u32 % Rows::FEATURE_LIMIT
    }
}

/// Replaces `ids` with the features of the word `at`.
pub(super) fn extract(words: &[Word], at: usize, lists: &WordLists, ids: &mut Vec<u32>) {
    ids.clear();
    let mut add = |kind: Kind, value: Key| ids.push(kind.id(value));
    describe_form(&words[at], &mut add);
    lists.describe(&words[at], |class| add(Kind::Listed, class));
    words[at].advice.iter().for_each(|&advice| add(Kind::Advice, advice));
    describe_context(words, at, lists, &mut add);
}

fn describe_form(word: &Word, add: &mut impl FnMut(Kind, Key)) {
    let core = word.core();
    add(Kind::Bias, Key::EMPTY);
    add(Kind::Word, word.key);
    add(Kind::Core, Key::of(core));
    add(Kind::Shape, Key(word.shape as u64));
    add(Kind::Length, Key((core.len() as u64 / 2).min(9)));
    Key::running(core).take(LONGEST_AFFIX).for_each(|start| add(Kind::Prefix, start));
    Key::running(core.iter().rev()).take(LONGEST_AFFIX).for_each(|end| add(Kind::Suffix, end));
    if core.len() < word.letters.len() {
        add(Kind::JoiningStop, Key::EMPTY);
        add(Kind::JoiningStop, word.ending(2));
    }
    // Borrowed names have letters and clusters that native words lack.
    let mut seen = 0u128;
    for &letter in core {
        let bit = 1 << (letter as u32 % u128::BITS);
        if seen & bit == 0 {
            add(Kind::Letter, Key(letter.into()));
        }
        seen |= bit;
    }
    core.windows(3).for_each(|letters| add(Kind::Trigram, Key::of(letters)));
}

fn describe_context(words: &[Word], at: usize, lists: &WordLists, add: &mut impl FnMut(Kind, Key)) {
    let (word, near) = (&words[at], |offset| words.get(at.checked_add_signed(offset)?));
    for offset in [-2, -1, 1, 2] {
        let side = Key::EMPTY.and(offset as u64);
        add(Kind::Neighbour, near(offset).map_or(side, |other| side.and(other.key)));
        if let Some(other) = near(offset).filter(|_| offset.abs() == 1) {
            add(Kind::NeighbourEnding, side.and(other.ending(2)));
            add(Kind::NeighbourShape, side.and(other.shape as u8));
            other
                .advice
                .iter()
                .take(2)
                .for_each(|&advice| add(Kind::NeighbourAdvice, side.and(advice)));
            if let Some(class) = lists.exact(other).next() {
                add(Kind::NeighbourListed, side.and(class.key()));
            }
        }
    }
    if let Some(next) = near(1) {
        add(Kind::NextStart, Key::of(&next.letters[..next.letters.len().min(3)]));
        add(Kind::EndingAndNext, word.ending(2).and(next.key));
    }
    if let Some(before) = near(-1) {
        add(Kind::LastLetterBefore, before.ending(1));
        add(Kind::WordAfterEnding, before.ending(2).and(word.key));
    }
}
