//! Rough sets: the few features whose presence tells the classes apart as well as all do.

use serde::{Deserialize, Serialize};

use super::{DecisionTree, TreeLearner};
use crate::columns::Columns;
use crate::error::{Result, check_count};
use crate::{Dataset, FeatureSet, Learner, Selector};

/// Trains a [`DecisionTree`] on a rough-set reduct, found by QuickReduct.
///
/// Under [`Bagging`](crate::Bagging) each member finds another reduct, which gives a rough-set
/// tree ensemble.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReductTreeLearner {
    /// How many features, the best by their F score, the reduct is drawn from. 500 by default.
    pub candidates: usize,
    /// What trains the tree.
    pub tree: TreeLearner,
}

impl Default for ReductTreeLearner {
    fn default() -> Self {
        Self { candidates: 500, tree: TreeLearner::default() }
    }
}

impl Learner for ReductTreeLearner {
    type Model = DecisionTree;

    fn fit_seeded(&self, data: &Dataset, _: u64) -> Result<DecisionTree> {
        check_count("candidates", self.candidates)?;
        let data = data.with_features(&Selector::FScore.select(data, self.candidates));
        self.tree.fit(&data.with_features(&quick_reduct(&data)))
    }
}

/// Adds the feature that most enlarges the positive region, until none tells any more rows apart.
fn quick_reduct(data: &Dataset) -> FeatureSet {
    let (features, rows) = data.rows().compacted();
    let (ids, columns): (Vec<_>, _) =
        (features.iter().collect(), Columns::new(&rows, features.len()));
    let mut holders: Vec<Vec<u32>> =
        (0..ids.len()).map(|at| columns.column(at).0.to_vec()).collect();
    let mut partition = Partition::new(data);
    let mut reduct = Vec::new();
    loop {
        let gains: Vec<_> = holders.iter().map(|rows| partition.gain(rows)).collect();
        let best = crate::math::arg_max(&gains);
        if gains.get(best).is_none_or(|&(_, pairs)| pairs == 0) {
            return reduct.into_iter().collect();
        }
        reduct.push(ids[best]);
        partition.split(&holders[best]);
        holders.iter_mut().for_each(|rows| rows.retain(|&row| partition.is_mixed(row)));
    }
}

/// Enough of some rows' labels to tell whether they are all the same.
#[derive(Clone, Copy, Default)]
struct Labels {
    count: u128,
    sum: u128,
    squares: u128,
}

impl Labels {
    fn add(&mut self, label: usize) {
        let label = label as u128;
        *self = Self {
            count: self.count + 1,
            sum: self.sum + label,
            squares: self.squares + label * label,
        };
    }

    fn without(self, part: Self) -> Self {
        Self {
            count: self.count - part.count,
            sum: self.sum - part.sum,
            squares: self.squares - part.squares,
        }
    }

    /// Their variance is zero.
    fn agree(self) -> bool {
        self.count * self.squares == self.sum * self.sum
    }
}

/// Blocks of the rows that the features so far cannot tell apart. Blocks of one class make up the
/// positive region.
struct Partition<'a> {
    labels: &'a [usize],
    block_of: Vec<usize>,
    blocks: Vec<Labels>,
    /// The part of each block that has the feature in hand; empty between calls.
    parts: Vec<Labels>,
}

impl<'a> Partition<'a> {
    fn new(data: &'a Dataset) -> Self {
        let (labels, mut all) = (data.labels(), Labels::default());
        labels.iter().for_each(|&label| all.add(label));
        let parts = vec![Labels::default()];
        Self { labels, block_of: vec![0; labels.len()], blocks: vec![all], parts }
    }

    fn is_mixed(&self, row: u32) -> bool {
        !self.blocks[self.block_of[row as usize]].agree()
    }

    /// Each block that has some of the rows, and their labels.
    fn parts(&mut self, rows: &[u32]) -> Vec<(usize, Labels)> {
        let blocks = || rows.iter().map(|&row| self.block_of[row as usize]);
        blocks().zip(rows).for_each(|(at, &row)| self.parts[at].add(self.labels[row as usize]));
        let taken = blocks().map(|at| (at, std::mem::take(&mut self.parts[at])));
        taken.filter(|(_, part)| part.count > 0).collect()
    }

    /// How many rows a feature of these rows adds to the positive region. Then, since often none
    /// adds any, how many pairs of rows it parts.
    fn gain(&mut self, rows: &[u32]) -> (u128, u128) {
        let (mut settled, mut pairs) = (0, 0);
        for (at, part) in self.parts(rows) {
            let rest = self.blocks[at].without(part);
            settled +=
                [part, rest].map(|side| side.count * u128::from(side.agree())).iter().sum::<u128>();
            pairs += part.count * rest.count;
        }
        (settled, pairs)
    }

    fn split(&mut self, rows: &[u32]) {
        let mut moved_to = vec![0; self.blocks.len()];
        for (at, part) in self.parts(rows) {
            moved_to[at] = at;
            if part.count < self.blocks[at].count {
                self.blocks[at] = self.blocks[at].without(part);
                moved_to[at] = self.blocks.len();
                self.blocks.push(part);
            }
        }
        for &row in rows {
            self.block_of[row as usize] = moved_to[self.block_of[row as usize]];
        }
        self.parts.resize(self.blocks.len(), Labels::default());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Row, Rows};

    fn reduct(rows: &[&[u32]], labels: &[usize]) -> Vec<u32> {
        let rows = Rows::new(rows.iter().map(|row| Row::Binary(row))).unwrap();
        quick_reduct(&Dataset::new(rows, labels.to_vec(), 3).unwrap()).iter().collect()
    }

    #[test]
    fn a_reduct_has_only_the_features_that_are_needed() {
        let rows: [&[u32]; 6] = [&[0, 3, 9], &[3, 9], &[0, 5, 9], &[5, 9], &[0, 9], &[1, 9]];
        assert_eq!(reduct(&rows, &[0, 0, 1, 1, 2, 2]), [3, 5]);
    }

    #[test]
    fn features_that_count_only_together_are_found() {
        assert_eq!(reduct(&[&[], &[1], &[2], &[1, 2]], &[0, 1, 1, 0]), [1, 2]);
    }

    #[test]
    fn rows_that_contradict_each_other_end_the_search() {
        assert_eq!(reduct(&[&[1], &[1], &[2]], &[0, 1, 2]).len(), 1);
    }
}
