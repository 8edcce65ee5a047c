//! English sentences from the full analysis.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use thedal_nlp::{Analyzer, Annotator, Stage};
use thedal_translate::{HybridTranslator, Translation, Translator};

fn translate(annotator: &Annotator, text: &str) -> Translation {
    HybridTranslator::default().translate(&annotator.analyze(text, None).unwrap(), None).unwrap()
}

#[track_caller]
fn assert_english(cases: &[(&str, &str)]) {
    let found: Vec<_> =
        cases.iter().map(|&(text, _)| (text, translate(&Annotator::new(), text).english)).collect();
    assert_eq!(
        found.iter().map(|(text, english)| (*text, english.as_str())).collect::<Vec<_>>(),
        cases
    );
}

#[test]
fn phrases_take_english_order_and_prepositions() {
    assert_english(&[
        ("அவள் கடையில் மல்லிகை மாலை வாங்கினாள்.", "She bought the jasmine garland in the shop."),
        (
            "सरकार ने किसानों के लिए नई योजना की घोषणा की।",
            "The government announced the new plan for the farmers.",
        ),
        ("पहिरोले गाउँका घरहरू बगायो।", "The landslide swept the houses of the village."),
        ("மும்பையில் கனமழையால் ரயில்கள் ரத்து", "Trains cancelled by heavy rain in Mumbai"),
    ]);
}

#[test]
fn tense_voice_negation_and_gerunds_inflect_the_verb() {
    assert_english(&[
        ("புதிய பாலம் அமைச்சரால் திறக்கப்பட்டது.", "The new bridge was opened by the minister."),
        ("நாங்கள் கடிதத்தை எழுதவில்லை.", "We did not write the letter."),
        ("புகைபிடிப்பது உடல்நலத்தைப் பாதிக்கிறது.", "Smoking affects the health."),
        ("हम क्रिकेट खेल रहे हैं।", "We are playing the cricket."),
    ]);
}

#[test]
fn clauses_and_light_verbs_are_rebuilt() {
    assert_english(&[
        (
            "காவல்துறையினர் நேற்று சென்னையில் இரண்டு திருடர்களைக் கைது செய்தனர்.",
            "The police arrested two thieves in Chennai yesterday.",
        ),
        ("குமார் எழுதிய கடிதத்தை நான் அனுப்பினேன்.", "I sent the letter that Kumar wrote."),
        (
            "அரசு புதிய சாலைகளைக் கட்டும் என்று அமைச்சர் கூறினார்.",
            "The minister said that the government will build the new roads.",
        ),
    ]);
}

#[test]
fn the_sense_weights_the_query() {
    let weight_of = |annotator: &Annotator, text: &str, english: &str| {
        let concepts = translate(annotator, text).query.concepts;
        let ways = &concepts.iter().find(|concept| concept.source == "மாலை").unwrap().alternatives;
        ways.iter().find(|way| way.term.starts_with(english)).map_or(0.0, |way| way.weight)
    };
    let (flowers, dusk) = ("மல்லிகைப் பூ மாலை", "நேற்று மாலை ஆறு மணிக்கு");
    let (all, without) = (Annotator::new(), Annotator::new().without(Stage::Senses));
    assert!(weight_of(&all, flowers, "garland") > 3.0 * weight_of(&all, flowers, "evening"));
    assert!(weight_of(&all, dusk, "evening") > 3.0 * weight_of(&all, dusk, "garland"));
    assert!(weight_of(&without, flowers, "evening") > weight_of(&all, flowers, "evening"));
}

const PIECES: [&str; 30] = [
    "நான்",
    "அவர்களின்",
    "என்று",
    "மற்றும்",
    "செய்தார்",
    "வந்த",
    "போக",
    "இல்லை",
    "பற்றி",
    "பெய்தால்",
    "சென்று",
    "டி.",
    "வீட்டின்",
    "के",
    "ने",
    "लिए",
    "नहीं",
    "किया",
    "रहा",
    "है",
    "जो",
    "और",
    "गर्नु",
    "छैन",
    ",",
    ".",
    "(",
    "5",
    "-",
    "BBC",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_rearranging_loses_a_name(
        before in proptest::collection::vec(proptest::sample::select(&PIECES[..]), 0..7),
        after in proptest::collection::vec(proptest::sample::select(&PIECES[..]), 0..7),
    ) {
        let text = format!("மழை {} Zanzibar {}", before.join(" "), after.join(" "));
        let english = translate(&Annotator::new(), &text).english;
        prop_assert_eq!(english.matches("Zanzibar").count(), 1, "{} gave {}", text, english);
    }
}
