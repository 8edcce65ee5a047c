use std::io;

use rustc_hash::FxHashMap;
use thedal_core::{Alternative, WeightedQuery, english};

use crate::segment::Segment;
use crate::words::Term;
use crate::{Error, Index, bm25};

/// Each needs a step in a bound of two bytes. The longest query that is translated has fewer.
const MAX_CLAUSES: usize = 60_000;

/// A query as it applies to one index: its words stemmed, looked up and given their idf.
pub struct Plan<'q> {
    pub query: &'q WeightedQuery,
    /// In the order of their concepts.
    pub clauses: Vec<Clause<'q>>,
    terms: Vec<QueryTerm<'q>>,
}

struct QueryTerm<'q> {
    in_segments: Vec<Option<Term<'q>>>,
    /// None if no document has the term.
    idf: Option<f32>,
}

/// An alternative that can match.
pub struct Clause<'q> {
    /// Its position in the query.
    pub concept: usize,
    pub alternative: &'q Alternative,
    /// Positions in [`Plan::terms`]; more than one make a phrase.
    terms: Vec<usize>,
    /// All of its score that does not depend on the document.
    pub boost: f32,
}

impl<'q> Plan<'q> {
    pub fn new(query: &'q WeightedQuery, index: &'q Index) -> Result<Self, Error> {
        let mut plan = Self { query, clauses: Vec::new(), terms: Vec::new() };
        let mut positions = FxHashMap::default();
        for (nth, concept) in query.concepts.iter().enumerate() {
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
                        let term = QueryTerm::look_up(&stem, &index.segments, index.len());
                        plan.terms.push(term.map_err(|cause| index.damaged(cause))?);
                    }
                    terms.push(position);
                }
                let idf: Option<f32> = terms.iter().map(|&term| plan.terms[term].idf).sum();
                if let Some(boost) = idf.map(|idf| weight * idf).filter(|&boost| boost > 0.0) {
                    plan.clauses.push(Clause { concept: nth, alternative, terms, boost });
                }
            }
        }
        if plan.clauses.len() > MAX_CLAUSES {
            return Err(Error::Invalid(format!("a query may have {MAX_CLAUSES} alternatives")));
        }
        if !plan.clauses.iter().map(|clause| clause.boost).sum::<f32>().is_finite() {
            return Err(Error::Invalid("the query's weights are too large".into()));
        }
        Ok(plan)
    }

    /// The clauses whose words all occur in a segment: their positions, and those words.
    pub fn clauses_in(
        &self,
        segment: usize,
    ) -> impl Iterator<Item = (usize, impl Iterator<Item = &Term<'q>>)> {
        self.clauses.iter().enumerate().filter_map(move |(nth, clause)| {
            let terms =
                clause.terms.iter().map(move |&term| &self.terms[term].in_segments[segment]);
            terms.clone().all(Option::is_some).then(|| (nth, terms.flatten()))
        })
    }
}

impl<'q> QueryTerm<'q> {
    fn look_up(stem: &str, segments: &'q [Segment], documents: u64) -> io::Result<Self> {
        let (mut in_segments, mut containing) = (Vec::with_capacity(segments.len()), 0);
        for segment in segments {
            let term = segment.words.term(stem)?;
            if let Some(term) = &term {
                containing +=
                    u64::from(term.containing - term.postings.count_among(&segment.deleted));
            }
            in_segments.push(term);
        }
        Ok(Self { in_segments, idf: (containing > 0).then(|| bm25::idf(containing, documents)) })
    }
}
