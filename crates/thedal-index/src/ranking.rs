//! Finds the best documents. Ties go to the greater id, as in trec_eval, so the order does not
//! depend on how the index was built.

use tantivy::columnar::StrColumn;
use tantivy::postings::SegmentPostings;
use tantivy::schema::IndexRecordOption;
use tantivy::{DocAddress, DocId, SegmentReader};

use crate::plan::Plan;
use crate::postings::{Cursor, reaches};
use crate::{Error, bm25, schema};

/// Documents are scored this many at a time, so that their scores stay in the processor's cache.
const WINDOW: usize = 2048;

pub struct Ranked {
    pub id: String,
    pub score: f32,
    pub address: DocAddress,
}

pub fn best(plan: &Plan, searcher: &tantivy::Searcher, limit: usize) -> Result<Vec<Ranked>, Error> {
    let mut ranked: Vec<Ranked> = Vec::new();
    for (ordinal, segment) in searcher.segment_readers().iter().enumerate().filter(|_| limit > 0) {
        let Some(mut filters) = open_filters(plan, segment)? else { continue };
        let ids = segment.fast_fields().str(schema::ID_NAME)?;
        let ids = ids.ok_or_else(|| Error::Storage("a segment has no ids".into()))?;
        let floor = ranked.get(limit - 1).map_or(f32::MIN_POSITIVE, |last| last.score);
        let mut leaders = Leaders { limit, floor, entries: Vec::new() };
        score_segment(plan, segment, ordinal, |doc, score| {
            if score >= leaders.floor
                && !segment.is_deleted(doc)
                && filters.iter_mut().all(|filter| reaches(filter, doc))
            {
                leaders.offer(Entry { score, id_rank: ids.ords().first(doc).unwrap_or(0), doc });
            }
        })?;
        leaders.name_into(&ids, ordinal as u32, &mut ranked)?;
        ranked.sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then_with(|| b.id.cmp(&a.id)));
        ranked.truncate(limit);
    }
    Ok(ranked)
}

/// The documents that pass each filter; None if some filter passes none.
fn open_filters(
    plan: &Plan,
    segment: &SegmentReader,
) -> Result<Option<Vec<SegmentPostings>>, Error> {
    let open = |term: &tantivy::Term| {
        Ok(segment.inverted_index(term.field())?.read_postings(term, IndexRecordOption::Basic)?)
    };
    plan.filters.iter().map(open).collect()
}

/// Visits every document of the segment in order, with its score.
fn score_segment(
    plan: &Plan,
    segment: &SegmentReader,
    ordinal: usize,
    mut visit: impl FnMut(DocId, f32),
) -> Result<(), Error> {
    let words = segment.inverted_index(schema::WORDS)?;
    let lengths = segment.get_fieldnorms_reader(schema::WORDS)?;
    let mut concepts = Vec::new();
    for (_, clauses) in &plan.concepts {
        let mut cursors = Vec::new();
        for clause in clauses {
            let terms =
                clause.terms.iter().map(|&term| plan.terms[term].postings[ordinal].as_ref());
            if let Some(terms) = terms.collect::<Option<Vec<_>>>() {
                cursors.push((clause.boost, Cursor::open(&words, &terms)?));
            }
        }
        concepts.push(cursors);
    }
    concepts.retain(|cursors| !cursors.is_empty());

    let (mut totals, mut bests) = ([0f32; WINDOW], [0f32; WINDOW]);
    for start in (0..segment.max_doc()).step_by(WINDOW) {
        let end = segment.max_doc().min(start + WINDOW as u32);
        for cursors in &mut concepts {
            for (boost, cursor) in cursors {
                cursor.take_below(end, |doc, frequency| {
                    let norm = plan.length_norms[usize::from(lengths.fieldnorm_id(doc))];
                    let best = &mut bests[doc as usize % WINDOW];
                    *best = best.max(bm25::score(*boost, frequency, norm));
                });
            }
            totals
                .iter_mut()
                .zip(&mut bests)
                .for_each(|(total, best)| *total += std::mem::take(best));
        }
        (start..end).zip(&mut totals).for_each(|(doc, total)| visit(doc, std::mem::take(total)));
    }
    Ok(())
}

struct Entry {
    score: f32,
    /// The id's place in the segment's sorted ids.
    id_rank: u64,
    doc: DocId,
}

/// A segment's best documents so far.
struct Leaders {
    limit: usize,
    /// No lower score can be among the best.
    floor: f32,
    entries: Vec<Entry>,
}

impl Leaders {
    fn offer(&mut self, entry: Entry) {
        self.entries.push(entry);
        if self.entries.len() >= self.limit.saturating_mul(2) {
            self.trim();
        }
    }

    fn trim(&mut self) {
        if self.entries.len() > self.limit {
            let (_, last, _) = self.entries.select_nth_unstable_by(self.limit - 1, |a, b| {
                b.score.total_cmp(&a.score).then(b.id_rank.cmp(&a.id_rank))
            });
            self.floor = last.score;
            self.entries.truncate(self.limit);
        }
    }

    fn name_into(
        mut self,
        ids: &StrColumn,
        segment: u32,
        ranked: &mut Vec<Ranked>,
    ) -> Result<(), Error> {
        self.trim();
        self.entries.sort_unstable_by_key(|entry| entry.id_rank);
        let ranks: Vec<_> = self.entries.iter().map(|entry| entry.id_rank).collect();
        let mut entries = self.entries.iter();
        ids.dictionary().sorted_ords_to_term_cb(&ranks, |id| {
            ranked.extend(entries.next().map(|entry| Ranked {
                id: String::from_utf8_lossy(id).into_owned(),
                score: entry.score,
                address: DocAddress::new(segment, entry.doc),
            }));
        })?;
        Ok(())
    }
}
