//! One topic's hits with their judgements, and the measures that ask only what is relevant.

use rustc_hash::FxHashMap;

/// What the qrels say about a retrieved document.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    /// They do not list it.
    Unpooled,
    /// They list it with a negative grade.
    Unjudged,
    Graded(u32),
}

/// All that a measure needs to know about one topic. Ranks count from 1.
pub(crate) struct Ranking {
    pub(super) verdicts: Vec<Verdict>,
    /// The grades of all judged documents, retrieved or not.
    pub(super) grades: Vec<u32>,
    /// The lowest grade that is relevant.
    level: u32,
    /// How many judged documents are relevant.
    pub(super) relevant: usize,
    /// Where relevant documents were retrieved.
    relevant_ranks: Vec<usize>,
}

/// Division in which a topic with nothing to find, or nothing found, scores 0.
pub(super) fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

pub(super) fn share(part: usize, whole: usize) -> f64 {
    ratio(part as f64, whole as f64)
}

impl Ranking {
    pub fn new<'a>(
        documents: impl Iterator<Item = &'a str>,
        judgements: impl Iterator<Item = (&'a str, i32)>,
        level: u32,
    ) -> Self {
        let judgements: FxHashMap<_, _> = judgements.collect();
        let verdict = |document| match judgements.get(document) {
            Some(&grade) => u32::try_from(grade).map_or(Verdict::Unjudged, Verdict::Graded),
            None => Verdict::Unpooled,
        };
        let verdicts: Vec<_> = documents.map(verdict).collect();
        let grades: Vec<_> = judgements.values().flat_map(|&grade| u32::try_from(grade)).collect();
        let relevant = grades.iter().filter(|&&grade| grade >= level).count();
        let relevant_ranks = (1..)
            .zip(&verdicts)
            .filter(|(_, verdict)| matches!(verdict, Verdict::Graded(grade) if *grade >= level))
            .map(|(rank, _)| rank)
            .collect();
        Self { verdicts, grades, level, relevant, relevant_ranks }
    }

    pub(super) fn retrieved(&self) -> usize {
        self.verdicts.len()
    }

    /// How many relevant documents were retrieved.
    pub(super) fn found(&self) -> usize {
        self.relevant_ranks.len()
    }

    pub(super) fn found_within(&self, depth: usize) -> usize {
        self.relevant_ranks.partition_point(|&rank| rank <= depth)
    }

    pub(super) fn unjudged_within(&self, depth: usize) -> usize {
        self.verdicts.iter().take(depth).filter(|v| !matches!(v, Verdict::Graded(_))).count()
    }

    /// How many documents were retrieved, judged and not relevant.
    pub(super) fn rejected(&self) -> usize {
        self.retrieved() - self.found() - self.unjudged_within(usize::MAX)
    }

    pub(super) fn precision(&self, depth: usize) -> f64 {
        share(self.found_within(depth), depth)
    }

    pub(super) fn recall(&self, depth: usize) -> f64 {
        share(self.found_within(depth), self.relevant)
    }

    /// Precision as a share of the best that is possible at this depth.
    pub(super) fn relative_precision(&self, depth: usize) -> f64 {
        share(self.found_within(depth), depth.min(self.relevant))
    }

    /// Precision at a multiple of the number of relevant documents.
    pub(super) fn precision_at_multiple(&self, multiple: f64) -> f64 {
        // trec_eval's way of rounding up.
        self.precision((multiple * self.relevant as f64 + 0.9) as usize)
    }

    pub(super) fn reciprocal_rank(&self) -> f64 {
        self.relevant_ranks.first().map_or(0.0, |&rank| share(1, rank))
    }

    /// The precision at each relevant document.
    fn precisions(&self) -> impl Iterator<Item = f64> {
        (1..).zip(&self.relevant_ranks).map(|(found, &rank)| share(found, rank))
    }

    pub(super) fn average_precision(&self, depth: usize) -> f64 {
        self.mean_over_relevant(self.precisions().take(self.found_within(depth)))
    }

