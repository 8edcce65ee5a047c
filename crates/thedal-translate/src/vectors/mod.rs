//! Finds English words near a native one with a multilingual encoder.

mod axes;
mod english;

use std::sync::Arc;

use thedal_core::TextEncoder;

pub use self::english::EnglishVectors;
use crate::{Error, Neighbour};

/// An encoder that made the vectors finds a word this close to where they put it.
const SAME_ENCODER_COSINE: f32 = 0.9;

/// A multilingual encoder, and the English vectors that it made.
#[derive(Clone)]
pub struct WordEncoder {
    encoder: Arc<dyn TextEncoder>,
    english: EnglishVectors,
}

impl WordEncoder {
    /// Fails if another encoder made the vectors, since their neighbours would be arbitrary.
    pub fn new(encoder: Arc<dyn TextEncoder>, english: EnglishVectors) -> Result<Self, Error> {
        let paired = Self { encoder, english };
        let probe = paired.english.first_word();
        let is_probe =
            |found: &Neighbour| found.english == probe && found.similarity > SAME_ENCODER_COSINE;
        if !paired.neighbours(&[probe])?.concat().iter().any(is_probe) {
            return Err(Error::OtherEncoder);
        }
        Ok(paired)
    }

    /// For each word, the English words nearest to it, allowing for how common they are.
    pub fn neighbours(&self, words: &[&str]) -> Result<Vec<Vec<Neighbour<'_>>>, Error> {
        self.english.nearest(&self.encoder.encode(words).map_err(Error::Encoder)?)
    }
}

impl std::fmt::Debug for WordEncoder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("WordEncoder").field("english", &self.english).finish_non_exhaustive()
    }
}
