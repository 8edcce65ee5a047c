//! The queries, translated once for all engines.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use thedal::core::english;
use thedal::eval::Topic;
use thedal::{Thedal, WeightedQuery};

/// No more than this many topics of a language and kind, evenly spread, as slow peers take long.
const MOST: usize = 60;

#[derive(Serialize, Deserialize)]
pub struct Query {
    /// `title` or `desc`.
    pub kind: String,
    pub text: String,
    pub weighted: WeightedQuery,
    /// The same as a bag of weighted words, which is the quickest form for tantivy and the only one
    /// for bm25s. It spares them phrases, stop words and the choice of a best alternative.
    pub words: BTreeMap<String, f32>,
}

/// The documents to generate from, and each file of topics with its kind: the news collection
/// under `THEDAL_DATA`, or else the fixtures.
pub fn sources() -> (PathBuf, Vec<(&'static str, PathBuf)>) {
    let languages = ["ta", "hi", "ne"];
    let Some(data) = std::env::var_os("THEDAL_DATA") else {
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures");
        let topics = languages.map(|tag| ("title", fixtures.join(format!("topics/{tag}.tsv"))));
        return (fixtures.join("news"), topics.into());
    };
    let news = Path::new(&data).join("collections/news");
    let topics = |kind| languages.map(|tag| (kind, news.join(format!("{kind}.{tag}.tsv"))));
    (news.join("docs.jsonl"), ["title", "desc"].map(topics).concat())
}

pub fn translate(thedal: &Thedal) -> Result<Vec<Query>> {
    let mut queries = Vec::new();
    for (kind, file) in sources().1 {
        let topics = Topic::read_all(file)?;
        let count = topics.len().min(MOST);
        for nth in 0..count {
            let text = topics[nth * topics.len() / count].title.clone();
            let weighted = thedal.translate(&text)?.query;
            queries.push(Query { kind: kind.to_owned(), text, words: bag(&weighted), weighted });
        }
    }
    queries.retain(|query| !query.words.is_empty());
    Ok(queries)
}

fn bag(query: &WeightedQuery) -> BTreeMap<String, f32> {
    let mut words = BTreeMap::new();
    for concept in &query.concepts {
        for way in &concept.alternatives {
            let folded = english::words(&way.term).map(|span| english::fold(&way.term[span]));
            for word in folded.filter(|word| !english::is_stop_word(word)) {
                let weight: &mut f32 = words.entry(word.into_owned()).or_default();
                *weight = weight.max(concept.weight * way.weight.sqrt());
            }
        }
    }
    words
}
