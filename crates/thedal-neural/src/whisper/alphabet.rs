//! The letters in which a language is written.
//!
//! Small models stray into other scripts, and scoring all 50,000 tokens is a quarter of a step's
//! work. So a language with a script of its own is offered only that script's tokens.

use std::ops::RangeInclusive;

/// Languages, and their script's Unicode block.
static BLOCKS: [(&[&str], RangeInclusive<char>); 9] = [
    (&["hi", "mr", "ne", "sa"], '\u{900}'..='\u{97F}'),
    (&["as", "bn"], '\u{980}'..='\u{9FF}'),
    (&["pa"], '\u{A00}'..='\u{A7F}'),
    (&["gu"], '\u{A80}'..='\u{AFF}'),
    (&["ta"], '\u{B80}'..='\u{BFF}'),
    (&["te"], '\u{C00}'..='\u{C7F}'),
    (&["kn"], '\u{C80}'..='\u{CFF}'),
    (&["ml"], '\u{D00}'..='\u{D7F}'),
    (&["si"], '\u{D80}'..='\u{DFF}'),
];

#[derive(Clone, Copy)]
pub(super) enum Alphabet {
    Any,
    /// These letters, with ASCII's digits, punctuation and space.
    Block(&'static RangeInclusive<char>),
}

impl Alphabet {
    pub fn of(language: &str) -> Self {
        let block = BLOCKS.iter().find(|(languages, _)| languages.contains(&language));
        block.map_or(Self::Any, |(_, block)| Self::Block(block))
    }

    fn has(self, letter: char) -> bool {
        match self {
            Self::Any => letter != char::REPLACEMENT_CHARACTER && !letter.is_control(),
            Self::Block(block) => {
                block.contains(&letter)
                    || matches!(letter, ' ' | '0'..='9')
                    || letter.is_ascii_punctuation()
            }
        }
    }

    /// Whether the bytes are text in this alphabet, perhaps cut short within its last letter.
    pub fn starts(self, bytes: &[u8]) -> bool {
        let Some(chunk) = bytes.utf8_chunks().next() else { return true };
        let rest = &bytes[chunk.valid().len()..];
        chunk.valid().chars().all(|letter| self.has(letter))
            && match self {
                _ if rest.is_empty() => true,
                Self::Any => str::from_utf8(rest).is_err_and(|cut| cut.error_len().is_none()),
                Self::Block(block) => block
                    .clone()
                    .any(|letter| letter.encode_utf8(&mut [0; 4]).as_bytes().starts_with(rest)),
            }
    }

    /// Whether a token, which may begin within a letter too, can be part of such a text.
    pub fn admits(self, token: &[u8]) -> bool {
        let continuing = token.iter().take_while(|&byte| byte & 0xC0 == 0x80).count();
        !token.is_empty() && self.starts(&token[continuing..])
    }
}
