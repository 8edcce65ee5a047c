use thedal_core::Language;
use thedal_nlp::letters::spell_out;

use crate::table;

/// Opens the key of a root's entry, which pools the forms that have that root.
const ROOT_MARK: u8 = 1;

/// Makes a lexicon's keys: one byte a sound, with a language's spelling variants merged.
///
/// A lexicon stores the table of variants that it was built with, so that it outlives edits.
#[derive(Clone, Debug)]
pub struct Keys {
    variants: Vec<(String, String)>,
}

impl Keys {
    pub fn table_for(language: &Language) -> &'static str {
        match language.tag() {
            "ta" => include_str!("../../tables/spellings/ta.txt"),
            "hi" => include_str!("../../tables/spellings/hi.txt"),
            "ne" => include_str!("../../tables/spellings/ne.txt"),
            _ => "",
        }
    }

    pub fn new(table: &str) -> Self {
        let pairs = table::rows(table)
            .filter_map(|(variant, mut usual)| Some((variant.into(), usual.next()?.into())));
        Self { variants: pairs.collect() }
    }

    /// The key of a normalised word, or of several with spaces between them.
    pub fn form(&self, text: &str) -> Vec<u8> {
        let mut usual = std::borrow::Cow::Borrowed(text);
        for (variant, replacement) in &self.variants {
            if usual.contains(variant) {
                usual = usual.replace(variant, replacement).into();
            }
        }
        let mut key = Vec::with_capacity(text.len());
        for letter in spell_out(&usual) {
            match letter {
                '\u{900}'..='\u{dff}' => key.push(letter as u8 | 0x80),
                _ => key.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
        key
    }

    pub fn root(&self, text: &str) -> Vec<u8> {
        let mut key = self.form(text);
        key.insert(0, ROOT_MARK);
        key
    }
}

/// Whether a root's key has so few sounds that many words reach it by chance.
pub fn is_short(root: &[u8]) -> bool {
    root.len() <= 4
}
