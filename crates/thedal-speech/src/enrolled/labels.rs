//! Reads a list of recordings with their transcripts.

use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;
use thedal_core::{FileError, TextFile};
use thedal_dsp::Decoder;

use crate::{EnrolledRecognizer, Language, Take};

const MAX_BYTES: usize = 16 << 20;
/// Where they are equally common, the last is the separator.
const SEPARATORS: [char; 4] = [',', ';', '|', '\t'];
/// Words in a header, best first.
const FILE_WORDS: &[&str] =
    &["file", "filename", "filepath", "path", "audio", "wav", "clip", "recording"];
const SPEAKER_WORDS: &[&str] = &["speaker", "voice", "client", "person", "spk"];
const TEXT_WORDS: &[&str] =
    &["transcript", "transcription", "text", "sentence", "query", "phrase", "label", "word"];

/// A line's number, and its cells up to the last that holds anything.
type Row = (u64, Vec<String>);

struct Columns {
    file: usize,
    speaker: Option<usize>,
    text: usize,
    count: usize,
}

pub(super) fn read(path: &Path, language: &Language) -> Result<Vec<Take>, FileError> {
    let rows = read_rows(path)?;
    let (columns, rows) = Columns::of(&rows);
    if rows.is_empty() {
        let cause = "no recording is listed; each row is a file, a speaker and a transcript";
        return Err(FileError::new(path, cause));
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let read_take = |(line, cells): &&Row| {
        let take = columns.take(cells, folder, language);
        take.map_err(|cause| FileError::new(path, cause).at_line(*line))
    };
    // A few at a time, so that the first fault is the one reported, and soon.
    let batches = rows.chunks(64).map(|rows| rows.par_iter().map(read_take).collect::<Vec<_>>());
    batches.flatten().collect()
}

fn read_rows(path: &Path) -> Result<Vec<Row>, FileError> {
    let (mut file, mut line) = (TextFile::open(path)?, String::new());
    let (mut lines, mut bytes) = (Vec::new(), 0);
    while file.read_line(&mut line)? {
        bytes += line.len() + 1;
        if bytes > MAX_BYTES {
            return Err(FileError::new(path, "a list of recordings must be under 16 MiB"));
        }
        // Files that were joined have a byte-order mark each.
        lines.push(line.trim_start_matches('\u{feff}').to_owned());
    }
    let count = |separator: &char| lines.iter().filter(|line| line.contains(*separator)).count();
    let separator = SEPARATORS.into_iter().max_by_key(count).unwrap_or('\t');
    let rows = (1..).zip(&lines).map(|(number, line)| (number, cells(line, separator)));
    let is_comment = |first: &String| first == "#" || first.starts_with("# ");
    Ok(rows.filter(|(_, cells)| cells.first().is_some_and(|first| !is_comment(first))).collect())
}

fn cells(line: &str, separator: char) -> Vec<String> {
    // A typed transcript may open with a quotation, which does not enclose its cell.
    let is_enclosed = |piece: &str| piece.starts_with('"') == piece.trim_end().ends_with('"');
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator as u8).has_headers(false).buffer_capacity(line.len() + 1);
    reader.quoting(separator != '\t' || line.split('\t').all(is_enclosed));
    let record = reader.from_reader(line.as_bytes()).into_records().flatten().next();
    let mut cells: Vec<_> = record.iter().flatten().map(|cell| cell.trim().to_owned()).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

impl Columns {
    /// The columns, and the rows that are neither a header nor a title above the table.
    fn of(rows: &[Row]) -> (Self, Vec<&Row>) {
        let header = |(at, (_, cells)): (usize, &Row)| Some((at, Self::named_by(cells)?));
        let above_files = rows.iter().take_while(|(_, cells)| !names_a_file(cells));
        if let Some((at, columns)) = above_files.enumerate().find_map(header) {
            return (columns, rows[at..].iter().filter(|row| row.1 != rows[at].1).collect());
        }
        let is_title = |(_, cells): &&Row| cells.len() == 1 && !names_a_file(cells);
        let rows: Vec<_> = rows.iter().skip_while(is_title).collect();
        // A spreadsheet's empty columns do not count.
        let filled =
            rows.iter().flat_map(|(_, cells)| (0..cells.len()).filter(|&at| !cells[at].is_empty()));
        let (file, speaker, text) = match Vec::from_iter(BTreeSet::from_iter(filled))[..] {
            [file, speaker, text, ..] => (file, Some(speaker), text),
            [file, text] => (file, None, text),
            _ => (0, None, 1),
        };
        (Self { file, speaker, text, count: text + 1 }, rows)
    }

    fn named_by(header: &[String]) -> Option<Self> {
        let has = |cell: &str, word: &str| {
            cell.split(|c: char| !c.is_alphabetic()).any(|part| part.eq_ignore_ascii_case(word))
        };
        let find = |words: &[&str], taken: Option<usize>| {
            let mut pairs =
                words.iter().flat_map(|word| (0..header.len()).map(move |at| (word, at)));
            pairs.find(|&(word, at)| Some(at) != taken && has(&header[at], word)).map(|(_, at)| at)
        };
        let file = find(FILE_WORDS, None)?;
        let (speaker, text) = (find(SPEAKER_WORDS, Some(file)), find(TEXT_WORDS, Some(file))?);
        Some(Self { file, speaker, text, count: header.len() })
    }

    fn take(&self, cells: &[String], folder: &Path, language: &Language) -> Result<Take, String> {
        if cells.len() > self.count {
            return Err(format!(
                "expected {} cells, found {}: quote the transcript, or name the columns in a header",
                self.count,
                cells.len()
            ));
        }
        let cell = |at: usize| cells.get(at).filter(|cell| !cell.is_empty());
        let missing = |what, at: usize| format!("there is no {what} in column {}", at + 1);
        let file = cell(self.file).ok_or_else(|| missing("file", self.file))?;
        let text = cell(self.text).ok_or_else(|| missing("transcript", self.text))?;
        // A list that was written on Windows works anywhere.
        let file = folder.join(file.replace('\\', "/"));
        let decoder = Decoder::new().max_duration(EnrolledRecognizer::MAX_DURATION);
        let audio = decoder.open(&file).map_err(|cause| cause.to_string())?;
        let speaker = self.speaker.and_then(cell).cloned();
        Ok(Take { speaker, file: Some(file), ..Take::new(audio, text, language.clone()) })
    }
}

fn names_a_file(cells: &[String]) -> bool {
    const ENDINGS: [&str; 10] =
        ["wav", "flac", "mp3", "m4a", "mp4", "ogg", "oga", "opus", "webm", "aiff"];
    let mut endings = cells.iter().filter_map(|cell| Path::new(cell).extension());
    endings.any(|ending| ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}
