//! Finds names whose English spelling is far from their sound, such as Leigh or Gloucester, or
//! which the query misspells. The transliterator gives such spellings too little chance to reach
//! them, so this walks the collection's words by a forgiving edit distance.

use std::sync::LazyLock;

use fst::raw::{Fst, Node};
use thedal_core::envelope::Bytes;
use thedal_core::{Usage, Vocabulary};
use thedal_nlp::Root;

use crate::{SoundMatch, romanize, table};

const LETTERS: std::ops::RangeInclusive<usize> = 5..=20;
const UNRELATED: u16 = 100;
/// What it costs to pass over a letter.
const SILENT: u16 = 6;
const VOWEL: u16 = 18;
const GLIDE: u16 = 35;
const CONSONANT: u16 = 70;
/// For each letter of an ending that no root accounts for.
const ENDING: u16 = 30;
/// A spelling is given up past this cost, and this much more for each of its letters.
const MAX_COST: f32 = 25.0;
const MAX_COST_PER_LETTER: f32 = 11.0;
/// A name is capitalised more often than this.
const NAME_SHARE: f32 = 0.7;
/// The terms of a match's log odds.
const LETTER_WEIGHT: f32 = 1.0;
const COST_WEIGHT: f32 = 0.04;
const COUNT_WEIGHT: f32 = 0.3;
const BIAS: f32 = -4.0;
const MAX_MATCHES: usize = 4;

/// The cost of matching a spelling so far with each beginning of the word.
type Row = [u16; *LETTERS.end() + 1];

struct Walk<'a> {
    words: &'a Fst<Bytes>,
    heard: Vec<u8>,
    /// What it costs to pass over each letter of `heard`.
    unspelt: Vec<u16>,
    /// For each length of `heard`: what it costs to stop there, and the root that this makes.
    stops: Vec<(u16, usize)>,
    spelling: Vec<u8>,
    matches: Vec<SoundMatch>,
}

/// The collection's names that sound roughly like the first of the roots, or like a shorter one.
pub fn matches(roots: &[Root], vocabulary: &Vocabulary) -> Vec<SoundMatch> {
    let forms: Vec<_> = roots.iter().map(|root| letters(&root.text)).collect();
    let Some(heard) = forms.first().filter(|heard| LETTERS.contains(&heard.len())).cloned() else {
        return Vec::new();
    };
    let stop = |length: usize| {
        let longer = forms.iter().zip(0..).filter(|(form, _)| form.len() >= length);
        let costs = longer.map(|(form, root)| (ENDING * (form.len() - length) as u16, root));
        costs.min().unwrap_or_default()
    };
    let unspelt: Vec<_> = (0..heard.len()).map(|at| skipping(heard[at], &heard[..at])).collect();
    let mut first = Row::default();
    (0..heard.len()).for_each(|at| first[at + 1] = first[at] + unspelt[at]);
    let (words, stops) = (vocabulary.automaton(), (0..=heard.len()).map(stop).collect());
    let mut walk = Walk { words, heard, unspelt, stops, spelling: Vec::new(), matches: Vec::new() };
    walk.extend(words.root(), 0, &first);
    walk.matches.sort_by(|a, b| b.log_odds.total_cmp(&a.log_odds));
    walk.matches.truncate(MAX_MATCHES);
    walk.matches
}

impl Walk<'_> {
    fn extend(&mut self, node: Node, output: u64, above: &Row) {
        let length = self.heard.len();
        let limit =
            (MAX_COST + MAX_COST_PER_LETTER * length.min(self.spelling.len() + 1) as f32) as u16;
        for step in node.transitions().filter(|step| step.inp.is_ascii_lowercase()) {
            let (unheard, taking) = (skipping(step.inp, &self.spelling), taking(step.inp));
            let mut row = Row::default();
            row[0] = above[0] + unheard;
            for (at, (&heard, &unspelt)) in self.heard.iter().zip(&self.unspelt).enumerate() {
                let taken = above[at] + taking[usize::from(heard - b'a')];
                row[at + 1] = taken.min(above[at + 1] + unheard).min(row[at] + unspelt);
            }
            if row[..=length].iter().any(|&cost| cost <= limit) {
                let (next, output) = (self.words.node(step.addr), output + step.out.value());
                self.spelling.push(step.inp);
                if next.is_final() {
                    self.consider(Usage::from_bits(output + next.final_output().value()), &row);
                }
                self.extend(next, output, &row);
                self.spelling.pop();
            }
        }
    }

    fn consider(&mut self, usage: Usage, row: &Row) {
        if usage.capitalised as f32 <= NAME_SHARE * usage.count as f32 {
            return;
        }
        let ends = self.stops.iter().zip(row).enumerate().skip(*LETTERS.start() - 1);
        let scored = ends.map(|(length, (&(stopping, root), cost))| {
            let letters = length.min(self.spelling.len()) as f32;
            (LETTER_WEIGHT * letters - COST_WEIGHT * f32::from(cost + stopping), root)
        });
        if let Some((score, root)) = scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
            let english = String::from_utf8_lossy(&self.spelling).into_owned();
            let log_odds = score + COUNT_WEIGHT * (usage.count.min(100) as f32).ln() + BIAS;
            self.matches.push(SoundMatch { english, root, log_odds });
        }
    }
}

/// A word in Latin letters, with none doubled.
fn letters(word: &str) -> Vec<u8> {
    let mut letters: Vec<_> = romanize(word).bytes().filter(u8::is_ascii_lowercase).collect();
    letters.dedup();
    letters
}

/// What it costs to pass over a letter that follows these.
fn skipping(letter: u8, before: &[u8]) -> u16 {
    match (before, letter) {
        ([], _) => CONSONANT,
        ([.., last], _) if *last == letter => SILENT,
        (_, b'h') | ([.., b'c'], b'k') | ([.., b'd'], b'g') | ([.., b'i' | b'u'], b'g') => SILENT,
        (_, b'a' | b'e' | b'i' | b'o' | b'u' | b'y') => VOWEL,
        (_, b'r' | b'w') | ([.., b'n'], b'g' | b'k' | b'j') => GLIDE,
        _ => CONSONANT,
    }
}

/// What it costs to take each letter for this one.
fn taking(letter: u8) -> &'static [u16; 26] {
    static COSTS: LazyLock<[[u16; 26]; 26]> = LazyLock::new(|| {
        let mut costs = [[UNRELATED; 26]; 26];
        for (cost, groups) in table::rows(include_str!("../../tables/loose_sounds.txt")) {
            let cost: u16 = cost.parse().expect("the table is tested");
            for group in groups.map(|group| group.bytes().map(|letter| usize::from(letter - b'a')))
            {
                for (a, b) in group.clone().flat_map(|a| group.clone().map(move |b| (a, b))) {
                    costs[a][b] = costs[a][b].min(if a == b { 0 } else { cost });
                }
            }
        }
        costs
    });
    &COSTS[usize::from(letter - b'a')]
}
