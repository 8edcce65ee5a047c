//! Indexes of format 1, whose words are in tantivy's postings. They are indexed again from their
//! stored text: in memory for a reader, and in place for a writer.

use std::fs;
use std::path::{Path, PathBuf};

use tantivy::directory::INDEX_WRITER_LOCK;
use tantivy::schema::{
    FAST, IndexRecordOption, STORED, STRING, Schema, TextFieldIndexing, TextOptions,
};
use tantivy::{Directory, SegmentReader, TantivyDocument};

use crate::checked::CheckedDirectory;
use crate::manifest::{MANAGED, META};
use crate::{Error, Index, IndexWriter, schema};

/// Where the new index is built, inside the old one's folder.
pub const WORKSHOP: &str = ".upgrade";

pub fn schema_1() -> Schema {
    let indexing = TextFieldIndexing::default()
        .set_tokenizer("thedal-english")
        .set_index_option(IndexRecordOption::WithFreqsAndPositions);
    let mut schema = Schema::builder();
    schema.add_text_field("id", STRING | STORED | FAST);
    schema.add_text_field("words", TextOptions::default().set_indexing_options(indexing) | STORED);
    schema.add_text_field("metadata", STORED);
    schema.add_text_field("filters", STRING);
    schema.build()
}

pub fn in_memory(path: &Path, directory: &CheckedDirectory) -> Result<Index, Error> {
    copy(path, directory, IndexWriter::in_memory()?)
}

/// The old index stays whole until the last rename, which makes the new one whole. Its files are
/// then [leftovers](crate::leftovers).
pub fn in_place(path: &Path, directory: &CheckedDirectory) -> Result<(), Error> {
    let _lock = directory.acquire_lock(&INDEX_WRITER_LOCK).map_err(|it| Error::lock(path, it))?;
    let workshop = path.join(WORKSHOP);
    _ = fs::remove_dir_all(&workshop);
    let moved = IndexWriter::open(&workshop)
        .and_then(|writer| copy(path, directory, writer).map(drop))
        .and_then(|()| move_index(&workshop, path, directory));
    _ = fs::remove_dir_all(&workshop);
    moved
}

fn move_index(from: &Path, to: &Path, directory: &CheckedDirectory) -> Result<(), Error> {
    let rename = |name: &Path| fs::rename(from.join(name), to.join(name));
    for entry in from.read_dir()? {
        let name = PathBuf::from(entry?.file_name());
        if name != Path::new(META) && !name.to_string_lossy().starts_with('.') {
            rename(&name)?;
        }
    }
    for name in [MANAGED, META] {
        rename(Path::new(name))?;
        directory.sync_directory()?;
    }
    Ok(())
}

fn copy(
    path: &Path,
    directory: &CheckedDirectory,
    mut writer: IndexWriter,
) -> Result<Index, Error> {
    let damaged = |cause: tantivy::TantivyError| Error::damaged(path, cause);
    let old = tantivy::Index::open(directory.plain().box_clone()).map_err(damaged)?;
    if let Some(file) = old.validate_checksum().map_err(damaged)?.iter().min() {
        return Err(Error::damaged(path, format!("{} fails its checksum", file.display())));
    }
    for segment in old.searchable_segments().map_err(damaged)? {
        let segment = SegmentReader::open(&segment).map_err(damaged)?;
        for stored in segment.get_store_reader(1)?.iter::<TantivyDocument>(segment.alive_bitset()) {
            writer.add(&schema::from_stored(&stored.map_err(damaged)?))?;
        }
    }
    writer.commit()
}
