//! What qrels and runs have in common: a value for each topic and document, kept compactly.

use std::borrow::Cow;
use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};
use thedal_core::{FileError, TextFile};

use crate::Error;

/// An id as it stands in a TREC line, with its white space percent-encoded.
///
/// `%` itself is left alone, so that encoding twice changes nothing and ids that are URLs still
/// match other people's qrels.
pub(crate) fn encode(id: &str) -> Cow<'_, str> {
    // Folded without an early exit, which lets the compiler test many bytes at once.
    if id.bytes().fold(true, |plain, byte| plain & byte.is_ascii_graphic()) {
        return Cow::Borrowed(id);
    }
    let mut encoded = String::with_capacity(id.len());
    for letter in id.chars() {
        if letter.is_whitespace() {
            letter.encode_utf8(&mut [0; 4]).bytes().for_each(|b| _ = write!(encoded, "%{b:02X}"));
        } else {
            encoded.push(letter);
        }
    }
    Cow::Owned(encoded)
}

/// A topic's id starts its line, where `#` would start a comment.
fn encode_topic(id: &str) -> Cow<'_, str> {
    match id.strip_prefix('#') {
        Some(rest) => Cow::Owned(format!("%23{}", encode(rest))),
        None => encode(id),
    }
}

/// Whether a line of qrels or of a run is blank or a comment.
pub(crate) fn holds_nothing(line: &str) -> bool {
    matches!(line.trim_ascii_start().as_bytes(), [] | [b'#', ..])
}

#[derive(Clone, Copy, Debug)]
struct Row<V> {
    /// The document's place in [`List::ids`].
    start: u32,
    end: u32,
    /// Where it was read; 0 if it was not.
    line: u32,
    value: V,
}

impl<V> Row<V> {
    fn id<'a>(&self, ids: &'a str) -> &'a str {
        &ids[self.start as usize..self.end as usize]
    }
}

/// One topic's documents. Their ids share one string, as a run may have millions.
#[derive(Clone, Debug)]
pub(crate) struct List<V> {
    pub topic: String,
    ids: String,
    rows: Vec<Row<V>>,
}

impl<V: Copy> List<V> {
    fn new(topic: String) -> Self {
        Self { topic, ids: String::new(), rows: Vec::new() }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, V)> {
        self.rows.iter().map(|row| (row.id(&self.ids), row.value))
    }

    fn push(&mut self, document: &str, value: V, line: u32) -> Result<(), String> {
        if self.topic.is_empty() || document.is_empty() {
            return Err("the id of a topic or a document is empty".to_owned());
        }
        let start = self.ids.len() as u32;
        self.ids.push_str(&encode(document));
        let end = u32::try_from(self.ids.len())
            .map_err(|_| format!("topic {} has over 4 GiB of document ids", self.topic))?;
        self.rows.push(Row { start, end, line, value });
        Ok(())
    }

    /// The line and the description of the first document that comes a second time.
    fn repetition(&self) -> Option<(u32, String)> {
        let mut seen = FxHashSet::with_capacity_and_hasher(self.rows.len(), Default::default());
        let row = self.rows.iter().find(|row| !seen.insert(row.id(&self.ids)))?;
        Some((row.line, format!("topic {} lists document {} twice", self.topic, row.id(&self.ids))))
    }
}

impl List<f64> {
    /// Sorts as trec_eval does: by descending score, and ties by descending id.
    pub fn rank(&mut self) {
        let ids = &self.ids;
        self.rows.sort_unstable_by(|a, b| {
            b.value.total_cmp(&a.value).then_with(|| b.id(ids).cmp(a.id(ids)))
        });
    }
}

/// A [`List`] for each topic, in order of first appearance. No list is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table<V> {
    pub lists: Vec<List<V>>,
    places: FxHashMap<String, usize>,
}

impl<V: Copy> Table<V> {
    pub fn get(&self, topic: &str) -> Option<&List<V>> {
        self.lists.get(*self.places.get(&*encode_topic(topic))?)
    }

    /// Adds a whole topic, or on an error nothing. Gives `None` for a topic without documents.
    pub fn add_topic(
        &mut self,
        topic: &str,
        rows: impl Iterator<Item = Result<(impl AsRef<str>, V), String>>,
    ) -> Result<Option<&mut List<V>>, Error> {
        if self.get(topic).is_some() {
            return Err(Error::InvalidData(format!("topic {topic} is added twice")));
        }
        let mut list = List::new(encode_topic(topic).into_owned());
        for row in rows {
            row.and_then(|(document, value)| list.push(document.as_ref(), value, 0))
                .map_err(Error::InvalidData)?;
        }
        if let Some((_, cause)) = list.repetition() {
            return Err(Error::InvalidData(cause));
        }
        if list.rows.is_empty() {
            return Ok(None);
        }
        self.insert(list);
        Ok(self.lists.last_mut())
    }

    /// Adds what the line last read from `file` says. Topics may come in any order.
    pub fn add_line(
        &mut self,
        file: &TextFile,
        topic: &str,
        document: &str,
        value: V,
    ) -> Result<(), FileError> {
        // A topic's lines nearly always stand together.
        let place = if self.lists.last().is_some_and(|list| list.topic == topic) {
            self.lists.len() - 1
        } else {
            let topic = encode_topic(topic);
            let known = self.places.get(&*topic).copied();
            known.unwrap_or_else(|| self.insert(List::new(topic.into_owned())))
        };
        let line = u32::try_from(file.line_number()).unwrap_or(u32::MAX);
        self.lists[place].push(document, value, line).map_err(|cause| file.error(cause))
    }

    /// Checks what [`add_line`](Self::add_line) gathered. `contents` is what the file should hold.
    pub fn check(&self, file: &TextFile, contents: &str) -> Result<(), FileError> {
        if self.lists.is_empty() {
            return Err(FileError::new(file.path(), format!("the file holds no {contents}")));
        }
        match self.lists.iter().filter_map(List::repetition).min() {
            Some((line, cause)) => Err(FileError::new(file.path(), cause).at_line(line.into())),
            None => Ok(()),
        }
    }

    fn insert(&mut self, list: List<V>) -> usize {
        self.places.insert(list.topic.clone(), self.lists.len());
        self.lists.push(list);
        self.lists.len() - 1
    }
}

/// The first `N` fields, and how many there are in all.
pub(crate) fn take_fields<'a, const N: usize>(
    fields: impl Iterator<Item = &'a str>,
) -> ([&'a str; N], usize) {
    let (mut taken, mut count) = ([""; N], 0);
    for field in fields {
        if let Some(place) = taken.get_mut(count) {
            *place = field;
        }
        count += 1;
    }
    (taken, count)
}
