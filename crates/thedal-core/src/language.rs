use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A language tag such as `ta`. Any tag is allowed, so that users can add languages.
///
/// ```
/// use thedal_core::Language;
///
/// assert_eq!("TA".parse::<Language>()?, Language::TAMIL);
/// assert_eq!("Nepali".parse::<Language>()?, Language::NEPALI);
/// assert_eq!("mr".parse::<Language>()?.tag(), "mr");
/// # Ok::<(), thedal_core::InvalidLanguage>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Language(Cow<'static, str>);

impl Language {
    /// `en`
    pub const ENGLISH: Self = Self(Cow::Borrowed("en"));
    /// `hi`
    pub const HINDI: Self = Self(Cow::Borrowed("hi"));
    /// `ne`
    pub const NEPALI: Self = Self(Cow::Borrowed("ne"));
    /// `ta`
    pub const TAMIL: Self = Self(Cow::Borrowed("ta"));

    /// The tag, in lower case.
    pub fn tag(&self) -> &str {
        &self.0
    }
}

/// The text is not a language tag.
#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a language tag such as ta, hi, ne or en")]
pub struct InvalidLanguage(String);

impl FromStr for Language {
    type Err = InvalidLanguage;

    fn from_str(text: &str) -> Result<Self, InvalidLanguage> {
        let tag = text.trim().to_ascii_lowercase();
        match tag.as_str() {
            "english" => Ok(Self::ENGLISH),
            "hindi" => Ok(Self::HINDI),
            "nepali" => Ok(Self::NEPALI),
            "tamil" => Ok(Self::TAMIL),
            _ if tag.len() >= 2 && tag.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-') => {
                Ok(Self(Cow::Owned(tag)))
            }
            _ => Err(InvalidLanguage(text.to_owned())),
        }
    }
}

impl TryFrom<String> for Language {
    type Error = InvalidLanguage;

    fn try_from(text: String) -> Result<Self, InvalidLanguage> {
        text.parse()
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
