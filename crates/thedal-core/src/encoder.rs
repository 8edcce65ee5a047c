use crate::StageError;

/// Turns texts into vectors that lie close together when the texts mean much the same.
pub trait TextEncoder: Send + Sync {
    /// One vector of length 1 for each text, all with the same number of dimensions.
    fn encode(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>, StageError>;
}
