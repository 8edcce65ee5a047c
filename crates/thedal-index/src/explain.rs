//! Finds a query's words in a stored document, to say why it matched.

use std::ops::Range;

use tantivy::fieldnorm::FieldNormReader;
use thedal_core::{Document, Hit, Match, english};

use crate::bm25;
use crate::plan::{Clause, Plan};
use crate::snippet::{self, Occurrence};

pub struct Explainer<'p> {
    plan: &'p Plan<'p>,
    /// By first byte: each term and its opening, which spares stemming most of a document.
    openings: Vec<Vec<(usize, &'p [u8])>>,
}

/// A title or text, and where the query's terms are in it.
struct Scan {
    length: u32,
    /// For each term: its positions among the words, and their bytes.
    places: Vec<Vec<(u32, Range<usize>)>>,
}

impl<'p> Explainer<'p> {
    pub fn new(plan: &'p Plan<'p>) -> Self {
        let mut openings = vec![Vec::new(); 256];
        for (position, term) in plan.terms.iter().enumerate() {
            if let opening @ [first, ..] = english::opening(&term.stem).as_bytes() {
                openings[usize::from(*first)].push((position, opening));
            }
        }
        Self { plan, openings }
    }

    pub fn hit(&self, document: Document, score: f32) -> Hit {
        let title = self.scan(document.title.as_deref().unwrap_or_default());
        let text = self.scan(&document.text);
        let length = FieldNormReader::fieldnorm_to_id(title.length + text.length);
        let norm = self.plan.length_norms[usize::from(length)];

        let mut hit = Hit::new(document.id, score);
        let mut occurrences = Vec::new();
        for (concept, clauses) in &self.plan.concepts {
            let scored = clauses.iter().filter_map(|clause| {
                let frequency = title.find(clause).count() + text.find(clause).count();
                (frequency > 0).then(|| (clause, bm25::score(clause.boost, frequency as u32, norm)))
            });
            let Some((clause, score)) = scored.rev().max_by(|a, b| a.1.total_cmp(&b.1)) else {
                continue;
            };
            let concept_number = hit.explanation.len();
            occurrences
                .extend(text.find(clause).map(|span| Occurrence { span, concept: concept_number }));
            let (term, origin) = (clause.alternative.term.clone(), clause.alternative.origin);
            hit.explanation.push(Match { source: concept.source.clone(), term, origin, score });
        }
        let worth: Vec<_> = hit.explanation.iter().map(|found| found.score).collect();
        hit.snippet = snippet::best(&document.text, occurrences, &worth);
        (hit.title, hit.metadata) = (document.title, document.metadata);
        hit
    }

    fn scan(&self, text: &str) -> Scan {
        let mut scan = Scan { length: 0, places: vec![Vec::new(); self.plan.terms.len()] };
        for span in english::words(text) {
            let folded = english::fold(&text[span.clone()]);
            let rivals = &self.openings[usize::from(folded.bytes().next().unwrap_or(0))];
            if rivals.iter().any(|(_, opening)| {
                folded.len() >= opening.len() && folded.bytes().zip(*opening).all(|(a, &b)| a == b)
            }) {
                let stem = english::stem(&folded);
                if let Some(&(term, _)) =
                    rivals.iter().find(|&&(term, _)| self.plan.terms[term].stem == stem)
                {
                    scan.places[term].push((scan.length, span));
                }
            }
            scan.length += 1;
        }
        scan
    }
}

impl Scan {
    /// The bytes of each occurrence of the word or phrase.
    fn find(&self, clause: &Clause) -> impl Iterator<Item = Range<usize>> {
        self.places[clause.terms[0]].iter().filter_map(|(first, span)| {
            let mut end = span.end;
            for (&term, position) in clause.terms.iter().zip(*first..).skip(1) {
                let places = &self.places[term];
                end = places[places.binary_search_by_key(&position, |place| place.0).ok()?].1.end;
            }
            Some(span.start..end)
        })
    }
}
