//! Finds a query's words and phrases in the records of one segment, and scores them exactly.

use std::ops::Range;

use crate::bm25;
use crate::plan::{Clause, Plan};
use crate::words::record::{self, Unit};

/// Patterns are found by this many values of their first unit's low bits.
const SLOTS: usize = 4096;

pub struct Matcher<'p> {
    plan: &'p Plan<'p>,
    /// For each slot, one more than the position of its last pattern, or 0.
    slots: Box<[u32; SLOTS]>,
    patterns: Vec<Pattern>,
    /// The patterns' units, one after another.
    units: Vec<u8>,
    openings: Vec<u32>,
    found: Vec<Found>,
}

struct Pattern {
    clause: u32,
    units: Range<usize>,
    /// The one before it in its slot, counted as in [`Matcher::slots`].
    earlier: u32,
}

/// An occurrence of a clause.
#[derive(Clone, Copy)]
pub struct Found {
    clause: u32,
    /// Its first unit in the record, and the one past its last.
    pub units: [u32; 2],
}

/// The alternative of a concept that scores best in a document.
pub struct Best<'m> {
    pub clause: &'m Clause<'m>,
    pub score: f32,
    pub occurrences: &'m [Found],
}

impl<'p> Matcher<'p> {
    pub fn new(plan: &'p Plan<'p>, segment: usize) -> Self {
        let (mut slots, mut patterns, mut units) = (Box::new([0; SLOTS]), Vec::new(), Vec::new());
        for (clause, terms) in plan.clauses_in(segment) {
            let start = units.len();
            terms.for_each(|term| record::push_term(&mut units, term.number));
            let slot = &mut slots[slot([units[start], units[start + 1]])];
            let units = start / 2..units.len() / 2;
            patterns.push(Pattern { clause: clause as u32, units, earlier: *slot });
            *slot = patterns.len() as u32;
        }
        Self { plan, slots, patterns, units, openings: Vec::new(), found: Vec::new() }
    }

    /// The best alternative of each concept that the document has, in the query's order.
    pub fn bests(&mut self, units: &[Unit], length_norm: f32) -> impl Iterator<Item = Best<'_>> {
        self.find(units);
        let clause = |found: &Found| &self.plan.clauses[found.clause as usize];
        let concepts = self.found.chunk_by(move |a, b| clause(a).concept == clause(b).concept);
        concepts.filter_map(move |found| {
            let alternatives = found.chunk_by(|a, b| a.clause == b.clause).map(|occurrences| {
                let clause = clause(&occurrences[0]);
                let score = bm25::score(clause.boost, occurrences.len() as u32, length_norm);
                Best { clause, score, occurrences }
            });
            alternatives.reduce(|best, other| if other.score > best.score { other } else { best })
        })
    }

    fn find(&mut self, units: &[Unit]) {
        self.openings.resize(units.len().max(self.openings.len()), 0);
        let (openings, mut count) = (&mut self.openings[..], 0);
        for (at, &unit) in (0..).zip(units) {
            // Without a branch, which could not be predicted.
            openings[count] = at;
            count += usize::from(self.slots[slot(unit)] > 0);
        }
        self.found.clear();
        let all: &[Unit] = self.units.as_chunks().0;
        for &at in &openings[..count] {
            let rest = &units[at as usize..];
            let mut next = self.slots[slot(rest[0])];
            while let Some(pattern) = next.checked_sub(1).map(|nth| &self.patterns[nth as usize]) {
                let sought = &all[pattern.units.clone()];
                if sought.len() <= rest.len() && sought.iter().zip(rest).all(|(a, b)| a == b) {
                    let units = [at, at + sought.len() as u32];
                    self.found.push(Found { clause: pattern.clause, units });
                }
                next = pattern.earlier;
            }
        }
        self.found.sort_unstable_by_key(|found| found.clause);
    }
}

#[inline]
fn slot(unit: Unit) -> usize {
    usize::from(u16::from_le_bytes(unit)) % SLOTS
}
