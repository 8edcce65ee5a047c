use serde_json::Value;

use crate::{Workplace, fixture};

const RAIN: &str = "மும்பையில் கனமழையால் ரயில்கள் ரத்து";

fn ids(place: &Workplace, query: &str) -> Vec<String> {
    let found: Value =
        serde_json::from_str(&place.ok(&["search", "--index", "index", "--json", query])).unwrap();
    found["hits"]
        .as_array()
        .unwrap()
        .iter()
        .map(|hit| hit["id"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn slips_are_corrected_and_explained_unless_taken_as_typed() {
    let place = Workplace::new();
    let search = ["search", "--docs", &fixture("news"), "--explain", "மும்பையிள் கனமளை"];
    assert!(place.ok(&search).contains("Read as: மும்பையில் கனமழை\n"));
    assert!(!place.ok(&[&search[..], &["--as-typed"]].concat()).contains("Read as"));
}

#[test]
fn files_are_searched_with_no_set_up() {
    let out =
        Workplace::new().ok(&["search", "--docs", &fixture("news"), "-k", "1", "--explain", RAIN]);
    assert!(out.contains("1. Heavy rain in Mumbai, trains cancelled (mumbai-rain.txt, "), "{out}");
    assert!(
        out.contains("[Mumbai]")
            && out.contains("ரத்து → cancelled (lexicon)")
            && !out.contains("\n2. ")
    );
}

#[test]
fn documents_are_added_replaced_and_deleted() {
    let place = Workplace::new();
    place.write(
        "a.sgml",
        "<DOC><DOCNO> n1 </DOCNO><TITLE>cyclone</TITLE><TEXT>ports & roads < 5 km</TEXT></DOC>",
    );
    place.write(
        "b.jsonl",
        "\u{feff}{\"_id\": 7, \"text\": \"Roads flooded\", \"year\": 2019}\r\n\r\n",
    );
    place.ok(&["index", "a.sgml", "b.jsonl", "--index", "index"]);
    assert_eq!(ids(&place, "cyclone"), ["n1"]);
    assert_eq!(ids(&place, "சாலைகள்"), ["7", "n1"]);
    assert!(
        !place.ok(&["search", "--index", "index", "--filter", "year=2019", "roads"]).contains("n1")
    );

    place.write("c.csv", "id;text\n7;Snow\n7;Hail\n");
    let messages = place.run(&["index", "c.csv", "--index", "index"], "").messages;
    assert!(
        messages.contains("repeated an id") && messages.contains("replaced 1; the index holds 2"),
        "{messages}"
    );
    assert_eq!(ids(&place, "roads snow"), ["n1"]);

    place.refuses(&["delete", "n1", "n2", "--index", "index"], "no document \"n2\"");
    place.ok(&["delete", "n1", "--index", "index"]);
    assert_eq!(
        place.ok(&["check", "--index", "index"]),
        "The index is intact and holds 1 document.\n"
    );
}

#[test]
fn a_bad_file_changes_nothing() {
    let place = Workplace::new();
    place.write("good.jsonl", r#"{"id": "a", "text": "rain"}"#);
    place.write("bad.jsonl", "{\"id\": \"a\", \"text\": \"snow\"}\n{\"id\": \"b\"}\n");
    place.ok(&["index", "good.jsonl", "--index", "index"]);
    place.refuses(&["index", "bad.jsonl", "--index", "index"], "bad.jsonl, line 2");
    assert_eq!(ids(&place, "rain"), ["a"]);

    place.refuses(&["index", "bad.jsonl", "--index", "new"], "bad.jsonl, line 2");
    place.refuses(&["search", "--index", "new", "snow"], "there is no index at new");
}

#[test]
fn mistakes_name_their_cause() {
    let (place, news) = (Workplace::new(), fixture("news"));
    for (query, cause) in [("", "empty"), ("?!", "only punctuation"), ("বৃষ্টি", "Bengali")]
    {
        place.refuses(&["search", "--docs", &news, query], cause);
    }
    place.refuses(&["search", "rain"], "--index DIR or --docs PATH");
    place.refuses(&["search", "--index", "nowhere", "rain"], "there is no index at nowhere");
    place.refuses(&["search", "--docs", ".", "rain"], "found no documents");
    place.refuses(
        &["search", "--docs", &news, "--lang", "fr", "rain"],
        "choose from ta, hi, ne, en",
    );
}

#[test]
fn documents_cannot_command_the_terminal() {
    let place = Workplace::new();
    place.write(
        "a.jsonl",
        r#"{"id": "a\u001b[2J", "title": "\u001b]0;x\u0007", "text": "rain \u009b31m"}"#,
    );
    let out = place.ok(&["search", "--docs", "a.jsonl", "rain"]);
    assert!(
        out.contains("[rain]")
            && !out.contains(|letter: char| letter.is_control() && letter != '\n')
    );
}

#[test]
fn translation_gives_a_line_for_each_line() {
    let place = Workplace::new();
    let outcome = place.run(&["translate"], "\u{feff}மழை\r\n\r\n...\r\nबाढी\r\n");
    assert_eq!(outcome.out.to_lowercase(), "rain\n\n\nflood\n");
    assert!(!outcome.succeeded && outcome.messages.contains("standard input, line 3"));

    let json = place.ok(&["translate", "--json", "--docs", &fixture("news"), "ஜாக்சனின்"]);
    let concept = &serde_json::from_str::<Value>(&json).unwrap()["concepts"][0];
    assert_eq!(
        (&concept["source"], &concept["alternatives"][0]["term"]),
        (&"ஜாக்சனின்".into(), &"jackson".into())
    );
    assert!(concept["weight"].is_number() && concept["alternatives"][0]["origin"].is_string());
}

#[test]
fn lexicon_only_leaves_out_related_words() {
    let place = Workplace::new();
    place.write("c.toml", "translate.method = 'lexicon-only'");
    let arguments = ["translate", "--json", "पुलिस", "--config", "c.toml"];
    assert!(place.ok(&arguments[..3]).contains("expansion"));
    assert!(!place.ok(&arguments).contains("expansion"));
}
