//! One shard of OpenSearch, through Thedal's own client: bulk loading, and `dis_max` queries.

use std::path::Path;

use anyhow::Result;
use serde_json::Value;
use thedal::index::opensearch::{Endpoint, IndexSettings, RemoteIndex, RemoteWriter};

use super::{Search, embedded};

pub fn index(corpus: &Path, url: &str) -> Result<()> {
    let settings = IndexSettings::default().with_shards(1);
    let mut writer = RemoteWriter::open(&Endpoint::new(url)?, settings)?;
    for document in thedal::ingest::read([corpus])? {
        writer.add(document?)?;
    }
    Ok(writer.commit().map(drop)?)
}

pub fn open(url: &str) -> Result<Search> {
    Ok(embedded::ranking(RemoteIndex::open(&Endpoint::new(url)?)?))
}

/// The index's bytes once its merges have ended, as they would otherwise slow the queries.
pub fn settled_size(url: &str) -> Result<Option<u64>> {
    loop {
        ureq::post(format!("{url}/_flush")).send_empty()?;
        ureq::post(format!("{url}/_refresh")).send_empty()?;
        let reply = ureq::get(format!("{url}/_stats")).call()?.body_mut().read_to_vec()?;
        let stats = &serde_json::from_slice::<Value>(&reply)?["_all"]["primaries"];
        if stats["merges"]["current"].as_u64().unwrap_or(0) == 0 {
            return Ok(stats["store"]["size_in_bytes"].as_u64());
        }
        std::thread::sleep(std::time::Duration::from_secs(2));
    }
}
