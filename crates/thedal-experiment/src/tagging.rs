//! Part-of-speech taggers by accuracy: on the Tamil treebank, and on Nepali as the text grows.
//!
//! ```no_run
//! use thedal::nlp::tag::{TaggedText, Tagger};
//! use thedal_experiment::tagging;
//!
//! struct AllNouns;
//!
//! impl Tagger for AllNouns {
//!     fn tag(&self, words: &[&str]) -> Vec<&str> {
//!         vec!["NOUN"; words.len()]
//!     }
//! }
//!
//! let (training, test) = (TaggedText::read("train.conllu")?, TaggedText::read("test.conllu")?);
//! let mine = tagging::Entrant::new("All nouns", |_| Ok(AllNouns));
//! println!("{}", tagging::compare(&training, &test, &[mine])?);
//! # Ok::<(), thedal::StageError>(())
//! ```

use std::collections::HashSet;
use std::path::Path;
use std::time::Instant;

use thedal::Language;
use thedal::eval::{ClassScores, Counts};
use thedal::nlp::tag::{
    ConlluOptions, Method, Selection, TaggedText, Tagger, TrainedTagger, Trainer, Units, WordLists,
};

use crate::{Plot, Report, Result, Table};

const TAMIL_LISTS: [&str; 6] = [
    "annotated/open/tamilnlp_lexicon/word_tag.txt.gz",
    "annotated/open/thamizhi_morph/nouns_open_tamil.txt.gz",
    "annotated/open/thamizhi_morph/nouns_propernouns.txt.gz",
    "annotated/open/thamizhi_morph/verb_forms.tsv.gz",
    "parallel/open/wiktionary/forms.ta.tsv.gz",
    "annotated/open/tamil_word_frequency/top_100000.csv.gz",
];
const TAMIL_GLOSSARIES: [&str; 6] = [
    "wiktionary/words",
    "pavlick/words",
    "joshua/words",
    "geonames/names",
    "cldr/words",
    "wikidict/titles",
];
/// Hindi shares most names and learned words with Nepali.
const NEPALI_GLOSSARIES: [&str; 8] = [
    "pavlick/words.ne",
    "cldr/words.ne",
    "wikidict/titles.ne",
    "wikidict/titles.hi",
    "wiktionary/words.hi",
    "pavlick/words.hi",
    "geonames/names.hi",
    "gatitos/words.hi",
];
const GROWTH_SIZES: [usize; 7] = [5_000, 10_000, 20_000, 40_000, 60_000, 80_000, usize::MAX];

type Train<'a> = dyn Fn(&TaggedText) -> Result<Box<dyn Tagger>> + 'a;

/// A named way to train a tagger.
pub struct Entrant<'a> {
    name: String,
    train: Box<Train<'a>>,
}

impl<'a> Entrant<'a> {
    /// `train` is called with each training text.
    pub fn new<T: Tagger + 'static>(
        name: impl Into<String>,
        train: impl Fn(&TaggedText) -> Result<T> + 'a,
    ) -> Self {
        Self { name: name.into(), train: Box::new(move |text| Ok(Box::new(train(text)?))) }
    }

    /// A built-in method, under its own name.
    pub fn built_in(trainer: Trainer) -> Self {
        Self::new(trainer.method.to_string(), move |text| Ok(trainer.train(text)?))
    }

    fn measure(&self, training: &TaggedText, test: &TaggedText) -> Result<Outcome> {
        let start = Instant::now();
        let tagger = (self.train)(training)?;
        let (training_seconds, start) = (start.elapsed().as_secs_f64(), Instant::now());
        let found = test.retag(&*tagger);
        let microseconds = start.elapsed().as_secs_f64() * 1e6 / found.len() as f64;

        let seen: HashSet<_> = training.words().map(|(word, _)| word).collect();
        let [mut all, mut known, mut unknown] = std::array::from_fn(|_| ClassScores::default());
        for ((word, expected), found) in test.words().zip(found) {
            all.add(expected, found);
            if seen.contains(word) { &mut known } else { &mut unknown }.add(expected, found);
        }
        Ok(Outcome {
            accuracies: [all.accuracy(), known.accuracy(), unknown.accuracy()],
            unknown_share: unknown.total().expected as f64 / all.total().expected as f64,
            by_tag: all,
            training_seconds,
            microseconds,
        })
    }
}

const WORD_GROUPS: [&str; 3] = ["All words", "Known words", "Unknown words"];

struct Outcome {
    /// For each of [`WORD_GROUPS`].
    accuracies: [f64; 3],
    unknown_share: f64,
    by_tag: ClassScores,
    training_seconds: f64,
    microseconds: f64,
}

