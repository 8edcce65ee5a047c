use std::fmt;
use std::str::FromStr;

use crate::Error;

/// How an enrolled recogniser tells its queries apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// A hidden Markov model (HMM) for each query, whose states are scored by a small network that
    /// learns from the takes in altered voices, rooms and noise. It copes best with all three.
    #[default]
    NeuralHmm,
    /// A support vector machine (SVM) on the mean features of equal slices of time.
    Svm,
    /// An SVM after a self-organising map (SOM) has brought the frames to a fixed length.
    SomSvm,
    /// A majority vote of 25 such SVMs, each on a bootstrap sample in a random subspace.
    Ensemble,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 4] = [Self::NeuralHmm, Self::Svm, Self::SomSvm, Self::Ensemble];

    /// Its name, then any alias. It parses from each, in either letter case.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::NeuralHmm => &["neural-hmm", "hmm"],
            Self::Svm => &["svm"],
            Self::SomSvm => &["som-svm", "som"],
            Self::Ensemble => &["ensemble", "svm-ensemble"],
        }
    }

    /// The longest list that it takes. The SVMs grow with the square of the length.
    pub fn max_queries(self) -> usize {
        if self == Self::NeuralHmm { 1_000 } else { 200 }
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let is_named = |it: &Self| it.names().iter().any(|known| known.eq_ignore_ascii_case(name));
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            let choices = Self::ALL.map(|method| method.names()[0]).join(", ");
            Error::Invalid(format!("{name:?} is not a method; choose from {choices}"))
        })
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names()[0])
    }
}
