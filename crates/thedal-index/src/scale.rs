//! What each grade of each clause is worth, in whole steps that are always rounded up.

use crate::Bm25;
use crate::plan::Plan;
use crate::words::postings::CEILINGS;

/// The steps of each grade.
pub type Worth = [u8; 16];

const TOP: usize = CEILINGS.len() - 1;

pub struct Scale {
    /// The score of one step.
    step: f32,
    /// The steps that every document is granted.
    granted: u16,
    worths: Vec<Worth>,
}

impl Scale {
    /// Up to `slack` of score is granted to every document, to spare reading the clauses that are
    /// worth least. Those are mostly frequent words, with the longest postings.
    pub fn new(plan: &Plan, bm25: Bm25, slack: f32) -> Self {
        let boosts = || plan.clauses.iter().map(|clause| clause.boost);
        // A clause must fit in a byte and the sum of all in two, though each is rounded up.
        let room = usize::from(u16::MAX).saturating_sub(plan.clauses.len() + 64).max(1) as f32;
        let step = (boosts().fold(0.0, f32::max) / 255.0).max(boosts().sum::<f32>() / room);
        let step = step.max(f32::MIN_POSITIVE);

        let mut shares = CEILINGS.map(|ceiling| 1.0 / (1.0 + bm25.k1() / ceiling));
        shares[TOP] = 1.0;
        let worth = |boost: f32| -> Worth {
            let steps = |share: f32| ((boost / step * share).ceil() as u8).max(1);
            std::array::from_fn(|grade| if grade == 0 { 0 } else { steps(shares[grade]) })
        };
        // The margin covers the rounding of grades and of exact scores.
        let mut scale =
            Self { step: step * 1.001, granted: 0, worths: boosts().map(worth).collect() };
        scale.grant(plan, (slack / scale.step) as u16);
        scale
    }

    /// A concept that is granted some steps needs only the alternatives that can be worth more.
    fn grant(&mut self, plan: &Plan, most: u16) {
        let concepts = || plan.clauses.iter().map(|clause| clause.concept);
        let mut by_worth: Vec<_> = self.worths.iter().map(|it| it[TOP]).zip(concepts()).collect();
        by_worth.sort_unstable();
        let mut grants = vec![0; plan.query.concepts.len()];
        for (worth, concept) in by_worth {
            let granted = self.granted + u16::from(worth - grants[concept]);
            if granted <= most {
                (self.granted, grants[concept]) = (granted, worth);
            }
        }
        for (worth, concept) in self.worths.iter_mut().zip(concepts()) {
            *worth = worth.map(|steps| steps.saturating_sub(grants[concept]));
        }
    }

    /// What a clause adds beyond the grant, if it can add anything.
    pub fn worth(&self, clause: usize) -> Option<&Worth> {
        Some(&self.worths[clause]).filter(|worth| worth[TOP] > 0)
    }

    /// The most that a document with this bound scores, under the lengths that graded it.
    pub fn score(&self, bound: u16) -> f32 {
        f32::from(bound + self.granted) * self.step
    }
}
