//! The shipped analysers, and training on a few words.

use std::io::Write;

use thedal_core::Language;
use thedal_nlp::Grammar;
use thedal_nlp::conllu::{Row, Sentence};
use thedal_nlp::morphology::{
    Method, Morphology, MorphologyModel, RootKind, Trainer, TrainingData,
};

#[cfg(all(feature = "ta", feature = "hi", feature = "ne"))]
mod shipped {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use thedal_nlp::morphology::{Reading, Role, WordClass};

    use super::*;

    fn model(tag: &str) -> MorphologyModel {
        MorphologyModel::for_language(&tag.parse().unwrap()).unwrap()
    }

    /// Each row is a word, its root, and features that its meaning must have.
    fn check(tag: &str, rows: &str) {
        let mut wrong = Vec::new();
        for row in rows.lines().filter(|row| !row.trim().is_empty()) {
            let cells: Vec<_> = row.split_whitespace().collect();
            let reading = model(tag).analyze_word(cells[0]);
            let has = |pair: &&str| reading.meaning.as_str().split('|').any(|own| own == *pair);
            if reading.root != cells[1] || !cells[2..].iter().all(has) {
                wrong.push(format!("{}: {} {}", cells[0], reading.root, reading.meaning));
            }
        }
        assert!(wrong.is_empty(), "{wrong:#?}");
    }

    fn parts(reading: &Reading, role: Role) -> Vec<&str> {
        reading.parts_with(role).map(|part| part.text.as_str()).collect()
    }

    #[test]
    fn a_root_does_not_depend_on_what_came_before() {
        let mut words = ["மாணவன்", "மாணவனை", "மாணவனால்"];
        for turn in 0..6 {
            words.swap(turn % 2, turn % 2 + 1);
            assert!(model("ta").analyze(&words, None).iter().all(|word| word.root == "மாணவன்"));
        }
    }

    #[test]
    fn tamil_nouns_and_pronouns() {
        check(
            "ta",
            "பல்கலைக்கழகங்களிலிருந்து பல்கலைக்கழகம் Case=Abl Number=Plur
             ஆற்றுக்கு ஆறு Case=Dat
             பூக்களோடு பூ Case=Com Number=Plur
             மாலையில் மாலை Case=Loc
             மாலை மாலை Case=Nom
             எனக்கும் நான் Case=Dat Person=1 Clitic=Also
             அவளுடைய அவள் Case=Gen Gender=Fem
             Liverpool-இன் Liverpool Case=Gen
             2010ல் 2010 Case=Loc
             5ஆம் 5 NumType=Ord
             க\u{bc6}\u{bbe}டிகள் கொடி Number=Plur",
        );
    }

    #[test]
    fn tamil_verbs_and_their_auxiliaries() {
        check(
            "ta",
            "வந்தாள் வா Tense=Past Gender=Fem Person=3
             கேட்கிறோம் கேள் Tense=Pres Person=1 Number=Plur
             வரமாட்டார்கள் வா Tense=Fut Polarity=Neg
             எழுதவில்லை எழுது Polarity=Neg
             எழுதப்பட்டது எழுது Voice=Pass Tense=Past VerbForm=Fin
             ஓடிக்கொண்டிருந்தான் ஓடு Aspect=Prog Tense=Past
             படித்திருக்கிறாள் படி Aspect=Perf Tense=Pres
             செய்யவேண்டும் செய் Mood=Nec
             பாடுவது பாடு VerbForm=Ger
             படிச்சாங்க படி Tense=Past Number=Plur
             போகணும் போ Mood=Nec",
        );
    }

    #[test]
    fn hindi_and_nepali() {
        check(
            "hi",
            "किताबों किताब Number=Plur
             पुस्\u{200d}तकें पुस्तक Number=Plur
             उसने वह Case=Erg
             भारतमें भारत Case=Loc
             लिखेगी लिखना Tense=Fut Gender=Fem",
        );
        check(
            "ne",
            "किताबहरूलाई किताब Case=Dat Number=Plur
             भूकम्पपछिको भूकंप Case=Gen Post=After
             उनीहरूले उनी Case=Erg Number=Plur
             नगरेको गर्नु Polarity=Neg Aspect=Perf
             नगर्नुहोस् गर्नु Polarity=Neg Mood=Imp
             नगर नगर Case=Nom
             नदी नदी Case=Nom",
        );
        assert_eq!(parts(&model("ne").analyze_word("नेपालबाट"), Role::Postposition), ["बाट"]);
        assert_eq!(parts(&model("ne").analyze_word("नभएको"), Role::Prefix), ["न"]);
    }

    #[test]
    fn words_are_split_into_parts() {
        let read = |word| model("ta").analyze_word(word);
        assert_eq!(parts(&read("மைக்கேல்ஜாக்சனின்"), Role::Root), ["மைக்கேல்", "ஜாக்சன்"]);
        assert_eq!(parts(&read("வீட்டிற்குச்சென்றான்"), Role::Root), ["வீடு", "செல்"]);
        assert_eq!(parts(&read("செய்யப்பட்டுள்ளது"), Role::Auxiliary), ["படு", "உள்"]);
        assert_eq!(parts(&read("கதவைத்"), Role::Sandhi), ["த்"]);
        assert_eq!(parts(&read("அவனும்"), Role::Clitic), ["உம்"]);
    }

    #[test]
    fn tags_settle_ambiguous_words() {
        let root = |tag| model("ta").analyze(&["ஓடி"], Some(&[tag])).remove(0);
        assert_eq!((root("VERB").root.as_str(), root("VERB").class), ("ஓடு", WordClass::Verb));
        assert_eq!(root("PROPN").root, "ஓடி");
        assert_eq!(model("ta").analyze_word("=").class, WordClass::Symbol);
    }

