use proptest::prelude::*;
use thedal_learn::*;

use crate::{assert_close, dense, in_turn, points, quick, scores};

/// `KMeans(3, n_init=500, tol=0)`: its inertia, and the centre of the first row's cluster.
#[test]
fn k_means_matches_scikit_learn() {
    let found =
        KMeans { clusters: 3, runs: 500, ..Default::default() }.fit(&dense(&points(60))).unwrap();
    assert_close([found.inertia], &[75.029453], 1e-5);
    let centre = found.centroids.centre(0).map(|(_, mean)| mean);
    assert_close(centre, &[1.2246, 0.2285, 0.2109, 0.1118, 0.0293], 1e-4);
    assert_eq!(found.centroids.centre(3).count(), 0);
}

/// `silhouette_score`, `calinski_harabasz_score` and `davies_bouldin_score` of the true labels.
#[test]
fn validity_matches_scikit_learn() {
    let data = in_turn(&points(60));
    let measures = [Validity::Silhouette, Validity::CalinskiHarabasz, Validity::DaviesBouldin];
    let found = measures.map(|measure| measure.measure(data.rows(), data.labels()).unwrap());
    assert_close(found, &[0.1054, 11.5071, 1.8122], 1e-4);
    assert!(Validity::Silhouette.measure(data.rows(), &[7; 60]).is_err());
}

#[test]
fn the_ensemble_recovers_planted_clusters() {
    for planted in 2..=5 {
        let mut blobs = points(100);
        blobs.iter_mut().enumerate().for_each(|(row, point)| point[row % planted] += 6.0);
        let measures =
            vec![Validity::Silhouette, Validity::CalinskiHarabasz, Validity::DaviesBouldin];
        let consensus =
            KMeansEnsemble { measures, ..Default::default() }.fit(&dense(&blobs)).unwrap();
        assert_eq!(
            consensus.clustering.labels,
            (0..100).map(|row| row % planted).collect::<Vec<_>>()
        );
        assert_eq!(consensus.votes.values().sum::<usize>(), 45);
    }
}

/// Most features occur once or twice, and half of each row says nothing of its cluster.
#[test]
fn the_ensemble_recovers_clusters_of_noisy_sparse_rows() {
    let (mut rng, mut rows) = (fastrand::Rng::with_seed(0), Rows::default());
    for row in 0..150 {
        let id = |at| if at < 10 { rng.u32(..60) * 3 + row % 3 } else { rng.u32(200..3000) };
        rows.push(Row::Binary(&(0..20).map(id).collect::<Vec<_>>())).unwrap();
    }
    let consensus = KMeansEnsemble::default().fit(&rows.normalized()).unwrap();
    assert_eq!(consensus.clustering.labels, [0, 1, 2].repeat(50));
}

#[test]
fn too_few_distinct_rows_give_fewer_clusters() {
    let labels = |points: &[[f32; 1]]| {
        KMeansEnsemble::default().fit(&dense(points)).unwrap().clustering.labels
    };
    assert_eq!(labels(&[[0.0]]), [0]);
    assert_eq!(labels(&[[0.1]; 7]), [0; 7]);
    assert_eq!(labels(&[[1.0], [2.0]]), [0, 1]);
    assert_eq!(labels(&[[1.0], [2.0], [1.0], [2.0]]), [0, 1, 0, 1]);
    assert_eq!(KMeans::default().fit(&Rows::default()), Err(Error::Empty("rows")));
}

#[test]
fn normalised_rows_cluster_by_direction() {
    let rows = dense(&[[1.0, 0.0], [0.0, 1.0], [90.0, 1.0], [0.0, 3.0]]);
    assert_eq!(KMeans::default().fit(&rows).unwrap().labels, [0, 0, 1, 0]);
    assert_eq!(KMeans::default().fit(&rows.normalized()).unwrap().labels, [0, 1, 0, 1]);
}

proptest! {
    #![proptest_config(quick())]

    #[test]
    fn every_row_is_nearest_its_own_centre(
        mut grid in prop::collection::vec(prop::array::uniform2(-2i8..3), 1..40),
        clusters in 1..9usize,
    ) {
        let rows = dense(&grid.iter().map(|point| point.map(f32::from)).collect::<Vec<_>>());
        let found = KMeans { clusters, runs: 1, ..Default::default() }.fit(&rows).unwrap();
        for (row, &label) in rows.iter().zip(&found.labels) {
            let scores = scores(&found.centroids, row);
            prop_assert!(scores.iter().all(|&score| score <= scores[label]));
        }
        grid.sort();
        grid.dedup();
        prop_assert_eq!(found.centroids.class_count(), clusters.min(grid.len()));
    }
}
