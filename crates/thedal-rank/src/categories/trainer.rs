use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde_json::Value;
use thedal_core::Document;
use thedal_eval::ClassScores;
use thedal_learn::Dataset;

use super::classifier::Parts;
use super::counts::tally;
use super::model::{Model, default_settings};
use super::terms::Terms;
use super::{FIELD, Method, TextClassifier, key};
use crate::Error;

/// Most models hold a number for each category and term.
const MAX_CATEGORIES: usize = 1000;

/// A method and its settings. The same documents and seed give the same classifier.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Trainer {
    method: Method,
    settings: Value,
    seed: u64,
}

impl Default for Trainer {
    fn default() -> Self {
        Self::new(Method::default())
    }
}

impl Trainer {
    /// The method with its default settings.
    pub fn new(method: Method) -> Self {
        Self { method, settings: default_settings(method), seed: 0 }
    }

    /// Fixes the random choices. 0 by default.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The method's settings, each as `name=value`.
    pub fn settings(&self) -> Vec<String> {
        let mut settings = self.settings.clone();
        let written = |(name, value): (&String, &mut Value)| format!("{name}={value}");
        leaves(&mut settings).into_iter().map(|it| written(it).replace('"', "")).collect()
    }

    /// Changes one of the [`settings`](Self::settings). Its range is checked in training.
    pub fn set(mut self, name: &str, value: &str) -> Result<Self, Error> {
        let (method, known) = (self.method, self.settings().join(", "));
        let wanted = key(name).replace('-', "_");
        let (_, old) = leaves(&mut self.settings)
            .into_iter()
            .find(|(name, _)| **name == wanted)
            .ok_or_else(|| Error::Invalid(format!("{method} has no {name:?}; it has {known}")))?;
        let value = value.trim();
        let (new, kind) = match old {
            Value::Bool(_) => (value.parse().ok().map(Value::Bool), "true or false"),
            Value::String(_) => (Some(value.into()), "a name"),
            _ if old.is_u64() => (value.parse::<u64>().ok().map(Value::from), "a whole number"),
            _ => (value.parse::<f64>().ok().map(Value::from).filter(Value::is_number), "a number"),
        };
        *old =
            new.ok_or_else(|| Error::Invalid(format!("{name} must be {kind}, not {value:?}")))?;
        Ok(self)
    }

    /// Learns from the documents that have a category, whatever its letter case.
    pub fn train<'a>(
        &self,
        documents: impl IntoIterator<Item = &'a Document>,
    ) -> Result<TextClassifier, Error> {
        self.fit(&Examples::new(documents)?, |_| true)
    }

    /// Deals each category's documents in turn into `folds` parts, and scores each part by a
    /// classifier that learnt from the others.
    pub fn cross_validate<'a>(
        &self,
        documents: impl IntoIterator<Item = &'a Document>,
        folds: usize,
    ) -> Result<ClassScores, Error> {
        let examples = Examples::new(documents)?;
        let Examples { documents, labels, categories } = &examples;
        let smallest = labels.iter().filter(|&&label| label + 1 == categories.len()).count();
        if !(2..=smallest).contains(&folds) {
            return Err(Error::Invalid(format!(
                "cross-validation needs 2 folds or more, and a document of each category in each; \
                 there are {folds}, and {:?} has {smallest}",
                categories[categories.len() - 1]
            )));
        }
        let mut dealt = vec![0; categories.len()];
        let deal = |&label: &usize| {
            dealt[label] += 1;
            dealt[label] % folds
        };
        let fold_of: Vec<usize> = labels.iter().map(deal).collect();
        let mut scores = ClassScores::default();
        for fold in 0..folds {
            let classifier = self.fit(&examples, |at| fold_of[at] != fold)?;
            let held_out = (0..documents.len()).into_par_iter().filter(|&at| fold_of[at] == fold);
            let guess = |at: usize| (at, classifier.best(classifier.confidences(documents[at])));
            for (at, guess) in held_out.map(guess).collect::<Vec<_>>() {
                scores.add(&categories[labels[at]], &guess.category);
            }
        }
        Ok(scores)
    }

    fn fit(
        &self,
        examples: &Examples,
        is_used: impl Fn(usize) -> bool,
    ) -> Result<TextClassifier, Error> {
        let used = (0..examples.labels.len()).filter(|&at| is_used(at));
        let (documents, labels): (Vec<_>, _) =
            used.map(|at| (examples.documents[at], examples.labels[at])).unzip();
        let (terms, rows) = Terms::learn(&documents)?;
        if terms.is_empty() {
            return Err(Error::Invalid("the documents have no words to learn from".into()));
        }
        let categories = examples.categories.clone();
        let data = Dataset::new(rows, labels, categories.len())?;
        let model = Model::fit(self.method, &self.settings, &data, self.seed)?;
        Ok(TextClassifier(Parts { categories, terms, model }))
    }
}

/// The settings by name, with those of any inner learner.
fn leaves(settings: &mut Value) -> Vec<(&String, &mut Value)> {
    let fields = settings.as_object_mut().into_iter().flatten();
    fields.flat_map(|it| if it.1.is_object() { leaves(it.1) } else { vec![it] }).collect()
}

/// The documents that have a category, and its place among the categories, largest first.
struct Examples<'a> {
    documents: Vec<&'a Document>,
    labels: Vec<usize>,
    categories: Vec<String>,
}

impl<'a> Examples<'a> {
    fn new(documents: impl IntoIterator<Item = &'a Document>) -> Result<Self, Error> {
        let labelled = |document: &'a Document| {
            Some((document, document.metadata.get(FIELD).filter(|it| !it.trim().is_empty())?))
        };
        let (documents, names): (Vec<_>, Vec<_>) =
            documents.into_iter().filter_map(labelled).unzip();
        let categories: Vec<_> =
            tally(names.iter().copied()).into_iter().map(|counted| counted.category).collect();
        let listed = names.iter().position(|name| name.trim().contains(char::is_control));
        let fault = match (listed, &categories[..]) {
            (Some(at), _) => {
                format!(
                    "the document {:?} has several categories: {:?}",
                    documents[at].id, names[at]
                )
            }
            (_, []) => format!("no document has a {FIELD}"),
            (_, [only]) => format!("the only category is {only:?}, and learning needs two"),
            (_, all) if all.len() > MAX_CATEGORIES => {
                format!("there are {} categories, and the limit is {MAX_CATEGORIES}", all.len())
            }
            _ => {
                let places: FxHashMap<_, _> =
                    categories.iter().map(|it| key(it)).zip(0..).collect();
                let labels = names.iter().map(|name| places[&key(name)]).collect();
                return Ok(Self { documents, labels, categories });
            }
        };
        Err(Error::Invalid(fault))
    }
}
