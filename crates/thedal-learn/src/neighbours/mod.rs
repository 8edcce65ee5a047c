//! Classifiers that ask the training rows nearest by cosine.

mod clustered;
mod hybrid;
mod informative;
mod memory;
mod one_pass;
mod plain;

pub use clustered::{ClusteredKnn, ClusteredKnnLearner};
pub use hybrid::{HybridEnsembleLearner, HybridKnn, HybridKnnLearner};
pub use plain::{Knn, KnnLearner};
