use std::path::Path;

use thedal_core::TextFile;

use crate::Error;
use crate::table::{Table, encode, holds_nothing, take_fields};

/// What a header row calls its last column.
const GRADE_HEADINGS: [&str; 7] =
    ["score", "relevance", "rel", "grade", "label", "judgement", "judgment"];

/// Relevance judgements: a grade for some documents of each topic.
///
/// A negative grade marks a document that was pooled but not judged. Ids are held as in a
/// [`Run`](crate::Run), with their white space percent-encoded.
#[derive(Clone, Debug, Default)]
pub struct Qrels(Table<i32>);

impl Qrels {
    /// Qrels without judgements.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads TREC's `topic iteration document grade` lines, or BEIR's `topic document grade`.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_file(TextFile::open(path)?)
    }

    /// As [`read`](Self::read), from a file that is already open.
    pub fn from_file(mut file: TextFile) -> Result<Self, Error> {
        let (mut table, mut line) = (Table::default(), String::new());
        let (mut width, mut only_tabs_separate) = (None, false);
        while file.read_line(&mut line)? {
            if holds_nothing(&line) {
                continue;
            }
            let (fields, count) = match only_tabs_separate {
                true => take_fields(line.trim_ascii_end().split('\t').map(str::trim)),
                false => take_fields(line.split_ascii_whitespace()),
            };
            let is_first = width.is_none();
            let width = *width.get_or_insert(if count == 3 { 3 } else { 4 });
            let (layout, [topic, document, grade]) = match (width, fields) {
                (3, [topic, document, grade, _]) => {
                    ("topic document grade", [topic, document, grade])
                }
                (_, [topic, _, document, grade]) => {
                    ("topic 0 document grade", [topic, document, grade])
                }
            };
            if count != width {
                let cause = format!("expected the {width} fields `{layout}`, found {count}");
                return Err(file.error(cause).into());
            }
            if is_first && GRADE_HEADINGS.iter().any(|name| grade.eq_ignore_ascii_case(name)) {
                // A table with a header may have spaces in its ids.
                only_tabs_separate = line.trim().split('\t').count() == width;
                continue;
            }
            let grade = parse_grade(grade)
                .ok_or_else(|| file.error(format!("the grade {grade:?} is not a whole number")))?;
            table.add_line(&file, topic, document, grade)?;
        }
        table.check(&file, "judgements")?;
        Ok(Self(table))
    }

    /// Adds all the judgements of a new topic, each a document and its grade.
    pub fn add_topic(
        &mut self,
        topic: &str,
        judgements: impl IntoIterator<Item = (impl AsRef<str>, i32)>,
    ) -> Result<(), Error> {
        self.0.add_topic(topic, judgements.into_iter().map(Ok)).map(drop)
    }

    /// The topics that have judgements, in order of first appearance.
    pub fn topics(&self) -> impl Iterator<Item = &str> {
        self.0.lists.iter().map(|list| list.topic.as_str())
    }

    /// A topic's documents and their grades; none if the topic is not judged.
    pub fn judgements<'a>(&'a self, topic: &str) -> impl Iterator<Item = (&'a str, i32)> + use<'a> {
        self.0.get(topic).into_iter().flat_map(|list| list.iter())
    }

    /// A document's grade for a topic, if it has one.
    pub fn grade(&self, topic: &str, document: &str) -> Option<i32> {
        let document = encode(document);
        self.judgements(topic).find(|(judged, _)| *judged == document).map(|(_, grade)| grade)
    }
}

/// Data frames write 1 as `1.0`.
fn parse_grade(text: &str) -> Option<i32> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}
