//! Finds names whose English spelling is far from their sound, such as Leigh or Gloucester, or
//! which the query misspells. The transliterator gives such spellings too little chance to reach
//! them, so this walks the collection's words by a forgiving edit distance.

use std::sync::LazyLock;

use fst::raw::{CompiledAddr, Node};
use thedal_core::{Usage, Vocabulary};
use thedal_nlp::Root;

use crate::prefetch::prefetch;
use crate::{SoundMatch, romanize, table};

const LETTERS: std::ops::RangeInclusive<usize> = 5..=20;
const UNRELATED: i16 = 100;
/// What it costs to pass over a letter.
const SILENT: i16 = 6;
const VOWEL: i16 = 18;
const GLIDE: i16 = 35;
const CONSONANT: i16 = 70;
/// For each letter of an ending that no root accounts for.
const ENDING: i16 = 30;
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
/// How many openings of each length are followed. This bounds the time in a vast vocabulary.
const BEAM_WIDTH: usize = 1024;
const LONGEST_NAME: usize = 24;

/// A cost for each beginning of the word, in a number of lanes that suits vector instructions.
type Row = [i16; 24];
/// Fills the lanes that stand for no beginning.
const NEVER: i16 = 8000;

/// The word that names are matched with.
struct Heard {
    /// What it costs to pass over each letter.
    unspelt: Vec<i16>,
    /// For each Latin letter, what it costs to take it for the last letter of each beginning.
    taking: [Row; 26],
    /// For each length: what it costs to stop there, and the root that this makes.
    stops: Vec<(i16, usize)>,
}

/// The opening of some of the collection's words.
struct Opening {
    /// Padded with zeros.
    letters: [u8; LONGEST_NAME],
    node: CompiledAddr,
    output: u64,
    /// The cost of matching it with each beginning, unless that ends in unspelt letters.
    costs: Row,
    least: i16,
}

/// The collection's names that sound roughly like the first of the roots, or like a shorter one.
pub fn matches(roots: &[Root], vocabulary: &Vocabulary) -> Vec<SoundMatch> {
    let Some(heard) = Heard::new(roots) else { return Vec::new() };
    let (words, mut costs) = (vocabulary.automaton(), [NEVER; _]);
    costs[0] = 0;
    let mut openings =
        vec![Opening { letters: [0; _], node: words.root().addr(), output: 0, costs, least: 0 }];
    let (mut longer, mut names) = (Vec::<Opening>::new(), Vec::new());
    for length in 0..=LONGEST_NAME {
        prefetch(words.as_bytes(), openings.iter().map(|opening| opening.node));
        for opening in &mut openings {
            heard.pass_over_letters(&mut opening.costs);
            let node = words.node(opening.node);
            if node.is_final() {
                let usage = Usage::from_bits(opening.output + node.final_output().value());
                let name = heard.log_odds(usage, length, &opening.costs);
                names
                    .extend(name.map(|(log_odds, root)| (log_odds, opening.letters, length, root)));
            }
            heard.extend(opening, length, &node, &mut longer);
        }
        if longer.len() > BEAM_WIDTH {
            longer.select_nth_unstable_by_key(BEAM_WIDTH, |opening| opening.least);
            longer.truncate(BEAM_WIDTH);
        }
        openings.clear();
        std::mem::swap(&mut openings, &mut longer);
    }
    names.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    let best = names.into_iter().take(MAX_MATCHES).map(|(log_odds, letters, length, root)| {
        let english = String::from_utf8_lossy(&letters[..length]).into_owned();
        SoundMatch { english, root, log_odds }
    });
    best.collect()
}

impl Heard {
    fn new(roots: &[Root]) -> Option<Self> {
        let heard = letters(&roots.first()?.text);
        if !LETTERS.contains(&heard.len()) {
            return None;
        }
        let others = roots[1..].iter().map(|root| letters(&root.text).len());
        let lengths: Vec<_> = [heard.len()].into_iter().chain(others).collect();
        let stop = |length: usize| {
            let longer = lengths.iter().zip(0..).filter(|&(&own, _)| own >= length);
            let costs = longer.map(|(own, root)| (ENDING * (own - length) as i16, root));
            costs.min().unwrap_or_default()
        };
        let mut rows = [[NEVER; _]; 26];
        for (at, &letter) in heard.iter().enumerate() {
            let costs = rows.iter_mut().zip(taking(letter));
            costs.for_each(|(row, &cost): (&mut Row, _)| row[at + 1] = cost);
        }
        Some(Self {
            unspelt: (0..heard.len()).map(|at| skipping(heard[at], &heard[..at])).collect(),
            taking: rows,
            stops: (0..=heard.len()).map(stop).collect(),
        })
    }

