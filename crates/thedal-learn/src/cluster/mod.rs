//! Clustering by k-means and by merging, and the self-organising map.

mod centroids;
mod consensus;
mod dendrogram;
mod hartigan;
mod k_means;
mod som;
mod validity;

pub use centroids::Centroids;
pub use consensus::{Consensus, KMeansEnsemble};
pub use dendrogram::{Dendrogram, Linkage, Merge};
pub use k_means::{Clustering, KMeans};
pub use som::SelfOrganizingMap;
pub use validity::Validity;
