//! Clustering by k-means, and the self-organising map.

mod centroids;
mod consensus;
mod hartigan;
mod k_means;
mod som;
mod validity;

pub use centroids::Centroids;
pub use consensus::{Consensus, KMeansEnsemble};
pub use k_means::{Clustering, KMeans};
pub use som::SelfOrganizingMap;
pub use validity::Validity;
