//! Whether a query is English or romanised. Either kind borrows words from the other, at a cost
//! that bounds what any one word can prove.

use thedal_core::english;

use super::word::Readings;
use crate::ngrams::either;

/// The cost of a romanised query's next word being native, an English stop word, or other English.
const NATIVE_COST: f32 = 0.3;
const STOP_WORD_COST: f32 = 4.0;
const ENGLISH_COST: f32 = 1.2;
/// The share of that cost which a name is spared.
const NAME_DISCOUNT: f32 = 0.7;

/// The cost, in an English query, of a native function word, and of a word that the collection has.
const FUNCTION_WORD_COST: f32 = 6.0;
const COLLECTION_WORD_COST: f32 = 0.5;
/// The most that a query's only function word costs if it is this short, since it may as well be
/// the `ai` of `ai safety` or the `la` of `la liga`.
const LONE_SHORT_WORD_COST: f32 = 1.0;
const SHORT_WORD_LETTERS: usize = 3;
/// The same for other native words: an unknown one may well be a name, unlike a recognised one.
const UNKNOWN_WORD_COST: f32 = 1.5;
const RECOGNISED_COST: f32 = 3.0;
/// What such a word is spared, for each factor of e in its use in general English.
const LOAN_DISCOUNT: f32 = 0.7;
/// The share of its cost that is left to a word that was typed with a capital.
const CAPITAL_SHARE: f32 = 0.6;

/// The cost of a romanised query's borrowing the word from English.
pub fn cost_of_borrowing(word: &Readings) -> f32 {
    if english::is_stop_word(&word.token.normalized) {
        return STOP_WORD_COST;
    }
    ENGLISH_COST * (1.0 - NAME_DISCOUNT * word.capitalised_share())
}

/// The cost of an English query's borrowing the word from the language.
fn cost_of_lending(word: &Readings, has_grammar: bool) -> f32 {
    let is_short = word.token.normalized.len() <= SHORT_WORD_LETTERS;
    let cost = match word.function_word {
        Some(_) if is_short && !has_grammar => LONE_SHORT_WORD_COST,
        Some(_) => FUNCTION_WORD_COST,
        None if word.usage.count > 0 => COLLECTION_WORD_COST,
        None => {
            let recognised = word.natives.first().map_or(1.0, |best| best.recognised);
            let cost = UNKNOWN_WORD_COST + RECOGNISED_COST * recognised;
            let discount = LOAN_DISCOUNT * (word.general_count as f32).ln_1p();
            (either(cost, -word.untranslated.ln()) - discount).max(0.0)
        }
    };
    if word.token.text.starts_with(char::is_uppercase) { cost * CAPITAL_SHARE } else { cost }
}

/// The cost of the words as a romanised query.
pub fn romanised_cost(words: &[Readings]) -> f32 {
    let cost = |word: &Readings| {
        either(word.romanised_cost() + NATIVE_COST, word.english_cost() + cost_of_borrowing(word))
    };
    words.iter().map(cost).sum()
}

/// The log odds that the words give for a romanised query against an English one.
pub fn evidence(words: &[Readings]) -> f32 {
    // Words such as `in` and `the` are function words on both sides.
    let is_native = |word: &&Readings| word.native_cost < word.english_cost();
    let mut function_words = words.iter().filter(is_native).filter_map(|word| word.function_word);
    let first = function_words.next();
    let has_grammar = function_words.any(|other| Some(other) != first);
    let cost = |word: &Readings| {
        either(word.english_cost(), word.romanised_cost() + cost_of_lending(word, has_grammar))
    };
    words.iter().map(cost).sum::<f32>() - romanised_cost(words)
}
