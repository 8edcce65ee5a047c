//! Learners for sparse and dense data, which know nothing of text or sound.
//!
//! Examples are [`Rows`]; with their labels they make a [`Dataset`]. A [`Learner`] is a struct of
//! settings, and fitting it gives a [`Classifier`].
//!
//! ```
//! use thedal_learn::{Classifier, Dataset, Learner, LinearSvmLearner, Row, Rows};
//!
//! // Each example lists the features that it has.
//! let examples: [&[u32]; 4] = [&[0, 4], &[1, 4], &[2, 5], &[3, 5]];
//! let data = Dataset::new(Rows::new(examples.map(Row::Binary))?, vec![0, 0, 1, 1], 2)?;
//!
//! let svm = LinearSvmLearner { cost: 0.5, ..Default::default() }.fit(&data)?;
//! assert_eq!(svm.predict(Row::Binary(&[5, 99])), 1);
//! # Ok::<(), thedal_learn::Error>(())
//! ```
//!
//! The parts compose. Here features are selected, an SVM keeps the rows that matter, an ensemble
//! learns from those, and annealing weights its votes.
//!
//! ```
//! # use thedal_learn::*;
//! # let examples: Vec<_> = (0..60).map(|at| [at % 3, 3 + at % 3, 6 + at % 7]).collect();
//! # let rows = Rows::new(examples.iter().map(|features| Row::Binary(features)))?;
//! # let data = Dataset::new(rows, (0..60).map(|at| at % 3).collect(), 3)?;
//! # let held_out = data.clone();
//! let data = data.with_features(&Selector::Fusion.select(&data, 6));
//! let (_, support) = LinearSvmLearner::default().fit_with_support(&data)?;
//! let ensemble = Bagging::new(WaveletLearner::default()).fit(&data.subset(&support)?)?;
//!
//! let votes = ensemble.votes(&held_out)?;
//! let weights = votes.anneal_weights(Objective::MacroF, &Annealing::default())?;
//! let ensemble = ensemble.with_weights(weights)?;
//! assert_eq!(ensemble.predict(Row::Binary(&[2, 5, 8])), 2);
//! # Ok::<(), Error>(())
//! ```
//!
//! Other classifiers ask their neighbours ([`Knn`], [`ClusteredKnn`], [`HybridKnn`]), follow rules
//! ([`RuleSet`], [`DecisionTree`]) or add up weights ([`LinearModel`], [`LayeredNetwork`]).
//!
//! [`KMeans`], [`KMeansEnsemble`], [`Dendrogram`] and [`SelfOrganizingMap`] cluster unlabelled rows.
//! [`Annealing`] and [`ArchivedAnnealing`] search any kind of state, and a [`ParticleSwarm`] real
//! numbers. A [`Crf`] labels whole [`Sequences`].
//!
//! Models are immutable, and depend on their seed but not on the number of threads. They are
//! stored with serde, or as compact bytes for the CRF, and checked as they are read.

mod anneal;
mod checked;
mod classifier;
mod cluster;
mod columns;
mod crf;
mod dataset;
mod ensemble;
mod error;
mod feature_set;
mod linear;
mod math;
mod neighbours;
mod rows;
mod rules;
mod scratch;
mod selection;
mod svm;
mod swarm;
mod trees;
mod wavelet;

pub use anneal::{Annealing, ArchivedAnnealing, Solution};
pub use classifier::{Classifier, Learner};
pub use cluster::{
    Centroids, Clustering, Consensus, Dendrogram, KMeans, KMeansEnsemble, Linkage, Merge,
    SelfOrganizingMap, Validity,
};
pub use crf::{Crf, CrfLearner, Sequences};
pub use dataset::Dataset;
pub use ensemble::{Bagging, Ensemble, Objective, Quality, VoteWeights, Votes};
pub use error::Error;
/// The generator that annealing hands to a move.
pub use fastrand::Rng;
pub use feature_set::FeatureSet;
pub use linear::{LinearModel, MetioreLearner, NaiveBayesLearner, PerceptronLearner};
pub use neighbours::{
    ClusteredKnn, ClusteredKnnLearner, HybridEnsembleLearner, HybridKnn, HybridKnnLearner, Knn,
    KnnLearner,
};
pub use rows::{Row, Rows};
pub use rules::{RuleLearner, RuleSet};
pub use selection::Selector;
pub use svm::{Kernel, KernelSvm, KernelSvmLearner, LinearSvm, LinearSvmLearner, Loss};
pub use swarm::ParticleSwarm;
pub use trees::{DecisionTree, ReductTreeLearner, TreeLearner};
pub use wavelet::{
    BackPropagationLearner, LayeredNetwork, Optimizer, Wavelet, WaveletLearner, WaveletNetwork,
};
