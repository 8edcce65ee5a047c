//! The index against BM25 worked out the plain way, over any history of changes.

use std::collections::BTreeMap;

use fastrand::Rng;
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
    let parts = |document: &&Document| {
        [document.title.as_deref().unwrap_or(""), &document.text].map(english::terms)
    };
    let analysed: Vec<_> = documents.iter().map(parts).collect();
    let frequency = |parts: &[Vec<String>; 2], phrase: &[String]| {
        let in_part = |part: &Vec<String>| {
            part.windows(phrase.len()).filter(|words| *words == phrase).count()
        };
        parts.iter().map(in_part).sum::<usize>() as f32
    };
    let length = |parts: &[Vec<String>; 2]| (parts[0].len() + parts[1].len()) as f32;
    let count = documents.len() as f32;
    let mean = analysed.iter().map(length).sum::<f32>() / count;
    let idf = |term: &[String]| {
        let containing =
            analysed.iter().filter(|parts| frequency(parts, term) > 0.0).count() as f32;
        (1.0 + (count - containing + 0.5) / (containing + 0.5)).ln()
    };
    let mut totals = vec![0.0; documents.len()];
    for concept in &query.concepts {
        let mut bests = vec![0f32; documents.len()];
        for way in &concept.alternatives {
            let phrase = english::terms(&way.term);
            let weight =
                concept.weight * way.weight.sqrt() * phrase.chunks(1).map(idf).sum::<f32>();
            for (best, parts) in bests.iter_mut().zip(&analysed) {
                let (tf, norm) =
                    (frequency(parts, &phrase), k1 * (1.0 - b + b * length(parts) / mean));
                *best = best.max(if tf > 0.0 { weight * tf / (tf + norm) } else { 0.0 });
            }
        }
        totals.iter_mut().zip(bests).for_each(|(total, best)| *total += best);
    }
    let passes = |document: &Document| {
        query
            .filters
            .iter()
            .all(|filter| document.metadata.get(&filter.field) == Some(&filter.value))
    };
    (documents.iter().zip(totals))
        .filter(|(document, score)| *score > 0.0 && passes(document))
        .map(|(document, score)| (document.id.clone(), score))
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
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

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

/// A few words are in most documents, and most words in a few.
fn skewed_words(rng: &mut Rng, count: usize) -> String {
    let word = |_| format!("w{}", 400f32.powf(rng.f32()) as u32);
    (0..count).map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn pruning_returns_exactly_what_scoring_everything_does() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), Rng::with_seed(1));
    let mut documents = BTreeMap::new();
    // Each commit has documents of other lengths, and replaces a few of the earlier ones.
    for (ids, lengths) in [(0..18_000, 1..12), (17_500..19_000, 20..40), (18_950..19_100, 0..40)] {
        let mut writer = IndexWriter::open(&folder).unwrap();
        for id in ids {
            let length = rng.usize(lengths.clone());
            let document = Document::new(id.to_string(), skewed_words(&mut rng, length))
                .with_field("shelf", (id % 5).to_string());
            writer.add(&document).unwrap();
            documents.insert(id, document);
        }
        writer.commit().unwrap();
    }
    let (documents, stored) = (Vec::from_iter(documents.values()), Index::open(&folder).unwrap());
    for round in 0..60 {
        let (k1, b) = [(1.6, 0.75), (0.0, 0.5), (0.4, 0.0), (5.0, 1.0), (1.2, 0.3)][round % 5];
        let index = stored.clone().with_bm25(Bm25::new(k1, b).unwrap());
        let mut query = WeightedQuery::default();
        for _ in 0..rng.usize(1..10) {
            let ways = (0..rng.usize(1..6)).map(|_| {
                let length = [1, 1, 1, 2, 3][rng.usize(..5)];
                Alternative::new(skewed_words(&mut rng, length), rng.f32(), Origin::Lexicon)
            });
            query
                .concepts
                .push(Concept::new("", 0..0, ways.collect()).with_weight(3.0 * rng.f32()));
        }
        if round % 3 == 0 {
            query = query.with_filter("shelf", "2");
        }
        let all = index.rank(&query, usize::MAX).unwrap();
        for limit in [0, 1, 3, 10, 300] {
            assert_eq!(
                index.rank(&query, limit).unwrap(),
                all[..limit.min(all.len())],
                "{query:?}"
            );
        }
        if round < 6 {
            let plain = plain_scores(&documents, &query, k1, b);
            assert_eq!(all.len(), plain.len());
            assert!(all.iter().all(|hit| close(hit.score, plain[&hit.id])));
        }
    }
}

#[test]
fn phrases_are_found_among_very_many_distinct_words() {
    let text: String = (0..70_000).map(|n| format!("w{n} ")).collect();
    let long_word = "pneumonoultramicroscopicsilicovolcanoconiosis";
    let index = Index::from_documents([Document::new("a", text + long_word)]).unwrap();
    let snippet = |term: &str| {
        let ways = vec![Alternative::new(term, 1.0, Origin::Lexicon)];
        let hits = index.search(&WeightedQuery::new(vec![Concept::new("", 0..0, ways)]), 1);
        hits.unwrap().first().map(|hit| hit.snippet.marked("[", "]"))
    };
    for phrase in ["w5 w6", "w57342 w57343 w57344", "w65000", &format!("w69999 {long_word}")] {
        assert!(snippet(phrase).unwrap().contains(&format!("[{phrase}]")), "{phrase}");
    }
    assert_eq!(snippet("w65001 w65000"), None);
    assert_eq!(index.vocabulary().usage(long_word).count, 1);
}
