//! Tables of questions, labels and sentences.

use std::path::Path;

use csv::StringRecord;
use rustc_hash::FxHashMap;
use thedal_core::{FileError, TextFile};

/// What a header may call the question, the label and the sentence.
const COLUMN_NAMES: [&[&str]; 3] = [
    &["question", "qtext", "query"],
    &["label", "relevance", "correct"],
    &["sentence", "atext", "answer", "text"],
];
/// How many lines of titles and notes may stand above the header.
const MAX_PREAMBLE: usize = 20;
/// Tokens of Penn Treebank text, which would be taken for names. A number that is masked is still
/// a number, but says nothing.
const TREEBANK: [(&str, &str); 5] =
    [("-LRB-", "("), ("-RRB-", ")"), ("-LSB-", "["), ("-RSB-", "]"), ("<num>", "0")];

/// A question, and sentences that do or do not answer it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LabelledQuestion {
    /// The question, in any language.
    pub text: String,
    /// English sentences, each with whether it answers.
    pub sentences: Vec<(String, bool)>,
}

impl LabelledQuestion {
    /// A question from its parts.
    pub fn new(text: impl Into<String>, sentences: Vec<(String, bool)>) -> Self {
        Self { text: text.into(), sentences }
    }

    /// Reads CSV or TSV rows of a question, a label of 1 or 0, and a sentence. A header may name
    /// those columns in any order, among others.
    pub fn read_all(path: impl AsRef<Path>) -> Result<Vec<Self>, FileError> {
        let path = path.as_ref();
        let (mut file, mut line, mut text) = (TextFile::open(path)?, String::new(), String::new());
        while file.read_line(&mut line)? {
            // The parser would count an empty line as part of the next row.
            text.extend([if line.is_empty() { " " } else { &line }, "\n"]);
        }
        let layouts = b"\t,;|".iter().filter_map(|&separator| {
            let first =
                |row: StringRecord| Some((line_of(&row), separator, columns(&row)?, row.len()));
            rows(&text, separator).take(MAX_PREAMBLE + 1).find_map(first)
        });
        let (start, separator, columns, width) =
            layouts.min_by_key(|layout| layout.0).ok_or_else(|| {
                FileError::new(
                    path,
                    "expected rows of a question, a label of 1 or 0, and a sentence",
                )
            })?;

        let (mut questions, mut places) = (Vec::new(), FxHashMap::default());
        for row in
            rows(&text, separator).filter(|row| line_of(row) >= start && header(row).is_none())
        {
            let fault = |cause: String| FileError::new(path, cause).at_line(line_of(&row));
            let [question, label, sentence] = columns.map(|at| row.get(at).map_or("", cell));
            if row.iter().skip(width).any(|extra| !extra.is_empty()) {
                return Err(fault(format!(
                    "expected {width} cells; one that holds the separator needs quotes"
                )));
            } else if question.is_empty() || sentence.is_empty() {
                return Err(fault("expected a question, a label and a sentence".into()));
            } else if row
                .iter()
                .any(|cell| cell.lines().skip(1).any(|line| is_row(line, separator)))
            {
                return Err(fault("a quote in this row is not closed".into()));
            }
            let label = parse_label(label)
                .ok_or_else(|| fault(format!("the label {label:.40?} is not 1 or 0")))?;
            let place = *places.entry(question.to_owned()).or_insert(questions.len());
            if place == questions.len() {
                questions.push(Self::new(plain(&question.replace("<num>", "")), Vec::new()));
            }
            questions[place].sentences.push((plain(sentence), label));
        }
        Ok(questions)
    }
}

/// The rows that are not empty. With tabs, a quote is an ordinary character.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).quoting(separator != b'\t').has_headers(false).flexible(true);
    // Rows of any length, read from a string, cannot fail.
    let rows = reader.trim(csv::Trim::All).from_reader(text.as_bytes()).into_records().flatten();
    rows.filter(|row| !row.as_slice().is_empty())
}

fn line_of(row: &StringRecord) -> u64 {
    row.position().map_or(0, csv::Position::line)
}

fn cell(text: &str) -> &str {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text).trim()
}

/// Where the three columns are, if the row is a header or an example.
fn columns(row: &StringRecord) -> Option<[usize; 3]> {
    let is_label = |at| row.len() >= 3 && parse_label(cell(&row[at])).is_some();
    header(row).or(is_label(1).then_some([0, 1, 2])).or(is_label(2).then_some([0, 2, 1]))
}

fn header(row: &StringRecord) -> Option<[usize; 3]> {
    let named = |name: &&str| row.iter().position(|text| cell(text).eq_ignore_ascii_case(name));
    let [question, label, sentence] = COLUMN_NAMES.map(|names| names.iter().find_map(named));
    Some([question?, label?, sentence?])
}

/// Whether a line inside a cell is really a row, which an open quote has swallowed.
fn is_row(line: &str, separator: u8) -> bool {
    line.split(char::from(separator)).skip(1).any(|text| parse_label(text.trim()).is_some())
}

fn parse_label(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" => Some(true),
        "false" | "no" => Some(false),
        number => number.parse().ok().filter(|it| [0.0, 1.0].contains(it)).map(|it: f32| it > 0.0),
    }
}

fn plain(text: &str) -> String {
    TREEBANK.iter().fold(text.to_owned(), |text, (token, plain)| text.replace(token, plain))
}
