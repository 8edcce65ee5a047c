//! Cuts a document into passages that an encoder takes whole.

use thedal_core::Document;

/// Longer words are cut, so that a text without spaces costs no more than another.
const MAX_WORD_CHARS: usize = 40;

/// The title and opening of a document, as at most `count` equal passages of about `length` words.
pub fn opening(document: &Document, length: usize, count: usize) -> Vec<String> {
    let parts = document.title.iter().chain([&document.text]);
    let words = parts.flat_map(|part| part.split_whitespace()).take(length.saturating_mul(count));
    let words: Vec<_> = words
        .map(|word| {
            &word[..word.char_indices().nth(MAX_WORD_CHARS).map_or(word.len(), |(at, _)| at)]
        })
        .collect();
    let passages = ((words.len() + length / 2) / length.max(1)).max(1);
    words.chunks(words.len().div_ceil(passages).max(1)).map(|words| words.join(" ")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passages_are_even_and_limited() {
        let mut document = Document::new("a", "b c\n d e f g h i");
        document.title = Some("a".into());
        assert_eq!(opening(&document, 4, 5), ["a b c d e", "f g h i"]);
        assert_eq!(opening(&document, 2, 2), ["a b", "c d"]);
        assert!(opening(&Document::new("a", " "), 4, 5).is_empty());
    }
}
