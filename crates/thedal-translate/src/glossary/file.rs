//! Reads a glossary from TSV or CSV.

use std::path::Path;

use csv::StringRecord;
use thedal_core::{FileError, TextFile};

use super::layout::{self, Column, Layout};
use super::{Glossary, quoted};

const MAX_BYTES: usize = 64 << 20;
/// Bounds the pairs that one row's lists of terms can make.
const MAX_SOURCE_TERMS: usize = 32;

pub fn read(path: &Path) -> Result<Glossary, FileError> {
    let text = read_text(path)?;
    let layout = Layout::of(&text);
    let mut glossary = Glossary::new();
    for row in layout::rows(&text, layout.separator).skip(layout.skipped) {
        if layout.header.as_ref() != Some(&row) {
            add_row(&mut glossary, &row, &layout)
                .map_err(|cause| FileError::new(path, cause).at_line(line_of(&row, &text)))?;
        }
    }
    if glossary.is_empty() {
        let cause =
            "there are no entries; each row is a source term, a tab or comma, and its English";
        return Err(FileError::new(path, cause));
    }
    Ok(glossary)
}

/// The file with plain line ends.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let (mut file, mut line, mut text) = (TextFile::open(path)?, String::new(), String::new());
    while file.read_line(&mut line)? {
        if text.len() + line.len() > MAX_BYTES {
            let cause = format!("the file must be under {} MiB", MAX_BYTES >> 20);
            return Err(FileError::new(path, cause));
        }
        // Files that were joined have a byte-order mark each.
        text.extend([line.trim_start_matches('\u{feff}'), "\n"]);
    }
    Ok(text)
}

/// The parser places a row where the last one ended, before any empty lines and comments.
fn line_of(row: &StringRecord, text: &str) -> u64 {
    let (before, after) = text.split_at(row.position().map_or(0, |start| start.byte() as usize));
    let passed = after.lines().take_while(|line| line.is_empty() || line.starts_with('#'));
    (before.lines().count() + passed.count() + 1) as u64
}

fn add_row(glossary: &mut Glossary, row: &StringRecord, layout: &Layout) -> Result<(), String> {
    // After a quote that is never closed, the parser joins rows into one cell.
    let holds_rows = |cell: &str| {
        let later_lines = cell.split_once('\n').map(|(_, later)| later);
        later_lines.is_some_and(|later| {
            later.ends_with('\n') && later.contains(char::from(layout.separator))
        })
    };
    let cells = |wanted: Column| {
        let named = row.iter().zip(&layout.columns).filter(move |(_, column)| **column == wanted);
        named.map(|(cell, _)| cell.trim()).filter(|cell| !cell.is_empty())
    };
    let is_joined = |cell: &str| cell.contains('\n') && cell.contains(char::from(layout.separator));
    if row.iter().any(holds_rows)
        || cells(Column::Source).chain(cells(Column::English)).any(is_joined)
    {
        return Err("a quote in this row is not closed".into());
    }
    let weight = cells(Column::Weight).next().map_or(Ok(1.0), parse_weight)?;
    if let Some(extra) = row.iter().skip(layout.columns.len()).find(|cell| !cell.trim().is_empty())
    {
        return Err(format!(
            "{} is beyond the last column; put | between several terms, and name other \
             columns in a header",
            quoted(extra)
        ));
    }
    let [sources, english] = [Column::Source, Column::English]
        .map(|column| cells(column).flat_map(terms).collect::<Vec<_>>());
    match (&sources[..], &english[..]) {
        ([], []) => return Ok(()),
        ([], _) => return Err("the row has no source term".into()),
        ([source, ..], []) => {
            return Err(format!("{} has no English in the next column", quoted(source)));
        }
        _ if sources.len() > MAX_SOURCE_TERMS => {
            return Err(format!("the row has over {MAX_SOURCE_TERMS} source terms"));
        }
        _ => {}
    }
    sources.iter().try_for_each(|source| glossary.add_terms(source, &english, weight))
}

/// The terms that a cell lists. The comma in "2,000 rupee note" does not part two.
pub fn terms(cell: &str) -> impl Iterator<Item = &str> {
    let is_digit = |at: usize| cell.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let ends = cell.match_indices([',', ';', '|', '\n']).filter_map(move |(at, mark)| {
        let is_in_number = mark == "," && is_digit(at.wrapping_sub(1)) && is_digit(at + 1);
        (!is_in_number).then_some(at)
    });
    let pieces = ends
        .chain([cell.len()])
        .scan(0, |start, end| Some(&cell[std::mem::replace(start, end + 1)..end]));
    pieces.map(|term| term.trim().trim_matches(['"', '“', '”'])).filter(|term| !term.is_empty())
}

/// Reads `0.8`, `0,8` and `80%`, in the digits of any of the languages.
fn parse_weight(cell: &str) -> Result<f32, String> {
    let figure = thedal_nlp::normalize(cell).replace(',', ".");
    let (figure, scale) = figure.strip_suffix('%').map_or((&*figure, 1.0), |share| (share, 100.0));
    figure.trim().parse::<f32>().map(|weight| weight / scale).map_err(|_| {
        format!(
            "{} is not a weight; put | between several English terms, and name other columns \
             in a header",
            quoted(cell)
        )
    })
}
