//! Keeps a copy of an index's vocabulary on this machine, to spare fetching it on each opening.

use std::fs;
use std::path::Path;

use thedal_core::{Vocabulary, envelope};

/// The words of one version. The copy is never needed, so a failure to read or write it is passed
/// over.
pub fn get_or_fetch<E>(
    cache: &Path,
    identity: &str,
    version: u64,
    fetch: impl FnOnce() -> Result<Vocabulary, E>,
) -> Result<Vocabulary, E> {
    // The identity comes from the server, and must not lead out of the folder.
    let identity = identity.replace(|letter: char| !letter.is_ascii_alphanumeric(), "");
    let folder = cache.join(format!("words-{identity}"));
    let file = folder.join(format!("{version:x}.bin"));
    if let Ok(words) = envelope::load(&file, Vocabulary::from_bytes) {
        return Ok(words);
    }
    let words = fetch()?;
    _ = fs::remove_dir_all(&folder);
    let mut builder = fs::DirBuilder::new();
    // The words may be of a private collection.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    if builder.recursive(true).create(&folder).is_ok() {
        _ = envelope::write_atomically(&file, words.as_bytes());
    }
    Ok(words)
}
