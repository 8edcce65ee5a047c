//! How to write each word of a query that is known to be romanised.

use std::ops::RangeInclusive;

use thedal_core::{Alternative, Origin, Vocabulary, english};
use thedal_nlp::{Root, Token};

use super::Romanisation;
use super::detect::cost_of_borrowing;
use super::english::misspelt_name;
use super::habits::unjoined;
use super::word::Readings;
use crate::ngrams::either;

/// An English word that no document has finds nothing, while its sound may.
const LACKING_COST: f32 = 12.0;
/// A word that is English with this probability is not respelt.
const LIKELIER_ENGLISH: f32 = 0.5;
/// How many other spellings become roots, and how far from the best they may be.
const MAX_OTHERS: usize = 3;
const OTHERS_RANGE: f32 = 3.0;
/// The terms of such a root's cost.
const OTHER_COST: f32 = 0.1;
const OTHER_COST_SCALE: f32 = 0.45;
/// The cost of the typed word as a root, by which a glossary in Latin letters still finds it.
const TYPED_COST: f32 = 1.3;
const MIN_ENGLISH_WEIGHT: f32 = 0.1;
/// The least weight of a word that the collection has as a name.
const NAME_WEIGHT: f32 = 0.4;
/// The weight of a name that the word misses by a letter, and the share that a recognised native
/// word takes from it. Short words miss many names by a letter.
const MISSPELT_WEIGHT: f32 = 0.6;
const RECOGNISED_DISCOUNT: f32 = 0.6;
const MISSPELT_LETTERS: RangeInclusive<usize> = 5..=12;

/// How a word is written, and what else it may be.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    pub text: String,
    pub others: Vec<Root>,
    pub english: Option<Alternative>,
}

impl Choice {
    pub fn certain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// The native ending, if the last token is one that hangs on a hyphen, as in `Trump-in`.
    pub fn hyphenated_ending(tokens: &[Token], model: &Romanisation) -> Option<Self> {
        let [.., stem, hyphen, last] = tokens else { return None };
        if hyphen.text != "-" || stem.span.end + 1 != last.span.start {
            return None;
        }
        let inflections = model.habits.inflections(&last.normalized);
        let whole = inflections.iter().find(|found| unjoined(found.stem).any(str::is_empty))?;
        Some(Self::certain(whole.ending))
    }

    pub fn among(word: &Readings, collection: Option<&Vocabulary>) -> Self {
        let typed = word.token;
        let lacks = |word| collection.is_some_and(|words| words.commonest_form(word).is_none());
        let is_lacking = lacks(&typed.normalized);
        let lacking = if is_lacking { LACKING_COST } else { 0.0 };
        let as_typed =
            either(word.known_cost, word.unknown_cost + lacking) + cost_of_borrowing(word);
        let inflected = word.inflected.as_ref().filter(|inflected| inflected.cost < as_typed);
        let (english, cost) =
            inflected.map_or((&typed.normalized, as_typed), |found| (&found.stem, found.cost));
        let share = (either(cost, word.native_cost) - cost).exp();

        let Some((best, others)) = word.natives.split_first().filter(|_| share < LIKELIER_ENGLISH)
        else {
            let Some(inflected) = inflected else { return Self::certain(typed.text) };
            let stem = typed.text.get(..english.len());
            let stem = stem.filter(|stem| stem.eq_ignore_ascii_case(english)).unwrap_or(english);
            return Self::certain(format!("{stem}-{}", inflected.ending));
        };
        let others = others.iter().take(MAX_OTHERS).map(|other| (other, other.cost - best.cost));
        let others = others
            .filter(|(_, behind)| *behind < OTHERS_RANGE)
            .map(|(other, behind)| Root::new(&other.text, OTHER_COST + OTHER_COST_SCALE * behind))
            .chain([Root::new(&typed.normalized, TYPED_COST)]);
        let weight = share.sqrt().max(NAME_WEIGHT * word.capitalised_share());
        let is_useful =
            weight > MIN_ENGLISH_WEIGHT && !english::is_stop_word(english) && !lacks(english);
        let misspelt = || {
            let may_be = is_lacking && MISSPELT_LETTERS.contains(&typed.normalized.len());
            let name = misspelt_name(collection.filter(|_| may_be)?, &typed.normalized)?;
            let weight = MISSPELT_WEIGHT * (1.0 - RECOGNISED_DISCOUNT * best.recognised);
            Some(Alternative::new(name, weight, Origin::Sound))
        };
        Self {
            text: best.text.clone(),
            others: others.collect(),
            english: is_useful
                .then(|| Alternative::new(english, weight, Origin::Literal))
                .or_else(misspelt),
        }
    }
}
