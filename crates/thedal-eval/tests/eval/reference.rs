//! Agreement with trec_eval's own expected outputs, and real topic files, under `THEDAL_DATA`.

use std::io::Write;
use std::path::{Path, PathBuf};

use thedal_core::Language;
use thedal_eval::{Evaluator, Qrels, Run, Topic};

fn data(folder: &str) -> Option<PathBuf> {
    let root = std::env::var_os("THEDAL_DATA");
    if root.is_none() {
        // Not `eprintln!`, whose output is hidden for a test that passes.
        _ = writeln!(std::io::stderr(), "skipped {folder}: THEDAL_DATA is unset");
    }
    Some(Path::new(&root?).join(folder))
}

#[test]
fn outputs_equal_trec_evals() {
    let Some(folder) = data("ranking/open/trec_eval") else { return };
    let by_topic = |names: &str| Evaluator::new(names.split(' ')).unwrap().show_topics(true);
    let complete = || by_topic("all_trec").all_judged_topics(true);
    let parameters = "iprec_at_recall..10,.20,.25,.75,.50 P.5,7,3 recall.20,2000 \
        Rprec_mult.5.0,0.2,0.35 utility.2,-1,0,0 11pt_avg..25,.5,.75 ndcg.1=3,2=9,4=4.5 \
        ndcg_cut.10,20,23.4 success.2,5,20";
    for (output, qrels, run, evaluator) in [
        ("", "test", "test", Evaluator::default()),
        (".a", "test", "test", Evaluator::new(["all_trec"]).unwrap()),
        (".aq", "test", "test", by_topic("all_trec")),
        (".aqc", "test", "trunc", complete()),
        (".aqcM", "test", "trunc", complete().max_hits(100)),
        (".aql", "rel_level", "test", by_topic("all_trec relstring.20").relevance_level(2)),
        (".meas_params", "test", "test", by_topic(parameters)),
    ] {
        let qrels = Qrels::read(folder.join(format!("qrels.{qrels}"))).unwrap();
        let run = Run::read(folder.join(format!("results.{run}"))).unwrap();
        let found = evaluator.evaluate(&qrels, &run).unwrap().to_string();
        let expected = std::fs::read_to_string(folder.join(format!("out.test{output}"))).unwrap();
        for (found, expected) in found.lines().zip(expected.lines()) {
            assert_eq!(found, expected, "in out.test{output}");
        }
        assert_eq!(found, expected);
    }
}

#[test]
fn fire_and_cranfield_topics_are_whole() {
    let Some(folder) = data("ranking/research") else { return };
    for language in [Language::HINDI, Language::ENGLISH] {
        let path = folder.join(format!("fire2012/topics.fire12{language}.176-225.txt"));
        let topics = Topic::read_all(path).unwrap();
        assert_eq!(topics.len(), 50);
        for (topic, number) in topics.iter().zip(176..) {
            assert_eq!(
                (&topic.id, topic.language.as_ref()),
                (&number.to_string(), Some(&language))
            );
            for text in [&topic.title, &topic.description, &topic.narrative] {
                assert!(!text.is_empty() && !text.contains('<'), "{topic:?}");
            }
        }
    }
    assert_eq!(Topic::read_all(folder.join("cranfield/cran.qry.xml")).unwrap().len(), 225);
    let qrels = Qrels::read(folder.join("cranfield/cranqrel.trec.txt")).unwrap();
    assert_eq!(qrels.topics().flat_map(|topic| qrels.judgements(topic)).count(), 1837);
}

#[test]
fn news_topics_keep_every_word_and_quotation_mark() {
    let Some(folder) = data("collections/news") else { return };
    for kind in ["title", "desc"] {
        for language in ["en", "hi", "ne", "ta"] {
            let path = folder.join(format!("{kind}.{language}.tsv"));
            let text = std::fs::read_to_string(&path).unwrap();
            let expected = text.lines().map(|line| {
                let words: Vec<_> = line.split_whitespace().collect();
                Topic::new(words[0], words[1..].join(" "))
            });
            assert_eq!(Topic::read_all(path).unwrap(), expected.collect::<Vec<_>>());
        }
    }
}
