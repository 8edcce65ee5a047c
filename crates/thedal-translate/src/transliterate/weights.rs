//! The features' weights, as a hash table that is used straight from its stored bytes.
//!
//! One section holds where each bucket starts in the other. There, a feature is a 2-byte
//! fingerprint, a count, and that many pairs of slot and weight.

use thedal_core::envelope::Bytes;

pub type Feature = [u8; 6];

#[derive(Clone)]
pub struct Weights {
    pub starts: Bytes,
    pub rows: Bytes,
}

/// A feature's bucket and fingerprint. Stored models depend on this arithmetic.
fn place(feature: Feature, buckets: usize) -> (usize, [u8; 2]) {
    let key = feature.iter().fold(0u64, |key, &byte| key << 8 | u64::from(byte));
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

    /// The bucket that holds the feature if it has weights. Finding several before reading any lets
    /// their cache misses overlap.
    pub fn bucket(&self, feature: Feature) -> Bucket<'_> {
        let (starts, _) = self.starts.as_chunks();
        let (bucket, fingerprint) = place(feature, starts.len().saturating_sub(1));
        let start =
            |bucket: usize| starts.get(bucket).map_or(0, |at| u32::from_le_bytes(*at) as usize);
        let rows = self.rows.get(start(bucket)..start(bucket + 1)).unwrap_or_default();
        std::hint::black_box(rows.first().copied());
        Bucket { rows, fingerprint }
    }
}

pub struct Bucket<'a> {
    rows: &'a [u8],
    fingerprint: [u8; 2],
}

impl<'a> Bucket<'a> {
    /// The feature's pairs of slot and weight, if it has any.
    pub fn pairs(&self) -> Option<&'a [[u8; 2]]> {
        let mut rest = self.rows;
        loop {
            let (&[low, high, count], after) = rest.split_first_chunk()?;
            let (pairs, after) = after.split_at_checked(usize::from(count) * 2)?;
            if [low, high] == self.fingerprint {
                return Some(pairs.as_chunks().0);
            }
            rest = after;
        }
    }
}
