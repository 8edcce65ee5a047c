//! What one word in Latin letters may be. Costs are negative logarithms of probabilities.

use thedal_core::{Usage, english};
use thedal_nlp::{Grammar, Root, Token};

use super::Romanisation;
use super::english::English;
use super::habits::unjoined;
use crate::Lexicon;
use crate::lexicon::Reader;
use crate::ngrams::either;

/// Longer strings are not words.
const LONGEST: usize = 48;
/// The cost of an English word's being in no vocabulary.
const UNKNOWN_COST: f32 = 2.5;
/// The cost of a string of random letters, and of each letter in it.
const GARBLED_COST: f32 = 4.0;
const GARBLED_LETTER_COST: f32 = 3.2;
const FUNCTION_WORD_COST: f32 = 6.0;
const SHORTEST_STEM: usize = 3;
/// The cost of an English word's taking native endings, and of each ending.
const INFLECTION_COST: f32 = 2.5;
const ENDING_COST: f32 = 2.5;
/// A known English word that is this much likelier than its letters are native is not respelt.
const SURELY_ENGLISH: f32 = 3.0;
/// How many native words the lexicon is asked about, and how far from the best they may be.
const MAX_NATIVES: usize = 6;
const NATIVES_RANGE: f32 = 6.0;
/// The terms that the lexicon adds to a native word's cost.
const UNRECOGNISED_COST: f32 = 3.0;
const RECOGNISED_GAIN: f32 = 3.5;
const FREQUENCY_GAIN: f32 = 0.2;
/// A word that is recognised less surely than this is tried by this many of its roots.
const TRY_ROOTS_BELOW: f32 = 0.7;
const MAX_ROOTS: usize = 4;
const ROOT_COST_SCALE: f32 = 0.4;

/// An English word or a number with native endings, as in `londonil`.
#[derive(Clone, Debug)]
pub struct Inflected {
    pub stem: String,
    pub ending: &'static str,
    pub cost: f32,
}

/// A word that the letters may spell.
#[derive(Clone, Debug)]
pub struct Native {
    pub text: String,
    pub cost: f32,
    /// From 0 to 1: how well the lexicon knows it or its root.
    pub recognised: f32,
}

/// The readings of a word: in English, and in one other language.
#[derive(Clone, Debug)]
pub struct Readings<'a> {
    pub token: &'a Token<'a>,
    /// In the collection.
    pub usage: Usage,
    /// In general English.
    pub general_count: u32,
    /// As an English word that a vocabulary has, and as one that none has.
    pub known_cost: f32,
    pub unknown_cost: f32,
    pub native_cost: f32,
    pub function_word: Option<&'static str>,
    pub inflected: Option<Inflected>,
    /// Best first.
    pub natives: Vec<Native>,
    /// How often English writes the best of them just as it was typed, as it does a name.
    pub untranslated: f32,
    /// Whether it is in capitals, unlike the words around it.
    is_abbreviation: bool,
}

impl<'a> Readings<'a> {
    /// The English readings alone.
    pub fn new(token: &'a Token, has_case: bool, model: &Romanisation, english: English) -> Self {
        let word = &token.normalized;
        Self {
            token,
            usage: english.collection.map(|words| words.usage(word)).unwrap_or_default(),
            general_count: 0,
            known_cost: english.cost(word),
            unknown_cost: model.english_letters.cost(word.as_bytes()) + UNKNOWN_COST,
            native_cost: f32::INFINITY,
            function_word: None,
            inflected: None,
            natives: Vec::new(),
            untranslated: 0.0,
            is_abbreviation: has_case && !token.text.contains(char::is_lowercase),
        }
    }

    /// Adds a language's readings, by the look of the letters, which is quick.
    pub fn glance(&self, model: &Romanisation, english: English) -> Self {
        let (word, mut readings) = (self.token.normalized.as_str(), self.clone());
        if self.is_abbreviation || word.len() > LONGEST {
            return readings;
        }
        if word.len() > 1 && word.bytes().all(|letter| letter.is_ascii_lowercase()) {
            readings.native_cost = model.typed_letters.cost(word.as_bytes());
        }
        readings.function_word = model.habits.word(word);
        match readings.function_word {
            Some(_) => readings.native_cost = readings.native_cost.min(FUNCTION_WORD_COST),
            None => readings.inflected = inflected(word, model, english),
        }
        readings
    }

