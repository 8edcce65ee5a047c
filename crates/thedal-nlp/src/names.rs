//! Persons, places, organisations, dates and amounts.
//!
//! ```
//! # #[cfg(feature = "ta")] {
//! use thedal_core::Language;
//! use thedal_nlp::names::{NameFinder, SpanNameFinder};
//!
//! let words = ["அமைச்சர்", "கந்தசாமி", "மதுரையில்", "பேசினார்"];
//! let tags = ["NOUN", "PROPN", "PROPN", "VERB"];
//! let finder = SpanNameFinder::for_language(&Language::TAMIL).expect("it is built in");
//! let names = finder.find_names(&words, &tags);
//! let names: Vec<_> = names.into_iter().map(|name| (name.label, name.words)).collect();
//! assert_eq!(names, [("PER", 1..2), ("LOC", 2..3)]);
//! # }
//! ```

use thedal_core::Language;
use thedal_core::envelope::{Bytes, Format};
use thedal_learn::CrfLearner;

use crate::Error;
use crate::spans::model::{Model, Stage};
use crate::spans::{LabelledSentence, Method, Rules, Span, Training, induce};

const FORMAT: Format = Format { kind: "name finder", version: 1 };
const STAGE: Stage = Stage {
    format: FORMAT,
    induce: induce::name_lists,
    learner: CrfLearner { epochs: 12, rate: 0.2, l1: 0.1, l2: 0.5, dropout: 0.3, prune: 0.02 },
};

/// The stage that finds the names in a sentence.
///
/// The built-in labels are `PER`, `LOC`, `ORG`, `DATE` and `AMOUNT`.
pub trait NameFinder: Send + Sync {
    /// The names, in order and without overlap. The words are as typed, with a tag each.
    fn find_names(&self, words: &[&str], tags: &[&str]) -> Vec<Span<'_>>;
}

/// A [`NameFinder`] of either [`Method`].
#[derive(Clone, Debug)]
pub struct SpanNameFinder(Model);

#[cfg(any(feature = "ta", feature = "hi", feature = "ne"))]
macro_rules! built_in {
    ($bytes:expr) => {{
        static FINDER: std::sync::LazyLock<SpanNameFinder> = std::sync::LazyLock::new(|| {
            SpanNameFinder::from_bytes($bytes).expect("the built-in models are tested")
        });
        Some(&FINDER)
    }};
}

impl SpanNameFinder {
    /// The built-in model of a language whose cargo feature is on. It takes universal (UPOS) tags.
    pub fn for_language(language: &Language) -> Option<&'static Self> {
        match language.tag() {
            #[cfg(feature = "ta")]
            "ta" => built_in!(thedal_model_ta::NAMES),
            #[cfg(feature = "hi")]
            "hi" => built_in!(thedal_model_hi::NAMES),
            #[cfg(feature = "ne")]
            "ne" => built_in!(thedal_model_ne::NAMES),
            _ => None,
        }
    }

    /// A finder that follows the rules.
    pub fn from_rules(rules: Rules) -> Self {
        Self(Model::new(FORMAT, rules, None))
    }

    /// Learns from sentences in any language, with any tags and labels.
    pub fn train(sentences: &[LabelledSentence], training: &Training) -> Result<Self, Error> {
        Model::train(&STAGE, sentences, training).map(Self)
    }

    /// Opens what [`as_bytes`](Self::as_bytes) gave.
    pub fn from_bytes(bytes: impl Into<Bytes>) -> Result<Self, Error> {
        Model::open(FORMAT, bytes.into()).map(Self)
    }

    /// The stored form.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// How it finds names.
    pub fn method(&self) -> Method {
        self.0.method()
    }

    /// The rules that it follows, or that advise its CRF.
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }
}

impl NameFinder for SpanNameFinder {
    fn find_names(&self, words: &[&str], tags: &[&str]) -> Vec<Span<'_>> {
        self.0.find(words, tags)
    }
}
