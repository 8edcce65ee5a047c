//! The index against BM25 worked out the plain way, over any history of changes.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use thedal_core::{Alternative, Concept, Document, Origin, WeightedQuery, english};
use thedal_index::{Bm25, Index, IndexWriter, Searcher};

const WORDS: [&str; 10] =
    ["rain", "Rains", "train", "dying", "die", "skies", "sky", "possibility", "the", "2019"];

/// Lengths are exact up to 40 words, so the documents here stay below that.
fn plain_scores(
    documents: &[&Document],
    query: &WeightedQuery,
    k1: f32,
    b: f32,
) -> BTreeMap<String, f32> {
    let parts = |document: &Document| {
        [document.title.as_deref().unwrap_or(""), &document.text].map(english::terms)
    };
    let frequency = |document: &Document, phrase: &[String]| {
        let in_part = |part: &Vec<String>| {
            part.windows(phrase.len()).filter(|words| *words == phrase).count()
        };
        parts(document).iter().map(in_part).sum::<usize>() as f32
    };
    let length = |document: &Document| parts(document).concat().len() as f32;
    let count = documents.len() as f32;
    let mean = documents.iter().map(|document| length(document)).sum::<f32>() / count;
    let idf = |term: &String| {
        let containing =
            documents.iter().filter(|document| parts(document).concat().contains(term)).count()
                as f32;
        (1.0 + (count - containing + 0.5) / (containing + 0.5)).ln()
    };
    let score = |document: &Document, alternative: &Alternative| {
        let phrase = english::terms(&alternative.term);
        let tf = frequency(document, &phrase);
        let saturated =
            if tf > 0.0 { tf / (tf + k1 * (1.0 - b + b * length(document) / mean)) } else { 0.0 };
        alternative.weight.sqrt() * phrase.iter().map(idf).sum::<f32>() * saturated
    };
    let total = |document: &Document| {
        let best = |concept: &Concept| {
            concept.alternatives.iter().map(|way| score(document, way)).fold(0.0, f32::max)
        };
        query.concepts.iter().map(|concept| concept.weight * best(concept)).sum::<f32>()
    };
    documents
        .iter()
        .map(|document| (document.id.clone(), total(document)))
        .filter(|(_, score)| *score > 0.0)
        .collect()
}

fn text(words: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    vec(proptest::sample::select(&WORDS[..]), words).prop_map(|words| words.join(" "))
}

fn query() -> impl Strategy<Value = WeightedQuery> {
    let alternative = (text(1..4), 0.01f32..1.0)
        .prop_map(|(term, weight)| Alternative::new(term, weight, Origin::Lexicon));
    let concept = (vec(alternative, 0..4), 0.1f32..2.0)
        .prop_map(|(ways, weight)| Concept::new("", 0..0, ways).with_weight(weight));
    vec(concept, 0..4).prop_map(WeightedQuery::new)
}

fn close(a: f32, b: f32) -> bool {
    (a - b).abs() <= 1e-4 * a.max(b)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn hits_are_what_plain_scoring_gives(
        commits in vec(vec((0..12u8, proptest::option::weighted(0.8, (text(0..4), text(0..30)))), 1..12), 1..4),
        queries in vec(query(), 6),
        (k1, b) in (0f32..3.0, 0f32..1.0),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let mut expected = BTreeMap::new();
        for changes in commits {
            let mut writer = IndexWriter::open(&folder).unwrap();
            for (id, parts) in changes {
                if let Some((title, text)) = parts {
                    let document = Document::new(id.to_string(), text).with_title(title);
                    writer.add(&document).unwrap();
                    expected.insert(id, document);
                } else {
                    prop_assert_eq!(writer.delete(&id.to_string()).unwrap(), expected.remove(&id).is_some());
                }
            }
            writer.commit().unwrap();
        }
        let index = Index::open(&folder).unwrap().with_bm25(Bm25::new(k1, b).unwrap());
        for query in queries {
            let plain = plain_scores(&expected.values().collect::<Vec<_>>(), &query, k1, b);
            let hits = index.search(&query, 100).unwrap();
            prop_assert_eq!(hits.len(), plain.len());
            prop_assert!(hits.is_sorted_by(|a, b| (a.score, &a.id) > (b.score, &b.id)));
            for hit in &hits {
                prop_assert!(close(hit.score, plain[&hit.id]));
                prop_assert!(close(hit.score, hit.explanation.iter().map(|found| found.score).sum()));
                prop_assert_eq!(hit.snippet.marked("", ""), &*hit.snippet.text);
            }
            let best: Vec<_> = index.rank(&query, 2).unwrap().into_iter().map(|hit| hit.id).collect();
            prop_assert_eq!(best, hits.into_iter().take(2).map(|hit| hit.id).collect::<Vec<_>>());
        }
    }
}

#[test]
fn long_posting_lists_score_every_document() {
    let text = |n: usize| format!("{} train the", "rain ".repeat(n % 7));
    let documents: Vec<_> = (0..9000).map(|n| Document::new(format!("{n:04}"), text(n))).collect();
    let ways = ["rain", "rain train"].map(|term| Alternative::new(term, 1.0, Origin::Lexicon));
    let query = WeightedQuery::new(ways.map(|way| Concept::new("", 0..0, vec![way])).into());
    let hits = Index::from_documents(documents).unwrap().rank(&query, usize::MAX).unwrap();

    assert_eq!(hits.len(), (0..9000).filter(|n| n % 7 > 0).count());
    for equals in hits.chunk_by(|a, b| a.score == b.score) {
        let repeats = |id: &str| id.parse::<usize>().unwrap() % 7;
        assert!(
            equals.len() >= 1285
                && equals.iter().all(|hit| repeats(&hit.id) == repeats(&equals[0].id))
        );
    }
}
