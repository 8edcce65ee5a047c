use std::collections::{BTreeMap, HashSet};
use std::time::Instant;

use thedal::nlp::conllu::{Row, Sentence};
use thedal::nlp::morphology::{Features, Morphology, Reading};
use thedal::nlp::normalize;
use thedal::nlp::tag::Tagger;

/// Where an analyser's tags come from.
#[derive(Clone, Copy)]
pub enum Tags<'a> {
    /// It gets none.
    None,
    /// A tagger.
    Predicted(&'a dyn Tagger),
    /// The treebank.
    Gold,
}

/// How some words fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many there were.
    pub words: usize,
    right_roots: usize,
    right_features: usize,
    found_features: usize,
    gold_features: usize,
}

impl Tally {
    /// The share of words with the treebank's lemma, both normalised.
    pub fn roots(&self) -> f64 {
        self.right_roots as f64 / self.words as f64
    }

    /// F over all `Feature=Value` pairs.
    pub fn features(&self) -> f64 {
        2.0 * self.right_features as f64 / (self.found_features + self.gold_features) as f64
    }

    fn add(&mut self, reading: &Reading, gold: &Row) {
        let features: Features = gold.features.parse().unwrap_or_default();
        let found = || reading.features.iter();
        self.words += 1;
        self.right_roots += usize::from(reading.root == normalize(&gold.lemma));
        self.right_features += found().filter(|(name, value)| features.has(name, value)).count();
        self.found_features += found().count();
        self.gold_features += features.iter().count();
    }
}

/// How an analyser fared on a test set.
#[derive(Clone, Debug, Default)]
pub struct Scores {
    /// Every word, punctuation included.
    pub all: Tally,
    /// The words whose form is not in the training sentences.
    pub unseen: Tally,
    /// By the treebank's UPOS tag.
    pub by_class: BTreeMap<String, Tally>,
    /// The least time for a word over a few passes, without tagging.
    pub microseconds: f64,
}

/// Scores an analyser on the words of `test`. `training` only says which forms are unseen.
pub fn score(
    analyser: &dyn Morphology,
    tags: Tags,
    training: &[Sentence],
    test: &[Sentence],
) -> Scores {
    const PASSES: usize = 5;
    let seen: HashSet<_> = training.iter().flat_map(Sentence::words).map(|row| &row.form).collect();
    let input = |sentence| {
        let words: Vec<_> = Sentence::words(sentence).map(|row| row.form.as_str()).collect();
        let tags = match tags {
            Tags::None => None,
            Tags::Predicted(tagger) => Some(tagger.tag(&words)),
            Tags::Gold => Some(sentence.words().map(|row| row.upos.as_str()).collect()),
        };
        (words, tags)
    };
    let inputs: Vec<_> = test.iter().map(input).collect();
    let (mut analyses, mut seconds) = (Vec::new(), f64::INFINITY);
    for _ in 0..PASSES {
        let start = Instant::now();
        analyses =
            inputs.iter().map(|(words, tags)| analyser.analyze(words, tags.as_deref())).collect();
        seconds = seconds.min(start.elapsed().as_secs_f64());
    }
    let mut scores = Scores::default();
    for (readings, sentence) in analyses.iter().zip(test) {
        for (reading, gold) in readings.iter().zip(sentence.words()) {
            scores.all.add(reading, gold);
            scores.by_class.entry(gold.upos.clone()).or_default().add(reading, gold);
            if !seen.contains(&gold.form) {
                scores.unseen.add(reading, gold);
            }
        }
    }
    scores.microseconds = seconds * 1e6 / scores.all.words as f64;
    scores
}

#[cfg(test)]
mod tests {
    use thedal::nlp::morphology::WordClass;

    use super::*;

    struct Unchanged;

    impl Morphology for Unchanged {
        fn analyze(&self, words: &[&str], _: Option<&[&str]>) -> Vec<Reading> {
            let singular = || Features::new([("Number", "Sing")]);
            words.iter().map(|&word| Reading::new(word, WordClass::Noun, singular())).collect()
        }
    }

    #[test]
    fn roots_features_and_unseen_forms_are_counted() {
        let row = |line: &str| Row::parse(&format!("{line}\t_\t_\t_\t_")).unwrap();
        let rain = row("1\tமழை\tமழை\tNOUN\t_\tCase=Nom|Number=Sing");
        let fell = row("2\tபெய்தன\tபெய்\tVERB\t_\tNumber=Plur");
        let sentence = |rows| [Sentence { comments: Vec::new(), rows }];
        let (training, test) = (sentence(vec![rain.clone()]), sentence(vec![rain, fell]));
        let scores = score(&Unchanged, Tags::Gold, &training, &test);
        assert_eq!((scores.all.roots(), scores.all.features()), (0.5, 0.4));
        assert_eq!((scores.unseen.words, scores.unseen.roots()), (1, 0.0));
        assert_eq!(scores.by_class["NOUN"].roots(), 1.0);
    }
}
