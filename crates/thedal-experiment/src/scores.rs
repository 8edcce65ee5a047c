//! The usual measures of a pipeline on some topics, with its time.

use std::time::Instant;

use rayon::prelude::*;
use thedal::Thedal;
use thedal::eval::{Evaluation, Evaluator, Qrels, Run, Topic};

use crate::retrieval::mean;
use crate::{Plot, Result};

/// The names of [`Scores::precisions`].
pub const PRECISIONS: [&str; 3] = ["P@10", "P@20", "R-precision"];

pub struct Scores {
    evaluation: Evaluation,
    /// The mean time from a topic's text to the ids of its 1,000 hits.
    pub milliseconds: f64,
}

impl Scores {
    /// Searches for the topics' titles. A judged topic that is missing or refused scores 0.
    pub fn of(thedal: &Thedal, topics: &[Topic], qrels: &Qrels) -> Result<Self> {
        let search = |topic: &Topic| {
            let start = Instant::now();
            let hits = match thedal.rank(&topic.title, 1000) {
                Err(thedal::Error::Query(_)) => Vec::new(),
                hits => hits?,
            };
            Ok((hits, start.elapsed().as_secs_f64() * 1e3))
        };
        let (found, times): (Vec<_>, Vec<_>) =
            topics.par_iter().map(search).collect::<Result<_>>()?;
        let mut run = Run::new("run");
        for (topic, hits) in topics.iter().zip(found) {
            run.add_topic(&topic.id, hits.iter().map(|hit| (&hit.id, hit.score)))?;
        }
        Self::of_run(&run, qrels, mean(&times))
    }

    pub fn of_run(run: &Run, qrels: &Qrels, milliseconds: f64) -> Result<Self> {
        let evaluator = Evaluator::new(["map", "P.10,20", "Rprec", "iprec_at_recall"])?;
        let evaluation = evaluator.all_judged_topics(true).evaluate(qrels, run)?;
        Ok(Self { evaluation, milliseconds })
    }

    pub fn map(&self) -> f64 {
        self.mean("map")
    }

    /// One for each judged topic.
    pub fn average_precisions(&self) -> &[f64] {
        self.evaluation.per_topic("map").unwrap_or_default()
    }

    /// Over the topics with these ids.
    pub fn map_where(&self, is_wanted: impl Fn(&str) -> bool) -> f64 {
        let topics = self.evaluation.topics().iter().zip(self.average_precisions());
        mean(&topics.filter(|(id, _)| is_wanted(id)).map(|(_, &it)| it).collect::<Vec<_>>())
    }

    pub fn precisions(&self) -> [f64; 3] {
        ["P_10", "P_20", "Rprec"].map(|measure| self.mean(measure))
    }

    /// A series for [`curves`].
    pub fn curve(&self) -> impl Iterator<Item = f64> {
        recalls().map(|recall| self.mean(&format!("iprec_at_recall_{recall:.2}")))
    }

    fn mean(&self, measure: &str) -> f64 {
        self.evaluation.mean(measure).unwrap_or(f64::NAN)
    }
}

/// An empty plot of interpolated precision against recall.
pub fn curves(title: &str) -> Plot {
    Plot::lines(title, "Recall", "Precision", recalls())
}

fn recalls() -> impl Iterator<Item = f64> {
    (0..=10).map(|tenths| f64::from(tenths) / 10.0)
}
