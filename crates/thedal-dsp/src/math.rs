//! Small sums and order statistics that several stages share.

pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    ndarray::aview1(a).dot(&ndarray::aview1(b))
}

pub(crate) fn mean_square(values: &[f32]) -> f32 {
    let sum: f64 = values.iter().map(|&value| f64::from(value).powi(2)).sum();
    (sum / values.len().max(1) as f64) as f32
}

/// The value that has this share of the others below it, or 0 if there are none. It reorders them.
pub(crate) fn quantile(values: &mut [f32], share: f32) -> f32 {
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by((last as f32 * share).round() as usize, f32::total_cmp).1
}

/// A signal's power ratio, from decibels.
pub(crate) fn from_decibels(decibels: f32) -> f32 {
    10_f32.powf(decibels / 10.0)
}
