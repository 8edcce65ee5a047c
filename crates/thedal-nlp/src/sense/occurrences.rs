//! Finds the ambiguous words in a corpus, with their collocates and any hint of their sense.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::scoring::{MAX_ROOT_COST, window};
use super::{ContextWord, SenseCorpus, SenseModel};
use crate::tag::Tagger;
use crate::{Grammar, Root, Token, TokenKind, tokenize};

/// The parts of speech that collocates may have.
const CONTENT_TAGS: [&str; 4] = ["NOUN", "PROPN", "VERB", "ADJ"];
/// The written collocates label an untranslated sentence only when they are this sure.
const SURE: f32 = 0.9;

/// One use of an ambiguous word.
pub(super) struct Occurrence {
    pub collocates: BTreeSet<String>,
    /// The senses that its form allows.
    pub allowed: Vec<bool>,
    pub hint: Option<usize>,
}

/// The occurrences of each of the model's entries.
pub(super) fn collect(
    corpus: &SenseCorpus,
    written: &SenseModel,
    grammar: &Grammar,
    tagger: Option<&dyn Tagger>,
) -> Vec<Vec<Occurrence>> {
    let mut roots: FxHashMap<String, Vec<Root>> = FxHashMap::default();
    for token in corpus.sentences.keys().flat_map(|sentence| tokenize(sentence)) {
        roots.entry(token.normalized).or_insert_with_key(|form| grammar.roots(form));
    }
    let mut occurrences: Vec<Vec<_>> = written.entries.iter().map(|_| Vec::new()).collect();
    for (sentence, translation) in &corpus.sentences {
        let tokens: Vec<Token> = tokenize(sentence).collect();
        let mut words: Vec<_> = (tokens.iter().map(|token| token.normalized.as_str()))
            .map(|form| ContextWord { form, roots: &roots[form], upos: None })
            .collect();
        let found: Vec<_> = (words.iter().enumerate())
            .filter_map(|(position, word)| Some((position, written.recognise(word)?)))
            .collect();
        if found.is_empty() {
            continue;
        }
        if let Some(tagger) = tagger {
            let tags = tagger.tag(&tokens.iter().map(|token| token.text).collect::<Vec<_>>());
            words.iter_mut().zip(tags).for_each(|(word, tag)| word.upos = Some(tag));
        }
        let is_collocate = |&at: &usize| {
            matches!(tokens[at].kind, TokenKind::Word(_))
                && !grammar.is_stop_word(words[at].roots)
                && words[at].upos.is_none_or(|tag| CONTENT_TAGS.contains(&tag))
        };
        // A long paragraph may use a word many times, and its translation is searched only once.
        let mut named: FxHashMap<usize, Vec<bool>> = FxHashMap::default();
        for (position, (entry, allowed)) in found {
            let senses = &written.entries[entry].senses;
            let possible = || (0..senses.len()).filter(|&sense| allowed[sense]);
            let hint = only(possible()).or_else(|| {
                if !translation.is_empty() {
                    let is_named = named.entry(entry).or_insert_with(|| {
                        senses.iter().map(|sense| sense.is_named_in(translation)).collect()
                    });
                    return only(possible().filter(|&at| is_named[at]));
                }
                let best = written.reading(entry, &allowed, &words, position).best()?;
                senses.iter().position(|sense| sense == best.sense && best.probability >= SURE)
            });
            let collocates = (window(position, words.len()).filter(is_collocate))
                .map(|at| attested_root(&words[at], &roots).to_owned())
                .collect();
            occurrences[entry].push(Occurrence { collocates, allowed, hint });
        }
    }
    occurrences
}

/// The shortest likely root that the corpus uses as a word, since the tables propose many that are
/// not words.
fn attested_root<'a>(word: &ContextWord<'a>, forms: &FxHashMap<String, Vec<Root>>) -> &'a str {
    const SHORTEST: usize = 3;
    let likely = word.roots.iter().filter(|root| root.cost <= MAX_ROOT_COST / 2.0);
    (likely.map(|root| root.text.as_str()))
        .filter(|root| root.chars().count() >= SHORTEST && forms.contains_key(*root))
        .min_by_key(|root| root.len())
        .unwrap_or(word.form)
}

fn only(mut items: impl Iterator<Item = usize>) -> Option<usize> {
    items.next().filter(|_| items.next().is_none())
}
