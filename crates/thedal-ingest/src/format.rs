//! Choosing a file's parser from its name and its first bytes.

use thedal_core::{Document, FileError};

use crate::json::JsonFile;
use crate::listing::Source;
use crate::table::{self, Layout, Table};
use crate::window::Window;
use crate::{plain, trec};

const JSON_EXTENSIONS: &[&str] = &["jsonl", "ndjson", "json"];
const TABLE_EXTENSIONS: &[&str] = &["csv", "tsv", "tab"];
const TEXT_EXTENSIONS: &[&str] = &["", "txt", "text", "utf8", "md", "markdown", "rst"];
/// How web pages, PDF and RTF start: as text they would be mostly markup.
const MARKUP_STARTS: &[&[u8]] = &[b"<", b"%PDF", b"{\\rtf"];

pub(crate) enum Parser {
    Json(JsonFile),
    Table(Box<Table>),
    Pairs(Window),
    Trec(Window),
    Plain(Window),
}

impl Parser {
    /// The parser for the file, or the reason why it is not a file of documents.
    pub fn choose(source: &Source, mut window: Window) -> Result<Self, FileError> {
        let extension = source.extension();
        let has = |extensions: &[&str]| extensions.contains(&extension.as_str());
        let start = window.bytes().trim_ascii_start();
        if trec::starts_collection(start) {
            return Ok(Self::Trec(window));
        }
        let layout = has(TABLE_EXTENSIONS).then(|| Layout::of(&window));
        if start.contains(&0) && !matches!(layout, Some(Ok(Layout::Columns { .. }))) {
            let cause = "this is a binary file, or UTF-16 without a byte-order mark";
            return Err(window.file_error(cause));
        }
        let is_markup = MARKUP_STARTS.iter().any(|markup| start.starts_with(markup));
        // A pipe has no name to go by.
        let is_json = source.given_directly && start.starts_with(b"{\"");
        match layout.transpose()? {
            Some(Layout::Columns { offset, delimiter, columns }) => {
                window.consume(offset);
                Ok(Self::Table(Box::new(Table::new(window, delimiter, columns))))
            }
            Some(Layout::Pairs) => Ok(Self::Pairs(window)),
            None if has(JSON_EXTENSIONS) || is_json => Ok(Self::Json(JsonFile::new(window))),
            None if has(TEXT_EXTENSIONS) || (source.given_directly && !is_markup) => {
                Ok(Self::Plain(window))
            }
            None => Err(window.file_error("this is not a TREC, JSON, CSV, TSV or .txt file")),
        }
    }

    pub fn next(&mut self, source: &Source) -> Result<Option<Document>, FileError> {
        match self {
            Self::Json(file) => file.next(),
            Self::Table(table) => table.next(),
            Self::Pairs(window) => table::next_pair(window),
            Self::Trec(window) => trec::next(window),
            Self::Plain(window) => plain::next(window, &source.id),
        }
    }
}

/// Whether files of this type are, more often than not, something other than documents.
pub(crate) fn is_general_purpose(source: &Source) -> bool {
    matches!(source.extension().as_str(), "json" | "xml")
}
