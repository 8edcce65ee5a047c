//! The wavelet neural network, and the same with tanh units.

mod layered;
mod network;
mod optimizer;
mod training;

pub use layered::{BackPropagationLearner, LayeredNetwork};
pub use network::{Wavelet, WaveletNetwork};
pub use optimizer::Optimizer;
pub use training::WaveletLearner;
