//! A hash table from stems to their terms. A look-up reads two short runs of bytes, where an
//! automaton would wait for memory at every letter.
//!
//! An entry is four numbers of four bytes, those of [`Entry`] and the stem's length, and then the
//! stem. Entries are in the order of their buckets, and a table says where each bucket starts.

const STEMS_PER_BUCKET: usize = 3;

#[derive(Clone, Copy)]
pub struct Entry {
    /// The term's number in records.
    pub number: u32,
    /// Where its postings start.
    pub postings: u32,
    /// How many documents have it, deleted ones included.
    pub containing: u32,
}

pub fn bucket(stem: &str, buckets: usize) -> usize {
    ((u64::from(crc32fast::hash(stem.as_bytes())) * buckets as u64) >> 32) as usize
}

/// The start of each bucket and the end of the last, and the entries.
pub fn write<'a>(stems: impl ExactSizeIterator<Item = (&'a str, Entry)>) -> (Vec<u32>, Vec<u8>) {
    let buckets = stems.len() / STEMS_PER_BUCKET + 1;
    let mut stems: Vec<_> =
        stems.map(|(stem, entry)| (bucket(stem, buckets), stem, entry)).collect();
    stems.sort_unstable_by_key(|&(bucket, _, entry)| (bucket, entry.number));
    let (mut starts, mut entries) = (Vec::new(), Vec::new());
    for (bucket, stem, entry) in stems {
        starts.resize(bucket + 1, entries.len() as u32);
        let numbers = [entry.number, entry.postings, entry.containing, stem.len() as u32];
        entries.extend(numbers.map(u32::to_le_bytes).as_flattened());
        entries.extend(stem.as_bytes());
    }
    starts.resize(buckets + 1, entries.len() as u32);
    (starts, entries)
}

pub fn find(mut bucket: &[u8], stem: &str) -> Option<Entry> {
    loop {
        let (head, rest) = bucket.split_first_chunk::<16>()?;
        let [number, postings, containing, length] =
            std::array::from_fn(|nth| u32::from_le_bytes(head.as_chunks().0[nth]));
        let (found, rest) = rest.split_at_checked(length as usize)?;
        if found == stem.as_bytes() {
            return Some(Entry { number, postings, containing });
        }
        bucket = rest;
    }
}
