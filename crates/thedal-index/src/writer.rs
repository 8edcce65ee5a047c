use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use tantivy::directory::error::LockError;
use tantivy::directory::{MmapDirectory, RamDirectory};
use tantivy::{Directory, TantivyError};
use thedal_core::{Document, WordCounts};

use crate::index::holds_index;
use crate::manifest::Manifest;
use crate::tokenizer::CountingTokenizer;
use crate::{Error, Index, Searcher, schema};

const MAX_ID_BYTES: usize = 4096;
const MEMORY_PER_THREAD: usize = 128 << 20;
const MAX_THREADS: usize = 4;

/// What [`IndexWriter::add`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Added {
    /// The id is new.
    New,
    /// It replaced a document of an earlier commit.
    Replaced,
    /// It replaced a document that this writer added, so the input may repeat an id by mistake.
    Repeated,
}

/// A batch of changes. Searches see all of it after [`commit`](Self::commit), and none of it if
/// the writer is dropped or the process dies.
pub struct IndexWriter {
    directory: Box<dyn Directory>,
    engine: tantivy::IndexWriter,
    before: Index,
    /// The ids that this batch has touched, and whether each now has a document.
    touched: FxHashMap<Box<str>, bool>,
    added_words: Arc<Mutex<WordCounts>>,
    removed_words: WordCounts,
}

impl IndexWriter {
    /// Opens the index in a folder, or starts one if the folder is new or empty.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let exists = holds_index(path);
        if !exists {
            let is_visible =
                |entry: std::fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
            if path.exists()
                && !path.read_dir().is_ok_and(|entries| !entries.flatten().any(is_visible))
            {
                return Err(Error::Occupied(path.to_owned()));
            }
            std::fs::create_dir_all(path)
                .map_err(|cause| Error::Storage(format!("{}: {cause}", path.display())))?;
        }
        Self::start(path, Box::new(MmapDirectory::open(path).map_err(TantivyError::from)?), exists)
    }

    /// Starts an index that lives only in memory.
    pub fn in_memory() -> Result<Self, Error> {
        Self::start(Path::new("memory"), Box::new(RamDirectory::create()), false)
    }

    fn start(path: &Path, directory: Box<dyn Directory>, exists: bool) -> Result<Self, Error> {
        if !exists {
            tantivy::Index::open_or_create(directory.box_clone(), schema::schema())?;
        }
        let index = Index::load(path, &*directory)?.searcher.index().clone();
        let added_words = Arc::default();
        index
            .tokenizers()
            .register(schema::TOKENIZER, CountingTokenizer::new(Arc::clone(&added_words)));
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
        let engine = match index.writer_with_num_threads(threads, threads * MEMORY_PER_THREAD) {
            Err(TantivyError::LockFailure(LockError::LockBusy, _)) => {
                Err(Error::Locked(path.to_owned()))
            }
            opened => Ok(opened?),
        }?;
        // Loaded again under the lock, since another writer may have just finished.
        let before = Index::load(path, &*directory)?;
        let (touched, removed_words) = Default::default();
        Ok(Self { directory, engine, before, touched, added_words, removed_words })
    }

    /// Adds the document, in place of any with the same id.
    pub fn add(&mut self, document: &Document) -> Result<Added, Error> {
        if document.id.is_empty() || document.id.len() > MAX_ID_BYTES {
            let bytes = document.id.len();
            return Err(Error::Invalid(format!(
                "a document id needs 1 to {MAX_ID_BYTES} bytes, not {bytes}"
            )));
        }
        let displaced = self.displace(&document.id, true)?;
        self.engine.add_document(schema::to_stored(document))?;
        Ok(displaced)
    }

    /// Deletes the document with this id. False if there is none.
    pub fn delete(&mut self, id: &str) -> Result<bool, Error> {
        Ok(self.displace(id, false)? != Added::New)
    }

    /// Removes whatever document has the id, and notes whether another takes its place.
    fn displace(&mut self, id: &str, refilled: bool) -> Result<Added, Error> {
        let displaced = match self.touched.insert(id.into(), refilled) {
            Some(true) => Added::Repeated,
            Some(false) => Added::New,
            None => self.before.get(id)?.map_or(Added::New, |old| {
                schema::searched(&old).for_each(|part| self.removed_words.add_text(part));
                Added::Replaced
            }),
        };
        if displaced != Added::New {
            self.engine.delete_term(schema::id_term(id));
        }
        Ok(displaced)
    }

    /// Makes all the changes at once, and returns the index as it now stands.
    pub fn commit(mut self) -> Result<Index, Error> {
        // Preparing ends the indexing threads, which hands in their counts.
        let mut commit = self.engine.prepare_commit()?;
        let mut words =
            std::mem::take(&mut *self.added_words.lock().unwrap_or_else(PoisonError::into_inner));
        words.add_vocabulary(self.before.vocabulary());
        words.subtract(&self.removed_words);

        let manifest = Manifest::new(self.before.manifest.generation + 1);
        self.directory
            .atomic_write(&manifest.vocabulary_file(), words.to_vocabulary().as_bytes())?;
        commit.set_payload(&serde_json::to_string(&manifest).map_err(std::io::Error::from)?);
        commit.commit()?;

        // An open index keeps its files from being collected.
        let (path, old_vocabulary) =
            (self.before.path.clone(), self.before.manifest.vocabulary_file());
        drop(self.before);
        self.engine.garbage_collect_files().wait()?;
        self.engine.wait_merging_threads()?;
        // The commit stands even if this fails, as it does when there was no earlier vocabulary.
        _ = self.directory.delete(&old_vocabulary);
        Index::load(&path, &*self.directory)
    }
}
