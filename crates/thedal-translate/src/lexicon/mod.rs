//! Weighted translations of forms, roots and phrases.

mod align;
mod examples;
mod key;
mod store;
mod train;

use thedal_core::envelope::{Bytes, Format};
use thedal_core::{Language, Vocabulary};
use thedal_nlp::{Grammar, Root, normalize};

use self::key::Keys;
use self::store::{Entry, Store};
use crate::tune::p;
use crate::{Corpus, Error};

const FORMAT: Format = Format { kind: "lexicon", version: 1 };

/// One translation of a word.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Meaning<'a> {
    /// A word or phrase in lower case.
    pub english: &'a str,
    /// Its share of the word's translations.
    pub probability: f32,
}

/// What a lexicon knows of a word.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meanings<'a> {
    /// Best first.
    pub list: Vec<Meaning<'a>>,
    /// From 0, for a word never seen, towards 1.
    pub confidence: f32,
    weight: f32,
}

impl<'a> Meanings<'a> {
    /// Mixes in an entry, as far as it is relevant and has evidence.
    fn add(&mut self, entry: Entry<'a>, relevance: f32) {
        let weight = relevance * entry.evidence.powf(p("evidence_power", 0.4));
        self.weight += weight;
        let confidence = relevance.powf(p("conf_rel", 0.5)).min(1.0) * entry.evidence
            / (entry.evidence + p("half_evidence", 0.7));
        self.confidence = self.confidence.max(confidence);
        for (english, probability) in entry.translations() {
            match self.list.iter_mut().find(|known| known.english == english) {
                Some(known) => known.probability += weight * probability,
                None => self.list.push(Meaning { english, probability: weight * probability }),
            }
        }
    }

    fn finish(mut self) -> Self {
        self.list.iter_mut().for_each(|meaning| meaning.probability /= self.weight);
        self.list.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        self
    }
}

/// Translation probabilities from one language into English. Cheap to clone.
#[derive(Clone)]
pub struct Lexicon {
    sealed: Bytes,
    language: Language,
    keys: Keys,
    store: Store,
    english: Vocabulary,
}

impl Lexicon {
    /// Aligns the corpus's words and counts the links. The same corpus gives the same bytes.
    pub fn train(corpus: &Corpus) -> Result<Self, Error> {
        let spellings = Keys::table_for(&corpus.language);
        let [keys, entries, english] = train::sections(corpus, &Keys::new(spellings))?;
        let (tag, vocabulary) = (corpus.language.tag(), corpus.english_words.to_vocabulary());
        let sections = [
            tag.as_bytes(),
            spellings.as_bytes(),
            &keys,
            &entries,
            &english,
            vocabulary.as_bytes(),
        ];
        Self::from_bytes(FORMAT.seal(&sections))
    }

    /// Opens what [`as_bytes`](Self::as_bytes) gave.
    pub fn from_bytes(sealed: impl Into<Bytes>) -> Result<Self, Error> {
        let sealed = sealed.into();
        let [language, spellings, keys, entries, english, vocabulary] = FORMAT.open(&sealed)?;
        Ok(Self {
            sealed,
            language: String::from_utf8_lossy(&language).parse().map_err(|_| FORMAT.damaged())?,
            keys: Keys::new(&String::from_utf8_lossy(&spellings)),
            store: Store {
                keys: fst::Map::new(keys).map_err(|_| FORMAT.damaged())?,
                entries,
                english,
            },
            english: Vocabulary::from_bytes(vocabulary)?,
        })
    }

    /// The stored form.
    pub fn as_bytes(&self) -> &[u8] {
        &self.sealed
    }

    /// The language that it translates from.
    pub fn language(&self) -> &Language {
        &self.language
    }

    /// The English words of its training data, which stand in for a collection's when there is none.
    pub fn english_vocabulary(&self) -> &Vocabulary {
        &self.english
    }

    /// The translations of one word in any form, best first.
    pub fn look_up(&self, word: &str) -> Vec<Meaning<'_>> {
        self.meanings(&Grammar::for_language(&self.language).roots(&normalize(word))).list
    }

    /// Mixes the entries of a word and its roots, and backs off to words that start the same way.
    pub(crate) fn meanings(&self, roots: &[Root]) -> Meanings<'_> {
        let mut meanings = self.attested(roots);
        if let Some(word) = roots.first().filter(|_| meanings.confidence < p("backoff_below", 0.6))
        {
            self.add_neighbours(&word.text, &mut meanings);
        }
        meanings.finish()
    }

    /// The same without backing off.
    pub(crate) fn attested_meanings(&self, roots: &[Root]) -> Meanings<'_> {
        self.attested(roots).finish()
    }

    /// The best translation of exactly this form.
    pub(crate) fn best_for_form(&self, form: &str) -> Option<&str> {
        Some(self.store.get(&self.keys.form(form))?.translations().next()?.0)
    }

    /// Whether some phrase opens with these words.
    pub(crate) fn continues(&self, words: &str) -> bool {
        let key = self.keys.form(&format!("{words} "));
        self.store.shared_length(&key) == key.len()
    }

    fn attested(&self, roots: &[Root]) -> Meanings<'_> {
        let mut meanings = Meanings::default();
        for root in roots {
            let key = self.keys.root(&root.text);
            let shortness =
                if root.cost > 0.0 && key.len() <= 4 { p("short_root", 0.5) } else { 1.0 };
            let relevance = (-root.cost * p("root_cost", 0.8)).exp() * shortness;
            if let Some(entry) = self.store.get(&key[1..]) {
                meanings.add(
                    entry,
                    relevance * if root.cost > 0.0 { p("root_form", 0.8) } else { 1.0 },
                );
            }
            if let Some(entry) = self.store.get(&key) {
                meanings.add(entry, relevance * p("root_pool", 0.8));
            }
        }
        meanings
    }

    fn add_neighbours<'a>(&'a self, word: &str, meanings: &mut Meanings<'a>) {
        let key = self.keys.form(word);
        let shared = self.store.shared_length(&key);
        if shared < p("min_shared", 5.0) as usize {
            return;
        }
        let neighbours = self.store.starting_with(&key[..shared], 12);
        for &(length, entry) in &neighbours {
            let overlap = 2.0 * shared as f32 / (key.len() + length) as f32;
            let relevance = p("neighbour", 0.4) * overlap.powf(p("overlap_power", 4.0))
                / (neighbours.len() as f32).sqrt();
            meanings.add(entry, relevance);
        }
    }
}

impl std::fmt::Debug for Lexicon {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Lexicon({}, {} entries)", self.language, self.store.keys.len())
    }
}
