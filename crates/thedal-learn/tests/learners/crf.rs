use proptest::prelude::*;
use thedal_learn::{Crf, CrfLearner, Error, Row, Rows, Sequences};

/// Only a sequence's first row tells its label; then labels count on. Ids are far apart.
fn counting() -> Sequences {
    let ids: Vec<_> = (0..120)
        .map(|at| [if at % 4 == 0 { 1_000_003 * (at / 4 % 3) } else { 7 }, 50 + at])
        .collect();
    let rows = Rows::new(ids.iter().map(|ids| Row::Binary(ids))).unwrap();
    Sequences::new(rows, (0..120).map(|at| (at / 4 + at % 4) % 3).collect(), 3, [4; 30]).unwrap()
}

fn decode(crf: &Crf, ids: &[u32]) -> Vec<usize> {
    let mut labels = vec![9];
    crf.decode(ids.chunks(1).map(Row::Binary), &mut labels);
    labels
}

#[test]
fn transitions_label_rows_that_say_nothing() {
    let crf = CrfLearner::default().fit(&counting()).unwrap();
    assert_eq!(decode(&crf, &[2_000_006, 7, u32::MAX, 7, 7]), [2, 0, 1, 2, 0]);
    assert_eq!(decode(&crf, &[]), [0; 0]);
}

#[test]
fn pruning_and_l1_shrink_the_model_but_keep_what_matters() {
    let plain = CrfLearner { l1: 0.0, prune: 0.0, ..Default::default() };
    let size = plain.fit(&counting()).unwrap().to_bytes().len();
    for learner in [CrfLearner { l1: 1.0, ..plain }, CrfLearner { prune: 0.6, ..plain }] {
        let crf = learner.fit(&counting()).unwrap();
        assert!(crf.to_bytes().len() < size / 4);
        assert_eq!(decode(&crf, &[1_000_003, 7, 7]), [1, 2, 0]);
    }
}

#[test]
fn a_seed_fixes_the_model_and_bytes_keep_it() {
    let fit = |seed| CrfLearner::default().fit_seeded(&counting(), seed).unwrap();
    assert_eq!(Crf::from_bytes(&fit(1).to_bytes()), Ok(fit(1)));
    assert_ne!(fit(1), fit(2));
}

#[test]
fn bad_data_and_settings_are_refused() {
    let rows = || Rows::new([Row::Binary(&[1]); 2]).unwrap();
    assert!(matches!(Sequences::new(rows(), vec![0, 1], 2, [3]), Err(Error::Mismatch { .. })));
    assert!(matches!(Sequences::new(rows(), vec![0, 2], 2, [2]), Err(Error::OutOfRange { .. })));
    assert!(CrfLearner { dropout: 1.0, ..Default::default() }.fit(&counting()).is_err());
}

proptest! {
    #![proptest_config(super::quick())]

    #[test]
    fn altered_bytes_are_refused_or_usable(at in 0..200usize, byte: u8) {
        let mut bytes = CrfLearner::default().fit(&counting()).unwrap().to_bytes();
        prop_assert!(Crf::from_bytes(&bytes[..at]).is_err());
        bytes[at] = byte;
        if let Ok(crf) = Crf::from_bytes(&bytes) {
            prop_assert_eq!(decode(&crf, &[0, 7, 55]).len(), 3);
        }
    }
}
