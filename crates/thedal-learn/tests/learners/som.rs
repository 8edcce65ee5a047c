use proptest::prelude::*;
use thedal_learn::{Centroids, Classifier, Error, Rng, Row, Rows, SelfOrganizingMap};

use crate::{assert_close, dense, quick};

fn coordinate(nodes: &Centroids, node: usize, axis: u32) -> f32 {
    nodes.centre(node).find(|&(id, _)| id == axis).map_or(0.0, |(_, value)| value)
}

#[test]
fn a_pass_gives_gaussian_weighted_means() {
    let map = SelfOrganizingMap { width: 2, height: 1, passes: 1, radius: [1.0; 2] };
    let nodes = map.fit(&dense(&[[1.0], [3.0], [10.0], [14.0]])).unwrap();
    let pull = (-0.5_f64).exp();
    let expected = [4.0 + 24.0 * pull, 24.0 + 4.0 * pull].map(|sum| sum / (2.0 + 2.0 * pull));
    assert_close([0, 1].map(|node| coordinate(&nodes, node, 0)), &expected, 1e-5);
}

#[test]
fn a_chain_orders_itself_along_a_shuffled_line() {
    let mut line: Vec<_> = (0..200).map(|at| [at as f32]).collect();
    Rng::with_seed(1).shuffle(&mut line);
    let map = SelfOrganizingMap { passes: 40, radius: [5.0, 0.3], ..Default::default() };
    let nodes = map.fit(&dense(&line)).unwrap();
    let places: Vec<_> = (0..10).map(|node| coordinate(&nodes, node, 0)).collect();
    let steps = || places.windows(2).map(|pair| pair[1] - pair[0]);
    assert!(steps().all(|step| step > 12.0) || steps().all(|step| step < -12.0), "{places:?}");
}

#[test]
fn neighbours_in_a_square_are_neighbours_on_the_grid() {
    let mut square: Vec<_> = (0..400).map(|at| [(at % 20) as f32, (at / 20) as f32]).collect();
    Rng::with_seed(1).shuffle(&mut square);
    let map = SelfOrganizingMap { width: 4, height: 4, passes: 60, radius: [2.0, 0.4] };
    let nodes = map.fit(&dense(&square)).unwrap();
    for &[x, y] in &square {
        let [a, b] = [x, x + 1.0].map(|x| nodes.predict(Row::Dense(&[x, y])));
        assert!((a % 4).abs_diff(b % 4) <= 1 && (a / 4).abs_diff(b / 4) <= 1, "at {x}, {y}");
    }
}

#[test]
fn no_rows_and_no_nodes_are_refused() {
    let map = SelfOrganizingMap::default();
    assert_eq!(map.fit(&Rows::default()), Err(Error::Empty("rows")));
    assert!(SelfOrganizingMap { width: 0, ..map }.fit(&dense(&[[1.0]])).is_err());
}

proptest! {
    #![proptest_config(quick())]

    #[test]
    fn nodes_stay_among_the_rows_however_few(
        rows in prop::collection::vec([1.0_f32..2.0], 1..12),
        width in 1_usize..200,
    ) {
        let map = SelfOrganizingMap { width, radius: [1.0, 0.01], ..Default::default() };
        let nodes = map.fit(&dense(&rows)).unwrap();
        prop_assert!((0..width).all(|node| (0.999..2.001).contains(&coordinate(&nodes, node, 0))));
    }
}
