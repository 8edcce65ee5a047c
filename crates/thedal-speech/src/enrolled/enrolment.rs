use std::collections::{BTreeSet, HashMap};

use ndarray::Array2;
use rayon::prelude::*;
use thedal_dsp::{Denoising, Features};

use super::front_end::{Frames, FrontEnd};
use super::hmm::NeuralHmm;
use super::svm::SvmModel;
use super::take::key;
use super::{EnrolledRecognizer, Model, Parts, Query};
use crate::{Error, Method, Take, Transcript};

/// The settings from which an [`EnrolledRecognizer`] is trained.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Enrolment {
    /// [`Method::NeuralHmm`] by default.
    pub method: Method,
    /// For the SVMs, which take MFCC if it is `None`. The HMMs have features of their own.
    pub features: Option<Features>,
    /// Cleans each recording, in training and in use. None by default.
    pub denoising: Denoising,
    /// Whether the SVMs hear the pauses too. False by default. The HMMs always do.
    pub keep_silence: bool,
    /// Speech with a lower confidence is not recognised. From 0, the default, to 1.
    pub min_confidence: f32,
    /// Fixes the random choices. 0 by default.
    pub seed: u64,
}

impl Default for Enrolment {
    fn default() -> Self {
        Self {
            method: Method::default(),
            features: None,
            denoising: Denoising::None,
            keep_silence: false,
            min_confidence: 0.0,
            seed: 0,
        }
    }
}

/// A take, and its frames unless it holds no speech.
type Heard<'a> = (&'a Take, Option<Array2<f32>>);

impl Enrolment {
    /// Learns the queries. A take without [speech](thedal_dsp::has_speech) is left out, and each
    /// query must have one with.
    pub fn train<'a>(
        &self,
        takes: impl IntoIterator<Item = &'a Take>,
    ) -> Result<EnrolledRecognizer, Error> {
        let front_end = self.front_end()?;
        self.fit(front_end, hear(front_end, takes.into_iter().collect())?.iter())
    }

    /// What each take is heard as by a recogniser that is trained on the other speakers alone:
    /// the accuracy to expect for a new voice. `None` is a refusal.
    pub fn leave_out_speakers(&self, takes: &[Take]) -> Result<Vec<Option<Transcript>>, Error> {
        let speakers: BTreeSet<_> = takes.iter().map(|take| &take.speaker).collect();
        if speakers.len() < 2 {
            return Err(invalid("leaving a speaker out needs the takes of two named speakers"));
        }
        let front_end = self.front_end()?;
        let heard = hear(front_end, takes.iter().collect())?;
        let mut transcripts = vec![None; takes.len()];
        for speaker in speakers {
            let is_left_out = |(take, _): &&Heard| take.speaker == *speaker;
            let recognizer = self.fit(front_end, heard.iter().filter(|it| !is_left_out(it)))?;
            let own = heard.par_iter().zip(&mut transcripts).filter(|(it, _)| is_left_out(it));
            own.for_each(|((_, frames), transcript)| {
                *transcript = frames.as_ref().and_then(|frames| recognizer.choose(frames));
            });
        }
        Ok(transcripts)
    }

    fn front_end(&self) -> Result<FrontEnd, Error> {
        if !(0.0..=1.0).contains(&self.min_confidence) {
            return Err(invalid("the least confidence must be from 0 to 1"));
        }
        let frames = match (self.method, self.features) {
            (Method::NeuralHmm, None) => Frames::Spectrum,
            (Method::NeuralHmm, Some(features)) => {
                return Err(invalid(format!(
                    "neural-hmm has features of its own; {features} is for the methods svm, \
                     som-svm and ensemble"
                )));
            }
            (_, features) => Frames::Cepstra {
                features: features.unwrap_or_default(),
                keep_silence: self.keep_silence,
            },
        };
        Ok(FrontEnd { denoising: self.denoising, frames })
    }

    fn fit<'a>(
        &self,
        front_end: FrontEnd,
        heard: impl Iterator<Item = &'a Heard<'a>>,
    ) -> Result<EnrolledRecognizer, Error> {
        let (mut queries, mut groups, mut places) = (Vec::new(), Vec::new(), HashMap::new());
        for (take, frames) in heard {
            let place = *places.entry(key(&take.text)).or_insert_with(|| {
                queries.push(Query { text: take.text.clone(), language: take.language.clone() });
                groups.push(Vec::new());
                groups.len() - 1
            });
            groups[place].extend(frames);
        }
        let (method, count, most) = (self.method, queries.len(), self.method.max_queries());
        if !(2..=most).contains(&count) {
            return Err(invalid(format!(
                "{method} takes 2 to {most} different queries, not {count}"
            )));
        }
        if let Some(silent) = groups.iter().position(Vec::is_empty) {
            return Err(invalid(format!("no take of {:?} holds speech", queries[silent].text)));
        }
        let model = match method {
            Method::NeuralHmm => Model::NeuralHmm(Box::new(NeuralHmm::train(&groups, self.seed))),
            _ => {
                Model::Svm(Box::new(SvmModel::train(method, &groups, self.seed).map_err(invalid)?))
            }
        };
        Ok(EnrolledRecognizer(Parts {
            queries,
            front_end,
            min_confidence: self.min_confidence,
            model,
        }))
    }
}

fn hear(front_end: FrontEnd, takes: Vec<&Take>) -> Result<Vec<Heard<'_>>, Error> {
    if takes.iter().any(|take| take.text.trim().is_empty()) {
        return Err(invalid("a take has no text"));
    }
    let heard = takes.into_par_iter().map(|take| match front_end.frames(&take.audio) {
        Err(Error::NoSpeech) => Ok((take, None)),
        frames => Ok((take, Some(frames?))),
    });
    heard.collect()
}

fn invalid(cause: impl ToString) -> Error {
    Error::Invalid(cause.to_string())
}
