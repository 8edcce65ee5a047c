//! tantivy as its documentation sets it up: `en_stem`, positions, stored text and its own BM25.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::Result;
use tantivy::collector::{Count, TopDocs};
use tantivy::query::{BooleanQuery, BoostQuery, Query, TermQuery};
use tantivy::schema::{IndexRecordOption, STORED, STRING, Schema, TextFieldIndexing, TextOptions};
use tantivy::{Index, TantivyDocument, Term};
use thedal::core::english;

use super::Search;

/// As much as Thedal gives each thread.
const MEMORY_PER_THREAD: usize = 128 << 20;

pub fn index(corpus: &Path, folder: &str) -> Result<()> {
    let indexing = TextFieldIndexing::default()
        .set_tokenizer("en_stem")
        .set_index_option(IndexRecordOption::WithFreqsAndPositions);
    let mut schema = Schema::builder();
    schema.add_text_field("id", STRING | STORED);
    schema.add_text_field("text", TextOptions::default().set_indexing_options(indexing) | STORED);
    let schema = schema.build();
    std::fs::create_dir_all(folder)?;
    let threads = std::thread::available_parallelism()?.get().min(4);
    let mut writer = Index::create_in_dir(folder, schema.clone())?
        .writer_with_num_threads(threads, threads * MEMORY_PER_THREAD)?;
    for line in BufReader::new(File::open(corpus)?).lines() {
        writer.add_document(TantivyDocument::parse_json(&schema, &line?)?)?;
    }
    writer.commit()?;
    Ok(writer.wait_merging_threads()?)
}

/// A union of boosted terms. Counting the matches turns off block-max WAND, which is many times
/// slower than plain scoring with so many terms. It fetches no ids.
pub fn open(folder: &str) -> Result<Search> {
    let index = Index::open_in_dir(folder)?;
    let (text, searcher) = (index.schema().get_field("text")?, index.reader()?.searcher());
    Ok(Box::new(move |query, limit| {
        let terms = query.words.iter().map(|(word, &weight)| -> Box<dyn Query> {
            let term = Term::from_field_text(text, &english::stem(word));
            let term = TermQuery::new(term, IndexRecordOption::WithFreqs);
            Box::new(BoostQuery::new(Box::new(term), weight))
        });
        let best = (TopDocs::with_limit(limit).order_by_score(), Count);
        Ok(searcher.search(&BooleanQuery::union(terms.collect()), &best)?.0.len())
    }))
}
