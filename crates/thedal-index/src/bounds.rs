//! Works out, for every document of a segment, a score that it cannot exceed.
//!
//! A bound is a whole number of small steps, each grade being rounded up. So an alternative's part
//! fits in a byte, and one instruction handles dozens of documents. Of a concept's dense
//! alternatives only the best counts. Its sparse ones seldom meet in a document, and are simply
//! added.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32, u16x16};

use crate::Bm25;
use crate::plan::Plan;
use crate::words::postings::{self, CEILINGS, GROUP, Postings, Sparse};

/// Documents are bounded this many at a time, so that their sums stay in the processor's cache.
const WINDOW: usize = 8192;
const HALF: usize = GROUP / 2;

/// The bounds of a group of documents.
pub type Group = [u16; GROUP];

/// The steps that each grade is worth to one clause.
type Worth = [u8; 16];

/// A query's clauses in steps.
pub struct Scale {
    /// The score of one step.
    step: f32,
    worths: Vec<Worth>,
}

impl Scale {
    pub fn new(plan: &Plan, bm25: Bm25) -> Self {
        let greatest = plan.clauses.iter().map(|clause| clause.boost).fold(0.0, f32::max);
        // No sum can then overflow, though each clause is rounded up.
        let total: f32 = plan.clauses.iter().map(|clause| clause.boost).sum();
        let room = usize::from(u16::MAX).saturating_sub(plan.clauses.len() + 64).max(1) as f32;
        let step = (greatest / 255.0).max(total / room).max(f32::MIN_POSITIVE);

        let mut shares = CEILINGS.map(|ceiling| 1.0 / (1.0 + bm25.k1() / ceiling));
        shares[15] = 1.0;
        let worth = |boost: f32| {
            let steps = |share: f32| ((boost / step * share).ceil() as u8).max(1);
            std::array::from_fn(|grade| if grade == 0 { 0 } else { steps(shares[grade]) })
        };
        let worths = plan.clauses.iter().map(|clause| worth(clause.boost)).collect();
        // The margin covers the rounding of grades and of exact scores.
        Self { step: step * 1.001, worths }
    }

    /// The most that a document with this bound scores, under the lengths that graded it.
    pub fn score(&self, bound: u16) -> f32 {
        f32::from(bound) * self.step
    }

    /// Appends the bounds of a segment's documents to `groups`.
    pub fn push_bounds(
        &self,
        plan: &Plan,
        segment: usize,
        documents: usize,
        groups: &mut Vec<Group>,
    ) {
        let lists: Vec<_> = (plan.clauses_in(segment))
            .filter_map(|(nth, terms)| {
                let postings = terms.map(|term| term.postings.clone());
                Some((nth, postings.reduce(|phrase, word| phrase.intersect(&word))?))
            })
            .collect();
        let (mut dense, mut sparse) = (Vec::new(), Vec::new());
        for (nth, postings) in &lists {
            let (concept, worth) = (plan.clauses[*nth].concept, self.worths[*nth]);
            match postings {
                Postings::Dense(bytes) => {
                    dense.push(Dense { concept, worth, grades: bytes.as_chunks().0 })
                }
                Postings::Sparse(bytes) => sparse.push((worth.map(u16::from), bytes.as_chunks().0)),
            }
        }
        let (level, count) = (Level::new(), documents.div_ceil(GROUP));
        for first in (0..count).step_by(WINDOW / GROUP) {
            let mut sums = [0; WINDOW];
            for (worth, list) in &mut sparse {
                *list = add_sparse(worth, list, &mut sums, (first * GROUP + WINDOW) as u32);
            }
            let sums = &mut sums.as_chunks_mut().0[..(count - first).min(WINDOW / GROUP)];
            for rivals in dense.chunk_by(|a, b| a.concept == b.concept) {
                dispatch!(level, simd => add_best(simd, rivals, first, sums));
            }
            groups.extend_from_slice(sums);
        }
    }
}

struct Dense<'a> {
    concept: usize,
    worth: Worth,
    grades: &'a [[u8; HALF]],
}

/// Adds the postings below `end`, and returns the others.
#[inline]
fn add_sparse<'a>(
    worth: &[u16; 16],
    mut list: &'a [Sparse],
    sums: &mut [u16; WINDOW],
    end: u32,
) -> &'a [Sparse] {
    let mut add = |posting: &Sparse| {
        let (doc, grade) = postings::unpack(posting);
        sums[doc as usize % WINDOW] += worth[usize::from(grade)];
    };
    let is_below = |posting: &Sparse| postings::unpack(posting).0 < end;
    while let Some((eight, rest)) = list.split_first_chunk::<8>().filter(|it| is_below(&it.0[7])) {
        eight.iter().for_each(&mut add);
        list = rest;
    }
    while let Some((posting, rest)) = list.split_first().filter(|it| is_below(it.0)) {
        add(posting);
        list = rest;
    }
    list
}

/// Adds each document's best among a concept's dense alternatives, from the group `first` on.
#[inline(always)]
fn add_best<S: Simd>(simd: S, rivals: &[Dense], first: usize, sums: &mut [Group]) {
    for (nth, sums) in (first..).zip(sums) {
        let (mut low, mut high) = (u8x32::splat(simd, 0), u8x32::splat(simd, 0));
        for rival in rivals {
            let worth = u8x32::block_splat(u8x16::load_array_ref(simd, &rival.worth));
            let grades = u8x32::load_array_ref(simd, &rival.grades[nth]);
            low = low.max(worth.swizzle_dyn_within_blocks(grades & 15));
            high = high.max(worth.swizzle_dyn_within_blocks(grades >> 4));
        }
        let bests: [_; 4] = {
            let ((first, second), (third, fourth)) = (low.widen(), high.widen());
            [first, second, third, fourth]
        };
        for (sums, best) in sums.as_chunks_mut().0.iter_mut().zip(bests) {
            (u16x16::load_array_ref(simd, sums) + best).store_array(sums);
        }
    }
}
