//! Learnt edit scripts, for the roots that a treebank gives and the tables do not reach.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::hash;

/// An edit must mend this many different words to be tried on others.
const MIN_WORDS: usize = 2;
const LONGEST_TAIL: usize = 12;
/// The most edits that are tried for one tail or root.
const MAX_CHOICES: usize = 6;

/// Stored as lines of spelt-out letters: `=` or `-`, what to find, a tab, and what replaces it.
#[derive(Clone, Debug, Default)]
pub(super) struct Edits {
    /// Whole roots that the treebank writes otherwise, by their hash.
    renames: FxHashMap<u64, Vec<Vec<char>>>,
    /// What replaces the tail of a word, by the tail's hash.
    tails: FxHashMap<u64, Vec<Vec<char>>>,
}

impl Edits {
    pub fn parse(text: &str) -> Option<Self> {
        let mut edits = Self::default();
        for line in text.lines() {
            let (kind, rest) = line.split_at_checked(1)?;
            let (old, new) = rest.split_once('\t')?;
            let map = if kind == "=" { &mut edits.renames } else { &mut edits.tails };
            let choices = map.entry(hash::of_letters(&Vec::from_iter(old.chars()))).or_default();
            if choices.len() < MAX_CHOICES {
                choices.push(new.chars().collect());
            }
        }
        Some(edits)
    }

    /// Other spellings of a root, each with a number for the edit.
    pub fn renames(&self, root: u64) -> impl Iterator<Item = (&[char], u64)> {
        let roots = self.renames.get(&root).into_iter().flatten();
        roots.map(move |new| (&new[..], hash::mix(root, hash::of_letters(new))))
    }

    /// Visits the word as each edit of its tail leaves it.
    pub fn apply(&self, word: &[char], mut visit: impl FnMut(&[char], u64)) {
        let mut tail = 0;
        for at in (1..word.len()).rev().take(LONGEST_TAIL) {
            tail = hash::mix(tail, word[at].into());
            for new in self.tails.get(&tail).into_iter().flatten() {
                visit(&[&word[..at], new].concat(), hash::mix(tail, hash::of_letters(new)));
            }
        }
    }
}

/// Gathers the tables' misses.
#[derive(Default)]
pub(super) struct EditLearner {
    renames: BTreeMap<(String, String), usize>,
    /// The roots that each edit leads to.
    tails: BTreeMap<(String, String), BTreeSet<String>>,
}

impl EditLearner {
    /// Notes that the tables gave `found` for `wanted`. `weight` is 2 if once is proof enough.
    pub fn add_rename(&mut self, found: &[char], wanted: &[char], weight: usize) {
        let key = (found.iter().collect(), wanted.iter().collect());
        *self.renames.entry(key).or_default() += weight;
    }

    pub fn add_tail(&mut self, word: &[char], root: &[char]) {
        // The last letter that they share is the edit's context.
        let shared = word.iter().zip(root).take_while(|(a, b)| a == b).count();
        if shared >= 2 && word.len() - shared < LONGEST_TAIL {
            let key = (word[shared - 1..].iter().collect(), root[shared - 1..].iter().collect());
            self.tails.entry(key).or_default().insert(root.iter().collect());
        }
    }

    pub fn finish(self) -> String {
        let renames = self.renames.into_iter().map(|(edit, count)| ('=', edit, count));
        let tails = self.tails.into_iter().map(|(edit, roots)| ('-', edit, roots.len()));
        let mut edits: Vec<_> = renames.chain(tails).filter(|edit| edit.2 >= MIN_WORDS).collect();
        edits.retain(|(_, (old, new), _)| !(old.clone() + new).contains(char::is_control));
        edits.sort_by_key(|edit| std::cmp::Reverse(edit.2));
        edits.iter().map(|(kind, (old, new), _)| format!("{kind}{old}\t{new}\n")).collect()
    }
}
