//! Gathers transliterated pairs from a corpus and fits the model to them.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use thedal_core::envelope::Bytes;
use thedal_nlp::letters::spell_out;
use thedal_nlp::tokenize;

use super::align::{self, Candidate};
use super::model::{FORMAT, SLOTS, STEPS, Scores, encode, features, trigrams};
use super::piece::{History, LETTERS, Piece};
use super::weights::{Feature, Weights};
use crate::{Corpus, Error, PairKind};

const SEED: u64 = 1;
const LONGEST_WORD: usize = 24;
/// Smaller weights are not stored.
const MIN_WEIGHT: f32 = 0.08;
/// Lists of names are mostly native words spelt by ear, where search needs English spelling.
const NAME_LIST_WEIGHT: f32 = 0.3;
const RELATED_WEIGHT: f32 = 0.5;
/// Rarer features are dropped, unless the corpus is tiny.
const MIN_FEATURE_USES: u32 = 4;
/// AdaGrad's starting sum of squares, which keeps the weights of rare features small.
const DAMPING: f32 = 1.0;
const LEARNING_RATE: f32 = 0.2;
const EPOCHS: usize = 3;

type Aligned = (Candidate, Vec<Piece>);

pub fn train(corpus: &Corpus) -> Result<Bytes, Error> {
    let pairs = word_pairs(corpus);
    let alphabet: BTreeSet<char> = pairs.keys().flat_map(|(native, _)| spell_out(native)).collect();
    // A stray word in another script must not use up the alphabet.
    let alphabet = commonest_letters(alphabet, &pairs);
    let candidates = pairs.into_iter().filter_map(|((native, english), weight)| {
        let (letters, draft) = encode(&alphabet, &native);
        (1..=LONGEST_WORD).contains(&letters.len()).then_some(Candidate {
            letters,
            draft,
            english: english.into(),
            weight,
        })
    });
    let aligned = align::mine(candidates.collect(), alphabet.len());
    if aligned.is_empty() {
        return Err(Error::NoData(format!(
            "transliterated words in the language {}",
            corpus.language
        )));
    }

    let pieces = commonest_pieces(&aligned, alphabet.len());
    let (feature_rows, history_rows) = fit(&aligned, &pieces);
    let stored = |weight: f32| (weight * STEPS).round() as i8 as u8;
    let weighty = feature_rows.into_iter().filter_map(|(feature, row)| {
        let kept = (0..).zip(row).filter(|(_, weight)| weight.abs() >= MIN_WEIGHT);
        let pairs: Vec<_> = kept.map(|(slot, weight)| [slot, stored(weight)]).collect();
        (!pairs.is_empty()).then_some((feature, pairs))
    });
    let weights = Weights::new(&weighty.collect::<Vec<_>>());
    let spell =
        |piece: &Piece| piece.letters().map(|letter| char::from(letter + b'`')).collect::<String>();
    let spellings: Vec<_> =
        pieces.iter().map(|row| row.iter().map(spell).collect::<Vec<_>>().join(",")).collect();
    Ok(FORMAT.seal(&[
        corpus.language.tag().as_bytes(),
        String::from_iter(alphabet).as_bytes(),
        spellings.join("\n").as_bytes(),
        &weights.starts,
        &weights.rows,
        &history_rows.into_iter().flatten().map(stored).collect::<Vec<_>>(),
        &letter_costs(&aligned),
    ]))
}

/// Each native word with each English word that may spell it, and how much the pair counts.
fn word_pairs(corpus: &Corpus) -> BTreeMap<(String, String), f32> {
    let mut pairs = BTreeMap::new();
    for group in corpus.pairs.chunk_by(|a, b| a.native == b.native && a.kind == b.kind) {
        let weight = match group[0].kind {
            PairKind::Names => NAME_LIST_WEIGHT / group.len() as f32,
            PairKind::Titles | PairKind::Words | PairKind::Glossary => 1.0,
            _ => continue,
        };
        let weight =
            weight * if group[0].language == corpus.language { 1.0 } else { RELATED_WEIGHT };
        let native: Vec<_> =
            tokenize(&group[0].native).filter(|token| token.native_script().is_some()).collect();
        for pair in group {
            let is_plain = |word: &String| {
                word.len() <= LONGEST_WORD && word.bytes().all(|letter| letter.is_ascii_lowercase())
            };
            let english: Vec<_> =
                tokenize(&pair.english).map(|token| token.normalized).filter(is_plain).collect();
            for (native, english) in
                native.iter().zip(&english).filter(|_| native.len() == english.len())
            {
                let known =
                    pairs.entry((native.normalized.clone(), english.clone())).or_insert(0f32);
                *known = known.max(weight);
            }
        }
    }
    pairs
}

fn commonest_letters(
    letters: BTreeSet<char>,
    pairs: &BTreeMap<(String, String), f32>,
) -> Vec<char> {
    let mut uses: FxHashMap<char, usize> = FxHashMap::default();
    pairs
        .keys()
        .flat_map(|(native, _)| spell_out(native))
        .for_each(|letter| *uses.entry(letter).or_default() += 1);
    let mut alphabet: Vec<char> =
        letters.into_iter().filter(|letter| uses[letter] * 20_000 > pairs.len()).collect();
    alphabet.sort_by_key(|letter| std::cmp::Reverse(uses[letter]));
    alphabet.truncate(usize::from(u8::MAX));
    alphabet.sort_unstable();
    alphabet
}

