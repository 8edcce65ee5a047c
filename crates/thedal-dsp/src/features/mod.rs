//! Audio in, a row of features for each frame out.

mod cosine;
mod mfcc;

use ndarray::Array2;

pub use self::mfcc::Mfcc;
use crate::Audio;

/// The coefficients that each built-in cepstrum has by default.
const COEFFICIENTS: usize = 13;

/// Describes each frame of a recording by a few numbers.
pub trait Extractor: Send + Sync {
    /// A row a frame. Audio shorter than one frame gives no rows, with the usual columns.
    fn extract(&self, audio: &Audio) -> Array2<f32>;
}
