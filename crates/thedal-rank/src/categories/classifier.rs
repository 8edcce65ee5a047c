use std::fmt;

use serde::{Deserialize, Serialize};
use thedal_core::envelope::{Bytes, Format};
use thedal_core::{Document, StageError, WeightedQuery};

use super::model::Model;
use super::terms::Terms;
use super::{Categorizer, Guess};
use crate::Error;

const FORMAT: Format = Format { kind: "classifier", version: 1 };

/// What a [`Trainer`](super::Trainer) learnt: a model over the TF-IDF of English stems.
#[derive(Clone)]
pub struct TextClassifier(pub(super) Parts);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Parts {
    pub categories: Vec<String>,
    pub terms: Terms,
    pub model: Model,
}

impl TextClassifier {
    /// Opens what [`to_bytes`](Self::to_bytes) or `thedal train classifier` wrote.
    pub fn from_bytes(bytes: impl Into<Bytes>) -> Result<Self, Error> {
        let [stored] = FORMAT.open(&bytes.into())?;
        let parts = postcard::from_bytes(&stored).ok().filter(|parts: &Parts| {
            parts.terms.is_sound()
                && parts.categories.len() == parts.model.classifier().class_count()
        });
        Ok(Self(parts.ok_or(FORMAT.damaged())?))
    }

    /// The model, to be stored.
    pub fn to_bytes(&self) -> Bytes {
        FORMAT.seal(&[&postcard::to_stdvec(&self.0).expect("every part has a known length")])
    }

    /// The categories, from the one with most training documents down.
    pub fn categories(&self) -> &[String] {
        &self.0.categories
    }

    /// The confidence in each of the [`categories`](Self::categories). They add up to 1, or are all
    /// 0 if the document gives no clue.
    pub fn confidences(&self, document: &Document) -> Vec<f32> {
        self.0.model.shares(&self.0.terms.of_document(document))
    }

    /// How many association rules it holds, if it classifies by them.
    pub fn rule_count(&self) -> Option<usize> {
        if let Model::Rules(rules) = &self.0.model { Some(rules.rule_count()) } else { None }
    }

    /// A tie goes to the larger category.
    pub(super) fn best(&self, confidences: Vec<f32>) -> Guess {
        let keep_surer = |best: (_, f32), next: (_, f32)| if next.1 > best.1 { next } else { best };
        let guesses = self.categories().iter().zip(confidences);
        let (category, confidence) = guesses.fold((&self.categories()[0], 0.0), keep_surer);
        Guess::new(category, confidence)
    }
}

impl Categorizer for TextClassifier {
    fn categorize(&self, document: &Document) -> Result<Guess, StageError> {
        Ok(self.best(self.confidences(document)))
    }

    /// Counts each alternative by its weight.
    fn categorize_query(&self, query: &WeightedQuery) -> Result<Guess, StageError> {
        Ok(self.best(self.0.model.shares(&self.0.terms.of_query(query))))
    }
}

impl fmt::Debug for TextClassifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TextClassifier")
            .field("categories", &self.categories())
            .finish_non_exhaustive()
    }
}
