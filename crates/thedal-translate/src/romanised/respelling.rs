use std::ops::Range;

use rustc_hash::FxHashMap;
use thedal_core::{Concept, Language, Origin, StageError, Vocabulary, english};
use thedal_nlp::{Analyzer, Grammar, Root, Token, Word};

use super::choice::Choice;
use super::word::Readings;
use super::{Romanisation, is_latin_word};
use crate::{Translation, Translator};

/// How many roots each other spelling of a word adds, itself included.
const ROOTS_PER_SPELLING: usize = 4;
/// A word that was read as a native stop word needs this weight to be searched for in English.
const MIN_LONE_WEIGHT: f32 = 0.55;

/// A romanised query in its own script, with the doubts that remain about each word.
#[derive(Clone, Debug)]
pub struct Respelling<'a> {
    typed: &'a str,
    text: String,
    language: Language,
    /// One for each typed token.
    parts: Vec<Part>,
}

#[derive(Clone, Debug)]
struct Part {
    typed: Range<usize>,
    respelt: Range<usize>,
    choice: Choice,
}

impl<'a> Respelling<'a> {
    /// `words` are the readings of the tokens that are Latin words. None if all of them stay.
    pub(super) fn new(
        typed: &'a str,
        tokens: &[Token],
        words: &[Readings],
        model: &Romanisation,
        collection: Option<&Vocabulary>,
    ) -> Option<Self> {
        let (mut text, mut parts, mut words) = (String::new(), Vec::<Part>::new(), words.iter());
        for (at, token) in tokens.iter().enumerate() {
            text += &typed[parts.last().map_or(0, |last| last.typed.end)..token.span.start];
            let word = is_latin_word(token).then(|| words.next()).flatten();
            let choice = Choice::hyphenated_ending(&tokens[..=at], model)
                .or_else(|| Some(Choice::among(word?, collection)))
                .unwrap_or_else(|| Choice::certain(token.text));
            let start = text.len();
            text += &choice.text;
            parts.push(Part { typed: token.span.clone(), respelt: start..text.len(), choice });
        }
        let language = model.language().clone();
        (text != typed[..parts.last()?.typed.end]).then_some(Self { typed, text, language, parts })
    }

    /// The likeliest spelling of each word. English words stay as they were typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The language that the query is in.
    pub fn language(&self) -> &Language {
        &self.language
    }

    /// Analyses and translates the [`text`](Self::text), with each word's other spellings among
    /// its roots. The concepts' sources and spans are those of the query as it was typed.
    pub fn translate(
        &self,
        analyzer: &dyn Analyzer,
        translator: &dyn Translator,
        collection: Option<&Vocabulary>,
    ) -> Result<Translation, StageError> {
        let mut analysis = analyzer.analyze(&self.text, Some(&self.language))?;
        let grammar = Grammar::for_language(&self.language);
        for word in &mut analysis.words {
            if let [part] = self.parts_in(&word.token.span) {
                add_roots(word, &part.choice.others, &grammar);
            }
        }
        let mut translation = translator.translate(&analysis, collection)?;
        let concepts = &mut translation.query.concepts;
        for concept in concepts.iter_mut() {
            let parts = self.parts_in(&concept.span);
            let ends = parts.first().zip(parts.last());
            concept.span = ends.map_or(0..0, |(first, last)| first.typed.start..last.typed.end);
            concept.source = self.typed[concept.span.clone()].to_owned();
        }
        // Only a controlled vocabulary leaves words unknown, and it allows no others.
        if translation.unknown_words.is_empty() {
            self.add_english(concepts);
        } else {
            let as_typed = |part: &Part| &self.typed[part.typed.clone()];
            let typed: FxHashMap<_, _> =
                self.parts.iter().map(|part| (&part.choice.text, as_typed(part))).collect();
            for word in &mut translation.unknown_words {
                *word = typed.get(word).copied().unwrap_or(word).to_owned();
            }
        }
        Ok(translation)
    }

    /// The parts that overlap some bytes of the respelt text.
    fn parts_in(&self, span: &Range<usize>) -> &[Part] {
        let rest = &self.parts[self.parts.partition_point(|part| part.respelt.end <= span.start)..];
        &rest[..rest.partition_point(|part| part.respelt.start < span.end)]
    }

    /// Gives each word that may be English that alternative, unless a glossary has settled it.
    fn add_english(&self, concepts: &mut Vec<Concept>) {
        let places: FxHashMap<_, _> =
            concepts.iter().map(|concept| concept.span.clone()).zip(0..).collect();
        for Part { typed, choice, .. } in &self.parts {
            let Some(english) = &choice.english else { continue };
            let at = match places.get(typed) {
                Some(&at) => at,
                None if english.weight < MIN_LONE_WEIGHT => continue,
                None => {
                    concepts.push(Concept::new(&self.typed[typed.clone()], typed.clone(), vec![]));
                    concepts.len() - 1
                }
            };
            let alternatives = &mut concepts[at].alternatives;
            if alternatives.iter().any(|known| known.origin == Origin::Glossary) {
                continue;
            }
            let stem = english::stem(&english.term);
            match alternatives.iter_mut().find(|known| english::stem(&known.term) == stem) {
                Some(known) => known.weight += english.weight * (1.0 - known.weight),
                None => alternatives.push(english.clone()),
            }
            alternatives.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        }
        concepts.sort_by_key(|concept| concept.span.start);
    }
}

/// Adds the other spellings and their roots to the word's own.
fn add_roots(word: &mut Word, others: &[Root], grammar: &Grammar) {
    for other in others {
        for root in grammar.roots(&other.text).into_iter().take(ROOTS_PER_SPELLING) {
            if word.roots.iter().all(|known| known.text != root.text) {
                word.roots.push(Root::new(root.text, root.cost + other.cost));
            }
        }
    }
    if let [_, roots @ ..] = &mut word.roots[..] {
        roots.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    }
}
