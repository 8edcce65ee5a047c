use serde::{Deserialize, Serialize};

use super::network::Activation;
use super::{WaveletLearner, WaveletNetwork};
use crate::error::{Result, check_count};
use crate::{Classifier, Dataset, Learner, Row};

/// Trains a [`LayeredNetwork`] on cross-entropy, by back-propagation with Adam.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BackPropagationLearner {
    /// The number of hidden units. 32 by default.
    pub hidden: usize,
    /// The first step's size, which falls evenly to zero. 0.01 by default.
    pub learning_rate: f64,
    /// Passes over the data. 8 by default.
    pub epochs: usize,
    /// Rows a step. 32 by default.
    pub batch_size: usize,
}

impl Default for BackPropagationLearner {
    fn default() -> Self {
        Self { hidden: 32, learning_rate: 0.01, epochs: 8, batch_size: 32 }
    }
}

impl Learner for BackPropagationLearner {
    type Model = LayeredNetwork;

    fn fit_seeded(&self, data: &Dataset, seed: u64) -> Result<LayeredNetwork> {
        let Self { hidden: wavelons, learning_rate, epochs, batch_size } = *self;
        check_count("hidden", wavelons)?;
        WaveletLearner { wavelons, learning_rate, epochs, batch_size, ..Default::default() }
            .train(Activation::Tanh, data, seed)
            .map(LayeredNetwork)
    }
}

/// A back-propagation network (BPN): a hidden layer of tanh units under a softmax. Its scores are
/// probabilities.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LayeredNetwork(WaveletNetwork);

impl Classifier for LayeredNetwork {
    fn class_count(&self) -> usize {
        self.0.class_count()
    }

    fn score(&self, row: Row<'_>, scores: &mut [f32]) {
        self.0.score(row, scores);
    }
}