/// Accuracy, F by tag and time of each entrant.
pub fn compare(training: &TaggedText, test: &TaggedText, entrants: &[Entrant]) -> Result<Report> {
    let outcomes: Vec<_> =
        entrants.iter().map(|entrant| entrant.measure(training, test)).collect::<Result<_>>()?;
    let names = || entrants.iter().map(|entrant| entrant.name.as_str());
    let mut report = Report::new("Part-of-speech taggers");
    let sizes = [training, test].map(|text| text.words().count());
    report.text(format!("Trained on {} words and tested on {}.", sizes[0], sizes[1]));

    let others = ["Macro F", "Training, s", "Tagging, µs a word"];
    let mut table = Table::new(["Method"].iter().chain(&WORD_GROUPS).chain(&others));
    for (name, outcome) in names().zip(&outcomes) {
        let macro_f = outcome.by_tag.macro_average(Counts::f);
        let others = [macro_f, outcome.training_seconds, outcome.microseconds];
        table.scores(name, outcome.accuracies.into_iter().chain(others));
    }
    report.table("Accuracy and time", table);
    let add_group = |plot: Plot, at: usize| {
        plot.series(WORD_GROUPS[at], outcomes.iter().map(|outcome| outcome.accuracies[at]))
    };
    report.plot((0..3).fold(Plot::bars("Accuracy by method", "Accuracy", names()), add_group));

    let mut table = Table::new(["Tag", "Words"].into_iter().chain(names()));
    let expected = ClassScores::from_pairs(test.words().map(|(_, tag)| (tag, tag)));
    for (tag, counts) in expected.classes() {
        let scores = outcomes.iter().map(|outcome| format!("{:.3}", outcome.by_tag.class(tag).f()));
        table.row([tag.to_owned(), counts.expected.to_string()].into_iter().chain(scores));
    }
    report.table("F by tag", table);
    Ok(report)
}

/// Each entrant's accuracy after training on the first sentences that reach each number of words.
pub fn compare_growth(
    training: &TaggedText,
    test: &TaggedText,
    sizes: &[usize],
    entrants: &[Entrant],
) -> Result<Report> {
    let (mut counts, mut outcomes) = (Vec::new(), Vec::new());
    for &size in sizes {
        let (mut part, mut words) = (TaggedText::default(), 0);
        for sentence in &training.sentences {
            if words < size {
                words += sentence.len();
                part.sentences.push(sentence.clone());
            }
        }
        let measure = |entrant: &Entrant| entrant.measure(&part, test);
        outcomes.push(entrants.iter().map(measure).collect::<Result<Vec<_>>>()?);
        counts.push(words);
    }

    let mut report = Report::new("Taggers as the training text grows");
    report.text(format!("Accuracy on {} words.", test.words().count()));
    let names = || entrants.iter().map(|entrant| entrant.name.as_str());
    for (group, heading) in WORD_GROUPS.into_iter().enumerate() {
        let mut table = Table::new(["Training words", "Share unknown"].into_iter().chain(names()));
        for (count, row) in counts.iter().zip(&outcomes) {
            let unknown = row.first().map(|outcome| outcome.unknown_share);
            table.scores(count, unknown.into_iter().chain(row.iter().map(|o| o.accuracies[group])));
        }
        report.table(heading, table);
        let sizes = counts.iter().map(|&count| count as f64);
        let plot = Plot::lines(heading, "Training words", "Accuracy", sizes);
        report.plot(names().enumerate().fold(plot, |plot, (at, name)| {
            plot.series(name, outcomes.iter().map(|row| row[at].accuracies[group]))
        }));
    }
    Ok(report)
}

/// Every method and selection on the Tamil treebank TTB, with the open word lists.
pub fn run(data: &Path) -> Result<Report> {
    let treebank = data.join("annotated/research/ud_tamil_ttb");
    let test_path = treebank.join("ta_ttb-ud-test.conllu");
    let training_path = treebank.join("ta_ttb-ud-train.conllu.gz");
    let training = TaggedText::read(&training_path)?;
    let (test, lists) = (TaggedText::read(&test_path)?, tamil_lists(data)?);
    let trainer = |method| {
        let mut trainer = Trainer::new(method);
        trainer.lists = lists.clone();
        trainer
    };
    let mut entrants = Vec::from(Method::ALL.map(|method| Entrant::built_in(trainer(method))));
    entrants
        .push(Entrant::new("random-field, no lists", |text| Ok(Trainer::default().train(text)?)));
    let mut plain = Trainer::default();
    plain.advised = false;
    entrants.push(Entrant::new("random-field, text alone", move |text| Ok(plain.train(text)?)));
    let mut report = compare(&training, &test, &entrants)?;

    let relabelled = with_participles_as_verbs(&training_path)?;
    let mut table = Table::new(["Method"].iter().chain(&WORD_GROUPS));
    for entrant in &entrants {
        table.scores(&entrant.name, entrant.measure(&relabelled, &test)?.accuracies);
    }
    report
        .table("Accuracy when training tags participles VERB, as the development part does", table);

    let selections = Selection::ALL.map(|selection| selection.to_string());
    let mut table = Table::new(["Method".to_owned()].iter().chain(&selections));
    let mut times = table.clone();
    let mut plot = Plot::bars("Ensembles by feature selection", "Accuracy", selections);
    for method in Method::ALL.into_iter().filter(|method| method.selects_features()) {
        let measure = |selection| {
            let mut trainer = trainer(method);
            trainer.selection = selection;
            Entrant::built_in(trainer).measure(&training, &test)
        };
        let outcomes: Vec<_> = Selection::ALL.into_iter().map(measure).collect::<Result<_>>()?;
        let accuracies = || outcomes.iter().map(|outcome| outcome.accuracies[0]);
        table.scores(method, accuracies());
        times.scores(method, outcomes.iter().map(|outcome| outcome.training_seconds));
        plot = plot.series(method.to_string(), accuracies());
    }
    report.table("Accuracy by feature selection", table);
    report.plot(plot);
    report.table("Seconds of training by feature selection", times);

    let shipped = TrainedTagger::for_language(&Language::TAMIL).ok_or("no Tamil tagger")?;
    let mut table = Table::new(["Units", "Accuracy"]);
    for (name, units) in [("Treebank words", Units::Words), ("Written tokens", Units::Tokens)] {
        let test =
            TaggedText::read_where(&test_path, ConlluOptions { units, xpos: false }, |_| true);
        table.scores(name, [test?.accuracy(shipped)]);
    }
    report.table("The built-in tagger, which has not seen this treebank", table);
    Ok(report)
}

