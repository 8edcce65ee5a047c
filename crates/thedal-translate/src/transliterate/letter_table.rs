use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use thedal_nlp::letters::spell_out;

use super::Transliterator;
use crate::table;

static ROWS: LazyLock<FxHashMap<Vec<char>, Vec<&str>>> = LazyLock::new(|| {
    let tables = [
        include_str!("../../tables/letters/tamil.txt"),
        include_str!("../../tables/letters/devanagari.txt"),
    ];
    let rows = tables.into_iter().flat_map(table::rows);
    rows.map(|(letters, pieces)| {
        (spell_out(letters), pieces.map(|piece| piece.trim_matches('-')).collect())
    })
    .collect()
});

/// The first pass alone: a fixed spelling for each letter.
#[derive(Clone, Copy, Debug, Default)]
pub struct LetterTable;

impl Transliterator for LetterTable {
    fn transliterate(&self, word: &str) -> String {
        draft(&spell_out(word)).concat()
    }
}

/// The text with its Indic words in Latin letters, by the [`LetterTable`].
///
/// ```
/// assert_eq!(thedal_translate::romanize("தென்றல், २०१९"), "thendral, 2019");
/// ```
pub fn romanize(text: &str) -> String {
    LetterTable.transliterate_text(text)
}

/// The table's Latin piece for each spelt-out letter.
pub(super) fn draft(letters: &[char]) -> Vec<&'static str> {
    // The other Indic scripts are laid out like Devanagari, and borrow its rows.
    let listed = letters.iter().map(|&letter| match letter {
        '\u{980}'..='\u{b7f}' | '\u{c00}'..='\u{d7f}' => {
            char::from_u32(0x900 | letter as u32 & 0x7f).unwrap_or(letter)
        }
        _ => letter,
    });
    let word: Vec<char> = ['^'].into_iter().chain(listed).chain(['$']).collect();
    let mut pieces = Vec::with_capacity(word.len());
    while pieces.len() < word.len() {
        let rest = &word[pieces.len()..];
        let row = [2, 1].into_iter().find_map(|length| ROWS.get(rest.get(..length)?));
        pieces.extend(row.map_or(&[""][..], Vec::as_slice));
    }
    pieces.truncate(letters.len() + 1);
    pieces.remove(0);
    pieces
}
