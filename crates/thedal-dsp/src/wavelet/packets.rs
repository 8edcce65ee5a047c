use super::filter::{merge, possible_levels, split};

/// A signal's D4 wavelet-packet transform: 2 to the power `levels` bands of equal width.
///
/// It equals `pywt.WaveletPacket(signal, "db2", "periodization").get_level(levels, "freq")`.
#[derive(Clone, Debug, Default)]
pub struct WaveletPackets {
    /// The bands end to end, by rising frequency.
    coefficients: Vec<f32>,
    /// The level before, kept so that frame after frame needs no allocation.
    parents: Vec<f32>,
    levels: usize,
    length: usize,
}

impl WaveletPackets {
    /// Splits every band `levels` times, or until each has one coefficient.
    pub fn decompose(signal: &[f32], levels: usize) -> Self {
        let mut packets = Self::default();
        packets.replace(signal, levels);
        packets
    }

    pub(crate) fn replace(&mut self, signal: &[f32], levels: usize) {
        (self.length, self.levels) = (signal.len(), possible_levels(signal.len(), levels));
        signal.clone_into(&mut self.coefficients);
        for level in 0..self.levels {
            let (width, half) = (self.band_length(level), self.band_length(level + 1));
            std::mem::swap(&mut self.coefficients, &mut self.parents);
            self.coefficients.resize(half << (level + 1), 0.0);
            let pairs = self.coefficients.chunks_exact_mut(2 * half);
            for (nth, (parent, pair)) in self.parents.chunks_exact(width).zip(pairs).enumerate() {
                let (low, high) = low_and_high(nth, pair.split_at_mut(half));
                split(parent, low, high);
            }
        }
    }

    /// The bands, by rising frequency.
    pub fn bands(&self) -> impl Iterator<Item = &[f32]> {
        self.coefficients.chunks_exact(self.band_length(self.levels))
    }

    /// The same, to change before [`reconstruct`](Self::reconstruct).
    pub fn bands_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let width = self.band_length(self.levels);
        self.coefficients.chunks_exact_mut(width)
    }

    /// The signal, at its original length.
    pub fn reconstruct(&self) -> Vec<f32> {
        (0..self.levels).rev().fold(self.coefficients.clone(), |bands, level| {
            let half = self.band_length(level + 1);
            let parents = bands.chunks_exact(2 * half).enumerate().flat_map(|(nth, pair)| {
                let (low, high) = low_and_high(nth, pair.split_at(half));
                merge(low, high, self.band_length(level))
            });
            parents.collect()
        })
    }

    fn band_length(&self, level: usize) -> usize {
        self.length.div_ceil(1 << level).max(1)
    }
}

/// Halving a high band mirrors its spectrum, so every second band's children change places.
fn low_and_high<T>(parent: usize, (first, second): (T, T)) -> (T, T) {
    if parent.is_multiple_of(2) { (first, second) } else { (second, first) }
}
