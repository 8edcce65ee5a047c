//! Translators by mean average precision, against searching in English.

use std::path::Path;
use std::time::Instant;

use thedal::eval::{Evaluator, Qrels, Topic, TopicField};
use thedal::translate::{HybridTranslator, LetterTable, WordByWord};
use thedal::{Builder, Document, Index, Thedal};

use crate::{Plot, Report, Result, Table};

const LANGUAGES: [&str; 3] = ["ta", "hi", "ne"];

/// A folder with `docs.jsonl`, topics in `SET.LANGUAGE.tsv` and judgements in `SET.qrels`.
#[derive(Debug)]
pub struct Collection<'a> {
    folder: &'a Path,
    pub(crate) index: Index,
}

impl<'a> Collection<'a> {
    /// Indexes the documents in memory.
    pub fn open(folder: &'a Path) -> Result<Self> {
        let documents = read_documents(&folder.join("docs.jsonl"))?;
        Ok(Self { folder, index: Index::from_documents(documents)? })
    }

    /// The pipeline, searching this collection.
    pub fn searched_by(&self, pipeline: Builder) -> Thedal {
        pipeline.index(self.index.clone()).build()
    }

    /// MAP at 1,000 hits. A topic without hits scores 0.
    pub fn map(&self, thedal: &Thedal, set: &str, language: &str) -> Result<f64> {
        let topics = Topic::read_all(self.folder.join(format!("{set}.{language}.tsv")))?;
        self.map_of(thedal, set, &topics)
    }

    /// The same for other wordings of a set's topics.
    pub fn map_of(&self, thedal: &Thedal, set: &str, topics: &[Topic]) -> Result<f64> {
        let run = thedal.run(set, topics, &[TopicField::Title], 1000)?.run;
        let qrels = Qrels::read(self.folder.join(format!("{set}.qrels")))?;
        let evaluation = Evaluator::new(["map"])?.all_judged_topics(true).evaluate(&qrels, &run)?;
        Ok(evaluation.mean("map").unwrap_or(0.0))
    }

    /// MAP for the `title` and `desc` topics of Tamil, Hindi and Nepali, in that order.
    pub fn news_maps(&self, thedal: &Thedal) -> Result<Vec<f64>> {
        let runs =
            LANGUAGES.into_iter().flat_map(|language| ["title", "desc"].map(|set| (set, language)));
        runs.map(|(set, language)| self.map(thedal, set, language)).collect()
    }
}

/// Makes a pipeline afresh for each collection.
pub type Contender<'a> = (&'a str, &'a dyn Fn() -> Builder);

/// Compares the built-in translators.
pub fn run(data: &Path) -> Result<Report> {
    compare(
        data,
        &[
            ("Word by word", &|| Thedal::builder().translator(WordByWord::default())),
            ("Default, letter table only", &|| Thedal::builder().transliterator(None, LetterTable)),
            ("Without related words", &|| {
                Thedal::builder().translator(HybridTranslator::default().without_related_words())
            }),
            ("Default", &Thedal::builder),
        ],
    )
}

/// Compares the default with the pretrained models, which it fetches if need be.
#[cfg(feature = "neural")]
pub fn run_neural(data: &Path) -> Result<Report> {
    let models = thedal::Neural::load()?;
    let neural = || Thedal::builder().neural(models.clone());
    let mut report = compare(data, &[("Default", &Thedal::builder), ("Neural", &neural)])?;
    report.table("Milliseconds a query, with no passage remembered", times(data, &neural)?);
    Ok(report)
}

/// Times searches for a sample of the news topics, each with a new pipeline.
pub fn times(data: &Path, pipeline: &dyn Fn() -> Builder) -> Result<Table> {
    const SAMPLE: usize = 20;
    let folder = data.join("collections/news");
    let news = Collection::open(&folder)?;
    let mut table = Table::new(["Topics", "Median", "90th percentile"]);
    for set in ["title", "desc"] {
        let mut times = Vec::new();
        for (nth, language) in LANGUAGES.iter().enumerate() {
            let topics = Topic::read_all(folder.join(format!("{set}.{language}.tsv")))?;
            for topic in topics.iter().skip(nth).step_by((topics.len() / SAMPLE).max(1)) {
                let (thedal, start) = (news.searched_by(pipeline()), Instant::now());
                thedal.search(&topic.title, 10)?;
                times.push(start.elapsed().as_secs_f64() * 1e3);
            }
        }
        times.sort_by(f64::total_cmp);
        table.scores(
            set,
            [5, 9].map(|tenths| times.get(times.len() * tenths / 10).copied().unwrap_or(f64::NAN)),
        );
    }
    Ok(table)
}

/// Compares pipelines on `collections/news` and `collections/xquad` under the data folder.
pub fn compare(data: &Path, contenders: &[Contender]) -> Result<Report> {
    let folders = ["news", "xquad"].map(|name| data.join("collections").join(name));
    let (news, xquad) = (Collection::open(&folders[0])?, Collection::open(&folders[1])?);
    let runs =
        LANGUAGES.map(|language| ["title", "desc"].map(|set| format!("{language} {set}"))).concat();
    let summary = ["News score", "Of English", "xquad hi"].map(String::from);
    let mut table = Table::new(["Pipeline".to_owned()].iter().chain(&runs).chain(&summary));
    let mut plot = Plot::bars("News topics", "MAP", &runs);

    let plain = news.searched_by(Thedal::builder());
    let english =
        [news.map(&plain, "title", "en")?, news.map(&plain, "desc", "en")?].repeat(LANGUAGES.len());
    let english_xquad = xquad.map(&xquad.searched_by(Thedal::builder()), "question", "en")?;
    let mut rows = vec![("English topics", english.clone(), english_xquad)];
    for (name, pipeline) in contenders {
        let questions = xquad.map(&xquad.searched_by(pipeline()), "question", "hi")?;
        rows.push((name, news.news_maps(&news.searched_by(pipeline()))?, questions));
    }
    for (name, maps, questions) in rows {
        table.scores(
            name,
            maps.iter().copied().chain([mean(&maps), mean(&maps) / mean(&english), questions]),
        );
        plot = plot.series(name, maps);
    }

    let mut report = Report::new("Retrieval");
    report.text("MAP at 1,000 hits, with each topic's language detected. The news score is the mean of the six news runs.");
    report.table("MAP", table);
    report.plot(plot);
    Ok(report)
}

pub(crate) fn read_documents(path: &Path) -> Result<Vec<Document>> {
    Ok(thedal::ingest::read([path])?.collect::<std::result::Result<_, _>>()?)
}

pub(crate) fn mean(figures: &[f64]) -> f64 {
    figures.iter().sum::<f64>() / figures.len() as f64
}
