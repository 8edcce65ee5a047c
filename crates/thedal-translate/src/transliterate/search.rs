//! Beam search over spellings. Against a vocabulary it follows the automaton of its words, so its
//! time depends on the word's length and hardly on the vocabulary's size.

use std::cmp::Reverse;
use std::num::NonZero;

use thedal_core::Vocabulary;
use thedal_nlp::Root;

use super::SoundMatch;
use super::model::{LOOKAHEAD, SLOTS, Scores, StatisticalTransliterator, encode};
use super::piece::{History, Piece};
use super::spellings::{EMPTY, Place, Spellings};

/// A spelling with more letters goes no further.
const LONGEST: u8 = 22;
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
    spelling: Place,
    probability: f32,
    /// That of the likeliest way to cut the spelling into pieces, whose history this is.
    likeliest: f32,
    history: History,
}

struct Search<'a> {
    model: &'a StatisticalTransliterator,
    spellings: Spellings<'a>,
    letters: Vec<u8>,
    /// The best hypotheses after each number of `letters`, best first, and where each beam starts.
    beams: Vec<Hypothesis>,
    starts: Vec<usize>,
    /// Buffers of [`extend`](Self::extend).
    shares: Vec<Scores>,
    next: Vec<Hypothesis>,
}

impl<'a> Search<'a> {
    fn new(model: &'a StatisticalTransliterator, vocabulary: Option<&'a Vocabulary>) -> Self {
        let mut beams = Vec::with_capacity(16 * BEAM_WIDTH);
        let history = History::default();
        beams.push(Hypothesis { spelling: EMPTY, probability: 1.0, likeliest: 1.0, history });
        Self {
            model,
            spellings: Spellings::new(vocabulary.map(Vocabulary::automaton)),
            letters: Vec::new(),
            beams,
            starts: vec![0],
            shares: Vec::with_capacity(BEAM_WIDTH),
            next: Vec::with_capacity(64),
        }
    }

    /// Spells a word, keeping the work on the letters that it shares with the last one.
    fn spell(&mut self, word: &str) {
        let (letters, draft) = encode(&self.model.alphabet, word);
        let shared = letters.iter().zip(&self.letters).take_while(|(a, b)| a == b).count();
        let kept = shared.saturating_sub(LOOKAHEAD) + 1;
        if let Some(&end) = self.starts.get(kept) {
            self.beams.truncate(end);
            self.starts.truncate(kept);
        }
        self.letters = letters;
        while let Some(&piece) = draft.get(self.starts.len() - 1)
            && !self.last_beam().is_empty()
        {
            self.extend(piece);
        }
    }

    fn last_beam(&self) -> &[Hypothesis] {
        &self.beams[self.starts[self.starts.len() - 1]..]
    }

    /// Adds the beam after one more letter.
    fn extend(&mut self, draft: Piece) {
        let Self { model, spellings, letters, beams, starts, shares, next } = self;
        let at = starts.len() - 1;
        spellings.prefetch(beams[starts[at]..].iter().map(|from| from.spelling));
        let context = model.context_factors(letters, draft, at);
        let pieces = &model.pieces[usize::from(letters[at])];
        // For each history met so far, where the pieces' `shares` after it are.
        let mut by_history = [None; History::KINDS];
        let mut floor = (-MAX_COST - MAX_COST_PER_LETTER * at as f32).exp();
        let width = (-BEAM_RANGE).exp();
        shares.clear();
        next.clear();
        for from in &beams[starts[at]..] {
            if from.probability < floor || spellings.length(from.spelling) > LONGEST {
                continue;
            }
            let place = *by_history[from.history.index()].get_or_insert_with(|| {
                shares.push(model.probabilities(&context, letters[at], from.history));
                shares.len() as u8 - 1
            });
            let shares = &shares[usize::from(place)];
            for slot in slots_reaching(shares, floor / from.probability) {
                let Some(&piece) = pieces.get(slot) else { break };
                let probability = from.probability * shares[slot];
                if probability >= floor
                    && let Some(spelling) = spellings.follow(from.spelling, piece)
                {
                    let history = from.history.then(piece);
                    next.push(Hypothesis {
                        spelling,
                        probability,
                        likeliest: probability,
                        history,
                    });
                    floor = floor.max(probability * width);
                }
            }
        }
        next.retain(|to| to.probability >= floor);
        merge(next);
        // The bits of positive floats sort as they do.
        next.sort_unstable_by_key(|to| Reverse(to.probability.to_bits()));
        starts.push(beams.len());
        beams.extend(next.iter().take(BEAM_WIDTH));
    }
}

