//! Dominance between costs, and the thinning of a set in which none dominates another.

use super::Solution;

/// Whether `a` is nowhere worse than `b`, and somewhere better.
pub(super) fn dominates<const N: usize>(a: &[f64; N], b: &[f64; N]) -> bool {
    a != b && a.iter().zip(b).all(|(a, b)| a <= b)
}

/// The amount of domination: the volume between two costs, over the objectives where they differ.
pub(super) fn domination<const N: usize>(a: &[f64; N], b: &[f64; N], ranges: &[f64; N]) -> f64 {
    (0..N).filter(|&at| a[at] != b[at]).map(|at| (a[at] - b[at]).abs() / ranges[at]).product()
}

/// How far each objective spreads. Never zero, so that it can divide.
pub(super) fn ranges<'a, const N: usize>(
    costs: impl Iterator<Item = &'a [f64; N]> + Clone,
) -> [f64; N] {
    std::array::from_fn(|at| {
        let values = costs.clone().map(|cost| cost[at]);
        let spread = values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min);
        spread.max(f64::MIN_POSITIVE)
    })
}

/// Groups the archive into `limit` clusters by single linkage, and keeps the middle one of each.
pub(super) fn thin<S, const N: usize>(archive: &mut Vec<Solution<S, [f64; N]>>, limit: usize) {
    let len = archive.len();
    if len <= limit {
        return;
    }
    let ranges = ranges(archive.iter().map(|member| &member.cost));
    let distance = |a: usize, b: usize| {
        let gaps = (0..N).map(|at| (archive[a].cost[at] - archive[b].cost[at]) / ranges[at]);
        gaps.map(|gap| gap * gap).sum::<f64>().sqrt()
    };
    let mut links: Vec<_> =
        (0..len).flat_map(|a| (0..a).map(move |b| (distance(a, b), a, b))).collect();
    links.sort_by(|a, b| a.0.total_cmp(&b.0));

    let (mut clusters, mut count): (Vec<usize>, _) = ((0..len).collect(), len);
    for (_, a, b) in links {
        let (kept, merged) = (clusters[a], clusters[b]);
        if kept != merged && count > limit {
            clusters.iter_mut().filter(|cluster| **cluster == merged).for_each(|c| *c = kept);
            count -= 1;
        }
    }

    let members = |cluster: usize| clusters.iter().zip(0..).filter(move |m| *m.0 == cluster);
    let remoteness: Vec<f64> =
        (0..len).map(|a| members(clusters[a]).map(|(_, b)| distance(a, b)).sum()).collect();
    let middle = |cluster| {
        members(cluster)
            .map(|m| m.1)
            .min_by(|&a: &usize, &b| remoteness[a].total_cmp(&remoteness[b]))
    };
    let mut keep = (0..len).map(|at| middle(clusters[at]) == Some(at));
    archive.retain(|_| keep.next() == Some(true));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn domination_skips_equal_objectives() {
        assert_eq!(domination(&[1.0, 5.0, 2.0], &[2.0, 5.0, 5.0], &[2.0, 9.0, 4.0]), 0.5 * 0.75);
    }

    #[test]
    fn thinning_keeps_the_middle_of_each_group() {
        let on_front = |x: f64| Solution { state: x, cost: [x, -x] };
        let mut archive = [0.0, 1.0, 2.0, 10.0, 20.0, 21.0, 23.0].map(on_front).to_vec();
        thin(&mut archive, 3);
        assert_eq!(archive, [1.0, 10.0, 21.0].map(on_front));
    }
}
