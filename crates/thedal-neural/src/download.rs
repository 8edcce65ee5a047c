//! Downloads from the hub.
//!
//! The hub's own Rust client is not used, since it brings an async runtime and a storage engine.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Deserialize;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body};

use crate::Error;
use crate::cache::Cache;

/// Files smaller than this come without a word.
const ANNOUNCED_BYTES: u64 = 10_000_000;

/// Fetches a file into the cache. All of a model's files come from one commit: the cached one, or
/// else the latest.
pub(crate) fn fetch(
    cache: &Cache,
    endpoint: &str,
    commit: Option<&str>,
    name: &str,
) -> Result<PathBuf, Error> {
    let model = &cache.model;
    let commit = match commit {
        Some(commit) => commit.to_owned(),
        None => {
            let commit = latest_commit(model, endpoint)?;
            save(model, commit.as_bytes(), &cache.reference())?;
            commit
        }
    };
    let body = get(model, &format!("{endpoint}/{model}/resolve/{commit}/{name}"))?;
    let bar = progress_bar(model, body.content_length().unwrap_or(0));
    let path = cache.snapshot(&commit).join(name);
    save(model, bar.wrap_read(body.into_reader()), &path)?;
    Ok(path)
}

fn latest_commit(model: &str, endpoint: &str) -> Result<String, Error> {
    #[derive(Deserialize)]
    struct Revision {
        sha: String,
    }
    let url = format!("{endpoint}/api/models/{model}/revision/main");
    serde_json::from_reader(io::BufReader::new(get(model, &url)?.into_reader()))
        .ok()
        .map(|revision: Revision| revision.sha)
        .filter(|sha| !sha.is_empty() && sha.bytes().all(|digit| digit.is_ascii_hexdigit()))
        .ok_or_else(|| Error::fetch(model, format!("{url} names no commit")))
}

fn get(model: &str, url: &str) -> Result<Body, Error> {
    #[allow(deprecated, reason = "public files need no post-quantum secrecy, and ring builds fast")]
    let provider = rustls::crypto::ring::default_provider();
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(provider));
    let agent: Agent = Agent::config_builder()
        .tls_config(tls.build())
        .timeout_connect(Some(Duration::from_secs(30)))
        // A mirror may fetch the whole file before it answers.
        .timeout_recv_response(Some(Duration::from_secs(300)))
        .build()
        .into();
    agent.get(url).call().map(|response| response.into_body()).map_err(|cause| match cause {
        ureq::Error::StatusCode(status @ (401 | 403 | 404)) => {
            Error::fetch(model, format!("there is no public model or file at {url} ({status})"))
        }
        cause => Error::fetch(model, format!("{url}: {cause}")),
    })
}

fn progress_bar(model: &str, bytes: u64) -> ProgressBar {
    if bytes < ANNOUNCED_BYTES {
        return ProgressBar::hidden();
    }
    eprintln!("Fetching {model} ({} MB), once.", bytes / 1_000_000);
    let style = ProgressStyle::with_template("{wide_bar} {decimal_bytes}, {eta} left")
        .expect("the template is valid");
    ProgressBar::new(bytes).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Writes under a temporary name, so that a file in the cache is always whole.
fn save(model: &str, mut content: impl Read, path: &Path) -> Result<(), Error> {
    let folder = path.parent().expect("a cached file is in a folder");
    fs::create_dir_all(folder).map_err(Error::io(folder))?;
    // Made the plain way, it gets the user's usual permissions.
    let mut file = tempfile::Builder::new()
        .suffix(".incomplete")
        .make_in(folder, |path| fs::File::create_new(path))
        .map_err(Error::io(folder))?;
    io::copy(&mut content, &mut file).map_err(|cause| {
        Error::fetch(model, format!("the download of {} broke off: {cause}", path.display()))
    })?;
    file.as_file().sync_all().map_err(Error::io(path))?;
    file.persist(path).map_err(|failure| Error::io(path)(failure.error))?;
    Ok(())
}
