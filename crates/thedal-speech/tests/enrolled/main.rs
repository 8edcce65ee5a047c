//! The enrolled recogniser, on the synthetic recordings in `fixtures/speech`.
#![cfg(feature = "codecs")]

mod labels;
mod recognition;
mod stored;
mod training;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use thedal_speech::{Audio, EnrolledRecognizer, Enrolment, Language, Method, Recognizer, Take};

const QUERIES: [(&str, &str); 3] =
    [("rain", "மும்பையில் கனமழை"), ("soil", "மண் வளம்"), ("onions", "வெங்காய விலை")];

/// Each query in three voices.
static TAKES: LazyLock<Vec<Take>> =
    LazyLock::new(|| Take::read_all(fixture("speech/labels.tsv"), &Language::TAMIL).unwrap());

static DEFAULT: LazyLock<EnrolledRecognizer> =
    LazyLock::new(|| Enrolment::default().train(&*TAKES).unwrap());

fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(path)
}

fn by(method: Method) -> Enrolment {
    Enrolment { method, ..Default::default() }
}

fn new_voice(name: &str) -> Audio {
    Audio::open(fixture(&format!("speech/new-voice-{name}.opus"))).unwrap()
}

/// The text, or the error's message.
fn heard(recognizer: &EnrolledRecognizer, audio: &Audio) -> String {
    match recognizer.recognize(audio, None) {
        Ok(transcript) => transcript.text().to_owned(),
        Err(error) => error.to_string(),
    }
}

#[track_caller]
fn assert_knows_a_new_voice(recognizer: &EnrolledRecognizer) {
    for (name, text) in QUERIES {
        assert_eq!(heard(recognizer, &new_voice(name)), text);
    }
}
