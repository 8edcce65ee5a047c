use std::convert::Infallible;
use std::path::{Component, Path, PathBuf};
use std::str::FromStr;
use std::{fmt, fs};

use serde::de::DeserializeOwned;

use crate::Error;
use crate::cache::Cache;

/// Where a model's files are.
///
/// Parsing takes `owner/name` for a hub id unless such a folder exists, and all else for a folder.
///
/// ```
/// use thedal_neural::Source;
///
/// assert_eq!("openai/whisper-tiny".parse(), Ok(Source::hub("openai/whisper-tiny")));
/// assert_eq!("./models/labse".parse(), Ok(Source::folder("./models/labse")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A model on the Hugging Face hub, fetched once into the hub's usual cache.
    Hub(String),
    /// A folder laid out like a model on the hub.
    Folder(PathBuf),
}

impl Source {
    /// The hub model with this id, such as `sentence-transformers/LaBSE`.
    pub fn hub(id: impl Into<String>) -> Self {
        Self::Hub(id.into())
    }

    /// The model in this folder.
    pub fn folder(path: impl Into<PathBuf>) -> Self {
        Self::Folder(path.into())
    }

    /// The path of one of the model's files, which is fetched if need be.
    pub(crate) fn file(&self, name: &str) -> Result<PathBuf, Error> {
        // Some names come from the model's own files.
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(Error::model(Path::new(name), format!("this lies outside {self}")));
        }
        match self {
            Self::Folder(folder) if folder.is_dir() => Ok(folder.join(name)),
            Self::Folder(path) => {
                Err(Error::model(path, "not a folder, nor a hub id such as owner/name"))
            }
            Self::Hub(id) if is_hub_id(id) => Cache::from_env(id)?.file(name),
            Self::Hub(id) => Err(Error::fetch(id, "a hub id has the form owner/name")),
        }
    }

    /// A JSON file's content, and its path for error messages.
    pub(crate) fn json<T: DeserializeOwned>(&self, name: &str) -> Result<(T, PathBuf), Error> {
        let path = self.file(name)?;
        let text = fs::read_to_string(&path).map_err(Error::io(&path))?;
        let content = serde_json::from_str(text.trim_start_matches('\u{feff}'));
        Ok((content.map_err(|cause| Error::model(&path, cause))?, path))
    }
}

fn is_hub_id(text: &str) -> bool {
    let is_name = |name: &str| {
        name.starts_with(|first: char| first.is_ascii_alphanumeric())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    text.split_once('/').is_some_and(|(owner, name)| is_name(owner) && is_name(name))
}

impl FromStr for Source {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let on_hub = is_hub_id(text) && !Path::new(text).exists();
        Ok(if on_hub { Self::hub(text) } else { Self::folder(text) })
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hub(id) => id.fmt(f),
            Self::Folder(path) => path.display().fmt(f),
        }
    }
}
