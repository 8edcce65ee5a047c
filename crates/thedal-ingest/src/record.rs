//! Which named field of a record is the id, the title and the text, whatever the format.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use thedal_core::Document;

// Where a record has several names of one list, the earliest counts and the rest are metadata.
pub(crate) const ID_NAMES: &[&str] =
    &["docno", "id", "_id", "docid", "doc_id", "doc_no", "document_id", "pid"];
pub(crate) const TITLE_NAMES: &[&str] = &["title", "headline", "head", "hl"];
pub(crate) const TEXT_NAMES: &[&str] = &[
    "text",
    "contents",
    "content",
    "body",
    "body_text",
    "full_text",
    "passage",
    "article",
    "document",
    "abstract",
    "description",
];

/// A field's name as it is stored: trimmed and in lower case.
pub(crate) fn field_name(written: &str) -> String {
    written.trim().to_lowercase()
}

/// Whether a [`field_name`] is one of `names`; `doc id` and `doc-id` count as `doc_id`.
pub(crate) fn is_among(names: &[&str], field: &str) -> bool {
    let spelling = || field.bytes().map(|byte| if b" -".contains(&byte) { b'_' } else { byte });
    names.iter().any(|name| name.len() == field.len() && name.bytes().eq(spelling()))
}

/// Trims the text and ends its lines with LF, so that every way of saving it reads the same.
pub(crate) fn tidy(text: &str) -> String {
    let text = text.trim();
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}

/// Says that none of `fields` holds the `role`, and what would.
pub(crate) fn missing<'a>(
    role: &str,
    names: &[&str],
    fields: impl Iterator<Item = &'a String>,
) -> String {
    let shown: Vec<_> = fields.take(12).map(|field| format!("{field:.40}")).collect();
    format!("no {role} among the fields {shown:?}; name it one of {}", names[..4].join(", "))
}

/// The fields of one document.
#[derive(Default)]
pub(crate) struct Record(BTreeMap<String, String>);

impl Record {
    /// Adds a value under a [`field_name`]. The values of a repeated name get a line each.
    pub fn add(&mut self, name: String, value: &str) {
        let value = tidy(value);
        match self.0.entry(name) {
            Entry::Vacant(entry) => _ = entry.insert(value),
            Entry::Occupied(mut entry) => {
                if !entry.get().is_empty() && !value.is_empty() {
                    entry.get_mut().push('\n');
                }
                entry.get_mut().push_str(&value);
            }
        }
    }

    /// The document, or the reason why these fields make none.
    pub fn into_document(mut self) -> Result<Document, String> {
        for (role, names) in [("id", ID_NAMES), ("text", TEXT_NAMES)] {
            if !self.0.keys().any(|field| is_among(names, field)) {
                return Err(missing(role, names, self.0.keys()));
            }
        }
        self.0.retain(|name, value| !name.is_empty() && !value.is_empty());
        let id = self.take(ID_NAMES).ok_or("the document's id is empty")?;
        if id.contains(['\n', '\t']) {
            return Err(format!("the document has more than one id: {:?}", format!("{id:.80}")));
        }
        let mut document = Document::new(id, self.take(TEXT_NAMES).unwrap_or_default());
        document.title = self
            .take(TITLE_NAMES)
            .map(|title| title.split_whitespace().collect::<Vec<_>>().join(" "));
        document.metadata = self.0;
        Ok(document)
    }

    fn take(&mut self, names: &[&str]) -> Option<String> {
        let field =
            names.iter().find_map(|name| self.0.keys().find(|field| is_among(&[name], field)))?;
        self.0.remove(&field.clone())
    }
}
