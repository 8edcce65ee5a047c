//! Learns the weights of features from judged lists.

use std::fmt;
use std::str::FromStr;

use fastrand::Rng;
use thedal_learn::{Classifier, Dataset, Learner, LinearSvmLearner, ParticleSwarm, Row, Rows};

use crate::Error;
use crate::word2vec::{dot, normalized};

/// Every list gives the SVM this many pairs, since each counts alike in MAP.
const PAIRS: usize = 200;
/// The SVM's C, for all of a list's pairs together.
const LIST_COST: f64 = 0.03;
/// How far the swarm strays from the SVM's weights, which have length 1.
const REFINING_REACH: f64 = 0.1;

/// How the weights of features are learnt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RankingMethod {
    /// A linear support vector machine (SVM) that puts a query's relevant texts above its
    /// irrelevant ones.
    #[default]
    Svm,
    /// Particle swarm optimisation (PSO) of mean average precision.
    Swarm,
    /// The swarm, started around the SVM's weights (SVM-PSO).
    SvmSwarm,
}

impl RankingMethod {
    /// Every method.
    pub const ALL: [Self; 3] = [Self::Svm, Self::Swarm, Self::SvmSwarm];

    /// Its name, then any alias. It parses from each, in either letter case.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Svm => &["svm"],
            Self::Swarm => &["swarm", "pso"],
            Self::SvmSwarm => &["svm-swarm", "svm-pso", "svm+pso"],
        }
    }
}

impl FromStr for RankingMethod {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let is_named = |it: &Self| it.names().iter().any(|known| known.eq_ignore_ascii_case(name));
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            let choices = Self::ALL.map(|method| method.names()[0]).join(", ");
            Error::Invalid(format!("{name:?} is not a ranking method; choose from {choices}"))
        })
    }
}

impl fmt::Display for RankingMethod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names()[0])
    }
}

/// The features of one query's texts.
#[derive(Clone, Debug)]
pub struct List<const N: usize> {
    pub rows: Vec<[f32; N]>,
    pub is_relevant: Vec<bool>,
    /// The relevant texts, with those that were not found.
    pub relevant_count: usize,
}

impl<const N: usize> List<N> {
    /// Whether it has both relevant and irrelevant texts.
    pub fn teaches(&self) -> bool {
        self.is_relevant.contains(&true) && self.is_relevant.contains(&false)
    }

    fn labelled(&self, label: bool) -> impl Iterator<Item = &[f32; N]> {
        self.rows.iter().zip(&self.is_relevant).filter(move |it| *it.1 == label).map(|it| it.0)
    }

    /// Ties go to the irrelevant text, so that nothing is gained from the order of the rows.
    fn average_precision(&self, weights: &[f32; N]) -> f64 {
        let mut relevant: Vec<_> = self.labelled(true).map(|row| dot(row, weights)).collect();
        relevant.sort_unstable_by(|a, b| b.total_cmp(a));
        let mut just_above = vec![0; relevant.len() + 1];
        for score in self.labelled(false).map(|row| dot(row, weights)) {
            just_above[relevant.partition_point(|&other| other > score)] += 1;
        }
        let (mut rank, mut sum) = (0, 0.0);
        for (found, irrelevant) in (1..=relevant.len()).zip(just_above) {
            rank += irrelevant + 1;
            sum += found as f64 / f64::from(rank);
        }
        sum / self.relevant_count as f64
    }

    fn variance(&self, value: &impl Fn(&[f32; N]) -> f32) -> f64 {
        let (values, count) =
            (|| self.rows.iter().map(|row| f64::from(value(row))), self.rows.len() as f64);
        let mean = values().sum::<f64>() / count;
        values().map(|value| (value - mean).powi(2)).sum::<f64>() / count
    }

    /// The standard deviation of a value within lists.
    pub fn spread(lists: &[&Self], value: impl Fn(&[f32; N]) -> f32) -> f32 {
        (lists.iter().map(|list| list.variance(&value)).sum::<f64>() / lists.len() as f64).sqrt()
            as f32
    }
}

