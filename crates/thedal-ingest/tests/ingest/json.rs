use super::*;

#[test]
fn usual_names_and_layouts_give_the_same_document() {
    for file in [
        r#"{"id": "7", "title": "Rain", "text": "Trains stop"}"#,
        r#"{"_id": 7, "title": "Rain", "text": "Trains stop", "metadata": {}}"#,
        r#"{"DocNo": 7.0, "TITLE": "Rain", "Contents": "Trains stop", "note": null}"#,
        r#"[{"doc_id": 7, "headline": "Rain", "body": ["Trains stop"]}]"#,
        "[\n {\n  \"docid\": 7,\n  \"title\": \"Rain\",\n  \"content\": \"Trains stop\"\n }\n]\n",
    ] {
        assert_eq!(read("a.json", file), [Document::new("7", "Trains stop").with_title("Rain")]);
    }
}

#[test]
fn a_long_numeric_id_keeps_its_digits() {
    let file = r#"{"id": 123456789012345678901234567890, "text": ""}"#;
    assert_eq!(read("a.ndjson", file)[0].id, "123456789012345678901234567890");
}

#[test]
fn other_fields_are_flat_metadata() {
    let file = r#"{"_id": "a", "title": "", "text": "rain", "Year": 2019, "tags": ["x", 2],
        "place": {"lat": 1}, "metadata": {"URL": "u", "id": "b", "year": 1}}"#;
    let expected = Document::new("a", "rain")
        .with_field("year", "2019")
        .with_field("tags", "x, 2")
        .with_field("place", r#"{"lat":1}"#)
        .with_field("url", "u")
        .with_field("id", "b");
    assert_eq!(read("a.jsonl", file), [expected]);
}

#[test]
fn joined_files_are_one_file() {
    assert_eq!(read("a.jsonl", "\u{feff}{\"id\": 1, \"text\": \"\"}\n\n".repeat(3)).len(), 3);
}

#[test]
fn an_object_may_meet_the_end_of_a_read_at_any_byte() {
    let object = r#"{"id": -1.5e+3, "text": "ம\u0bb4\ud83c\udf27", "ok": true}"#;
    for cut in 0..object.len() {
        let file = " ".repeat((64 << 10) - cut) + object;
        let expected = Document::new("-1.5e+3", "மழ🌧").with_field("ok", "true");
        assert_eq!(read("a.jsonl", file), [expected]);
    }
}

#[test]
fn broken_objects_are_refused_on_their_line() {
    let good = "{\"id\": 1, \"text\": \"rain\"}\n";
    for (bad, cause) in [
        (r#"{"id": 2, "text": "rain""#, "not valid JSON"),
        (r#"{"id": 2, "text": "\ud83c"}"#, "not valid JSON"),
        (r#"{"id": 2, "story": "rain"}"#, r#"no text among the fields ["id", "story"]"#),
        (r#"{"text": "rain"}"#, "no id"),
        (r#"{"id": null, "text": "rain"}"#, "id is empty"),
        ("rain", "expected an object"),
    ] {
        assert_refused("a.jsonl", format!("{good}{bad}\n{good}"), Some(2), cause);
    }
    assert_refused("a.json", format!("[{good}"), Some(2), "ends inside its array");
}
