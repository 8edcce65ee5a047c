//! Finds the transliterations among candidate pairs, and which Latin letters spell each native one.
//!
//! Expectation maximisation over a mixture: a pair is either spelt letter by letter, or its two
//! sides have nothing to do with each other. The letter table is the starting point.

use super::piece::Piece;

const ROUNDS: usize = 6;
/// What one letter of an unrelated word costs, as a negative logarithm.
const CHANCE_COST: f64 = 2.9;
/// The logarithm of the prior odds that a pair is unrelated.
const CHANCE_ODDS: f64 = 1.0;

pub struct Candidate {
    /// Numbers in the alphabet.
    pub letters: Vec<u8>,
    /// The letter table's spelling of each.
    pub draft: Vec<Piece>,
    pub english: Vec<u8>,
    pub weight: f32,
}

/// The probability of each piece, for each native letter.
struct Table(Vec<f32>);

impl Table {
    fn cell(letter: u8, piece: Piece) -> usize {
        usize::from(letter) * Piece::CODES + usize::from(piece.0)
    }

    fn seeded(candidates: &[Candidate], alphabet: usize) -> Self {
        let unlisted = |code: usize| {
            [0.01, 0.002, 1e-4, 1e-6][Piece((code % Piece::CODES) as u16).letters().count()]
        };
        let mut table = Self((0..alphabet * Piece::CODES).map(unlisted).collect());
        for candidate in candidates {
            for (&letter, &piece) in candidate.letters.iter().zip(&candidate.draft) {
                table.0[Self::cell(letter, piece)] = 0.7;
            }
        }
        table
    }

    /// Visits each way to spell a letter: its place, the grid points it joins, and its cell.
    fn for_each_step(
        candidate: &Candidate,
        backwards: bool,
        mut visit: impl FnMut(usize, usize, usize),
    ) {
        let (length, width) = (candidate.letters.len(), candidate.english.len() + 1);
        for nth in 0..length {
            let at = if backwards { length - 1 - nth } else { nth };
            for from in 0..width.min(at * Piece::LONGEST + 1) {
                for to in from..width.min(from + Piece::LONGEST + 1) {
                    let cell =
                        Self::cell(candidate.letters[at], Piece::new(&candidate.english[from..to]));
                    visit(at * width + from, (at + 1) * width + to, cell);
                }
            }
        }
    }

    fn grid(candidate: &Candidate) -> Vec<f64> {
        vec![0.0; (candidate.letters.len() + 1) * (candidate.english.len() + 1)]
    }

    /// Adds the candidate's expected counts, and returns how likely it is to be a transliteration.
    fn count(&self, candidate: &Candidate, counts: &mut [f32]) -> f32 {
        let (mut forward, mut backward) = (Self::grid(candidate), Self::grid(candidate));
        let end = forward.len() - 1;
        (forward[0], backward[end]) = (1.0, 1.0);
        Self::for_each_step(candidate, false, |from, to, cell| {
            forward[to] += forward[from] * f64::from(self.0[cell])
        });
        let chance = (-CHANCE_COST * candidate.english.len() as f64 + CHANCE_ODDS).exp();
        let belief = forward[end] / (forward[end] + chance);
        if belief > 0.01 {
            let scale = belief * f64::from(candidate.weight) / forward[end];
            Self::for_each_step(candidate, true, |from, to, cell| {
                let onward = backward[to] * f64::from(self.0[cell]);
                backward[from] += onward;
                counts[cell] += (forward[from] * onward * scale) as f32;
            });
        }
        belief as f32
    }

    fn best_pieces(&self, candidate: &Candidate) -> Vec<Piece> {
        let mut best: Vec<_> = Self::grid(candidate).into_iter().map(|zero| (zero, 0, 0)).collect();
        best[0].0 = 1.0;
        Self::for_each_step(candidate, false, |from, to, cell| {
            let probability = best[from].0 * f64::from(self.0[cell]);
            if probability > best[to].0 {
                best[to] = (probability, from, cell);
            }
        });
        let mut at = best.len() - 1;
        let mut pieces = vec![Piece::default(); candidate.letters.len()];
        for piece in pieces.iter_mut().rev() {
            *piece = Piece((best[at].2 % Piece::CODES) as u16);
            at = best[at].1;
        }
        pieces
    }
}

/// The candidates that are transliterations, each with the piece that spells each of its letters.
pub fn mine(candidates: Vec<Candidate>, alphabet: usize) -> Vec<(Candidate, Vec<Piece>)> {
    let mut table = Table::seeded(&candidates, alphabet);
    let mut beliefs = Vec::new();
    for _ in 0..ROUNDS {
        let mut counts = vec![0.0; table.0.len()];
        beliefs = candidates.iter().map(|candidate| table.count(candidate, &mut counts)).collect();
        for (row, counts) in table.0.chunks_mut(Piece::CODES).zip(counts.chunks(Piece::CODES)) {
            // The last round's row counts as one observation, for letters that are hardly seen.
            let total = counts.iter().sum::<f32>() + 1.0;
            row.iter_mut()
                .zip(counts)
                .for_each(|(cell, count)| *cell = ((*cell + count) / total).max(1e-12));
        }
    }
    let believed = candidates.into_iter().zip(beliefs).filter(|(_, belief)| *belief > 0.5);
    believed
        .map(|(candidate, _)| {
            let pieces = table.best_pieces(&candidate);
            (candidate, pieces)
        })
        .collect()
}
