//! Word senses, as a user of the crate meets them.

use proptest::prelude::*;
use thedal_core::Language;
use thedal_nlp::sense::{
    ContextWord, Disambiguator, Reading, SenseCorpus, SenseDictionary, SenseMethod, SenseModel,
    SenseTrainer, TrainedSenses,
};
use thedal_nlp::tag::Tagger;
use thedal_nlp::{Grammar, tokenize};

const THREAD_OR_BOOK: &str = "language ta
word நூல்
sense book | book | NOUN | 3
near பதிப்பகம்
sense thread | thread, yarn | NOUN | 1
near ஊசி";

fn small_dictionary() -> SenseDictionary {
    SenseDictionary::parse(THREAD_OR_BOOK).unwrap()
}

fn train(method: SenseMethod, corpus: &SenseCorpus) -> TrainedSenses {
    SenseTrainer { method, ..Default::default() }.train(&small_dictionary(), corpus).unwrap()
}

fn written(dictionary: &SenseDictionary) -> SenseModel {
    SenseTrainer::default().train(dictionary, &SenseCorpus::new()).unwrap().model
}

fn built_in(language: &Language) -> SenseModel {
    written(&SenseDictionary::for_language(language).unwrap())
}

/// Gives every word the same tag, if any.
fn read<'a>(model: &'a SenseModel, sentence: &str, upos: Option<&str>) -> Vec<Reading<'a>> {
    let grammar = Grammar::for_language(model.language());
    let forms: Vec<_> = tokenize(sentence).map(|token| token.normalized).collect();
    let roots: Vec<_> = forms.iter().map(|form| grammar.roots(form)).collect();
    let words = forms.iter().zip(&roots).map(|(form, roots)| ContextWord { form, roots, upos });
    model.disambiguate(&words.collect::<Vec<_>>())
}

fn senses(model: &SenseModel, sentence: &str) -> String {
    let readings = read(model, sentence, None);
    let names = readings.iter().map(|reading| reading.best().unwrap().sense.name.as_str());
    names.collect::<Vec<_>>().join(" ")
}

/// Six sentences for each sense, with either a translation or a written collocate.
fn corpus(translated: bool) -> SenseCorpus {
    let mut corpus = SenseCorpus::new();
    let (book, thread) =
        if translated { ("", "") } else { ("பதிப்பகம்", "ஊசி ஊசி") };
    for nth in 0..6 {
        corpus.add(&format!("{nth} கவிஞர் நூல் எழுதினார் {book}"), translated.then_some("books"));
        corpus.add(&format!("{nth} தறியில் பருத்தி நூல் {thread}"), translated.then_some("yarn"));
    }
    corpus
}

#[test]
fn collocates_forms_and_neighbours_choose_the_sense() {
    let tamil = built_in(&Language::TAMIL);
    for (sentence, expected) in [
        ("ஊசிகளில் நூலைக் கோர்த்தாள்", "thread"),
        ("பதிப்பகங்களின் நூல்", "book"),
        ("ஆட்டுக்குத் தண்ணீர் வை", "goat"),
        ("மேடையில் ஆடிக்கொண்டே", "dance"),
        ("கிரிக்கெட் ஆடலாம்", "play"),
        ("மாலை 6 மணிக்கு", "evening hour"),
        ("அரசியலமைப்பின் படி", "according"),
        ("போளி", "sweet"),
        ("அந்தக் கால ஆடை அடிப்படையில் அழகு", ""),
    ] {
        assert_eq!(senses(&tamil, sentence), expected, "{sentence}");
    }
}

#[test]
fn hindi_has_senses_too() {
    let hindi = built_in(&Language::HINDI);
    for (sentence, expected) in [
        ("वह कल लौटेगा", "tomorrow"),
        ("वह कल लौटा था", "yesterday"),
        ("सोने की कीमत", "gold"),
        ("रात को जल्दी सोना", "sleep"),
        ("मीठे आम", "mango"),
        ("प्रश्नों के उत्तर", "answer"),
        ("दुल्हन के गले में हार", "necklace"),
        ("संपत्ति कर में छूट", "tax"),
        ("वहाँ मत जाओ", "not"),
    ] {
        assert_eq!(senses(&hindi, sentence), expected, "{sentence}");
    }
}

