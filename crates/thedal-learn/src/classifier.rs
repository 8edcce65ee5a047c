use crate::dataset::Dataset;
use crate::error::Result;
use crate::math::arg_max;
use crate::rows::Row;
use crate::scratch;

/// A trained model that scores classes.
///
/// It ignores features that were zero throughout its training, so a model that saw a selection or
/// a subspace can be given whole rows. This crate's models also ignore values that are not finite,
/// and allocate nothing after a thread's first calls.
pub trait Classifier: Send + Sync {
    /// The number of classes.
    fn class_count(&self) -> usize;

    /// Writes each class's score, higher for likelier, at its index, as far as `scores` reaches.
    fn score(&self, row: Row<'_>, scores: &mut [f32]);

    /// The class with the highest score, the first of equals.
    fn predict(&self, row: Row<'_>) -> usize {
        scratch::with(&scratch::SINGLES, self.class_count(), |scores| {
            self.score(row, scores);
            arg_max(scores)
        })
    }
}

/// Lets one [`Ensemble`](crate::Ensemble) hold models of different types.
impl<C: Classifier + ?Sized> Classifier for Box<C> {
    fn class_count(&self) -> usize {
        (**self).class_count()
    }

    fn score(&self, row: Row<'_>, scores: &mut [f32]) {
        (**self).score(row, scores);
    }

    fn predict(&self, row: Row<'_>) -> usize {
        (**self).predict(row)
    }
}

/// Settings from which a classifier is trained.
pub trait Learner: Sync {
    /// What training gives.
    type Model: Classifier;

    /// Trains a model, drawing any random choices from `seed`.
    fn fit_seeded(&self, data: &Dataset, seed: u64) -> Result<Self::Model>;

    /// Trains a model from seed 0.
    fn fit(&self, data: &Dataset) -> Result<Self::Model> {
        self.fit_seeded(data, 0)
    }
}
