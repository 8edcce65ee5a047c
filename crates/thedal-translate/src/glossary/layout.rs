//! Tells a glossary file's separator and columns from its first rows.

use std::sync::LazyLock;

use csv::StringRecord;
use rustc_hash::FxHashMap;
use thedal_nlp::{normalize, tokenize};

use crate::table;

/// How many rows of titles and notes may stand above the header.
const MAX_PREAMBLE: usize = 20;
pub const SEPARATORS: [u8; 4] = *b"\t;,|";

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Weight,
    Other,
    English,
    Source,
}

static COLUMN_WORDS: LazyLock<FxHashMap<String, Column>> = LazyLock::new(|| {
    let rows = table::rows(include_str!("../../tables/glossary_columns.txt"));
    let words = rows.flat_map(|(name, words)| {
        let column = match name {
            "weight" => Column::Weight,
            "english" => Column::English,
            "source" => Column::Source,
            _ => Column::Other,
        };
        words.map(move |word| (normalize(word), column))
    });
    words.collect()
});

pub struct Layout {
    pub separator: u8,
    pub columns: Vec<Column>,
    /// As it is written, since it may come again in files that were joined.
    pub header: Option<StringRecord>,
    /// How many rows stand above the first entry.
    pub skipped: usize,
}

/// The rows of a text that are neither empty nor comments.
pub fn rows(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).comment(Some(b'#'));
    // Rows of any length, read from a string, cannot fail.
    let rows = reader.from_reader(text.as_bytes()).into_records().flatten();
    rows.filter(|row| filled(row).next().is_some_and(|first| !first.starts_with('#')))
}

fn filled(row: &StringRecord) -> impl Iterator<Item = &str> {
    row.iter().map(str::trim).filter(|cell| !cell.is_empty())
}

/// Whether a header's cell names a column of notes or figures.
pub fn names_no_terms(cell: &str) -> bool {
    let mut columns = tokenize(cell).filter_map(|word| COLUMN_WORDS.get(&word.normalized));
    columns.any(|column| matches!(column, Column::Weight | Column::Other))
}

fn is_native(cell: &str) -> bool {
    tokenize(cell).any(|token| token.native_script().is_some())
}

impl Layout {
    pub fn of(text: &str) -> Self {
        let layouts = SEPARATORS.map(|separator| {
            let first: Vec<_> = rows(text, separator).take(MAX_PREAMBLE + 1).collect();
            let (layout, split) = (Self::with(separator, &first), || first.iter());
            // Any of the separators may also stand between English terms, but only after the true one.
            let is_entry = |row: &&StringRecord| {
                let source = filled(row).next().unwrap_or_default();
                let ends_early =
                    separator != b'\t' && source.bytes().any(|byte| SEPARATORS.contains(&byte));
                filled(row).count() > 1 && !ends_early
            };
            let entries = split().filter(is_entry).count();
            let splits = split().filter(|row| filled(row).count() > 1).count();
            ((layout.header.is_some(), entries, splits), layout)
        });
        let best = layouts.into_iter().rev().max_by_key(|(merit, _)| *merit);
        best.expect("there are separators").1
    }

    fn with(separator: u8, first: &[StringRecord]) -> Self {
        let is_native_entry = |row: &StringRecord| matches!(filled(row).collect::<Vec<_>>()[..], [source, english, ..] if is_native(source) && !is_native(english));
        for (nth, row) in first.iter().enumerate() {
            if let Some(columns) = header(row) {
                return Self { separator, columns, header: Some(row.clone()), skipped: nth + 1 };
            } else if is_native_entry(row) {
                break;
            }
        }
        // A lone native word is no title, but an entry that lacks its English.
        let is_title =
            |row: &&StringRecord| filled(row).count() == 1 && !filled(row).any(is_native);
        let skipped = first.iter().take_while(is_title).count();
        let margins = first[skipped..]
            .iter()
            .map(|row| row.iter().take_while(|cell| cell.trim().is_empty()).count());
        let mut columns = vec![Column::Other; margins.min().unwrap_or(0)];
        columns.extend([Column::Source, Column::English, Column::Weight]);
        Self { separator, columns, header: None, skipped }
    }
}

/// The columns, if the row names them.
fn header(row: &StringRecord) -> Option<Vec<Column>> {
    const MAX_NAME_WORDS: usize = 4;
    let named = |cell: &str| {
        let words: Vec<_> =
            tokenize(cell).filter(|word| word.text.contains(char::is_alphabetic)).collect();
        let columns: Vec<_> =
            words.iter().filter_map(|word| COLUMN_WORDS.get(&word.normalized)).collect();
        // "Term" is a name, and "long term loan" an entry.
        let is_name = words.len() <= MAX_NAME_WORDS && columns.len() * 2 >= words.len();
        columns.into_iter().min().copied().filter(|_| is_name)
    };
    let mut columns: Vec<_> = row.iter().map(named).collect();
    let has = |columns: &[Option<Column>], column| columns.contains(&Some(column));
    // Above a column of figures, a name shows a header whatever the other names are.
    if columns.iter().skip(2).any(|column| *column == Some(Column::Weight)) {
        for wanted in [Column::Source, Column::English] {
            if let (false, Some(unnamed)) =
                (has(&columns, wanted), columns.iter().position(Option::is_none))
            {
                columns[unnamed] = Some(wanted);
            }
        }
    }
    (has(&columns, Column::Source)
        && (has(&columns, Column::English) || has(&columns, Column::Weight)))
    .then(|| columns.into_iter().map(|column| column.unwrap_or(Column::Other)).collect())
}
