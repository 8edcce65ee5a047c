use thedal_core::{Alternative, Origin, Vocabulary};

use crate::lexicon::same_stem;

const MIN_WEIGHT: f32 = 0.025;
const MAX_ALTERNATIVES: usize = 10;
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
}

impl<'a> Alternatives<'a> {
    pub fn new(vocabulary: Option<&'a Vocabulary>) -> Self {
        Self { vocabulary, list: Vec::new() }
    }

    /// Adds a word or phrase as the collection writes it, unless the collection lacks it. Two
    /// witnesses to one word strengthen each other.
    pub fn add(&mut self, english: &str, weight: f32, origin: Origin) {
        if weight < MIN_WEIGHT {
            return;
        }
        let (term, count) = match self.vocabulary {
            Some(vocabulary) if english.contains(' ') => {
                let counts = english
                    .split(' ')
                    .map(|word| vocabulary.commonest_form(word).map(|(_, count)| count));
                let Some(Some(count)) = counts.min() else { return };
                (english.to_owned(), count)
            }
            Some(vocabulary) => match vocabulary.commonest_form(english) {
                Some(found) => found,
                None => return,
            },
            None => (english.to_owned(), 1),
        };
        match self.list.iter_mut().find(|(known, _)| known.term == term) {
            Some((known, _)) => {
                if weight > known.weight {
                    known.origin = origin;
                }
                known.weight += weight * (1.0 - known.weight);
            }
            None => self.list.push((Alternative::new(term, weight.min(1.0), origin), count)),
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
    pub fn finish(mut self) -> Vec<Alternative> {
        if let Some(vocabulary) = self.vocabulary {
            self.temper_rare_words(vocabulary.total() as f32);
        }
        let mut list: Vec<_> = self.list.into_iter().map(|(alternative, _)| alternative).collect();
        list.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        list.truncate(MAX_ALTERNATIVES);
        list
    }

    /// BM25 rewards rarity, but a rare translation of a common idea says no more than the idea.
    fn temper_rare_words(&mut self, total: f32) {
        let strength = self.strength();
        let pooled: f32 = self
            .list
            .iter()
            .map(|(alternative, count)| alternative.weight / strength * *count as f32)
            .sum();
        let rarity = |count: f32| (total / (count * TYPICAL_LENGTH)).ln_1p();
        for (alternative, count) in &mut self.list {
            alternative.weight *= (rarity(pooled) / rarity(*count as f32)).min(1.0);
            if alternative.term.contains(' ') {
                alternative.weight *= PHRASE_DISCOUNT;
            }
        }
    }
}