#[test]
fn without_evidence_the_answer_is_the_prior_and_says_so() {
    let model = written(&small_dictionary());
    let alone = &read(&model, "நூல்", Some("NOUN"))[0];
    assert!(!alone.has_evidence);
    assert!((alone.candidates[0].probability - 0.75).abs() < 1e-6);
    assert_eq!(alone.candidates[1].sense.english, ["thread", "yarn"]);
    assert!(read(&model, "ஊசி நூல்", None)[0].has_evidence);
}

#[test]
fn a_collocate_fades_with_distance() {
    let model = written(&small_dictionary());
    let thread = |gap| {
        let readings = read(&model, &format!("ஊசி {} நூல்", "x ".repeat(gap)), None);
        readings[0].candidates.iter().find(|it| it.sense.name == "thread").unwrap().probability
    };
    assert!(thread(0) > thread(8) && thread(8) > thread(30));
    assert!((thread(30) - 0.25).abs() < 1e-6);
}

#[test]
fn the_tag_decides_between_a_noun_and_a_verb_of_one_form() {
    let tamil = built_in(&Language::TAMIL);
    let best = |tag| read(&tamil, "ஆடும்", Some(tag))[0].best().unwrap().sense.name.clone();
    assert_eq!([best("NOUN"), best("VERB")], ["goat", "dance"]);
}

#[test]
fn clusters_are_tied_to_senses_by_translations_or_else_by_written_collocates() {
    for translated in [true, false] {
        let trained = train(SenseMethod::Automatic, &corpus(translated));
        assert_eq!(trained.clusters[0].to_string(), "நூல்: 12 contexts, K = 2, book, thread");
        assert_eq!(senses(&trained.model, "தறியில் பருத்தி நூல்"), "thread");
        assert_eq!(senses(&trained.model, "கவிஞர் நூல்"), "book");
    }
}

#[test]
fn each_method_uses_its_own_collocates() {
    let models = SenseMethod::ALL.map(|method| train(method, &corpus(true)).model);
    let known = |text| models.each_ref().map(|model| read(model, text, None)[0].has_evidence);
    assert_eq!(known("ஊசி நூல்"), [false, true, false, true]);
    assert_eq!(known("பருத்தி நூல்"), [false, false, true, true]);
}

#[test]
fn only_content_words_become_collocates() {
    struct CottonIsAnAdverb;
    impl Tagger for CottonIsAnAdverb {
        fn tag(&self, words: &[&str]) -> Vec<&str> {
            words.iter().map(|&word| if word == "பருத்தி" { "ADV" } else { "NOUN" }).collect()
        }
    }
    let trainer = SenseTrainer {
        method: SenseMethod::Automatic,
        tagger: Some(&CottonIsAnAdverb),
        ..Default::default()
    };
    let model = trainer.train(&small_dictionary(), &corpus(true)).unwrap().model;
    assert!(!read(&model, "பருத்தி நூல்", None)[0].has_evidence);
    assert!(read(&model, "தறியில் நூல்", None)[0].has_evidence);
}

#[test]
fn a_corpus_without_the_words_is_refused() {
    let trainer = SenseTrainer { method: "clustering".parse().unwrap(), ..Default::default() };
    let error = trainer.train(&small_dictionary(), &SenseCorpus::new()).unwrap_err();
    assert!(error.to_string().starts_with("the automatic method needs a corpus"));
    assert!("lesk".parse::<SenseMethod>().unwrap_err().to_string().contains("dictionary"));
}

