//! Finds a query's words and phrases in the records of one segment, and scores them exactly.

use std::ops::Range;

use crate::bm25;
use crate::plan::Plan;
use crate::words::record::{self, Unit};

/// Patterns are found by this many values of their first unit's low bits.
const SLOTS: usize = 8192;

pub struct Matcher<'p> {
    plan: &'p Plan<'p>,
    /// For each slot, one more than the position of its last pattern, or 0.
    slots: Box<[u16; SLOTS]>,
    patterns: Vec<Pattern>,
    /// The patterns' units, one after another.
    units: Vec<u8>,
    /// Of each clause; all 0 between documents.
    frequencies: Vec<u32>,
    /// The occurrences in the last document, in order.
    pub found: Vec<Found>,
    /// For each concept, the best score in the last document, and the clause that has it.
    pub bests: Vec<(f32, usize)>,
}

struct Pattern {
    clause: usize,
    first: Unit,
    later: Range<usize>,
    /// The one before it in its slot, counted as in [`Matcher::slots`].
    earlier: u16,
}

pub struct Found {
    pub clause: usize,
    pub units: Range<usize>,
}

impl<'p> Matcher<'p> {
    pub fn new(plan: &'p Plan<'p>, segment: usize) -> Self {
        let (mut slots, mut patterns, mut units) = (Box::new([0; SLOTS]), Vec::new(), Vec::new());
        for (clause, terms) in plan.clauses_in(segment) {
            let start = units.len();
            terms.for_each(|term| record::push_term(&mut units, term.number));
            let (first, later) = ([units[start], units[start + 1]], start / 2 + 1..units.len() / 2);
            patterns.push(Pattern { clause, first, later, earlier: slots[slot(first)] });
            slots[slot(first)] = patterns.len() as u16;
        }
        let (frequencies, bests) =
            (vec![0; plan.clauses.len()], vec![(0.0, 0); plan.query.concepts.len()]);
        Self { plan, slots, patterns, units, frequencies, found: Vec::new(), bests }
    }

    pub fn score(&mut self, units: &[Unit], length_norm: f32) -> f32 {
        self.find(units);
        self.bests.fill((0.0, 0));
        self.found.iter().for_each(|found| self.frequencies[found.clause] += 1);
        for &Found { clause: nth, .. } in &self.found {
            let clause = &self.plan.clauses[nth];
            let score = bm25::score(clause.boost, self.frequencies[nth], length_norm);
            let best = &mut self.bests[clause.concept];
            // Of two that score the same, the first listed.
            if (score, best.1) > (best.0, nth) {
                *best = (score, nth);
            }
        }
        self.found.iter().for_each(|found| self.frequencies[found.clause] = 0);
        self.bests.iter().map(|best| best.0).sum()
    }

    fn find(&mut self, units: &[Unit]) {
        self.found.clear();
        let all: &[Unit] = self.units.as_chunks().0;
        for (nth, some) in units.chunks(u64::BITS as usize).enumerate() {
            // Marked without a branch, which could not be predicted.
            let mark = |marks: u64, &unit: &Unit| marks * 2 + u64::from(self.slots[slot(unit)] > 0);
            let mut marks = some.iter().rfold(0, mark);
            while marks > 0 {
                let at = nth * u64::BITS as usize + marks.trailing_zeros() as usize;
                marks &= marks - 1;
                let mut next = self.slots[slot(units[at])];
                while next > 0 {
                    let Pattern { clause, first, later, earlier } =
                        &self.patterns[usize::from(next) - 1];
                    let is_whole =
                        || later.is_empty() || units[at + 1..].starts_with(&all[later.clone()]);
                    if *first == units[at] && is_whole() {
                        self.found.push(Found { clause: *clause, units: at..at + 1 + later.len() });
                    }
                    next = *earlier;
                }
            }
        }
    }
}

#[inline]
fn slot(unit: Unit) -> usize {
    usize::from(u16::from_le_bytes(unit)) % SLOTS
}
