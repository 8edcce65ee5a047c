//! Beam search for the native words that some Latin letters may spell. A word's cost is that of its
//! letters in the language, and of spelling them so.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use thedal_nlp::letters::write_up;
use thedal_nlp::normalize;

use crate::ngrams::{BOUNDARY, NGrams, Recent, either};
use crate::transliterate::ByEar;

/// The most Latin letters that spell one native letter.
const LONGEST_PIECE: usize = 3;
const BEAM_WIDTH: usize = 10;
/// A hypothesis that costs this much more than the best is given up.
const BEAM_RANGE: f32 = 6.5;
/// How much less than usual a spelling is allowed to cost in a context that suits it.
const CONTEXT_GAIN: f32 = 1.5;

/// A letter and one of its spellings, as symbols.
#[derive(Clone, Copy)]
struct Unit {
    letter: u8,
    piece: u8,
    /// About the least that the spelling costs in any context, to give up on it early.
    least_cost: f32,
}

pub struct Decoder {
    pub by_ear: ByEar,
    pub native_letters: NGrams,
    /// By their Latin letters. English queries never need them.
    units: OnceLock<FxHashMap<Vec<u8>, Vec<Unit>>>,
}

#[derive(Clone, Copy, Default)]
struct Hypothesis {
    cost: f32,
    letters: Recent,
    units: Recent,
    /// Its last letter's place in the trail; 0 for no letters.
    end: u32,
}

/// The hypotheses that have read the same Latin letters.
#[derive(Clone)]
struct Beam {
    hypotheses: Vec<Hypothesis>,
    limit: f32,
}

struct Search<'a> {
    decoder: &'a Decoder,
    beams: Vec<Beam>,
    /// Each letter written, after the place of the one before it.
    trail: Vec<(u32, u8)>,
}

impl Decoder {
    pub fn new(by_ear: ByEar, native_letters: NGrams) -> Self {
        Self { by_ear, native_letters, units: OnceLock::new() }
    }

    /// Normalised words with their costs, best first.
    pub fn decode(&self, latin: &[u8]) -> Vec<(String, f32)> {
        let empty = Beam { hypotheses: Vec::new(), limit: f32::INFINITY };
        let mut search =
            Search { decoder: self, beams: vec![empty; latin.len() + 1], trail: vec![(0, 0)] };
        search.trail.reserve(latin.len() * BEAM_WIDTH * 2);
        search.beams[0].hypotheses.push(Hypothesis::default());
        let silent = self.units(b"");
        for at in 0..=latin.len() {
            // A letter may be silent, but not two in a row.
            search.extend(at, &[(at, silent)]);
            let ends = at + 1..=latin.len().min(at + LONGEST_PIECE);
            let pieces: Vec<_> = ends.map(|end| (end, self.units(&latin[at..end]))).collect();
            search.extend(at, &pieces);
        }
        search.finish()
    }

    fn units(&self, latin: &[u8]) -> &[Unit] {
        let units = self.units.get_or_init(|| {
            let mut units = FxHashMap::<_, Vec<_>>::default();
            for (spellings, letter) in self.by_ear.spellings.iter().zip(1..) {
                // No string holds a letter twice running, so this context is the letter alone.
                let alone = self.by_ear.ngrams.after(Recent::default().then(letter).then(letter));
                for spelling in spellings {
                    let least_cost = (alone.cost(spelling.symbol) - CONTEXT_GAIN).max(0.0);
                    let unit = Unit { letter, piece: spelling.symbol, least_cost };
                    units.entry(spelling.latin.clone().into_bytes()).or_default().push(unit);
                }
            }
            for units in units.values_mut() {
                units.sort_by(|a, b| a.least_cost.total_cmp(&b.least_cost));
            }
            units
        });
        units.get(latin).map_or(&[], Vec::as_slice)
    }
}

impl Search<'_> {
    /// Adds a letter to the hypotheses at one place, for each list of units and where they end.
    fn extend(&mut self, at: usize, pieces: &[(usize, &[Unit])]) {
        let Decoder { by_ear, native_letters, .. } = self.decoder;
        self.beams[at].prune();
        for nth in 0..self.beams[at].hypotheses.len() {
            let from = self.beams[at].hypotheses[nth];
            let expected = native_letters.after(from.letters).costs();
            for &(end, units) in pieces {
                let beam = &mut self.beams[end];
                for unit in units {
                    if from.cost + unit.least_cost > beam.limit {
                        break;
                    }
                    let mut cost = from.cost + expected(unit.letter);
                    if cost + unit.least_cost > beam.limit {
                        continue;
                    }
                    let units = from.units.then(unit.letter);
                    cost += by_ear.ngrams.after(units).cost(unit.piece);
                    if cost <= beam.limit {
                        beam.limit = beam.limit.min(cost + BEAM_RANGE);
                        beam.add(Hypothesis {
                            cost,
                            letters: from.letters.then(unit.letter),
                            units: units.then(unit.piece),
                            end: self.trail.len() as u32,
                        });
                        self.trail.push((from.end, unit.letter));
                    }
                }
            }
        }
    }

    fn finish(mut self) -> Vec<(String, f32)> {
        let Decoder { by_ear, native_letters, .. } = self.decoder;
        let hypotheses = self.beams.pop().map(|beam| beam.hypotheses).unwrap_or_default();
        let written = hypotheses.iter().map(|found| {
            let places =
                std::iter::successors(Some(found.end), |&at| Some(self.trail[at as usize].0));
            let letter = |at: u32| by_ear.alphabet[usize::from(self.trail[at as usize].1) - 1];
            let mut letters: Vec<_> = places.take_while(|&at| at != 0).map(letter).collect();
            letters.reverse();
            let cost = found.cost + native_letters.after(found.letters).cost(BOUNDARY);
            (normalize(&write_up(&letters)), cost)
        });
        let mut words: Vec<_> = written.collect();
        words.sort_by(|a, b| a.1.total_cmp(&b.1));
        words
    }
}

impl Beam {
    /// Of two that end in the same sixteen letters, keeps the better with the probability of both.
    fn add(&mut self, new: Hypothesis) {
        match self.hypotheses.iter_mut().find(|known| known.letters == new.letters) {
            Some(known) => {
                let better = if new.cost < known.cost { new } else { *known };
                *known = Hypothesis { cost: either(known.cost, new.cost), ..better };
            }
            None => self.hypotheses.push(new),
        }
    }

    fn prune(&mut self) {
        self.hypotheses.retain(|found| found.cost <= self.limit);
        self.hypotheses.sort_unstable_by(|a, b| a.cost.total_cmp(&b.cost));
        self.hypotheses.truncate(BEAM_WIDTH);
        if let Some(last) = self.hypotheses.get(BEAM_WIDTH - 1) {
            self.limit = last.cost;
        }
    }
}
