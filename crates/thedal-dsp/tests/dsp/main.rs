//! The front end, on the recordings in `fixtures/audio`.

mod decoding;
mod denoising;
mod features;
mod refusals;
mod silence;
mod wavelets;

use std::f32::consts::TAU;
use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};
use thedal_dsp::{Audio, SPEECH_RATE};

const RECORDINGS: [&str; 8] = [
    "query.wav",
    "query.flac",
    "query.mp3",
    "query.m4a",
    "query.ogg",
    "query.opus",
    "browser.webm",
    "browser.mp4",
];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/audio").join(name)
}

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(fixture(name)).unwrap()
}

/// One second, with speech from 0.1 to 0.7.
fn query() -> Audio {
    Audio::open(fixture("query.wav")).unwrap()
}

fn audio(samples: impl IntoIterator<Item = f32>) -> Audio {
    Audio::new(samples.into_iter().collect(), SPEECH_RATE).unwrap()
}

fn tone(hertz: u32, rate: u32) -> impl Iterator<Item = f32> + Clone {
    (0..u64::from(rate)).map(move |at| {
        let phase = at * u64::from(hertz) % u64::from(rate);
        0.5 * (TAU * phase as f32 / rate as f32).sin()
    })
}

fn snr(clean: &[f32], estimate: &[f32]) -> f32 {
    let signal: f32 = clean.iter().map(|sample| sample * sample).sum();
    let noise: f32 = clean.iter().zip(estimate).map(|(a, b)| (a - b).powi(2)).sum();
    10.0 * (signal / noise).log10()
}

/// A WAV file with this `fmt` chunk, whose `data` chunk claims this length.
fn wav(format: &[u8], claimed: u32, data: &[u8]) -> Vec<u8> {
    let [all, of_format, of_data] =
        [claimed.saturating_add(20 + format.len() as u32), format.len() as u32, claimed]
            .map(u32::to_le_bytes);
    [&b"RIFF"[..], &all, b"WAVEfmt ", &of_format, format, b"data", &of_data, data].concat()
}

fn float_format(channels: u16, rate: u32) -> Vec<u8> {
    let block = channels.wrapping_mul(4);
    let [tag, channels, block_bytes, bits] = [3, channels, block, 32].map(u16::to_le_bytes);
    let [rate, byte_rate] = [rate, rate.wrapping_mul(block.into())].map(u32::to_le_bytes);
    [&tag[..], &channels, &rate, &byte_rate, &block_bytes, &bits].concat()
}

fn float_bytes(samples: &[f32]) -> Vec<u8> {
    samples.iter().flat_map(|sample| sample.to_le_bytes()).collect()
}

/// Compares with a row that `benches/peers/librosa_references.py` wrote.
#[track_caller]
fn assert_matches_reference<'a>(
    name: &str,
    found: impl IntoIterator<Item = &'a f32>,
    tolerance: f32,
) {
    let table = std::fs::read_to_string(fixture("references.tsv")).unwrap();
    let row = table.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix('\t')).unwrap();
    let expected: Vec<f32> = row.split('\t').map(|cell| cell.parse().unwrap()).collect();
    let found: Vec<f32> = found.into_iter().copied().collect();
    assert_eq!(found.len(), expected.len(), "{name}");
    for (at, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!((found - expected).abs() <= tolerance, "{name}[{at}] is {found}, not {expected}");
    }
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}
