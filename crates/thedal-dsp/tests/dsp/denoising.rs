use proptest::prelude::*;
use proptest::sample::select;
use thedal_dsp::*;

use crate::{audio, query, seeded, snr};

fn noisy(decibels: f32) -> Audio {
    mix_noise(&query(), &white_noise(16_000, 16_000, 1).unwrap(), decibels, 2).unwrap()
}

#[test]
fn noise_is_looped_and_mixed_at_the_ratio_asked_for() {
    let (clean, noise) = (query(), white_noise(1_000, 8_000, 1).unwrap());
    let mix = |decibels, seed| mix_noise(&clean, &noise, decibels, seed).unwrap();
    for decibels in [-5.0, 0.0, 20.0] {
        assert!((snr(clean.samples(), mix(decibels, 1).samples()) - decibels).abs() < 0.01);
    }
    assert_eq!(mix(0.0, 1), mix(0.0, 1));
    assert_ne!(mix(0.0, 1), mix(0.0, 2));
    assert!(mix_noise(&clean, &audio([0.0; 9]), 0.0, 1).is_err());
    assert!(mix_noise(&clean, &audio([]), 0.0, 1).is_err());
    assert!(mix_noise(&clean, &noise, f32::NAN, 1).is_err());
}

#[test]
fn every_denoiser_removes_white_noise() {
    for denoiser in &Denoising::ALL[1..] {
        let after = snr(query().samples(), denoiser.denoise(&noisy(5.0)).samples());
        assert!(after > 8.5, "{denoiser}: {after}");
    }
    assert_eq!(Denoising::None.denoise(&noisy(5.0)), noisy(5.0));
}

#[test]
fn nearly_clean_speech_is_spared() {
    for denoiser in Denoising::ALL {
        let after = snr(query().samples(), denoiser.denoise(&noisy(40.0)).samples());
        assert!(after > 36.0, "{denoiser}: {after}");
    }
}

#[test]
fn the_rules_differ_above_the_threshold() {
    // Every block has a MAD of 0.6745, so 1 is the deviation. One has a click and one is speech.
    let mut wavelets = Wavelets::decompose(&[0.0; 5_120], 1);
    let band = wavelets.details_mut().next().unwrap();
    band.fill(0.6745);
    band[10] = -5.0;
    band[256..356].fill(9.0);
    let signal = audio(wavelets.reconstruct());
    for (rule, expected) in [
        (ThresholdRule::Hard, [0.0, -5.0, 9.0]),
        (ThresholdRule::Soft, [0.0, -3.0, 7.0]),
        (ThresholdRule::Switching, [0.0, -3.0, 9.0]),
    ] {
        let cleaned = WaveletThreshold { rule, levels: 1, deviations: 2.0 }.denoise(&signal);
        let wavelets = Wavelets::decompose(cleaned.samples(), 1);
        let found = [5, 10, 300].map(|at| wavelets.details().next().unwrap()[at]);
        assert!(snr(&expected, &found) > 80.0, "{rule:?}: {found:?}");
    }
}

#[test]
fn the_literatures_names_are_aliases() {
    let parsed =
        ["WHT", "wst", "W2SHT"].map(|alias| alias.parse::<Denoising>().unwrap().to_string());
    assert_eq!(parsed, ["hard-threshold", "soft-threshold", "switching-threshold"]);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn length_and_rate_are_kept_and_samples_stay_finite(
        denoiser in select(&Denoising::ALL[..]),
        length in prop_oneof![0..4_usize, 0..3_000_usize],
        rate in select(&[1_000, 8_000, 44_100][..]),
        gain in select(&[0.0, 1e-20, 1.0, 4e9][..]),
    ) {
        let noise = white_noise(length, rate, 3).unwrap().into_samples();
        let input = Audio::new(noise.iter().map(|sample| sample * gain).collect(), rate).unwrap();
        let output = denoiser.denoise(&input);
        prop_assert_eq!((output.samples().len(), output.rate()), (length, rate));
        prop_assert!(output.samples().iter().all(|sample| sample.is_finite()));
    }
}
