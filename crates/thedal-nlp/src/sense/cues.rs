//! Weighted evidence for senses, as every method hands it to the model.

use std::collections::BTreeMap;

/// Where a pattern is looked for. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    /// The ambiguous word itself: a sense without a weight here cannot take the form.
    Form = 0,
    /// The word itself, which is then some other word.
    Exception = 1,
    TypicalForm = 2,
    Previous = 3,
    Next = 4,
    Near = 5,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cues {
    /// The entry that a root or form leads to.
    pub heads: BTreeMap<String, usize>,
    /// For an entry, slot and pattern, the log odds of each sense; missing ones are 0.
    pub weights: BTreeMap<(usize, Slot, String), Vec<f32>>,
}

impl Cues {
    pub fn weight(&mut self, entry: usize, slot: Slot, pattern: &str, sense: usize) -> &mut f32 {
        let weights = self.weights.entry((entry, slot, pattern.to_owned())).or_default();
        weights.resize(weights.len().max(sense + 1), 0.0);
        &mut weights[sense]
    }

    /// A word that two rows list keeps the greater weight.
    pub fn raise(&mut self, entry: usize, slot: Slot, pattern: &str, sense: usize, to: f32) {
        let weight = self.weight(entry, slot, pattern, sense);
        *weight = weight.max(to);
    }

    /// Only what says which senses a form can have.
    pub fn without_collocates(mut self) -> Self {
        self.weights.retain(|(_, slot, _), _| matches!(slot, Slot::Form | Slot::Exception));
        self
    }
}
