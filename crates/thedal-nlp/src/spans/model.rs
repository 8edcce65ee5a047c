use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use thedal_core::envelope::{Bytes, Format};
use thedal_learn::{Crf, CrfLearner, Row, Rows, Sequences};

use super::features::for_each_row;
use super::rules::Word;
use super::{LabelledSentence, Rules, Span, from_bio, to_bio};
use crate::Error;

/// How spans are found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// `rules`: a table. Training adds tag patterns for chunks, and name lists for names.
    Rules,
    /// `conditional-random-field`, or `crf`: over words, affixes, tags and what any rules say.
    #[default]
    ConditionalRandomField,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rules => "rules",
            Self::ConditionalRandomField => "conditional-random-field",
        })
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.to_ascii_lowercase().as_str() {
            "rules" => Ok(Self::Rules),
            "conditional-random-field" | "crf" => Ok(Self::ConditionalRandomField),
            _ => Err(Error::SpanTraining(format!(
                "{name:?} is not a method; choose from rules, conditional-random-field (crf)"
            ))),
        }
    }
}

/// The settings from which a chunker or a name finder is trained.
#[derive(Clone, Debug, Default)]
pub struct Training {
    /// The CRF by default.
    pub method: Method,
    /// What the rule method adds to, or what the CRF takes advice from. None by default.
    pub rules: Rules,
    /// The CRF's settings, in place of those that were chosen for the stage.
    pub learner: Option<CrfLearner>,
    /// Fixes the CRF's random choices.
    pub seed: u64,
}

/// What differs between chunks and names.
pub(crate) struct Stage {
    pub format: Format,
    /// How the rule method learns.
    pub induce: fn(Rules, &[LabelledSentence]) -> Result<Rules, Error>,
    pub learner: CrfLearner,
}

/// Rules alone, or a CRF that they advise.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub rules: Rules,
    /// With its BIO labels.
    crf: Option<(Crf, Vec<String>)>,
    pub bytes: Bytes,
}

impl Model {
    pub fn new(format: Format, rules: Rules, crf: Option<(Crf, Vec<String>)>) -> Self {
        let stored = crf.as_ref().map(|(crf, labels)| (crf.to_bytes(), labels.join("\n")));
        let (weights, labels) = stored.unwrap_or_default();
        let names = rules.names.to_bytes();
        let bytes = format.seal(&[rules.table.as_bytes(), &names, labels.as_bytes(), &weights]);
        Self { rules, crf, bytes }
    }

    pub fn open(format: Format, bytes: Bytes) -> Result<Self, Error> {
        let [table, names, labels, weights] = format.open(&bytes)?;
        let parse = || {
            let rules = Rules::from_parts(str::from_utf8(&table).ok()?, &names)?;
            if weights.is_empty() {
                return Some(Self { rules, crf: None, bytes });
            }
            let labels: Vec<_> =
                str::from_utf8(&labels).ok()?.split('\n').map(String::from).collect();
            let crf =
                Crf::from_bytes(&weights).ok().filter(|crf| crf.label_count() == labels.len())?;
            Some(Self { rules, crf: Some((crf, labels)), bytes })
        };
        Ok(parse().ok_or(format.damaged())?)
    }

    pub fn train(
        &Stage { format, induce, learner }: &Stage,
        sentences: &[LabelledSentence],
        training: &Training,
    ) -> Result<Self, Error> {
        check(sentences).map_err(Error::SpanTraining)?;
        let rules = training.rules.clone();
        Ok(match training.method {
            Method::Rules => Self::new(format, induce(rules, sentences)?, None),
            Method::ConditionalRandomField => {
                let crf = fit(sentences, training, training.learner.unwrap_or(learner));
                let crf = crf.map_err(|cause| Error::SpanTraining(cause.to_string()))?;
                Self::new(format, rules, Some(crf))
            }
        })
    }

    pub fn method(&self) -> Method {
        if self.crf.is_some() { Method::ConditionalRandomField } else { Method::Rules }
    }

    pub fn find(&self, words: &[&str], tags: &[&str]) -> Vec<Span<'_>> {
        let Some((crf, labels)) = &self.crf else { return self.rules.find(words, tags) };
        let mut scores = vec![0.0; words.len() * labels.len()];
        let mut rows = scores.chunks_exact_mut(labels.len());
        for_each_row(&Word::all(words, tags), &self.rules, true, |ids| {
            crf.add_scores(Row::Binary(ids), rows.next().unwrap_or_default());
        });
        let mut path = Vec::with_capacity(words.len());
        crf.decode_scores(&mut scores, &mut path);
        from_bio(path.into_iter().map(|label| labels[label].as_str()))
    }
}

fn check(sentences: &[LabelledSentence]) -> Result<(), String> {
    for (LabelledSentence { words, tags, labels }, nth) in sentences.iter().zip(1..) {
        if tags.len() != words.len() || labels.len() != words.len() {
            return Err(format!("sentence {nth} needs one tag and one label for each word"));
        }
        if let Some(label) = labels.iter().find(|label| label.contains(char::is_whitespace)) {
            return Err(format!("the label {label:?} in sentence {nth} has a space in it"));
        }
    }
    if sentences.iter().all(|sentence| sentence.spans().is_empty()) {
        return Err("there is no span to learn from: no label starts with B- or I-".into());
    }
    Ok(())
}

fn fit(
    sentences: &[LabelledSentence],
    training: &Training,
    learner: CrfLearner,
) -> Result<(Crf, Vec<String>), thedal_learn::Error> {
    let bio = |sentence: &LabelledSentence| to_bio(&sentence.spans(), sentence.words.len());
    let answers: Vec<_> = sentences.iter().flat_map(bio).collect();
    let labels: Vec<_> = BTreeSet::from_iter(&answers).into_iter().cloned().collect();
    let answers = answers.iter().map(|label| labels.partition_point(|known| known < label));

    let (mut rows, mut pushed) = (Rows::default(), Ok(()));
    for (nth, sentence) in sentences.iter().enumerate() {
        let (words, tags) = sentence.words_and_tags();
        // Lists cover training text better than new text, so the CRF must learn to do without.
        let knows_names = nth % 3 != 2;
        for_each_row(&Word::all(&words, &tags), &training.rules, knows_names, |ids| {
            pushed = pushed.clone().and(rows.push(Row::Binary(ids)));
        });
    }
    pushed?;
    let lengths = sentences.iter().map(|sentence| sentence.words.len());
    let data = Sequences::new(rows, answers.collect(), labels.len(), lengths)?;
    Ok((learner.fit_seeded(&data, training.seed)?, labels))
}