/// A weight for each feature, from lists that [teach](List::teaches).
pub fn fit<const N: usize>(lists: &[&List<N>], method: RankingMethod) -> Result<[f32; N], Error> {
    // Both learners want features of one scale. One that never varies gets no weight.
    let scales: [f32; N] = std::array::from_fn(|at| match List::spread(lists, |row| row[at]) {
        ..1e-6 => 0.0,
        spread => spread.recip(),
    });
    let unscaled = |weights: &[f64]| std::array::from_fn(|at| weights[at] as f32 * scales[at]);
    let swarm = |start: &[f64], reach| {
        let loss = |weights: &[f64]| {
            let weights = unscaled(weights);
            -lists.iter().map(|list| list.average_precision(&weights)).sum::<f64>()
        };
        ParticleSwarm { reach, steps: 50, ..Default::default() }.minimize(start, loss)
    };
    Ok(unscaled(&match method {
        RankingMethod::Svm => svm(lists, &scales)?,
        RankingMethod::Swarm => swarm(&[0.0; N], 1.0)?.state,
        RankingMethod::SvmSwarm => swarm(&svm(lists, &scales)?, REFINING_REACH)?.state,
    }))
}

/// The normal of the plane that separates relevant minus irrelevant from the reverse.
fn svm<const N: usize>(lists: &[&List<N>], scales: &[f32; N]) -> Result<Vec<f64>, Error> {
    let (mut rng, mut pairs, mut labels) = (Rng::with_seed(0), Rows::default(), Vec::new());
    for list in lists {
        let sides = [false, true].map(|label| list.labelled(label).collect::<Vec<_>>());
        for label in (0..PAIRS).map(|nth| nth % 2) {
            let [one, other] =
                [&sides[label], &sides[1 - label]].map(|rows| rows[rng.usize(..rows.len())]);
            let difference: [f32; N] = std::array::from_fn(|at| (one[at] - other[at]) * scales[at]);
            pairs.push(Row::Dense(&difference))?;
            labels.push(label);
        }
    }
    let learner = LinearSvmLearner { cost: LIST_COST / PAIRS as f64, ..Default::default() };
    let svm = learner.fit(&Dataset::new(pairs, labels, 2)?)?;
    let score = |features: &[u32]| {
        let mut scores = [0.0; 2];
        svm.score(Row::Binary(features), &mut scores);
        scores[1]
    };
    let weights = (0..N as u32).map(|feature| score(&[feature]) - score(&[]));
    Ok(normalized(weights.collect()).into_iter().map(f64::from).collect())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use thedal_eval::{Evaluator, Qrels, Run};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn average_precision_is_trec_evals(mut texts in prop::collection::vec((0..6u8, any::<bool>()), 0..20)) {
            texts.push((3, true));
            // Ties go to the greater id, and "false" is the lesser.
            let ids = || texts.iter().enumerate().map(|(nth, text)| (format!("{}{nth}", !text.1), text));
            let (mut qrels, mut run) = (Qrels::new(), Run::new("run"));
            qrels.add_topic("1", ids().map(|(id, text)| (id, text.1.into())))?;
            run.add_topic("1", ids().map(|(id, text)| (id, text.0)))?;
            let list = List {
                rows: texts.iter().map(|text| [text.0.into()]).collect(),
                is_relevant: texts.iter().map(|text| text.1).collect(),
                relevant_count: texts.iter().filter(|text| text.1).count(),
            };
            let expected = Evaluator::new(["map"])?.evaluate(&qrels, &run)?.mean("map").unwrap();
            prop_assert!((list.average_precision(&[1.0]) - expected).abs() < 1e-9);
        }
    }

    #[test]
    fn every_method_finds_the_features_that_matter() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut list = || {
            let rows: Vec<_> =
                (0..40).map(|_| [rng.f32(), 100.0 * rng.f32(), rng.f32(), 7.0]).collect();
            let is_relevant: Vec<_> =
                rows.iter().map(|row| row[0] - row[1] / 100.0 > 0.2).collect();
            List { relevant_count: is_relevant.iter().filter(|&&is| is).count(), rows, is_relevant }
        };
        let (lists, unseen) = ([(); 10].map(|()| list()), list());
        for method in RankingMethod::ALL {
            let weights = fit(&lists.each_ref(), method).unwrap();
            assert!(unseen.average_precision(&weights) > 0.98 && weights[3] == 0.0, "{method}");
        }
    }
}
