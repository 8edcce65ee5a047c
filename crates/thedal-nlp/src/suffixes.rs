//! The suffix table, and the walk through it from a word to its candidate roots.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::letters::{is_consonant, is_virama, spell_out, write_up};
use crate::{Error, normalize};

/// Stands before a word's first letter.
const START: char = '^';
/// In a context, stands for any consonant.
const ANY_CONSONANT: char = '\u{0}';
/// Walks that cost more than this, or take more steps, are given up.
const MAX_COST: f32 = 3.6;
const MAX_STEPS: usize = 24;
/// Longer strings are not words.
const MAX_LETTERS: usize = 100;

/// What may be left of a word without its endings.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Root {
    /// As a dictionary would list it.
    pub text: String,
    /// How unlikely the analysis is, as a negative logarithm: 0 for the word itself.
    pub cost: f32,
}

impl Root {
    /// A candidate from its parts.
    pub fn new(text: impl Into<String>, cost: f32) -> Self {
        Self { text: text.into(), cost }
    }
}

/// One way to read a word as two.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Split {
    /// The first word, without the sounds that joined it to the second.
    pub head: String,
    /// The second word, with its endings.
    pub tail: String,
}

#[derive(Debug)]
struct Rule {
    /// The context that stays, then the ending that goes.
    pattern: Vec<char>,
    ending_length: usize,
    /// Whether the `join` rules apply to what is left.
    joined: bool,
    restore: Vec<char>,
    next: Range<usize>,
    cost: f32,
}

impl Rule {
    fn matches(&self, word: &[char]) -> bool {
        word.len() >= self.pattern.len()
            && (self.pattern.iter().rev().zip(word.iter().rev())).all(|(&wanted, &found)| {
                wanted == found || (wanted == ANY_CONSONANT && is_consonant(found))
            })
    }

    /// Runs `then` on the word as this rule leaves it, and puts the word back.
    fn apply(&self, word: &mut Vec<char>, then: impl FnOnce(&mut Vec<char>)) {
        let kept = word.len() - self.ending_length;
        word.truncate(kept);
        word.extend(&self.restore);
        then(word);
        word.truncate(kept);
        word.extend(&self.pattern[self.pattern.len() - self.ending_length..]);
    }
}

#[derive(Debug, Default)]
struct State {
    is_root: bool,
    /// By the last letter of their pattern; the rest are under [`ANY_CONSONANT`].
    rules: FxHashMap<char, Vec<Rule>>,
}

impl State {
    fn candidates(&self, last: char) -> impl Iterator<Item = &Rule> {
        [last, ANY_CONSONANT].into_iter().filter_map(|key| self.rules.get(&key)).flatten()
    }
}

#[derive(Debug, Default)]
pub(crate) struct SuffixTable {
    states: Vec<State>,
    /// The states that rules lead to; each rule owns a range.
    targets: Vec<usize>,
}

const WORD: usize = 0;
const JOIN: usize = 1;

impl SuffixTable {
    pub fn parse(table: &str) -> Result<Self, Error> {
        let rows = || {
            let lines = table.lines().map(str::trim).zip(1..);
            lines.filter(|(row, _)| !row.is_empty() && !row.starts_with('#'))
        };
        fn heading(row: &str) -> Option<&str> {
            row.strip_prefix('[')?.strip_suffix(']')
        }
        let mut names = vec!["word", "join"];
        names.extend(rows().filter_map(|(row, _)| heading(row)));
        let number = |name: &str| names.iter().position(|known| *known == name);

        let is_root = |name: &str| name.starts_with(char::is_uppercase);
        let states = names.iter().map(|name| State { is_root: is_root(name), ..State::default() });
        let mut parsed = Self { states: states.collect(), targets: Vec::new() };
        let mut state = WORD;
        for (row, line) in rows() {
            match heading(row).and_then(number) {
                Some(named) => state = named,
                None => parsed
                    .add_row(state, row, number)
                    .map_err(|cause| Error::Table { line, cause })?,
            }
        }
        Ok(parsed)
    }

