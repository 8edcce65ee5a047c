use thedal_core::Hit;
use thedal_eval::{Qrels, Run};

use super::features::{self, NAMES};
use super::{List, Model, fit};
use crate::{Candidate, Error, LearnedRanker, Question, RankingMethod, WordVectors};

const FOLDS: usize = 5;

/// The judged hits of some topics, from which a [`LearnedRanker`] is trained.
///
/// `Thedal::ranking_examples` fills them from topics and qrels.
#[derive(Clone, Debug)]
pub struct RankingExamples {
    vectors: Option<WordVectors>,
    topics: Vec<Judged>,
}

#[derive(Clone, Debug)]
struct Judged {
    id: String,
    /// The ids and scores of all the hits, of which `list` has the first.
    hits: Vec<(String, f32)>,
    list: List<{ NAMES.len() }>,
}

impl RankingExamples {
    /// No examples yet. Without vectors, only lexical and proximity features count.
    pub fn new(vectors: Option<WordVectors>) -> Self {
        Self { vectors, topics: Vec::new() }
    }

    /// Adds a topic's first [`DEPTH`](LearnedRanker::DEPTH) hits. A hit is relevant if its grade is
    /// 1 or more. The `rest` only complete the runs.
    pub fn add(
        &mut self,
        topic: &str,
        question: &Question,
        first: &[Candidate],
        rest: &[Hit],
        qrels: &Qrels,
    ) {
        let is_relevant = |hit: &Candidate| qrels.grade(topic, &hit.document.id) > Some(0);
        let list = List {
            rows: features::of_hits(question, first, self.vectors.as_ref()),
            is_relevant: first.iter().map(is_relevant).collect(),
            relevant_count: qrels.judgements(topic).filter(|&(_, grade)| grade > 0).count(),
        };
        let first = first.iter().map(|hit| (hit.document.id.clone(), hit.score));
        let hits = first.chain(rest.iter().map(|hit| (hit.id.clone(), hit.score))).collect();
        self.topics.push(Judged { id: topic.to_owned(), hits, list });
    }

    /// How many topics have both a relevant and an irrelevant hit, and so teach something.
    pub fn useful_topics(&self) -> usize {
        self.topics.iter().filter(|topic| topic.list.teaches()).count()
    }

    /// Learns from all the topics.
    pub fn train(&self, method: RankingMethod) -> Result<LearnedRanker, Error> {
        self.train_on(self.topics.iter(), method)
    }

    /// The hits as they were found.
    pub fn first_run(&self) -> Result<Run, Error> {
        let mut run = Run::new("unranked");
        self.topics.iter().try_for_each(|topic| topic.add_to(&mut run, &[]))?;
        Ok(run)
    }

    /// The hits of each fifth of the topics, ordered by a ranker that learnt from the rest. It needs
    /// two [useful topics](Self::useful_topics).
    pub fn cross_validate(&self, method: RankingMethod) -> Result<Run, Error> {
        let mut topics: Vec<_> = self.topics.iter().collect();
        // Useful topics are dealt out first, so that no fold has them all.
        topics.sort_by_key(|topic| !topic.list.teaches());
        let mut run = Run::new(method.names()[0]);
        for fold in 0..FOLDS.min(topics.len()) {
            let others = topics.iter().enumerate().filter(|(nth, _)| nth % FOLDS != fold);
            let ranker = self.train_on(others.map(|(_, topic)| *topic), method)?;
            for topic in topics.iter().skip(fold).step_by(FOLDS) {
                let rows = &topic.list.rows;
                let scores: Vec<_> = topic.hits[..rows.len()].iter().map(|hit| hit.1).collect();
                topic.add_to(&mut run, &ranker.gains_from(rows, &scores))?;
            }
        }
        Ok(run)
    }

    fn train_on<'a>(
        &self,
        topics: impl Iterator<Item = &'a Judged>,
        method: RankingMethod,
    ) -> Result<LearnedRanker, Error> {
        let lists: Vec<_> = topics.map(|topic| &topic.list).filter(|list| list.teaches()).collect();
        if lists.is_empty() {
            return Err(Error::Invalid(format!(
                "no topic has both a relevant and an irrelevant document among its first {} hits; \
                 check that the qrels use the ids of these topics and documents",
                LearnedRanker::DEPTH
            )));
        }
        Ok(LearnedRanker {
            model: Model { weights: fit(&lists, method)?, vectors: self.vectors.clone() },
        })
    }
}

impl Judged {
    fn add_to(&self, run: &mut Run, gains: &[f32]) -> Result<(), thedal_eval::Error> {
        let gains = gains.iter().chain(std::iter::repeat(&0.0));
        run.add_topic(
            &self.id,
            self.hits.iter().zip(gains).map(|((id, score), gain)| (id, score + gain)),
        )
    }
}
