//! The measures that weigh documents by their grades, whatever the relevance level.

use super::ranking::{Ranking, Verdict, ratio};

/// What each retrieved document is worth, beside the best possible ranking.
pub(super) struct Gains {
    retrieved: Vec<f64>,
    /// The positive gains of all judged documents, highest first.
    ideal: Vec<f64>,
    has_relevant: bool,
}

impl Gains {
    /// A grade is its own gain, unless `overrides` pairs it with another.
    pub fn new(ranking: &Ranking, overrides: &[(u32, f64)], depth: usize) -> Self {
        let gain = |grade: u32| {
            overrides.iter().find(|pair| pair.0 == grade).map_or(grade.into(), |pair| pair.1)
        };
        let retrieved = ranking.verdicts.iter().take(depth).map(|verdict| match *verdict {
            Verdict::Graded(grade) => gain(grade),
            Verdict::Unpooled | Verdict::Unjudged => 0.0,
        });
        let mut ideal: Vec<_> =
            ranking.grades.iter().map(|&grade| gain(grade)).filter(|&gain| gain > 0.0).collect();
        ideal.sort_unstable_by(|a, b| b.total_cmp(a));
        ideal.truncate(depth);
        Self { retrieved: retrieved.collect(), ideal, has_relevant: ranking.relevant > 0 }
    }

    /// Järvelin and Kekäläinen's normalised discounted cumulative gain.
    pub fn ndcg(&self) -> f64 {
        self.ndcg_by_depth()(usize::MAX)
    }

    /// The mean nDCG at the documents with a gain; one that was missed takes the final nDCG.
    pub fn ndcg_at_relevant(&self) -> f64 {
        let ranks = (1..).zip(&self.retrieved).filter(|&(_, &gain)| gain > 0.0).map(|pair| pair.0);
        let depths = ranks.chain(std::iter::repeat(usize::MAX)).take(self.ideal.len());
        ratio(depths.map(self.ndcg_by_depth()).sum(), self.ideal.len() as f64).max(0.0)
    }

    /// The mean nDCG at the depths where the ideal gain drops, and at the end of the ranking.
    pub fn ndcg_at_drops(&self) -> f64 {
        if !self.has_relevant {
            return 0.0;
        }
        let mut depths: Vec<_> = (1..=self.ideal.len())
            .filter(|&depth| self.ideal.get(depth) != self.ideal.get(depth - 1))
            .collect();
        // trec_eval counts the end only if it lies at least two ranks past the last drop.
        if self.retrieved.len() >= self.ideal.len() + 2 {
            depths.push(usize::MAX);
        }
        ratio(depths.iter().copied().map(self.ndcg_by_depth()).sum(), depths.len() as f64)
    }

    /// Buckley's G: each gain is discounted by how far the ranking has fallen behind the ideal.
    pub fn normalised_gain(&self) -> f64 {
        let (mut shortfall, mut total) = (0.0, 0.0);
        for (nth, &gain) in self.retrieved.iter().enumerate() {
            shortfall += self.ideal.get(nth).map_or(1.0, |ideal| ideal.max(1.0)) - gain;
            if gain != 0.0 {
                total += gain / (2.0 + shortfall).log2();
            }
        }
        ratio(total, self.ideal.iter().sum())
    }

    fn ndcg_by_depth(&self) -> impl Fn(usize) -> f64 {
        let (actual, ideal) = (cumulate(&self.retrieved), cumulate(&self.ideal));
        move |depth| ratio(actual[depth.min(actual.len() - 1)], ideal[depth.min(ideal.len() - 1)])
    }
}

/// The discounted cumulative gain at each depth from 0.
fn cumulate(gains: &[f64]) -> Vec<f64> {
    let sums = (1_usize..).zip(gains).scan(0.0, |sum, (rank, &gain)| {
        // Most documents gain nothing, and logarithms are slow.
        if gain != 0.0 {
            *sum += gain / (rank as f64 + 1.0).log2();
        }
        Some(*sum)
    });
    std::iter::once(0.0).chain(sums).collect()
}

/// Moffat and Zobel's RBP, with grades scaled so that the topic's highest is 1.
pub(super) fn rank_biased_precision(ranking: &Ranking, persistence: f64) -> f64 {
    let highest = ranking.grades.iter().copied().max().unwrap_or(0);
    let (sum, _) = browse(ranking, persistence, |verdict| match verdict {
        Verdict::Graded(grade) => ratio(grade.into(), highest.into()),
        Verdict::Unpooled | Verdict::Unjudged => 0.0,
    });
    sum
}

/// How much RBP could rise with more judgements. As in trec_eval, 0 if every hit is judged.
pub(super) fn rank_biased_residual(ranking: &Ranking, persistence: f64) -> f64 {
    let unjudged = |verdict| f64::from(!matches!(verdict, Verdict::Graded(_)));
    let (sum, beyond) = browse(ranking, persistence, unjudged);
    if ranking.unjudged_within(usize::MAX) > 0 { sum + beyond } else { 0.0 }
}

/// The gain per document for a user who reads on with the chance `persistence`, and the chance
/// that they read past the end.
fn browse(ranking: &Ranking, persistence: f64, gain: impl Fn(Verdict) -> f64) -> (f64, f64) {
    let (sum, chance) = ranking.verdicts.iter().fold((0.0, 1.0), |(sum, chance), &verdict| {
        (sum + gain(verdict) * chance, chance * persistence)
    });
    ((1.0 - persistence) * sum, chance)
}
