use serde::{Deserialize, Serialize};

use crate::checked::{Checked, Parts, is_table};
use crate::math::add_scaled;
use crate::{Classifier, FeatureSet, Row, scratch};

/// The mother wavelet of a network's hidden units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Wavelet {
    /// `cos(1.75 z) exp(-z²/2)`
    Morlet,
    /// `(1 - z²) exp(-z²/2)`
    MexicanHat,
}

/// What a hidden unit does. The wavelets are stored as [`Wavelet`] would be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Activation {
    Morlet,
    MexicanHat,
    Tanh,
}

impl From<Wavelet> for Activation {
    fn from(wavelet: Wavelet) -> Self {
        match wavelet {
            Wavelet::Morlet => Self::Morlet,
            Wavelet::MexicanHat => Self::MexicanHat,
        }
    }
}

const MORLET_FREQUENCY: f32 = 1.75;
/// Beyond this a wavelet counts as zero, which avoids slow subnormals and infinity times zero.
const REACH: f32 = 8.0;

impl Activation {
    #[inline]
    pub(super) fn value_and_slope(self, z: f32) -> (f32, f32) {
        let (wave, wave_slope) = match self {
            Self::Tanh => {
                let value = z.tanh();
                return (value, 1.0 - value * value);
            }
            _ if !(-REACH..REACH).contains(&z) => return (0.0, 0.0),
            Self::Morlet => {
                let (sin, cos) = (MORLET_FREQUENCY * z).sin_cos();
                (cos, -MORLET_FREQUENCY * sin)
            }
            Self::MexicanHat => (1.0 - z * z, -2.0 * z),
        };
        let envelope = (-0.5 * z * z).exp();
        (wave * envelope, (wave_slope - z * wave) * envelope)
    }
}

/// A wavelet neural network (WNN), whose scores are probabilities.
///
/// Each hidden unit, or wavelon, gives `wavelet((weights·row - translation) / dilation)`. The
/// output is the softmax of a linear layer over those.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaveletNetwork(pub(super) Checked<Network>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Network {
    pub wavelet: Activation,
    pub features: FeatureSet,
    /// Features by wavelons.
    pub input: Vec<f32>,
    pub head: Head,
}

/// The parameters that every row touches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Head {
    pub translations: Vec<f32>,
    /// Logarithms, so that no step can take a dilation to zero.
    pub log_dilations: Vec<f32>,
    /// Wavelons by classes.
    pub output: Vec<f32>,
    pub biases: Vec<f32>,
}

impl Head {
    pub fn zeros(wavelons: usize, classes: usize) -> Self {
        Self {
            translations: vec![0.0; wavelons],
            log_dilations: vec![0.0; wavelons],
            output: vec![0.0; wavelons * classes],
            biases: vec![0.0; classes],
        }
    }

    pub fn tables(&mut self) -> [&mut Vec<f32>; 4] {
        [&mut self.translations, &mut self.log_dilations, &mut self.output, &mut self.biases]
    }
}

impl Network {
    pub fn wavelons(&self) -> usize {
        self.head.translations.len()
    }

    pub fn classes(&self) -> usize {
        self.head.biases.len()
    }

    /// Writes what each wavelon passes to its wavelet, and each class's probability.
    pub fn forward(&self, row: Row<'_>, arguments: &mut [f32], probabilities: &mut [f32]) {
        let (head, width) = (&self.head, self.wavelons());
        arguments.fill(0.0);
        self.features.for_each_in(row, |at, value| {
            add_scaled(arguments, value, &self.input[at * width..][..width]);
        });
        probabilities.copy_from_slice(&head.biases);
        for (at, outputs) in head.output.chunks_exact(self.classes()).enumerate() {
            arguments[at] =
                (arguments[at] - head.translations[at]) * (-head.log_dilations[at]).exp();
            add_scaled(probabilities, self.wavelet.value_and_slope(arguments[at]).0, outputs);
        }
        let greatest = probabilities.iter().copied().fold(f32::MIN, f32::max);
        probabilities.iter_mut().for_each(|logit| *logit = (*logit - greatest).exp());
        let total: f32 = probabilities.iter().sum();
        probabilities.iter_mut().for_each(|share| *share /= total);
    }
}

impl Parts for Network {
    const NAME: &'static str = "wavelet network";

    fn are_sound(&self) -> bool {
        let (head, wavelons, classes) = (&self.head, self.wavelons(), self.classes());
        classes > 0
            && is_table(&self.input, self.features.len(), wavelons)
            && is_table(&head.translations, 1, wavelons)
            && is_table(&head.log_dilations, 1, wavelons)
            && is_table(&head.output, wavelons, classes)
            && is_table(&head.biases, 1, classes)
    }
}

impl Classifier for WaveletNetwork {
    fn class_count(&self) -> usize {
        self.0.classes()
    }

    fn score(&self, row: Row<'_>, scores: &mut [f32]) {
        scratch::with(&scratch::SINGLES, self.0.wavelons() + self.0.classes(), |buffer| {
            let (arguments, probabilities) = buffer.split_at_mut(self.0.wavelons());
            self.0.forward(row, arguments, probabilities);
            scores.iter_mut().zip(probabilities).for_each(|(score, share)| *score = *share);
        });
    }
}
