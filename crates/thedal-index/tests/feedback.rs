//! Pseudo-relevance feedback.

use thedal_core::{Alternative, Concept, Document, Origin, WeightedQuery};
use thedal_index::{Expander, Feedback, Index, Searcher};

const ALWAYS: Feedback =
    Feedback { documents: 10, terms: 30, weight: 0.5, reweighting: 0.5, selective: false };

fn index() -> Index {
    let texts = [
        ("a", "north", "The river bank flooded over a levee."),
        ("b", "north", "A river bank levee fell in 1999."),
        ("c", "south", "The river bank eroded near the mangrove."),
        ("d", "south", "Mangrove roots hold a river bank."),
        ("e", "north", "Engineers raised the levee."),
        (
            "f",
            "north",
            "The shop cut its prices, and the lender its rates, in a long and quiet week.",
        ),
        ("g", "south", "The match ended in a draw, after a day on which neither side took a risk."),
    ];
    let document = |(id, region, text)| Document::new(id, text).with_field("region", region);
    Index::from_documents(texts.map(document)).unwrap()
}

fn query(concepts: &[&[(&str, f32)]], origin: Origin) -> WeightedQuery {
    let concept = |ways: &&[(&str, f32)]| {
        let ways = ways.iter().map(|&(term, weight)| Alternative::new(term, weight, origin));
        Concept::new("word", 0..4, ways.collect())
    };
    WeightedQuery::new(concepts.iter().map(concept).collect())
}

fn added(query: &WeightedQuery) -> Vec<&str> {
    let added = query.concepts.iter().filter(|concept| concept.source.is_empty());
    added.map(|concept| concept.alternatives[0].term.as_str()).collect()
}

#[test]
fn shared_content_words_are_added_and_find_more() {
    let (index, mut query) = (index(), query(&[&[("river", 1.0)]], Origin::Lexicon));
    let note = Feedback::default().expand(&mut query, &index).unwrap();
    let mut words = added(&query);
    assert!(note.ends_with(&format!("added {}.", words.join(", "))), "{note}");
    words.sort_unstable();
    assert_eq!(words, ["bank", "levee", "mangrove"]);
    assert_eq!(index.rank(&query, 10).unwrap()[4].id, "e");
    let weight: f32 = query.concepts.iter().map(|concept| concept.weight).sum();
    assert!((weight - 1.5).abs() < 1e-5 && query.concepts[0].weight > 1.0);
}

#[test]
fn only_hits_that_pass_the_filters_are_read() {
    let mut query = query(&[&[("river", 1.0)]], Origin::Lexicon).with_filter("region", "south");
    ALWAYS.expand(&mut query, &index()).unwrap();
    assert_eq!((added(&query), query.filters.len()), (vec!["mangrove", "bank"], 1));
}

#[test]
fn the_hits_choose_among_translations_but_not_among_a_glossarys_terms() {
    let concepts: [&[_]; 2] = [&[("river", 1.0)], &[("shore", 1.0), ("bank", 0.5)]];
    for (origin, expected) in [
        (Origin::Lexicon, [("bank", 0.75), ("shore", 0.5)]),
        (Origin::Glossary, [("shore", 1.0), ("bank", 0.5)]),
    ] {
        let mut query = query(&concepts, origin);
        Feedback { terms: 0, ..ALWAYS }.expand(&mut query, &index()).unwrap();
        let ways = query.concepts[1].alternatives.iter().map(|way| (&*way.term, way.weight));
        assert_eq!((ways.collect::<Vec<_>>(), query.concepts.len()), (expected.into(), 2));
    }
}

#[test]
fn a_query_for_one_document_is_left_alone() {
    let cases: [(&[&[_]], _); 3] = [
        (&[&[("engineers", 1.0)], &[("raised", 1.0)], &[("levee", 1.0)]], "stands out"),
        (&[&[("river", 1.0)], &[("otter", 1.0)], &[("census", 1.0)]], "other things"),
        (&[&[("otter", 1.0)]], "no hits"),
    ];
    for (concepts, reason) in cases {
        let original = query(concepts, Origin::Lexicon);
        let mut query = original.clone();
        let note = Feedback::default().expand(&mut query, &index()).unwrap();
        assert!(note.contains(reason) && query == original, "{note}");
        ALWAYS.expand(&mut query, &index()).unwrap();
        assert_eq!(query == original, reason == "no hits");
    }
}

#[test]
fn settings_out_of_range_are_refused() {
    for bad in [Feedback { documents: 0, ..ALWAYS }, Feedback { weight: f32::NAN, ..ALWAYS }] {
        let refusal = bad.expand(&mut WeightedQuery::default(), &index()).unwrap_err();
        assert!(refusal.to_string().contains("must be from"));
    }
}
