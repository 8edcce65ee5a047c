use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::lattice::Lattice;
use crate::error::{Result, check_count, check_positive, check_range};
use crate::math::add_scaled;
use crate::{Crf, Sequences};

/// Training holds three dense tables of features by labels.
const TABLE_LIMIT: usize = 1 << 28;

/// Trains a [`Crf`] for likelihood under an elastic net, by proximal AdaGrad. The model is the
/// mean of the weights after each of the later half of the epochs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CrfLearner {
    /// Passes over the sequences. 12 by default.
    pub epochs: usize,
    /// The size of a weight's first step. 0.2 by default.
    pub rate: f32,
    /// The penalty on the weights' sizes, which makes the model sparse. 0.02 by default.
    pub l1: f32,
    /// The penalty on half their squares. 0.05 by default.
    pub l2: f32,
    /// The share of a row's features hidden at each visit, so that weak ones learn to stand in for
    /// strong ones that unseen rows lack. 0.1 by default.
    pub dropout: f32,
    /// Weights no larger than this are left out of the model. 0.02 by default.
    pub prune: f32,
}

impl Default for CrfLearner {
    fn default() -> Self {
        Self { epochs: 12, rate: 0.2, l1: 0.02, l2: 0.05, dropout: 0.1, prune: 0.02 }
    }
}

impl CrfLearner {
    /// Trains a model from seed 0.
    pub fn fit(&self, data: &Sequences) -> Result<Crf> {
        self.fit_seeded(data, 0)
    }

    /// Trains a model, drawing the order of the sequences and the dropout from `seed`.
    pub fn fit_seeded(&self, data: &Sequences, seed: u64) -> Result<Crf> {
        self.check()?;
        let width = data.label_count;
        let (features, rows) = data.rows.compacted();
        let size = features.len().saturating_mul(width);
        check_range("features times labels", size, ..=TABLE_LIMIT)?;
        // A feature pays its penalty in equal parts at its visits, so that others are not touched.
        let mut visits = vec![0.0; features.len()];
        rows.entries().iter().for_each(|&(at, _)| visits[at as usize] += 1.0 - self.dropout);

        let (mut states, mut transitions) = (Table::new(size), Table::new((width + 2) * width));
        let mut slopes = transitions.weights.clone();
        let (mut lattice, mut scores, mut shown) = (Lattice::default(), Vec::new(), Vec::new());
        let (mut order, mut rng) = (data.ranges.clone(), Rng::with_seed(seed));
        let averaged = self.epochs.div_ceil(2);
        for epochs_left in (0..self.epochs).rev() {
            rng.shuffle(&mut order);
            for range in &order {
                shown.clear();
                for (position, row) in range.clone().enumerate() {
                    let kept = rows.at(row).iter().filter(|_| rng.f32() >= self.dropout);
                    shown.extend(kept.map(|&(feature, value)| {
                        (position * width, feature as usize, value / (1.0 - self.dropout))
                    }));
                }
                scores.clear();
                scores.resize(range.len() * width, 0.0);
                for &(at, feature, value) in &shown {
                    let weights = &states.weights[feature * width..][..width];
                    add_scaled(&mut scores[at..], value, weights);
                }
                let labels = &data.labels[range.clone()];
                lattice.gradient(width, &transitions.weights, labels, &mut scores, &mut slopes);
                for &(at, feature, value) in &shown {
                    let errors = &scores[at..][..width];
                    states.step(self, feature * width, value, errors, 1.0 / visits[feature]);
                }
                transitions.step(self, 0, 1.0, &slopes, 1.0 / order.len() as f32);
            }
            if epochs_left < averaged {
                for table in [&mut states, &mut transitions] {
                    add_scaled(&mut table.means, 1.0 / averaged as f32, &table.weights);
                }
            }
        }
        Crf::from_dense(width, transitions.means, features.iter(), &states.means, self.prune)
    }

    fn check(&self) -> Result<()> {
        check_count("epochs", self.epochs)?;
        check_positive("rate", self.rate.into())?;
        check_range("l1", self.l1, 0.0..=1e6)?;
        check_range("l2", self.l2, 0.0..=1e6)?;
        check_range("dropout", self.dropout, 0.0..1.0)?;
        check_range("prune", self.prune, 0.0..)
    }
}

struct Table {
    weights: Vec<f32>,
    squared_slopes: Vec<f32>,
    means: Vec<f32>,
}

impl Table {
    fn new(size: usize) -> Self {
        // Starting above zero keeps a tiny first slope from taking a whole step.
        Self { weights: vec![0.0; size], squared_slopes: vec![0.1; size], means: vec![0.0; size] }
    }

    /// Moves the weights from `start` on against `value * errors`, with `share` of their penalty.
    #[inline]
    fn step(&mut self, learner: &CrfLearner, start: usize, value: f32, errors: &[f32], share: f32) {
        let (l1, l2) = (learner.l1 * share, learner.l2 * share);
        let cells = self.weights[start..].iter_mut().zip(&mut self.squared_slopes[start..]);
        for ((weight, squares), error) in cells.zip(errors) {
            // Squaring a vanishing slope would give a subnormal number, which is slow.
            let slope = if error.abs() < 1e-6 { 0.0 } else { value * error };
            *squares += slope * slope;
            let inertia = squares.sqrt() / learner.rate;
            let moved = *weight * inertia - slope;
            *weight = (moved - moved.min(l1).max(-l1)) / (inertia + l2);
        }
    }
}
