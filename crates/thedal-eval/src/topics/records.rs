//! Topics with a record each: the rows of a table, or JSON Lines.

use serde_json::{Map, Value};

use super::{Draft, Parsed, Part, Placed};

const DELIMITERS: [char; 3] = [',', ';', '\t'];

pub(super) fn parse_json_lines(text: &str) -> Parsed {
    let (mut drafts, mut offset) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        if !line.trim().is_empty() {
            let object: Map<String, Value> = serde_json::from_str(line.trim_end())
                .map_err(|error| (offset, json_cause(&error)))?;
            let mut draft = Draft::default();
            for (key, value) in &object {
                match (Part::named(key), value) {
                    (Some(part), Value::String(text)) => draft.add(part, text),
                    (Some(part), Value::Number(number)) => draft.add(part, &number.to_string()),
                    _ => {}
                }
            }
            drafts.push((offset, draft));
        }
        offset += line.len();
    }
    Ok(drafts)
}

/// The parser saw a single line, so its own line number would mislead.
fn json_cause(error: &serde_json::Error) -> String {
    let cause = error.to_string().replace("line 1 column", "column");
    format!("expected one JSON object on the line: {cause}")
}

pub(super) fn parse_table(text: &str) -> Parsed {
    let rows = rows(text)?;
    // Rows of one cell above a header are a caption.
    let first = rows.iter().position(|(_, cells)| cells.len() > 1).unwrap_or(0);
    let (columns, rows) = match rows.get(first).and_then(|(_, cells)| header(cells)) {
        Some(columns) => (columns, &rows[first + 1..]),
        None => (vec![Some(Part::Id), Some(Part::Text)], &rows[..]),
    };
    let drafts = rows.iter().map(|(offset, cells)| {
        if cells.len() < 2 {
            return Err((*offset, "expected two cells, an id and a text".to_owned()));
        }
        if cells.len() > columns.len() {
            let (found, expected) = (cells.len(), columns.len());
            let remedy = "name the columns in a header row, or quote the text";
            return Err((*offset, format!("expected {expected} cells, found {found}: {remedy}")));
        }
        let mut draft = Draft::default();
        for (part, cell) in columns.iter().zip(cells) {
            if let Some(part) = part {
                draft.add(*part, cell);
            }
        }
        Ok((*offset, draft))
    });
    drafts.collect()
}

/// What each column holds, if the row is a header.
fn header(cells: &[String]) -> Option<Vec<Option<Part>>> {
    let mut columns: Vec<_> = cells.iter().map(|cell| Part::named(cell)).collect();
    if !columns.contains(&Some(Part::Id)) {
        // Elsewhere, `topic` might as well head the text.
        cells.first().filter(|first| first.eq_ignore_ascii_case("topic"))?;
        columns[0] = Some(Part::Id);
    }
    match columns[..] {
        [Some(Part::Id), None] => Some(vec![Some(Part::Id), Some(Part::Text)]),
        // A topic whose whole text is a word such as "number".
        [None, _] => None,
        _ => Some(columns),
    }
}

/// The rows that hold anything, without the empty cells at their ends.
fn rows(text: &str) -> Result<Vec<Placed<Vec<String>>>, Placed<String>> {
    let delimiter = delimiter(text);
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter as u8)
        .quoting(is_quoted_as_by_spreadsheets(text, delimiter))
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    for record in reader.into_records() {
        let record = record.map_err(|error| (0, error.to_string()))?;
        // The reader places a record before the empty lines that precede it.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let empty_lines = text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n');
        let mut cells: Vec<_> = record.iter().map(|cell| cell.trim().to_owned()).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if !cells.is_empty() {
            rows.push((start + empty_lines.count(), cells));
        }
    }
    Ok(rows)
}

/// The delimiter that comes first on most lines: texts may hold any of them, but ids hardly do.
fn delimiter(text: &str) -> char {
    let firsts: String = text.lines().filter_map(|line| line.matches(DELIMITERS).next()).collect();
    DELIMITERS
        .into_iter()
        .max_by_key(|&delimiter| firsts.matches(delimiter).count())
        .unwrap_or('\t')
}

/// Whether every quotation mark encloses a cell or is doubled within one. Otherwise the marks are
/// part of the text: a typed topic may open a quotation that it never closes.
fn is_quoted_as_by_spreadsheets(text: &str, delimiter: char) -> bool {
    let ends_cell = [delimiter, '\n', '\r'];
    let pieces: Vec<_> = text.split('"').collect();
    let last = pieces.len() - 1;
    let fits = |(nth, piece): (usize, &&str)| match nth % 2 {
        0 if piece.is_empty() => true,
        0 => {
            (nth == 0 || piece.starts_with(ends_cell))
                && (nth == last || piece.ends_with(ends_cell))
        }
        // A line break and then a tab is the next topic, not more of this one.
        _ => !piece.split_once('\n').is_some_and(|(_, rest)| rest.contains('\t')),
    };
    last % 2 == 0 && pieces.iter().enumerate().all(fits)
}
