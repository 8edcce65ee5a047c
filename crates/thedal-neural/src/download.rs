//! Downloads from the hub.
//!
//! The hub's own Rust client is not used, since it brings an async runtime and a storage engine.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Deserialize;
use ureq::http::{Response, StatusCode};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body};

use crate::Error;
use crate::cache::Cache;

/// Files smaller than this come without a word.
const ANNOUNCED_BYTES: u64 = 10_000_000;

/// Fetches a file into the cache. All of a model's files come from one commit: the cached one, or
/// else the latest.
pub(crate) fn fetch(cache: &Cache, endpoint: &str, name: &str) -> Result<PathBuf, Error> {
    let model = &cache.model;
    let commit = cache.commit().map_or_else(|| latest_commit(model, endpoint), Ok)?;
    let path = cache.snapshot(&commit).join(name);
    // A file gets its name only when it is whole. Until then it has one from which to resume.
    let partial =
        cache.folder.join("blobs").join(format!("{commit}-{}.incomplete", name.replace('/', "-")));
    let reference = cache.reference();
    for folder in [&path, &partial, &reference].into_iter().filter_map(|file| file.parent()) {
        fs::create_dir_all(folder).map_err(Error::io(folder))?;
    }
    let mut file = File::options()
        .create(true)
        .write(true)
        .truncate(false)
        .open(&partial)
        .map_err(Error::io(&partial))?;
    // Another program may be fetching the same file.
    file.lock().map_err(Error::io(&partial))?;
    if !path.is_file() {
        download(model, &format!("{endpoint}/{model}/resolve/{commit}/{name}"), &mut file)?;
        file.sync_all().and_then(|()| fs::rename(&partial, &path)).map_err(Error::io(&path))?;
    }
    if cache.commit().is_none() {
        fs::write(&reference, commit).map_err(Error::io(&reference))?;
    }
    Ok(path)
}

/// Completes a file.
fn download(model: &str, url: &str, file: &mut File) -> Result<(), Error> {
    let broken =
        |cause| Error::fetch(model, format!("{url} broke off, and will resume next time: {cause}"));
    // The last byte is asked for again, since a range may not be empty.
    let wanted = file.metadata().map_err(broken)?.len().saturating_sub(1);
    let response = get(model, url, wanted)?;
    let start = if response.status() == StatusCode::PARTIAL_CONTENT { wanted } else { 0 };
    file.set_len(start).and_then(|()| file.seek(SeekFrom::Start(start))).map_err(broken)?;

    let body = response.into_body();
    let bar = progress_bar(model, body.content_length().unwrap_or(0));
    io::copy(&mut bar.wrap_read(body.into_reader()), file).map_err(broken)?;
    Ok(())
}

fn latest_commit(model: &str, endpoint: &str) -> Result<String, Error> {
    #[derive(Deserialize)]
    struct Revision {
        sha: String,
    }
    let url = format!("{endpoint}/api/models/{model}/revision/main");
    serde_json::from_reader(io::BufReader::new(get(model, &url, 0)?.into_body().into_reader()))
        .ok()
        .map(|revision: Revision| revision.sha)
        .filter(|sha| !sha.is_empty() && sha.bytes().all(|digit| digit.is_ascii_hexdigit()))
        .ok_or_else(|| Error::fetch(model, format!("{url} names no commit")))
}

fn get(model: &str, url: &str, first_byte: u64) -> Result<Response<Body>, Error> {
    #[allow(deprecated, reason = "public files need no post-quantum secrecy, and ring builds fast")]
    let provider = rustls::crypto::ring::default_provider();
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(provider));
    let agent: Agent = Agent::config_builder()
        .tls_config(tls.build())
        .timeout_connect(Some(Duration::from_secs(30)))
        // A mirror may fetch the whole file before it answers.
        .timeout_per_read(Some(Duration::from_secs(300)))
        .build()
        .into();
    let mut request = agent.get(url).header("Accept-Encoding", "identity");
    if first_byte > 0 {
        request = request.header("Range", format!("bytes={first_byte}-"));
    }
    request.call().map_err(|cause| match cause {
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

#[cfg(test)]
mod tests;
