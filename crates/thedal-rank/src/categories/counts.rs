use std::cmp::Reverse;
use std::collections::BTreeMap;

use thedal_core::Hit;

use super::{FIELD, key};

/// How often a category occurs.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct CategoryCount {
    /// As it was first spelt.
    pub category: String,
    /// At least 1.
    pub count: usize,
}

/// The categories of these hits, commonest first and then by name, whatever their letter case.
/// A hit without a category is not counted.
pub fn count(hits: &[Hit]) -> Vec<CategoryCount> {
    tally(hits.iter().filter_map(|hit| hit.metadata.get(FIELD)))
}

pub(super) fn tally<'a>(categories: impl Iterator<Item = &'a String>) -> Vec<CategoryCount> {
    let mut counts = BTreeMap::new();
    for category in categories {
        let first = || CategoryCount { category: category.trim().into(), count: 0 };
        counts.entry(key(category)).or_insert_with(first).count += 1;
    }
    let mut counts: Vec<_> = counts.into_values().collect();
    counts.sort_by_key(|counted| Reverse(counted.count));
    counts
}
