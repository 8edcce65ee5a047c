use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use thedal_core::envelope::Format;

use super::*;

const FORMAT: Format = Format { kind: "speech recogniser", version: 1 };
const FILES: [&str; 3] = ["speech-1-neural-hmm.bin", "speech-1-svm.bin", "speech-1-ensemble.bin"];

#[test]
fn format_1_keeps_recognising() {
    for name in FILES {
        assert_knows_a_new_voice(&EnrolledRecognizer::open(fixture("formats").join(name)).unwrap());
    }
}

#[test]
fn another_kind_of_model_is_named() {
    let message =
        EnrolledRecognizer::open(fixture("formats/lexicon-1.bin")).unwrap_err().to_string();
    assert!(message.ends_with("lexicon-1.bin: this is a lexicon, not a speech recogniser"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(48)
    })]

    #[test]
    fn altered_contents_give_an_error_or_a_probability(
        file in 0..2_usize,
        place in -200_isize..200,
        byte: u8,
    ) {
        let sealed = std::fs::read(fixture("formats").join(FILES[file])).unwrap().into();
        let mut contents = FORMAT.open::<1>(&sealed).unwrap()[0].to_vec();
        let place = place.rem_euclid(contents.len() as isize) as usize;
        contents[place] = byte;
        let transcript = EnrolledRecognizer::from_bytes(FORMAT.seal(&[&contents]))
            .and_then(|recognizer| recognizer.recognize(&TAKES[3].audio, None));
        prop_assert!(transcript.iter().all(|it| (0.0..=1.0).contains(&it.confidence())));
    }
}
