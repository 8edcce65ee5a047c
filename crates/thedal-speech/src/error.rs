use thedal_core::envelope::FormatError;
use thedal_core::{FileError, StageError};

/// Why there is no transcript, or no recogniser.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The recording holds only silence or steady noise.
    #[error("no speech was heard")]
    NoSpeech,
    /// Someone spoke, but said nothing that the recogniser knows.
    #[error("the speech was not recognised")]
    NotRecognized,
    /// The recording is unreadable, or too long.
    #[error(transparent)]
    Audio(#[from] thedal_dsp::Error),
    /// A list of recordings or a model's file is unreadable or malformed.
    #[error(transparent)]
    File(#[from] FileError),
    /// The bytes are not a recogniser that this release can use.
    #[error(transparent)]
    Format(#[from] FormatError),
    /// Recordings or settings from which no recogniser can be made.
    #[error("{0}")]
    Invalid(String),
    /// Any other failure, such as that of a recogniser of your own.
    #[error("{0}")]
    Other(StageError),
}
