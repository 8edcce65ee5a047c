//! Finds the best documents: scores them in the order of their bounds, until no bound reaches the
//! last place. Ties go to the greater id, as in trec_eval, so the order does not depend on how the
//! index was built.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use tantivy::DocId;
use thedal_core::WeightedQuery;

use crate::bounds::Scale;
use crate::descending::Descending;
use crate::matcher::Matcher;
use crate::plan::Plan;
use crate::segment::Segment;
use crate::words::postings::{self, GROUP};
use crate::words::{length_of, record};
use crate::{Index, schema};

/// Documents are fetched this many at a time, so that they wait for memory together.
const BATCH: usize = 16;
const CACHE_LINE: usize = 64;

/// Ordered from worse to better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked<'i> {
    /// Positive numbers are in the order of their bits.
    score_bits: u32,
    id: &'i [u8],
    pub segment: usize,
    pub doc: DocId,
}

impl Ranked<'_> {
    pub fn score(&self) -> f32 {
        f32::from_bits(self.score_bits)
    }

    pub fn id(&self) -> String {
        String::from_utf8_lossy(self.id).into_owned()
    }
}

struct Leaders<'i> {
    limit: usize,
    /// No lower score can be among the best.
    floor: f32,
    ranked: BinaryHeap<Reverse<Ranked<'i>>>,
}

pub fn best<'i>(plan: &Plan, index: &'i Index, limit: usize) -> tantivy::Result<Vec<Ranked<'i>>> {
    let (scale, segments) = (Scale::new(plan, index.bm25), &index.segments);
    let count = |segment: &Segment| segment.words.lengths.len().div_ceil(GROUP);
    let (mut groups, mut firsts) =
        (Vec::with_capacity(segments.iter().map(count).sum()), Vec::new());
    for (nth, segment) in segments.iter().enumerate() {
        firsts.push(groups.len() * GROUP);
        scale.push_bounds(plan, nth, segment.words.lengths.len(), &mut groups);
        exclude(plan.query, segment, &mut groups.as_flattened_mut()[firsts[nth]..])?;
    }
    let stretches = segments.iter().flat_map(|segment| {
        segment.lengths.present().map(move |length| stretch(index, segment, length))
    });
    let greatest_stretch = stretches.fold(1.0, f32::max);

    let mut matchers: Vec<_> = (0..segments.len()).map(|nth| Matcher::new(plan, nth)).collect();
    let mut leaders = Leaders { limit, floor: f32::MIN_POSITIVE, ranked: BinaryHeap::new() };
    let mut candidates = Descending::new(groups).map(|(bound, at)| {
        let segment = firsts.partition_point(|&first| first <= at) - 1;
        (scale.score(bound), segment, (at - firsts[segment]) as DocId)
    });
    let (mut batch, mut records) = (Vec::new(), Vec::new());
    loop {
        let floor = leaders.floor;
        let hopeful = candidates.by_ref().take_while(|it| it.0 * greatest_stretch >= floor);
        batch.extend(hopeful.take(BATCH));
        if batch.is_empty() || limit == 0 {
            return Ok(leaders.ranked.into_sorted_vec().into_iter().map(|it| it.0).collect());
        }
        for (bound, nth, doc) in batch.drain(..) {
            let (segment, length) = (&segments[nth], segments[nth].words.lengths[doc as usize]);
            if bound >= floor || bound * stretch(index, segment, length) >= floor {
                records.push((nth, doc, length, segment.words.record(doc)?));
            }
        }
        for (.., record) in &records {
            black_box(record.iter().step_by(CACHE_LINE).fold(0, |all, byte| all | byte));
        }
        for (segment, doc, length, record) in records.drain(..) {
            let (id, units) = record::split(record);
            let bests = matchers[segment].bests(units, index.length_norm(length));
            let score: f32 = bests.map(|best| best.score).sum();
            if score >= leaders.floor {
                leaders.admit(Ranked { score_bits: score.to_bits(), id, segment, doc });
            }
        }
    }
}

impl<'i> Leaders<'i> {
    fn admit(&mut self, ranked: Ranked<'i>) {
        self.ranked.push(Reverse(ranked));
        if self.ranked.len() > self.limit {
            self.ranked.pop();
        }
        if let Some(Reverse(last)) = self.ranked.peek().filter(|_| self.ranked.len() == self.limit)
        {
            self.floor = last.score();
        }
    }
}

/// How many times its bound a document of this length may score. Grades were given under the usual
/// b and the segment's own mean length, and either may differ now.
fn stretch(index: &Index, segment: &Segment, length: u8) -> f32 {
    let length = length_of(length);
    let now = index.bm25.length_factor(length, index.mean_length);
    (postings::length_factor(length, segment.graded_mean) / now).max(1.0)
}

/// Takes the bounds from documents that are deleted or fail a filter.
fn exclude(query: &WeightedQuery, segment: &Segment, bounds: &mut [u16]) -> tantivy::Result<()> {
    segment.deleted.iter().for_each(|&doc| bounds[doc as usize] = 0);
    for filter in &query.filters {
        let mut next = 0;
        for doc in segment.having(&schema::filter_term(&filter.field, &filter.value))? {
            bounds[next..doc as usize].fill(0);
            next = doc as usize + 1;
        }
        bounds[next..].fill(0);
    }
    Ok(())
}
