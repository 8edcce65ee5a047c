//! Finds a glossary's terms among a query's words, however they are inflected or spaced.

use std::ops::{Bound, Range};

use rustc_hash::FxHashSet;
use thedal_core::{Alternative, english};
use thedal_nlp::letters::spell_out;
use thedal_nlp::{Root, Script, Token, TokenKind, Word, tokenize};

use super::Glossary;

/// Roots that cost more are other words, which this one is derived from.
const MAX_ROOT_COST: f32 = 1.4;
/// Many words reach a root of fewer sounds by chance, as விலை does வில்.
const SAFE_ROOT_SOUNDS: usize = 6;
/// A point after a longer word ends a sentence.
const ABBREVIATION_LETTERS: usize = 3;
/// English endings, each with what it may have replaced.
const ENGLISH_ENDINGS: [(&str, &str); 8] = [
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ed", "e"),
    ("ed", ""),
    ("ied", "y"),
    ("ing", "e"),
    ("ing", ""),
];

/// A term of the glossary in a query.
pub struct Match<'a> {
    pub words: Range<usize>,
    pub english: &'a [Alternative],
}

/// The spellings that a source term is listed under: its words with spaces between them and, since
/// native compounds are written both ways, without.
pub fn keys(source: &str) -> Vec<String> {
    let tokens: Vec<_> = tokenize(source).filter(|token| token.kind != TokenKind::Symbol).collect();
    let words: Vec<_> = tokens.iter().map(spelling).collect();
    if words.len() < 2 || tokens.iter().any(|token| token.native_script().is_none()) {
        return Some(words.join(" ")).filter(|key| !key.is_empty()).into_iter().collect();
    }
    let nexts = words[1..].iter().map(|next| next.chars().next()).chain([None]);
    let bare: Vec<_> = words.iter().zip(nexts).map(|(word, next)| unjoined(word, next)).collect();
    let mut keys = vec![words.join(" "), words.concat()];
    if bare != words {
        keys.extend([bare.join(" "), bare.concat()]);
    }
    keys
}

/// WHO and IT keep their capitals, so that they are not found in "who" and "it".
fn spelling<'a>(token: &'a Token) -> &'a str {
    let is_acronym = token.text.len() > 1
        && token.text.bytes().all(|letter| letter.is_ascii_uppercase())
        && english::is_stop_word(&token.normalized);
    if is_acronym { token.text } else { &token.normalized }
}

/// A Tamil word without the hard consonant that it takes from the next, as in பல்கலைக் கழகம்.
fn unjoined(word: &str, next: Option<char>) -> &str {
    let hard = next.filter(|letter| "கசதப".contains(*letter));
    hard.and_then(|letter| word.strip_suffix('்')?.strip_suffix(letter)).unwrap_or(word)
}

/// What a glossary may list the word as, likeliest first.
fn forms(word: &Word) -> Vec<String> {
    let (written, normalized) = (spelling(&word.token), &word.token.normalized);
    let mut forms = vec![written.to_owned(), normalized.clone()];
    if word.token.kind == TokenKind::Word(Script::Latin) {
        forms.extend(english_bases(normalized));
    }
    let chosen = word.annotation.reading.as_ref().filter(|_| word.token.native_script().is_some());
    let chosen = chosen.map(|reading| reading.root.as_str());
    // An ending that morphology takes for part of the word comes off only a long root.
    let chosen_sounds = chosen.map_or(0, |root| spell_out(root).len());
    let roots = word.roots.iter().filter(|root| {
        let is_safe = || spell_out(&root.text).len() >= SAFE_ROOT_SOUNDS.min(chosen_sounds);
        root.cost <= MAX_ROOT_COST && is_safe()
    });
    forms.extend(roots.map(|root| root.text.clone()).chain(chosen.map(str::to_owned)));
    let mut seen = FxHashSet::default();
    forms.retain(|form| seen.insert(form.clone()));
    forms
}

