use crate::{Workplace, fixture};

#[test]
fn topics_are_run_scored_and_compared() {
    let (place, qrels) = (Workplace::new(), fixture("topics/qrels.txt"));
    place.ok(&["index", &fixture("news"), "--index", "index"]);
    place.write("baseline.toml", "[translate]\nmethod = \"word-by-word\"");
    let run = ["run", "--index", "index", "--topics", &fixture("topics/ta.tsv")];
    place.write("default.run", place.ok(&run));
    place.write("baseline.run", place.ok(&[&run[..], &["--config", "baseline.toml"]].concat()));

    let on_threads = |count| place.run(&[&run[..], &["--threads", count]].concat(), "");
    assert!(["1", "3"].iter().all(|count| on_threads(count).out == place.ok(&run)));
    assert!(!on_threads("0").succeeded);

    let map = |run| -> f64 {
        let out = place.ok(&["eval", "-c", "-mmap", &qrels, run]);
        out.strip_prefix("map                   \tall\t").unwrap().trim().parse().unwrap()
    };
    let [default, baseline] =
        ["default.run", "baseline.run"].map(|run| std::fs::read(place.path(run)).unwrap());
    assert!(map("default.run") > 0.9 && default != baseline);
    let table = place.ok(&["compare", &qrels, "baseline.run", "default.run", "-m", "map"]);
    assert!(table.contains(&format!("{:.4}", map("default.run"))), "{table}");
}

#[test]
fn a_run_uses_the_chosen_fields_and_names_what_it_could_not_search() {
    let (place, news) = (Workplace::new(), fixture("news"));
    place.write(
        "topics.xml",
        "<top lang='ta'><num>7</num><title>தேயிலை</title><desc>புலிகள் கணக்கெடுப்பு</desc></top>
         <top><num>8</num><title>???</title><desc>???</desc></top>",
    );
    let run = |fields| {
        place.run(
            &["run", "--docs", &news, "--topics", "topics.xml", "-k", "1", "--fields", fields],
            "",
        )
    };
    assert!(run("title").out.starts_with("7 Q0 ceylon-tea.txt 1 "));
    assert!(run("desc").out.starts_with("7 Q0 tiger-census.txt 1 "));
    assert!(run("title,desc").messages.contains("topics.xml, topic \"8\": the query has no words"));
    assert!(!run("narr").succeeded);
}

#[test]
fn options_are_those_of_trec_eval() {
    let Some(data) = std::env::var_os("THEDAL_DATA") else {
        return eprintln!("skipped: THEDAL_DATA is not set");
    };
    let file = |name: &str| format!("{}/ranking/open/trec_eval/{name}", data.display());
    for (expected, options, qrels, run) in [
        ("out.test", "", "qrels.test", "results.test"),
        ("out.test.aqcM", "-m all_trec -q -c -M100", "qrels.test", "results.trunc"),
        ("out.test.aql", "-m all_trec -mrelstring.20 -q -l2", "qrels.rel_level", "results.test"),
    ] {
        let (qrels, run) = (file(qrels), file(run));
        let arguments: Vec<_> = ["eval"]
            .into_iter()
            .chain(options.split_whitespace())
            .chain([&*qrels, &*run])
            .collect();
        assert_eq!(
            Workplace::new().ok(&arguments),
            std::fs::read_to_string(file(expected)).unwrap()
        );
    }
}
