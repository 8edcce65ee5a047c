use std::io::Write;
use std::iter::repeat_n;
use std::path::Path;

use thedal_dsp::*;

use crate::{audio, query, tone};

fn hiss(gain: f32) -> Vec<f32> {
    white_noise(32_000, 16_000, 4).unwrap().samples().iter().map(|sample| sample * gain).collect()
}

fn pause(samples: usize) -> impl Iterator<Item = f32> {
    repeat_n(0.0, samples)
}

fn in_hiss(speech: &Audio, decibels: f32) -> Audio {
    mix_noise(speech, &audio(hiss(1.0)), decibels, 1).unwrap()
}

#[test]
fn silence_and_noise_are_not_speech() {
    let rumble = hiss(0.05).into_iter().scan(0.0, |sum, step| {
        *sum = 0.995 * *sum + step;
        Some(*sum)
    });
    let hum = || tone(100, 16_000).cycle().take(32_000).map(|sample| sample.clamp(-0.1, 0.3));
    for (name, sound) in [
        ("nothing", audio([])),
        ("silence", audio(pause(32_000))),
        ("offset", audio(repeat_n(0.2, 32_000))),
        ("dither", audio(hiss(5.0).iter().map(|sample| sample.round() / 32_768.0))),
        ("faint hiss", audio(hiss(0.01))),
        ("loud hiss", audio(hiss(3.0))),
        ("late hiss", audio(pause(8_000).chain(hiss(0.1)))),
        ("rumble", audio(rumble)),
        ("hum", audio(hum())),
        ("late hum", audio(pause(8_000).chain(hum()))),
        ("beep", in_hiss(&audio(pause(9_000).chain(tone(440, 16_000).take(4_000))), 30.0)),
        ("click", in_hiss(&audio(pause(9_000).chain([0.9; 8]).chain(pause(9_000))), 10.0)),
    ] {
        assert!(!has_speech(&sound), "{name}");
        assert_eq!([trim_silence(&sound), remove_silence(&sound)], [audio([]), audio([])]);
    }
}

#[test]
fn speech_is_found_however_quiet_tight_or_noisy() {
    let speech = query();
    let samples = || speech.samples().iter().copied();
    for (name, sound) in [
        ("quiet", audio(samples().map(|sample| (sample * 100.0).round() / 32_768.0))),
        ("tight", audio(samples().skip(2_000).take(3_500))),
        ("noisy", in_hiss(&speech, 0.0)),
        ("late", in_hiss(&audio(pause(160_000).chain(samples())), 0.0)),
        ("offset", audio(samples().map(|sample| 0.3 + sample / 20.0))),
        ("telephone", speech.resample(8_000).unwrap().into_owned()),
    ] {
        assert!(has_speech(&sound), "{name}");
        assert!(trim_silence(&sound).duration().as_millis() > 150, "{name}");
    }
}

#[test]
fn a_faint_murmur_under_noise_is_not_speech() {
    let buried = in_hiss(&query(), -4.0);
    assert!(has_speech(&buried));
    assert!(!has_speech(&audio(buried.samples().iter().map(|sample| sample / 100.0))));
}

#[test]
fn spans_follow_the_words() {
    let speech = query().into_samples();
    let twice = in_hiss(&audio(pause(8_000).chain(speech.repeat(2))), 25.0);
    let spans = speech_spans(&twice);
    assert_eq!(spans.len(), 2, "{spans:?}");
    for (span, start) in spans.iter().zip([9_600, 25_600]) {
        assert!((start - 1_000..=start).contains(&span.start), "{spans:?}");
        assert!((start + 10_000..start + 11_000).contains(&span.end), "{spans:?}");
    }
    assert_eq!(trim_silence(&twice).samples(), &twice.samples()[spans[0].start..spans[1].end]);
    assert_eq!(remove_silence(&twice).samples().len(), spans[0].len() + spans[1].len());
}

#[test]
fn zero_crossings_keep_a_fricative_that_energy_would_lose() {
    let start = |lead: Vec<f32>| {
        let word = query().into_samples().into_iter().skip(1_700);
        let sound = pause(8_000).chain(lead.into_iter().take(3_200)).chain(word);
        let hum = tone(200, 16_000).cycle();
        speech_spans(&audio(sound.zip(hum).map(|(sound, hum)| sound + hum / 100.0)))[0].start
    };
    assert!(start(hiss(0.0)) > 10_000);
    assert!(start(hiss(0.025)) <= 8_000);
}

#[test]
fn real_speech_is_found() {
    let Some(data) = std::env::var_os("THEDAL_DATA") else {
        // Not `eprintln!`, whose output is hidden for a test that passes.
        _ = writeln!(std::io::stderr(), "skipped real speech: THEDAL_DATA is unset");
        return;
    };
    for (folder, step) in [("commonvoice", 11), ("fsdd", 20), ("open_tamil_numbers", 12)] {
        let folder = Path::new(&data).join("speech/open").join(folder);
        let labels = std::fs::read_to_string(folder.join("labels.tsv")).unwrap();
        for (file, _) in labels.lines().step_by(step).filter_map(|line| line.split_once('\t')) {
            assert!(has_speech(&Audio::open(folder.join(file)).unwrap()), "{file}");
        }
    }
}
