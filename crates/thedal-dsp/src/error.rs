use std::path::PathBuf;
use std::time::Duration;

/// Why audio cannot be read or analysed.
#[derive(Debug, thiserror::Error)]
#[error("{}{kind}", path.as_ref().map_or(String::new(), |path| format!("{}: ", path.display())))]
pub struct Error {
    path: Option<PathBuf>,
    kind: ErrorKind,
}

impl Error {
    /// The cause, for a caller that treats some causes differently.
    pub fn kind(&self) -> &ErrorKind {
        &self.kind
    }

    #[cfg(feature = "codecs")]
    pub(crate) fn in_file(self, path: &std::path::Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self { path: None, kind }
    }
}

/// The cause of an [`Error`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file cannot be opened or read.
    #[error("{0}")]
    Io(std::io::Error),
    /// The bytes are in no format that is known.
    #[error("not a WAV, FLAC, MP3, M4A, Ogg or WebM recording")]
    NotAudio,
    /// A known format, used in a way that the decoders do not cover.
    #[error("this kind of recording is not supported ({0}); convert it to WAV or FLAC")]
    Unsupported(String),
    /// A known format, with bytes that are wrong or missing.
    #[error("the recording is damaged: {0}")]
    Damaged(String),
    /// There are no bytes, or a header and no samples.
    #[error("the recording is empty")]
    Empty,
    /// The recording lasts longer than this limit.
    #[error("the recording is longer than the limit of {} seconds", .0.as_secs_f64())]
    TooLong(Duration),
    /// A rate, a channel count or a sample that no real recording has.
    #[error("{0}")]
    InvalidAudio(String),
    /// There is no microphone, or it failed.
    #[error("cannot record from the microphone: {0}")]
    Microphone(String),
    /// A setting out of its range, or a name that no method has.
    #[error("{0}")]
    InvalidSetting(String),
}

/// Fails with `rule` unless the settings obey it.
pub(crate) fn require(holds: bool, rule: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(ErrorKind::InvalidSetting(rule.to_owned()).into()) }
}
