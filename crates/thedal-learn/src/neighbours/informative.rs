//! Selects features by their total weight, and then by Ward's minimum variance.

use crate::error::Result;
use crate::math::squared_norm;
use crate::{Dataset, Dendrogram, FeatureSet, Linkage, Row, Rows};

/// Ward's method makes this many groups of features for each class.
const GROUPS_A_CLASS: usize = 8;

/// Takes the `count` features with the greatest sums, and groups those that are spread alike over
/// the classes. The groups that are spread most evenly go, up to `dropped` of the features.
pub(super) fn select(data: &Dataset, count: usize, dropped: f64) -> Result<FeatureSet> {
    let (features, rows) = data.rows().compacted();
    let mut totals: Vec<_> = features.iter().map(|feature| (feature, 0.0)).collect();
    rows.entries().iter().for_each(|&(at, value)| totals[at as usize].1 += f64::from(value.abs()));
    totals.sort_by(|a, b| b.1.total_cmp(&a.1));
    let heavy: FeatureSet = totals.iter().take(count).map(|&(feature, _)| feature).collect();

    let (spreads, group_count) = (spreads(data, &heavy)?, GROUPS_A_CLASS * data.class_count());
    let group_of = Dendrogram::new(&spreads, Linkage::Ward).cut(group_count);
    // The squares of shares add up to least when the shares are equal.
    let mut groups = vec![(Vec::new(), 0.0); group_count];
    for ((feature, spread), group) in heavy.iter().zip(spreads.slices()).zip(group_of) {
        groups[group].0.push(feature);
        groups[group].1 += squared_norm(spread);
    }
    let unevenness = |(members, squares): &(Vec<u32>, f64)| squares / members.len().max(1) as f64;
    groups.sort_by(|a, b| unevenness(a).total_cmp(&unevenness(b)));
    let mut gone = 0;
    let kept = groups.into_iter().map(|(members, _)| members).skip_while(|members| {
        gone += members.len();
        gone as f64 <= dropped * heavy.len() as f64
    });
    Ok(kept.flatten().collect())
}

/// For each feature, each class's share of its mean size.
fn spreads(data: &Dataset, features: &FeatureSet) -> Result<Rows> {
    let mut means = vec![vec![0.0; data.class_count()]; features.len()];
    for (class, picks) in data.rows_by_class().iter().enumerate() {
        for &pick in picks {
            features.for_each_in(Row::Sparse(data.rows().at(pick)), |at, value| {
                means[at][class] += f64::from(value.abs()) / picks.len() as f64;
            });
        }
    }
    let mut spreads = Rows::default();
    for means in means {
        let total: f64 = means.iter().sum();
        let shares: Vec<f32> = means.iter().map(|mean| (mean / total) as f32).collect();
        spreads.push(Row::Dense(&shares))?;
    }
    Ok(spreads)
}
