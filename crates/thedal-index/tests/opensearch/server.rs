//! An index of a test's own on the real server.

use std::io::Write;

use serde_json::Value;
use thedal_core::{Alternative, Concept, Document, Origin, WeightedQuery};
use thedal_index::opensearch::{Endpoint, IndexSettings, Loaded, RemoteIndex, RemoteWriter};

pub struct Scratch {
    pub url: String,
}

pub fn variable(name: &str) -> Option<String> {
    let value = std::env::var(name).ok();
    if value.is_none() {
        // Written past the harness, which hides what a passing test prints.
        _ = writeln!(std::io::stderr(), "skipped a test on OpenSearch: {name} is unset");
    }
    value
}

pub fn query(terms: &[&str]) -> WeightedQuery {
    let concept = |term: &&str| {
        Concept::new(term.to_uppercase(), 0..0, vec![Alternative::new(*term, 1.0, Origin::Lexicon)])
    };
    WeightedQuery::new(terms.iter().map(concept).collect())
}

impl Scratch {
    pub fn new(name: &str) -> Option<Self> {
        let server = variable("THEDAL_TEST_OPENSEARCH")?;
        Some(Self { url: format!("{server}/thedal-test-{}-{name}", std::process::id()) })
    }

    pub fn endpoint(&self) -> Endpoint {
        Endpoint::new(&self.url).unwrap()
    }

    pub fn writer(&self) -> RemoteWriter {
        RemoteWriter::open(&self.endpoint(), IndexSettings::default().with_shards(3)).unwrap()
    }

    pub fn load(&self, documents: impl IntoIterator<Item = Document>) -> Loaded {
        let mut writer = self.writer();
        documents.into_iter().for_each(|document| writer.add(document).unwrap());
        writer.commit().unwrap()
    }

    pub fn open(&self) -> RemoteIndex {
        RemoteIndex::open(&self.endpoint()).unwrap()
    }

    /// Sends a request as another client would. `path` follows the index's name.
    pub fn ask(&self, method: &str, path: &str, body: &Value) -> Value {
        self.try_asking(method, path, body).unwrap()
    }

    fn try_asking(&self, method: &str, path: &str, body: &Value) -> Result<Value, ureq::Error> {
        let request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.url))
            .header("Content-Type", "application/json")
            .body(if body.is_null() { String::new() } else { body.to_string() })?;
        let config = ureq::Agent::config_builder().proxy(None);
        let agent = config.timeout_global(Some(std::time::Duration::from_secs(60))).build();
        let reply = agent.new_agent().run(request)?.into_body().read_to_vec()?;
        Ok(serde_json::from_slice(&reply).unwrap_or_default())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        for path in ["", ".thedal-words"] {
            _ = self.try_asking("DELETE", path, &Value::Null);
        }
    }
}
