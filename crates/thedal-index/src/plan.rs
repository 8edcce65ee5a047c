use rustc_hash::FxHashMap;
use tantivy::Term;
use tantivy::postings::TermInfo;
use tantivy::schema::IndexRecordOption;
use thedal_core::{Alternative, Concept, WeightedQuery, english};

use crate::{Error, bm25, schema};

/// A query as it applies to one index: its words stemmed, looked up and given their idf.
pub struct Plan<'q> {
    pub terms: Vec<QueryTerm>,
    pub concepts: Vec<(&'q Concept, Vec<Clause<'q>>)>,
    pub filters: Vec<Term>,
    pub length_norms: [f32; 256],
}

pub struct QueryTerm {
    pub stem: String,
    /// Where each segment keeps its postings.
    pub postings: Vec<Option<TermInfo>>,
    /// None if no document has the term.
    idf: Option<f32>,
}

/// An alternative that can match.
pub struct Clause<'q> {
    pub alternative: &'q Alternative,
    /// Positions in [`Plan::terms`]; more than one make a phrase.
    pub terms: Vec<usize>,
    /// All of its score that does not depend on the document.
    pub boost: f32,
}

impl<'q> Plan<'q> {
    pub fn new(
        query: &'q WeightedQuery,
        searcher: &tantivy::Searcher,
        length_norms: [f32; 256],
    ) -> Result<Self, Error> {
        let filters =
            query.filters.iter().map(|filter| schema::filter_term(&filter.field, &filter.value));
        let mut plan = Self {
            terms: Vec::new(),
            concepts: Vec::new(),
            filters: filters.collect(),
            length_norms,
        };
        let mut positions = FxHashMap::default();
        for concept in &query.concepts {
            let mut clauses = Vec::new();
            for alternative in &concept.alternatives {
                let weight = concept.weight * alternative.weight.sqrt();
                if !weight.is_finite() || weight < 0.0 {
                    let source = &concept.source;
                    return Err(Error::Invalid(format!(
                        "a weight of {source:?} is negative or not a number"
                    )));
                }
                let mut terms = Vec::new();
                for stem in english::terms(&alternative.term) {
                    let position = *positions.entry(stem.clone()).or_insert(plan.terms.len());
                    if position == plan.terms.len() {
                        plan.terms.push(QueryTerm::look_up(stem, searcher)?);
                    }
                    terms.push(position);
                }
                let idf: Option<f32> = terms.iter().map(|&term| plan.terms[term].idf).sum();
                if let Some(boost) = idf.map(|idf| weight * idf).filter(|&boost| boost > 0.0) {
                    clauses.push(Clause { alternative, terms, boost });
                }
            }
            plan.concepts.push((concept, clauses));
        }
        Ok(plan)
    }
}

impl QueryTerm {
    fn look_up(stem: String, searcher: &tantivy::Searcher) -> Result<Self, Error> {
        let term = Term::from_field_text(schema::WORDS, &stem);
        let (mut postings, mut containing) = (Vec::new(), 0);
        for segment in searcher.segment_readers() {
            let words = segment.inverted_index(schema::WORDS)?;
            let info = words.get_term_info(&term)?;
            containing += u64::from(match (&info, segment.alive_bitset()) {
                (Some(info), Some(alive)) => words
                    .read_postings_from_terminfo(info, IndexRecordOption::Basic)?
                    .doc_freq_given_deletes(alive),
                (Some(info), None) => info.doc_freq,
                (None, _) => 0,
            });
            postings.push(info);
        }
        let idf = (containing > 0).then(|| bm25::idf(containing, searcher.num_docs()));
        Ok(Self { stem, postings, idf })
    }
}
