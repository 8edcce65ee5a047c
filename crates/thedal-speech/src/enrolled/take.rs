use std::path::PathBuf;

use unicode_normalization::UnicodeNormalization;

use crate::{Audio, Language, Transcript};

/// One recording of one query.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Take {
    /// The recording, with or without silence around the query.
    pub audio: Audio,
    /// The query. Letter case, spacing and closing punctuation do not make it another one.
    pub text: String,
    /// The query's language.
    pub language: Language,
    /// Who spoke, which only [`leave_out_speakers`](crate::Enrolment::leave_out_speakers) needs.
    pub speaker: Option<String>,
    /// The file that it was read from, if any.
    pub file: Option<PathBuf>,
}

impl Take {
    /// A take by an unnamed speaker.
    pub fn new(audio: Audio, text: impl Into<String>, language: Language) -> Self {
        Self { audio, text: text.into(), language, speaker: None, file: None }
    }

    /// Names the speaker.
    #[must_use]
    pub fn by(self, speaker: impl Into<String>) -> Self {
        Self { speaker: Some(speaker.into()), ..self }
    }

    /// Whether the transcript is of this take's query.
    pub fn is_heard_in(&self, transcript: &Transcript) -> bool {
        key(&self.text) == key(transcript.text())
    }

    /// Reads the recordings that a TSV or CSV file lists, by paths relative to that file.
    ///
    /// A row is a file, a speaker and a transcript, or only a file and a transcript. Under a
    /// header, the columns may come in any order and among others.
    #[cfg(feature = "codecs")]
    pub fn read_all(
        labels: impl AsRef<std::path::Path>,
        language: &Language,
    ) -> Result<Vec<Self>, crate::Error> {
        Ok(super::labels::read(labels.as_ref(), language)?)
    }
}

/// What two spellings of one query have in common.
pub(super) fn key(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    let text = words.join(" ").to_lowercase().replace(['\u{200c}', '\u{200d}'], "");
    text.trim_end_matches([' ', '.', '?', '!', '।']).nfc().collect()
}
