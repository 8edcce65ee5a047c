//! Says why a hit matched. The server scores each clause, and the marks are found here, so that
//! snippets read as the embedded index's do.

use std::ops::Range;

use serde_json::Value;
use thedal_core::{Document, Hit, Match, WeightedQuery, english};

use super::query::Clause;
use crate::snippet::{self, Occurrence};

/// `matched` holds the score of each clause that the document matches, by the clause's position.
pub fn explained(
    document: Document,
    score: f32,
    matched: &Value,
    query: &WeightedQuery,
    clauses: &[Clause],
) -> Hit {
    let scored =
        |(at, clause): (usize, _)| Some((clause, matched[at.to_string()].as_f64()? as f32));
    let scored: Vec<(&Clause, f32)> = clauses.iter().enumerate().filter_map(scored).collect();
    let words: Vec<_> = english::words(&document.text)
        .map(|span| (english::fold(&document.text[span.clone()]), span))
        .collect();

    let (mut hit, mut occurrences) = (Hit::new(document.id, score), Vec::new());
    for rivals in scored.chunk_by(|a, b| a.0.concept == b.0.concept) {
        let best = rivals.iter().rev().max_by(|a, b| a.1.total_cmp(&b.1));
        let &(clause, score) = best.expect("a chunk is never empty");
        let (term, concept) = (clause.alternative.term.clone(), hit.explanation.len());
        occurrences.extend(find(&term, &words).map(|span| Occurrence { span, concept }));
        let source = query.concepts[clause.concept].source.clone();
        hit.explanation.push(Match { source, term, origin: clause.alternative.origin, score });
    }
    let worth: Vec<_> = hit.explanation.iter().map(|found| found.score).collect();
    hit.snippet = snippet::best(&document.text, occurrences, &worth);
    (hit.title, hit.metadata) = (document.title, document.metadata);
    hit
}

/// The bytes of each occurrence of a word or phrase among folded words.
fn find<'a>(
    term: &str,
    words: &'a [(impl AsRef<str>, Range<usize>)],
) -> impl Iterator<Item = Range<usize>> + 'a {
    let stems = english::terms(term);
    let openings: Vec<_> = stems.iter().map(|stem| english::opening(stem).to_owned()).collect();
    words.windows(stems.len()).filter_map(move |run| {
        let matches = run.iter().zip(&stems).zip(&openings).all(|(((word, _), stem), opening)| {
            word.as_ref().starts_with(opening) && english::stem(word.as_ref()) == *stem
        });
        matches.then(|| run[0].1.start..run[run.len() - 1].1.end)
    })
}