    /// Revises a [`glance`](Self::glance) with general English, and finds the native words.
    pub fn study(&mut self, model: &Romanisation, lexicon: &Lexicon, english: English) {
        let word = self.token.normalized.as_str();
        self.known_cost = english.cost(word);
        self.general_count = english.general.map_or(0, |words| words.usage(word).count);
        if let Some(text) = self.function_word {
            let (text, cost) = (text.to_owned(), self.native_cost);
            return self.natives.push(Native { text, cost, recognised: 1.0 });
        }
        if !self.is_abbreviation && word.len() <= LONGEST {
            self.inflected = inflected(word, model, english);
        }
        if self.native_cost >= self.known_cost + SURELY_ENGLISH {
            return;
        }
        let lexicon = lexicon.reader();
        self.natives = natives(word, model, &lexicon);
        self.native_cost = self.natives.iter().map(|found| found.cost).fold(f32::INFINITY, either);
        if let Some(best) = self.natives.first() {
            let meanings = lexicon.attested(&[Root::new(&best.text, 0.0)]).mix().list;
            let itself = meanings.iter().find(|meaning| meaning.english == word);
            self.untranslated = itself.map_or(0.0, |meaning| meaning.probability);
        }
    }

    /// Allows for a word that looks native being mistyped English.
    pub fn allow_typo(&mut self, english: English) {
        let word = &self.token.normalized;
        if self.function_word.is_none() && self.native_cost < self.known_cost {
            let garbled = GARBLED_COST + GARBLED_LETTER_COST * word.len() as f32;
            self.unknown_cost = either(self.unknown_cost, either(garbled, english.typo_cost(word)));
        }
    }

    pub fn english_cost(&self) -> f32 {
        either(self.known_cost, self.unknown_cost)
    }

    /// As a native word, or an English one with native endings.
    pub fn romanised_cost(&self) -> f32 {
        self.inflected.iter().map(|inflected| inflected.cost).fold(self.native_cost, either)
    }

    /// How often the collection writes it with a capital.
    pub fn capitalised_share(&self) -> f32 {
        self.usage.capitalised as f32 / self.usage.count.max(1) as f32
    }
}

/// The words that the letters spell, those that the lexicon knows moved up.
fn natives(typed: &str, model: &Romanisation, lexicon: &Reader) -> Vec<Native> {
    let grammar = Grammar::for_language(model.language());
    let decoded = model.decoder.decode(typed.as_bytes());
    let limit = decoded.first().map_or(0.0, |(_, cost)| cost + NATIVES_RANGE);
    let sureness = |evidence: f32| evidence / (evidence + 1.0);
    let mut natives = Vec::<Native>::new();
    for (text, cost) in decoded.into_iter().take(MAX_NATIVES).filter(|(_, cost)| *cost <= limit) {
        let [as_form, as_root] = lexicon.evidence(&text);
        let mut recognised = sureness(as_form + as_root);
        if recognised < TRY_ROOTS_BELOW {
            for root in grammar.roots(&text).iter().skip(1).take(MAX_ROOTS) {
                let [as_form, as_root] = lexicon.evidence(&root.text);
                let relevance = (-root.cost * ROOT_COST_SCALE).exp();
                recognised = recognised.max(sureness(as_form.max(as_root)) * relevance);
            }
        }
        let gain = RECOGNISED_GAIN * recognised + FREQUENCY_GAIN * as_form.ln_1p();
        natives.push(Native { text, cost: cost + UNRECOGNISED_COST - gain, recognised });
    }
    natives.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    natives
}

fn inflected(word: &str, model: &Romanisation, english: English) -> Option<Inflected> {
    let mut best: Option<Inflected> = None;
    for inflection in model.habits.inflections(word) {
        for stem in unjoined(inflection.stem) {
            let is_number = !stem.is_empty() && stem.bytes().all(|byte| byte.is_ascii_digit());
            let cost = match stem {
                _ if is_number => 0.0,
                _ if stem.len() < SHORTEST_STEM || english::is_stop_word(stem) => continue,
                _ => english.cost(stem),
            };
            let cost = cost + INFLECTION_COST + ENDING_COST * f32::from(inflection.endings);
            if cost < best.as_ref().map_or(f32::INFINITY, |best| best.cost) {
                best = Some(Inflected { stem: stem.to_owned(), ending: inflection.ending, cost });
            }
        }
    }
    best
}