    /// The best precision at this recall or beyond.
    pub(super) fn interpolated_precision(&self, recall: f64) -> f64 {
        // To the nearest document, where trec_eval 9 rounded up.
        let needed = (recall * self.relevant as f64).round() as usize;
        self.precisions().skip(needed.saturating_sub(1)).fold(0.0, f64::max)
    }

    pub(super) fn mean_interpolated_precision(&self, recalls: &[f64]) -> f64 {
        let precisions = recalls.iter().rev().map(|&recall| self.interpolated_precision(recall));
        ratio(precisions.sum(), recalls.len() as f64)
    }

    /// Buckley and Voorhees's bpref: how seldom a rejected document outranks a relevant one.
    pub(super) fn binary_preference(&self) -> f64 {
        let most = self.relevant.min(self.grades.len() - self.relevant);
        let kept = |above: Above| 1.0 - share(above.rejected.min(self.relevant), most);
        self.mean_over_relevant(self.above_each_relevant().map(kept))
    }

    /// Yilmaz and Aslam's infAP: average precision, estimated from a judged sample of the pool.
    pub(super) fn inferred_average_precision(&self) -> f64 {
        const SMOOTHING: f64 = 0.00001;
        self.mean_over_relevant(self.above_each_relevant().map(|above| {
            let judged = above.relevant + above.rejected;
            let precision = (above.relevant as f64 + SMOOTHING) / (judged as f64 + 2.0 * SMOOTHING);
            let pooled = judged + above.unjudged;
            (1.0 + pooled as f64 * precision) / (pooled + above.unpooled + 1) as f64
        }))
    }

    /// Each relevant document is discounted by the other kinds of document above it.
    pub(super) fn binary_gain(&self) -> f64 {
        let others_above = (1..).zip(&self.relevant_ranks).map(|(found, rank)| rank - found);
        self.mean_over_relevant(others_above.map(|others| 1.0 / (others as f64 + 2.0).log2()))
    }

    /// The harmonic mean in which recall counts `weight` times as much as precision.
    pub(super) fn f_measure(&self, weight: f64) -> f64 {
        let (precision, recall) = (self.precision(self.retrieved()), self.recall(usize::MAX));
        ratio((weight + 1.0) * precision * recall, weight * precision + recall)
    }

    /// Weighs the documents that were rightly retrieved, wrongly retrieved and missed.
    pub(super) fn utility(&self, weights: &[f64]) -> f64 {
        let counts = [self.found(), self.retrieved() - self.found(), self.relevant - self.found()];
        weights.iter().zip(counts).map(|(weight, count)| weight * count as f64).sum()
    }

    /// A character for each of the first documents.
    pub fn grade_string(&self, depth: usize) -> String {
        let symbols = self.verdicts.iter().take(depth).map(|verdict| match *verdict {
            Verdict::Unpooled => '-',
            Verdict::Unjudged => '.',
            Verdict::Graded(grade) => char::from_digit(grade, 10).unwrap_or('>'),
        });
        symbols.collect()
    }

    /// A relevant document that was not retrieved counts as 0.
    fn mean_over_relevant(&self, values: impl Iterator<Item = f64>) -> f64 {
        ratio(values.sum(), self.relevant as f64)
    }

    fn above_each_relevant(&self) -> impl Iterator<Item = Above> {
        let mut seen = Above::default();
        self.verdicts.iter().filter_map(move |verdict| {
            let above = seen;
            match *verdict {
                Verdict::Unpooled => seen.unpooled += 1,
                Verdict::Unjudged => seen.unjudged += 1,
                Verdict::Graded(grade) if grade < self.level => seen.rejected += 1,
                Verdict::Graded(_) => seen.relevant += 1,
            }
            (seen.relevant > above.relevant).then_some(above)
        })
    }
}

/// The documents that outrank a given one, by kind.
#[derive(Clone, Copy, Default)]
struct Above {
    relevant: usize,
    rejected: usize,
    unjudged: usize,
    unpooled: usize,
}
