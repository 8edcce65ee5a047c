//! Which fields of an index hold what, whoever made it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};
use thedal_core::{Document, Filter};

use super::SearchSettings;
use super::client::{Client, Request, elements, take, unless};
use super::mapping::{self, Mark};
use crate::Error;

const TEXT_TYPES: [&str; 3] = ["text", "match_only_text", "search_as_you_type"];
/// Fields that are large, and no use as metadata.
const BULKY_TYPES: [&str; 4] = ["knn_vector", "binary", "rank_features", "sparse_vector"];

/// What the server says of the indexes behind a name.
#[derive(Deserialize)]
pub struct Description {
    pub indices: Vec<String>,
    /// By name, and then by type, since indexes may disagree.
    fields: BTreeMap<String, BTreeMap<String, Capabilities>>,
}

#[derive(Deserialize)]
struct Capabilities {
    #[serde(default)]
    searchable: bool,
    #[serde(default)]
    meta: Value,
}

impl Description {
    /// None if there is no such index.
    pub fn fetch(client: &Client) -> Result<Option<Self>, Error> {
        // Unlike the mapping, this is open to a user who may only read.
        let reply = client.send(&client.endpoint.index, "/_field_caps?fields=*", Request::Get);
        let Some(reply) = unless(&[404], reply)? else { return Ok(None) };
        let description: Self = serde_json::from_value(reply)
            .map_err(|_| client.fault("the reply is not OpenSearch's"))?;
        if let Some(format) = description.mark().as_ref().and_then(Mark::newer_format) {
            let path = client.endpoint.to_string().into();
            return Err(Error::Newer { path, found: format!("format {}", client.quoted(format)) });
        }
        match &description.indices[..] {
            [] if client.endpoint.index.contains('*') => Ok(None),
            [] => Err(client.fault("it is closed, or none of its shards is available")),
            _ => Ok(Some(description)),
        }
    }

    pub fn require(client: &Client) -> Result<Self, Error> {
        Self::fetch(client)?.ok_or_else(|| Error::Missing(client.endpoint.to_string().into()))
    }

    pub fn mark(&self) -> Option<Mark> {
        Mark::deserialize(&self.fields.get(mapping::TEXT)?.get("text")?.meta).ok()
    }

    fn is(&self, field: &str, types: &[&str]) -> bool {
        self.fields.get(field).is_some_and(|own| types.iter().any(|&kind| own.contains_key(kind)))
    }

    /// A plain query finds nothing inside a nested object.
    fn is_searchable_text(&self, field: &str) -> bool {
        self.is(field, &TEXT_TYPES)
            && self.fields[field].values().any(|capabilities| capabilities.searchable)
            && !field.match_indices('.').any(|(dot, _)| self.is(&field[..dot], &["nested"]))
    }

    /// Where the source keeps a field's value: a subfield has its parent's.
    fn source_of<'a>(&self, field: &'a str) -> &'a str {
        let parent = field.rsplit_once('.').map(|(parent, _)| parent);
        let holds_value =
            |parent: &&str| self.fields.contains_key(*parent) && !self.is(parent, &["object"]);
        parent.filter(holds_value).unwrap_or(field)
    }
}

pub enum Layout {
    Own(Mark),
    Foreign(Foreign),
}

pub struct Foreign {
    description: Description,
    text: Vec<String>,
    title: Option<String>,
    id: Option<String>,
}

impl Layout {
    pub fn new(description: Description, settings: &SearchSettings) -> Result<Self, String> {
        let text = settings.text_fields();
        let unsearchable = text.iter().find(|field| !description.is_searchable_text(field));
        let mut others = settings.title.iter().chain(&settings.id);
        let unknown = others.find(|field| !description.fields.contains_key(*field));
        if let Some(field) = unsearchable.or(unknown) {
            let known = description.fields.keys().map(String::as_str);
            let known: Vec<_> = known.filter(|name| description.is_searchable_text(name)).collect();
            let kind = if unsearchable.is_some() { "searchable text field" } else { "field" };
            return Err(format!(
                "it has no {kind} {field:?}; name one of its own, such as {known:?}"
            ));
        }
        if let Some(mark) = description.mark() {
            return Ok(Self::Own(mark));
        }
        let usual = description.is_searchable_text(mapping::TITLE) && settings.text.is_empty();
        let title = settings.title.clone().or(usual.then(|| mapping::TITLE.to_owned()));
        let id = settings.id.clone().filter(|field| field != "_id");
        Ok(Self::Foreign(Foreign { description, text, title, id }))
    }

    pub fn searched(&self) -> Vec<String> {
        let Self::Foreign(Foreign { description, text, title, .. }) = self else {
            return vec![mapping::TEXT.to_owned()];
        };
        let title =
            title.iter().filter(|&it| description.is_searchable_text(it) && !text.contains(it));
        text.iter().chain(title).cloned().collect()
    }

