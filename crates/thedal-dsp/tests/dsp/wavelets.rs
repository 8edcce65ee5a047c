use proptest::collection::vec;
use proptest::prelude::*;
use thedal_dsp::{WaveletPackets, Wavelets};

use crate::{assert_matches_reference, query, seeded, tone};

fn energy<'a>(values: impl IntoIterator<Item = &'a f32>) -> f32 {
    values.into_iter().map(|value| value * value).sum()
}

#[test]
fn both_transforms_equal_pywavelets() {
    let speech = query();
    let signal = &speech.samples()[4_000..4_043];
    let wavelets = Wavelets::decompose(signal, 3);
    let octaves = wavelets.details().flatten().chain(wavelets.approximation());
    assert_matches_reference("wavelets", octaves, 2e-6);
    assert_matches_reference(
        "packets",
        WaveletPackets::decompose(signal, 3).bands().flatten(),
        2e-6,
    );
}

#[test]
fn packets_are_in_order_of_frequency() {
    for band in 0..8 {
        let signal: Vec<f32> = tone(500 + 1_000 * band, 16_000).collect();
        let energies: Vec<f32> =
            WaveletPackets::decompose(&signal, 3).bands().map(energy).collect();
        assert!(energies.iter().all(|&other| other <= energies[band as usize]), "{energies:?}");
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn reconstruction_is_perfect(signal in vec(-1.0..1.0_f32, 0..130), levels in 0..10_usize) {
        let from_wavelets = Wavelets::decompose(&signal, levels).reconstruct();
        let from_packets = WaveletPackets::decompose(&signal, levels).reconstruct();
        for restored in [from_wavelets, from_packets] {
            prop_assert_eq!(restored.len(), signal.len());
            prop_assert!(restored.iter().zip(&signal).all(|(a, b)| (a - b).abs() < 1e-5));
        }
    }

    #[test]
    fn even_halving_keeps_the_energy(signal in vec(-1.0..1.0_f32, 64), levels in 0..7_usize) {
        let packets = WaveletPackets::decompose(&signal, levels);
        prop_assert!((energy(packets.bands().flatten()) - energy(&signal)).abs() < 1e-3);
    }
}
