use crate::Workplace;

fn clinic() -> Workplace {
    let place = Workplace::new();
    place.write(
        "docs.tsv",
        "mi\tCare after myocardial infarction\nlay\tA heart attack in the rain\n",
    );
    place.write("terms.csv", "source,english\nமாரடைப்பு,myocardial infarction\n");
    place
}

#[test]
fn a_glossary_steers_search_and_shows_in_the_explanation() {
    let search =
        ["search", "--docs", "docs.tsv", "--glossary", "terms.csv", "--explain", "மாரடைப்பால்"];
    let out = clinic().ok(&search);
    assert!(out.contains("myocardial infarction 1.00 (glossary)"), "{out}");
    assert!(out.contains("1. mi") && !out.contains("lay"), "{out}");
}

#[test]
fn the_command_lines_glossary_overrides_the_configurations() {
    let place = clinic();
    place.write("thedal.toml", "[translate]\nglossaries = ['terms.csv']\ncontrolled = true");
    place.write("mine.tsv", "மாரடைப்பு\tMI");
    let translate = ["translate", "--config", "thedal.toml", "மாரடைப்பு"];
    assert_eq!(place.ok(&translate), "myocardial infarction\n");
    assert_eq!(place.ok(&[&translate[..], &["--glossary", "mine.tsv"]].concat()), "MI\n");
}

#[test]
fn a_controlled_run_names_each_topics_unknown_words() {
    let place = clinic();
    place.write("topics.tsv", "7\tமழையில் மாரடைப்பு\n");
    let run = ["run", "--docs", "docs.tsv", "--topics", "topics.tsv", "--controlled"];
    place.refuses(&run, "needs a glossary");
    let outcome = place.run(&[&run[..], &["--glossary", "terms.csv"]].concat(), "");
    assert!(outcome.out.starts_with("7 Q0 mi 1") && outcome.out.lines().count() == 1);
    assert!(outcome.messages.contains("topic \"7\": not in the glossary: மழையில்"));
}
