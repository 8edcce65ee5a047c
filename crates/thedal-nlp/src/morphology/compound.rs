//! Splits a root that no list has into known words.

use super::known::{Evidence, KnownRoots};
use super::{Features, Part, Role, WordClass};
use crate::hash;
use crate::letters::{is_consonant, write_up};
use crate::suffixes::{MAX_LETTERS, SuffixTable};

/// In letters spelt out. Shorter words turn up inside others by chance.
const SHORTEST_NOUN: usize = 4;
const SHORTEST_VERB: usize = 2;
const MIN_STRENGTH: f32 = 1.4;
/// What each further word costs, so that fewer and longer words win.
const WORD_COST: f32 = 6.0;
const MAX_WORDS: usize = 4;

pub(super) struct Compound {
    pub parts: Vec<Part>,
    /// Whether a word before the last is inflected, so that the whole is a phrase and not a word.
    pub is_phrase: bool,
    score: f32,
}

pub(super) struct Splitter<'t> {
    pub table: &'t SuffixTable,
    pub known: &'t KnownRoots,
}

impl Splitter<'_> {
    pub fn split(&self, root: &[char], is_verb: bool) -> Option<Compound> {
        (root.len() <= MAX_LETTERS).then(|| self.split_into(root, is_verb, MAX_WORDS))?
    }

    fn split_into(&self, root: &[char], is_verb: bool, most: usize) -> Option<Compound> {
        let shortest = if is_verb { SHORTEST_VERB } else { SHORTEST_NOUN };
        let (mut best, mut tail) = (None, 0);
        for at in (SHORTEST_NOUN..root.len()).rev() {
            tail = hash::mix(tail, root[at].into());
            // No word starts with two consonants, and hardly a borrowed one in mid-compound.
            if root.len() - at < shortest || (is_consonant(root[at]) && is_consonant(root[at + 1]))
            {
                continue;
            }
            let Some(score) = score(self.known.get(tail), root.len() - at, is_verb) else {
                continue;
            };
            self.table.heads(root, at, &mut |head| {
                let rest = || (most > 2).then(|| self.split_into(head, false, most - 1))?;
                if let Some(mut compound) = self.word(head).or_else(rest) {
                    compound.score += score - if is_consonant(root[at]) { 0.0 } else { 1.0 };
                    // Before a vowel, any ending may be a chance likeness.
                    compound.is_phrase &= is_consonant(root[at]);
                    compound.parts.push(Part::new(
                        write_up(&root[at..]),
                        Role::Root,
                        Features::default(),
                    ));
                    keep_better(&mut best, compound);
                }
            });
        }
        best
    }

    /// Reads the letters as one known word, with any endings.
    fn word(&self, letters: &[char]) -> Option<Compound> {
        let mut best: Option<Compound> = None;
        self.table.derive(letters, &mut |way| {
            let (length, is_verb) = (way.letters().len(), way.root_class() == WordClass::Verb);
            let known = match way.is_listed() {
                true => Some(length as f32),
                false if way.cost() > 1.0 || (length < SHORTEST_NOUN && letters.len() < 6) => None,
                false => score(self.known.get(hash::of_letters(way.letters())), length, is_verb),
            };
            let Some(score) = known.map(|score| score - 2.0 * way.cost()) else { return };
            if best.as_ref().is_none_or(|best| score > best.score) {
                let is_phrase = way.root_class() == WordClass::Pronoun
                    || way.feature("Case").is_some_and(|case| case != "Nom")
                    || way.feature("Tense").is_some();
                best = Some(Compound { parts: way.parts(), is_phrase, score });
            }
        });
        best
    }
}

fn score(evidence: Evidence, length: usize, is_verb: bool) -> Option<f32> {
    let strength = evidence.strength(is_verb);
    // The shorter the word, the commoner it must be.
    let needed = MIN_STRENGTH + 0.7 * 6usize.saturating_sub(length) as f32;
    (strength >= needed && evidence.support(is_verb) > 0).then_some(strength - WORD_COST)
}

fn keep_better(best: &mut Option<Compound>, other: Compound) {
    if best.as_ref().is_none_or(|best| other.score > best.score) {
        *best = Some(other);
    }
}
