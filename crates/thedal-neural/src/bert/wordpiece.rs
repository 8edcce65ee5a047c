//! BERT's tokenizer.

use std::ops::RangeInclusive;

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

use super::pieces::Pieces;
use crate::{Error, Source};

/// A longer word is unknown.
const MAX_WORD_CHARS: usize = 100;

const CHINESE: [RangeInclusive<char>; 7] = [
    '\u{3400}'..='\u{4DBF}',
    '\u{4E00}'..='\u{9FFF}',
    '\u{F900}'..='\u{FAFF}',
    '\u{20000}'..='\u{2A6DF}',
    '\u{2A700}'..='\u{2B81F}',
    '\u{2B920}'..='\u{2CEAF}',
    '\u{2F800}'..='\u{2FA1F}',
];

/// What matters in `tokenizer.json`.
#[derive(Deserialize)]
struct File {
    normalizer: Normalizer,
    model: Model,
}

#[derive(Deserialize)]
#[serde(tag = "type")]
enum Normalizer {
    BertNormalizer { lowercase: bool, strip_accents: Option<bool>, handle_chinese_chars: bool },
}

#[derive(Deserialize)]
struct Model {
    vocab: Pieces,
}

pub(super) struct WordPiece {
    pieces: Pieces,
    lower_case: bool,
    strip_accents: bool,
    split_chinese: bool,
    unknown: u32,
    pub start: u32,
    pub separator: u32,
}

impl WordPiece {
    /// Loads the tokenizer of a network that knows `size` tokens.
    pub fn load(source: &Source, size: usize) -> Result<Self, Error> {
        let (File { normalizer, model: Model { vocab: pieces } }, path) =
            source.json("tokenizer.json")?;
        let Normalizer::BertNormalizer { lowercase, strip_accents, handle_chinese_chars } =
            normalizer;
        if pieces.tokens().any(|token| token as usize >= size) {
            return Err(Error::model(&path, format!("names a token beyond the model's {size}")));
        }
        let special = |name: &str| {
            pieces.token(name).ok_or_else(|| Error::model(&path, format!("lacks {name}")))
        };
        Ok(Self {
            lower_case: lowercase,
            strip_accents: strip_accents.unwrap_or(lowercase),
            split_chinese: handle_chinese_chars,
            unknown: special("[UNK]")?,
            start: special("[CLS]")?,
            separator: special("[SEP]")?,
            pieces,
        })
    }

    /// The text's first `limit` tokens. The rest of it is not read.
    pub fn tokens(&self, text: &str, limit: usize) -> Vec<u32> {
        let visible = text.chars().filter(|&c| !is_invisible(c));
        if self.strip_accents {
            self.split(visible.nfd().filter(|&c| !is_accent(c)), limit)
        } else {
            self.split(visible, limit)
        }
    }

    fn split(&self, text: impl Iterator<Item = char>, limit: usize) -> Vec<u32> {
        let (mut tokens, mut word) = (Vec::new(), String::new());
        for c in text.chain([' ']) {
            let alone = is_punctuation(c)
                || self.split_chinese && CHINESE.iter().any(|range| range.contains(&c));
            if alone || c.is_whitespace() {
                self.push_word(&word, &mut tokens);
                word.clear();
                if alone {
                    self.push_word(c.encode_utf8(&mut [0; 4]), &mut tokens);
                }
                if tokens.len() >= limit {
                    break;
                }
            } else if self.lower_case {
                word.extend(c.to_lowercase());
            } else {
                word.push(c);
            }
        }
        tokens.truncate(limit);
        tokens
    }

    fn push_word(&self, word: &str, tokens: &mut Vec<u32>) {
        let before = tokens.len();
        if word.chars().nth(MAX_WORD_CHARS).is_some() || self.push_pieces(word, tokens).is_none() {
            tokens.truncate(before);
            tokens.push(self.unknown);
        }
    }

    /// Takes the longest known piece, again and again.
    fn push_pieces(&self, word: &str, tokens: &mut Vec<u32>) -> Option<()> {
        let (mut rest, mut marker) = (word.to_owned(), 0);
        while rest.len() > marker {
            let (end, id) = (marker + 1..=rest.len())
                .rev()
                .find_map(|end| Some((end, self.pieces.token(rest.get(..end)?)?)))?;
            tokens.push(id);
            rest.replace_range(..end, "##");
            marker = 2;
        }
        Some(())
    }
}

fn is_invisible(c: char) -> bool {
    use GeneralCategory::{Control, Format, PrivateUse};
    match c {
        '\t' | '\n' | '\r' | ' '..='~' => false,
        char::REPLACEMENT_CHARACTER => true,
        _ => matches!(c.general_category(), Control | Format | PrivateUse),
    }
}

fn is_accent(c: char) -> bool {
    !c.is_ascii() && c.general_category() == GeneralCategory::NonspacingMark
}

fn is_punctuation(c: char) -> bool {
    c.is_ascii_punctuation()
        || !c.is_ascii() && c.general_category_group() == GeneralCategoryGroup::Punctuation
}