/// The lexicon-and-rules tagger, the HMM and the CRF on the last tenth of the Nepali PAN corpus.
pub fn run_growth(data: &Path) -> Result<Report> {
    let mut training = TaggedText::default();
    for part in 0..3 {
        let path = data.join(format!("annotated/research/nepali_pan/0{part}ne_pos.txt"));
        training.sentences.extend(TaggedText::read(path)?.sentences);
    }
    let sentences = training.sentences.split_off(training.sentences.len() * 9 / 10);
    let methods = [Method::LexiconRules, Method::HiddenMarkov, Method::RandomField];
    let mut entrants = Vec::from(methods.map(|method| Entrant::built_in(Trainer::new(method))));
    let mut listed = Trainer::default();
    listed.lists = nepali_lists(data)?;
    entrants.push(Entrant::new("random-field, lists", move |text| Ok(listed.train(text)?)));
    compare_growth(&training, &TaggedText { sentences }, &GROWTH_SIZES, &entrants)
}

/// TTB's training part tags all its adjectival participles (XPOS `Jd`) ADJ, while its development
/// part tags most of them VERB.
fn with_participles_as_verbs(path: &Path) -> Result<TaggedText> {
    let mut text = TaggedText::read(path)?;
    let options = ConlluOptions { xpos: true, ..ConlluOptions::default() };
    let detailed = TaggedText::read_where(path, options, |_| true)?;
    for ((_, tag), (_, xpos)) in text.sentences.iter_mut().flatten().zip(detailed.words()) {
        if xpos.starts_with("Jd") {
            *tag = "VERB".into();
        }
    }
    Ok(text)
}

fn tamil_lists(data: &Path) -> Result<WordLists> {
    let mut lists = WordLists::default();
    TAMIL_LISTS.iter().try_for_each(|path| lists.read(data.join(path)))?;
    for name in TAMIL_GLOSSARIES {
        lists.read_glossary(data.join(format!("parallel/open/{name}.ta.tsv.gz")))?;
    }
    Ok(lists)
}

fn nepali_lists(data: &Path) -> Result<WordLists> {
    let parallel = |name: &str| data.join(format!("parallel/open/{name}.tsv.gz"));
    let mut lists = WordLists::default();
    lists.read(parallel("wiktionary/forms.hi"))?;
    lists.count_words(&["flores-v1/sentences.ne", "mlqe-pe/sentences.ne"].map(parallel))?;
    lists.read(data.join("annotated/open/ud_hindi_pud/hi_pud-ud-test.conllu.gz"))?;
    NEPALI_GLOSSARIES.into_iter().try_for_each(|name| lists.read_glossary(parallel(name)))?;
    Ok(lists)
}

#[cfg(test)]
mod tests {
    use super::*;

    struct AllNouns;

    impl Tagger for AllNouns {
        fn tag(&self, words: &[&str]) -> Vec<&str> {
            vec!["N"; words.len()]
        }
    }

    #[test]
    fn known_and_unknown_words_are_scored_apart() {
        let (mut training, mut test) = (TaggedText::default(), TaggedText::default());
        training.push([("rain", "N"), ("fell", "V")]);
        training.push([("snow", "N")]);
        test.push([("rain", "N"), ("snow", "N"), ("fell", "V"), ("melted", "V")]);
        let entrants = [Entrant::new("nouns", |_| Ok(AllNouns))];

        let report = compare(&training, &test, &entrants).unwrap();
        let tables: Vec<_> = report.tables().collect();
        let accuracies = WORD_GROUPS.map(|group| tables[0].get("nouns", group).unwrap());
        assert_eq!(accuracies, ["0.500", "0.667", "0.000"]);
        assert_eq!(tables[1].get("N", "nouns"), Some("0.667"));

        let report = compare_growth(&training, &test, &[1, 9], &entrants).unwrap();
        let unknown = report.tables().last().unwrap();
        assert_eq!(["2", "3"].map(|size| unknown.get(size, "nouns").unwrap()), ["0.500", "0.000"]);
    }
}
