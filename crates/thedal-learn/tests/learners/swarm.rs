use std::f64::consts::TAU;

use proptest::prelude::*;
use thedal_learn::ParticleSwarm;

use crate::{assert_close, quick};

/// Ackley's function has a local minimum at every whole point, and its least at the origin.
fn ackley(point: &[f64]) -> f64 {
    let mean = |of: fn(f64) -> f64| point.iter().map(|&x| of(x)).sum::<f64>() / point.len() as f64;
    -20.0 * (-0.2 * mean(|x| x * x).sqrt()).exp() - mean(|x| (TAU * x).cos()).exp()
}

#[test]
fn flies_past_local_minima() {
    let swarm = ParticleSwarm { reach: 3.0, ..Default::default() };
    assert_close(swarm.minimize(&[6.0, -6.0, 6.0], ackley).unwrap().state, &[0.0; 3], 0.01);
}

#[test]
fn refuses_bad_settings_and_passes_over_undefined_costs() {
    let swarm = ParticleSwarm::default();
    assert!(ParticleSwarm { particles: 0, ..swarm }.minimize(&[0.0], ackley).is_err());
    assert!(ParticleSwarm { reach: f64::NAN, ..swarm }.minimize(&[0.0], ackley).is_err());
    assert!(swarm.minimize(&[-1.0], |x| x[0].sqrt()).is_err());
    assert_close(swarm.minimize(&[1.0], |x| x[0].sqrt()).unwrap().state, &[0.0], 0.01);
}

proptest! {
    #![proptest_config(quick())]

    #[test]
    fn repeats_itself_and_never_loses_to_its_start(start: [i8; 3], seed: u64) {
        let (start, swarm) = (start.map(f64::from), ParticleSwarm { steps: 3, seed, ..Default::default() });
        let best = swarm.minimize(&start, ackley).unwrap();
        prop_assert!(best.cost <= ackley(&start) && best.cost == ackley(&best.state));
        prop_assert_eq!(best, swarm.minimize(&start, ackley).unwrap());
    }
}