/// The slots that have at least some share. Few do, so they are found with vector instructions.
#[inline]
fn slots_reaching(shares: &Scores, least: f32) -> impl Iterator<Item = usize> {
    /// Multiplying by this gathers the lowest bits of eight bytes in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; SLOTS];
    flags.iter_mut().zip(shares).for_each(|(flag, &share)| *flag = u8::from(share >= least));
    let eights = flags.as_chunks().0.iter().rev().map(|&flags| u64::from_le_bytes(flags));
    let mut bits = eights.fold(0, |bits, flags| bits << 8 | flags.wrapping_mul(GATHER) >> 56);
    std::iter::from_fn(move || {
        let slot = NonZero::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(slot as usize)
    })
}

/// One spelling may be cut into pieces in several ways.
fn merge(hypotheses: &mut Vec<Hypothesis>) {
    let (mut seen, mut kept) = (0u128, 0);
    for nth in 0..hypotheses.len() {
        let new = hypotheses[nth];
        let bit = 1 << (new.spelling % u128::BITS);
        // Most are new, which their bit shows without a search.
        let earlier = if seen & bit == 0 { &mut [] } else { &mut hypotheses[..kept] };
        match earlier.iter_mut().find(|known| known.spelling == new.spelling) {
            Some(known) => {
                if new.likeliest > known.likeliest {
                    (known.likeliest, known.history) = (new.likeliest, new.history);
                }
                known.probability += new.probability;
            }
            None => (hypotheses[kept], kept) = (new, kept + 1),
        }
        seen |= bit;
    }
    hypotheses.truncate(kept);
}

/// The likeliest spellings, each with its cost, best first.
pub fn spellings(model: &StatisticalTransliterator, word: &str) -> Vec<(String, f32)> {
    let mut search = Search::new(model, None);
    search.spell(word);
    let spelt = search.last_beam().iter().filter(|found| found.spelling != EMPTY);
    spelt.map(|found| (search.spellings.text(found.spelling), -found.probability.ln())).collect()
}

pub fn sound_matches(
    model: &StatisticalTransliterator,
    roots: &[Root],
    vocabulary: &Vocabulary,
) -> Vec<SoundMatch> {
    let mut search = Search::new(model, Some(vocabulary));
    let mut matches = Vec::new();
    // In alphabetical order, each root shares the most with the one before it.
    let mut roots: Vec<_> = roots.iter().map(|root| &root.text).zip(0..).collect();
    roots.sort_unstable();
    for (text, root) in roots {
        search.spell(text);
        for &Hypothesis { spelling, probability, .. } in search.last_beam() {
            let is_long = search.spellings.length(spelling) > 1;
            let Some(usage) = search.spellings.usage(spelling).filter(|_| is_long) else {
                continue;
            };
            let english = search.spellings.text(spelling);
            // Bayes's rule: the model's belief, with the collection's idea of which words are
            // likely in place of the training data's.
            let share = usage.count as f32 / (vocabulary.total() as f32 + TOTAL_PADDING);
            let log_odds = probability.ln()
                + SPELLING_WEIGHT * model.spelling_cost(&english)
                + FREQUENCY_WEIGHT * share.ln()
                + CAPITAL_WEIGHT * usage.capitalised as f32 / usage.count as f32
                + BIAS;
            matches.push(SoundMatch { english, root, log_odds });
        }
    }
    matches.sort_by_key(|found| found.root);
    matches
}
