//! How a document is laid out in tantivy.

use tantivy::schema::{
    FAST, Field, IndexRecordOption, STORED, STRING, Schema, TextFieldIndexing, TextOptions, Value,
};
use tantivy::{TantivyDocument, Term};
use thedal_core::Document;

pub const TOKENIZER: &str = "thedal-english";
pub const ID_NAME: &str = "id";

pub const ID: Field = Field::from_field_id(0);
/// The title, if any, and then the text.
pub const WORDS: Field = Field::from_field_id(1);
/// Names and values in turn.
const METADATA: Field = Field::from_field_id(2);
const FILTERS: Field = Field::from_field_id(3);

pub fn schema() -> Schema {
    let indexing = TextFieldIndexing::default()
        .set_tokenizer(TOKENIZER)
        .set_index_option(IndexRecordOption::WithFreqsAndPositions);
    let mut schema = Schema::builder();
    schema.add_text_field(ID_NAME, STRING | STORED | FAST);
    schema.add_text_field("words", TextOptions::default().set_indexing_options(indexing) | STORED);
    schema.add_text_field("metadata", STORED);
    schema.add_text_field("filters", STRING);
    schema.build()
}

pub fn id_term(id: &str) -> Term {
    Term::from_field_text(ID, id)
}

pub fn filter_term(field: &str, value: &str) -> Term {
    Term::from_field_text(FILTERS, &filter_key(field, value))
}

fn filter_key(field: &str, value: &str) -> String {
    format!("{}\0{}", field.trim(), value.trim()).to_lowercase()
}

/// The parts of a document that are searched.
pub fn searched(document: &Document) -> impl Iterator<Item = &str> {
    document.title.as_deref().into_iter().chain([document.text.as_str()])
}

pub fn to_stored(document: &Document) -> TantivyDocument {
    let mut stored = TantivyDocument::new();
    stored.add_text(ID, &document.id);
    searched(document).for_each(|part| stored.add_text(WORDS, part));
    for (name, value) in &document.metadata {
        stored.add_text(METADATA, name);
        stored.add_text(METADATA, value);
        stored.add_text(FILTERS, filter_key(name, value));
    }
    stored
}

pub fn from_stored(stored: &TantivyDocument) -> Document {
    let texts = |field| stored.get_all(field).filter_map(|value| value.as_str());
    let mut parts: Vec<_> = texts(WORDS).collect();
    let mut document =
        Document::new(texts(ID).next().unwrap_or_default(), parts.pop().unwrap_or_default());
    document.title = parts.pop().map(str::to_owned);
    let mut metadata = texts(METADATA).map(str::to_owned);
    document.metadata.extend(std::iter::from_fn(|| metadata.next().zip(metadata.next())));
    document
}
