//! The wavelet neural network.

mod network;
mod optimizer;
mod training;

pub use network::{Wavelet, WaveletNetwork};
pub use optimizer::Optimizer;
pub use training::WaveletLearner;
