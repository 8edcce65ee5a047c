//! Transliteration in two passes: a letter table, then a trained model that corrects it.

mod align;
mod by_ear;
mod letter_table;
mod model;
mod pairs;
mod piece;
mod search;
mod spellings;
mod train;
mod weights;

pub(crate) use by_ear::ByEar;
pub use letter_table::{LetterTable, romanize};
pub use model::StatisticalTransliterator;
use thedal_core::Vocabulary;
use thedal_nlp::{Root, TokenKind, tokenize};

/// An English word that sounds like a native one.
#[derive(Clone, Debug, PartialEq)]
pub struct SoundMatch {
    /// A word of the vocabulary.
    pub english: String,
    /// Which of the candidate roots it sounds like.
    pub root: usize,
    /// The natural logarithm of the odds that the root is this word and not chance.
    pub log_odds: f32,
}

/// The stage that writes native words in Latin letters.
pub trait Transliterator: Send + Sync {
    /// The likeliest spelling of a [normalised](thedal_nlp::normalize) word, in lower case.
    fn transliterate(&self, word: &str) -> String;

    /// The text with its native words and digits in Latin letters, and the rest as it is.
    fn transliterate_text(&self, text: &str) -> String {
        let (mut latin, mut at) = (String::new(), 0);
        for token in tokenize(text) {
            let spelt = match token.kind {
                TokenKind::Number if !token.text.is_ascii() => token.normalized,
                _ if matches!(token.text, "।" | "॥") => ".".to_owned(),
                _ if token.native_script().is_some() => self.transliterate(&token.normalized),
                _ => continue,
            };
            if !spelt.is_empty() {
                latin.extend([&text[at..token.span.start], &spelt]);
                at = token.span.end;
            }
        }
        latin + &text[at..]
    }

    /// The words of the vocabulary that sound like any of the roots. Unless overridden, those that
    /// [`transliterate`](Self::transliterate) spells exactly.
    fn sound_matches(&self, roots: &[Root], vocabulary: &Vocabulary) -> Vec<SoundMatch> {
        let spelt = roots.iter().map(|root| self.transliterate(&root.text)).enumerate();
        let found = spelt.filter(|(_, english)| vocabulary.usage(english).count > 0);
        // Each letter makes a chance match less likely.
        found
            .map(|(root, english)| SoundMatch {
                log_odds: english.len() as f32 - 4.0,
                english,
                root,
            })
            .collect()
    }
}
