//! Selects features by their total weight, and then by Ward's minimum variance.

use super::ward::{self, Group};
use crate::{Dataset, FeatureSet, Row};

/// Ward's method makes this many groups of features for each class.
const GROUPS_A_CLASS: usize = 8;

/// Takes the `count` features with the greatest sums, and groups those that are spread alike over
/// the classes. The groups that are spread most evenly go, up to `dropped` of the features.
pub(super) fn select(data: &Dataset, count: usize, dropped: f64) -> FeatureSet {
    let (features, rows) = data.rows().compacted();
    let mut totals: Vec<_> = features.iter().map(|feature| (feature, 0.0)).collect();
    rows.entries().iter().for_each(|&(at, value)| totals[at as usize].1 += f64::from(value.abs()));
    totals.sort_by(|a, b| b.1.total_cmp(&a.1));
    let heavy: FeatureSet = totals.iter().take(count).map(|&(feature, _)| feature).collect();

    let mut groups = ward::merge(spreads(data, &heavy), GROUPS_A_CLASS * data.class_count());
    let unevenness = |group: &Group| group.centre.iter().map(|share| share * share).sum::<f32>();
    groups.sort_by(|a, b| unevenness(a).total_cmp(&unevenness(b)));
    let mut gone = 0;
    let kept = groups.into_iter().skip_while(|group| {
        gone += group.members.len();
        gone as f64 <= dropped * heavy.len() as f64
    });
    kept.flat_map(|group| group.members).collect()
}

/// Each feature alone, with each class's share of its mean size.
fn spreads(data: &Dataset, features: &FeatureSet) -> Vec<Group> {
    let alone = |feature| Group { members: vec![feature], centre: vec![0.0; data.class_count()] };
    let mut groups: Vec<_> = features.iter().map(alone).collect();
    for (class, picks) in data.rows_by_class().iter().enumerate() {
        for &pick in picks {
            features.for_each_in(Row::Sparse(data.rows().at(pick)), |at, value| {
                groups[at].centre[class] += value.abs() / picks.len() as f32;
            });
        }
    }
    for Group { centre, .. } in &mut groups {
        let total = centre.iter().sum::<f32>().clamp(f32::MIN_POSITIVE, f32::MAX);
        centre.iter_mut().for_each(|share| *share = (*share / total).min(1.0));
    }
    groups
}
