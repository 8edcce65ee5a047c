//! Models trained on a few pairs.

use std::fs;

use thedal_core::{Language, Vocabulary};
use thedal_nlp::Root;
use thedal_translate::{
    Corpus, LetterTable, Lexicon, PairKind, StatisticalTransliterator, Transliterator,
};

fn corpus(kind: PairKind, pairs: &[(&str, &str)]) -> Corpus {
    let mut corpus = Corpus::new(Language::TAMIL);
    pairs.iter().for_each(|(native, english)| corpus.add(kind, native, english));
    corpus
}

fn sentences() -> Corpus {
    corpus(
        PairKind::Sentences,
        &[
            ("நாய் ஓடியது", "The dog ran"),
            ("நாய் தூங்கியது", "The dog slept"),
            ("பூனை தூங்கியது", "The cat slept"),
            ("பூனை மரத்தில் ஓடியது", "The cat ran in a tree"),
            ("மரத்தை பூனை பார்த்தது", "The cat saw a tree"),
            ("அரசாங்கம் பார்த்தது", "The government saw"),
        ],
    )
}

fn names() -> Corpus {
    let pairs = [
        ("கார்", "car"),
        ("கார்டு", "card"),
        ("காலர்", "calar"),
        ("கானா", "cana"),
        ("மார்", "mar"),
        ("லாரா", "lara"),
        ("மரம்", "wood"),
    ];
    corpus(PairKind::Names, &pairs)
}

#[test]
fn alignment_finds_each_words_translation() {
    let lexicon = Lexicon::train(&sentences()).unwrap();
    for (word, english) in
        [("நாய்", "dog"), ("பூனை", "cat"), ("தூங்கியது", "slept"), ("மரத்தை", "tree")]
    {
        let meanings = lexicon.look_up(word);
        assert_eq!(meanings[0].english, english);
        assert!(meanings.iter().map(|meaning| meaning.probability).sum::<f32>() < 1.03);
    }
}

#[test]
fn unseen_forms_back_off_to_roots_and_to_like_words() {
    let lexicon = Lexicon::train(&sentences()).unwrap();
    assert_eq!(lexicon.look_up("மரங்களுக்கு")[0].english, "tree");
    assert_eq!(lexicon.look_up("அரசாங்கீயம்")[0].english, "government");
    assert!(lexicon.look_up("யானை").is_empty());
}

#[test]
fn the_second_pass_corrects_the_letter_table() {
    let trained = StatisticalTransliterator::train(&names()).unwrap();
    assert_eq!(
        (&*LetterTable.transliterate("கார்ல்"), &*trained.transliterate("கார்ல்")),
        ("kaarl", "carl")
    );
    let found =
        trained.sound_matches(&[Root::new("கார்ல்", 0.0)], &Vocabulary::from_texts(["Carl met Tom"]));
    assert_eq!(found.iter().map(|found| &*found.english).collect::<Vec<_>>(), ["carl"]);
}

#[test]
fn training_repeats_exactly_and_models_reopen() {
    let lexicon = Lexicon::train(&sentences()).unwrap();
    assert_eq!(lexicon.as_bytes(), Lexicon::train(&sentences()).unwrap().as_bytes());
    assert_eq!(
        Lexicon::from_bytes(lexicon.as_bytes().to_vec()).unwrap().look_up("நாய்"),
        lexicon.look_up("நாய்")
    );
    let [first, second] = [(); 2].map(|()| StatisticalTransliterator::train(&names()).unwrap());
    assert_eq!(first.as_bytes(), second.as_bytes());
    let mistaken = Lexicon::from_bytes(first.as_bytes().to_vec()).unwrap_err();
    assert_eq!(mistaken.to_string(), "this is a transliterator, not a lexicon");
}

#[test]
fn a_folder_gives_the_files_of_the_language_and_its_relatives() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("words.ne.tsv", "\u{feff}Nepali\tEnglish\r\n\r\nपहिरो\tlandslide\r\nबाढी\tflood\r\n");
    write("glossary.hi.tsv", "भूकंप\tearthquake, quake\n");
    write("words.ta.tsv", "not\tread\tat\nall");
    let mut corpus = Corpus::new(Language::NEPALI).with_related(Language::HINDI);
    corpus.read(&folder).unwrap();

    let lexicon = Lexicon::train(&corpus).unwrap();
    assert_eq!(lexicon.look_up("पहिरोले")[0].english, "landslide");
    assert_eq!(
        lexicon.look_up("भूकम्प").iter().map(|meaning| meaning.english).collect::<Vec<_>>(),
        ["earthquake", "quake"]
    );
    assert!(Corpus::language_of(&[&folder]).unwrap_err().to_string().contains("3 languages"));
}

#[test]
fn bad_data_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let message = |text: &str| {
        let path = folder.path().join("pairs.tsv");
        fs::write(&path, text).unwrap();
        let mut corpus = Corpus::new(Language::TAMIL);
        corpus.read(&path).and_then(|()| Lexicon::train(&corpus)).unwrap_err().to_string()
    };
    assert!(
        message("மழை\train\nவெயில் sun\n").contains("pairs.tsv, line 2: a row needs two columns")
    );
    assert!(message("rain\tமழை\n").contains("the first column must be the native text"));
    assert!(message("").contains("no sentences"));
    assert!(StatisticalTransliterator::train(&Corpus::new(Language::TAMIL)).is_err());
}
