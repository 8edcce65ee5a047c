//! Trains the built-in name finders from open parallel text, which has no labels of its own.
//!
//! ```sh
//! cargo run --release -p thedal-nlp --example name_models -- DATA/parallel/open crates
//! ```

mod english;
mod lists;
mod project;
mod sound;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use english::English;
use lists::Lists;
use thedal_core::envelope::write_atomically;
use thedal_core::{StageError, TextFile};
use thedal_learn::CrfLearner;
use thedal_nlp::names::SpanNameFinder;
use thedal_nlp::spans::{Rules, Training};

type Result<T> = std::result::Result<T, StageError>;
/// Native text and its English.
type Pairs = Vec<(String, String)>;

const TABLES: [(&str, &str); 3] = [
    ("ta", include_str!("../../tables/ta/names.txt")),
    ("hi", include_str!("../../tables/hi/names.txt")),
    ("ne", include_str!("../../tables/ne/names.txt")),
];

/// The penalties are heavy because the labels are noisy and the model must be small.
const LEARNER: CrfLearner =
    CrfLearner { epochs: 6, rate: 0.1, l1: 2.0, l2: 2.0, dropout: 0.3, prune: 0.02 };

/// One language's data.
struct Sources {
    sentences: Pairs,
    glosses: Pairs,
    places: Pairs,
    titles: Pairs,
}

impl Sources {
    fn read(data: &Path, language: &str) -> Result<Self> {
        let read = |kind: &str, sets: &[&str]| -> Result<Pairs> {
            let (mut pairs, mut line) = (Pairs::new(), String::new());
            let paths = sets.iter().map(|set| data.join(format!("{set}/{kind}.{language}.tsv.gz")));
            // Most data sets lack one language or another, but none of the folders may be missing.
            for path in paths.filter(|path| path.exists() || !path.with_file_name("").exists()) {
                let mut file = TextFile::open(path)?;
                while file.read_line(&mut line)? {
                    pairs.extend(line.split_once('\t').map(|(a, b)| (a.into(), b.into())));
                }
            }
            Ok(pairs)
        };
        let mut translations: BTreeMap<String, String> = BTreeMap::new();
        for (native, english) in read("sentences", &["joshua", "multiner", "flores-v1", "mlqe-pe"])?
        {
            translations.entry(native).or_default().extend([&english, " "]);
        }
        let mut places = read("names", &["geonames"])?;
        // CLDR lists the territories, and then the languages from Afar on.
        places.extend(read("words", &["cldr"])?.into_iter().take_while(|(_, name)| name != "Afar"));
        Ok(Self {
            sentences: translations.into_iter().collect(),
            glosses: read("words", &["wiktionary", "pavlick"])?,
            titles: read("titles", &["wikidict"])?,
            places,
        })
    }
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [data, crates] = &arguments[..] else {
        return Err("give the folder of open parallel data, then that of the model crates".into());
    };
    let sources = TABLES.iter().map(|(language, _)| Sources::read(data, language));
    let sources = sources.collect::<Result<Vec<_>>>()?;

    let mut english = English::default();
    for Sources { sentences, titles, places, .. } in &sources {
        sentences.iter().chain(titles).for_each(|(_, text)| english.count_cases(text));
        english.places.extend(places.iter().map(|(_, name)| name.clone()));
    }
    let common: Vec<_> = sources.iter().map(|own| lists::common_words(own, &english)).collect();
    let lists = sources.iter().zip(&common).map(|(own, common)| Lists::new(own, &english, common));
    let lists: Vec<_> = lists.collect();
    for lists in &lists {
        english.places.extend(lists.english_places.iter().cloned());
        english.persons.extend(lists.english_persons.iter().cloned());
    }

    for (at, (language, table)) in TABLES.into_iter().enumerate() {
        let mined = Rules::parse(&lists[at].table())?;
        // A common word may look like a listed name with an ending, unless it is listed itself.
        let probe = mined.clone().extended(table)?;
        let written = Rules::parse(table)?;
        let finds = |rules: &Rules, word: &str| !rules.find(&[word], &[]).is_empty();
        let is_mistaken = |word: &&String| finds(&probe, word) && !finds(&written, word);
        let mistaken = lists::section("COMMON", common[at].iter().filter(is_mistaken));
        let rules = mined.extended(&mistaken)?.extended(table)?;

        if language != "ta" {
            // There is too little Hindi text for a CRF, and no labelled Nepali to judge one by.
            save(crates, language, &SpanNameFinder::from_rules(rules))?;
            continue;
        }
        let mut rng = fastrand::Rng::with_seed(0);
        let project = |pair| project::project(pair, &english, &common[at], &rules, &mut rng);
        let sentences: Vec<_> = sources[at].sentences.iter().map(project).collect();
        let training = Training { rules, learner: Some(LEARNER), ..Training::default() };
        save(crates, language, &SpanNameFinder::train(&sentences, &training)?)?;
    }
    Ok(())
}

fn save(crates: &Path, language: &str, finder: &SpanNameFinder) -> Result<()> {
    let path = crates.join(format!("thedal-model-{language}/data/names.bin"));
    write_atomically(&path, finder.as_bytes())?;
    eprintln!("Wrote {} ({} kB).", path.display(), finder.as_bytes().len() / 1000);
    Ok(())
}
