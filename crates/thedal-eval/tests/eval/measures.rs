//! The measures, against values worked from their definitions.

use proptest::prelude::*;
use thedal_eval::{Evaluator, Qrels, Run};

use crate::{assert_close, qrels, run, seeded};

/// Topic 1 has three relevant documents. The run grades as 0, 2, unpooled, 1, and misses `c`.
const QRELS: &str = "1 0 a 2\n1 0 b 1\n1 0 c 1\n1 0 x 0\n1 0 y 0\n2 0 a 1\n";
const RUN: &str = "1 Q0 x 1 4 t\n1 Q0 a 2 3 t\n1 Q0 u 3 2 t\n1 Q0 b 4 1 t\n";

fn evaluator(names: &str) -> Evaluator {
    Evaluator::new(names.split_whitespace()).unwrap()
}

fn report(evaluator: Evaluator, run_text: &str) -> String {
    evaluator.evaluate(&qrels(QRELS), &run(run_text)).unwrap().to_string()
}

#[test]
fn measures_have_their_worked_values() {
    let [log3, log5] = [3_f64.log2(), 5_f64.log2()];
    let (ndcg_2, ideal) = (2.0 / log3 / (2.0 + 1.0 / log3), 2.0 + 1.0 / log3 + 0.5);
    let ndcg = (2.0 / log3 + 1.0 / log5) / ideal;
    for (name, expected) in [
        ("num_rel_ret", 2.0),
        ("num_nonrel_judged_ret", 1.0),
        ("map", (1.0 / 2.0 + 2.0 / 4.0) / 3.0),
        ("map_cut_3", 1.0 / 2.0 / 3.0),
        ("Rprec", 1.0 / 3.0),
        ("Rprec_mult_0.50", 0.5),
        ("bpref", (0.5 + 0.5) / 3.0),
        ("infAP", (0.500005 + 0.5) / 3.0),
        ("recip_rank", 0.5),
        ("iprec_at_recall_0.80", 0.5),
        ("iprec_at_recall_0.90", 0.0),
        ("11pt_avg", 9.0 * 0.5 / 11.0),
        ("P_10", 0.2),
        ("relative_P_10", 2.0 / 3.0),
        ("recall_2", 1.0 / 3.0),
        ("success_1", 0.0),
        ("success_2", 1.0),
        ("unj_5", 0.2),
        ("utility_3,-1,-2,0", 6.0 - 2.0 - 2.0),
        ("set_P", 0.5),
        ("set_recall", 2.0 / 3.0),
        ("set_map", 1.0 / 3.0),
        ("set_F", 4.0 / 7.0),
        ("set_F_0.5", 6.0 / 11.0),
        ("ndcg", ndcg),
        ("ndcg_1=0", 1.0 / log3),
        ("ndcg_cut_2", ndcg_2),
        ("ndcg_rel", (ndcg_2 + 2.0 * ndcg) / 3.0),
        ("Rndcg", (0.0 + 2.0 / log3 / ideal) / 2.0),
        ("binG", (1.0 / log3 + 0.5) / 3.0),
        ("G", (2.0 / log3 + 0.5) / 4.0),
        ("rbp_p=0.5", 0.25 + 0.5 * 0.0625),
        ("rbp_resid_p=0.5", 0.125 + 0.0625),
    ] {
        let found = evaluator(name).evaluate(&qrels(QRELS), &run(RUN)).unwrap().mean(name).unwrap();
        assert!((found - expected).abs() < 1e-9, "{name}: found {found}, expected {expected}");
    }
}

#[test]
fn the_report_has_trec_evals_layout_and_order() {
    let measures = evaluator("relstring.3 P.4,2 P_2 gm_map num_ret num_q runid");
    assert_eq!(
        report(measures.show_topics(true).all_judged_topics(true), RUN),
        "num_ret               \t1\t4\n\
         P_2                   \t1\t0.5000\n\
         P_4                   \t1\t0.5000\n\
         relstring_3           \t1\t'02-'\n\
         num_ret               \t2\t0\n\
         P_2                   \t2\t0.0000\n\
         P_4                   \t2\t0.0000\n\
         relstring_3           \t2\t''\n\
         runid                 \tall\tt\n\
         num_q                 \tall\t2\n\
         num_ret               \tall\t4\n\
         gm_map                \tall\t0.0018\n\
         P_2                   \tall\t0.2500\n\
         P_4                   \tall\t0.2500\n"
    );
}

