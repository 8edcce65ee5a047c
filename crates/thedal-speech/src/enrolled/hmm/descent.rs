//! Trains the network by Adam, on a softmax over only the classes that are in a batch.
//!
//! So a step costs the same however long the list of queries is.

use ndarray::{Array2, ArrayViewMut, Axis, Dimension, Zip};

use super::chain::larger;
use super::network::{Network, odds};

const WEIGHT_DECAY: f32 = 0.05;
/// A class's vector learns this much faster than the layers, as it is in few of the batches.
const CLASS_HASTE: f32 = 4.0;

/// The running means of each weight's slope and squared slope.
type Moments = [Array2<f32>; 2];

pub(super) struct Descent {
    pub network: Network,
    moments: Network<Moments>,
}

/// The slopes of a batch's loss.
struct Slopes {
    layers: Vec<Array2<f32>>,
    /// The classes in the batch, and a row of slopes for each.
    present: Vec<usize>,
    classes: Array2<f32>,
}

impl Descent {
    pub fn new(network: Network) -> Self {
        let moments = network.map(|weights| [(); 2].map(|()| Array2::zeros(weights.dim())));
        Self { network, moments }
    }

    pub fn step(&mut self, inputs: Array2<f32>, labels: &[usize], rate: f32) {
        let slopes = Slopes::of(&self.network, inputs, labels);
        let layers = self.network.layers.iter_mut().zip(&mut self.moments.layers);
        for ((weights, moments), slopes) in layers.zip(&slopes.layers) {
            adam(weights.view_mut(), moments.each_mut().map(|it| it.view_mut()), slopes, rate);
        }
        for (&class, slopes) in slopes.present.iter().zip(slopes.classes.rows()) {
            let moments = self.moments.classes.each_mut().map(|it| it.row_mut(class));
            adam(self.network.classes.row_mut(class), moments, &slopes, rate * CLASS_HASTE);
        }
    }
}

impl Slopes {
    fn of(network: &Network, inputs: Array2<f32>, labels: &[usize]) -> Self {
        let mut present = labels.to_vec();
        present.sort_unstable();
        let counts: Vec<_> = present.chunk_by(|a, b| a == b).map(|run| run.len() as f32).collect();
        present.dedup();
        let vectors = network.classes.select(Axis(0), &present);
        let (frames, inputs) = network.forward(inputs);

        // Weighing a class by its count keeps its frequency out of its score.
        let mut errors = frames.dot(&vectors.t());
        for (mut row, label) in errors.rows_mut().into_iter().zip(labels) {
            let top = row.iter().copied().fold(f32::MIN, larger);
            row.iter_mut().zip(&counts).for_each(|(it, count)| *it = count * odds(*it, top));
            row /= row.sum();
            row[present.partition_point(|class| class < label)] -= 1.0;
        }
        let classes = errors.t().dot(&frames);

        let (mut errors, mut layers) = (errors.dot(&vectors), Vec::new());
        for (nth, input) in inputs.iter().enumerate().rev() {
            errors.column_mut(0).fill(0.0);
            layers.insert(0, input.t().dot(&errors));
            if nth > 0 {
                errors = errors.dot(&network.layers[nth].t());
                errors.zip_mut_with(input, |error, &unit| *error *= f32::from(unit > 0.0));
            }
        }
        Self { layers, present, classes }
    }
}

fn adam<D: Dimension>(
    weights: ArrayViewMut<f32, D>,
    [means, squares]: [ArrayViewMut<f32, D>; 2],
    slopes: &ndarray::ArrayRef<f32, D>,
    rate: f32,
) {
    let all = Zip::from(weights).and(means).and(squares).and(slopes);
    all.for_each(|weight, mean, square, slope| {
        // The last terms keep an idle weight's moments from the slow subnormal numbers.
        *mean = 0.9 * *mean + 0.1 * slope + 1e-20;
        *square = 0.99 * *square + 0.01 * slope * slope + 1e-12;
        *weight -= rate * (*mean / square.sqrt() + WEIGHT_DECAY * *weight);
    });
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::super::context::INPUTS;
    use super::*;

    const LABELS: [usize; 4] = [4, 1, 4, 2];

    fn loss(network: &Network, inputs: &Array2<f32>) -> f64 {
        let scores = network.forward(inputs.clone()).0.dot(&network.classes.t()).mapv(f64::from);
        let of_frame = |(frame, label): (usize, usize)| {
            let total: f64 = LABELS.iter().map(|&class| scores[[frame, class]].exp()).sum();
            total.ln() - scores[[frame, label]]
        };
        LABELS.into_iter().enumerate().map(of_frame).sum()
    }

    #[test]
    fn slopes_match_central_differences() {
        let mut rng = Rng::with_seed(1);
        let network = Network::random(5, &mut rng);
        let inputs = Array2::from_shape_simple_fn((4, INPUTS), || 4.0 * rng.f32() - 2.0);
        let slopes = Slopes::of(&network, inputs.clone(), &LABELS);
        let mut by_class = Array2::zeros(network.classes.dim());
        for (&class, slopes) in slopes.present.iter().zip(slopes.classes.rows()) {
            by_class.row_mut(class).assign(&slopes);
        }
        for (table, slopes) in slopes.layers.iter().chain([&by_class]).enumerate() {
            let length = slopes.pow2().sum().sqrt();
            let [above, below] = [1e-3, -1e-3].map(|step| {
                let mut moved = network.clone();
                let weights = moved.layers.get_mut(table).unwrap_or(&mut moved.classes);
                weights.scaled_add(step / length, slopes);
                loss(&moved, &inputs)
            });
            let measured = (above - below) / 2e-3;
            assert!((measured / f64::from(length) - 1.0).abs() < 0.02, "{measured} and {length}");
        }
    }
}
