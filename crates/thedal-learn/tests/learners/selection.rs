use thedal_learn::*;

use crate::{assert_close, in_turn, points};

fn by_id(selector: Selector, data: &Dataset) -> Vec<f64> {
    let mut ranking = selector.rank(data);
    ranking.sort_by_key(|&(feature, _)| feature);
    ranking.into_iter().map(|(_, score)| score).collect()
}

/// `f_classif`
#[test]
fn f_scores_match_scikit_learn() {
    let found = by_id(Selector::FScore, &in_turn(&points(60)));
    assert_close(found, &[16.5333, 19.4734, 11.3119, 2.7624, 2.5541], 1e-4);
}

/// `DecisionTreeClassifier().feature_importances_`. On these rounded points no splits tie, so
/// its result does not depend on its seed.
#[test]
fn tree_importances_match_scikit_learn() {
    let coarse: Vec<_> =
        points(300).iter().map(|p| [p[0], p[1], p[2]].map(f32::round_ties_even)).collect();
    assert_close(by_id(Selector::DecisionTree, &in_turn(&coarse)), &[0.3772, 0.3428, 0.2799], 1e-4);
}

/// NumPy's `linalg.solve(within + eye(5), class_means.T)` on the standardised points, then the
/// root mean square of each feature's coefficients.
#[test]
fn discriminants_match_a_direct_solution() {
    let found = by_id(Selector::LinearDiscriminant, &in_turn(&points(60)));
    assert_close(found, &[0.3829, 0.4173, 0.3307, 0.1571, 0.1559], 3e-3);
}

#[test]
fn planted_features_are_found_among_more_features_than_rows() {
    let (mut rng, mut rows) = (Rng::with_seed(0), Rows::default());
    let labels: Vec<usize> = (0..600).map(|row| row % 6).collect();
    for &label in &labels {
        let mut ids: Vec<u32> = (0..10).map(|_| rng.u32(100..3000)).collect();
        ids.push(0);
        if rng.f32() < 0.8 {
            ids.push(10 + label as u32);
        }
        rows.push(Row::Binary(&ids)).unwrap();
    }
    let data = Dataset::new(rows, labels, 7).unwrap();
    for selector in
        [Selector::FScore, Selector::DecisionTree, Selector::LinearDiscriminant, Selector::Fusion]
    {
        assert!(selector.select(&data, 6).iter().eq(10..16), "{selector:?}");
        assert_eq!(selector.select(&data, usize::MAX).position(0), None, "feature 0 is constant");
    }
}
