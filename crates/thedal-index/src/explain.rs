//! Says why a document matched, and where.

use std::ops::Range;

use thedal_core::{Hit, Match, english};

use crate::Index;
use crate::matcher::Matcher;
use crate::plan::{Clause, Plan};
use crate::ranking::Ranked;
use crate::snippet::{self, Occurrence};
use crate::words::record::{self, Unit};

pub fn hits(plan: &Plan, index: &Index, ranked: &[Ranked]) -> tantivy::Result<Vec<Hit>> {
    let mut matchers: Vec<_> = index.segments.iter().map(|_| None).collect();
    let explained = ranked.iter().map(|ranked| {
        let matcher =
            matchers[ranked.segment].get_or_insert_with(|| Matcher::new(plan, ranked.segment));
        hit(plan, index, matcher, ranked)
    });
    explained.collect()
}

fn hit(plan: &Plan, index: &Index, matcher: &mut Matcher, ranked: &Ranked) -> tantivy::Result<Hit> {
    let segment = &index.segments[ranked.segment];
    let (document, record) = (segment.document(ranked.doc)?, segment.words.record(ranked.doc)?);
    let norm = index.length_norm(segment.words.lengths[ranked.doc as usize]);
    let (_, units) = record::split(record);

    let mut hit = Hit::new(document.id, matcher.score(units, norm));
    for &(score, clause) in matcher.bests.iter().filter(|best| best.0 > 0.0) {
        let Clause { concept, alternative, .. } = plan.clauses[clause];
        let (source, term) =
            (plan.query.concepts[concept].source.clone(), alternative.term.clone());
        hit.explanation.push(Match { source, term, origin: alternative.origin, score });
    }
    let marked = matcher.found.iter().filter_map(|found| {
        let concept = plan.clauses[found.clause].concept;
        (matcher.bests[concept].1 == found.clause).then(|| (found.units.clone(), concept))
    });
    let worth: Vec<_> = matcher.bests.iter().map(|best| best.0).collect();
    hit.snippet = snippet::best(&document.text, in_text(marked, units, &document.text), &worth);
    (hit.title, hit.metadata) = (document.title, document.metadata);
    Ok(hit)
}

/// Turns ranges of a record's units, in order, into bytes of the text. Those in the title drop out.
fn in_text(
    marked: impl Iterator<Item = (Range<usize>, usize)>,
    units: &[Unit],
    text: &str,
) -> Vec<Occurrence> {
    let text_start = record::text_start(units);
    let (mut words, mut spans, mut at, mut first) =
        (english::words(text), Vec::new(), text_start, 0);
    let occurrences =
        marked.filter(|it| it.0.start >= text_start).filter_map(|(range, concept)| {
            first += record::count(&units[std::mem::replace(&mut at, range.start)..range.start]);
            let past = first + record::count(&units[range]);
            spans.extend(words.by_ref().take(past.saturating_sub(spans.len())));
            Some(Occurrence { span: spans.get(first)?.start..spans.get(past - 1)?.end, concept })
        });
    occurrences.collect()
}
