//! CSV and TSV files: finding the header, and making documents of the rows.

mod rows;

use std::cmp::Reverse;

use thedal_core::{Document, FileError};

use self::rows::Rows;
use crate::record::{ID_NAMES, Record, TEXT_NAMES, field_name, is_among, missing};
use crate::window::Window;

/// How many lines of titles and notes may stand above the header.
const MAX_PREAMBLE: usize = 20;

pub(crate) enum Layout {
    /// Named columns, in rows that start `offset` bytes into the file.
    Columns { offset: usize, delimiter: u8, columns: Vec<String> },
    /// Lines of `id<TAB>text`, where a quote is an ordinary character.
    Pairs,
}

impl Layout {
    /// Tells the layout from the first lines.
    pub fn of(window: &Window) -> Result<Self, FileError> {
        let mut delimiters = b"\t,;".to_vec();
        let mut readings = Vec::new();
        for (offset, line) in filled_lines(window.bytes()).take(MAX_PREAMBLE + 1) {
            if let Some(delimiter) = declared_delimiter(line) {
                delimiters = vec![delimiter];
                continue;
            }
            for &delimiter in &delimiters {
                let columns = column_names(line, delimiter);
                if has(&columns, ID_NAMES) && has(&columns, TEXT_NAMES) {
                    return Ok(Self::Columns { offset, delimiter, columns });
                }
                readings.push((offset, line, columns));
            }
        }
        let Some(&(offset, first, _)) = readings.first() else { return Ok(Self::Pairs) };
        let is_pair = first.trim_ascii().split(|&byte| byte == b'\t').count() == 2;
        if !is_pair || resembles_header(&column_names(first, b'\t')) {
            Err(no_header(window, &readings))
        } else if first.starts_with(b"\"") {
            // Only a program that quotes every cell would quote an id.
            let columns = vec!["id".into(), "text".into()];
            Ok(Self::Columns { offset, delimiter: b'\t', columns })
        } else {
            Ok(Self::Pairs)
        }
    }
}

/// Blames the likeliest header among the ways to read the first lines.
fn no_header(window: &Window, readings: &[(usize, &[u8], Vec<String>)]) -> FileError {
    let likeliest = readings.iter().max_by_key(|(offset, _, columns)| {
        (resembles_header(columns), Reverse(*offset), columns.len())
    });
    let (offset, columns) = likeliest.map_or((0, &[][..]), |(at, _, columns)| (*at, columns));
    let (role, names) =
        if has(columns, TEXT_NAMES) { ("id", ID_NAMES) } else { ("text", TEXT_NAMES) };
    let cause = missing(role, names, columns.iter());
    window.error_at(
        offset,
        format!("the header has {cause} (without a header, each line is an id, a tab and a text)"),
    )
}

/// The lines that hold more than separators, each with its offset.
fn filled_lines(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let lines = bytes.split_inclusive(|byte| b"\r\n".contains(byte));
    lines
        .scan(0, |offset, line| Some((std::mem::replace(offset, *offset + line.len()), line)))
        .filter(|(_, line)| !line.iter().all(|byte| b",;\t\r\n ".contains(byte)))
}

/// Reads the `sep=;` line of spreadsheets.
fn declared_delimiter(line: &[u8]) -> Option<u8> {
    let (word, rest) = line.strip_prefix(b"\"").unwrap_or(line).split_at_checked(4)?;
    let delimiter = rest.first().filter(|byte| byte.is_ascii_punctuation() || **byte == b'\t')?;
    word.eq_ignore_ascii_case(b"sep=").then_some(*delimiter)
}

fn column_names(line: &[u8], delimiter: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(line);
    let cells = reader.byte_headers().into_iter().flatten();
    let mut names: Vec<_> = cells.map(|cell| column_name(&String::from_utf8_lossy(cell))).collect();
    while names.pop_if(|name| name.is_empty()).is_some() {}
    names
}

fn column_name(cell: &str) -> String {
    field_name(cell.trim().trim_matches(['"', '\u{feff}']))
}

fn has(columns: &[String], names: &[&str]) -> bool {
    columns.iter().any(|column| is_among(names, column))
}

fn resembles_header(columns: &[String]) -> bool {
    columns.len() > 1 && (has(columns, ID_NAMES) || has(columns, TEXT_NAMES))
}

/// A file in the [`Layout::Columns`].
pub(crate) struct Table {
    rows: Rows,
    columns: Vec<String>,
}

impl Table {
    pub fn new(window: Window, delimiter: u8, columns: Vec<String>) -> Self {
        Self { rows: Rows::new(window, delimiter), columns }
    }

    pub fn next(&mut self) -> Result<Option<Document>, FileError> {
        while let Some(cells) = self.rows.next()? {
            let filled = cells.iter().enumerate().filter(|(_, cell)| !cell.trim().is_empty());
            let Some((last_filled, _)) = filled.last() else { continue };
            let named = || self.columns.iter().zip(cells);
            // The header may come again, in files that were joined.
            if cells.len() >= self.columns.len()
                && named().all(|(name, cell)| *name == column_name(cell))
            {
                continue;
            }
            let document = if cells.len() < self.columns.len() || last_filled >= self.columns.len()
            {
                Err(format!(
                    "the header has {} columns and this row has {}; a cell that holds the \
                     separator or a line break needs quotes around it",
                    self.columns.len(),
                    cells.len()
                ))
            } else {
                let mut record = Record::default();
                named().for_each(|(name, cell)| record.add(name.clone(), cell));
                record.into_document()
            };
            return document.map(Some).map_err(|cause| self.rows.error(cause));
        }
        Ok(None)
    }
}

/// The next line of a file in the [`Layout::Pairs`].
pub(crate) fn next_pair(window: &mut Window) -> Result<Option<Document>, FileError> {
    while window.skip_to(|byte| !b"\r\n".contains(&byte))?.is_some() {
        let length = loop {
            match memchr::memchr2(b'\r', b'\n', window.bytes()) {
                None if window.grow()? => {}
                end => break end.unwrap_or(window.bytes().len()),
            }
        };
        let line = window.text(length)?;
        let document = match line.split_once('\t').map(|(id, text)| (id.trim(), text.trim())) {
            _ if line.trim().is_empty() => None,
            Some((id, text)) if !id.is_empty() => Some(Document::new(id, text)),
            _ => return Err(window.error("expected an id, a tab and the text")),
        };
        window.consume(length);
        if document.is_some() {
            return Ok(document);
        }
    }
    Ok(None)
}
