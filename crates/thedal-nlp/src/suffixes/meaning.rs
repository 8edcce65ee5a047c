use super::Purpose;
use crate::hash;
use crate::morphology::{Features, Role, WordClass, features};

/// A row's last column.
#[derive(Debug, Default)]
pub(crate) struct Meaning {
    /// With `_` where the row takes a value away.
    pub pairs: Vec<(Box<str>, Box<str>)>,
    /// Those in brackets, which yield to any other row's.
    pub weak_pairs: Vec<(Box<str>, Box<str>)>,
    /// What the row's part shows.
    pub features: Features,
    /// `None` for an ordinary suffix.
    pub role: Option<Role>,
    pub class: Option<WordClass>,
    /// An auxiliary's root.
    pub root: Option<String>,
    /// Equal for equal meanings, and 0 for none.
    pub id: u64,
    pub(super) only: Option<Purpose>,
}

impl Meaning {
    /// A column without `=` is a remark.
    pub(super) fn parse(column: Option<&str>) -> Result<Self, String> {
        let mut meaning = Self::default();
        let column = column.filter(|column| column.contains('=')).unwrap_or_default();
        let mut shown = Vec::new();
        for (name, value) in features::pairs(column).map_err(|error| error.to_string())? {
            if name != "Only" {
                meaning.id = hash::mix(meaning.id ^ hash::of_text(name), hash::of_text(value));
            }
            match (name, value) {
                ("Only", "Search") => meaning.only = Some(Purpose::Search),
                ("Only", "Analysis") => meaning.only = Some(Purpose::Analysis),
                ("Only", _) => return Err(format!("Only is Search or Analysis, not {value}")),
                ("Class", _) => {
                    let class = WordClass::from_upos(value);
                    meaning.class = Some(class.ok_or(format!("{value} is not a UPOS tag"))?);
                }
                ("Aux", _) => {
                    (meaning.role, meaning.root) = (Some(Role::Auxiliary), Some(value.into()));
                }
                ("Sandhi", _) => meaning.role = Some(Role::Sandhi),
                ("Clitic" | "Post", _) => {
                    let role = if name == "Post" { Role::Postposition } else { Role::Clitic };
                    meaning.role = Some(role);
                    // A mere case marker must not hide the postposition inside it.
                    if value != "Case" {
                        meaning.pairs.push((name.into(), value.into()));
                    }
                    shown.push((name, value));
                }
                _ => match value.strip_prefix('(').and_then(|value| value.strip_suffix(')')) {
                    Some(weak) => meaning.weak_pairs.push((name.into(), weak.into())),
                    None => {
                        meaning.pairs.push((name.into(), value.into()));
                        shown.push((name, value));
                    }
                },
            }
        }
        meaning.features = Features::new(shown);
        Ok(meaning)
    }
}