#[test]
fn training_repeats_and_damage_is_noticed() {
    let stored = || train(SenseMethod::Combined, &corpus(true)).model.as_bytes().to_vec();
    let bytes = stored();
    assert_eq!(bytes, stored());
    assert_eq!(senses(&SenseModel::from_bytes(stored()).unwrap(), "ஊசி நூல்"), "thread");
    for length in 0..bytes.len() {
        assert!(SenseModel::from_bytes(bytes[..length].to_vec()).is_err());
    }
}

#[test]
#[cfg(all(feature = "ta", feature = "hi"))]
fn the_shipped_models_are_the_built_in_dictionaries() {
    for language in [Language::TAMIL, Language::HINDI] {
        let shipped = SenseModel::for_language(&language).unwrap();
        let is_current = shipped.as_bytes() == built_in(&language).as_bytes();
        assert!(is_current, "run `thedal train senses --lang {language}` again");
    }
    assert!(SenseModel::for_language(&Language::NEPALI).is_none());
}

#[test]
fn files_may_have_a_byte_order_mark_and_crlf() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n"))).unwrap();
        path
    };
    let saved = SenseDictionary::read(save("table", THREAD_OR_BOOK)).unwrap();
    assert_eq!(written(&saved).as_bytes(), written(&small_dictionary()).as_bytes());
    let error = SenseDictionary::read(save("bad", "language ta\nnear ஊசி")).unwrap_err();
    assert!(error.to_string().ends_with("bad, line 2: this row needs a word row above it"));

    let mut corpus = SenseCorpus::new();
    assert!(corpus.read(folder.path(), &Language::TAMIL).is_err());
    save("sentences.ta.tsv", "நூல்\tbook\nநூல்\ta book");
    save("sentences.hi.tsv", "किताब\tbook");
    save("notes.txt", "ஊசி நூல்");
    corpus.read(folder.path(), &Language::TAMIL).unwrap();
    assert_eq!(corpus.len(), 2);
}

#[test]
fn a_faulty_row_is_named() {
    for (row, cause) in [
        ("nearby ஊசி", "a row starts with"),
        ("near @tools", "there is no list tools"),
        ("near த*றி", "a * may only"),
        ("next <NUMBER>", "NUMBER is not a universal"),
        ("sense rope", "a sense is written as"),
        ("sense book | book", "the sense book is listed twice"),
        ("sense rope | rope | THING", "THING is not a universal"),
        ("sense rope | rope | NOUN | 0", "the frequency"),
        ("word நூல்", "நூல் is listed twice"),
        ("word கதை", "கதை needs two senses"),
    ] {
        let error = SenseDictionary::parse(&format!("{THREAD_OR_BOOK}\n{row}")).unwrap_err();
        assert!(error.to_string().starts_with(&format!("line 7 of the table: {cause}")), "{error}");
    }
    let doubling = format!("list a x\n{}", "list a @a @a @a\n".repeat(40));
    assert!(SenseDictionary::parse(&doubling).unwrap_err().to_string().contains("expand to over"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: proptest::test_runner::RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn probabilities_descend_and_add_up_to_one(
        sentence in "((நூல்|ஊசி|பதிப்பகம்|[க-்]{1,6}|\\PC) ){0,60}",
    ) {
        let model = written(&small_dictionary());
        for Reading { candidates, .. } in read(&model, &sentence, None) {
            let total: f32 = candidates.iter().map(|it| it.probability).sum();
            prop_assert!((total - 1.0).abs() < 1e-5);
            prop_assert!(candidates.is_sorted_by(|a, b| a.probability >= b.probability));
        }
    }

    #[test]
    fn any_table_is_refused_or_gives_a_model_that_opens(
        rows in "((word|sense|forms|near|next|list) [ab*@+|, <>்க-]{0,8}\n){0,3}",
    ) {
        if let Ok(dictionary) = SenseDictionary::parse(&format!("{THREAD_OR_BOOK}\n{rows}")) {
            let stored = written(&dictionary).as_bytes().to_vec();
            prop_assert_eq!(read(&SenseModel::from_bytes(stored).unwrap(), "நூல்", None).len(), 1);
        }
    }
}
