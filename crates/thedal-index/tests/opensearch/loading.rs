//! The vocabulary follows the documents, whatever happens to a load.

use serde_json::{Value, json};
use thedal_core::{Document, Vocabulary};
use thedal_index::opensearch::{RemoteIndex, RemoteWriter, SearchSettings};
use thedal_index::{Error, Searcher};

use crate::server::Scratch;

fn documents(texts: &[(&str, &str)]) -> Vec<Document> {
    texts.iter().map(|&(id, text)| Document::new(id, text)).collect()
}

fn first_piece(scratch: &Scratch) -> String {
    let head = scratch.ask("GET", ".thedal-words/_source/head", &Value::Null);
    format!(".thedal-words/_doc/{:x}-0", head["stored"]["prefix"].as_u64().unwrap())
}

#[track_caller]
fn assert_holds(scratch: &Scratch, texts: &[&str]) {
    let index = scratch.open();
    assert_eq!(index.len(), texts.len() as u64);
    assert_eq!(index.vocabulary().as_bytes(), Vocabulary::from_texts(texts).as_bytes());
    index.check().unwrap();
}

#[test]
fn reruns_replacements_and_deletions_leave_what_a_fresh_index_would_hold() {
    let Some(scratch) = Scratch::new("changes") else { return };
    assert!(matches!(RemoteIndex::open(&scratch.endpoint()), Err(Error::Missing(_))));
    assert!(matches!(RemoteWriter::open_existing(&scratch.endpoint()), Err(Error::Missing(_))));
    let first = documents(&[("a", "Elvis"), ("a", "Jackson sang"), ("b/ ?#ü", "rain fell")]);
    let loaded = scratch.load(first.clone());
    assert_eq!((loaded.new, loaded.repeated, loaded.repeated_id), (2, 1, Some("a".into())));
    assert_eq!(scratch.load(first).replaced, 2);
    assert_holds(&scratch, &["Jackson sang", "rain fell"]);

    let mut writer = scratch.writer();
    for document in documents(&[("a", "Madonna sang"), ("c", "snow"), (&"x".repeat(513), "lost")]) {
        writer.add(document).unwrap();
    }
    ["b/ ?#ü", "unknown"].into_iter().for_each(|id| writer.delete(id).unwrap());
    let loaded = writer.commit().unwrap();
    assert_eq!((loaded.new, loaded.replaced, loaded.deleted, loaded.rejected.len()), (1, 1, 1, 1));
    assert_holds(&scratch, &["Madonna sang", "snow"]);

    scratch.ask("DELETE", "", &Value::Null);
    scratch.load(documents(&[("x", "a new"), ("y", "index")]));
    assert_holds(&scratch, &["a new", "index"]);
}

#[test]
fn two_writers_at_once_leave_the_words_of_both() {
    let Some(scratch) = Scratch::new("two") else { return };
    let mut slow = scratch.writer();
    // Large enough to be sent at once.
    let long = "rain ".repeat(1 << 20);
    slow.add(Document::new("a", &long)).unwrap();
    scratch.load(documents(&[("b", "snow")]));
    slow.add(Document::new("c", "hail")).unwrap();
    slow.commit().unwrap();
    assert_holds(&scratch, &[&long, "snow", "hail"]);
}

#[test]
fn words_that_are_behind_or_damaged_are_counted_again() {
    let Some(scratch) = Scratch::new("mend") else { return };
    scratch.load(documents(&[("a", "rain")]));
    scratch.ask("PUT", "/_doc/a?refresh", &json!({ "id": "a", "text": "snow" }));
    assert!(scratch.open().check().unwrap_err().to_string().contains("--recount"));
    scratch.writer().recount().unwrap();
    assert_holds(&scratch, &["snow"]);

    scratch.ask("PUT", &first_piece(&scratch), &json!({ "bytes": "AAAA" }));
    assert!(RemoteIndex::open(&scratch.endpoint()).unwrap_err().to_string().contains("damaged"));
    scratch.load(documents(&[("b", "hail")]));
    assert_holds(&scratch, &["snow", "hail"]);

    scratch.ask("POST", ".thedal-words/_refresh", &Value::Null);
    let kept = scratch.ask("GET", ".thedal-words/_count", &Value::Null);
    assert_eq!(kept["count"], 2, "only the head and its one piece are kept");
}

#[test]
fn a_large_vocabulary_is_fetched_once_for_each_version() {
    let Some(scratch) = Scratch::new("cached") else { return };
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let text: String = (0..15_000).map(|_| format!("{:x} ", random.u128(..))).collect();
    let settings = SearchSettings::default().with_cache(folder.path());
    let total =
        || RemoteIndex::open_with(&scratch.endpoint(), &settings).unwrap().vocabulary().total();
    scratch.load([Document::new("a", text)]);
    assert_eq!(total(), 15_000);
    scratch.load([Document::new("b", "rain")]);
    assert_eq!(total(), 15_001);

    scratch.ask("DELETE", &first_piece(&scratch), &Value::Null);
    assert!(RemoteIndex::open(&scratch.endpoint()).is_err() && total() == 15_001);
}
