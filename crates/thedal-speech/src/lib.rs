//! Audio in, text out.

mod error;
mod recognizer;

pub use error::Error;
pub use recognizer::Recognizer;
pub use thedal_core::{Hypothesis, Language, Transcript};
pub use thedal_dsp::{self as dsp, Audio};
