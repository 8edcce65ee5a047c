use super::Span;
use super::classes::{BARE, ClassSet, Classes, MORE};
use super::endings::Endings;
use super::name_list::NameList;
use super::pattern::Pattern;
use super::spelling::{Key, Shape, spell};
use crate::{Error, tokenize};

/// A table of word lists, name lists and patterns that finds spans. The default finds none.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// The table without the rows of its name lists, which are too many to parse at each start.
    pub(super) table: String,
    pub(super) names: NameList,
    pub(super) classes: Classes,
    endings: Endings,
    patterns: Vec<Pattern>,
}

enum Section {
    Endings,
    Patterns,
    Words(u8),
    Names(u8),
}

/// A word as rules and features see it.
pub(super) struct Word {
    pub letters: Vec<char>,
    pub shape: Shape,
    pub tag: Key,
}

impl Word {
    /// A word without a tag has the tag `_`.
    pub fn all(words: &[&str], tags: &[&str]) -> Vec<Self> {
        let word = |(at, word): (usize, &&str)| {
            let letters = spell(word);
            let tag = Key::of_text(tags.get(at).unwrap_or(&"_"));
            Self { shape: Shape::of(&letters), letters, tag }
        };
        words.iter().enumerate().map(word).collect()
    }
}

impl Rules {
    /// Reads a table. A line that starts with `#` is a comment, and a heading in square brackets
    /// opens a section.
    ///
    /// | Section | Holds |
    /// |---|---|
    /// | `[endings]` | What a listed word may end in, [spelt out](crate::letters): a line for each layer, from the outermost. `த்த்>ம்` puts ம் back. |
    /// | `[title]`, or any other name | A class of words, separated by spaces. `=word` takes no endings, `-end` is any word that ends so, `~end` the same before endings, and `/TAG` any word with that tag. |
    /// | `[@PER]`, or any other label | Names of one or more words, separated by commas. A name's first word has the class `@PER` and the rest `@more`; those without an ending have `@bare`. A name keeps its first listing. |
    /// | `[patterns]` | `name = test` defines a class. `LABEL before < span > after` is a pattern, with optional contexts. |
    ///
    /// A test names classes from above, tags in capitals, or `any`, `number`, `day`, `year`,
    /// `latin` and `symbol`. It joins them with `!` (not), `|` (or) and `&` (and), which bind in
    /// that order. In the span, a test or a group in brackets may be followed by `?`, `*` or `+`.
    ///
    /// From the left, the longest match wins, and the first of equals. The label `O` skips words.
    pub fn parse(table: &str) -> Result<Self, Error> {
        Self::default().extended(table)
    }

    /// These rules with a further table, which may add to their lists and use their classes. Its
    /// names and patterns come before theirs.
    pub fn extended(mut self, table: &str) -> Result<Self, Error> {
        let earlier = (std::mem::take(&mut self.names), std::mem::take(&mut self.patterns));
        let mut section = None;
        for (row, line) in table.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..) {
            if !row.is_empty() && !row.starts_with('#') {
                self.add_row(&mut section, row).map_err(|cause| Error::Table { line, cause })?;
            }
        }
        self.names.append(&earlier.0);
        self.patterns.extend(earlier.1);
        self.table.push('\n');
        Ok(self)
    }

    /// Undoes the split into `table` and `names`. An empty line ends each table that was added.
    pub(super) fn from_parts(table: &str, names: &[u8]) -> Option<Self> {
        let rules =
            table.split_terminator("\n\n").try_fold(Self::default(), Self::extended).ok()?;
        Some(Self { names: NameList::from_bytes(names)?, ..rules })
    }

    fn add_row(&mut self, section: &mut Option<Section>, row: &str) -> Result<(), String> {
        let heading = row.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        match (heading.map(str::trim), &*section) {
            (Some("endings"), _) => *section = Some(Section::Endings),
            (Some("patterns"), _) => *section = Some(Section::Patterns),
            (Some(name), _) => {
                let kind = if name.starts_with('@') { Section::Names } else { Section::Words };
                *section = Some(kind(self.classes.declare(name)?));
            }
            (None, None) => return Err("expected a heading such as [patterns]".into()),
            (None, Some(Section::Endings)) => self.endings.add_layer(row)?,
            (None, Some(Section::Words(bit))) => {
                row.split_whitespace().for_each(|entry| self.classes.add_entry(entry, *bit));
            }
            (None, Some(Section::Names(bit))) => {
                for name in row.split(',') {
                    self.names.push(tokenize(name).map(|token| token.text), *bit);
                }
                return Ok(());
            }
            (None, Some(Section::Patterns)) => {
                let (name, rest) = row.split_once(char::is_whitespace).unwrap_or((row, ""));
                match rest.trim_start().strip_prefix('=') {
                    Some(test) => self.classes.define(name, test)?,
                    None => self.patterns.push(Pattern::parse(name, rest, &mut self.classes)?),
                }
            }
        }
        self.table.extend([row, "\n"]);
        Ok(())
    }

    /// The spans that the patterns match, in order and without overlap.
    pub fn find(&self, words: &[&str], tags: &[&str]) -> Vec<Span<'_>> {
        self.matches(&self.classify(&Word::all(words, tags), true))
    }

    pub(super) fn classify(&self, words: &[Word], knows_names: bool) -> Vec<ClassSet> {
        let mut stems = Vec::with_capacity(words.len() * 4);
        let mut starts = Vec::with_capacity(words.len() + 1);
        for word in words {
            starts.push(stems.len());
            self.endings.add_stems(&word.letters, &mut stems);
        }
        starts.push(stems.len());
        let stems = |at: usize| &stems[starts[at]..starts[at + 1]];
        let mut sets: Vec<_> =
            (0..words.len()).map(|at| self.classes.of_word(words[at].shape, stems(at))).collect();

        let mut at = 0;
        while knows_names && at < words.len() {
            let Some((length, class, is_bare)) = self.names.longest((at..words.len()).map(stems))
            else {
                at += 1;
                continue;
            };
            for (nth, set) in sets[at..at + length].iter_mut().enumerate() {
                *set |= if nth == 0 { 1 << class } else { MORE };
                *set |= if is_bare || nth + 1 < length { BARE } else { 0 };
            }
            at += length;
        }
        for (set, word) in sets.iter_mut().zip(words) {
            *set = self.classes.complete(*set, word.tag);
        }
        sets
    }

    pub(super) fn matches(&self, words: &[ClassSet]) -> Vec<Span<'_>> {
        let (mut spans, mut start) = (Vec::new(), 0);
        while let Some(&word) = words.get(start) {
            let (mut end, mut label) = (start, "O");
            for pattern in self.patterns.iter().filter(|pattern| pattern.needs & word != 0) {
                if let Some(further) = pattern.longest(words, start).filter(|&found| found > end) {
                    (end, label) = (further, &pattern.label);
                }
            }
            if label != "O" {
                spans.push(Span { words: start..end, label });
            }
            start = end.max(start + 1);
        }
        spans
    }
}
