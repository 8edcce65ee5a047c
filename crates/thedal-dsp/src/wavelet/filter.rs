//! One level of the periodic D4 transform.

/// (1 + √3, 3 + √3, 3 − √3, 1 − √3) / 4√2.
const LOW: [f32; 4] = [0.482_962_9, 0.836_516_3, 0.224_143_87, -0.129_409_52];
const HIGH: [f32; 4] = [LOW[3], -LOW[2], LOW[1], -LOW[0]];

/// Fills two bands of half the signal's length, rounded up: an odd signal repeats its last sample.
pub(super) fn split(signal: &[f32], low: &mut [f32], high: &mut [f32]) {
    let Some(last) = low.len().checked_sub(1) else { return };
    let filter = |taps: [f32; 4], x: &[f32]| {
        (taps[0] * x[0] + taps[1] * x[1]) + (taps[2] * x[2] + taps[3] * x[3])
    };
    let inner = low[1..].iter_mut().zip(&mut high[1..]);
    for ((low, high), samples) in inner.zip(signal[1..].windows(4).step_by(2)) {
        (*low, *high) = (filter(LOW, samples), filter(HIGH, samples));
    }
    // Only the two ends wrap around.
    let final_sample = signal[signal.len() - 1];
    let sample = |at: usize| signal.get(at).copied().unwrap_or(final_sample);
    for at in [0, last] {
        let before = if at == 0 { final_sample } else { sample(2 * at - 1) };
        let after = sample(if at == last { 0 } else { 2 * at + 2 });
        let samples = [before, sample(2 * at), sample(2 * at + 1), after];
        (low[at], high[at]) = (filter(LOW, &samples), filter(HIGH, &samples));
    }
}

/// Undoes [`split`], for a signal of this length.
pub(super) fn merge(low: &[f32], high: &[f32], length: usize) -> impl Iterator<Item = f32> {
    let part = |at: usize, tap: usize| LOW[tap] * low[at] + HIGH[tap] * high[at];
    let pair = move |at: usize| {
        let before = at.checked_sub(1).unwrap_or(low.len() - 1);
        let after = if at + 1 == low.len() { 0 } else { at + 1 };
        [part(at, 1) + part(before, 3), part(at, 2) + part(after, 0)]
    };
    (0..low.len()).flat_map(pair).take(length)
}

/// Limits the levels to those that leave a band anything to halve.
pub(super) fn possible_levels(length: usize, levels: usize) -> usize {
    levels.min(length.next_power_of_two().ilog2() as usize)
}
