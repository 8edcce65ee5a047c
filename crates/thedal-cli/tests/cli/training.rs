use crate::Workplace;

#[test]
fn a_new_language_is_added_from_parallel_text() {
    let place = Workplace::new();
    place.write(
        "sentences.te.tsv",
        "వర్షం పడింది\tRain fell\nవర్షం ఆగింది\tThe rain stopped\nరైలు ఆగింది\tThe train stopped\n",
    );
    place.write("names.te.tsv", "రామ\trama\nమాల\tmala\nలాల\tlala\n");
    for kind in ["lexicon", "transliterator", "profile"] {
        place.ok(&["train", kind, ".", "--out", &format!("te.{kind}")]);
    }
    place.write(
        "te.toml",
        "analyze.models = ['te.profile']\ntranslate.lexicons = ['te.lexicon']\ntransliterate.models = ['te.transliterator']",
    );
    assert_eq!(
        place.ok(&["translate", "--config", "te.toml", "వర్షం లార"]).to_lowercase(),
        "rain lara\n"
    );
}

#[test]
fn the_language_of_an_unnamed_file_is_detected() {
    let place = Workplace::new();
    place.write("pairs.txt", "மழை\tprecipitation\n");
    place.ok(&["train", "lexicon", "pairs.txt", "--out", "models/own.bin"]);
    place.write("own.toml", "translate.lexicons = ['models/own.bin']");
    assert_eq!(
        place.ok(&["translate", "--config", "own.toml", "மழை"]).to_lowercase(),
        "precipitation\n"
    );

    place.write("pairs.txt", "மழை precipitation\n");
    place.refuses(&["train", "lexicon", "pairs.txt", "--out", "other.bin"], "pairs.txt, line 1");
    assert!(!place.path("other.bin").exists());
}

#[test]
fn training_never_overwrites_its_data() {
    let (place, data) = (Workplace::new(), "மழை\train\n");
    place.write("words.ta.tsv", data);
    place.refuses(&["train", "lexicon", "words.ta.tsv", "--out", "words.ta.tsv"], "is not a model");
    assert_eq!(std::fs::read_to_string(place.path("words.ta.tsv")).unwrap(), data);
    for _ in 0..2 {
        place.ok(&["train", "lexicon", "words.ta.tsv", "--out", "ta.lexicon"]);
    }
}
