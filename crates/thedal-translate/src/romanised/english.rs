//! How likely a word is in English. Costs are negative logarithms of probabilities.

use fst::raw::{Fst, Node, Output};
use thedal_core::envelope::Bytes;
use thedal_core::{Usage, Vocabulary};

/// Added to a vocabulary's size, lest every word of a small one seem common.
const TOTAL_PADDING: f32 = 1e5;
/// How often a word is typed without one given letter, or with two given ones swapped.
const SLIP_RATE: f32 = 2e-3;
/// How often it is typed with a given wrong letter at a given place.
const WRONG_LETTER_RATE: f32 = 1.5e-4;
/// A word that has a capital more often than this is a name.
const NAME_SHARE: f32 = 0.8;

/// The vocabularies at hand.
#[derive(Clone, Copy)]
pub struct English<'a> {
    pub collection: Option<&'a Vocabulary>,
    pub general: Option<&'a Vocabulary>,
}

impl English<'_> {
    /// Infinite for a word that neither vocabulary has.
    pub fn cost(&self, word: &str) -> f32 {
        self.cost_by(|words| words.usage(word).count as f32)
    }

    /// The cost of the word as one mistake in typing another.
    pub fn typo_cost(&self, word: &str) -> f32 {
        self.cost_by(|words| {
            let mut typos = 0.0;
            for_each_neighbour(words, word, |_, usage, rate| typos += rate * usage.count as f32);
            typos
        })
    }

    fn cost_by(&self, count: impl Fn(&Vocabulary) -> f32) -> f32 {
        let share = |words: &Vocabulary| count(words) / (words.total() as f32 + TOTAL_PADDING);
        -([self.collection, self.general].into_iter().flatten().map(share).sum::<f32>() / 2.0).ln()
    }
}

/// A node of the vocabulary, and the output gathered on the way to it.
type Place<'a> = (Node<'a>, Output);

fn follow<'a>(words: &'a Fst<Bytes>, from: Place<'a>, letters: &[u8]) -> Option<Place<'a>> {
    letters.iter().try_fold(from, |(node, output), &letter| {
        let step = node.transition(node.find_input(letter)?);
        Some((words.node(step.addr), output.cat(step.out)))
    })
}

/// The name in the vocabulary that is likeliest to have been misspelt so.
pub fn misspelt_name(words: &Vocabulary, typed: &str) -> Option<String> {
    let mut best = (0.0, None);
    for_each_neighbour(words, typed, |parts, usage, rate| {
        let expected = rate * usage.capitalised as f32;
        if usage.capitalised as f32 > NAME_SHARE * usage.count as f32 && expected > best.0 {
            best = (expected, String::from_utf8(parts.concat()).ok());
        }
    });
    best.1
}

/// Visits each word that is one mistake away: its three parts, its usage, and the mistake's rate.
fn for_each_neighbour(
    vocabulary: &Vocabulary,
    typed: &str,
    mut visit: impl FnMut([&[u8]; 3], Usage, f32),
) {
    let (words, typed) = (vocabulary.automaton(), typed.as_bytes());
    let mut here = (words.root(), Output::zero());
    for at in 0..=typed.len() {
        // `from` is where the letters before the mistake and those that were `meant` lead.
        let mut mend = |from: Option<Place>, meant: &[u8], mistyped: usize, rate: f32| {
            let Some((from, rest)) = from.zip(typed.get(at + mistyped..)) else { return };
            if let Some((node, output)) = follow(words, from, rest).filter(|end| end.0.is_final()) {
                let usage = Usage::from_bits(output.cat(node.final_output()).value());
                visit([&typed[..at], meant, rest], usage, rate);
            }
        };
        for step in here.0.transitions() {
            let next = Some((words.node(step.addr), here.1.cat(step.out)));
            mend(next, &[step.inp], 0, SLIP_RATE);
            if typed.get(at) != Some(&step.inp) {
                mend(next, &[step.inp], 1, WRONG_LETTER_RATE);
            }
        }
        if let &[first, second, ..] = &typed[at..] {
            mend(follow(words, here, &[second, first]), &[second, first], 2, SLIP_RATE);
        }
        mend(Some(here), &[], 1, WRONG_LETTER_RATE);
        let Some(next) = typed.get(at..=at).and_then(|letter| follow(words, here, letter)) else {
            return;
        };
        here = next;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_mistake_of_any_kind_is_a_typo() {
        let words = Vocabulary::from_texts(["budget"]);
        let english = English { collection: Some(&words), general: None };
        for typo in ["udget", "budge", "bugdet", "budgte", "badget", "buddget", "budgets"] {
            assert!(english.typo_cost(typo).is_finite(), "{typo}");
        }
        for other in ["budget", "bugdte", "bud", ""] {
            assert!(english.typo_cost(other).is_infinite(), "{other}");
        }
    }

    #[test]
    fn only_names_are_mended() {
        let words = Vocabulary::from_texts(["Hudson has a budget"]);
        assert_eq!(misspelt_name(&words, "hadson").as_deref(), Some("hudson"));
        assert_eq!(misspelt_name(&words, "badget"), None);
    }
}
