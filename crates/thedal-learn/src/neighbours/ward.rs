//! Ward's minimum-variance clustering, by chains of nearest neighbours.

/// Some points, by their names, and their mean.
#[derive(Clone)]
pub(super) struct Group {
    pub members: Vec<u32>,
    pub centre: Vec<f32>,
}

impl Group {
    /// How much merging would add to the squared distances from the centres.
    fn cost(&self, other: &Self) -> f32 {
        let (a, b) = (self.members.len() as f32, other.members.len() as f32);
        let gaps = self.centre.iter().zip(&other.centre).map(|(x, y)| (x - y) * (x - y));
        a * b / (a + b) * gaps.sum::<f32>()
    }

    fn absorb(&mut self, other: Self) {
        self.members.extend(&other.members);
        let share = other.members.len() as f32 / self.members.len() as f32;
        self.centre.iter_mut().zip(other.centre).for_each(|(x, y)| *x += share * (y - *x));
    }
}

/// Merges the groups until there are no more than `count`.
pub(super) fn merge(groups: Vec<Group>, count: usize) -> Vec<Group> {
    let mut merges = hierarchy(groups.clone());
    merges.sort_by(|a, b| a.0.total_cmp(&b.0));
    merges.truncate(groups.len().saturating_sub(count));
    let mut groups: Vec<_> = groups.into_iter().map(Some).collect();
    for (_, kept, gone) in merges {
        if let (Some(gone), Some(kept)) = (groups[gone].take(), &mut groups[kept]) {
            kept.absorb(gone);
        }
    }
    groups.into_iter().flatten().collect()
}

/// Every merge, as its cost, the group that grows and the one that goes. None costs less than the
/// merges that made its groups.
fn hierarchy(mut groups: Vec<Group>) -> Vec<(f32, usize, usize)> {
    let mut free: Vec<usize> = (0..groups.len()).collect();
    let (mut heights, mut merges) = (vec![0f32; groups.len()], Vec::new());
    // Each link is the nearest to the one before, with the cost of merging the two.
    let mut chain: Vec<(usize, f32)> = Vec::new();
    while free.len() + chain.len() > 1 {
        let Some(&(last, back)) = chain.last() else {
            chain.extend(free.pop().map(|first| (first, f32::INFINITY)));
            continue;
        };
        let costs = free.iter().map(|&other| groups[last].cost(&groups[other])).enumerate();
        match costs.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, cost)| cost < back) {
            Some((place, cost)) => chain.push((free.swap_remove(place), cost)),
            None => {
                let kept = chain[chain.len() - 2].0;
                chain.truncate(chain.len() - 2);
                heights[kept] = back.max(heights[kept]).max(heights[last]);
                merges.push((heights[kept], kept, last));
                let gone = groups[last].clone();
                groups[kept].absorb(gone);
                free.push(kept);
            }
        }
    }
    merges
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn named(groups: Vec<Group>) -> BTreeSet<BTreeSet<u32>> {
        groups.into_iter().map(|group| group.members.into_iter().collect()).collect()
    }

    #[test]
    fn chains_merge_as_the_cheapest_pair_each_time_would() {
        let mut rng = fastrand::Rng::with_seed(1);
        let point = |name| Group { members: vec![name], centre: vec![rng.f32(), rng.f32()] };
        let points: Vec<_> = (0..40).map(point).collect();
        let mut plain = points.clone();
        for count in (1..40).rev() {
            let pairs = (0..=count).flat_map(|b| (0..b).map(move |a| (a, b)));
            let cost = |&(a, b): &(usize, usize)| plain[a].cost(&plain[b]);
            let (a, b) = pairs.min_by(|x, y| cost(x).total_cmp(&cost(y))).unwrap();
            let gone = plain.remove(b);
            plain[a].absorb(gone);
            assert_eq!(named(merge(points.clone(), count)), named(plain.clone()));
        }
    }
}
