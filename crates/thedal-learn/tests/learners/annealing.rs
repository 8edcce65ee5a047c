use std::f64::consts::TAU;

use proptest::prelude::*;
use thedal_learn::{Annealing, ArchivedAnnealing, Rng};

use crate::{assert_close, quick};

fn jitter<const N: usize>(point: &[f64; N], rng: &mut Rng) -> [f64; N] {
    let mut moved = *point;
    moved[rng.usize(..N)] += (rng.f64() - 0.5) * rng.f64();
    moved
}

/// Rastrigin's function has a local minimum at every whole point, and its least at the origin.
#[test]
fn escapes_local_minima() {
    let rastrigin =
        |point: &[f64; 2]| point.iter().map(|x| x * x + 10.0 - 10.0 * (TAU * x).cos()).sum();
    let hot = Annealing { start_temperature: 30.0, end_temperature: 1.0, ..Default::default() };
    assert_close(hot.minimize([4.0, -4.0], jitter, rastrigin).unwrap().state, &[0.0, 0.0], 0.05);
    let cold = Annealing { start_temperature: 1e-3, ..Default::default() };
    assert!(cold.minimize([4.0, -4.0], jitter, rastrigin).unwrap().cost > 30.0);
}

/// The front of ZDT2 is concave, so no weighted sum finds it: `1 - x²` for `x` from 0 to 1.
#[test]
fn covers_a_known_pareto_front() {
    let zdt2 = |point: &[f64; 5]| {
        let g = 1.0 + 9.0 * point[1..].iter().sum::<f64>() / 4.0;
        [point[0], g * (1.0 - (point[0] / g).powi(2))]
    };
    let step = |point: &_, rng: &mut _| jitter(point, rng).map(|x| x.clamp(0.0, 1.0));
    let front = ArchivedAnnealing::default().minimize([[0.9; 5]], step, zdt2).unwrap();
    assert_eq!(front.len(), 30);
    assert_close(front.iter().map(|s| s.cost[1] + s.cost[0].powi(2)), &[1.0; 30], 0.01);
    assert!(front[0].cost[0] < 0.1 && front[29].cost[0] > 0.9);
    assert!(front.windows(2).all(|pair| pair[1].cost[0] - pair[0].cost[0] < 0.15));
}

#[test]
fn costs_that_are_not_finite_are_refused() {
    let cost = |&x: &i32| if x < -5 { f64::NAN } else { x.into() };
    let step = |x: &i32, rng: &mut Rng| x + rng.i32(-1..=1);
    assert_eq!(Annealing::default().minimize(0, step, cost).unwrap().state, -5);
    assert!(Annealing::default().minimize(-9, step, cost).is_err());
    let archived = ArchivedAnnealing::default();
    assert_eq!(archived.minimize([0], step, |x| [cost(x)]).unwrap()[0].state, -5);
    assert!(archived.minimize([], step, |x| [cost(x)]).is_err());
}

proptest! {
    #![proptest_config(quick())]

    #[test]
    fn a_roomy_archive_is_the_exact_front(
        costs in prop::collection::vec(prop::array::uniform3(0..6u8), 1..25),
    ) {
        let schedule = Annealing { steps: 500, ..Default::default() };
        let search = ArchivedAnnealing { schedule, ..Default::default() };
        let jump = |_: &usize, rng: &mut Rng| rng.usize(..costs.len());
        let front = search.minimize([0], jump, |&at| costs[at].map(f64::from)).unwrap();
        let mut found: Vec<_> = front.iter().map(|solution| costs[solution.state]).collect();
        found.sort();
        let is_beaten =
            |a: &[u8; 3]| costs.iter().any(|b| a != b && (0..3).all(|at| b[at] <= a[at]));
        let mut expected: Vec<_> = costs.iter().copied().filter(|cost| !is_beaten(cost)).collect();
        expected.sort();
        expected.dedup();
        prop_assert_eq!(found, expected);
    }
}
