//! Word alternatives from an encoder, live and distilled.
#![cfg(feature = "vectors")]

use std::sync::Arc;

use thedal_core::{Language, StageError, TextEncoder, Vocabulary};
use thedal_nlp::{Analyzer, Grammar, TableAnalyzer};
use thedal_translate::{
    Corpus, EnglishVectors, Error, HybridTranslator, Models, NeighbourTable, PairKind, Translator,
    WordEncoder,
};

const GROUPS: [&str; 4] = ["rain மழை", "tree மரம்", "quokka ஜிங்கிலி", "university பல்கலைக்கழகம்"];

/// Gives each group of words an axis, counted from `self.0`.
struct Groups(usize);

impl TextEncoder for Groups {
    fn encode(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>, StageError> {
        let vector = |text: &&str| {
            let group = GROUPS.iter().position(|group| group.contains(text));
            let axis = group.map_or(GROUPS.len(), |group| (group + self.0) % GROUPS.len());
            (0..=GROUPS.len()).map(|at| f32::from(at == axis)).collect()
        };
        Ok(texts.iter().map(vector).collect())
    }
}

fn vectors() -> EnglishVectors {
    let english =
        Vocabulary::from_texts(["the rain, rain and rains; a tree, quokka and university"]);
    EnglishVectors::train(&english, 5, &Groups(0)).unwrap()
}

fn encoder() -> WordEncoder {
    WordEncoder::new(Arc::new(Groups(0)), vectors()).unwrap()
}

fn table(count: usize) -> NeighbourTable {
    let mut corpus = Corpus::new(Language::TAMIL);
    corpus.add(PairKind::Sentences, "ஒரு மழை மழை மரம் ஜிங்கிலி பல்கலைக்கழகம்", "");
    NeighbourTable::distil(&corpus, count, &encoder()).unwrap()
}

fn nearest(table: &NeighbourTable, word: &str) -> Option<(String, f32)> {
    let near = table.neighbours(&Grammar::for_language(&Language::TAMIL).roots(word));
    near.first().map(|found| (found.english.to_owned(), found.similarity))
}

#[test]
fn a_table_serves_forms_and_kindred_words_with_less_trust() {
    let table = table(10);
    let found = ["மரம்", "மரங்களில்", "பல்கலைக்கழகநகரம்"].map(|word| nearest(&table, word).unwrap());
    assert_eq!(found.each_ref().map(|(english, _)| english), ["tree", "tree", "university"]);
    assert!(found[0].1 > 0.99 && found[1].1 < found[0].1 && found[2].1 < found[0].1);
    assert_eq!(nearest(&table, "கடல்"), None);
}

#[test]
fn a_table_lists_the_most_frequent_words() {
    let table = table(1);
    assert_eq!((nearest(&table, "மழை").unwrap().0, nearest(&table, "மரம்")), ("rain".into(), None));
}

#[test]
fn neighbours_translate_what_the_lexicon_lacks() {
    let collection = Vocabulary::from_texts(["a quokka"]);
    let analysis = TableAnalyzer::new().analyze("ஜிங்கிலி", None).unwrap();
    let finds = |translator: HybridTranslator| {
        let concepts = translator.translate(&analysis, Some(&collection)).unwrap().query.concepts;
        concepts.iter().flat_map(|concept| &concept.alternatives).any(|way| way.term == "quokka")
    };
    let distilled = HybridTranslator::new(Models::new().with_neighbours(table(10)));
    assert!(finds(distilled.clone()) && finds(HybridTranslator::default().with_encoder(encoder())));
    assert!(!finds(distilled.without_related_words()) && !finds(HybridTranslator::default()));
}

#[test]
fn vectors_refuse_another_encoder() {
    for vectors in [vectors(), EnglishVectors::of_labse()] {
        assert!(matches!(WordEncoder::new(Arc::new(Groups(1)), vectors), Err(Error::OtherEncoder)));
    }
}

#[test]
fn stored_vectors_of_format_1_open() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/formats/vectors-1.bin");
    let vectors = EnglishVectors::from_bytes(std::fs::read(path).unwrap()).unwrap();
    let encoder = WordEncoder::new(Arc::new(Groups(0)), vectors).unwrap();
    assert_eq!(encoder.neighbours(&["மரம்"]).unwrap()[0][0].english, "tree");
}

#[test]
fn word_counts_are_read_as_people_save_them() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let read = |text: &str| {
        std::fs::write(&file, text).unwrap();
        let mut corpus = Corpus::new(Language::TAMIL);
        corpus
            .read_word_counts(&file)
            .map(|()| corpus.frequent_words(5))
            .map_err(|it| it.to_string())
    };
    for text in ["மரம்\t2\nமழை\t9", "\u{feff}Words\r\nword;count\r\n\r\n\"மரம்\";2\r\nமழை;9\r\n"]
    {
        assert_eq!(read(text).unwrap(), ["மழை", "மரம்"]);
    }
    assert!(read("மரம்,2\nமழை,many").unwrap_err().contains("needs a count"));
    assert!(read("rain,2").unwrap_err().contains("no row starts with a native word"));
}
