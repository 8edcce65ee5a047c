//! Abbreviations spelt with the names of Latin letters: எல்.டி.டி.ஈ, बीबीसी.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use thedal_core::{Alternative, Origin, Vocabulary};
use thedal_nlp::letters::spell_out;
use thedal_nlp::{Root, Word, normalize};

use super::word::WordTranslator;
use super::{Reading, Rest};
use crate::{SoundMatch, romanize, table};

/// One name may serve two letters, so the readings multiply; this many are kept.
const MAX_READINGS: usize = 64;
const MAX_INITIALS: usize = 8;
/// The log odds that a word is initials, given that the collection has them.
const LOG_ODDS_PER_INITIAL: f32 = 2.5;
const LOG_ODDS_AGAINST: f32 = 3.0;

/// A name, spelt out, and its Latin letter.
type Name = (Vec<char>, &'static str);

/// By their first sounds.
static NAMES: LazyLock<FxHashMap<char, Vec<Name>>> = LazyLock::new(|| {
    let tables = [
        include_str!("../../tables/letter_names/tamil.txt"),
        include_str!("../../tables/letter_names/devanagari.txt"),
    ];
    let mut by_first = FxHashMap::<_, Vec<_>>::default();
    for (letter, names) in tables.into_iter().flat_map(table::rows) {
        for name in names.map(|name| spell_out(&normalize(name))) {
            by_first.entry(name[0]).or_default().push((name, letter));
        }
    }
    by_first
});

/// The strings of Latin letters whose names make up the word.
fn spellings(word: &str) -> Vec<String> {
    fn extend(rest: &[char], so_far: &str, found: &mut Vec<String>) {
        let Some(first) = rest.first() else { return found.push(so_far.to_owned()) };
        for (name, letter) in NAMES.get(first).into_iter().flatten() {
            if rest.starts_with(name) && so_far.len() < MAX_INITIALS && found.len() < MAX_READINGS {
                extend(&rest[name.len()..], &[so_far, letter].concat(), found);
            }
        }
    }
    let mut found = Vec::new();
    extend(&spell_out(word), "", &mut found);
    found
}

/// The abbreviations in the vocabulary that a word spells without points.
pub fn run_together(roots: &[Root], vocabulary: &Vocabulary) -> Vec<SoundMatch> {
    let spelt = roots.iter().enumerate().flat_map(|(root, Root { text, .. })| {
        spellings(text).into_iter().map(move |english| (root, english))
    });
    let written =
        spelt.filter(|(_, english)| english.len() > 1 && vocabulary.usage(english).capitalised > 0);
    written
        .map(|(root, english)| SoundMatch {
            log_odds: LOG_ODDS_PER_INITIAL * english.len() as f32 - LOG_ODDS_AGAINST,
            english,
            root,
        })
        .collect()
}

/// Reads initials with points between them. The last may carry an ending.
pub fn read(rest: Rest, translator: &WordTranslator) -> Option<Reading> {
    let is_point =
        |at: usize| rest.words.get(at).is_some_and(|word| matches!(word.token.text, "." | "॰"));
    if !is_point(1) {
        return None;
    }
    let (mut readings, mut words) = (vec![String::new()], 0);
    for (at, word) in rest.words.iter().enumerate().step_by(2).take(MAX_INITIALS) {
        let letters = letters_of(word, at > 0 && !is_point(at + 1));
        if letters.is_empty() || (at > 0 && !is_point(at - 1)) {
            break;
        }
        let longer = readings
            .iter()
            .flat_map(|start| letters.iter().map(move |letter| format!("{start}{letter}")));
        (readings, words) = (longer.take(MAX_READINGS).collect(), at + 1);
    }
    if words == 0 {
        // A person's initial may be a native syllable, as in மு.க.ஸ்டாலின்.
        // A word such as தீ, "fire", may end a sentence, but it has a long vowel and a space after it.
        let [first, point, next, ..] = rest.words else { return None };
        let is_short = spell_out(first.token.text).ends_with(&['அ'])
            || first.token.text.ends_with(['ி', 'ு', 'ெ', 'ொ']);
        let is_initial =
            is_syllable(first) && (is_short || point.token.span.end == next.token.span.start);
        return is_initial.then(|| lone_initial(1, &romanize(rest.words[0].token.text)));
    }
    let english = readings[0].clone();
    let count = |reading: &String| translator.vocabulary.usage(reading).count as f32;
    readings.sort_by(|a, b| count(b).total_cmp(&count(a)));
    let most = count(&readings[0]);
    if english.len() == 1 {
        return Some(lone_initial(words, &english));
    }
    let weighted = readings.iter().map(|reading| (reading, (count(reading) + 1.0) / (most + 1.0)));
    let found = weighted.filter(|(reading, _)| count(reading) > 0.0 || most == 0.0);
    let alternatives =
        found.map(|(reading, weight)| Alternative::new(reading, weight.sqrt(), Origin::Sound));
    let mut reading = Reading::new(words, vec![rest.concept(0..words, alternatives.collect())]);
    reading.gloss.english.make_ascii_uppercase();
    Some(reading)
}

/// A person's initial is read out, but is not worth a search.
fn lone_initial(words: usize, latin: &str) -> Reading {
    let mut reading = Reading::new(words, Vec::new());
    reading.gloss.english = latin.chars().take(1).flat_map(char::to_uppercase).collect();
    reading
}

/// Whether the word is short enough to be an initial.
pub fn is_syllable(word: &Word) -> bool {
    spell_out(&word.token.normalized).len() <= 2
}

fn letters_of(word: &Word, may_inflect: bool) -> Vec<String> {
    let roots = word.roots.iter().take(if may_inflect { usize::MAX } else { 1 });
    let mut spelt = roots.map(|root| spellings(&root.text)).map(|mut letters| {
        letters.retain(|letters| letters.len() == 1);
        letters
    });
    spelt.find(|letters| !letters.is_empty()).unwrap_or_default()
}
