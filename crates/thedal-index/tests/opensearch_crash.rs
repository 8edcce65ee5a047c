//! Kills the server in mid-load. This is a program of its own, so that no other test is running.

#[path = "opensearch/server.rs"]
mod server;

use std::process::Command;
use std::time::Duration;

use serde_json::Value;
use server::{Scratch, query, variable};
use thedal_core::{Document, Vocabulary};
use thedal_index::Searcher;
use thedal_index::opensearch::RemoteWriter;

const DOCUMENTS: usize = 30_000;

#[test]
fn acknowledged_documents_survive_and_a_rerun_completes_the_load() {
    let Some(script) = variable("THEDAL_TEST_OPENSEARCH_SCRIPT") else { return };
    let Some(scratch) = Scratch::new("crash") else { return };
    let control =
        |order| assert!(Command::new(&script).arg(order).output().unwrap().status.success());
    let documents =
        || (0..DOCUMENTS).map(|nth| Document::new(nth.to_string(), format!("Rain w{nth}")));
    scratch.load([Document::new("0", "An earlier story")]);

    let endpoint = scratch.endpoint().with_patience(Duration::from_millis(500));
    let mut writer = RemoteWriter::open_existing(&endpoint).unwrap();
    let failure = documents().enumerate().find_map(|(nth, document)| {
        if nth == DOCUMENTS / 2 {
            control("kill");
        }
        writer.add(document).err()
    });
    control("start");
    let failure = failure.unwrap().to_string();
    assert!(failure.contains("cannot reach the server") && writer.commit().is_err(), "{failure}");
    let acknowledged = failure.split("acknowledged so far: ").nth(1).unwrap();
    let acknowledged: u64 = acknowledged.split(';').next().unwrap().parse().unwrap();

    scratch.ask("POST", "/_refresh", &Value::Null);
    let survivors = scratch.open();
    assert!(
        acknowledged >= 4000 && survivors.len() >= acknowledged,
        "{acknowledged}, {survivors:?}"
    );
    assert!(survivors.check().unwrap_err().to_string().contains("a load is unfinished"));

    let loaded = scratch.load(documents());
    assert_eq!((loaded.replaced, loaded.documents), (survivors.len(), DOCUMENTS as u64));
    let (index, words) = (scratch.open(), Vocabulary::from_texts(documents().map(|it| it.text)));
    assert_eq!(index.vocabulary().as_bytes(), words.as_bytes());
    assert_eq!(index.rank(&query(&["rain"]), usize::MAX).unwrap().len(), DOCUMENTS);
}
