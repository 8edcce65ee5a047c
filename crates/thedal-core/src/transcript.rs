use serde::Serialize;

use crate::Language;

/// What a recogniser heard. It keeps its doubts, so that translation can weigh them.
///
/// ```
/// use thedal_core::{Hypothesis, Language, Transcript};
///
/// let heard = Transcript::new(Language::TAMIL, Hypothesis::new("கன மலை", 0.3))
///     .with_alternative(Hypothesis::new("கனமழை", 0.6))
///     .with_english("heavy rain");
/// assert_eq!(heard.text(), "கனமழை");
/// assert_eq!(heard.alternatives()[1].probability, 0.3);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Transcript {
    /// The language of the texts.
    pub language: Language,
    alternatives: Vec<Hypothesis>,
    /// The recogniser's own rendering in English, if it makes one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub english: Option<String>,
    /// Whether each text is spelt and spaced as a person wrote it, as on a fixed list of queries,
    /// and not by ear.
    #[serde(skip)]
    pub is_exact: bool,
}

/// One text that the speech may have been.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hypothesis {
    /// The words.
    pub text: String,
    /// From 0 to 1. Those of a transcript add up to at most 1.
    pub probability: f32,
}

impl Hypothesis {
    /// A text and its probability.
    pub fn new(text: impl Into<String>, probability: f32) -> Self {
        Self { text: text.into(), probability }
    }
}

impl Transcript {
    /// A transcript with one text.
    pub fn new(language: Language, hypothesis: Hypothesis) -> Self {
        Self { language, alternatives: vec![hypothesis], english: None, is_exact: false }
    }

    /// Adds another text, after those that are at least as probable.
    #[must_use]
    pub fn with_alternative(mut self, hypothesis: Hypothesis) -> Self {
        let at = self.alternatives.partition_point(|it| it.probability >= hypothesis.probability);
        self.alternatives.insert(at, hypothesis);
        self
    }

    /// Adds the recogniser's rendering in English.
    #[must_use]
    pub fn with_english(mut self, english: impl Into<String>) -> Self {
        self.english = Some(english.into());
        self
    }

    /// Marks the texts as [exact](Self::is_exact), so that the best is translated as if typed.
    #[must_use]
    pub fn exact(mut self) -> Self {
        self.is_exact = true;
        self
    }

    /// The most probable text.
    pub fn text(&self) -> &str {
        &self.alternatives[0].text
    }

    /// The probability of that text.
    pub fn confidence(&self) -> f32 {
        self.alternatives[0].probability
    }

    /// Every text, best first. There is at least one.
    pub fn alternatives(&self) -> &[Hypothesis] {
        &self.alternatives
    }
}
