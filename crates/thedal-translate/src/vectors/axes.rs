//! Principal component analysis.

use ndarray::{Array2, ArrayViewMut1, Axis};

const ITERATIONS: usize = 40;

/// Orthonormal rows that span the `count` directions in which the centred rows vary most, found by
/// subspace iteration. Where they vary in fewer, the other rows are zero.
pub fn principal(centred: &Array2<f32>, count: usize) -> Array2<f32> {
    let covariance = centred.t().dot(centred);
    let mut rng = fastrand::Rng::with_seed(0);
    let mut axes = Array2::from_shape_simple_fn((count, centred.ncols()), || rng.f32() - 0.5);
    for _ in 0..ITERATIONS {
        axes = axes.dot(&covariance);
        for nth in 0..count {
            let (earlier, mut rest) = axes.view_mut().split_at(Axis(0), nth);
            let mut axis = rest.row_mut(0);
            normalise(axis.view_mut());
            for other in earlier.outer_iter() {
                let overlap = axis.dot(&other);
                axis.scaled_add(-overlap, &other);
            }
            normalise(axis);
        }
    }
    axes
}

/// Scales to length 1, or to 0 if nothing but rounding error is left.
pub fn normalise(mut vector: ArrayViewMut1<f32>) {
    let length = vector.dot(&vector).sqrt();
    vector *= if length > 1e-4 { length.recip() } else { 0.0 };
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn the_first_axis_follows_the_greatest_spread() {
        let rows = array![[3., 3., 0.], [-3., -3., 0.], [0., 0., 1.], [0., 0., -1.]];
        let expected = array![[0.5f32.sqrt(), 0.5f32.sqrt(), 0.], [0., 0., 1.], [0., 0., 0.]];
        assert!((principal(&rows, 3).abs() - expected).iter().all(|error| error.abs() < 1e-4));
    }
}
