use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// An English text to be found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Document {
    /// Names the document within its collection.
    pub id: String,
    /// Searched together with the text.
    pub title: Option<String>,
    /// The body.
    pub text: String,
    /// Every other field: returned with hits and open to filters, but not searched.
    pub metadata: BTreeMap<String, String>,
}

impl Document {
    /// A document without title or metadata.
    pub fn new(id: impl Into<String>, text: impl Into<String>) -> Self {
        Self { id: id.into(), text: text.into(), ..Self::default() }
    }

    /// Sets the title.
    #[must_use]
    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    /// Sets one metadata field.
    #[must_use]
    pub fn with_field(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.metadata.insert(name.into(), value.into());
        self
    }
}
