//! Busy servers, partial replies, credentials and TLS.

use std::net::TcpListener;
use std::time::Duration;

use serde_json::{Value, json};
use thedal_core::Document;
use thedal_index::opensearch::{Endpoint, IndexSettings, Loaded, RemoteIndex, RemoteWriter};
use thedal_index::{Error, Searcher};

use crate::mock::{Mock, Request, TLS_FILES, ok, refusal};
use crate::server::query;

fn endpoint(mock: &Mock) -> Endpoint {
    let endpoint = Endpoint::new(&format!("http://ann:open%20sesame@{}/news", mock.host));
    endpoint.unwrap().with_patience(Duration::from_millis(400))
}

fn load(mock: &Mock, ids: &[&str]) -> Result<Loaded, Error> {
    let settings = IndexSettings::default().with_connections(1);
    let mut writer = RemoteWriter::open(&endpoint(mock), settings)?;
    ids.iter().try_for_each(|&id| writer.add(Document::new(id, "rain")))?;
    writer.commit()
}

fn items(request: &Request, mut status: impl FnMut(&str) -> u16) -> Value {
    let item = |id: &String| match status(id) {
        201 => json!({ "index": { "status": 201 } }),
        status => json!({ "index": { "status": status, "error": { "reason": "not now" } } }),
    };
    json!({ "items": request.ids().iter().map(item).collect::<Value>() })
}

fn sent(mock: &Mock) -> Vec<Vec<String>> {
    let batches = mock.requests().into_iter().filter(|request| request.is("_bulk"));
    batches.map(|request| request.ids()).collect()
}

#[test]
fn only_what_a_busy_server_put_off_is_sent_again() {
    let mut tries = 0;
    let mock = Mock::new(move |request| {
        tries += u32::from(request.is("_bulk"));
        match tries {
            _ if !request.is("_bulk") => None,
            1 => refusal("429 Too Many Requests", "the queue is full"),
            2 => ok(items(request, |id| id.parse().unwrap())),
            _ => None,
        }
    });
    let loaded = load(&mock, &["201", "400", "429"]).unwrap();
    assert_eq!((loaded.new, loaded.rejected), (2, vec![("400".into(), "not now".into())]));
    assert_eq!(sent(&mock).iter().map(Vec::len).collect::<Vec<_>>(), [3, 3, 1]);
    assert_eq!(sent(&mock)[2], ["429"]);
}

#[test]
fn a_load_that_cannot_go_on_says_how_far_it_got() {
    for lasting in ["429", "403"] {
        let statuses = |request: &Request| items(request, |id| id.parse().unwrap());
        let mock = Mock::new(move |request| request.is("_bulk").then(|| ok(statuses(request)))?);
        let error = load(&mock, &["201", lasting]).unwrap_err().to_string();
        assert!(error.contains(&format!("{lasting}: not now")), "{error}");
        assert!(error.contains("acknowledged so far: 1"), "{error}");
    }
    let mock = Mock::new(|request| request.is("_bulk").then(|| ok(json!({ "items": [] })))?);
    assert!(load(&mock, &["a"]).unwrap_err().to_string().contains("covers 0 of 1"));
}

#[test]
fn a_batch_that_is_too_large_is_split() {
    let is_large = |request: &Request| request.is("_bulk") && request.body.contains("huge");
    let mock = Mock::new(move |request| is_large(request).then(|| refusal("413 Too Large", ""))?);
    let loaded = load(&mock, &["a", "b", "huge", "c"]).unwrap();
    assert_eq!((loaded.new, loaded.rejected.len(), &*loaded.rejected[0].0), (3, 1, "huge"));
}

