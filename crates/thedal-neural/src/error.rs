use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

/// Why a model could not be fetched, loaded or run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A model's file is damaged, or describes a network that this crate does not run.
    #[error("{}: {cause}", path.display())]
    Model {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The model cannot take this input.
    #[error("{0}")]
    Input(String),
    /// A model could not be had from the hub.
    #[error("cannot fetch {model}: {cause}")]
    Fetch {
        /// The model's id.
        model: String,
        /// What stood in the way.
        cause: String,
    },
}

#[cfg(feature = "whisper")]
impl From<thedal_dsp::Error> for Error {
    fn from(cause: thedal_dsp::Error) -> Self {
        Self::Input(cause.to_string())
    }
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }

    pub(crate) fn model(path: &Path, cause: impl Display) -> Self {
        Self::Model { path: path.to_owned(), cause: cause.to_string() }
    }

    pub(crate) fn fetch(model: &str, cause: impl Display) -> Self {
        Self::Fetch { model: model.to_owned(), cause: cause.to_string() }
    }
}