#[test]
fn options_choose_topics_grades_and_depth() {
    let map = |evaluator: Evaluator| {
        evaluator.evaluate(&qrels(QRELS), &run(RUN)).unwrap().mean("map").unwrap()
    };
    assert_close(map(evaluator("").all_judged_topics(true)), 1.0 / 6.0, 1e-12);
    assert_close(map(evaluator("").relevance_level(2)), 0.5, 1e-12);
    assert_close(map(evaluator("").max_hits(3)), 1.0 / 6.0, 1e-12);
}

#[test]
fn parameters_replace_a_groups_defaults() {
    let report = report(evaluator("official P.7"), RUN);
    assert!(report.contains("\nP_7 ") && report.contains("\nmap ") && !report.contains("\nP_5 "));
}

#[test]
fn a_topic_without_judgements_changes_nothing() {
    for complete in [false, true] {
        let all = || evaluator("all_trec").show_topics(true).all_judged_topics(complete);
        assert_eq!(report(all(), &format!("0 Q0 a 1 9 t\n{RUN}3 Q0 a 1 9 t")), report(all(), RUN));
    }
}

#[test]
fn a_run_must_share_a_topic_with_the_qrels() {
    for complete in [false, true] {
        let result = evaluator("")
            .all_judged_topics(complete)
            .evaluate(&qrels(QRELS), &run("01 Q0 a 1 1 t"));
        assert_eq!(
            result.unwrap_err().to_string(),
            "run shares no topic with the qrels: its first is 01, theirs is 1"
        );
    }
}

#[test]
fn bad_measures_name_the_cause() {
    for (name, message) in [
        ("MAP", "\"MAP\" is not a measure; choose from official, all_trec, runid,"),
        ("map.5", "the measure \"map.5\" takes no parameters"),
        ("P.0", "the measure \"P.0\" takes depths from 1"),
        ("P.", "the measure \"P.\" takes depths from 1"),
        ("set_F.1,2", "the measure \"set_F.1,2\" takes one weight"),
        ("ndcg_10", "the measure \"ndcg_10\" takes gains such as"),
        ("rbp.p=1", "the measure \"rbp.p=1\" takes a persistence"),
    ] {
        let found = Evaluator::new([name]).unwrap_err().to_string();
        assert!(found.starts_with(message), "{found}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn scores_are_shares_and_map_follows_its_definition(
        grades in prop::collection::btree_map("[a-p]", -1..4, 1..12),
        hits in prop::collection::btree_map("[a-p]", 0..5, 1..12),
        level in 0_u32..4,
        max_hits in 0_usize..14,
    ) {
        let (mut qrels, mut run) = (Qrels::new(), Run::new("t"));
        qrels.add_topic("1", grades.clone()).unwrap();
        run.add_topic("1", hits).unwrap();
        let all = evaluator("all_trec").relevance_level(level).max_hits(max_hits);
        let evaluation = all.evaluate(&qrels, &run).unwrap();
        for line in evaluation.to_string().lines() {
            if !["runid", "num_", "utility"].iter().any(|name| line.starts_with(name)) {
                prop_assert!(line.contains("\t0.") || line.ends_with("\t1.0000"), "{}", line);
            }
        }

        let (mut found, mut sum) = (0.0, 0.0);
        for (rank, (document, _)) in (1..).zip(run.hits("1").take(max_hits)) {
            if grades.get(document).is_some_and(|&grade| grade >= level as i32) {
                found += 1.0;
                sum += found / f64::from(rank);
            }
        }
        let relevant = grades.values().filter(|&&grade| grade >= level as i32).count();
        prop_assert_eq!(evaluation.mean("map"), Some(sum / relevant.max(1) as f64));
    }
}