    #[test]
    fn auxiliaries_written_apart_add_to_their_verb() {
        let tags = ["VERB", "AUX", "AUX"];
        let words = model("ta").analyze(&["எழுதப்", "பட்டு", "இருந்தது"], Some(&tags));
        let meaning = words[0].meaning_with(&words[1..]);
        for (name, value) in [("Voice", "Pass"), ("Aspect", "Perf"), ("Tense", "Past")] {
            assert!(meaning.has(name, value), "{meaning}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 300,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        })]

        #[test]
        fn any_words_get_one_reading_each(
            words in prop::collection::vec("[\u{b80}-\u{bd7}^.1a-]{0,14}|[\u{900}-\u{97f}]{0,9}|.{0,4}", 0..6),
            tags in prop::collection::vec("NOUN|VERB|AUX|NN|", 0..8),
        ) {
            let words: Vec<_> = words.iter().map(String::as_str).collect();
            let tags: Vec<_> = tags.iter().map(String::as_str).collect();
            for language in ["ta", "hi", "ne"] {
                let readings = model(language).analyze(&words, Some(&tags));
                prop_assert_eq!(readings.len(), words.len());
                prop_assert!(readings.iter().all(|word| !parts(word, Role::Root).is_empty()));
            }
        }
    }

    #[test]
    fn endless_words_are_left_whole() {
        for word in ["கள்".repeat(30_000), "மரம்".repeat(19), format!("மரம்{}", "தான்".repeat(30))]
        {
            assert!(!model("ta").analyze_word(&word).root.is_empty());
        }
    }
}

/// A treebank that writes a gender of its own, and `வரு` where the tables have `வா`.
fn treebank() -> TrainingData {
    let mut data = TrainingData::new(Language::TAMIL);
    for line in [
        "மரங்கள் மரம் NOUN Case=Nom|Gender=Inan|Number=Plur",
        "படத்தை படம் NOUN Case=Acc|Gender=Inan|Number=Sing",
        "வீட்டில் வீடு NOUN Case=Loc|Gender=Inan|Number=Sing",
        "கடையில் கடை NOUN Case=Loc|Gender=Inan|Number=Sing",
        "வருவான் வரு VERB Tense=Fut",
        "வருகிறான் வரு VERB Tense=Pres",
    ]
    .repeat(4)
    {
        let [form, lemma, upos, features] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!()
        };
        let row = Row::parse(&format!("1\t{form}\t{lemma}\t{upos}\t_\t{features}\t_\t_\t_\t_"));
        data.add_sentence(&Sentence { comments: Vec::new(), rows: vec![row.unwrap()] }).unwrap();
    }
    data.add_roots(RootKind::Verb, ["வா"]);
    data
}

fn train(method: Method, data: &TrainingData) -> MorphologyModel {
    Trainer { method, ..Trainer::default() }.train(data).unwrap()
}

#[test]
fn learned_methods_follow_their_treebank() {
    for method in [Method::Svm, Method::SvmEnsemble] {
        let model = train(method, &treebank());
        let words = model.analyze(&["மரத்தால்", "வருவாள்"], Some(&["NOUN", "VERB"]));
        assert_eq!(words[0].features.as_str(), "Case=Ins|Gender=Inan|Number=Sing");
        assert!(words[0].meaning.has("Gender", "Neut"));
        assert_eq!((&*words[0].root, &*words[1].root), ("மரம்", "வரு"));
    }
    assert_eq!(train(Method::Rules, &treebank()).analyze_word("வருவாள்").root, "வா");
}

#[test]
fn one_loader_opens_every_method_and_refuses_damage() {
    for method in Method::ALL {
        let bytes = train(method, &treebank()).as_bytes().to_vec();
        assert_eq!(bytes, train(method.name().parse().unwrap(), &treebank()).as_bytes());
        assert_eq!(MorphologyModel::from_bytes(bytes.clone()).unwrap().method(), method);
        assert!(MorphologyModel::from_bytes(bytes[..bytes.len() - 1].to_vec()).is_err());
    }
}

#[test]
fn a_model_carries_its_own_table() {
    let mut data = TrainingData::new("mr".parse().unwrap());
    data.set_suffixes("[word]\n- - NOUN 0\nआत अ NOUN 0.2 Case=Loc\n[NOUN] Case=Nom").unwrap();
    data.add_text("घर घरात");
    let stored = train(Method::Rules, &data).as_bytes().to_vec();
    let reading = MorphologyModel::from_bytes(stored).unwrap().analyze_word("घरात");
    assert_eq!((&*reading.root, reading.features.as_str()), ("घर", "Case=Loc"));
}

#[test]
fn mistakes_name_their_cause() {
    let mut data = TrainingData::new(Language::TAMIL);
    assert!(Trainer::default().train(&data).unwrap_err().to_string().contains("needs words"));
    assert!("crf".parse::<Method>().unwrap_err().to_string().contains("svm-ensemble"));
    let error = data.set_suffixes("[word]\nஐ - word 0 Class=THING").unwrap_err();
    assert_eq!(error.to_string(), "line 2 of the table: THING is not a UPOS tag");

    let mut file = tempfile::NamedTempFile::new().unwrap();
    write!(file, "\u{feff}மரங்கள்\tமரம்\r\n\r\nவீடுகள் வீடு\r\n").unwrap();
    assert_eq!(data.read_forms(file.path()).unwrap_err().line(), Some(3));
}

#[test]
fn search_strips_a_negative_prefix_from_verbs_only() {
    let nepali = Grammar::for_language(&Language::NEPALI);
    assert!(nepali.roots("नगरेको").iter().any(|root| root.text == "गर्नु"));
    assert!(nepali.roots("नगर").iter().all(|root| root.text != "गर"));
}
