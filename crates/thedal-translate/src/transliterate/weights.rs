//! The features' weights, as a hash table that is used straight from its stored bytes.
//!
//! One section holds where each bucket starts in the other. There, a feature is a 2-byte
//! fingerprint, a count, and that many pairs of slot and weight.

use thedal_core::envelope::Bytes;

use crate::prefetch::prefetch;

pub type Feature = [u8; 6];

#[derive(Clone)]
pub struct Weights {
    pub starts: Bytes,
    pub rows: Bytes,
}

/// A feature's bucket and fingerprint. Stored models depend on this arithmetic.
#[inline]
fn place(feature: Feature, buckets: usize) -> (usize, [u8; 2]) {
    let [a, b, c, d, e, f] = feature;
    let key = u64::from_be_bytes([0, 0, a, b, c, d, e, f]);
    let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = (hash ^ hash >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    ((((hash >> 32) * buckets as u64) >> 32) as usize, ((hash >> 16) as u16).to_le_bytes())
}

impl Weights {
    /// From each feature's pairs of slot and weight.
    pub fn new(features: &[(Feature, Vec<[u8; 2]>)]) -> Self {
        let mut buckets = vec![Vec::new(); features.len() / 2 + 1];
        for (feature, pairs) in features {
            let (bucket, fingerprint) = place(*feature, buckets.len());
            buckets[bucket]
                .extend(fingerprint.iter().chain(&[pairs.len() as u8]).chain(pairs.as_flattened()));
        }
        let (mut starts, mut rows) = (vec![0; 4], Vec::new());
        for bucket in buckets {
            rows.extend::<Vec<u8>>(bucket);
            starts.extend((rows.len() as u32).to_le_bytes());
        }
        Self { starts: starts.into(), rows: rows.into() }
    }

    /// Visits each slot and weight of those features that have any.
    #[inline]
    pub fn for_each<const N: usize>(
        &self,
        features: [Feature; N],
        mut visit: impl FnMut(usize, i8),
    ) {
        let (starts, _) = self.starts.as_chunks();
        let start =
            |bucket: usize| starts.get(bucket).map_or(0, |at| u32::from_le_bytes(*at) as usize);
        // Each short pass over all the features lets their cache misses overlap.
        let places = features.map(|feature| place(feature, starts.len().saturating_sub(1)));
        let spans = places.map(|(bucket, _)| start(bucket)..start(bucket + 1));
        prefetch(&self.rows, spans.iter().map(|span| span.start));
        prefetch(&self.rows, spans.iter().map(|span| span.end));
        for (span, (_, fingerprint)) in spans.into_iter().zip(places) {
            let rows = self.rows.get(span).unwrap_or_default();
            for &[slot, weight] in pairs(rows, fingerprint).unwrap_or_default() {
                visit(slot.into(), weight as i8);
            }
        }
    }
}

/// A feature's pairs of slot and weight, among its bucket's rows.
#[inline]
fn pairs(mut rows: &[u8], fingerprint: [u8; 2]) -> Option<&[[u8; 2]]> {
    loop {
        let (&[low, high, count], after) = rows.split_first_chunk()?;
        let (pairs, after) = after.split_at_checked(usize::from(count) * 2)?;
        if [low, high] == fingerprint {
            return Some(pairs.as_chunks().0);
        }
        rows = after;
    }
}
