//! Audio in, text out.

mod error;
mod recognizer;
#[cfg(feature = "whisper")]
mod whisper;

pub use error::Error;
pub use recognizer::Recognizer;
pub use thedal_core::{Hypothesis, Language, Transcript};
pub use thedal_dsp::{self as dsp, Audio};
#[cfg(feature = "whisper")]
pub use thedal_neural as neural;
#[cfg(feature = "whisper")]
pub use whisper::WhisperRecognizer;
