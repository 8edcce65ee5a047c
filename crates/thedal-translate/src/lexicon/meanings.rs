//! Mixes the entries that bear on a word into one list of translations.

use std::borrow::Cow;
use std::cell::OnceCell;

use thedal_core::english;

use super::store::Entry;
use super::{Meaning, opening};

/// An entry weighs in the mix by its evidence to this power.
const EVIDENCE_POWER: f32 = 0.4;
/// The evidence that makes an entry half trusted.
const HALF_CONFIDENCE: f32 = 0.7;

/// What a lexicon knows of a word.
#[derive(Clone, Debug, Default)]
pub struct Meanings<'a> {
    /// Best first.
    pub list: Vec<Meaning<'a>>,
    /// From 0, for a word never seen, towards 1.
    pub confidence: f32,
}

/// The entries that bear on a word. They are much quicker to find than to [`mix`](Self::mix).
#[derive(Default)]
pub struct Entries<'a> {
    /// Each with its relevance.
    entries: Vec<(Entry<'a>, f32)>,
    /// That of their [`Meanings`].
    pub confidence: f32,
}

/// An English word that some entry has, and the meaning that it counts for.
struct Form<'a> {
    english: &'a str,
    opening: Option<[u8; 3]>,
    stem: OnceCell<Cow<'a, str>>,
    meaning: usize,
}

impl Form<'_> {
    fn stem(&self) -> &str {
        self.stem.get_or_init(|| english::stem(self.english))
    }
}

impl<'a> Entries<'a> {
    pub(super) fn add(&mut self, entry: Entry<'a>, relevance: f32) {
        let confidence =
            relevance.sqrt().min(1.0) * entry.evidence / (entry.evidence + HALF_CONFIDENCE);
        self.confidence = self.confidence.max(confidence);
        self.entries.push((entry, relevance));
    }

    /// Each entry counts as far as it is relevant and has evidence. Words with one stem are pooled.
    pub fn mix(self) -> Meanings<'a> {
        let room = if self.entries.is_empty() { 0 } else { 32 };
        let (mut list, mut forms) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let mut total = 0.0;
        for (entry, relevance) in self.entries {
            let weight = relevance * entry.evidence.powf(EVIDENCE_POWER);
            total += weight;
            for (english, probability) in entry.translations() {
                let meaning = meaning_of(english, &mut forms, list.len());
                if meaning == list.len() {
                    list.push(Meaning { english, probability: 0.0 });
                }
                list[meaning].probability += weight * probability;
            }
        }
        list.iter_mut().for_each(|meaning| meaning.probability /= total);
        list.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        Meanings { list, confidence: self.confidence }
    }
}

/// The meaning of the forms with the [same stem](super::same_stem), or else the `unused` one. No
/// word is stemmed twice.
fn meaning_of<'a>(english: &'a str, forms: &mut Vec<Form<'a>>, unused: usize) -> usize {
    let new = Form { english, opening: opening(english), stem: OnceCell::new(), meaning: unused };
    let alike = || forms.iter().filter(|known| known.opening == new.opening);
    if let Some(known) = alike().find(|known| known.english == english) {
        return known.meaning;
    }
    let sibling = alike().find(|known| {
        english.starts_with(english::opening(known.stem())) && known.stem() == new.stem()
    });
    let meaning = sibling.map_or(unused, |known| known.meaning);
    forms.push(Form { meaning, ..new });
    meaning
}
