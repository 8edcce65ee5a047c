//! Says why a document matched, and where.

use thedal_core::{Hit, Match, english};

use crate::Index;
use crate::matcher::Matcher;
use crate::plan::Plan;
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

    let (mut hit, mut found) = (Hit::new(document.id, ranked.score()), Vec::new());
    for (nth, best) in matcher.bests(units, norm).enumerate() {
        found.extend(best.occurrences.iter().map(|it| (it.units.map(|at| at as usize), nth)));
        let (source, way) =
            (&plan.query.concepts[best.clause.concept].source, best.clause.alternative);
        let (source, term) = (source.clone(), way.term.clone());
        hit.explanation.push(Match { source, term, origin: way.origin, score: best.score });
    }
    let worth: Vec<_> = hit.explanation.iter().map(|found| found.score).collect();
    hit.snippet = snippet::best(&document.text, in_text(found, units, &document.text), &worth);
    (hit.title, hit.metadata) = (document.title, document.metadata);
    Ok(hit)
}

/// Turns ranges of a record's units into bytes of the text, and drops those in the title.
fn in_text(mut found: Vec<([usize; 2], usize)>, units: &[Unit], text: &str) -> Vec<Occurrence> {
    let mut at = record::text_start(units);
    found.retain(|&([start, _], _)| start >= at);
    found.sort_unstable();
    let (mut words, mut spans, mut first) = (english::words(text), Vec::new(), 0);
    let occurrences = found.into_iter().filter_map(|([start, end], concept)| {
        first += record::count(&units[std::mem::replace(&mut at, start)..start]);
        let past = first + record::count(&units[start..end]);
        spans.extend(words.by_ref().take(past.saturating_sub(spans.len())));
        Some(Occurrence { span: spans.get(first)?.start..spans.get(past - 1)?.end, concept })
    });
    occurrences.collect()
}
