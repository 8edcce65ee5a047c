use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use thedal_core::english;

const FORMAT: u32 = 1;

/// What Thedal adds to a tantivy commit. It travels as the commit's payload, so the documents and
/// their vocabulary change together or not at all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    format: u32,
    analyser: String,
    /// Counts commits, and names the vocabulary's file. 0 is an index with no commit yet.
    pub generation: u64,
}

impl Manifest {
    pub fn new(generation: u64) -> Self {
        Self { format: FORMAT, analyser: english::ANALYSER.to_owned(), generation }
    }

    /// The format or analyser in a payload that this release does not know, if there is one. A
    /// later format may have other fields, so this reads no more than it must.
    pub fn unknown_part(payload: &str) -> Option<String> {
        let fields: serde_json::Value = serde_json::from_str(payload).ok()?;
        let format = fields["format"].as_u64()?;
        if format > FORMAT.into() {
            return Some(format!("format {format}"));
        }
        let analyser = fields["analyser"].as_str()?;
        (analyser != english::ANALYSER).then(|| format!("the analyser {analyser:?}"))
    }

    pub fn vocabulary_file(&self) -> PathBuf {
        format!("vocabulary-{}.bin", self.generation).into()
    }
}
