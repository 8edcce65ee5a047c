//! Changes to a matrix of features that has a row for each frame.

use ndarray::{Array2, ArrayView2, Axis};

/// The slope of each feature over five frames. The first and last frames repeat beyond the ends.
pub fn deltas(features: &Array2<f32>) -> Array2<f32> {
    let mut slopes = Array2::zeros(features.dim());
    for (at, mut slope) in slopes.outer_iter_mut().enumerate() {
        for distance in 1..=2 {
            let weight = distance as f32 / 10.0;
            slope.scaled_add(weight, &features.row((at + distance).min(features.nrows() - 1)));
            slope.scaled_add(-weight, &features.row(at.saturating_sub(distance)));
        }
    }
    slopes
}

/// The features, their [`deltas`] and the deltas of those, side by side.
pub fn with_deltas(features: &Array2<f32>) -> Array2<f32> {
    let slopes = deltas(features);
    side_by_side(&[features.view(), slopes.view(), deltas(&slopes).view()])
}

/// Gives each feature a mean of 0 over the recording (CMN), which cancels a microphone's colour.
pub fn subtract_mean(features: &mut Array2<f32>) {
    // Summed in single precision, a constant feature would keep an error for `standardize` to inflate.
    if let Some(mean) = features.mapv(f64::from).mean_axis(Axis(0)) {
        *features -= &mean.mapv(|mean| mean as f32);
    }
}

/// Gives each feature a mean of 0 and a variance of 1 (CMVN). A constant one becomes 0.
pub fn standardize(features: &mut Array2<f32>) {
    subtract_mean(features);
    if let Some(variance) = features.pow2().mean_axis(Axis(0)) {
        *features /= &variance.mapv(|variance| variance.sqrt().max(1e-6));
    }
}

/// Unlike `ndarray::concatenate`, this keeps each frame contiguous.
pub(super) fn side_by_side(parts: &[ArrayView2<f32>]) -> Array2<f32> {
    let mut joined = Array2::zeros((parts[0].nrows(), parts.iter().map(|part| part.ncols()).sum()));
    let mut start = 0;
    for part in parts {
        joined.slice_axis_mut(Axis(1), (start..start + part.ncols()).into()).assign(part);
        start += part.ncols();
    }
    joined
}
