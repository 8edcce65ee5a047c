//! A beam search that writes only whole letters, and stops at repetition loops.

use super::Candidate;
use super::alphabet::Alphabet;
use super::vocabulary::Vocabulary;
use crate::kernels::{Linear, Matrix, log_softmax};

/// A branch that is this much less probable than the best, in nats, is not followed.
const MARGIN: f32 = 5.0;
/// A loop has at least this many rounds, so that a doubled word is none.
const LOOP_ROUNDS: usize = 3;
/// It has at least this many letters too, so that a short chant or a large round number is none.
const LOOP_LETTERS: usize = 32;
/// Tokens with a lower log probability are not even sorted.
const NEGLIGIBLE: f32 = -16.0;

/// The layer that scores the next token, and the tokens that it scores.
pub(super) struct Head {
    pub linear: Linear,
    pub tokens: Vec<u32>,
}

#[derive(Default)]
struct Branch {
    /// The node in the decoder's tree that its last token follows.
    parent: usize,
    token: u32,
    length: usize,
    text: Vec<u8>,
    log_probability: f32,
}

pub(super) struct Beam<'a> {
    vocabulary: &'a Vocabulary,
    head: &'a Head,
    alphabet: Alphabet,
    width: usize,
    live: Vec<Branch>,
    ended: Vec<Branch>,
}

impl<'a> Beam<'a> {
    pub fn new(
        vocabulary: &'a Vocabulary,
        head: &'a Head,
        alphabet: Alphabet,
        width: usize,
    ) -> Self {
        Self { vocabulary, head, alphabet, width, live: vec![Branch::default()], ended: Vec::new() }
    }

    pub fn live(&self) -> usize {
        self.live.len()
    }

    /// The last token of each live branch, and its parent.
    pub fn tips(&self) -> impl Iterator<Item = (Option<usize>, u32)> {
        self.live.iter().map(|branch| (Some(branch.parent), branch.token))
    }

    /// Extends the live branches, given the decoder's row for each and the first one's node.
    pub fn advance(&mut self, hidden: &Matrix, first_node: usize) {
        let mut options = Vec::new();
        let mut logits = self.head.linear.apply(hidden);
        for (index, (branch, logits)) in self.live.iter().zip(logits.rows_mut()).enumerate() {
            log_softmax(logits);
            let scored =
                logits.iter().zip(&self.head.tokens).filter(|&(&score, _)| score > NEGLIGIBLE);
            options.extend(
                scored.map(|(score, &token)| (branch.log_probability + score, index, token)),
            );
        }
        options.sort_by(|a, b| b.0.total_cmp(&a.0));

        let parents = std::mem::take(&mut self.live);
        for (log_probability, index, token) in options {
            let best = self.ended.iter().chain(&self.live).map(|branch| branch.log_probability);
            let hopeless = log_probability < best.fold(f32::NEG_INFINITY, f32::max) - MARGIN;
            if hopeless || self.live.len() + self.ended.len() >= self.width {
                break;
            }
            let parent = &parents[index];
            let text = [&parent.text, self.vocabulary.text(token)].concat();
            let (parent, length) = (first_node + index, parent.length + 1);
            self.add(Branch { parent, token, length, text, log_probability });
        }
        if self.live.is_empty() && self.ended.is_empty() {
            self.ended = parents;
        }
    }

    /// Adds a branch, unless it writes no proper text or only respells a better branch.
    fn add(&mut self, mut branch: Branch) {
        let text = whole_letters(&branch.text);
        let (proper, others) = if branch.token == self.vocabulary.end {
            // A blank text is short, and so could outrank what was said.
            let blank = !text.contains(char::is_alphanumeric);
            (!blank && text.len() == branch.text.len(), &mut self.ended)
        } else if let Some(end) = end_of_first_round(text, LOOP_LETTERS) {
            branch.text.truncate(end);
            (true, &mut self.ended)
        } else {
            let writes = !self.vocabulary.text(branch.token).is_empty();
            (writes && self.alphabet.starts(&branch.text), &mut self.live)
        };
        if proper && others.iter().all(|other| other.text != branch.text) {
            others.push(branch);
        }
    }

    /// The texts, best first. Branches that never ended count only if none did.
    pub fn finish(self) -> Vec<Candidate> {
        let unended = self.ended.is_empty();
        let mut branches = if unended { self.live } else { self.ended };
        branches.sort_by(|a, b| b.log_probability.total_cmp(&a.log_probability));
        let mut candidates: Vec<Candidate> = Vec::new();
        for Branch { text, log_probability, length, .. } in branches {
            let text = whole_letters(&text).trim();
            // A text that outlasts its recording is in a loop, however short that is so far.
            let end = end_of_first_round(text, 0).filter(|_| unended);
            let text = &text[..end.unwrap_or(text.len())];
            if text.contains(char::is_alphanumeric)
                && candidates.iter().all(|other| unpunctuated(&other.text).ne(unpunctuated(text)))
            {
                candidates.push(Candidate {
                    text: text.to_owned(),
                    log_probability,
                    tokens: length,
                });
            }
        }
        candidates
    }
}

fn unpunctuated(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|letter| !letter.is_ascii_punctuation())
}

fn whole_letters(bytes: &[u8]) -> &str {
    bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

/// If the text has run into a loop, where to cut it so that the first round stays, to its word's end.
fn end_of_first_round(text: &str, least_letters: usize) -> Option<usize> {
    let is_gap = |letter: char| letter.is_whitespace() || letter.is_ascii_punctuation();
    let (places, letters): (Vec<_>, Vec<_>) =
        text.char_indices().filter(|&(_, letter)| !is_gap(letter)).unzip();
    (1..=letters.len() / LOOP_ROUNDS).find_map(|period| {
        let pairs = letters.iter().rev().zip(letters.iter().rev().skip(period));
        let repeated = pairs.take_while(|(later, earlier)| later == earlier).count();
        (repeated + period >= least_letters.max(LOOP_ROUNDS * period)).then(|| {
            let second = letters.len() - repeated;
            let (last, round) =
                (places[second - 1], &text[places[second - 1]..places[second + period]]);
            round.find(is_gap).map_or(places[second], |gap| last + gap)
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(text: &str) -> Option<&str> {
        end_of_first_round(text, LOOP_LETTERS).map(|end| &text[..end])
    }

    #[test]
    fn a_loop_keeps_its_first_round() {
        assert_eq!(cut(&format!("கன {}", "மழை, மழை ".repeat(6))), Some("கன மழை"));
        assert_eq!(cut(&"thank you very much ".repeat(3)), Some("thank you very much"));
        assert_eq!(cut(&format!("ah{}", "a".repeat(32))), Some("aha"));
    }

    #[test]
    fn what_people_do_repeat_is_no_loop() {
        for text in ["", "மெல்ல மெல்ல", "ஒன்று ஒன்று ஒன்று", "10,00,00,00,000"]
        {
            assert_eq!(cut(text), None);
        }
        assert_eq!(cut(&"thank you very much indeed ".repeat(2)), None);
    }
}
