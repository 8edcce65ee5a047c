//! Beam search over spellings. Against a vocabulary it follows the automaton of its words, so its
//! time depends on the word's length and hardly on the vocabulary's size.

use fst::raw::{CompiledAddr, Fst, Node};
use thedal_core::envelope::Bytes;
use thedal_core::{Usage, Vocabulary};
use thedal_nlp::Root;

use super::SoundMatch;
use super::model::{LOOKAHEAD, StatisticalTransliterator, encode};
use super::piece::{History, Piece};

/// The most letters that a spelling's 128 bits hold.
const LONGEST: u32 = 25;
/// A spelling is given up once its cost passes this much, and this much more for each letter.
const MAX_COST: f32 = 7.0;
const MAX_COST_PER_LETTER: f32 = 0.7;
/// So is one that costs this much more than the best.
const BEAM_RANGE: f32 = 8.0;
const BEAM_WIDTH: usize = 16;
/// Added to the collection's size, lest every word of a small one seem common.
const TOTAL_PADDING: f32 = 1e5;
/// The terms of a match's log odds.
const SPELLING_WEIGHT: f32 = 0.95;
const FREQUENCY_WEIGHT: f32 = 0.55;
const CAPITAL_WEIGHT: f32 = 1.4;
const BIAS: f32 = -1.5;

#[derive(Clone, Copy)]
struct Hypothesis {
    /// Five bits a letter.
    spelling: u128,
    probability: f32,
    history: History,
    /// Where the spelling leads in the vocabulary, and the output gathered on the way.
    node: CompiledAddr,
    output: u64,
}

impl Hypothesis {
    fn text(&self) -> String {
        let letters = (0..LONGEST).rev().map(|nth| (self.spelling >> (5 * nth)) as u8 & 31);
        letters.filter(|&letter| letter != 0).map(|letter| char::from(letter + b'`')).collect()
    }
}

struct Search<'a> {
    model: &'a StatisticalTransliterator,
    words: Option<&'a Fst<Bytes>>,
    letters: Vec<u8>,
    /// The best hypotheses after each number of `letters`, best first.
    beams: Vec<Vec<Hypothesis>>,
}

impl<'a> Search<'a> {
    fn new(model: &'a StatisticalTransliterator, words: Option<&'a Fst<Bytes>>) -> Self {
        let node = words.map_or(0, |words| words.root().addr());
        let start = Hypothesis {
            spelling: 0,
            probability: 1.0,
            history: History::default(),
            node,
            output: 0,
        };
        Self { model, words, letters: Vec::new(), beams: vec![vec![start]] }
    }

    /// Spells a word, keeping the work on the letters that it shares with the last one.
    fn spell(&mut self, word: &str) -> &[Hypothesis] {
        let (letters, draft) = encode(&self.model.alphabet, word);
        let shared = letters.iter().zip(&self.letters).take_while(|(a, b)| a == b).count();
        self.beams.truncate(shared.saturating_sub(LOOKAHEAD) + 1);
        self.letters = letters;
        while let Some(&piece) = draft.get(self.beams.len() - 1) {
            if self.beams.last().is_some_and(Vec::is_empty) {
                break;
            }
            self.beams.push(self.extend(piece));
        }
        self.beams.last().map_or(&[], Vec::as_slice)
    }

