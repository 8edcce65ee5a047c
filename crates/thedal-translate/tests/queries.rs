//! Queries through the built-in models.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use thedal_core::{Origin, Vocabulary};
use thedal_nlp::{Analyzer, TableAnalyzer};
use thedal_translate::{HybridTranslator, Translation, Translator, WordByWord, romanize};

fn translate(text: &str, collection: Option<&str>) -> Translation {
    let vocabulary = collection.map(|text| Vocabulary::from_texts([text]));
    let analysis = TableAnalyzer::new().analyze(text, None).unwrap();
    HybridTranslator::default().translate(&analysis, vocabulary.as_ref()).unwrap()
}

/// The first alternative of each concept.
fn best(text: &str, collection: Option<&str>) -> Vec<String> {
    let concepts = translate(text, collection).query.concepts;
    concepts
        .into_iter()
        .filter_map(|concept| Some(concept.alternatives.into_iter().next()?.term))
        .collect()
}

fn offers(text: &str, term: &str) -> bool {
    translate(text, None)
        .query
        .concepts
        .iter()
        .flat_map(|concept| &concept.alternatives)
        .any(|way| way.term == term)
}

const NAMES: &str = "Michael Jackson, Jack, Jason, Mitchell, Benitez, Bennett, Liverpool, LTTE, LTD, BBC, \
    Thornberry, Thorne, a podcast, a broadcast, university";

#[test]
fn inflected_forms_share_a_translation() {
    for word in ["மாணவன்", "மாணவனை", "மாணவனால்"] {
        assert!(best(word, None)[0].starts_with("student"), "{word}");
    }
    assert_eq!(best("பல்கலைக்கழகங்களிலிருந்து", Some(NAMES)), ["university"]);
}

#[test]
fn names_and_loan_words_are_found_by_sound() {
    for (word, english) in [
        ("ஜாக்சனின்", "jackson"),
        ("பெனிடெஸுக்கு", "benitez"),
        ("தோர்ன்பெர்ரியை", "thornberry"),
        ("பாட்காஸ்ட்களில்", "podcast"),
        ("थॉर्नबेरी", "thornberry"),
        ("बेनिटेजलाई", "benitez"),
    ] {
        let first = &translate(word, Some(NAMES)).query.concepts[0].alternatives[0];
        assert_eq!(first.term, english);
    }
    assert_eq!(
        translate("தோர்ன்பெர்ரி", Some(NAMES)).query.concepts[0].alternatives[0].origin,
        Origin::Sound
    );
}

#[test]
fn run_together_names_initials_and_latin_words_are_read() {
    for collection in [Some(NAMES), None] {
        assert_eq!(best("மைக்கேல்ஜாக்சனின்", collection)[..2], ["michael", "jackson"]);
        assert_eq!(best("எல்.டி.டி.ஈ", collection), ["ltte"]);
        assert_eq!(best("எல். டி. டி. ஈ.யின்", collection), ["ltte"]);
        assert_eq!(best("बीबीसी", collection), ["bbc"]);
        assert_eq!(best("Liverpool-இன்", collection), ["liverpool"]);
    }
}

#[test]
fn native_initials_are_not_words() {
    assert_eq!(best("மு.க. ஸ்டாலின்", None), ["stalin"]);
    assert_eq!(best("தீ. மழை", None), ["fire", "rain"]);
    assert_eq!(best("ஐ.நா. அறிக்கை", Some("The UN issued a report"))[0], "un");
}

#[test]
fn numbers_and_dates_are_written_the_english_way() {
    assert_eq!(best("२६/११/२००८ को", None), ["26", "november", "2008"]);
    assert_eq!(best("2008-11-26 அன்று", None)[..3], ["26", "november", "2008"]);
    assert!(offers("2 करोड़ लोग", "20 million") && offers("5 லட்சம் பேர்", "500000"));
    assert!(offers("21ஆம் நூற்றாண்டு", "21st") && offers("३ दिन", "three"));
}

#[test]
fn a_phrase_adds_a_concept_over_its_words() {
    let text = "வெள்ளை மாளிகையில்";
    let concepts = translate(text, None).query.concepts;
    let phrase = concepts.iter().find(|concept| concept.span == (0..text.len())).unwrap();
    assert_eq!(phrase.alternatives[0].term, "white house");
}

#[test]
fn english_is_words_and_never_syntax() {
    let query = "farmer's loan: who pays? (2019) AND -x";
    assert_eq!(best(query, None), ["farmer", "loan", "pays", "2019", "x"]);
    assert_eq!(translate(query, None).english, query);
    assert_eq!(best("to be or not to be", None).len(), 6);
}

#[test]
fn the_baseline_commits_to_one_word_each() {
    let analysis = TableAnalyzer::new().analyze("சென்னையில் மழை தோர்ன்பெர்ரி", None).unwrap();
    let translation = WordByWord::default().translate(&analysis, None).unwrap();
    assert_eq!(translation.english, "chennai rain thornperri");
    assert!(translation.query.concepts.iter().all(|concept| concept.alternatives.len() == 1));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_word_romanises_to_latin_letters(word in "([கஙசஞடணதநபமயரலவழளறனஜஷஸஹ][ா-ூெ-ைொ-்]?){1,6}|([क-ह][ा-ृेैोौ्ं]?){1,6}") {
        let latin = romanize(&word);
        prop_assert!(latin.bytes().all(|letter| letter.is_ascii_lowercase()), "{}", latin);
    }

    #[test]
    fn concepts_slice_the_query_and_have_sane_weights(
        text in "([க-ஹ][ா-்]?|[क-ह][ा-्]?|டி\\.|ए|[0-9०-९]|[ ./,-]|[a-c]|மழை | लाख ){1,24}"
    ) {
        let Ok(analysis) = TableAnalyzer::new().analyze(&text, None) else { return Ok(()) };
        let vocabulary = Vocabulary::from_texts([NAMES]);
        for vocabulary in [Some(&vocabulary), None] {
            for concept in HybridTranslator::default().translate(&analysis, vocabulary).unwrap().query.concepts {
                prop_assert_eq!(&text[concept.span], concept.source);
                prop_assert!(concept.weight > 0.0 && concept.weight < 4.0);
                prop_assert!(concept.alternatives.iter().all(|way| way.weight > 0.0 && way.weight <= 1.0));
                prop_assert!(concept.alternatives.is_sorted_by(|a, b| a.weight >= b.weight));
            }
        }
    }
}

#[test]
fn synonyms_stand_in_for_a_translation_that_the_collection_hardly_uses() {
    let concepts = translate("पुलिस", Some("police, cops and a river")).query.concepts;
    let terms: Vec<_> = concepts[0].alternatives.iter().map(|way| way.term.as_str()).collect();
    assert_eq!(terms, ["police", "cops"]);
    assert!(offers("பிரிட்டன்", "uk") && offers("अमेरिका", "usa"));
    assert_eq!(translate("police", Some("police, cops")).query.concepts[0].alternatives.len(), 1);
}

#[test]
fn names_are_found_however_english_spells_them() {
    let names = "Loughborough, Lockerbie, Farquharson, Ferguson, Featherstone, Whitchurch, Dodgson";
    for (native, name) in [("डॉजसन", "dodgson"), ("ஃபார்க்கர்சனின்", "farquharson")]
    {
        let concepts = translate(native, Some(names)).query.concepts;
        let mut alternatives = concepts.iter().flat_map(|concept| &concept.alternatives);
        assert!(alternatives.any(|way| way.term == name), "{concepts:?}");
    }
}
