//! Clusters rows in one pass: each joins the nearest cluster if that is near enough.

use crate::Rows;
use crate::math::arg_max;

/// Each row is compared with every cluster, so this keeps the pass linear in the rows.
const MAX_CLUSTERS: usize = 128;

/// The positions of each cluster's rows, which have length 1. A cluster closes at `capacity` rows,
/// since a large one is near to everything and would take all the rest.
pub(super) fn cluster(rows: &Rows, threshold: f32, capacity: usize) -> Vec<Vec<usize>> {
    let capacity = capacity.max(2 * rows.len().div_ceil(MAX_CLUSTERS));
    let (features, rows) = rows.compacted();
    // For each feature, the clusters that have it, ascending, and their sums of it.
    let mut sums: Vec<Vec<(u32, f32)>> = vec![Vec::new(); features.len()];
    let (mut members, mut squared_norms) = (Vec::<Vec<usize>>::new(), Vec::<f32>::new());
    let mut cosines = Vec::new();
    for (at, row) in rows.slices().enumerate() {
        let mut dots = [0.0; MAX_CLUSTERS];
        for &(feature, value) in row {
            for &(cluster, sum) in &sums[feature as usize] {
                dots[cluster as usize % MAX_CLUSTERS] += value * sum;
            }
        }
        cosines.clear();
        cosines.extend(members.iter().zip(&squared_norms).zip(dots).map(|((rows, norm), dot)| {
            if rows.len() < capacity { dot / norm.sqrt().max(f32::EPSILON) } else { f32::MIN }
        }));
        let mut chosen = arg_max(&cosines);
        let is_near = cosines.get(chosen).is_some_and(|&cosine| cosine >= threshold);
        if !is_near && members.len() < MAX_CLUSTERS {
            chosen = members.len();
            members.push(Vec::new());
            squared_norms.push(0.0);
        }
        members[chosen].push(at);
        squared_norms[chosen] += 2.0 * dots[chosen] + 1.0;
        for &(feature, value) in row {
            let sums = &mut sums[feature as usize];
            match sums.binary_search_by_key(&(chosen as u32), |&(cluster, _)| cluster) {
                Ok(place) => sums[place].1 += value,
                Err(place) => sums.insert(place, (chosen as u32, value)),
            }
        }
    }
    members
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Row;

    #[test]
    fn a_row_joins_the_nearest_cluster_that_is_near_and_has_room() {
        let rows: [&[u32]; 5] = [&[0, 1], &[5, 6], &[0, 2], &[1, 5, 6], &[0, 1]];
        let rows = Rows::new(rows.map(Row::Binary)).unwrap().normalized();
        assert_eq!(cluster(&rows, 0.4, 9), [vec![0, 2, 4], vec![1, 3]]);
        assert_eq!(cluster(&rows, 0.6, 9), [vec![0, 4], vec![1, 3], vec![2]]);
        assert_eq!(cluster(&rows, 0.4, 2), [vec![0, 2], vec![1, 3], vec![4]]);
    }
}
