//! The csv crate's rows, checked for broken quoting.
//!
//! That crate accepts anything: after a quote that is never closed it joins rows into one cell.
//! So each row stays in the window until it has been checked as it was written.

use std::fmt::Display;
use std::io::{self, Read};

use csv::{ByteRecord, StringRecord};
use thedal_core::FileError;

use crate::window::Window;

pub(super) struct Rows {
    reader: csv::Reader<Feed>,
    delimiter: u8,
    parsed: ByteRecord,
    cells: StringRecord,
    /// The length of the row last returned, which starts the window.
    length: usize,
}

impl Rows {
    pub fn new(window: Window, delimiter: u8) -> Self {
        let reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(Feed { window, fed: 0, error: None });
        Self { reader, delimiter, parsed: ByteRecord::new(), cells: StringRecord::new(), length: 0 }
    }

    pub fn next(&mut self) -> Result<Option<&StringRecord>, FileError> {
        self.reader.get_mut().consume(std::mem::take(&mut self.length));
        let start = self.reader.position().byte();
        let found = self.reader.read_byte_record(&mut self.parsed);
        let length = (self.reader.position().byte() - start) as usize;
        let feed = self.reader.get_mut();
        if !found.map_err(|error| feed.error.take().unwrap_or_else(|| feed.window.error(error)))? {
            return Ok(None);
        }
        let is_line_end = |byte: &&u8| b"\r\n".contains(byte);
        let blank = feed.window.bytes()[..length].iter().take_while(is_line_end).count();
        feed.consume(blank);
        self.length = length - blank;

        let written = feed.window.text(self.length)?.trim_end_matches(['\r', '\n']);
        self.cells.clear();
        match quoting(written.as_bytes(), self.delimiter) {
            Quoting::Sound => {
                self.cells.extend(self.parsed.iter().map(String::from_utf8_lossy));
            }
            Quoting::Literal if !written.contains(['\r', '\n']) => {
                self.cells.extend(written.split(char::from(self.delimiter)));
            }
            _ => {
                return Err(feed.window.error(
                    "a quote in this row is not closed; put quotes around the cell and double \
                     those inside it",
                ));
            }
        }
        Ok(Some(&self.cells))
    }

    /// An error in the row last returned.
    pub fn error(&self, cause: impl Display) -> FileError {
        self.reader.get_ref().window.error(cause)
    }
}

enum Quoting {
    Sound,
    /// A cell goes on after its closing quote, as in `"Enough," she said`.
    Literal,
    Unclosed,
}

fn quoting(row: &[u8], delimiter: u8) -> Quoting {
    let mut quotes = memchr::memchr_iter(b'"', row);
    while let Some(opening) = quotes.next() {
        if opening > 0 && row[opening - 1] != delimiter {
            continue;
        }
        let after = loop {
            match quotes.next().map(|at| &row[at + 1..]) {
                None => return Quoting::Unclosed,
                Some([b'"', ..]) => _ = quotes.next(),
                Some(after) => break after,
            }
        };
        if after.iter().find(|&&byte| byte != b' ').is_some_and(|&byte| byte != delimiter) {
            return Quoting::Literal;
        }
    }
    Quoting::Sound
}

/// Hands the window's bytes to the parser without dropping them.
struct Feed {
    window: Window,
    fed: usize,
    /// Kept here because the parser only passes on an `io::Error`.
    error: Option<FileError>,
}

impl Feed {
    fn consume(&mut self, length: usize) {
        self.window.consume(length);
        self.fed -= length;
    }
}

impl Read for Feed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Err(error) = self.window.fill(self.fed + 1) {
            self.error = Some(error);
            return Err(io::ErrorKind::Other.into());
        }
        let count = (&self.window.bytes()[self.fed..]).read(buffer)?;
        self.fed += count;
        Ok(count)
    }
}
