use std::hint::black_box;

/// Each feature's few weights, found by an id that may be a hash.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SparseWeights {
    /// Ascending ids with the start of their entries, then the end of the last.
    features: Vec<(u32, u32)>,
    /// A label, and a weight in the model's unit.
    entries: Vec<(u16, i16)>,
    /// Where the features with each value of `id >> shift` start.
    buckets: Vec<u32>,
    shift: u32,
}

impl SparseWeights {
    /// Takes each id with its number of entries. None unless ids ascend and the numbers add up.
    pub fn new(
        counts: impl ExactSizeIterator<Item = (u32, u16)>,
        entries: Vec<(u16, i16)>,
    ) -> Option<Self> {
        let (mut features, mut end) = (Vec::with_capacity(counts.len() + 1), 0u32);
        for (id, count) in counts {
            features.push((id, end));
            end = end.checked_add(count.into())?;
        }
        if end as usize != entries.len() || !features.is_sorted_by(|a, b| a.0 < b.0) {
            return None;
        }
        let last = features.last().map_or(0, |&(id, _)| id);
        let shift = (last / (features.len() as u32).max(1)).checked_ilog2().unwrap_or(0);
        let mut buckets = vec![0; (last >> shift) as usize + 2];
        features.iter().for_each(|&(id, _)| buckets[(id >> shift) as usize + 1] += 1);
        let mut sum = 0;
        for start in &mut buckets {
            sum += *start;
            *start = sum;
        }
        features.push((u32::MAX, end));
        Some(Self { features, entries, buckets, shift })
    }

    #[inline]
    pub fn get(&self, id: u32) -> &[(u16, i16)] {
        self.get_in(self.bucket(id), id)
    }

    /// Visits the entries of each id. A model outgrows the processor's cache, so each step of the
    /// search is taken for many ids together, which lets their misses overlap.
    #[inline]
    pub fn for_each(&self, ids: &[u32], mut visit: impl FnMut(u16, i16)) {
        const BATCH: usize = 32;
        for ids in ids.chunks(BATCH) {
            let (mut buckets, mut found) = ([[0; 2]; BATCH], [&self.entries[..0]; BATCH]);
            buckets.iter_mut().zip(ids).for_each(|(bucket, &id)| *bucket = self.bucket(id));
            let firsts = buckets.iter().map(|&[start, _]| self.features[start as usize].0);
            black_box(firsts.fold(0, |all, first| all ^ first));
            let (mut count, mut touched) = (0, 0);
            for (&bucket, &id) in buckets.iter().zip(ids) {
                found[count] = self.get_in(bucket, id);
                count += usize::from(!found[count].is_empty());
            }
            found[..count].iter().for_each(|entries| touched ^= entries[0].0);
            black_box(touched);
            for entries in &found[..count] {
                entries.iter().for_each(|&(label, weight)| visit(label, weight));
            }
        }
    }

    /// The start and end of the features among which the id may be.
    #[inline]
    fn bucket(&self, id: u32) -> [u32; 2] {
        let from = self.buckets.get((id >> self.shift) as usize..).unwrap_or_default();
        from.first_chunk().copied().unwrap_or_default()
    }

    #[inline]
    fn get_in(&self, [start, end]: [u32; 2], id: u32) -> &[(u16, i16)] {
        let features = &self.features[start as usize..];
        match features[..(end - start) as usize].binary_search_by_key(&id, |&(id, _)| id) {
            Ok(at) => &self.entries[features[at].1 as usize..features[at + 1].1 as usize],
            Err(_) => &[],
        }
    }

    pub fn counts(&self) -> impl ExactSizeIterator<Item = (u32, u16)> {
        self.features.windows(2).map(|pair| (pair[0].0, (pair[1].1 - pair[0].1) as u16))
    }

    pub fn entries(&self) -> &[(u16, i16)] {
        &self.entries
    }
}
