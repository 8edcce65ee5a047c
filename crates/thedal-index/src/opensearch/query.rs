//! The weighted query in OpenSearch's query language.

use serde_json::{Value, json};
use thedal_core::{Alternative, WeightedQuery, english};

use super::forms::Forms;
use crate::Error;

/// What a word's other fields add to its best one.
const OTHER_FIELDS: f64 = 0.3;

/// One way to match a concept.
pub struct Clause<'q> {
    /// The concept's position in the query.
    pub concept: usize,
    pub alternative: &'q Alternative,
    /// The alternative, or another form of it.
    text: String,
    boost: f32,
}

/// The clauses that fit the limit, in the order of their concepts. Each counts once a field.
pub fn clauses<'q>(
    query: &'q WeightedQuery,
    forms: Option<&Forms>,
    fields: usize,
    max_clauses: usize,
) -> Result<Vec<Clause<'q>>, Error> {
    let mut ranked = Vec::new();
    for (position, concept) in query.concepts.iter().enumerate() {
        let mut own = Vec::new();
        for alternative in &concept.alternatives {
            let weight = crate::plan::weight(concept, alternative)?;
            let term = &alternative.term;
            if weight > 0.0 && english::words(term).next().is_some() {
                let texts = forms.map_or_else(|| vec![(term.clone(), 1.0)], |forms| forms.of(term));
                own.extend(texts.into_iter().map(|(text, share)| Clause {
                    concept: position,
                    alternative,
                    text,
                    boost: weight * share,
                }));
            }
        }
        own.sort_by(|a, b| b.boost.total_cmp(&a.boost));
        ranked.extend(own.into_iter().enumerate().map(|(rank, clause)| (rank > 0, clause)));
    }
    // Every concept keeps its best clause before any keeps a second.
    ranked.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.boost.total_cmp(&a.1.boost)));
    ranked.truncate((max_clauses.saturating_sub(query.filters.len()) / fields).max(1));
    let mut clauses: Vec<_> = ranked.into_iter().map(|(_, clause)| clause).collect();
    clauses.sort_by_key(|clause| clause.concept);
    Ok(clauses)
}

/// The sum over concepts of each one's best clause. If `is_named`, a hit lists the clauses that it
/// matched, by their positions.
pub fn to_json(
    clauses: &[Clause],
    fields: &[String],
    filters: Vec<Value>,
    is_named: bool,
) -> Value {
    let numbered: Vec<_> = clauses.iter().enumerate().collect();
    let concept = |own: &[(usize, &Clause)]| {
        let queries =
            own.iter().map(|(at, clause)| clause.to_json(fields, is_named.then_some(*at)));
        json!({ "dis_max": { "queries": queries.collect::<Value>() } })
    };
    let concepts: Vec<_> =
        numbered.chunk_by(|a, b| a.1.concept == b.1.concept).map(concept).collect();
    if concepts.is_empty() {
        return json!({ "match_none": {} });
    }
    let mut query = json!({ "bool": { "minimum_should_match": 1 } });
    query["bool"]["should"] = concepts.into();
    if !filters.is_empty() {
        query["bool"]["filter"] = filters.into();
    }
    query
}

impl Clause<'_> {
    /// `multi_match` puts the text through each field's own analyser, and has no syntax.
    fn to_json(&self, fields: &[String], name: Option<usize>) -> Value {
        let boost = (f64::from(self.boost) * 1e7).round() / 1e7;
        let mut matching = json!({ "query": self.text, "fields": fields, "boost": boost });
        if english::words(&self.text).nth(1).is_some() {
            // Leniency lets a field without positions pass over a phrase.
            (matching["type"], matching["lenient"]) = ("phrase".into(), true.into());
        } else {
            // An analyser may cut one word into several.
            matching["operator"] = "and".into();
        }
        if fields.len() > 1 {
            matching["tie_breaker"] = OTHER_FIELDS.into();
        }
        if let Some(name) = name {
            matching["_name"] = name.to_string().into();
        }
        Value::from_iter([("multi_match", matching)])
    }
}
