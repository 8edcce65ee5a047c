//! Reads sets of synonyms from lines of text.

use super::{Thesaurus, file, layout};

/// A row with a cell that starts so names the columns.
const HEADINGS: [&str; 5] = ["synonym", "ஒத்த சொ", "இணைச்சொ", "पर्यायवाची", "समानार्थी"];

/// Says which columns hold notes, and no terms.
struct Header {
    separator: u8,
    is_ignored: Vec<bool>,
}

/// A fault comes with its line's number.
pub fn parse(text: &str) -> Result<Thesaurus, (u64, String)> {
    let (mut thesaurus, mut header, mut has_begun) = (Thesaurus::new(), None, false);
    for (line, number) in text.lines().zip(1..) {
        if line.trim_start_matches([' ', '"']).starts_with('#') {
            continue;
        } else if let Some(found) = Header::of(line) {
            header = Some(found);
            continue;
        }
        let line = header.as_ref().map_or_else(|| line.to_owned(), |it| it.wanted_of(line));
        let (from, to) = line.split_once("=>").unwrap_or((&line, &line));
        let (from, to) = (terms(from), terms(to));
        let is_title = !has_begun && from.len() == 1 && from == to;
        if !is_title && from.len() + to.len() > 0 {
            thesaurus.link(&from, &to).map_err(|cause| (number, cause))?;
            has_begun = true;
        }
    }
    Ok(thesaurus)
}

/// Without the figures that number rows. Question marks stay, to be reported as lost letters.
fn terms(text: &str) -> Vec<&str> {
    let terms = text.split('\t').flat_map(file::terms);
    terms.filter(|term| term.contains(|it: char| it.is_alphabetic() || it == '?')).collect()
}

impl Header {
    fn of(line: &str) -> Option<Self> {
        let is_heading =
            |term: &&str| HEADINGS.iter().any(|it| term.to_lowercase().starts_with(it));
        terms(line).iter().any(is_heading).then(|| {
            let separator = layout::SEPARATORS.into_iter().find(|it| line.as_bytes().contains(it));
            let separator = separator.unwrap_or(b'\t');
            let is_ignored =
                line.split(char::from(separator)).map(layout::names_no_terms).collect();
            Self { separator, is_ignored }
        })
    }

    fn wanted_of(&self, line: &str) -> String {
        let row = layout::rows(line, self.separator).next().unwrap_or_default();
        let cells =
            row.iter().enumerate().filter(|&(at, _)| self.is_ignored.get(at) != Some(&true));
        cells.map(|(_, cell)| cell).collect::<Vec<_>>().join("\t")
    }
}