    fn add_row(
        &mut self,
        state: usize,
        row: &str,
        number: impl Fn(&str) -> Option<usize>,
    ) -> Result<(), String> {
        let columns: Vec<_> = row.split_whitespace().collect();
        let [endings, restore, next, cost, ..] = columns[..] else {
            return Err("a row needs an ending, what to restore, the next state and a cost".into());
        };
        let cost = cost
            .parse()
            .ok()
            .filter(|cost| *cost >= 0.0)
            .ok_or("the cost is not a number from 0 up")?;
        let first_target = self.targets.len();
        for name in next.split(',').filter(|name| *name != "-") {
            self.targets.push(number(name).ok_or(format!("there is no state [{name}]"))?);
        }
        let letters =
            |text: &str| if text == "-" { Vec::new() } else { spell_out(&normalize(text)) };
        for ending in endings.split(',') {
            let (ending, joined) =
                ending.strip_prefix('+').map_or((ending, false), |rest| (rest, true));
            let (context, ending) = ending.split_once('|').unwrap_or(("", ending));
            let mut pattern = letters(context);
            if context.starts_with(is_virama) {
                pattern.insert(0, ANY_CONSONANT);
            }
            let context_length = pattern.len();
            pattern.extend(letters(ending));
            let key = pattern.last().copied().unwrap_or(ANY_CONSONANT);
            self.states[state].rules.entry(key).or_default().push(Rule {
                ending_length: pattern.len() - context_length,
                pattern,
                joined,
                restore: letters(restore),
                next: first_target..self.targets.len(),
                cost,
            });
        }
        Ok(())
    }

    /// The word itself, then its candidate roots from the likeliest down.
    pub fn roots(&self, word: &str) -> Vec<Root> {
        let mut roots = vec![Root::new(word, 0.0)];
        self.walk_word(word, &mut |letters, cost| {
            if letters.len() < 2 || !letters.iter().any(|&letter| !is_consonant(letter)) {
                return;
            }
            let text = write_up(letters);
            match roots.iter_mut().find(|root| root.text == text) {
                Some(known) => known.cost = known.cost.min(cost),
                None => roots.push(Root { text, cost }),
            }
        });
        roots[1..].sort_by(|a, b| a.cost.total_cmp(&b.cost).then_with(|| a.text.cmp(&b.text)));
        roots
    }

    /// Whether the word is endings and nothing else, as after a figure or a foreign word.
    pub fn is_ending(&self, word: &str) -> bool {
        let mut consumed = false;
        self.walk_word(word, &mut |letters, _| consumed |= letters.is_empty());
        consumed
    }

    pub fn splits(&self, word: &str) -> Vec<Split> {
        const SHORTEST: usize = 2;
        let letters = spell_out(word);
        let mut splits = Vec::new();
        for at in (SHORTEST..letters.len().saturating_sub(SHORTEST))
            .filter(|_| letters.len() <= MAX_LETTERS)
        {
            let (mut head, tail) = (letters[..at].to_vec(), write_up(&letters[at..]));
            let mut add = |head: &mut Vec<char>| {
                splits.push(Split { head: write_up(head), tail: tail.clone() })
            };
            if is_consonant(letters[at]) || !is_consonant(letters[at - 1]) {
                add(&mut head);
            } else if let Some(joins) = self.states.get(JOIN) {
                for join in joins.candidates(letters[at - 1]) {
                    if join.matches(&head) {
                        join.apply(&mut head, &mut add);
                    }
                }
            }
        }
        splits
    }

    fn walk_word(&self, word: &str, found: &mut dyn FnMut(&[char], f32)) {
        let mut letters = spell_out(word);
        if letters.len() <= MAX_LETTERS && !self.states.is_empty() {
            letters.insert(0, START);
            self.walk(WORD, &mut letters, 0.0, 0, found);
        }
    }

    fn walk(
        &self,
        state: usize,
        word: &mut Vec<char>,
        cost: f32,
        steps: usize,
        found: &mut dyn FnMut(&[char], f32),
    ) {
        let Some(&last) = word.last().filter(|_| cost <= MAX_COST && steps <= MAX_STEPS) else {
            return;
        };
        if self.states[state].is_root {
            found(&word[1..], cost);
        }
        for rule in self.states[state].candidates(last) {
            if !rule.matches(word) {
                continue;
            }
            let mut go_on = |word: &mut Vec<char>, cost: f32| {
                for &next in &self.targets[rule.next.clone()] {
                    self.walk(next, word, cost, steps + 1, found);
                }
            };
            rule.apply(word, |word| match word[..] {
                [_, .., last] if rule.joined => {
                    for join in self.states[JOIN].candidates(last) {
                        if join.matches(word) {
                            join.apply(word, |word| go_on(word, cost + rule.cost + join.cost));
                        }
                    }
                }
                _ => go_on(word, cost + rule.cost),
            });
        }
    }
}
