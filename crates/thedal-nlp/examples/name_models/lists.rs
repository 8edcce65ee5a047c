//! Lists of places, organisations and persons, from gazetteers and Wikipedia's titles.

use std::collections::{BTreeMap, BTreeSet};

use thedal_nlp::{normalize, tokenize};

use crate::Sources;
use crate::english::{English, Subject, split_title, words};
use crate::sound::{ending_length, skeleton, sound_alike};

/// Shorter names are too often something else as well.
const FEWEST_CHARACTERS: usize = 3;

fn native_words(text: &str) -> Vec<String> {
    let tokens = tokenize(text).filter(|token| token.native_script().is_some());
    tokens.map(|token| token.normalized).collect()
}

/// The words that are mostly not names: those that sentences seldom give as a capitalised word of
/// the same sound, and those that dictionaries translate, unless sentences mostly do.
pub fn common_words(sources: &Sources, english: &English) -> BTreeSet<String> {
    let mut counts: BTreeMap<String, (usize, usize)> = BTreeMap::new();
    for (native, translation) in &sources.sentences {
        let names = words(translation).filter(|word| english.is_name(word));
        let names: Vec<_> = names.map(skeleton).collect();
        for word in native_words(native) {
            let sounds = skeleton(&word);
            let (all, named) = counts.entry(word).or_default();
            *all += 1;
            *named += usize::from(names.iter().any(|n| ending_length(&sounds, n).is_some()));
        }
    }
    counts.retain(|_, (all, _)| *all >= 3);
    let is_translated = |(native, gloss): &&(String, String)| {
        gloss.starts_with(char::is_lowercase) && !sound_alike(native, gloss)
    };
    let translated = sources.glosses.iter().filter(is_translated).map(|(word, _)| normalize(word));
    // A dictionary may explain a name as well as spell it.
    let spelt = sources
        .glosses
        .iter()
        .filter(|(native, gloss)| english.is_name(gloss) && sound_alike(native, gloss));
    let spelt: BTreeSet<_> = spelt.map(|(word, _)| normalize(word)).collect();
    let is_a_name_too = |word: &String| {
        counts.get(word).map_or(spelt.contains(word), |(all, named)| 3 * named >= 2 * all)
    };
    let mut common: BTreeSet<_> = translated.filter(|word| !is_a_name_too(word)).collect();
    common.extend(
        counts.into_iter().filter(|(_, (all, named))| 3 * named < *all).map(|(word, _)| word),
    );
    common
}

/// Names by label, with the English of their places and persons.
#[derive(Default)]
pub struct Lists {
    places: BTreeSet<String>,
    organisations: BTreeSet<String>,
    persons: BTreeSet<String>,
    pub english_places: BTreeSet<String>,
    pub english_persons: BTreeSet<String>,
}

impl Lists {
    pub fn new(sources: &Sources, english: &English, common: &BTreeSet<String>) -> Self {
        let mut lists = Self::default();
        lists.places.extend(sources.places.iter().map(|(name, _)| native_words(name).join(" ")));
        for (title, translation) in &sources.titles {
            let native = native_words(split_title(title).0);
            let pairs = |name| native.iter().zip(words(name));
            let is_by_sound = |name| {
                native.len() >= words(name).count()
                    && pairs(name).all(|(a, b)| b.len() == 1 || sound_alike(a, b))
            };
            let name = split_title(translation).0;
            match english.subject(translation) {
                Some(Subject::Place(place)) if is_by_sound(place) => {
                    lists.places.insert(native[..words(place).count()].join(" "));
                    lists.english_places.insert(place.to_owned());
                }
                Some(Subject::Place(place)) if place == translation => {
                    lists.places.insert(native.join(" "));
                }
                Some(Subject::Organisation) if native.len() > 1 => {
                    lists.organisations.insert(native.join(" "));
                }
                Some(Subject::Person) if is_by_sound(name) => {
                    for (native, word) in pairs(name).filter(|(_, word)| word.len() > 2) {
                        lists.persons.insert(native.clone());
                        lists.english_persons.insert(word.to_owned());
                    }
                }
                _ => {}
            }
        }
        for list in [&mut lists.places, &mut lists.persons] {
            list.retain(|name| name.chars().count() >= FEWEST_CHARACTERS && !common.contains(name));
        }
        lists
    }

    /// As sections of a table of rules.
    pub fn table(&self) -> String {
        section("LOC", &self.places)
            + &section("ORG", &self.organisations)
            + &section("PER", &self.persons)
    }
}

pub fn section<'a>(label: &str, names: impl IntoIterator<Item = &'a String>) -> String {
    names.into_iter().fold(format!("\n[@{label}]\n"), |table, name| table + name + "\n")
}
