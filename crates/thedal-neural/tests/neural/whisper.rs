//! The toy model has learnt answers for `query.wav`, each language's with a fault of its own.

use serde::Deserialize;
use thedal_dsp::Audio;
use thedal_neural::{Precision, Transcription, Whisper};

use crate::{assert_close, fixture, models, reference, toy};

fn query() -> Audio {
    Audio::open(fixture("audio/query.wav")).unwrap()
}

fn whisper() -> Whisper {
    Whisper::load(&toy("whisper")).unwrap()
}

fn texts(heard: &Transcription) -> Vec<&str> {
    heard.alternatives.iter().map(|candidate| &*candidate.text).collect()
}

#[test]
fn greedy_decoding_matches_transformers() {
    #[derive(Deserialize)]
    struct Expected {
        tokens: usize,
        log_probability: f32,
        no_speech: f32,
    }
    for (name, source) in models(&["whisper"], &["openai/whisper-tiny"]) {
        let whisper = Whisper::load_with(&source, Precision::F32).unwrap();
        let heard = whisper.with_whole_window(true).with_alternatives(1).transcribe(&query(), "en");
        let (heard, expected): (_, Expected) = (heard.unwrap(), reference(name));
        let [best] = &heard.alternatives[..] else { panic!("{heard:?}") };
        assert_eq!(best.tokens, expected.tokens);
        assert_close(
            &[best.log_probability, heard.no_speech_probability.ln()],
            &[expected.log_probability, expected.no_speech.ln()],
            2e-3,
        );
    }
}

#[test]
fn alternatives_come_with_their_probabilities_and_a_translation() {
    let heard = whisper().with_english(true).transcribe(&query(), "ta-IN").unwrap();
    assert_eq!(texts(&heard)[..2], ["கன மழை", "கன மலை"]);
    assert_close(
        &[0, 1].map(|rank| heard.alternatives[rank].log_probability.exp()),
        &[0.7, 0.3],
        0.15,
    );
    assert_eq!(heard.english.as_deref(), Some("heavy rain"));

    let alone = whisper().transcribe(&query(), "ta").unwrap();
    assert_eq!((alone.alternatives, alone.english), (heard.alternatives, None));
}

#[test]
fn the_text_follows_the_sound_at_any_rate() {
    let half = Audio::new(query().samples()[..8_000].into(), 16_000).unwrap();
    assert_eq!(texts(&whisper().transcribe(&half, "en").unwrap())[0], "half");
    let resampled = query().resample(44_100).unwrap().into_owned();
    assert_eq!(texts(&whisper().transcribe(&resampled, "en").unwrap())[0], "heavy rain");
}

#[test]
fn other_scripts_broken_letters_and_loops_are_not_written() {
    for (language, text) in [("hi", "बारिश"), ("ja", "大雨"), ("ne", "ठूलो पानी")]
    {
        assert_eq!(texts(&whisper().transcribe(&query(), language).unwrap())[0], text);
    }
}

#[test]
fn silence_and_hiss_are_given_no_words() {
    let mut random = fastrand::Rng::with_seed(0);
    let hiss = (0..32_000).map(|_| (random.f32() - 0.5) * 0.01).collect();
    for samples in [vec![], vec![0.0; 32_000], hiss] {
        let audio = Audio::new(samples, 16_000).unwrap();
        let heard = whisper().with_english(true).transcribe(&audio, "ta").unwrap();
        assert_eq!((heard.alternatives, heard.english), (vec![], None));
    }
}

#[test]
fn thirty_seconds_are_taken_and_no_more() {
    let lasting = |samples| {
        let samples = query().samples().iter().copied().cycle().take(samples).collect();
        whisper().transcribe(&Audio::new(samples, 16_000).unwrap(), "ta")
    };
    assert!(lasting(480_000).unwrap().no_speech_probability < 1.0);
    assert!(lasting(480_001).unwrap_err().to_string().contains("at most 30 s"));
}

#[test]
fn unknown_languages_and_other_models_are_refused() {
    let refusal = whisper().transcribe(&query(), "xx").unwrap_err().to_string();
    assert_eq!(refusal, "Whisper does not know the language \"xx\"");
    assert!(Whisper::load(&toy("mean")).unwrap_err().to_string().contains("not Whisper"));
}
