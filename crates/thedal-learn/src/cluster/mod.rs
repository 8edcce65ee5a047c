//! Clustering by k-means.

mod centroids;
mod consensus;
mod hartigan;
mod k_means;
mod validity;

pub use centroids::Centroids;
pub use consensus::{Consensus, KMeansEnsemble};
pub use k_means::{Clustering, KMeans};
pub use validity::Validity;
