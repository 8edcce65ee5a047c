//! Spares an encoder the passages that it has seen lately.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use thedal_core::{StageError, TextEncoder};

/// About 60 MB of passages and their vectors.
const CAPACITY: usize = 16_384;

pub struct Memory {
    encoder: Arc<dyn TextEncoder>,
    vectors: Mutex<HashMap<String, Arc<[f32]>>>,
}

impl Memory {
    pub fn new(encoder: Arc<dyn TextEncoder>) -> Self {
        Self { encoder, vectors: Mutex::default() }
    }

    pub fn encode(&self, texts: &[&str]) -> Result<Vec<Arc<[f32]>>, StageError> {
        // The lock is not held while encoding, so that other searches go on.
        let lock = || self.vectors.lock().unwrap_or_else(PoisonError::into_inner);
        let known: Vec<_> = texts.iter().map(|&text| lock().get(text).cloned()).collect();
        let new = texts.iter().zip(&known).filter(|(_, known)| known.is_none());
        let mut made =
            self.encoder.encode(&new.map(|(&text, _)| text).collect::<Vec<_>>())?.into_iter();

        let mut vectors = lock();
        if vectors.len() + made.len() > CAPACITY {
            vectors.clear();
        }
        let filled = texts.iter().zip(known).map(|(&text, known)| match known {
            Some(vector) => Ok(vector),
            None => {
                let vector: Arc<[f32]> =
                    made.next().ok_or("the encoder gave too few vectors")?.into();
                vectors.insert(text.to_owned(), vector.clone());
                Ok(vector)
            }
        });
        filled.collect()
    }
}
