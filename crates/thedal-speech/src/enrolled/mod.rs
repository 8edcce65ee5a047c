//! A recogniser for a fixed list of queries, trained on the user's own recordings.

mod enrolment;
mod front_end;
mod hmm;
#[cfg(feature = "codecs")]
mod labels;
mod method;
mod svm;
mod take;

use std::fmt;
use std::path::Path;
use std::time::Duration;

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use thedal_core::envelope::{self, Bytes, Format};

pub use self::enrolment::Enrolment;
use self::front_end::{Frames, FrontEnd};
use self::hmm::NeuralHmm;
pub use self::method::Method;
use self::svm::SvmModel;
pub use self::take::Take;
use crate::{Audio, Error, Hypothesis, Language, Recognizer, Transcript};

const FORMAT: Format = Format { kind: "speech recogniser", version: 1 };
const MAX_ALTERNATIVES: usize = 5;
/// A runner-up is listed if it has this probability.
const LEAST_PROBABILITY: f32 = 0.01;

/// Recognises the queries that it was trained on by an [`Enrolment`], and refuses other speech.
///
/// A transcript has the text and language that its query was enrolled with.
#[derive(Clone)]
pub struct EnrolledRecognizer(Parts);

#[derive(Clone, Serialize, Deserialize)]
struct Parts {
    queries: Vec<Query>,
    front_end: FrontEnd,
    min_confidence: f32,
    model: Model,
}

#[derive(Clone, Serialize, Deserialize)]
struct Query {
    text: String,
    language: Language,
}

#[derive(Clone, Serialize, Deserialize)]
enum Model {
    NeuralHmm(Box<NeuralHmm>),
    Svm(Box<SvmModel>),
}

impl EnrolledRecognizer {
    /// The longest recording, in training and in use.
    pub const MAX_DURATION: Duration = Duration::from_secs(30);

    /// Reads a file that holds what [`to_bytes`](Self::to_bytes) gave.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(envelope::load(path.as_ref(), Self::from_bytes)?)
    }

    /// The recogniser that [`to_bytes`](Self::to_bytes) stored.
    pub fn from_bytes(bytes: impl Into<Bytes>) -> Result<Self, Error> {
        let [stored] = FORMAT.open(&bytes.into())?;
        let parts = postcard::from_bytes(&stored).ok().filter(Parts::are_sound);
        Ok(Self(parts.ok_or(FORMAT.damaged())?))
    }

    /// The recogniser as a file's bytes. It holds no recording.
    pub fn to_bytes(&self) -> Vec<u8> {
        let stored = postcard::to_stdvec(&self.0).expect("a vector has room for any model");
        FORMAT.seal(&[&stored]).into()
    }

    /// The queries, in the order of their first takes.
    pub fn queries(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.queries.iter().map(|query| query.text.as_str())
    }

    fn choose(&self, frames: &Array2<f32>) -> Option<Transcript> {
        let Parts { queries, min_confidence, model, .. } = &self.0;
        let probabilities = match model {
            Model::NeuralHmm(hmm) => hmm.probabilities(frames)?,
            Model::Svm(svm) => svm.probabilities(frames)?,
        };
        let mut ranked: Vec<_> = queries.iter().zip(probabilities).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (best, confidence) = *ranked.first().filter(|best| best.1 >= *min_confidence)?;
        let rivals = ranked.iter().take(MAX_ALTERNATIVES).skip(1);
        let rivals = rivals.filter(|(_, probability)| *probability >= LEAST_PROBABILITY);
        Some(rivals.map(|(query, probability)| Hypothesis::new(&query.text, *probability)).fold(
            Transcript::new(best.language.clone(), Hypothesis::new(&best.text, confidence)).exact(),
            Transcript::with_alternative,
        ))
    }
}

impl Parts {
    fn are_sound(&self) -> bool {
        match (&self.model, self.front_end.frames) {
            (Model::NeuralHmm(hmm), Frames::Spectrum) => hmm.is_sound(self.queries.len()),
            (Model::Svm(svm), Frames::Cepstra { .. }) => svm.is_sound(self.queries.len()),
            _ => false,
        }
    }
}

impl Recognizer for EnrolledRecognizer {
    fn recognize(&self, audio: &Audio, _: Option<&Language>) -> Result<Transcript, Error> {
        self.choose(&self.0.front_end.frames(audio)?).ok_or(Error::NotRecognized)
    }
}

impl fmt::Debug for EnrolledRecognizer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "EnrolledRecognizer({} queries)", self.0.queries.len())
    }
}
