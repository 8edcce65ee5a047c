use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use tantivy::directory::MmapDirectory;
use tantivy::fieldnorm::FieldNormReader;
use tantivy::schema::IndexRecordOption;
use tantivy::{Directory, DocAddress, DocSet, ReloadPolicy, TERMINATED};
use thedal_core::envelope::Bytes;
use thedal_core::{Document, Hit, StageError, Vocabulary, WeightedQuery};

use crate::manifest::Manifest;
use crate::plan::Plan;
use crate::{Bm25, Error, IndexWriter, Searcher, explain, ranking, schema};

/// An index of up to this many bytes is read whole when it opens, which takes a few milliseconds.
const CHECKED_ON_OPENING: u64 = 32 << 20;

/// The documents as they stood at one commit. Cheap to clone; open it again to see later commits.
#[derive(Clone)]
pub struct Index {
    pub(crate) path: PathBuf,
    pub(crate) searcher: tantivy::Searcher,
    pub(crate) manifest: Manifest,
    vocabulary: Vocabulary,
    mean_length: f32,
    bm25: Bm25,
}

impl Index {
    /// Opens the index in a folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        if !holds_index(path) {
            return Err(Error::Missing(path.to_owned()));
        }
        let directory = MmapDirectory::open(path).map_err(tantivy::TantivyError::from)?;
        let index = Self::load(path, &directory)?;
        if index.manifest.generation == 0 {
            return Err(Error::Missing(path.to_owned()));
        }
        let sizes = path.read_dir()?.filter_map(|entry| Some(entry.ok()?.metadata().ok()?.len()));
        if sizes.sum::<u64>() <= CHECKED_ON_OPENING {
            index.check()?;
        }
        Ok(index)
    }

    /// Indexes the documents in memory.
    pub fn from_documents(documents: impl IntoIterator<Item = Document>) -> Result<Self, Error> {
        let mut writer = IndexWriter::in_memory()?;
        for document in documents {
            writer.add(&document)?;
        }
        writer.commit()
    }

    /// Scores with other settings. They are not stored.
    #[must_use]
    pub fn with_bm25(mut self, bm25: Bm25) -> Self {
        self.bm25 = bm25;
        self
    }

    /// How many documents there are.
    pub fn len(&self) -> u64 {
        self.searcher.num_docs()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The whole document with this id.
    pub fn get(&self, id: &str) -> Result<Option<Document>, Error> {
        let term = schema::id_term(id);
        for (segment, ordinal) in self.searcher.segment_readers().iter().zip(0..) {
            let ids = segment.inverted_index(schema::ID)?;
            let Some(mut found) = ids.read_postings(&term, IndexRecordOption::Basic)? else {
                continue;
            };
            while found.doc() != TERMINATED {
                if !segment.is_deleted(found.doc()) {
                    return self.stored(DocAddress::new(ordinal, found.doc())).map(Some);
                }
                found.advance();
            }
        }
        Ok(None)
    }

    /// Reads every file and compares it with its checksum.
    pub fn check(&self) -> Result<(), Error> {
        let mismatches = self.searcher.index().validate_checksum();
        match mismatches.map_err(|cause| damaged(&self.path, cause))?.iter().min() {
            Some(file) => {
                Err(damaged(&self.path, format!("{} fails its checksum", file.display())))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn load(path: &Path, directory: &dyn Directory) -> Result<Self, Error> {
        let engine =
            tantivy::Index::open(directory.box_clone()).map_err(|cause| damaged(path, cause))?;
        loop {
            let manifest = read_manifest(path, &engine)?;
            let loaded = Self::load_commit(path, directory, &engine, manifest.clone());
            // A commit in the meantime may have paired other documents with this vocabulary.
            if read_manifest(path, &engine)? == manifest {
                return loaded.map_err(|cause| damaged(path, cause));
            }
        }
    }

    fn load_commit(
        path: &Path,
        directory: &dyn Directory,
        engine: &tantivy::Index,
        manifest: Manifest,
    ) -> Result<Self, StageError> {
        let vocabulary = if manifest.generation == 0 {
            Vocabulary::default()
        } else {
            let bytes = directory.open_read(&manifest.vocabulary_file())?.read_bytes()?;
            Vocabulary::from_bytes(Bytes::from_owner(bytes))?
        };
        let reader = engine.reader_builder().reload_policy(ReloadPolicy::Manual).try_into()?;
        let searcher: tantivy::Searcher = reader.searcher();
        // tantivy's own total counts deleted documents, which would tie scores to the index's past.
        let mut total_length = 0;
        for segment in searcher.segment_readers() {
            let lengths = segment.get_fieldnorms_reader(schema::WORDS)?;
            let alive = (0..segment.max_doc()).filter(|&doc| !segment.is_deleted(doc));
            let length =
                |doc| u64::from(FieldNormReader::id_to_fieldnorm(lengths.fieldnorm_id(doc)));
            total_length += alive.map(length).sum::<u64>();
        }
        let mean_length = (total_length as f64 / searcher.num_docs().max(1) as f64) as f32;
        Ok(Self {
            path: path.to_owned(),
            searcher,
            manifest,
            vocabulary,
            mean_length,
            bm25: Bm25::default(),
        })
    }

    fn stored(&self, address: DocAddress) -> Result<Document, Error> {
        Ok(schema::from_stored(&self.searcher.doc(address)?))
    }

    fn plan<'q>(&self, query: &'q WeightedQuery) -> Result<Plan<'q>, Error> {
        Plan::new(query, &self.searcher, self.bm25.length_norms(self.mean_length))
    }
}

impl Searcher for Index {
    fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    fn search(&self, query: &WeightedQuery, limit: usize) -> Result<Vec<Hit>, StageError> {
        let plan = self.plan(query)?;
        let mut explainer = explain::Explainer::new(&plan);
        let ranked = ranking::best(&plan, &self.searcher, limit)?;
        let hits = ranked
            .into_iter()
            .map(|found| Ok(explainer.hit(self.stored(found.address)?, found.score)));
        hits.collect()
    }

    fn rank(&self, query: &WeightedQuery, limit: usize) -> Result<Vec<Hit>, StageError> {
        let ranked = ranking::best(&self.plan(query)?, &self.searcher, limit)?;
        Ok(ranked.into_iter().map(|found| Hit::new(found.id, found.score)).collect())
    }

    fn document(&self, id: &str) -> Result<Document, StageError> {
        Ok(self.get(id)?.ok_or_else(|| format!("the index has no document {id:?}"))?)
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Index({} documents at {})", self.len(), self.path.display())
    }
}

pub(crate) fn holds_index(path: &Path) -> bool {
    path.join("meta.json").exists() && path.join(".managed.json").exists()
}

fn read_manifest(path: &Path, engine: &tantivy::Index) -> Result<Manifest, Error> {
    let commit = engine.load_metas().map_err(|cause| damaged(path, cause))?;
    if let Some(found) = commit.payload.as_deref().and_then(Manifest::unknown_part) {
        return Err(Error::Newer { path: path.to_owned(), found });
    }
    if commit.schema != schema::schema() {
        return Err(Error::Occupied(path.to_owned()));
    }
    match commit.payload {
        Some(payload) => serde_json::from_str(&payload).map_err(|cause| damaged(path, cause)),
        None => Ok(Manifest::new(0)),
    }
}

fn damaged(path: &Path, cause: impl Display) -> Error {
    Error::Damaged { path: path.to_owned(), cause: cause.to_string() }
}
