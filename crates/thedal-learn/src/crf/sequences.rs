use std::ops::Range;

use crate::error::{Error, Result, check_range, check_size};
use crate::{Crf, Rows};

/// Labelled rows, cut into sequences.
#[derive(Clone, Debug, PartialEq)]
pub struct Sequences {
    pub(super) rows: Rows,
    pub(super) labels: Vec<usize>,
    pub(super) label_count: usize,
    /// None is empty.
    pub(super) ranges: Vec<Range<usize>>,
}

impl Sequences {
    /// Takes the rows of all sequences end to end, a label below `label_count` for each row, and
    /// the length of each sequence.
    pub fn new(
        rows: Rows,
        labels: Vec<usize>,
        label_count: usize,
        lengths: impl IntoIterator<Item = usize>,
    ) -> Result<Self> {
        check_size("labels", rows.len(), labels.len())?;
        if rows.is_empty() {
            return Err(Error::Empty("rows"));
        }
        check_range("label_count", label_count, 1..=Crf::LABEL_LIMIT)?;
        labels.iter().try_for_each(|&label| check_range("a label", label, 0..label_count))?;
        let (mut ranges, mut end) = (Vec::new(), 0usize);
        for length in lengths.into_iter().filter(|&length| length > 0) {
            ranges.push(end..end.saturating_add(length));
            end = end.saturating_add(length);
        }
        check_size("rows in the sequences", rows.len(), end)?;
        Ok(Self { rows, labels, label_count, ranges })
    }
}
