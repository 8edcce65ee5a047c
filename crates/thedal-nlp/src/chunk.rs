//! Noun, verb and postpositional phrases.
//!
//! ```
//! use thedal_core::Language;
//! use thedal_nlp::chunk::{Chunker, SpanChunker};
//!
//! let words = ["वह", "अपने", "घर", "में", "सो", "रहा", "है"];
//! let tags = ["PRON", "PRON", "NOUN", "ADP", "VERB", "AUX", "AUX"];
//! let chunker = SpanChunker::for_language(&Language::HINDI).expect("it is built in");
//! let chunks = chunker.chunk(&words, &tags);
//! let chunks: Vec<_> = chunks.into_iter().map(|chunk| (chunk.label, chunk.words)).collect();
//! assert_eq!(chunks, [("NP", 0..1), ("PP", 1..4), ("VP", 4..7)]);
//! ```

use std::sync::LazyLock;

use thedal_core::Language;
use thedal_core::envelope::{Bytes, Format};
use thedal_learn::CrfLearner;

use crate::Error;
use crate::spans::model::{Model, Stage};
use crate::spans::{LabelledSentence, Method, Rules, Span, Training, induce};

const FORMAT: Format = Format { kind: "chunker", version: 1 };
const STAGE: Stage = Stage {
    format: FORMAT,
    induce: induce::tag_patterns,
    learner: CrfLearner { epochs: 16, rate: 0.1, l1: 0.1, l2: 3.0, dropout: 0.3, prune: 0.02 },
};

/// The stage that groups a sentence's words into flat phrases.
///
/// The built-in labels are `NP`, `VP` and `PP`; a `PP` holds its noun phrase and postpositions.
pub trait Chunker: Send + Sync {
    /// The phrases, in order and without overlap. The words are as typed, with a tag each.
    fn chunk(&self, words: &[&str], tags: &[&str]) -> Vec<Span<'_>>;
}

/// A [`Chunker`] of either [`Method`].
#[derive(Clone, Debug)]
pub struct SpanChunker(Model);

macro_rules! built_in {
    ($tag:literal) => {{
        static CHUNKER: LazyLock<SpanChunker> = LazyLock::new(|| {
            let rules = Rules::parse(include_str!(concat!("../tables/", $tag, "/chunks.txt")));
            SpanChunker::from_rules(rules.expect("the built-in tables are tested"))
        });
        Some(&CHUNKER)
    }};
}

impl SpanChunker {
    /// The built-in rules for Tamil, Hindi or Nepali, which take universal (UPOS) tags.
    pub fn for_language(language: &Language) -> Option<&'static Self> {
        match language.tag() {
            "ta" => built_in!("ta"),
            "hi" => built_in!("hi"),
            "ne" => built_in!("ne"),
            _ => None,
        }
    }

    /// A chunker that follows the rules.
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

    /// How it finds phrases.
    pub fn method(&self) -> Method {
        self.0.method()
    }

    /// The rules that it follows, or that advise its CRF.
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }
}

impl Chunker for SpanChunker {
    fn chunk(&self, words: &[&str], tags: &[&str]) -> Vec<Span<'_>> {
        self.0.find(words, tags)
    }
}
