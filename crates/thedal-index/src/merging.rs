//! Chooses the segments to write again after a commit.

use tantivy::index::SegmentId;

use crate::segment::Segment;
use crate::words::postings::MAX_DOCUMENTS;

/// A merged segment is built in memory, and is no larger than a new one.
const MAX_BYTES: usize = 96 << 20;
/// Fewer small segments than this cost a query too little to be worth merging.
const FEWEST: usize = 6;
/// A segment is written again once more than one in this many of its documents is deleted.
const DELETED_FROM: usize = 8;

/// Each list becomes one segment.
pub fn merges(segments: &[Segment]) -> Vec<Vec<SegmentId>> {
    let mut by_size: Vec<_> = segments.iter().collect();
    by_size.sort_by_key(|segment| segment.words.size());
    let (mut bytes, mut documents, mut small) = (0, 0, 0);
    for (count, segment) in (1..).zip(&by_size) {
        bytes += segment.words.size();
        documents += segment.words.lengths.len();
        // Each document's segment at least doubles, so it is rewritten only a few times.
        let doubles = segment.words.size() * 2 <= bytes;
        if count >= FEWEST && doubles && bytes <= MAX_BYTES && documents <= MAX_DOCUMENTS {
            small = count;
        }
    }
    let (small, large) = by_size.split_at(small);
    let is_hollow =
        |it: &&[&Segment]| it[0].deleted.len() * DELETED_FROM > it[0].words.lengths.len();
    let merges = large.chunks(1).filter(is_hollow).chain([small]).filter(|it| !it.is_empty());
    merges.map(|merge| merge.iter().map(|segment| segment.reader.segment_id()).collect()).collect()
}
