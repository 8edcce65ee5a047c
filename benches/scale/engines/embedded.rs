use std::path::Path;

use anyhow::{Error, Result};
use thedal::{Index, IndexWriter, Searcher, Thedal};

use super::Search;

pub fn index(corpus: &Path, folder: &str) -> Result<()> {
    let mut writer = IndexWriter::open(folder)?;
    for document in thedal::ingest::read([corpus])? {
        writer.add(&document?)?;
    }
    Ok(writer.commit().map(drop)?)
}

pub fn open(folder: &str) -> Result<Search> {
    Ok(ranking(Index::open(folder)?))
}

pub fn ranking(searcher: impl Searcher + 'static) -> Search {
    Box::new(move |query, limit| {
        Ok(searcher.rank(&query.weighted, limit).map_err(Error::from_boxed)?.len())
    })
}

pub fn whole(folder: &str) -> Result<Search> {
    let thedal = Thedal::open(folder)?;
    Ok(Box::new(move |query, limit| Ok(thedal.search(&query.text, limit)?.len())))
}