    /// This cannot lower the least cost, so it waits until an opening is known to be followed.
    fn pass_over_letters(&self, costs: &mut Row) {
        let mut before = costs[0];
        for (cost, unspelt) in costs[1..].iter_mut().zip(&self.unspelt) {
            before = (*cost).min(before + unspelt);
            *cost = before;
        }
    }

    /// Adds the openings of one more letter that do not cost too much.
    fn extend(&self, from: &Opening, length: usize, node: &Node, longer: &mut Vec<Opening>) {
        let counted = self.unspelt.len().min(length + 1);
        let limit = (MAX_COST + MAX_COST_PER_LETTER * counted as f32) as i16;
        let mut shifted: Row = [NEVER; _];
        shifted[1..].copy_from_slice(&from.costs[..from.costs.len() - 1]);
        let steps = node.transitions().take_while(|_| length < LONGEST_NAME);
        for step in steps.filter(|step| step.inp.is_ascii_lowercase()) {
            let unheard = skipping(step.inp, &from.letters[..length]);
            let taking = &self.taking[usize::from(step.inp - b'a')];
            let costs: Row =
                std::array::from_fn(|at| (shifted[at] + taking[at]).min(from.costs[at] + unheard));
            let least = costs.iter().fold(NEVER, |least, &cost| least.min(cost));
            if least <= limit {
                let (mut letters, output) = (from.letters, from.output + step.out.value());
                letters[length] = step.inp;
                longer.push(Opening { letters, node: step.addr, output, costs, least });
            }
        }
    }

    /// The log odds that a word of some length is the name that was heard, and as which root.
    fn log_odds(&self, usage: Usage, spelt: usize, costs: &Row) -> Option<(f32, usize)> {
        if usage.capitalised as f32 <= NAME_SHARE * usage.count as f32 {
            return None;
        }
        let ends = self.stops.iter().zip(costs).enumerate().skip(*LETTERS.start() - 1);
        let scored = ends.map(|(length, (&(stopping, root), cost))| {
            let letters = length.min(spelt) as f32;
            (LETTER_WEIGHT * letters - COST_WEIGHT * f32::from(cost + stopping), root)
        });
        let (score, root) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((score + COUNT_WEIGHT * (usage.count.min(100) as f32).ln() + BIAS, root))
    }
}

/// A word in Latin letters, with none doubled.
fn letters(word: &str) -> Vec<u8> {
    let mut letters: Vec<_> = romanize(word).bytes().filter(u8::is_ascii_lowercase).collect();
    letters.dedup();
    letters
}

/// What it costs to pass over a letter that follows these.
#[inline]
fn skipping(letter: u8, before: &[u8]) -> i16 {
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
fn taking(letter: u8) -> &'static [i16; 26] {
    static COSTS: LazyLock<[[i16; 26]; 26]> = LazyLock::new(|| {
        let mut costs = [[UNRELATED; 26]; 26];
        for (cost, groups) in table::rows(include_str!("../../tables/loose_sounds.txt")) {
            let cost: i16 = cost.parse().expect("the table is tested");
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_among_far_more_alike_than_the_beam_holds() {
        let vowels = || "aeiouy".chars();
        let crowd = (0..5).fold(vec!["K".to_owned()], |words, _| {
            words
                .iter()
                .flat_map(|word| vowels().map(move |next| format!("{word}{next}")))
                .collect()
        });
        assert!(crowd.len() > 4 * BEAM_WIDTH);
        let vocabulary =
            Vocabulary::from_texts(crowd.iter().map(String::as_str).chain(["Kavanaugh"]));
        assert_eq!(matches(&[Root::new("கவனா", 0.0)], &vocabulary)[0].english, "kavanaugh");
    }
}
