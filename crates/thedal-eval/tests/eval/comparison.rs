//! Significance tests, and runs side by side.

use proptest::prelude::*;
use thedal_eval::{Comparer, PairedTest, Qrels, Run, holm_correction};

use crate::{assert_close, seeded};

/// Scores that scatter, by a formula that is easy to give to SciPy.
fn scores(count: i32) -> (Vec<f64>, Vec<f64>) {
    let pair = |i| (i * 37 % 101, i * 37 % 101 + i * i * 7 % 23 - 13);
    (0..count).map(pair).map(|(a, b)| (f64::from(a) / 100.0, f64::from(b) / 100.0)).unzip()
}

/// From SciPy 1.17's `ttest_rel` and `permutation_test`, the last with a million draws.
#[test]
fn p_values_equal_scipys() {
    for (count, student, randomisation, tolerance) in [
        (5, 0.4427187161099852, 0.4375, 0.0),
        (12, 0.8392125959302523, 0.86962890625, 0.0),
        (20, 0.24744706685787574, 0.25962257385253906, 0.0),
        (60, 0.27111034945564827, 0.2784, 0.005),
    ] {
        let (first, second) = scores(count);
        let p = |name: &str| name.parse::<PairedTest>().unwrap().p_value(&first, &second).unwrap();
        assert_close(p("t"), student, 1e-10);
        assert_close(p("randomisation"), randomisation, tolerance);
    }
}

#[test]
fn the_seed_fixes_the_estimate() {
    let (first, second) = scores(60);
    let p = |seed| PairedTest::Randomisation { seed }.p_value(&first, &second).unwrap();
    assert_eq!(p(1), p(1));
    assert_ne!(p(1), p(2));
}

#[test]
fn degenerate_scores_have_an_answer_or_an_error() {
    for test in [PairedTest::default(), PairedTest::StudentT] {
        assert_eq!(test.p_value(&[], &[]).unwrap(), 1.0);
        assert_eq!(test.p_value(&[0.0], &[1.0]).unwrap(), 1.0);
        assert_eq!(test.p_value(&[0.3; 9], &[0.1 + 0.2; 9]).unwrap(), 1.0);
        assert!(test.p_value(&[0.0; 30], &[f64::MAX; 30]).unwrap() < 0.0001);
        assert!(test.p_value(&[0.0], &[0.0, 1.0]).is_err());
        assert!(test.p_value(&[0.0, f64::NAN], &[0.0, 1.0]).is_err());
    }
    assert!("sign".parse::<PairedTest>().unwrap_err().to_string().ends_with("randomisation, t"));
}

#[test]
fn holms_correction_keeps_the_order_and_stops_at_one() {
    assert_eq!(holm_correction(&[0.75, 0.125, 0.625, 0.0625]), [1.0, 0.375, 1.0, 0.25]);
}

/// Topics from 0, each with one relevant document, which the run puts at these ranks.
fn run(name: &str, ranks: &[i32]) -> Run {
    let mut run = Run::new(name);
    for (topic, &rank) in ranks.iter().enumerate() {
        run.add_topic(&topic.to_string(), (0..rank).map(|n| (n.to_string(), n))).unwrap();
    }
    run
}

fn qrels() -> Qrels {
    crate::qrels(&(0..8).map(|topic| format!("{topic} 0 0 1\n")).collect::<String>())
}

#[test]
fn the_table_pairs_every_judged_topic() {
    let runs = [run("literal", &[2; 8]), run("weighted", &[1; 8]), run("short", &[1, 2, 2, 2])];
    let comparison = Comparer::new(["P_1", "map"]).unwrap().compare(&qrels(), &runs).unwrap();
    assert_eq!(
        comparison.to_string(),
        "\
measure  run         mean   change  wins  ties  losses       p  Holm p
P_1      literal   0.0000
         weighted  1.0000  +1.0000     8     0       0  0.0078  0.0156  *
         short     0.1250  +0.1250     1     7       0  1.0000  1.0000
map      literal   0.5000
         weighted  1.0000  +0.5000     8     0       0  0.0078  0.0156  *
         short     0.3125  -0.1875     1     3       4  0.3750  0.3750

Topics: 8. Two-sided paired randomisation test against the first run; * is Holm p < 0.05.
"
    );
}

#[test]
fn only_measures_with_a_score_for_each_topic_are_compared() {
    let runs = [run("a", &[1]), run("b", &[2])];
    let measures = |names: &[&str]| {
        let rows = Comparer::new(names).unwrap().compare(&qrels(), &runs).unwrap().rows;
        rows.into_iter().step_by(2).map(|row| row.measure).collect::<Vec<_>>()
    };
    assert_eq!(measures(&[]), ["map", "recip_rank", "P_10", "ndcg_cut_10", "recall_1000"]);
    assert_eq!(measures(&["official"])[2..5], ["num_rel_ret", "map", "Rprec"]);
    assert!(Comparer::new(["gm_map"]).is_err());
    assert!(Comparer::new(["map"]).unwrap().compare(&qrels(), &runs[..1]).is_err());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_exact_test_equals_plain_counting(tenths in prop::collection::vec(-5..=5, 2..12)) {
        let sum = |signs: i32| -> i32 {
            (0..).zip(&tenths).map(|(bit, tenth)| tenth * (1 - 2 * (signs >> bit & 1))).sum()
        };
        let ways = 1 << tenths.len();
        let extreme = (0..ways).filter(|&signs| sum(signs).abs() >= sum(0).abs()).count();

        let second: Vec<_> = tenths.iter().map(|&tenth| 0.5 + f64::from(tenth) / 10.0).collect();
        let p = PairedTest::default().p_value(&vec![0.5; tenths.len()], &second).unwrap();
        prop_assert_eq!(p, extreme as f64 / f64::from(ways));
    }
}
