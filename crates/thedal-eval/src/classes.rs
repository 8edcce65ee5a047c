use std::collections::BTreeMap;

/// How often one class, or all of them, was expected, found, and found rightly.
///
/// A ratio with nothing to divide by is 0, as in scikit-learn and conlleval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// In the reference.
    pub expected: usize,
    /// In the system's output.
    pub found: usize,
    /// In both.
    pub correct: usize,
}

impl Counts {
    /// The share of what was found that is right.
    pub fn precision(self) -> f64 {
        self.correct as f64 / self.found.max(1) as f64
    }

    /// The share of what was expected that was found.
    pub fn recall(self) -> f64 {
        self.correct as f64 / self.expected.max(1) as f64
    }

    /// The harmonic mean of precision and recall.
    pub fn f(self) -> f64 {
        2.0 * self.correct as f64 / (self.expected + self.found).max(1) as f64
    }
}

/// [`Counts`] by class, of single labels or of spans.
///
/// ```
/// use thedal_eval::ClassScores;
///
/// let tags = ClassScores::from_pairs([("NOUN", "NOUN"), ("VERB", "NOUN")]);
/// assert_eq!((tags.accuracy(), tags.class("NOUN").precision()), (0.5, 0.5));
///
/// let mut names = ClassScores::default();
/// names.add_bio(&["B-PER", "I-PER", "B-LOC"], &["B-PER", "O", "B-LOC"]);
/// assert_eq!((names.total().f(), names.class("LOC").f()), (0.5, 1.0));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClassScores {
    classes: BTreeMap<String, Counts>,
}

impl ClassScores {
    /// Counts pairs of an expected and a found label.
    pub fn from_pairs(pairs: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> Self {
        let mut scores = Self::default();
        for (expected, found) in pairs {
            scores.add(expected.as_ref(), found.as_ref());
        }
        scores
    }

    /// Counts one item.
    pub fn add(&mut self, expected: &str, found: &str) {
        self.counts(expected).expected += 1;
        let counts = self.counts(found);
        counts.found += 1;
        counts.correct += usize::from(expected == found);
    }

    /// Counts the spans of one sentence as conlleval does: class and both ends must agree.
    ///
    /// `B-X` opens a span, and so does an `I-X` that continues none. Any other label is outside.
    pub fn add_bio(&mut self, expected: &[impl AsRef<str>], found: &[impl AsRef<str>]) {
        let expected = spans(expected);
        expected.iter().for_each(|&(.., class)| self.counts(class).expected += 1);
        for span in spans(found) {
            let counts = self.counts(span.2);
            counts.found += 1;
            counts.correct += usize::from(expected.binary_search(&span).is_ok());
        }
    }

    /// Every class that was expected or found, by name.
    pub fn classes(&self) -> impl Iterator<Item = (&str, Counts)> {
        self.classes.iter().map(|(name, &counts)| (name.as_str(), counts))
    }

    /// The counts of one class.
    pub fn class(&self, name: &str) -> Counts {
        self.classes.get(name).copied().unwrap_or_default()
    }

    /// The sums over all classes, whose ratios are the micro averages.
    pub fn total(&self) -> Counts {
        self.classes.values().fold(Counts::default(), |sum, counts| Counts {
            expected: sum.expected + counts.expected,
            found: sum.found + counts.found,
            correct: sum.correct + counts.correct,
        })
    }

    /// The share of items with the right label.
    pub fn accuracy(&self) -> f64 {
        self.total().recall()
    }

    /// The mean over [`classes`](Self::classes) of a measure such as [`Counts::f`].
    pub fn macro_average(&self, measure: impl Fn(Counts) -> f64) -> f64 {
        let sum = self.classes.values().fold(0.0, |sum, &counts| sum + measure(counts));
        sum / self.classes.len().max(1) as f64
    }

    fn counts(&mut self, class: &str) -> &mut Counts {
        self.classes.entry(class.to_owned()).or_default()
    }
}

/// The start, end and class of each span, in order.
fn spans(labels: &[impl AsRef<str>]) -> Vec<(usize, usize, &str)> {
    let mut spans: Vec<(usize, usize, &str)> = Vec::new();
    for (at, label) in labels.iter().enumerate() {
        match (label.as_ref().split_once('-'), spans.last_mut()) {
            (Some(("I", class)), Some(open)) if (open.1, open.2) == (at, class) => open.1 += 1,
            (Some(("B" | "I", class)), _) => spans.push((at, at + 1, class)),
            _ => {}
        }
    }
    spans
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn macro_averages_count_a_class_that_is_never_right() {
        let scores =
            ClassScores::from_pairs("a b c a b c".split(' ').zip("a c b a a b".split(' ')));
        assert_eq!(scores.class("a"), Counts { expected: 2, found: 3, correct: 2 });
        assert_eq!(scores.accuracy(), 1.0 / 3.0);
        let averages =
            [Counts::precision, Counts::recall, Counts::f].map(|m| scores.macro_average(m));
        assert_eq!(averages, [2.0 / 9.0, 1.0 / 3.0, 0.8 / 3.0]);
        assert_eq!(ClassScores::default().macro_average(Counts::f), 0.0);
    }

    #[test]
    fn a_stray_inside_label_opens_a_span() {
        let labels = ["I-A", "I-A", "I-B", "B-B", "O", "I-B", "B-A-1"];
        assert_eq!(
            spans(&labels),
            [(0, 2, "A"), (2, 3, "B"), (3, 4, "B"), (5, 6, "B"), (6, 7, "A-1")]
        );
    }

    #[test]
    fn a_span_needs_its_class_and_both_ends() {
        let mut scores = ClassScores::default();
        scores.add_bio(&["B-A", "I-A", "B-A", "B-B"], &["I-A", "I-A", "B-B", "I-B"]);
        assert_eq!(scores.total(), Counts { expected: 3, found: 2, correct: 1 });
    }
}
