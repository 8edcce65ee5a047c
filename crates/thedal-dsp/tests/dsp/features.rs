use thedal_dsp::ndarray::{Array2, Axis, array};
use thedal_dsp::*;

use crate::{assert_matches_reference, audio, query, tone};

/// The frames that the references hold.
fn sampled(features: &Array2<f32>) -> Array2<f32> {
    features.select(Axis(0), &[4, 12, 20, 33, 47, 60, 90])
}

#[test]
fn mfcc_and_deltas_equal_librosas() {
    let mfcc = Mfcc::default().extract(&query());
    assert_matches_reference("mfcc", &sampled(&mfcc), 2e-3);
    assert_matches_reference("deltas", &sampled(&deltas(&mfcc)), 2e-3);
}

#[test]
fn whispers_mel_bands_equal_librosas() {
    let power = MelSpectrogram::new(Framing::default(), 128).unwrap().power(&query());
    assert_matches_reference("mel-128", power.row(20), 2e-5);
}

#[test]
fn the_other_cepstra_equal_their_definitions() {
    for features in [Features::Lpcc, Features::PacketMfcc, Features::PacketLpcc] {
        let frames = sampled(&features.extract(&query()));
        assert_matches_reference(&features.to_string(), &frames, 1e-2);
    }
}

#[test]
fn fusion_joins_the_two_packet_cepstra() {
    let [fused, mel, linear] = [Features::PacketFusion, Features::PacketMfcc, Features::PacketLpcc]
        .map(|features| features.extract(&query()));
    assert_eq!(fused.view().split_at(Axis(1), 13), (mel.view(), linear.view()));
}

#[test]
fn a_tone_has_its_power_in_its_own_bin() {
    let power = Spectrogram::new(Framing::default()).unwrap().power(&audio(tone(1_000, 16_000)));
    assert_eq!(power.dim(), (98, 201));
    // Half the amplitude, times the window's sum, squared.
    assert!((power[(0, 25)] - 2_500.0).abs() < 0.01 && power[(0, 28)] < 1e-6);
}

#[test]
fn a_frame_needs_a_whole_window() {
    for (features, columns) in Features::ALL.into_iter().zip([13, 13, 13, 24, 37]) {
        for (samples, rows) in [(0, 0), (399, 0), (400, 1), (559, 1), (560, 2)] {
            let mut frames = with_deltas(&features.extract(&audio(vec![0.1; samples])));
            standardize(&mut frames);
            assert_eq!(frames.dim(), (rows, 3 * columns), "{features}");
            assert!(frames.is_standard_layout());
        }
    }
}

#[test]
fn degenerate_sounds_have_finite_features() {
    let loudest = tone(8_000 / 3, 16_000).map(|sample| sample * 8e9);
    for sound in [audio([0.0; 800]), audio([1.0; 800]), audio(loudest.take(800))] {
        for features in Features::ALL {
            assert!(features.extract(&sound).iter().all(|value| value.is_finite()), "{features}");
        }
    }
}

#[test]
fn any_rate_gives_a_frame_every_10_ms() {
    let speech = query();
    for features in Features::ALL {
        assert_eq!(features.extract(&speech.resample(48_000).unwrap()).nrows(), 98);
        assert_eq!(features.extractor(Framing::at(8_000)).unwrap().extract(&speech).nrows(), 98);
    }
}

#[test]
fn normalisation_is_by_column() {
    let mut frames = array![[1.0, -632.4], [5.0, -632.4]];
    subtract_mean(&mut frames);
    assert_eq!(frames, array![[-2.0, 0.0], [2.0, 0.0]]);
    standardize(&mut frames);
    assert_eq!(frames, array![[-1.0, 0.0], [1.0, 0.0]]);
}

#[test]
fn names_and_aliases_parse() {
    assert!(Features::ALL.iter().all(|kind| kind.to_string().parse().ok() == Some(*kind)));
    assert_eq!("WPLPCC".parse::<Features>().unwrap(), Features::PacketLpcc);
    let message = "plp".parse::<Features>().unwrap_err().to_string();
    assert!(message.contains("choose from mfcc, lpcc, packet-mfcc or wpmfcc"), "{message}");
}

#[test]
fn impossible_settings_are_refused() {
    let usual = Framing::default();
    for framing in [Framing { hop: 0, ..usual }, Framing { window: 0, ..usual }, Framing::at(0)] {
        assert!(Features::ALL.iter().all(|features| features.extractor(framing).is_err()));
    }
    assert!(MelSpectrogram::between(usual, 40, 0.0..9_000.0).is_err());
    assert!(Mfcc::new(MelSpectrogram::new(usual, 12).unwrap(), 13).is_err());
    assert!(Lpcc::of_packets(usual, 99, 6, 6).is_err());
}
