//! A small perceptron that maps a frame to a vector, and a vector for each class.
//!
//! A class's score is the product of the two: up to a constant for the frame, the logarithm of how
//! much likelier the frame is in that class than in all of them together.

use fastrand::Rng;
use ndarray::{Array2, Axis};
use serde::{Deserialize, Serialize};

use super::chain::larger;
use super::context::INPUTS;

/// The widths of the layers. Past the input, the first unit of each is always 1, for the bias.
const WIDTHS: [usize; 5] = [INPUTS, 160, 160, 160, 32];
const LAYERS: usize = WIDTHS.len() - 1;

/// Of numbers, or of [`Packed`] numbers for storing.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Network<T = Array2<f32>> {
    /// Each has a row an input, and a column an output.
    pub layers: [T; LAYERS],
    /// A row a class.
    pub classes: T,
}

/// A byte a weight, and a scale a row.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Packed {
    steps: Array2<i8>,
    scales: Array2<f32>,
}

impl<T> Network<T> {
    pub fn map<U>(&self, change: impl Fn(&T) -> U) -> Network<U> {
        Network { layers: self.layers.each_ref().map(&change), classes: change(&self.classes) }
    }
}

impl Network {
    pub fn random(classes: usize, rng: &mut Rng) -> Self {
        let mut table = |shape: (usize, usize), reach: f32| {
            Array2::from_shape_simple_fn(shape, || (2.0 * rng.f32() - 1.0) * reach)
        };
        let layers = std::array::from_fn(|nth| {
            table((WIDTHS[nth], WIDTHS[nth + 1]), (3.0 / WIDTHS[nth] as f32).sqrt())
        });
        Self { layers, classes: table((classes, WIDTHS[LAYERS]), 0.1) }
    }

    /// The frames' vectors, and what went into each layer.
    pub fn forward(&self, mut values: Array2<f32>) -> (Array2<f32>, Vec<Array2<f32>>) {
        let mut inputs = Vec::new();
        for (nth, layer) in self.layers.iter().enumerate() {
            let mut outputs = values.dot(layer);
            if nth + 1 < LAYERS {
                outputs.mapv_inplace(|value| larger(value, 0.0));
            }
            outputs.column_mut(0).fill(1.0);
            inputs.push(std::mem::replace(&mut values, outputs));
        }
        (values, inputs)
    }

    pub fn pack(&self) -> Network<Packed> {
        self.map(|weights| {
            let greatest = weights.fold_axis(Axis(1), 1e-9, |&most, it| larger(most, it.abs()));
            let scales = greatest.insert_axis(Axis(1)) / f32::from(i8::MAX);
            Packed { steps: (weights / &scales).mapv(|steps| steps.round() as i8), scales }
        })
    }
}

impl Network<Packed> {
    pub fn unpack(&self) -> Network {
        self.map(|packed| packed.steps.mapv(f32::from) * &packed.scales)
    }

    pub fn is_sound(&self, classes: usize) -> bool {
        let fits = |packed: &Packed, rows, columns| {
            packed.steps.dim() == (rows, columns) && packed.scales.dim() == (rows, 1)
        };
        fits(&self.classes, classes, WIDTHS[LAYERS])
            && (0..LAYERS).all(|nth| fits(&self.layers[nth], WIDTHS[nth], WIDTHS[nth + 1]))
    }
}

/// `exp(score - top)`. Most scores are far below the top, and are not worth the call.
#[inline]
pub(super) fn odds(score: f32, top: f32) -> f32 {
    if score < top - 14.0 { 0.0 } else { (score - top).exp() }
}
