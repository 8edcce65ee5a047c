//! Finds a query's words in a stored document, to say why it matched.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tantivy::fieldnorm::FieldNormReader;
use thedal_core::{Document, Hit, Match, english};

use crate::bm25;
use crate::plan::{Clause, Plan};
use crate::snippet::{self, Occurrence};

pub struct Explainer<'p> {
    plan: &'p Plan<'p>,
    /// By first byte: each term and its opening, which spares stemming most of a document.
    openings: Vec<Vec<(usize, &'p [u8])>>,
    /// By first byte: a bit for each second byte that an opening allows.
    seconds: [u64; 256],
    /// The term, if any, of each word that has been stemmed.
    stemmed: FxHashMap<String, Option<usize>>,
}

/// A title or text, and where the query's terms are in it.
struct Scan {
    length: u32,
    /// For each term: its positions among the words, and their bytes.
    places: Vec<Vec<(u32, Range<usize>)>>,
}

impl<'p> Explainer<'p> {
    pub fn new(plan: &'p Plan<'p>) -> Self {
        let (mut openings, mut seconds) = (vec![Vec::new(); 256], [0; 256]);
        for (position, term) in plan.terms.iter().enumerate() {
            if let opening @ [first, ..] = english::opening(&term.stem).as_bytes() {
                openings[usize::from(*first)].push((position, opening));
                seconds[usize::from(*first)] |=
                    opening.get(1).map_or(u64::MAX, |second| 1 << (second % 64));
            }
        }
        Self { plan, openings, seconds, stemmed: FxHashMap::default() }
    }

    pub fn hit(&mut self, document: Document, score: f32) -> Hit {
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

    fn scan(&mut self, text: &str) -> Scan {
        let mut scan = Scan { length: 0, places: vec![Vec::new(); self.plan.terms.len()] };
        for span in english::words(text) {
            if let Some(term) = self.term_of(&text[span.clone()]) {
                scan.places[term].push((scan.length, span));
            }
            scan.length += 1;
        }
        scan
    }

    fn term_of(&mut self, written: &str) -> Option<usize> {
        // Folding leaves two opening letters as they are, but for their case.
        if let Some(pair) =
            written.as_bytes().first_chunk().filter(|pair| pair.iter().all(u8::is_ascii_alphabetic))
        {
            let [first, second] = pair.map(|letter: u8| letter.to_ascii_lowercase());
            if self.seconds[usize::from(first)] & (1 << (second % 64)) == 0 {
                return None;
            }
        }
        let folded = english::fold(written);
        let rivals = &self.openings[usize::from(folded.bytes().next()?)];
        let opens = |(_, opening): &(usize, &[u8])| {
            folded.len() >= opening.len() && folded.bytes().zip(*opening).all(|(a, &b)| a == b)
        };
        if !rivals.iter().any(opens) {
            return None;
        }
        if let Some(&term) = self.stemmed.get(&*folded) {
            return term;
        }
        let stem = english::stem(&folded);
        let term =
            rivals.iter().map(|&(term, _)| term).find(|&term| self.plan.terms[term].stem == stem);
        self.stemmed.insert(folded.into_owned(), term);
        term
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