fn commonest_pieces(aligned: &[Aligned], alphabet: usize) -> Vec<Vec<Piece>> {
    let mut uses = vec![BTreeMap::<Piece, f32>::new(); alphabet];
    for (candidate, pieces) in aligned {
        for (&letter, &piece) in candidate.letters.iter().zip(pieces) {
            *uses[usize::from(letter)].entry(piece).or_default() += candidate.weight;
        }
    }
    let commonest = |uses: BTreeMap<Piece, f32>| {
        let mut pieces: Vec<_> = uses.keys().copied().collect();
        pieces.sort_by(|a, b| uses[b].total_cmp(&uses[a]));
        pieces.truncate(SLOTS);
        pieces
    };
    uses.into_iter().map(commonest).collect()
}

/// One letter to learn from.
struct Step {
    rows: Vec<u32>,
    slot: usize,
    slots: usize,
    weight: f32,
}

/// Multinomial logistic regression by AdaGrad. Returns the weights of the features, and of each
/// letter and history.
fn fit(aligned: &[Aligned], pieces: &[Vec<Piece>]) -> (BTreeMap<Feature, Scores>, Vec<Scores>) {
    let history_rows = pieces.len() * History::KINDS;
    let letter_features = |candidate: &Candidate, at| {
        features(&candidate.letters, candidate.draft[at], at).collect::<Vec<_>>()
    };
    let mut uses: FxHashMap<Feature, u32> = FxHashMap::default();
    for (candidate, _) in aligned {
        for feature in (0..candidate.letters.len()).flat_map(|at| letter_features(candidate, at)) {
            *uses.entry(feature).or_default() += 1;
        }
    }
    let least = if aligned.len() < 1000 { 1 } else { MIN_FEATURE_USES };
    let kept: BTreeSet<_> =
        uses.into_iter().filter(|&(_, uses)| uses >= least).map(|(feature, _)| feature).collect();
    let numbers: FxHashMap<Feature, u32> = kept.into_iter().zip(history_rows as u32..).collect();

    let mut steps = Vec::new();
    for (candidate, spelt) in aligned {
        let mut history = History::default();
        for (at, (&letter, &piece)) in candidate.letters.iter().zip(spelt).enumerate() {
            let choices = &pieces[usize::from(letter)];
            if let Some(slot) = choices.iter().position(|&choice| choice == piece) {
                let mut rows =
                    vec![(usize::from(letter) * History::KINDS + history.index()) as u32];
                rows.extend(
                    letter_features(candidate, at)
                        .iter()
                        .filter_map(|feature| numbers.get(feature)),
                );
                steps.push(Step { rows, slot, slots: choices.len(), weight: candidate.weight });
            }
            history = history.then(piece);
        }
    }

    let mut weights = vec![[0f32; SLOTS]; history_rows + numbers.len()];
    let mut squares = vec![[DAMPING; SLOTS]; weights.len()];
    let mut random = fastrand::Rng::with_seed(SEED);
    let rate = LEARNING_RATE;
    for _ in 0..EPOCHS {
        random.shuffle(&mut steps);
        for step in &steps {
            let gradient = gradient(step, &weights);
            for &row in &step.rows {
                let (weights, squares) = (&mut weights[row as usize], &mut squares[row as usize]);
                for slot in 0..SLOTS {
                    squares[slot] += gradient[slot] * gradient[slot];
                    weights[slot] -= rate * gradient[slot] / squares[slot].sqrt();
                }
            }
        }
    }
    let features =
        numbers.into_iter().map(|(feature, row)| (feature, weights[row as usize])).collect();
    weights.truncate(history_rows);
    (features, weights)
}

fn gradient(step: &Step, weights: &[Scores]) -> Scores {
    let mut scores = [0f32; SLOTS];
    for &row in &step.rows {
        scores.iter_mut().zip(&weights[row as usize]).for_each(|(score, weight)| *score += weight);
    }
    let (used, unused) = scores.split_at_mut(step.slots);
    used.iter_mut().for_each(|score| *score = score.min(40.0).exp());
    unused.fill(0.0);
    let scale = step.weight / used.iter().sum::<f32>();
    scores = scores.map(|score| score * scale);
    scores[step.slot] -= step.weight;
    scores
}

/// A trigram model of the English sides, each order smoothed by the one below.
fn letter_costs(aligned: &[Aligned]) -> Vec<u8> {
    const SMOOTHING: f32 = 5.0;
    let mut probabilities = vec![1.0 / LETTERS as f32];
    for order in 1..=3 {
        let mut counts = vec![0f32; LETTERS.pow(order)];
        for (candidate, _) in aligned {
            trigrams(&candidate.english)
                .for_each(|cell| counts[cell % LETTERS.pow(order)] += candidate.weight);
        }
        let totals: Vec<f32> = counts.chunks(LETTERS).map(|row| row.iter().sum()).collect();
        let smoothed = counts.iter().enumerate().map(|(cell, count)| {
            (count + SMOOTHING * probabilities[cell % probabilities.len()])
                / (totals[cell / LETTERS] + SMOOTHING)
        });
        probabilities = smoothed.collect();
    }
    probabilities.into_iter().map(|probability| (-probability.ln() * STEPS).round() as u8).collect()
}
