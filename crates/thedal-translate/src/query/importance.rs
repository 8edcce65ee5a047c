//! How much each concept of a query matters.

use rustc_hash::FxHashSet;
use thedal_core::{Alternative, Concept, Vocabulary, english};

const REPEAT_WEIGHT: f32 = 0.5;
/// What a word gains if the collection always capitalises it.
const NAME_GAIN: f32 = 0.3;
/// How many of its alternatives tell whether a concept is a name.
const LEADING: usize = 4;

/// Raises names, which tell what a text is about, and lowers a word that was already said.
pub fn weigh(concepts: &mut [Concept], vocabulary: Option<&Vocabulary>) {
    let mut said = FxHashSet::default();
    for concept in concepts {
        let Some(best) = concept.alternatives.first() else { continue };
        if !said.insert(english::terms(&best.term)) {
            concept.weight *= REPEAT_WEIGHT;
        }
        if let Some(vocabulary) = vocabulary {
            let leading = &concept.alternatives[..concept.alternatives.len().min(LEADING)];
            concept.weight *= 1.0 + NAME_GAIN * capitalised_share(leading, vocabulary);
        }
    }
}

/// How often the collection writes the alternatives with a capital, averaged by their weights.
fn capitalised_share(alternatives: &[Alternative], vocabulary: &Vocabulary) -> f32 {
    let share = |alternative: &Alternative| {
        let usage = vocabulary.usage(&alternative.term);
        alternative.weight * usage.capitalised as f32 / usage.count.max(1) as f32
    };
    let total: f32 = alternatives.iter().map(|alternative| alternative.weight).sum();
    alternatives.iter().map(share).sum::<f32>() / total.max(f32::MIN_POSITIVE)
}
