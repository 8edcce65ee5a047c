//! Dual coordinate descent with shrinking (Hsieh and others, 2008) for one two-class problem.

use fastrand::Rng;

use super::linear::{LinearSvmLearner, Loss};
use crate::math::squared_norm;
use crate::rows::Rows;

pub(super) struct Hyperplane {
    pub weights: Vec<f32>,
    pub bias: f32,
    /// The dual variables, above zero for support vectors.
    pub multipliers: Vec<f32>,
}

/// `signs` has 1 or -1 for each row. The bias is the weight of a feature that is always 1.
pub(super) fn solve(
    settings: &LinearSvmLearner,
    rows: &Rows,
    feature_count: usize,
    signs: &[f32],
    mut rng: Rng,
) -> Hyperplane {
    let cost = settings.cost as f32;
    let (ridge, ceiling) = match settings.loss {
        Loss::Hinge => (0.0, cost),
        Loss::SquaredHinge => (0.5 / cost, f32::INFINITY),
    };
    let (mut weights, mut bias) = (vec![0.0; feature_count], 0.0);
    let mut multipliers = vec![0.0; rows.len()];
    let mut active: Vec<usize> = (0..rows.len()).collect();
    let unbounded = (f32::NEG_INFINITY, f32::INFINITY);
    let (mut shrink_below, mut shrink_above) = unbounded;

    for _ in 0..settings.max_epochs {
        rng.shuffle(&mut active);
        let (mut least, mut greatest) = (0.0f32, 0.0f32);
        active.retain(|&at| {
            let (row, sign, old) = (rows.at(at), signs[at], multipliers[at]);
            let output: f32 = row.iter().map(|&(id, value)| weights[id as usize] * value).sum();
            let gradient = sign * (output + bias) - 1.0 + ridge * old;
            if (old == 0.0 && gradient >= 0.0) || (old == ceiling && gradient <= 0.0) {
                // Pressed against a bound: set the row aside if it is pressed hard.
                return (shrink_below..=shrink_above).contains(&gradient);
            }
            (least, greatest) = (least.min(gradient), greatest.max(gradient));
            let curvature = squared_norm(row) as f32 + 1.0 + ridge;
            multipliers[at] = (old - gradient / curvature).clamp(0.0, ceiling);
            let step = sign * (multipliers[at] - old);
            row.iter().for_each(|&(id, value)| weights[id as usize] += step * value);
            bias += step;
            true
        });

        if f64::from(greatest - least) > settings.tolerance {
            shrink_below = if least < 0.0 { least } else { unbounded.0 };
            shrink_above = if greatest > 0.0 { greatest } else { unbounded.1 };
        } else if active.len() == rows.len() {
            break;
        } else {
            // The rows that were set aside must pass too.
            active = (0..rows.len()).collect();
            (shrink_below, shrink_above) = unbounded;
        }
    }
    Hyperplane { weights, bias, multipliers }
}

#[cfg(test)]
mod tests {
    use proptest::array::uniform3;
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Row;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 48,
            rng_seed: RngSeed::Fixed(1),
            ..Default::default()
        })]

        #[test]
        fn the_duality_gap_closes(
            points in vec((uniform3(-2f32..2.0), any::<bool>()), 2..40),
            loss in prop::sample::select(vec![Loss::Hinge, Loss::SquaredHinge]),
        ) {
            let rows = Rows::new(points.iter().map(|(point, _)| Row::Dense(point))).unwrap();
            let signs: Vec<f32> = points.iter().map(|p| if p.1 { 1.0 } else { -1.0 }).collect();
            let settings =
                LinearSvmLearner { cost: 1.0, loss, tolerance: 1e-4, max_epochs: 100_000 };
            let plane = solve(&settings, &rows, 3, &signs, fastrand::Rng::with_seed(0));

            let dot = |p: &[f32]| p.iter().zip(&plane.weights).map(|(x, w)| x * w).sum::<f32>();
            let mut gap = dot(&plane.weights) + plane.bias.powi(2);
            for (at, multiplier) in plane.multipliers.iter().enumerate() {
                let slack = (1.0 - signs[at] * (dot(&points[at].0) + plane.bias)).max(0.0);
                gap += match loss {
                    Loss::Hinge => slack - multiplier,
                    Loss::SquaredHinge => slack.powi(2) - multiplier + multiplier.powi(2) / 4.0,
                };
            }
            prop_assert!(gap.abs() < 0.01, "{gap}");
        }
    }
}
