use fastrand::Rng;

/// A generator for one of several parallel jobs, so that none depends on which ran first.
pub(crate) fn job_rng(seed: u64, job: usize) -> Rng {
    let base = Rng::with_seed(seed).u64(..);
    Rng::with_seed(base ^ (job as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}

/// The position of the greatest value, the first of equals.
pub(crate) fn arg_max<T: PartialOrd + Copy>(values: &[T]) -> usize {
    let Some(&first) = values.first() else { return 0 };
    let keep_greater =
        |best: (usize, T), next: (usize, T)| if next.1 > best.1 { next } else { best };
    values.iter().copied().enumerate().fold((0, first), keep_greater).0
}

#[inline]
pub(crate) fn add_scaled(sums: &mut [f32], scale: f32, values: &[f32]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += scale * value;
    }
}

pub(crate) fn squared_norm(entries: &[(u32, f32)]) -> f64 {
    entries.iter().map(|&(_, value)| f64::from(value).powi(2)).sum()
}
