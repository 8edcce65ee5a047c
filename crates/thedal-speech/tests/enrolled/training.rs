use thedal_speech::dsp::{Denoising, Features};

use super::*;

fn refusal<'a>(enrolment: Enrolment, takes: impl IntoIterator<Item = &'a Take>) -> String {
    enrolment.train(takes).unwrap_err().to_string()
}

fn silent(text: &str) -> Take {
    Take::new(Audio::new(vec![0.0; 16_000], 16_000).unwrap(), text, Language::TAMIL)
}

#[test]
fn every_svm_learns() {
    for method in [Method::Svm, Method::SomSvm, Method::Ensemble] {
        assert_knows_a_new_voice(&by(method).train(&*TAKES).unwrap());
    }
}

#[test]
fn features_and_denoisers_are_stored_with_the_model() {
    for (features, denoising) in Features::ALL.into_iter().zip(Denoising::ALL) {
        let enrolment = Enrolment { features: Some(features), denoising, ..by(Method::SomSvm) };
        let trained = enrolment.train(&*TAKES).unwrap();
        let stored = EnrolledRecognizer::from_bytes(trained.to_bytes()).unwrap();
        let [before, after] = [trained, stored].map(|it| it.recognize(&TAKES[0].audio, None));
        assert!(TAKES[0].is_heard_in(after.as_ref().unwrap()), "{features}");
        assert_eq!(before.unwrap(), after.unwrap());
    }
}

#[test]
fn one_take_of_each_query_is_enough() {
    assert_knows_a_new_voice(&Enrolment::default().train(TAKES.iter().step_by(3)).unwrap());
}

#[test]
fn the_model_does_not_depend_on_the_threads() {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let takes = &*TAKES;
    let again = one_thread.install(|| Enrolment::default().train(takes).unwrap());
    assert!(again.to_bytes() == DEFAULT.to_bytes());
}

#[test]
fn spellings_of_one_query_are_one_query() {
    let mut takes = TAKES.clone();
    takes[1].text = " மும்பையில்  கனமழை?".into();
    takes.push(silent(QUERIES[1].1));
    let recognizer = by(Method::Svm).train(&takes).unwrap();
    assert!(recognizer.queries().eq(QUERIES.map(|(_, text)| text)));
}

#[test]
fn a_speaker_who_is_left_out_does_not_train() {
    let mut takes = TAKES.clone();
    takes.push(Take::new(new_voice("rain"), "said by nobody else", Language::ENGLISH).by("m2"));
    let transcripts = by(Method::Svm).leave_out_speakers(&takes).unwrap();
    assert_eq!(transcripts[9].as_ref().unwrap().text(), QUERIES[0].1);
}

#[test]
fn what_cannot_be_learnt_is_named() {
    let default = Enrolment::default();
    assert!(refusal(default, []).contains("2 to 1000 different queries, not 0"));
    assert!(refusal(default, &TAKES[..3]).contains("not 1"));
    assert!(
        refusal(default, TAKES.iter().chain([&silent("hush")])).contains("no take of \"hush\"")
    );
    assert!(refusal(default, TAKES.iter().chain([&silent(" ")])).contains("no text"));
    let with_features = Enrolment { features: Some(Features::Lpcc), ..default };
    assert!(refusal(with_features, &*TAKES).contains("lpcc is for the methods svm"));
    assert!(refusal(Enrolment { min_confidence: f32::NAN, ..default }, &*TAKES).contains("0 to 1"));
    assert!(default.leave_out_speakers(&TAKES[..1]).is_err());
    assert!("dtw".parse::<Method>().unwrap_err().to_string().contains("som-svm"));
}