/// The word without an inflection. Its stem would not do: "organic" is no form of "organ".
fn english_bases(word: &str) -> impl Iterator<Item = String> {
    let bases = ENGLISH_ENDINGS.iter().filter_map(move |(ending, replaced)| {
        Some(format!("{}{replaced}", word.strip_suffix(ending)?))
    });
    let stem = english::stem(word);
    // The stem of "stopped" has lost the doubled letter too.
    let undoubled = (word.ends_with("ed") || word.ends_with("ing")).then(|| stem.to_string());
    bases.chain(undoubled).filter(move |base| english::stem(base) == stem)
}

impl Glossary {
    /// Whether it lists a word with these roots.
    pub(crate) fn lists(&self, roots: &[Root]) -> bool {
        let mut likely = roots.iter().filter(|root| root.cost <= MAX_ROOT_COST);
        likely.any(|root| self.entries.contains_key(root.text.as_str()))
    }

    /// Which of the words are its terms.
    pub(crate) fn places(&self, words: &[Word]) -> impl Iterator<Item = Range<usize>> {
        let words = if self.is_empty() { &[] } else { words };
        self.matches(words).into_iter().map(|found| found.words)
    }

    /// The terms in the words, in order. Of two that overlap, the one with more words is kept.
    pub(super) fn matches(&self, words: &[Word]) -> Vec<Match<'_>> {
        let forms: Vec<_> = words.iter().map(forms).collect();
        let starts = (0..words.len()).filter(|&at| words[at].token.kind != TokenKind::Symbol);
        let mut found: Vec<_> = starts.flat_map(|at| self.matches_at(at, words, &forms)).collect();
        found.sort_by_key(|found| std::cmp::Reverse(found.words.len()));
        let mut taken = vec![false; words.len()];
        found.retain(|found| {
            let is_free = !taken[found.words.clone()].contains(&true);
            if is_free {
                taken[found.words.clone()].fill(true);
            }
            is_free
        });
        found.sort_by_key(|found| found.words.start);
        found
    }

    /// The likeliest term of each length that starts at a word.
    fn matches_at(&self, start: usize, words: &[Word], forms: &[Vec<String>]) -> Vec<Match<'_>> {
        let (mut found, mut openings) = (Vec::new(), vec![String::new()]);
        for (at, word) in words.iter().enumerate().skip(start) {
            if openings.is_empty() || ends_term(words, at) {
                break;
            } else if word.token.kind == TokenKind::Symbol {
                continue;
            }
            let extended = openings
                .iter()
                .flat_map(|opening| forms[at].iter().map(move |form| format!("{opening}{form}")));
            let keys: Vec<_> = extended.collect();
            let english = keys.iter().find_map(|key| self.entries.get(key.as_str()));
            found.extend(english.map(|english| Match { words: start..at + 1, english }));

            let is_native = |word: &Word| word.is_content() && word.token.native_script().is_some();
            let may_be_solid = is_native(word) && words.get(at + 1).is_some_and(is_native);
            let solid = keys.iter().filter(|key| may_be_solid && key.ends_with(&forms[at][0]));
            openings = keys.iter().map(|key| format!("{key} ")).chain(solid.cloned()).collect();
            openings.retain(|opening| self.continues(opening));
        }
        found
    }

    fn continues(&self, opening: &str) -> bool {
        let mut later = self.entries.range::<str, _>((Bound::Excluded(opening), Bound::Unbounded));
        later.next().is_some_and(|(key, _)| key.starts_with(opening))
    }
}

/// Whether a word is punctuation that no term runs across, unlike the marks in "covid-19", "R&D"
/// and "ஐ.நா. சபை".
fn ends_term(words: &[Word], at: usize) -> bool {
    let is_short = |word: &Word| word.token.normalized.chars().count() <= ABBREVIATION_LETTERS;
    match words[at].token.text {
        "." => !words[..at].last().is_some_and(is_short),
        text => matches!(text, "," | ";" | ":" | "?" | "!" | "।" | "॥"),
    }
}
