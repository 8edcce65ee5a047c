use std::borrow::Cow;

use thedal_core::{Alternative, Origin, Vocabulary};

use super::related;
use crate::Neighbour;
use crate::lexicon::same_stem;

const MIN_WEIGHT: f32 = 0.025;
const MAX_ALTERNATIVES: usize = 14;
/// An alternative needs this share of the best one's weight to bring its synonyms.
const SYNONYM_SHARE: f32 = 0.3;
/// The words in a typical document, which turns a word's count into a guess at its idf.
const TYPICAL_LENGTH: f32 = 200.0;
/// A phrase scores for all its words, though it stands for one.
const PHRASE_DISCOUNT: f32 = 0.7;

/// A concept's alternatives in the making.
pub struct Alternatives<'a> {
    /// The collection's, if there is one.
    vocabulary: Option<&'a Vocabulary>,
    /// Each with how often the collection has it.
    list: Vec<(Alternative, u64)>,
    adds_synonyms: bool,
}

impl<'a> Alternatives<'a> {
    pub fn new(vocabulary: Option<&'a Vocabulary>, adds_synonyms: bool) -> Self {
        Self { vocabulary, list: Vec::with_capacity(2 * MAX_ALTERNATIVES), adds_synonyms }
    }

    /// Adds a word or phrase as the collection writes it, unless the collection lacks it. Two
    /// witnesses to one word strengthen each other.
    pub fn add(&mut self, english: &str, weight: f32, origin: Origin) {
        if weight < MIN_WEIGHT {
            return;
        }
        let listed = self.list.iter().find(|(known, _)| known.term == english);
        let (term, count) = match self.vocabulary {
            _ if listed.is_some() => (Cow::Borrowed(english), 0),
            Some(vocabulary) if english.contains(' ') => {
                let mut counts = english.split(' ').map(|word| vocabulary.commonest_form(word));
                let rarest = counts.try_fold(u64::MAX, |least, form| Some(least.min(form?.1)));
                let Some(count) = rarest else { return };
                (english.into(), count)
            }
            Some(vocabulary) => match vocabulary.commonest_form(english) {
                Some((term, count)) => (term.into(), count),
                None => return,
            },
            None => (english.into(), 1),
        };
        match self.list.iter_mut().find(|(known, _)| known.term == term) {
            Some((known, _)) => {
                if weight > known.weight && origin != Origin::Expansion {
                    known.origin = origin;
                }
                known.weight += weight * (1.0 - known.weight);
            }
            None => self
                .list
                .push((Alternative::new(term.into_owned(), weight.min(1.0), origin), count)),
        }
    }

    /// Multiplies the weight of the alternative that a search for `english` would find.
    pub fn scale(&mut self, english: &str, factor: f32) {
        let alike = self.list.iter_mut().filter(|(known, _)| same_stem(&known.term, english));
        alike.for_each(|(known, _)| known.weight *= factor);
        self.list.retain(|(known, _)| known.weight >= MIN_WEIGHT);
    }

    /// The greatest weight so far.
    pub fn strength(&self) -> f32 {
        self.list.iter().map(|(alternative, _)| alternative.weight).fold(0.0, f32::max)
    }

    /// Best first.
    pub fn finish(self) -> Vec<Alternative> {
        self.finish_near(&[])
    }

    /// The same, with what an encoder finds near the word.
    pub fn finish_near(mut self, neighbours: &[Neighbour]) -> Vec<Alternative> {
        // The idea is as rare as its own translations are, whatever is added to them.
        let pooled = (!self.list.is_empty()).then(|| self.pooled_count());
        let synonyms = self.synonyms();
        self.add_neighbours(neighbours);
        let pooled = pooled.unwrap_or_else(|| self.pooled_count());
        synonyms
            .into_iter()
            .for_each(|(english, weight)| self.add(english, weight, Origin::Expansion));
        if let Some(vocabulary) = self.vocabulary {
            self.temper_rare_words(pooled, vocabulary.total() as f32);
        }
        let mut list: Vec<_> = self.list.into_iter().map(|(alternative, _)| alternative).collect();
        list.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        list.truncate(MAX_ALTERNATIVES);
        list
    }

    fn add_neighbours(&mut self, neighbours: &[Neighbour]) {
        let unsupported = related::unsupported_weight(neighbours);
        for (known, _) in self.list.iter_mut().filter(|(known, _)| known.origin == Origin::Lexicon)
        {
            if !neighbours.iter().any(|near| same_stem(near.english, &known.term)) {
                known.weight *= unsupported;
            }
        }
        for (english, weight) in related::weigh(neighbours) {
            self.add(english, weight, Origin::Lexicon);
        }
    }

    /// The synonyms of the stronger alternatives, each once, at its greatest weight.
    fn synonyms(&self) -> Vec<(&'static str, f32)> {
        let least = self.strength() * SYNONYM_SHARE;
        let strong =
            self.list.iter().filter(|(known, _)| self.adds_synonyms && known.weight > least);
        let mut synonyms: Vec<_> = strong
            .flat_map(|(known, _)| {
                related::synonyms(&known.term)
                    .map(|(english, share)| (english, share * known.weight))
            })
            .collect();
        synonyms.sort_by(|a, b| a.0.cmp(b.0).then(b.1.total_cmp(&a.1)));
        synonyms.dedup_by_key(|(english, _)| *english);
        synonyms
    }

    /// How often the collection has any of the alternatives, as far as each is trusted.
    fn pooled_count(&self) -> f32 {
        let counts = self.list.iter().map(|(known, count)| known.weight * *count as f32);
        counts.sum::<f32>() / self.strength()
    }

    /// BM25 rewards rarity, but a rare translation of a common idea says no more than the idea.
    fn temper_rare_words(&mut self, pooled: f32, total: f32) {
        let rarity = |count: f32| (total / (count * TYPICAL_LENGTH)).ln_1p();
        for (alternative, count) in &mut self.list {
            alternative.weight *= (rarity(pooled) / rarity(*count as f32)).min(1.0);
            if alternative.term.contains(' ') {
                alternative.weight *= PHRASE_DISCOUNT;
            }
        }
    }
}
