//! How far a transcript is from its reference, and a signal from the clean one.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::Error;

/// The edits that turn references into hypotheses, in words, characters or whole sentences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edits {
    /// The fewest substitutions, deletions and insertions.
    pub errors: usize,
    /// The length of the references.
    pub expected: usize,
}

impl Edits {
    /// Errors for each unit of the references, or the errors themselves if those are empty.
    /// Insertions can take it above 1.
    pub fn error_rate(self) -> f64 {
        self.errors as f64 / self.expected.max(1) as f64
    }

    /// One less the error rate, so insertions can take it below 0.
    pub fn accuracy(self) -> f64 {
        1.0 - self.error_rate()
    }

    fn add<T: PartialEq>(&mut self, reference: &[T], hypothesis: &[T]) {
        self.errors += edit_distance(reference, hypothesis);
        self.expected += reference.len();
    }
}

/// Word, character and sentence errors, pooled over transcripts.
///
/// Letter case, punctuation, joiners and the choice of Unicode form are ignored. A character is a
/// code point of the composed form, so a vowel sign or a pulli counts as one, and a space as none.
///
/// ```
/// use thedal_eval::TranscriptScores;
///
/// let scores = TranscriptScores::from_pairs([("காடு", "கோடி"), ("மண் வளம்", "மண் வளம்.")]);
/// assert_eq!((scores.words.errors, scores.words.expected), (1, 3));
/// assert_eq!(scores.characters.error_rate(), 2.0 / 11.0);
/// assert_eq!(scores.sentences.accuracy(), 0.5);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TranscriptScores {
    /// Its error rate is the WER.
    pub words: Edits,
    /// Its error rate is the CER.
    pub characters: Edits,
    /// A sentence is right if all its words are.
    pub sentences: Edits,
}

impl TranscriptScores {
    /// Scores pairs of a reference and a hypothesis.
    pub fn from_pairs(pairs: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> Self {
        let mut scores = Self::default();
        for (reference, hypothesis) in pairs {
            scores.add(reference.as_ref(), hypothesis.as_ref());
        }
        scores
    }

    /// Scores one transcript.
    pub fn add(&mut self, reference: &str, hypothesis: &str) {
        let (reference, hypothesis) = (words(reference), words(hypothesis));
        self.words.add(&reference, &hypothesis);
        self.characters.add(&reference.concat(), &hypothesis.concat());
        self.sentences.add(&[reference], &[hypothesis]);
    }
}

fn words(text: &str) -> Vec<Vec<char>> {
    // Apostrophes, soft hyphens and joiners stand inside words. Other signs part them.
    let inside = ['\'', '’', '\u{AD}', '\u{200C}', '\u{200D}'];
    let letters: Vec<char> = text.to_lowercase().replace(inside, "").nfc().collect();
    letters
        .split(|&letter| !letter.is_alphanumeric() && !is_combining_mark(letter))
        .filter(|word| !word.is_empty())
        .map(<[char]>::to_vec)
        .collect()
}

/// Levenshtein's distance, a row at a time.
fn edit_distance<T: PartialEq>(from: &[T], to: &[T]) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).collect();
    for old in from {
        let mut diagonal = row[0];
        row[0] += 1;
        for (at, new) in to.iter().enumerate() {
            let least = (diagonal + usize::from(old != new)).min(row[at].min(row[at + 1]) + 1);
            diagonal = std::mem::replace(&mut row[at + 1], least);
        }
    }
    row[to.len()]
}

/// The mean squared error (MSE) of an estimate of a signal. Both must have the same length.
pub fn mean_squared_error(clean: &[f32], estimate: &[f32]) -> Result<f64, Error> {
    let (expected, found) = (clean.len(), estimate.len());
    if expected != found || expected == 0 {
        let cause = format!("cannot compare signals of {expected} and {found} samples");
        return Err(Error::InvalidData(cause));
    }
    let squares = clean.iter().zip(estimate).map(|(a, b)| f64::from(a - b).powi(2));
    Ok(squares.sum::<f64>() / expected as f64)
}

/// The signal-to-noise ratio (SNR) of an estimate in decibels, which is infinite if it is exact.
///
/// ```
/// assert_eq!(thedal_eval::signal_to_noise(&[10.0, -10.0], &[9.0, -9.0])?, 20.0);
/// # Ok::<(), thedal_eval::Error>(())
/// ```
pub fn signal_to_noise(clean: &[f32], estimate: &[f32]) -> Result<f64, Error> {
    let noise = mean_squared_error(clean, estimate)? * clean.len() as f64;
    let signal: f64 = clean.iter().map(|&sample| f64::from(sample).powi(2)).sum();
    Ok(if noise == 0.0 { f64::INFINITY } else { 10.0 * (signal / noise).log10() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn errors(reference: &str, hypothesis: &str) -> [usize; 3] {
        let scores = TranscriptScores::from_pairs([(reference, hypothesis)]);
        [scores.words, scores.characters, scores.sentences].map(|edits| edits.errors)
    }

    #[test]
    fn vowel_signs_and_the_pulli_count() {
        assert_eq!(TranscriptScores::from_pairs([("காடு", "கோடி")]).words.error_rate(), 1.0);
        assert_eq!(errors("மண்", "மண"), [1, 1, 1]);
        assert_eq!(errors("ज़रा", "जरा"), [1, 1, 1]);
    }

    #[test]
    fn case_punctuation_and_unicode_form_do_not() {
        assert_eq!(errors("Farmer's loan, now!", " farmers  loan now"), [0; 3]);
        assert_eq!(errors("கொடி पुस्तक।", "க\u{BC6}\u{BBE}டி पुस्\u{200D}तक"), [0; 3]);
    }

    #[test]
    fn a_word_break_costs_no_character() {
        assert_eq!(errors("மண் வளம்", "மண்வளம்"), [2, 0, 1]);
    }

    #[test]
    fn every_kind_of_edit_costs_one() {
        assert_eq!(errors("kitten", "sitting"), [1, 3, 1]);
        assert_eq!(errors("a b c d", "b x d e"), [3, 3, 1]);
        assert_eq!(errors("a b", ""), [2, 2, 1]);
        assert_eq!(TranscriptScores::from_pairs([("", "a b")]).words.error_rate(), 2.0);
    }

    #[test]
    fn signals_are_compared_sample_by_sample() {
        assert_eq!(mean_squared_error(&[1.0, 2.0], &[2.0, 5.0]).unwrap(), 5.0);
        assert_eq!(signal_to_noise(&[1.0, 2.0], &[0.0, 0.0]).unwrap(), 0.0);
        assert_eq!(signal_to_noise(&[0.0], &[0.0]).unwrap(), f64::INFINITY);
        let error = signal_to_noise(&[1.0], &[1.0, 2.0]).unwrap_err();
        assert_eq!(error.to_string(), "cannot compare signals of 1 and 2 samples");
    }
}
