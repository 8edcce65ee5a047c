//! Looks up a word, its roots and its phrases.

use std::cell::{RefCell, RefMut};

use thedal_nlp::Root;

use super::Lexicon;
use super::key::{self, ROOT_MARK};
use super::meanings::{Entries, Meanings};
use super::store::Entry;
use super::walk::Path;

/// With less confidence than this, words that start the same way are consulted.
const BACK_OFF_BELOW: f32 = 0.6;
const SHORT_ROOT_RELEVANCE: f32 = 0.5;
const ROOT_COST_SCALE: f32 = 0.8;
/// What an entry for a root counts for, beside the entry for the form itself.
const ROOT_RELEVANCE: f32 = 0.8;
const MIN_SHARED_LETTERS: usize = 5;
const MAX_SIBLINGS: usize = 12;
const SIBLING_RELEVANCE: f32 = 0.4;

/// One thread's way into a lexicon. It is quickest for texts that start like the one before.
pub struct Reader<'a> {
    lexicon: &'a Lexicon,
    last: RefCell<Last<'a>>,
}

/// The text that was looked up last.
struct Last<'a> {
    /// As a root. Without the first byte, it is the key of a form.
    key: Vec<u8>,
    among_forms: Path<'a>,
    among_roots: Path<'a>,
}

impl<'a> Last<'a> {
    /// As a form, and as a root.
    fn entries(&mut self) -> [Option<Entry<'a>>; 2] {
        [self.among_forms.get(&self.key[1..]), self.among_roots.get(&self.key)]
    }
}

impl Lexicon {
    pub(crate) fn reader(&self) -> Reader<'_> {
        let [among_forms, among_roots] = [(); 2].map(|()| Path::new(&self.store));
        let last = RefCell::new(Last { key: Vec::with_capacity(64), among_forms, among_roots });
        Reader { lexicon: self, last }
    }
}

impl<'a> Reader<'a> {
    /// Mixes the entries of a word and its roots, and backs off to words that start the same way.
    pub fn meanings(&self, roots: &[Root]) -> Meanings<'a> {
        let mut entries = self.attested(roots);
        if let Some(word) = roots.first().filter(|_| entries.confidence < BACK_OFF_BELOW) {
            self.add_siblings(&word.text, &mut entries);
        }
        entries.mix()
    }

    /// The entries of the roots themselves.
    pub fn attested(&self, roots: &[Root]) -> Entries<'a> {
        let mut entries = Entries::default();
        for root in roots {
            let mut last = self.turn_to(&root.text);
            let (is_derived, [as_form, as_root]) = (root.cost > 0.0, last.entries());
            let shortness =
                if is_derived && key::is_short(&last.key) { SHORT_ROOT_RELEVANCE } else { 1.0 };
            let relevance = (-root.cost * ROOT_COST_SCALE).exp() * shortness;
            if let Some(entry) = as_form {
                entries.add(entry, relevance * if is_derived { ROOT_RELEVANCE } else { 1.0 });
            }
            if let Some(entry) = as_root {
                entries.add(entry, relevance * ROOT_RELEVANCE);
            }
        }
        entries
    }

    /// About how many times this text was seen translated: as a form, and as a root.
    pub fn evidence(&self, text: &str) -> [f32; 2] {
        self.turn_to(text).entries().map(|entry| entry.map_or(0.0, |entry| entry.evidence))
    }

    /// Whether some phrase opens with these words.
    pub fn continues(&self, words: &str) -> bool {
        let Last { key, among_forms, .. } = &mut *self.turn_to(words);
        key.push(b' ');
        among_forms.follow(&key[1..]) == key.len() - 1
    }

    fn add_siblings(&self, word: &str, entries: &mut Entries<'a>) {
        let Last { key, among_forms, .. } = &mut *self.turn_to(word);
        let key = &key[1..];
        let shared = among_forms.follow(key);
        if shared < MIN_SHARED_LETTERS {
            return;
        }
        let siblings = self.lexicon.store.starting_with(&key[..shared], MAX_SIBLINGS);
        for &(length, entry) in &siblings {
            let overlap = 2.0 * shared as f32 / (key.len() + length) as f32;
            let relevance = SIBLING_RELEVANCE * overlap.powi(4) / (siblings.len() as f32).sqrt();
            entries.add(entry, relevance);
        }
    }

    fn turn_to(&self, text: &str) -> RefMut<'_, Last<'a>> {
        let mut last = self.last.borrow_mut();
        last.key.clear();
        last.key.push(ROOT_MARK);
        self.lexicon.keys.append(text, &mut last.key);
        last
    }
}
