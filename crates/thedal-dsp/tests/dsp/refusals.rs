use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use thedal_dsp::{Audio, Decoder, ErrorKind};

use crate::{RECORDINGS, bytes, fixture, float_bytes, float_format, seeded, wav};

fn refusal(file: &[u8]) -> String {
    Audio::decode(file).unwrap_err().to_string()
}

#[test]
fn an_error_names_the_file_and_the_cause() {
    let message = Audio::open(fixture("make.sh")).unwrap_err().to_string();
    assert!(message.ends_with("make.sh: not a WAV, FLAC, MP3, M4A, Ogg or WebM recording"));
    assert!(matches!(Audio::open(fixture("absent.wav")).unwrap_err().kind(), ErrorKind::Io(_)));
}

#[test]
fn empty_recordings_are_refused() {
    assert_eq!(refusal(&[]), "the recording is empty");
    assert_eq!(refusal(&wav(&float_format(1, 16_000), 0, &[])), "the recording is empty");
}

#[test]
fn truncated_files_are_refused() {
    for name in RECORDINGS.into_iter().filter(|name| name.starts_with("query")) {
        let file = bytes(name);
        let message = refusal(&file[..file.len() / 2]);
        assert!(message.contains("cut short"), "{name}: {message}");
    }
}

#[test]
fn absurd_headers_are_refused() {
    for (channels, rate, cause) in [
        (1, 0, "0 Hz"),
        (1, 1, "1 Hz"),
        (1, u32::MAX, "4294967295 Hz"),
        (0, 16_000, "0 channels"),
        (u16::MAX, 16_000, "65535 channels"),
    ] {
        let message = refusal(&wav(&float_format(channels, rate), 64, &[0; 64]));
        assert!(message.contains(cause), "{message}");
    }
    assert!(crate::query().resample(0).is_err());
}

#[test]
fn samples_must_be_levels() {
    for sample in [f32::NAN, f32::INFINITY, f32::MIN] {
        let file = wav(&float_format(1, 44_100), 8, &float_bytes(&[0.0, sample]));
        assert!(refusal(&file).starts_with("sample 1 is"));
    }
}

#[test]
fn the_limit_holds_in_every_format() {
    let within = |millis| Decoder::new().max_duration(Duration::from_millis(millis));
    for name in RECORDINGS {
        assert!(within(1_050).open(fixture(name)).is_ok(), "{name}");
        for millis in [0, 500, 990] {
            let error = within(millis).open(fixture(name)).unwrap_err();
            assert!(matches!(error.kind(), ErrorKind::TooLong(_)), "{name}: {error}");
        }
    }
    assert!(Decoder::new().max_duration(Duration::MAX).open(fixture("query.wav")).is_ok());
}

#[test]
fn an_over_long_recording_is_not_decoded() {
    // Decoding would fail on the coding of these samples, before it found how many there are.
    let mut file = bytes("query.m4a");
    let samples = file.windows(4).position(|bytes| bytes == b"mdat").unwrap() + 4;
    file[samples..samples + 2_000].fill(0x55);
    assert!(!refusal(&file).contains("limit"));
    let error = Decoder::new().max_duration(Duration::from_millis(500)).decode(&file).unwrap_err();
    assert_eq!(error.to_string(), "the recording is longer than the limit of 0.5 seconds");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_damaged_file_gives_an_error_or_finite_samples(
        name in select(&RECORDINGS[..]),
        in_header in 0..64_usize,
        anywhere: Index,
        values: [u8; 2],
    ) {
        let mut file = bytes(name);
        (file[in_header], *anywhere.get_mut(&mut file)) = values.into();
        if let Ok(audio) = Decoder::new().native_rate().decode(&file) {
            prop_assert!(audio.samples().iter().all(|sample| sample.is_finite()));
        }
    }
}