#[test]
fn a_partial_reply_is_an_error() {
    let hits = json!({ "hits": [{ "_id": "a", "_score": 1.0 }] });
    let failures = json!([{ "reason": { "reason": "the disk failed" } }]);
    let lost = json!({ "total": 3, "successful": 2, "failed": 1, "failures": failures });
    for (reply, cause) in [
        (json!({ "timed_out": true, "hits": hits }), "timed out"),
        (json!({ "_shards": lost, "hits": hits }), "2 of 3 shards answered: the disk failed"),
        (
            json!({ "_shards": { "total": 3, "successful": 2, "failed": 0 }, "hits": hits }),
            "2 of 3",
        ),
        (json!({ "welcome": "to some other service" }), "not OpenSearch's"),
    ] {
        let mock = Mock::new(move |request| request.is("dfs_query").then(|| ok(reply.clone()))?);
        let index = RemoteIndex::open(&endpoint(&mock)).unwrap();
        for found in [index.search(&query(&["rain"]), 5), index.rank(&query(&["rain"]), 5)] {
            assert!(found.unwrap_err().to_string().contains(cause), "{cause}");
        }
    }
}

#[test]
fn a_silent_server_times_out() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = Endpoint::new(&format!("http://{}/news", silent.local_addr().unwrap())).unwrap();
    let error = RemoteIndex::open(&endpoint.with_timeout(Duration::from_millis(50))).unwrap_err();
    assert!(error.to_string().contains("timed out"), "{error}");
}

#[test]
fn credentials_are_sent_and_never_shown() {
    const ENCODED: &str = "YW5uOm9wZW4gc2VzYW1l";
    let echo = |request: &Request| refusal("400 Bad", &format!("open sesame {}", request.head));
    let mock = Mock::new(move |request| request.is("dfs_query").then(|| echo(request))?);
    let index = RemoteIndex::open(&endpoint(&mock)).unwrap();
    let writer = RemoteWriter::open_existing(&endpoint(&mock)).unwrap();
    let error = index.rank(&query(&["rain"]), 1).unwrap_err();
    let malformed = ["htp://ann:sesame@host/news", "http://ann:sesame@host", "http://ann:sesame/x"]
        .map(|url| Endpoint::new(url).unwrap_err());

    let shown =
        format!("{index:?} {writer:?} {error} {error:?} {malformed:?} {:?}", endpoint(&mock));
    assert!(shown.contains("Basic ***") && !shown.contains("sesame") && !shown.contains(ENCODED));
    assert!(mock.requests().iter().all(|request| request.head.contains(ENCODED)));
}

#[test]
fn a_redirect_is_not_followed() {
    let other = Mock::new(|_| None);
    for status in ["301 Moved", "307 Moved"] {
        let status = format!("{status}\r\nLocation: http://{}/news", other.host);
        let mock = Mock::new(move |_| refusal(&status, ""));
        assert!(RemoteIndex::open(&endpoint(&mock)).unwrap_err().to_string().contains("redirect"));
    }
    assert!(other.requests().is_empty());
}

#[test]
fn a_private_authority_is_trusted_only_when_named() {
    let mock = Mock::with_tls();
    let endpoint = Endpoint::new(&format!("https://{}/news", mock.host)).unwrap().with_token("key");
    assert!(matches!(RemoteIndex::open(&endpoint), Err(Error::Server { .. })));
    assert!(mock.requests().is_empty());

    let not_one = endpoint.clone().with_authority(format!("{TLS_FILES}/server.key"));
    assert!(not_one.unwrap_err().to_string().contains("no PEM certificate"));
    let trusting = endpoint.with_authority(format!("{TLS_FILES}/authority.pem")).unwrap();
    assert!(RemoteIndex::open(&trusting).unwrap().is_empty());
    assert!(mock.requests()[0].head.contains("Bearer key"));
}

#[test]
fn a_url_may_have_a_prefix_and_any_password() {
    let endpoint = Endpoint::new("HTTPS://ann:p@ss/w?rd#@example.org/search/news/").unwrap();
    assert_eq!(endpoint.to_string(), "https://example.org/search/news");
    for url in
        ["http://host:9200", "http://host/news/_search", "http://host/news?x", "http:///news"]
    {
        assert!(matches!(Endpoint::new(url), Err(Error::Invalid(_))), "{url}");
    }
}
