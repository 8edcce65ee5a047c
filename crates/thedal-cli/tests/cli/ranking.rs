use serde_json::Value;

use crate::{Workplace, fixture};

#[test]
fn a_ranker_is_trained_from_tamil_topics_and_used_by_option_or_configuration() {
    let (place, news) = (Workplace::new(), fixture("news"));
    let [topics, qrels] = ["topics/ta.tsv", "topics/qrels.txt"].map(fixture);
    place.ok(&["train", "word2vec", &news, "--out", "words", "--epochs", "5"]);
    let train = ["train", "ranker", &topics, &qrels, "--docs", &news, "--out", "ranker"];
    let trained = place.run(&[&train[..], &["--vectors", "words", "--method", "PSO"]].concat(), "");
    assert!(trained.succeeded && trained.messages.contains("swarm, longer queries (30)"));

    place.write("thedal.toml", "[rank]\nranker = \"ranker\"");
    let run = |options: &[&str]| {
        place.ok(&[&["run", "--docs", &news, "--topics", &topics], options].concat())
    };
    assert_eq!(run(&["--ranker", "ranker"]), run(&["--config", "thedal.toml"]));
    assert_ne!(run(&["--ranker", "ranker"]), run(&[]));

    place.refuses(&["search", "--docs", &news, "--ranker", "words", "rain"], "not a ranker");
    place.write("qrels", "1 0 elsewhere.txt 1");
    place.refuses(
        &[&train[..3], &["qrels"], &train[4..]].concat(),
        "check that the qrels use the ids",
    );
}

#[test]
fn an_answer_comes_before_the_hits_and_in_json() {
    let (place, news) = (Workplace::new(), fixture("news"));
    let search =
        |more: &[&str]| place.ok(&[&["search", "--docs", &news, "-k", "1"], more].concat());
    let json = |more: &[&str]| {
        serde_json::from_str::<Value>(&search(&[more, &["--json"]].concat())).unwrap()
    };
    let question = "भूकंप में कितने लोग घायल हुए?";
    assert!(search(&["--answer", question]).starts_with("Answer: Thirty people were injured"));
    let found = json(&["--answer", question]);
    assert_eq!(found["answer"]["id"], "nepal-earthquake.txt");
    assert_eq!(found["hits"], json(&[question])["hits"]);
    assert_eq!(json(&["--answer", "zebra"]).get("answer"), Some(&Value::Null));
    assert_eq!(json(&[question]).get("answer"), None);
}

#[test]
fn a_trained_model_picks_the_answers_that_it_was_taught() {
    let place = Workplace::new();
    let rows = |nth| {
        format!("मैच {nth} कब है?,1,Is the match on?\nमैच {nth} कब है?,0,The match is on Monday.\n")
    };
    place.write("rows.csv", (0..200).map(rows).collect::<String>());
    place.write("faq.txt", "The bridge opened in 1914. Was the bridge opened?");
    place.ok(&["train", "answers", "rows.csv", "--out", "model"]);
    let search = ["search", "--docs", "faq.txt", "--answer", "When was the bridge opened?"];
    assert!(place.ok(&search).starts_with("Answer: The bridge opened in 1914."));
    assert!(
        place.ok(&[&search[..], &["--answer-model", "model"]].concat()).starts_with("Answer: Was")
    );
}
