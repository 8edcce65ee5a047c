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
        self.cost_by(|words| expected_typos(words.automaton(), word.as_bytes()))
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

/// How many of the vocabulary's occurrences would come out as `typed`.
fn expected_typos(words: &Fst<Bytes>, typed: &[u8]) -> f32 {
    let count = |from: Option<Place>, rest: &[u8]| {
        let end = from.and_then(|from| follow(words, from, rest)).filter(|end| end.0.is_final());
        end.map_or(0.0, |(node, output)| {
            Usage::from_bits(output.cat(node.final_output()).value()).count as f32
        })
    };
    let (mut here, mut rest, mut total) = ((words.root(), Output::zero()), typed, 0.0);
    loop {
        for step in here.0.transitions() {
            let next = Some((words.node(step.addr), here.1.cat(step.out)));
            total += SLIP_RATE * count(next, rest);
            if let Some(after) = rest.get(1..).filter(|_| rest[0] != step.inp) {
                total += WRONG_LETTER_RATE * count(next, after);
            }
        }
        if let &[first, second, ref after @ ..] = rest {
            total += SLIP_RATE * count(follow(words, here, &[second, first]), after);
        }
        let Some((letter, after)) = rest.split_at_checked(1) else { return total };
        total += WRONG_LETTER_RATE * count(Some(here), after);
        let Some(next) = follow(words, here, letter) else { return total };
        (here, rest) = (next, after);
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
}
