use thedal_core::{FileError, StageError};

/// Why a query could not be answered, or a pipeline not be set up.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The query is past [`Thedal::MAX_QUERY_BYTES`](crate::Thedal::MAX_QUERY_BYTES).
    #[error("the query has {0} bytes, and the limit is {limit}", limit = crate::Thedal::MAX_QUERY_BYTES)]
    QueryTooLong(usize),
    /// The analyser refused the query: it is empty, say, or in an unknown script.
    #[error("{0}")]
    Query(StageError),
    /// The translator or searcher failed.
    #[error("{0}")]
    Stage(StageError),
    /// A search was asked of a pipeline that was built without documents.
    #[error("there is nothing to search: give the builder an index")]
    NoIndex,
    /// A document, model or configuration file is unreadable or malformed.
    #[error(transparent)]
    File(#[from] FileError),
    /// The index could not be opened or built.
    #[error(transparent)]
    Index(#[from] thedal_index::Error),
    /// A recording holds no speech or none that is recognised, or the recogniser failed.
    #[cfg(feature = "speech")]
    #[error(transparent)]
    Speech(#[from] thedal_speech::Error),
    /// Topics or hits do not make a valid run.
    #[error(transparent)]
    Eval(#[from] thedal_eval::Error),
    /// A run could not be written.
    #[error("cannot write the run: {0}")]
    Write(std::io::Error),
}
