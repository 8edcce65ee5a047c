//! The files under the given paths, and the id that each would have as a document.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use thedal_core::FileError;
use walkdir::{DirEntry, WalkDir};

#[derive(Debug)]
pub(crate) struct Source {
    /// As the user would write it.
    pub path: PathBuf,
    /// The same however the user wrote it.
    absolute: PathBuf,
    pub id: String,
    pub size: u64,
    /// Not found in a folder.
    pub given_directly: bool,
}

impl Source {
    /// In lower case, and before any `.gz`.
    pub fn extension(&self) -> String {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let extension = without_gz(&name).rsplit_once('.').unwrap_or_default().1;
        extension.to_ascii_lowercase()
    }
}

#[derive(Default)]
pub(crate) struct Listing {
    pub sources: Vec<Source>,
    pub passed_over: Vec<FileError>,
}

impl Listing {
    pub fn new(paths: &[PathBuf], excluded: &[PathBuf]) -> Result<Self, FileError> {
        // What does not exist yet will not be listed either.
        let excluded: Vec<_> = excluded.iter().flat_map(fs::canonicalize).collect();
        let mut listing = Self::default();
        for path in paths {
            let metadata = fs::metadata(path).map_err(|error| FileError::new(path, error))?;
            // A pipe has no canonical path.
            let absolute = fs::canonicalize(path).unwrap_or_else(|_| path.clone());
            if metadata.is_dir() {
                listing.add_folder(path, &absolute, &excluded)?;
            } else {
                let id = id_of(Path::new(path.file_name().unwrap_or_default()));
                let (path, size) = (path.clone(), metadata.len());
                listing.sources.push(Source { path, absolute, id, size, given_directly: true });
            }
        }
        let mut seen = HashSet::new();
        listing.sources.retain(|source| seen.insert(source.absolute.clone()));
        separate_ids(&mut listing.sources)?;
        Ok(listing)
    }

    fn add_folder(
        &mut self,
        folder: &Path,
        absolute: &Path,
        excluded: &[PathBuf],
    ) -> Result<(), FileError> {
        let is_wanted = |entry: &DirEntry| {
            let path = entry.path();
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            let is_excluded = || fs::canonicalize(path).is_ok_and(|path| excluded.contains(&path));
            entry.depth() == 0 || !(is_hidden || (entry.file_type().is_dir() && is_excluded()))
        };
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(is_wanted) {
            let entry = match entry {
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) => entry,
                Err(error) => {
                    self.pass_over_bad_link(error.path().unwrap_or(folder), error.io_error())?;
                    continue;
                }
            };
            let path = entry.path();
            let metadata = fs::metadata(path).map_err(|error| FileError::new(path, error))?;
            if !metadata.is_file() {
                // Opening a pipe would wait for ever.
                self.passed_over.push(FileError::new(path, "this is not a regular file"));
                continue;
            }
            let relative = path.strip_prefix(folder).unwrap_or(path);
            self.sources.push(Source {
                path: path.to_owned(),
                absolute: absolute.join(relative),
                id: id_of(relative),
                size: metadata.len(),
                given_directly: false,
            });
        }
        Ok(())
    }

    /// A link that leads nowhere hides no documents, but a folder that cannot be read may.
    fn pass_over_bad_link(
        &mut self,
        path: &Path,
        error: Option<&io::Error>,
    ) -> Result<(), FileError> {
        let cause = match error {
            None => "this link leads back to a folder that holds it",
            Some(_) if path.is_symlink() && !path.exists() => "this link leads nowhere",
            Some(error) => return Err(FileError::new(path, error)),
        };
        self.passed_over.push(FileError::new(path, cause));
        Ok(())
    }
}

/// Lengthens the ids that several files share, to their paths from the folder that holds them all.
fn separate_ids(sources: &mut [Source]) -> Result<(), FileError> {
    for mut namesakes in namesakes(sources) {
        let holds_all = |folder: &&Path| namesakes.iter().all(|s| s.absolute.starts_with(folder));
        let common = namesakes[0].absolute.ancestors().find(holds_all).map(Path::to_owned);
        for source in &mut namesakes {
            let relative = common.as_ref().and_then(|base| source.absolute.strip_prefix(base).ok());
            // `.gz` stays, as it may be the only difference.
            source.id = with_slashes(relative.unwrap_or(&source.absolute));
        }
    }
    match namesakes(sources).first().map(Vec::as_slice) {
        Some([first, second, ..]) => {
            let (other, id) = (first.path.display(), &first.id);
            let cause = format!("{other} has the same id, {id:?}; give a folder that holds both");
            Err(FileError::new(&second.path, cause))
        }
        _ => Ok(()),
    }
}

fn namesakes(sources: &mut [Source]) -> Vec<Vec<&mut Source>> {
    let mut by_id = BTreeMap::<_, Vec<_>>::new();
    for source in sources {
        by_id.entry(source.id.clone()).or_default().push(source);
    }
    by_id.into_values().filter(|group| group.len() > 1).collect()
}

fn id_of(relative: &Path) -> String {
    without_gz(&with_slashes(relative)).to_owned()
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn without_gz(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, end)) if end.eq_ignore_ascii_case("gz") && !stem.is_empty() => stem,
        _ => name,
    }
}
