//! A speech front end: samples in, feature frames out.

mod audio;
#[cfg(feature = "codecs")]
mod decode;
mod error;
mod features;
mod mel;
mod spectrum;

pub use audio::{Audio, SPEECH_RATE};
#[cfg(feature = "codecs")]
pub use decode::Decoder;
pub use error::{Error, ErrorKind};
pub use features::{Extractor, Mfcc};
pub use mel::MelSpectrogram;
pub use ndarray;
pub use spectrum::{Framing, Spectrogram};
