use smallvec::SmallVec;
use thedal_core::Language;
use thedal_nlp::letters::for_each_sound;

use crate::table;

/// Opens the key of a root's entry, which pools the forms that have that root.
pub const ROOT_MARK: u8 = 1;

/// Makes a lexicon's keys: one byte a sound, with a language's spelling variants merged.
///
/// A lexicon stores the table of variants that it was built with, so that it outlives edits.
#[derive(Clone, Debug)]
pub struct Keys {
    variants: Vec<Variant>,
}

#[derive(Clone, Debug)]
struct Variant {
    letters: Vec<char>,
    usual: Vec<char>,
    /// The [`sketch`] of its letters.
    needs: u128,
}

/// A bit for each letter's place in its script, which rules out most variants at a glance.
fn sketch(letters: &[char]) -> u128 {
    letters.iter().fold(0, |bits, &letter| bits | 1 << (letter as u32 % u128::BITS))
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
        let variants = table::rows(table).filter_map(|(variant, mut usual)| {
            let letters: Vec<_> = variant.chars().collect();
            Some(Variant {
                needs: sketch(&letters),
                letters,
                usual: usual.next()?.chars().collect(),
            })
        });
        Self { variants: variants.collect() }
    }

    /// The key of a normalised word, or of several with spaces between them.
    pub fn form(&self, text: &str) -> Vec<u8> {
        let mut key = Vec::with_capacity(text.len());
        self.append(text, &mut key);
        key
    }

    /// The same at the end of `key`.
    pub fn append(&self, text: &str, key: &mut Vec<u8>) {
        let mut letters: SmallVec<[char; 64]> = text.chars().collect();
        let mut present = sketch(&letters);
        for Variant { letters: variant, usual, needs } in &self.variants {
            let mut at = 0;
            while present & needs == *needs
                && let Some(found) =
                    letters[at..].windows(variant.len()).position(|run| run.iter().eq(variant))
            {
                at += found;
                letters.drain(at..at + variant.len());
                letters.insert_from_slice(at, usual);
                (at, present) = (at + usual.len(), present | sketch(usual));
            }
        }
        for_each_sound(letters.iter().copied(), |letter| match letter {
            '\u{900}'..='\u{dff}' => key.push(letter as u8 | 0x80),
            _ => key.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
        });
    }

    pub fn root(&self, text: &str) -> Vec<u8> {
        let mut key = Vec::with_capacity(text.len() + 1);
        key.push(ROOT_MARK);
        self.append(text, &mut key);
        key
    }
}

/// Whether a root's key has so few sounds that many words reach it by chance.
pub fn is_short(root: &[u8]) -> bool {
    root.len() <= 4
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn variants_are_replaced_a_row_at_a_time(text in "[a-e ]{0,80}") {
            let plain = text.replace("ab", "c").replace('c', "dcc").replace("dd", "a");
            prop_assert_eq!(Keys::new("ab c\nc dcc\ndd a").form(&text), plain.into_bytes());
        }
    }
}
