use serde_json::{Value, json};

use crate::{Workplace, fixture};

const STORIES: &str = "id,text,category
storm,Heavy rain and wind flooded the coast,
game,The cricket team won the match after rain,
diary,I walked in the rain,personal
";

/// With a classifier in `model`, and `stories.csv`.
fn trained() -> Workplace {
    let place = Workplace::new();
    place.ok(&["train", "classifier", &fixture("categories.tsv"), "--out", "model"]);
    place.write("stories.csv", STORIES);
    place
}

fn search(place: &Workplace, options: &str) -> Value {
    let arguments: Vec<_> =
        ["search", "--json", "மழை"].into_iter().chain(options.split(' ')).collect();
    serde_json::from_str(&place.ok(&arguments)).unwrap()
}

fn ids(found: &Value) -> Vec<&str> {
    found["hits"].as_array().unwrap().iter().map(|hit| hit["id"].as_str().unwrap()).collect()
}

#[test]
fn documents_are_classified_by_a_named_method() {
    let (place, examples) = (trained(), fixture("categories.tsv"));
    let train =
        ["train", "classifier", &examples, "--out", "knn", "--method", "KNN", "--folds", "4"];
    let outcome = place.run(&[&train[..], &["--set", "neighbours=3"]].concat(), "");
    assert!(outcome.messages.contains("In 4 folds: accuracy"), "{}", outcome.messages);
    for model in ["model", "knn"] {
        let lines = place.ok(&["classify", "--model", model, "stories.csv"]);
        assert_eq!(lines, "storm\tweather\ngame\tsport\ndiary\tweather\n");
    }
    place.refuses(&[&train[..], &["--set", "cost=1"]].concat(), "it has balance=0.0, neighbours=");
    place.refuses(&["classify", "--model", "stories.csv", "stories.csv"], "not a Thedal model");
}

#[test]
fn categories_come_from_another_field_or_from_folders() {
    let place = trained();
    place.write("own.csv", "id,text,Label\n1,rain,wet\n2,cricket,play\n");
    place.refuses(&["train", "classifier", "own.csv", "--out", "model"], "see --field");
    for (folder, text) in [("wet", "rain"), ("play", "cricket")] {
        std::fs::create_dir_all(place.path("own").join(folder)).unwrap();
        place.write(&format!("own/{folder}/1.txt"), text);
    }
    for source in [&["own.csv", "--field", "Label"][..], &["own", "--by-folder"]] {
        place.ok(&[&["train", "classifier", "--out", "model"], source].concat());
        assert!(
            place.ok(&["classify", "--model", "model", "stories.csv"]).starts_with("storm\twet")
        );
    }
}

#[test]
fn a_search_has_categories_whenever_the_documents_got_them() {
    let place = trained();
    place.ok(&["index", "stories.csv", "--index", "with", "--classifier", "model"]);
    place.ok(&["index", "stories.csv", "--index", "without"]);
    place.write("strict.toml", "[categories]\nclassifier = 'model'\nstrict = true");
    let counts =
        json!(["personal", "sport", "weather"].map(|it| json!({"category": it, "count": 1})));
    for source in ["--index with", "--index without", "--docs stories.csv"] {
        let search = |options: &str| search(&place, &format!("{source} {options}"));
        let found = search("--classifier model");
        assert_eq!(
            (&found["categories"], &found["query_category"]["category"]),
            (&counts, &json!("weather"))
        );
        assert_eq!(ids(&search("--classifier model --strict-category")), ["storm"]);
        assert_eq!(ids(&search("--config strict.toml")), ["storm"]);
        assert_eq!(ids(&search("--config strict.toml --category Sport")), ["game"]);
    }
    let text = place.ok(&["search", "--index", "with", "--category", "sport", "மழை"]);
    assert!(
        text.contains(") in sport\n") && text.ends_with("Hits by category: sport 1\n"),
        "{text}"
    );

    let search = ["search", "--index", "with", "மழை"];
    place.refuses(&[&search[..], &["--strict-category"]].concat(), "needs --classifier");
    place.write("bad.toml", "categories.boost = -1");
    place.refuses(
        &[&search[..], &["--config", "bad.toml"]].concat(),
        "bad.toml: a category's boost",
    );
}

#[test]
fn feedback_reads_the_hits_of_a_category_that_the_index_lacks() {
    let place = trained();
    place.ok(&["index", "stories.csv", "--index", "index"]);
    let options = "--classifier model --category sport --expand";
    let unlabelled = search(&place, &format!("--index index {options}"));
    assert_eq!(ids(&unlabelled), ["game"]);
    assert_eq!(
        unlabelled["expansion"],
        search(&place, &format!("--docs stories.csv {options}"))["expansion"]
    );
    place.refuses(&["translate", "--classifier", "model", "மழை"], "not a translation");
}
