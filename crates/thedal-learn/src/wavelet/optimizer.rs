use serde::{Deserialize, Serialize};

use crate::math::add_scaled;

/// How a gradient becomes a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Optimizer {
    /// Stochastic gradient descent (SGD). It needs a rate of about 0.3, and a third of the memory.
    GradientDescent,
    /// Adam, in the lazy form that leaves a feature alone while no row has it.
    Adam,
}

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
/// Added to each moment so that none decays into the slow subnormal numbers.
const FLOOR: f32 = 1e-20;

/// An optimiser's memory of one table of parameters, which is updated a row at a time.
pub(super) struct Stepper {
    optimizer: Optimizer,
    /// For each row, the gradient's running means and then its running squares.
    moments: Vec<f32>,
}

impl Stepper {
    pub fn new(optimizer: Optimizer, parameters: usize) -> Self {
        let len = if optimizer == Optimizer::Adam { 2 * parameters } else { 0 };
        Self { optimizer, moments: vec![0.0; len] }
    }

    /// Moves the parameters from `start` against `gradient`, at a rate from [`Optimizer::rate`].
    pub fn step(&mut self, table: &mut [f32], start: usize, gradient: &[f32], rate: f32) {
        let width = gradient.len();
        let parameters = &mut table[start..][..width];
        if self.optimizer == Optimizer::GradientDescent {
            return add_scaled(parameters, -rate, gradient);
        }
        let (means, squares) = self.moments[2 * start..][..2 * width].split_at_mut(width);
        for (((parameter, slope), mean), square) in
            parameters.iter_mut().zip(gradient).zip(means).zip(squares)
        {
            let slope = if slope.abs() < 1e-15 { 0.0 } else { *slope };
            *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * slope + FLOOR;
            *square = SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * slope * slope + FLOOR;
            *parameter -= rate * *mean / (square.sqrt() + 1e-8);
        }
    }
}

impl Optimizer {
    /// The rate at a step counted from 1, corrected for moments that start at zero.
    pub(super) fn rate(self, base: f32, step: f32) -> f32 {
        match self {
            Self::GradientDescent => base,
            Self::Adam => {
                base * (1.0 - SQUARE_DECAY.powf(step)).sqrt() / (1.0 - MEAN_DECAY.powf(step))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn under_a_steady_gradient_adam_moves_by_its_rate() {
        let (mut stepper, mut table) = (Stepper::new(Optimizer::Adam, 4), [0.0; 4]);
        for step in 1..=10 {
            stepper.step(&mut table, 2, &[50.0, -0.1], Optimizer::Adam.rate(0.1, step as f32));
        }
        for (found, expected) in table.into_iter().zip([0.0, 0.0, -1.0, 1.0]) {
            assert!((found - expected).abs() < 1e-3, "{table:?}");
        }
    }
}
