//! The Hugging Face cache, shared with the hub's other clients.

use std::path::PathBuf;
use std::{env, fs};

use crate::Error;

/// One model's place in the cache.
pub(crate) struct Cache {
    pub model: String,
    pub folder: PathBuf,
    /// The hub's address, unless the user has asked to stay offline.
    pub endpoint: Option<String>,
}

impl Cache {
    pub fn from_env(model: &str) -> Result<Self, Error> {
        Self::new(model, |name| env::var(name).ok().filter(|value| !value.is_empty()))
    }

    pub fn new(model: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Self, Error> {
        let under = |name, folder| variable(name).map(|path| PathBuf::from(path).join(folder));
        let root = under("HF_HUB_CACHE", "")
            .or_else(|| under("HF_HOME", "hub"))
            .or_else(|| under("XDG_CACHE_HOME", "huggingface/hub"))
            .or_else(|| Some(env::home_dir()?.join(".cache/huggingface/hub")))
            .ok_or_else(|| Error::fetch(model, "there is no home folder, so set HF_HOME"))?;
        let offline = variable("HF_HUB_OFFLINE")
            .is_some_and(|value| ["1", "on", "yes", "true"].contains(&&*value.to_lowercase()));
        let endpoint = variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into());
        Ok(Self {
            model: model.to_owned(),
            folder: root.join(format!("models--{}", model.replace('/', "--"))),
            endpoint: (!offline).then(|| endpoint.trim_end_matches('/').to_owned()),
        })
    }

    /// The file's path. Only a file that is missing is fetched.
    pub fn file(&self, name: &str) -> Result<PathBuf, Error> {
        let cached = self.commit().map(|commit| self.snapshot(&commit).join(name));
        if let Some(path) = cached.filter(|path| path.is_file()) {
            return Ok(path);
        }
        let obstacle = match &self.endpoint {
            None => "HF_HUB_OFFLINE is set",
            #[cfg(feature = "hub")]
            Some(endpoint) => return crate::download::fetch(self, endpoint, name),
            #[cfg(not(feature = "hub"))]
            Some(_) => "this build lacks thedal-neural's `hub` feature",
        };
        let folder = self.folder.display();
        Err(Error::fetch(&self.model, format!("{name} is not in {folder}, and {obstacle}")))
    }

    pub fn commit(&self) -> Option<String> {
        let commit = fs::read_to_string(self.reference()).ok()?;
        Some(commit.trim().to_owned()).filter(|commit| !commit.is_empty())
    }

    /// The file that names the cached commit.
    pub fn reference(&self) -> PathBuf {
        self.folder.join("refs").join("main")
    }

    pub fn snapshot(&self, commit: &str) -> PathBuf {
        self.folder.join("snapshots").join(commit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_specific_variable_places_the_cache() {
        let variables = [("HF_HUB_CACHE", "a"), ("HF_HOME", "b"), ("XDG_CACHE_HOME", "c")];
        for (first, root) in ["a", "b/hub", "c/huggingface/hub"].into_iter().enumerate() {
            let variable = |name: &str| {
                variables[first..].iter().find(|it| it.0 == name).map(|it| it.1.into())
            };
            assert_eq!(
                Cache::new("me/toy", variable).unwrap().folder,
                PathBuf::from(root).join("models--me--toy")
            );
        }
    }
}
