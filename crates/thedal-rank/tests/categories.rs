//! Every method of classifying, through the trainer.

use std::path::{Path, PathBuf};

use thedal_core::{Alternative, Concept, Document, Hit, Origin, WeightedQuery};
use thedal_rank::categories::{self, Categorizer, FIELD, Guess, Method, TextClassifier, Trainer};

const UNSEEN: [(&str, &str); 3] = [
    ("weather", "Storms, heavy rains and wind came with the monsoon floods"),
    ("sport", "Our cricket team won the final match"),
    ("business", "Banks say that interest, export prices and company profits rose"),
];

fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(path)
}

fn example(category: &str, text: &str) -> Document {
    Document::new(text, text).with_field(FIELD, category)
}

fn examples() -> Vec<Document> {
    let table = std::fs::read_to_string(fixture("categories.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    rows.map(|cells| example(cells[1], cells[2])).collect()
}

fn guess(classifier: &TextClassifier, text: &str) -> Guess {
    classifier.categorize(&Document::new("", text)).unwrap()
}

#[track_caller]
fn assert_knows_the_categories(classifier: &TextClassifier, method: Method) {
    for (category, text) in UNSEEN {
        assert_eq!(guess(classifier, text).category, category, "{method}");
        let total: f32 = classifier.confidences(&Document::new("", text)).iter().sum();
        assert!((total - 1.0).abs() < 1e-5, "{method}");
    }
    assert_eq!(guess(classifier, "the zebra"), Guess::new("weather", 0.0), "{method}");
}

#[test]
fn every_method_learns_the_same_on_any_threads_and_is_stored() {
    for method in Method::ALL {
        let on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| Trainer::new(method).train(&examples()).unwrap().to_bytes())
        };
        let stored = on(1);
        assert_eq!(stored, on(3), "{method}");
        let classifier = TextClassifier::from_bytes(stored.clone()).unwrap();
        assert_eq!(classifier.to_bytes(), stored, "{method}");
        assert_knows_the_categories(&classifier, method);
    }
}

#[test]
fn classifiers_1_classify() {
    let mut opened = 0;
    for file in fixture("formats").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if let Some(method) =
            file.file_stem().unwrap().to_string_lossy().strip_prefix("classifier-1-")
        {
            let classifier = TextClassifier::from_bytes(std::fs::read(&file).unwrap()).unwrap();
            assert_knows_the_categories(&classifier, method.parse().unwrap());
            opened += 1;
        }
    }
    assert_eq!(opened, 12);
}

#[test]
fn a_query_counts_each_alternative_by_its_weight() {
    let classifier = Trainer::default().train(&examples()).unwrap();
    let category = |rain, cricket| {
        let ways = [("rain", rain), ("cricket", cricket)]
            .map(|(term, weight)| Alternative::new(term, weight, Origin::Lexicon));
        let query = WeightedQuery::new(vec![Concept::new("", 0..0, ways.into())]);
        classifier.categorize_query(&query).unwrap().category
    };
    assert_eq!([category(0.7, 0.3), category(0.3, 0.7)], ["weather", "sport"]);
    assert_eq!(category(f32::NAN, 0.1), "sport");
}

#[test]
fn labelling_keeps_a_category_that_is_there() {
    let classifier = Trainer::default().train(&examples()).unwrap();
    let mut documents = [example("news", "Cricket"), Document::new("", "").with_title("Cricket")];
    documents.iter_mut().for_each(|document| classifier.label(document).unwrap());
    assert_eq!(documents.map(|document| document.metadata[FIELD].clone()), ["news", "sport"]);
}

#[test]
fn categories_are_counted_whatever_their_case() {
    let hits = ["tech", "Sport", "art", "sport ", ""].map(|category| {
        let mut hit = Hit::new("", 1.0);
        hit.metadata.extend((!category.is_empty()).then(|| (FIELD.into(), category.into())));
        hit
    });
    let counts = categories::count(&hits);
    let counts: Vec<_> = counts.iter().map(|it| (it.category.as_str(), it.count)).collect();
    assert_eq!(counts, [("Sport", 2), ("art", 1), ("tech", 1)]);

    let examples = [example("b", "goal"), example("A", "rain"), example("B ", "match")];
    assert_eq!(Trainer::default().train(&examples).unwrap().categories(), ["b", "A"]);
}

#[test]
fn cross_validation_never_learns_from_what_it_scores() {
    let trainer = Trainer::new(Method::NearestNeighbours);
    let scores = trainer.cross_validate(&examples(), 4).unwrap();
    assert_eq!((scores.total().expected, scores.accuracy() > 0.9), (13, true));
    // No word is in two documents, so each gets the first category.
    let strangers: Vec<_> = (0..8).map(|at| example(["x", "y"][at % 2], &at.to_string())).collect();
    assert_eq!(trainer.cross_validate(&strangers, 2).unwrap().class("y").found, 0);
}

#[test]
fn settings_reach_inner_learners() {
    let trainer = Trainer::new("EHAKNN".parse().unwrap());
    let changed = trainer.clone().set("neighbours", "1").unwrap();
    assert!(changed.settings().contains(&"neighbours=1".into()));
    let [a, b] = [trainer, changed].map(|it| it.train(&examples()).unwrap().to_bytes());
    assert_ne!(a, b);
}

#[test]
fn mistakes_are_named() {
    #[track_caller]
    fn refuses<T>(result: Result<T, thedal_rank::Error>, cause: &str) {
        let message = result.err().expect("an error").to_string();
        assert!(message.contains(cause), "{message}");
    }
    let svm = Trainer::default;
    refuses("forest".parse::<Method>(), "clustered-neighbours or iknn");
    refuses(svm().set("k", "3"), "linear-svm has no \"k\"; it has cost=");
    refuses(svm().set("max-epochs", "2.5"), "must be a whole number");
    refuses(svm().set("cost", "inf"), "must be a number");
    refuses(svm().set("cost", "-1").unwrap().train(&examples()), "cost is -1");
    refuses(svm().train(&[Document::new("a", "rain")]), "no document has a category");
    refuses(svm().train(&[example("a", "rain"), example("A", "fog")]), "the only category");
    refuses(svm().train(&[example("a", "the"), example("b", "")]), "no words");
    refuses(svm().train(&[example("a\nb", "rain"), example("b", "fog")]), "several categories");
    let many: Vec<_> = (0..1001).map(|at| example(&at.to_string(), "rain")).collect();
    refuses(svm().train(&many), "the limit is 1000");
    refuses(svm().cross_validate(&examples(), 5), "has 4");
    let stored = svm().train(&examples()).unwrap().to_bytes();
    refuses(TextClassifier::from_bytes(stored.slice(..99)), "the classifier is damaged");
}
