//! BERT's tokenizer. It indexes `vocab.txt` in place, so half a million entries load at once.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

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

#[derive(Deserialize)]
struct Settings {
    do_lower_case: Option<bool>,
    strip_accents: Option<bool>,
    tokenize_chinese_chars: Option<bool>,
}

struct Vocabulary {
    text: String,
    /// Each piece's start in the text, end and id.
    pieces: HashTable<[u32; 3]>,
}

impl Vocabulary {
    fn new(text: String, lines: usize) -> Self {
        let piece = |&[start, end, _]: &[u32; 3]| &text[start as usize..end as usize];
        let hash = |entry: &[u32; 3]| FxBuildHasher.hash_one(piece(entry));
        let mut pieces = HashTable::with_capacity(lines);
        let mut start = 0;
        for (id, line) in (0..).zip(text.split_inclusive('\n')) {
            let entry = [start, start + line.trim_ascii_end().len() as u32, id];
            pieces.entry(hash(&entry), |other| piece(other) == piece(&entry), hash).insert(entry);
            start += line.len() as u32;
        }
        Self { text, pieces }
    }

    fn id(&self, piece: &str) -> Option<u32> {
        let is_piece =
            |&[start, end, _]: &[u32; 3]| &self.text[start as usize..end as usize] == piece;
        self.pieces.find(FxBuildHasher.hash_one(piece), is_piece).map(|&[_, _, id]| id)
    }
}

pub(super) struct WordPiece {
    vocabulary: Vocabulary,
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
        let (settings, _): (Settings, _) = source.json("tokenizer_config.json")?;
        let (text, path) = source.text("vocab.txt")?;
        let lines = text.lines().count();
        if lines > size || u32::try_from(text.len()).is_err() {
            return Err(Error::model(&path, format!("has {lines} tokens, and the model {size}")));
        }
        let vocabulary = Vocabulary::new(text, lines);
        let special =
            |name| vocabulary.id(name).ok_or_else(|| Error::model(&path, format!("lacks {name}")));
        let lower_case = settings.do_lower_case.unwrap_or(true);
        Ok(Self {
            lower_case,
            strip_accents: settings.strip_accents.unwrap_or(lower_case),
            split_chinese: settings.tokenize_chinese_chars.unwrap_or(true),
            unknown: special("[UNK]")?,
            start: special("[CLS]")?,
            separator: special("[SEP]")?,
            vocabulary,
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
                .find_map(|end| Some((end, self.vocabulary.id(rest.get(..end)?)?)))?;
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
