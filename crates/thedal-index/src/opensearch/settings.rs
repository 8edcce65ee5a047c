use std::path::PathBuf;

use serde_json::{Value, json};
use thedal_core::WeightedQuery;

use super::{mapping, query};
use crate::{Bm25, Error};

/// How an index is made and loaded. All but the connections apply only when it is created.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct IndexSettings {
    pub(super) shards: Option<u32>,
    pub(super) replicas: Option<u32>,
    pub(super) bm25: Bm25,
    pub(super) connections: usize,
}

impl Default for IndexSettings {
    fn default() -> Self {
        Self { shards: None, replicas: None, bm25: Bm25::default(), connections: 2 }
    }
}

impl IndexSettings {
    /// Splits the index into this many shards, in place of the cluster's default.
    pub fn with_shards(self, shards: u32) -> Self {
        Self { shards: Some(shards), ..self }
    }

    /// Keeps this many more copies of each shard, in place of the cluster's default.
    pub fn with_replicas(self, replicas: u32) -> Self {
        Self { replicas: Some(replicas), ..self }
    }

    /// Scores with these settings. OpenSearch keeps them with the index, so no query can differ.
    pub fn with_bm25(self, bm25: Bm25) -> Self {
        Self { bm25, ..self }
    }

    /// Sends this many batches at a time: 2 by default, and from 1 to 64.
    pub fn with_connections(self, connections: usize) -> Self {
        Self { connections: connections.clamp(1, 64), ..self }
    }
}

/// How an index is searched. One that Thedal made needs no fields named.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct SearchSettings {
    pub(super) text: Vec<String>,
    pub(super) title: Option<String>,
    pub(super) id: Option<String>,
    pub(super) sample: u64,
    pub(super) max_clauses: usize,
    pub(super) cache: Option<PathBuf>,
}

impl Default for SearchSettings {
    fn default() -> Self {
        Self {
            text: Vec::new(),
            title: None,
            id: None,
            sample: 20_000,
            max_clauses: 1024,
            cache: None,
        }
    }
}

impl SearchSettings {
    /// Searches this field, and any named before it, in place of `text`. A dot leads into an
    /// object or to a subfield.
    pub fn with_text_field(mut self, name: impl Into<String>) -> Self {
        self.text.push(name.into());
        self
    }

    /// Takes titles from this field in place of `title`, and searches it too.
    pub fn with_title_field(self, name: impl Into<String>) -> Self {
        Self { title: Some(name.into()), ..self }
    }

    /// Takes ids from this field in place of `_id`.
    pub fn with_id_field(self, name: impl Into<String>) -> Self {
        Self { id: Some(name.into()), ..self }
    }

    /// Learns the words of an index that has no stored vocabulary from about this many documents,
    /// chosen at random: 20,000 by default. Reading stops after a second for each 2,000.
    pub fn with_sample(self, documents: u64) -> Self {
        Self { sample: documents, ..self }
    }

    /// Leaves out a query's weakest alternatives until it has this many clauses: 1,024 by default,
    /// as `indices.query.bool.max_clause_count` is.
    pub fn with_max_clauses(self, clauses: usize) -> Self {
        Self { max_clauses: clauses, ..self }
    }

    /// Keeps a copy of a large stored vocabulary under this folder, so that it is fetched only
    /// when it has changed.
    pub fn with_cache(self, folder: impl Into<PathBuf>) -> Self {
        Self { cache: Some(folder.into()), ..self }
    }

    /// The body of a `_search` request over these fields, made without asking any server. Filters
    /// are written for an index that Thedal made. [`RemoteIndex::request`] fits both to the index.
    ///
    /// [`RemoteIndex::request`]: super::RemoteIndex::request
    pub fn request(&self, query: &WeightedQuery) -> Result<Value, Error> {
        let fields: Vec<_> = self.text_fields().into_iter().chain(self.title.clone()).collect();
        let clauses = query::clauses(query, None, fields.len(), self.max_clauses)?;
        let filters = query.filters.iter().map(mapping::filter).collect();
        Ok(json!({ "query": query::to_json(&clauses, &fields, filters, false) }))
    }

    pub(super) fn text_fields(&self) -> Vec<String> {
        if self.text.is_empty() { vec![mapping::TEXT.to_owned()] } else { self.text.clone() }
    }
}
