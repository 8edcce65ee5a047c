//! The English analyser, shared by documents and queries.
//!
//! ```
//! use thedal_core::english;
//!
//! let terms = english::terms("The U.S. farmer's cafés paid 1,200.50");
//! assert_eq!(terms, ["the", "us", "farmer", "cafe", "paid", "1200.50"]);
//! ```

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use frostem::{Algorithm, Stemmer};
use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Names these rules and the stemmer's. An index records it, as its terms depend on both.
pub const ANALYSER: &str = "english-1 snowball-20261223";

/// The byte ranges of the words and numbers in `text`.
///
/// A hyphen separates words. An apostrophe between letters does not, nor a point or comma between
/// digits, nor the points of `U.S.A`.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + text[at..].find(char::is_alphanumeric)?;
        at = start;
        loop {
            at += text[at..].bytes().take_while(u8::is_ascii_alphanumeric).count();
            match text[at..].chars().next() {
                Some(next) if next != ' ' && continues(&text[start..at], next, &text[at..]) => {
                    at += next.len_utf8();
                }
                _ => return Some(start..at),
            }
        }
    })
}

/// Whether `next`, the first character of `rest`, belongs to `word`.
fn continues(word: &str, next: char, rest: &str) -> bool {
    let (before, after) = (word.as_bytes(), &rest.as_bytes()[next.len_utf8()..]);
    let both = |is: fn(&u8) -> bool| before.last().is_some_and(is) && after.first().is_some_and(is);
    match next {
        '\'' | '’' => after.first().is_some_and(u8::is_ascii_alphabetic),
        // Thousands, and the two-digit groups of lakhs and crores.
        ',' => {
            let digits = after.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let lakhs = digits == 2 && matches!(after, [_, _, b',', b'0'..=b'9', b'0'..=b'9', ..]);
            both(u8::is_ascii_digit) && (digits == 3 || lakhs)
        }
        '.' => {
            let initials = matches!(before, [_] | [.., b'.', _])
                && !after.get(1).is_some_and(|byte| byte.is_ascii_alphanumeric());
            both(u8::is_ascii_digit) || (both(u8::is_ascii_alphabetic) && initials)
        }
        '\u{ad}' | '\u{200c}' | '\u{200d}' => true,
        _ => next.is_alphanumeric() || is_combining_mark(next),
    }
}

/// One of [`words`] in lower case, without accents, possessive or inner punctuation.
pub fn fold(word: &str) -> Cow<'_, str> {
    if word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        return Cow::Borrowed(word);
    }
    if word.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Cow::Owned(word.to_ascii_lowercase());
    }
    let word =
        ["'s", "’s", "'S", "’S"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word);
    let mut folded = String::with_capacity(word.len());
    for letter in word.nfkc() {
        match letter {
            '.' if folded.ends_with(|last: char| last.is_ascii_digit()) => folded.push('.'),
            '.' | ',' | '\u{ad}' | '\u{200c}' | '\u{200d}' | '\u{300}'..='\u{36f}' => {}
            '’' => folded.push('\''),
            '\u{c0}'..='\u{24f}' | '\u{1e00}'..='\u{1eff}' => {
                let plain = deunicode::deunicode_char(letter).unwrap_or_default();
                folded.extend(plain.chars().map(|letter| letter.to_ascii_lowercase()));
            }
            _ => folded.extend(letter.to_lowercase()),
        }
    }
    Cow::Owned(folded)
}

/// The Snowball stem of a [`fold`]ed word.
pub fn stem(folded: &str) -> Cow<'_, str> {
    Stemmer::new(Algorithm::English).stem(folded)
}

/// Letters that every [`fold`]ed word with this stem starts with. Checking them is much quicker
/// than stemming.
pub fn opening(stem: &str) -> &str {
    // The only letters that Snowball writes of its own, as in dying → die and skies → sky.
    let kept = stem.trim_end_matches(['e', 'i', 'l', 'y']).len();
    &stem[..kept.max(stem.chars().next().map_or(0, char::len_utf8))]
}

/// The stems of the words in `text`: what an index holds.
pub fn terms(text: &str) -> Vec<String> {
    words(text).map(|span| stem(&fold(&text[span])).into_owned()).collect()
}

/// Whether a [`fold`]ed word says too little to search for.
pub fn is_stop_word(folded: &str) -> bool {
    static STOP_WORDS: LazyLock<FxHashSet<&str>> =
        LazyLock::new(|| include_str!("english_stop_words.txt").split_whitespace().collect());
    STOP_WORDS.contains(folded)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn folded(text: &str) -> Vec<String> {
        words(text).map(|span| fold(&text[span]).into_owned()).collect()
    }

    #[test]
    fn punctuation_is_never_syntax() {
        assert_eq!(
            folded("farmer's loan: who pays? (2019) AND -x"),
            ["farmer", "loan", "who", "pays", "2019", "and", "x"]
        );
    }

    #[test]
    fn numbers_keep_their_value() {
        assert_eq!(
            folded("1,000 or 12,50,000; 3.5. In 2018,2019 and 1,2"),
            ["1000", "or", "1250000", "3.5", "in", "2018", "2019", "and", "1", "2"]
        );
    }

    #[test]
    fn initials_join_and_sentences_do_not() {
        assert_eq!(folded("L.T.T.E. left.It J.Smith"), ["ltte", "left", "it", "j", "smith"]);
    }

    #[test]
    fn spellings_of_one_word_meet() {
        assert_eq!(folded("Café cafe\u{301} CAFE’S ca\u{ad}fe"), ["cafe"; 4]);
        assert_eq!(folded("ﬂood Łódź மண் O’Neil"), ["flood", "lodz", "மண்", "o'neil"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_word_starts_with_its_stems_opening(
            word in "[a-z]{1,5}(y|ie|bil|ation|iz|enc|log|iv|ous|ful|al|ic|eed|at)?(s|es|ed|ing|ity|ly|al|er|y|ness|ist|'d)?"
        ) {
            prop_assert!(word.starts_with(opening(&stem(&word))));
        }

        #[test]
        fn words_are_ordered_slices(text in "(\\PC|[a-c1-3.,'’ ]){0,40}") {
            let mut end = 0;
            for span in words(&text) {
                prop_assert!(span.start >= end && span.end > span.start);
                end = span.end;
                prop_assert!(text.get(span).is_some());
            }
            prop_assert_eq!(terms(&text).len(), words(&text).count());
        }
    }
}
