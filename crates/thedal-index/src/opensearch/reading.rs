//! Searches whose replies are whole, or else errors.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use thedal_core::{Document, Vocabulary, WordCounts};

use super::client::{Client, Request, elements, reason, take};
use super::layout::Layout;
use crate::Error;

const PAGE: usize = 500;
const KEPT_ALIVE: &str = "2m";
const LEAST_SAMPLING_TIME: Duration = Duration::from_secs(2);

/// `parameters` each start with `&`.
pub fn search(
    client: &Client,
    index: &str,
    parameters: &str,
    body: &Value,
) -> Result<Value, Error> {
    let path = format!("/_search?allow_partial_search_results=false{parameters}");
    whole(client, client.post(index, &path, body)?)
}

pub fn hits(reply: &mut Value) -> Vec<Value> {
    elements(take(reply, "/hits/hits"))
}

pub fn count(client: &Client, index: &str) -> Result<u64, Error> {
    total(client, &search(client, index, "", &json!({ "size": 0, "track_total_hits": true }))?)
}

/// Visits every hit, a page at a time and as the index stood at the start.
pub fn scroll(
    client: &Client,
    index: &str,
    parameters: &str,
    mut body: Value,
    mut visit: impl FnMut(Vec<Value>) -> ControlFlow<()>,
) -> Result<(), Error> {
    (body["size"], body["track_total_hits"]) = (PAGE.into(), true.into());
    let mut reply = search(client, index, &format!("{parameters}&scroll={KEPT_ALIVE}"), &body)?;
    let (mut left, mut cursor) = (total(client, &reply)?, Value::Null);
    let outcome = loop {
        cursor = reply.get_mut("_scroll_id").map_or(cursor, Value::take);
        let page = hits(&mut reply);
        // A page is lost when its request is sent again.
        if page.is_empty() && left > 0 {
            break Err(client.fault(format!("the reply is partial: {left} documents are missing")));
        }
        left = left.saturating_sub(page.len() as u64);
        if visit(page).is_break() || left == 0 {
            break Ok(());
        }
        let next = json!({ "scroll": KEPT_ALIVE, "scroll_id": cursor });
        reply = whole(client, client.post("", "/_search/scroll", &next)?)?;
    };
    // If this fails, the cursor expires by itself.
    let cursor = json!({ "scroll_id": cursor }).to_string();
    _ = client.send("", "/_search/scroll", Request::Delete(cursor.as_bytes()));
    outcome
}

/// The words of some documents, and how many documents those are.
pub struct Counted {
    pub vocabulary: Vocabulary,
    pub documents: u64,
}

/// Counts the words of every document.
pub fn count_words(client: &Client, index: &str, layout: &Layout) -> Result<Counted, Error> {
    count_words_of(client, index, layout, json!({ "match_all": {} }), Duration::MAX, |_| ())
}

/// Counts the words of about `size` of the index's `documents`: the same ones each time, unless a
/// slow server makes it stop early.
pub fn sample_words(
    client: &Client,
    layout: &Layout,
    size: u64,
    documents: u64,
    visit: impl FnMut(&Document),
) -> Result<Counted, Error> {
    let chosen = if size >= documents {
        json!({ "match_all": {} })
    } else {
        json!({ "function_score": {
            "random_score": { "seed": 1, "field": "_seq_no" },
            "boost_mode": "replace",
            "min_score": 1.0 - size as f64 / documents as f64,
        } })
    };
    let allowed = Duration::from_millis(size / 2).max(LEAST_SAMPLING_TIME);
    count_words_of(client, &client.endpoint.index, layout, chosen, allowed, visit)
}

fn count_words_of(
    client: &Client,
    index: &str,
    layout: &Layout,
    query: Value,
    allowed: Duration,
    mut visit: impl FnMut(&Document),
) -> Result<Counted, Error> {
    let mut request = json!({ "query": query, "sort": ["_doc"] });
    layout.ask_for_documents(&mut request);
    let (mut words, mut documents, start) = (WordCounts::default(), 0, Instant::now());
    scroll(client, index, "", request, |page| {
        for mut hit in page {
            let document = layout.document(&mut hit);
            super::count_words(&document, &mut words);
            visit(&document);
            documents += 1;
        }
        if start.elapsed() < allowed { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(Counted { vocabulary: words.to_vocabulary(), documents })
}

fn total(client: &Client, reply: &Value) -> Result<u64, Error> {
    reply["hits"]["total"]["value"].as_u64().ok_or_else(|| client.fault("the reply has no count"))
}

fn whole(client: &Client, reply: Value) -> Result<Value, Error> {
    let shards = &reply["_shards"];
    let [total, answered, failed] =
        ["total", "successful", "failed"].map(|count| shards[count].as_u64().unwrap_or(0));
    if reply["timed_out"] == true {
        Err(client.fault("the search timed out, and its reply is partial"))
    } else if failed > 0 || answered < total {
        let cause = reason(&shards["failures"][0]["reason"]);
        Err(client
            .fault(format!("the reply is partial: {answered} of {total} shards answered: {cause}")))
    } else if reply["_clusters"]["skipped"].as_u64().is_some_and(|skipped| skipped > 0) {
        Err(client.fault("the reply is partial: a remote cluster did not answer"))
    } else if !reply["hits"]["hits"].is_array() {
        Err(client.fault("the reply is not OpenSearch's"))
    } else {
        Ok(reply)
    }
}
