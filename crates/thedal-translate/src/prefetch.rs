/// Reads a byte at each place, so that the cache misses overlap which would come one by one when
/// the places are used.
#[inline]
pub fn prefetch(bytes: &[u8], places: impl IntoIterator<Item = usize>) {
    let read = places.into_iter().filter_map(|place| bytes.get(place));
    std::hint::black_box(read.fold(0, |all, byte| all ^ byte));
}
