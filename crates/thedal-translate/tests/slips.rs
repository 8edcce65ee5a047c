//! Misspelt, colloquial, wrongly spaced and misheard queries.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use thedal_core::{Language, Vocabulary};
use thedal_nlp::{Analyzer, Annotator};
use thedal_translate::{Corrector, Glossary, HybridTranslator, Models, Translation};

fn corrected(corrector: &Corrector, text: &str, collection: Option<&str>) -> String {
    let vocabulary = collection.map(|text| Vocabulary::from_texts([text]));
    let analysis = Annotator::new().analyze(text, None).unwrap();
    corrector.typed(&analysis, vocabulary.as_ref()).map_or(text.into(), |found| found.text().into())
}

#[track_caller]
fn assert_read_as(pairs: &[(&str, &str)]) {
    let corrector = Corrector::default();
    let read: Vec<_> = pairs.iter().map(|&(typed, _)| corrected(&corrector, typed, None)).collect();
    assert_eq!(read, pairs.iter().map(|&(_, meant)| meant).collect::<Vec<_>>());
}

fn heard(texts: &[(&str, f32)], english: Option<&str>, collection: Option<&str>) -> Translation {
    let (analyzer, vocabulary) =
        (Annotator::new(), collection.map(|text| Vocabulary::from_texts([text])));
    let analyze = |text| analyzer.analyze(text, Some(&Language::TAMIL)).unwrap();
    let hypotheses: Vec<_> = texts.iter().map(|&(text, share)| (analyze(text), share)).collect();
    let correction = Corrector::default().heard(&hypotheses, english, vocabulary.as_ref()).unwrap();
    correction.translate(&analyzer, &HybridTranslator::default(), vocabulary.as_ref()).unwrap()
}

fn best_terms(translation: &Translation) -> Vec<&str> {
    let concepts = translation.query.concepts.iter();
    concepts.filter_map(|concept| Some(concept.alternatives.first()?.term.as_str())).collect()
}

#[test]
fn letters_that_sound_alike_are_put_right() {
    assert_read_as(&[
        ("தொளிலாளர்கள் போறாட்டம்", "தொழிலாளர்கள் போராட்டம்"),
        ("மருத்துவமணையில் குலந்தைகள்", "மருத்துவமனையில் குழந்தைகள்"),
        ("பாதுகாபு அமைசர்", "பாதுகாப்பு அமைச்சர்"),
        ("பொருளாதார நேருக்கடி", "பொருளாதார நெருக்கடி"),
        ("सिक्षा का बिकास", "शिक्षा का विकास"),
        ("किसानों का आदोलन", "किसानों का आंदोलन"),
        ("चूनाव में बारीश", "चुनाव में बारिश"),
    ]);
}

#[test]
fn spoken_tamil_is_read_as_written_tamil() {
    assert_read_as(&[("கொழந்தைங்க எப்டி", "குழந்தைகள் எப்படி"), ("நேத்து தண்ணி இல்ல", "நேற்று தண்ணீர் இல்லை")]);
}

#[test]
fn spaces_are_put_in_and_taken_out() {
    assert_read_as(&[
        ("விவசா யிகளுக்கு கடன்", "விவசாயிகளுக்கு கடன்"),
        ("सर कार की योजना", "सरकार की योजना"),
        ("सरकारऔर किसान", "सरकार और किसान"),
    ]);
}

#[test]
fn correct_words_and_the_collections_names_stay() {
    for text in [
        "மலையில் வெல்லம் விலை உயர்வு",
        "பல்கலைக்கழகங்களிலிருந்து 2,000 பேர், Liverpool-இன் வெற்றி",
        "தார்ன்பெர்ரியின் பேச்சு",
        "थॉर्नबेरी और बेनिटेज़ का बयान",
    ] {
        let names = "Thornberry and Benitez";
        assert_eq!(corrected(&Corrector::default(), text, Some(names)), text);
    }
}

#[test]
fn a_glossarys_terms_are_kept_and_corrected_to() {
    let mut glossary = Glossary::new();
    glossary.add("குலந்தை", "Kulanthai", 1.0).unwrap();
    glossary.add("கருங்குறுவை", "black kuruvai", 1.0).unwrap();
    let corrector = Corrector::new(Models::new(), glossary);
    assert_eq!(corrected(&corrector, "குலந்தைக்கு", None), "குலந்தைக்கு");
    assert_eq!(corrected(&corrector, "கருங்குருவை", None), "கருங்குறுவை");
}

#[test]
fn concepts_point_to_the_words_as_typed() {
    let (text, analyzer) = ("(விவசா யிகள்)  போறாட்டம்!", Annotator::new());
    let correction =
        Corrector::default().typed(&analyzer.analyze(text, None).unwrap(), None).unwrap();
    let translation = correction.translate(&analyzer, &HybridTranslator::default(), None).unwrap();
    assert_eq!(translation.read_as.as_deref(), Some("(விவசாயிகள்)  போராட்டம்!"));
    let farmers = translation.query.concepts.iter().find(|concept| concept.source == "விவசா யிகள்");
    assert!(farmers.unwrap().alternatives[0].term.starts_with("farmer"));
}

#[test]
fn heard_words_are_respaced_and_respelt_together() {
    let translation = heard(&[("மருத்துவ மணைகலில் குலந்தை கள்சிகிச்சை", 0.5)], None, None);
    assert_eq!(translation.read_as.as_deref(), Some("மருத்துவமனைகளில் குழந்தைகள் சிகிச்சை"));
}

#[test]
fn a_heard_name_is_joined_up_by_the_collections_sound() {
    let translation = heard(&[("தார்ன் பெர்ரி பேசினார்", 0.5)], None, Some("Thornberry spoke"));
    assert_eq!(best_terms(&translation)[0], "thornberry");
}

#[test]
fn an_alternative_supplies_what_the_best_text_missed() {
    let (best, other) = (("புதிய தேந்தன் அறிவிப்பு", 0.4), ("புதிய தேர்தல் அரிவிப்பு", 0.2));
    assert_eq!(heard(&[best, other], None, None).read_as.as_deref(), Some("புதிய தேர்தல் அறிவிப்பு"));
}

#[test]
fn the_recognisers_english_chooses_between_words_but_adds_none() {
    let read = |english| heard(&[("மலை", 0.4), ("மழை", 0.3)], Some(english), None);
    assert_eq!(best_terms(&read("Subscribe to the rain")), ["rain"]);
    assert_eq!(read("The mountains and hills").read_as, None);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_gives_concepts_that_slice_it(
        texts in prop::collection::vec("(மழை|கல்|ணா|[அ-்]|[ ,.a1]|\u{200d}|क){1,12}", 1..3),
        probability in prop::num::f32::ANY,
    ) {
        let (analyzer, corrector) = (Annotator::new(), Corrector::default());
        let analyses = texts.iter().filter_map(|text| analyzer.analyze(text, None).ok());
        let hypotheses: Vec<_> = analyses.map(|analysis| (analysis, probability)).collect();
        let Some((best, _)) = hypotheses.first() else { return Ok(()) };
        for correction in [corrector.typed(best, None), corrector.heard(&hypotheses, Some("rain"), None)].into_iter().flatten() {
            let translation = correction.translate(&analyzer, &HybridTranslator::default(), None).unwrap();
            for concept in translation.query.concepts {
                prop_assert_eq!(best.text.get(concept.span), Some(&*concept.source));
                prop_assert!(concept.weight.is_finite());
                prop_assert!(concept.alternatives.iter().all(|term| (0.0..=1.0).contains(&term.weight)));
            }
        }
    }
}
