use std::fmt;
use std::str::FromStr;

use crate::Error;

/// Universal Dependencies features, in the order that CoNLL-U wants.
///
/// ```
/// let features: thedal_nlp::morphology::Features = "Number=Plur|Case=Abl".parse()?;
/// assert_eq!(features.get("Case"), Some("Abl"));
/// assert_eq!(features.as_str(), "Case=Abl|Number=Plur");
/// # Ok::<(), thedal_nlp::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features(String);

impl Features {
    /// Gathers names and values. Of a repeated name the first counts, and the value `_` is none.
    pub fn new<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        Self::from_pairs(pairs.into_iter().collect())
    }

    pub(crate) fn from_pairs<'a>(mut pairs: Vec<(&'a str, &'a str)>) -> Self {
        let folded = |name: &'a str| name.bytes().map(|letter| letter.to_ascii_lowercase());
        pairs.sort_by(|a, b| folded(a.0).cmp(folded(b.0)));
        pairs.dedup_by_key(|pair| pair.0);
        pairs.retain(|pair| pair.1 != "_");
        let length = pairs.iter().map(|(name, value)| name.len() + value.len() + 2).sum();
        let mut text = String::with_capacity(length);
        for (name, value) in pairs {
            text.extend([if text.is_empty() { "" } else { "|" }, name, "=", value]);
        }
        Self(text)
    }

    /// The value of a feature, such as `Past` for `Tense`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.split(['|']).find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }

    /// Whether the feature has this value.
    pub fn has(&self, name: &str, value: &str) -> bool {
        self.get(name) == Some(value)
    }

    /// Names and values.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.split('|').filter_map(|pair| pair.split_once('='))
    }

    /// As in CoNLL-U, but empty if there are none.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Splits a list such as `Case=Acc|Number=Plur`.
pub(crate) fn pairs(text: &str) -> Result<Vec<(&str, &str)>, Error> {
    let listed = text.split('|').map(str::trim).filter(|pair| !matches!(*pair, "" | "_"));
    listed
        .map(|pair| {
            pair.split_once('=')
                .filter(|(name, value)| !name.is_empty() && !value.is_empty())
                .ok_or_else(|| Error::Morphology(format!("{pair:?} is not a Feature=Value")))
        })
        .collect()
}

impl FromStr for Features {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        pairs(text).map(Self::new)
    }
}

impl fmt::Display for Features {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
