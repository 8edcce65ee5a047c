use thedal_speech::dsp::{mix_noise, white_noise};

use super::*;

const NO_SPEECH: &str = "no speech was heard";
const NOT_RECOGNISED: &str = "the speech was not recognised";

fn audio(samples: impl IntoIterator<Item = f32>) -> Audio {
    Audio::new(samples.into_iter().collect(), 16_000).unwrap()
}

#[test]
fn a_new_voice_is_recognised_with_its_language_and_a_confidence() {
    assert_knows_a_new_voice(&DEFAULT);
    let transcript = DEFAULT.recognize(&new_voice("rain"), None).unwrap();
    assert!(transcript.is_exact && transcript.language == Language::TAMIL);
    let total: f32 = transcript.alternatives().iter().map(|it| it.probability).sum();
    assert!(transcript.confidence() > 0.8 && total <= 1.0, "{transcript:?}");
}

#[test]
fn every_format_gives_the_same_transcript() {
    for ending in ["wav", "flac", "mp3", "m4a", "ogg", "opus"] {
        let audio = Audio::open(fixture(&format!("audio/query.{ending}"))).unwrap();
        assert_eq!(heard(&DEFAULT, &audio), "மண் வளம்", "{ending}");
    }
}

#[test]
fn level_rate_noise_and_silence_change_nothing() {
    let hiss = white_noise(16_000, 16_000, 1).unwrap();
    for (name, text) in QUERIES {
        let said = new_voice(name);
        let (samples, gap) = (said.samples(), [0.0; 40_000]);
        let padded = audio([&gap, samples, &gap].concat());
        for changed in [
            audio(samples.iter().map(|sample| sample * 0.05)),
            said.resample(8_000).unwrap().into_owned(),
            mix_noise(&said, &hiss, 15.0, 0).unwrap(),
            mix_noise(&padded, &hiss, 20.0, 0).unwrap(),
            padded,
        ] {
            assert_eq!(heard(&DEFAULT, &changed), text, "{changed:?}");
        }
    }
}

#[test]
fn other_speech_is_not_recognised() {
    let unlisted = Audio::open(fixture("speech/unlisted.opus")).unwrap();
    let backwards = audio(new_voice("rain").samples().iter().rev().copied());
    for other in [unlisted, backwards] {
        assert_eq!(heard(&DEFAULT, &other), NOT_RECOGNISED);
    }
}

#[test]
fn silence_noise_and_beeps_are_no_speech() {
    let hiss = white_noise(32_000, 16_000, 1).unwrap();
    let faint = audio(hiss.samples().iter().map(|sample| sample * 0.01));
    let beep = audio((0..32_000).map(|at| 0.1 * (at as f32 * 0.17).sin()));
    for empty in [audio([]), audio([0.5; 399]), audio([0.0; 32_000]), faint, hiss, beep] {
        assert_eq!(heard(&DEFAULT, &empty), NO_SPEECH, "{empty:?}");
    }
}

#[test]
fn an_overlong_recording_is_refused() {
    let long = audio(new_voice("rain").samples().iter().copied().cycle().take(31 * 16_000));
    assert_eq!(heard(&DEFAULT, &long), "the recording is longer than the limit of 30 seconds");
}

#[test]
fn a_least_confidence_turns_doubt_into_refusal() {
    let said = new_voice("rain");
    let train = |min_confidence| Enrolment { min_confidence, ..by(Method::Svm) }.train(&*TAKES);
    let confidence = train(0.0).unwrap().recognize(&said, None).unwrap().confidence();
    assert_eq!(heard(&train(confidence).unwrap(), &said), QUERIES[0].1);
    assert_eq!(heard(&train(confidence.next_up()).unwrap(), &said), NOT_RECOGNISED);
}