    fn extend(&self, draft: Piece) -> Vec<Hypothesis> {
        let at = self.beams.len() - 1;
        let letter = self.letters[at];
        let context = self.model.context_factors(&self.letters, draft, at);
        // The pieces worth trying after each history met so far, as a range of `choices`.
        let (mut choices, mut by_history) = (Vec::with_capacity(256), [None; History::KINDS]);
        let mut next = Vec::with_capacity(64);
        let mut floor = (-MAX_COST - MAX_COST_PER_LETTER * at as f32).exp();
        let width = (-BEAM_RANGE).exp();
        for from in self.beams[at].iter().filter(|from| from.spelling >> (5 * (LONGEST - 3)) == 0) {
            let (first, end) = *by_history[from.history.index()].get_or_insert_with(|| {
                let shares = self.model.probabilities(&context, letter, from.history);
                let pieces = self.model.pieces[usize::from(letter)].iter().zip(shares);
                let first = choices.len();
                choices.extend(pieces.filter(|(_, share)| from.probability * share >= floor));
                (first as u16, choices.len() as u16)
            });
            let start = self.words.map(|words| (words, words.node(from.node)));
            for &(&piece, share) in &choices[first.into()..end.into()] {
                let probability = from.probability * share;
                if probability < floor {
                    continue;
                }
                let Some((node, output)) =
                    start.as_ref().map_or(Some((0, 0)), |(words, node)| follow(words, node, piece))
                else {
                    continue;
                };
                let spelling = piece
                    .letters()
                    .fold(from.spelling, |spelling, letter| spelling << 5 | u128::from(letter));
                let (history, output) = (from.history.then(piece), from.output + output);
                next.push(Hypothesis { spelling, probability, history, node, output });
                floor = floor.max(probability * width);
            }
        }
        // One spelling may be cut into pieces in several ways.
        next.retain(|to| to.probability >= floor);
        next.sort_unstable_by(|a, b| {
            a.spelling.cmp(&b.spelling).then(b.probability.total_cmp(&a.probability))
        });
        next.dedup_by(|other, kept| {
            other.spelling == kept.spelling && {
                kept.probability += other.probability;
                true
            }
        });
        next.sort_unstable_by(|a, b| b.probability.total_cmp(&a.probability));
        next.truncate(BEAM_WIDTH);
        next
    }
}

/// Where a piece leads from a node of the vocabulary, and the output on the way.
fn follow(words: &Fst<Bytes>, node: &Node, piece: Piece) -> Option<(CompiledAddr, u64)> {
    let step = |node: &Node, letter: u8| Some(node.transition(node.find_input(letter + b'`')?));
    let mut letters = piece.letters();
    let Some(first) = letters.next() else { return Some((node.addr(), 0)) };
    let first = step(node, first)?;
    letters.try_fold((first.addr, first.out.value()), |(at, output), letter| {
        step(&words.node(at), letter).map(|next| (next.addr, output + next.out.value()))
    })
}

/// The likeliest spellings, each with its cost, best first.
pub fn spellings(model: &StatisticalTransliterator, word: &str) -> Vec<(String, f32)> {
    let mut search = Search::new(model, None);
    let spelt = search.spell(word).iter().filter(|found| found.spelling != 0);
    spelt.map(|found| (found.text(), -found.probability.ln())).collect()
}

pub fn sound_matches(
    model: &StatisticalTransliterator,
    roots: &[Root],
    vocabulary: &Vocabulary,
) -> Vec<SoundMatch> {
    let words = vocabulary.automaton();
    let mut search = Search::new(model, Some(words));
    let mut matches = Vec::new();
    for (root, Root { text, .. }) in roots.iter().enumerate() {
        for hypothesis in search.spell(text) {
            let node = words.node(hypothesis.node);
            if !node.is_final() || hypothesis.spelling < 32 {
                continue;
            }
            let english = hypothesis.text();
            let usage = Usage::from_bits(hypothesis.output + node.final_output().value());
            // Bayes's rule: the model's belief, with the collection's idea of which words are
            // likely in place of the training data's.
            let share = usage.count as f32 / (vocabulary.total() as f32 + TOTAL_PADDING);
            let log_odds = hypothesis.probability.ln()
                + SPELLING_WEIGHT * model.spelling_cost(&english)
                + FREQUENCY_WEIGHT * share.ln()
                + CAPITAL_WEIGHT * usage.capitalised as f32 / usage.count as f32
                + BIAS;
            matches.push(SoundMatch { english, root, log_odds });
        }
    }
    matches
}