    /// Makes a search request ask for what [`Self::document`] reads.
    pub fn ask_for_documents(&self, request: &mut Value) {
        let Self::Foreign(Foreign { description, text, title, id }) = self else { return };
        // `fields` follows subfields, aliases and `copy_to` to their values.
        let named: Vec<_> = text.iter().chain(title).chain(id).collect();
        let bulky = description.fields.keys().filter(|field| description.is(field, &BULKY_TYPES));
        let excluded = named.iter().copied().chain(bulky).map(|field| description.source_of(field));
        request["_source"] = json!({ "excludes": excluded.collect::<Vec<_>>() });
        request["fields"] = json!(named);
    }

    /// Makes it ask only for what [`Self::id`] reads.
    pub fn ask_for_ids(&self, request: &mut Value) {
        request["_source"] = false.into();
        match self {
            Self::Own(_) => request["stored_fields"] = "_none_".into(),
            Self::Foreign(foreign) => request["fields"] = json!(foreign.id.as_slice()),
        }
    }

    /// Best first. Sorting another index by `_id` would load every id into the server's heap.
    pub fn order(&self) -> Value {
        match self {
            Self::Own(_) => json!(["_score", { mapping::ID: "desc" }]),
            Self::Foreign(_) => json!(["_score"]),
        }
    }

    pub fn id(&self, hit: &Value) -> Option<String> {
        let named = match self {
            Self::Own(_) => &hit["sort"][1],
            Self::Foreign(Foreign { id: Some(field), .. }) => &hit["fields"][field][0],
            Self::Foreign(_) => &Value::Null,
        };
        plain(named).or_else(|| plain(&hit["_id"]))
    }

    /// The query for a document by its id.
    pub fn with_id(&self, id: &str) -> Value {
        let by_own_id = json!({ "ids": { "values": [id] } });
        let Self::Foreign(foreign @ Foreign { id: Some(field), .. }) = self else {
            return by_own_id;
        };
        json!({ "bool": { "should": [foreign.equals(field, id, false), by_own_id] } })
    }

    pub fn document(&self, hit: &mut Value) -> Document {
        let Self::Foreign(foreign) = self else { return mapping::document(hit) };
        let values = |field: &String| elements(hit["fields"][field].clone());
        let mut parts: Vec<_> =
            foreign.text.iter().flat_map(values).filter_map(|it| plain(&it)).collect();
        // A field and its subfield give the same text.
        parts.dedup();
        let mut document = Document::new(self.id(hit).unwrap_or_default(), parts.join("\n\n"));
        document.title = foreign.title.as_ref().and_then(|field| plain(&hit["fields"][field][0]));
        flatten("", take(hit, "/_source"), &mut document.metadata);
        document
    }

    pub fn filter(&self, filter: &Filter) -> Value {
        let Self::Foreign(foreign) = self else { return mapping::filter(filter) };
        let (name, fields) = (filter.field.trim(), &foreign.description.fields);
        let alike = || fields.keys().find(|field| field.to_lowercase() == name.to_lowercase());
        match fields.get_key_value(name).map(|(field, _)| field).or_else(alike) {
            Some(field) => foreign.equals(field, filter.value.trim(), true),
            None => json!({ "match_none": {} }),
        }
    }
}

impl Foreign {
    /// The query for a field's whole value, as nearly as its type allows.
    fn equals(&self, field: &str, value: &str, ignores_case: bool) -> Value {
        let description = &self.description;
        let mut views =
            description.fields.keys().filter(|view| description.source_of(view) == field);
        let is_keyword = |view: &str| description.is(view, &["keyword"]);
        let keyword = Some(field).filter(|field| is_keyword(field));
        match keyword.or_else(|| views.find(|view| is_keyword(view)).map(String::as_str)) {
            Some(view) => {
                json!({ "term": { view: { "value": value, "case_insensitive": ignores_case } } })
            }
            None => json!({
                "multi_match": { "query": value, "fields": [field], "type": "phrase", "lenient": true }
            }),
        }
    }
}

fn plain(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// Names the values inside objects with dots, and joins those of an array with commas.
fn flatten(name: &str, value: Value, metadata: &mut BTreeMap<String, String>) {
    match value {
        Value::Object(fields) => {
            let dot = if name.is_empty() { "" } else { "." };
            for (inner, value) in fields {
                flatten(&format!("{name}{dot}{inner}"), value, metadata);
            }
        }
        Value::Array(values) => values.into_iter().for_each(|value| flatten(name, value, metadata)),
        value => {
            if let Some(value) = plain(&value) {
                let joined = metadata.entry(name.to_owned()).or_default();
                joined.extend([if joined.is_empty() { "" } else { ", " }, &value]);
            }
        }
    }
}
