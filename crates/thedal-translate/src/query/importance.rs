//! How much each concept of a query matters.

use rustc_hash::FxHashSet;
use thedal_core::{Alternative, Concept, Vocabulary};

use super::related;

const REPEAT_WEIGHT: f32 = 0.5;
/// What a word gains if the collection always capitalises it.
const NAME_GAIN: f32 = 0.3;
/// How many of its alternatives tell whether a concept is a name.
const LEADING: usize = 4;

/// Raises names, which tell what a text is about, and lowers a word that was already said.
pub fn weigh(concepts: &mut [Concept], vocabulary: Option<&Vocabulary>) {
    let mut said = FxHashSet::default();
    for Concept { alternatives, weight, .. } in concepts {
        let Some(best) = alternatives.first() else { continue };
        if !said.insert(related::key(&best.term)) {
            *weight *= REPEAT_WEIGHT;
        }
        if let Some(vocabulary) = vocabulary {
            let leading = &alternatives[..alternatives.len().min(LEADING)];
            *weight *= 1.0 + NAME_GAIN * capitalised_share(leading, vocabulary);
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
