//! Weighted translations of forms, roots and phrases.

mod align;
mod examples;
mod key;
mod neighbours;
mod store;
mod train;
mod walk;

use thedal_core::envelope::{Bytes, Format};
use thedal_core::{Language, Vocabulary, english};
use thedal_nlp::{Grammar, Root, normalize};

use self::key::Keys;
pub use self::neighbours::{Neighbour, NeighbourTable};
use self::store::{Entry, Store};
pub(crate) use self::walk::Cursor;
use crate::{Corpus, Error};

const FORMAT: Format = Format { kind: "lexicon", version: 1 };
/// An entry weighs in the mix by its evidence to this power.
const EVIDENCE_POWER: f32 = 0.4;
/// The evidence that makes an entry half trusted.
const HALF_CONFIDENCE: f32 = 0.7;
/// With less confidence than this, words that start the same way are consulted.
const BACK_OFF_BELOW: f32 = 0.6;
const SHORT_ROOT_RELEVANCE: f32 = 0.5;
const ROOT_COST_SCALE: f32 = 0.8;
/// What an entry for a root counts for, beside the entry for the form itself.
const ROOT_RELEVANCE: f32 = 0.8;
const MIN_SHARED_LETTERS: usize = 5;
const MAX_SIBLINGS: usize = 12;
const SIBLING_RELEVANCE: f32 = 0.4;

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
        let weight = relevance * entry.evidence.powf(EVIDENCE_POWER);
        self.weight += weight;
        let confidence =
            relevance.sqrt().min(1.0) * entry.evidence / (entry.evidence + HALF_CONFIDENCE);
        self.confidence = self.confidence.max(confidence);
        for (english, probability) in entry.translations() {
            match self.list.iter_mut().find(|known| same_stem(known.english, english)) {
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

/// Whether a search for one English word finds the other.
pub(crate) fn same_stem(a: &str, b: &str) -> bool {
    a == b
        || (a.as_bytes().first_chunk::<3>() == b.as_bytes().first_chunk()
            && english::stem(a) == english::stem(b))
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
        let (tag, vocabulary) = (corpus.language.tag(), corpus.english_vocabulary());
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
        if let Some(word) = roots.first().filter(|_| meanings.confidence < BACK_OFF_BELOW) {
            self.add_siblings(&word.text, &mut meanings);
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

    /// About how many times this text was seen translated: as a form, and as a root.
    pub(crate) fn evidence(&self, text: &str) -> [f32; 2] {
        let key = self.keys.root(text);
        [&key[1..], &key].map(|key| self.store.get(key).map_or(0.0, |entry| entry.evidence))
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
                if root.cost > 0.0 && key::is_short(&key) { SHORT_ROOT_RELEVANCE } else { 1.0 };
            let relevance = (-root.cost * ROOT_COST_SCALE).exp() * shortness;
            if let Some(entry) = self.store.get(&key[1..]) {
                meanings.add(entry, relevance * if root.cost > 0.0 { ROOT_RELEVANCE } else { 1.0 });
            }
            if let Some(entry) = self.store.get(&key) {
                meanings.add(entry, relevance * ROOT_RELEVANCE);
            }
        }
        meanings
    }

    fn add_siblings<'a>(&'a self, word: &str, meanings: &mut Meanings<'a>) {
        let key = self.keys.form(word);
        let shared = self.store.shared_length(&key);
        if shared < MIN_SHARED_LETTERS {
            return;
        }
        let siblings = self.store.starting_with(&key[..shared], MAX_SIBLINGS);
        for &(length, entry) in &siblings {
            let overlap = 2.0 * shared as f32 / (key.len() + length) as f32;
            let relevance = SIBLING_RELEVANCE * overlap.powi(4) / (siblings.len() as f32).sqrt();
            meanings.add(entry, relevance);
        }
    }
}

impl std::fmt::Debug for Lexicon {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Lexicon({}, {} entries)", self.language, self.store.keys.len())
    }
}
