//! Files in, documents out.
//!
//! [`read`] streams the [`Document`]s of TREC, JSON Lines, CSV and plain text files, gzipped or
//! not, and of the folders that hold them. A [`Reader`] does the same with settings.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let news = folder.path();
//! use std::fs;
//!
//! fs::write(news.join("ap880212"), "<DOC><DOCNO>n1</DOCNO><TEXT>Ports shut</TEXT></DOC>")?;
//! fs::write(news.join("farms.csv"), "id,text,category\n7,Loans waived,farming")?;
//! fs::write(news.join("photo.png"), b"\x89PNG\0")?;
//! fs::write(news.join("rain.txt"), "Rain in Mumbai\n\nTrains were cancelled.")?;
//!
//! let mut documents = thedal_ingest::read([news])?;
//! let progress = documents.progress();
//! let mut ids = Vec::new();
//! for document in &mut documents {
//!     ids.push(document?.id);
//!     eprintln!("{} of {} bytes", progress.bytes_read(), progress.total_bytes());
//! }
//! assert_eq!(ids, ["n1", "7", "rain.txt"]);
//! assert!(documents.passed_over()[0].path().ends_with("photo.png"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Format | Told by | Holds |
//! |---|---|---|
//! | JSON Lines | `.jsonl`, `.ndjson`, `.json` | Objects with `id`, `text` and perhaps `title` |
//! | CSV, TSV | `.csv`, `.tsv`, `.tab` | Columns of those names, or `id<TAB>text` lines |
//! | TREC, FIRE | A first `<DOC>` | `<DOCNO>`, `<TEXT>` and perhaps `<TITLE>` |
//! | Plain text | `.txt`, `.md`, no extension | One document, whose id is its path in the folder |
//!
//! Other usual names, such as `_id` and `body`, work too. Further fields become metadata.

mod documents;
mod format;
mod json;
mod listing;
mod markup;
mod plain;
mod progress;
mod record;
mod table;
mod trec;
mod window;

pub use documents::{Documents, Reader, read};
pub use progress::Progress;
pub use thedal_core::{Document, FileError};

/// The most that one document may take up in its file, once unzipped and in UTF-8: 16 MiB.
pub const MAX_DOCUMENT_BYTES: usize = 16 << 20;
