//! A trigram hidden Markov model, whose emissions come from the lexicon by Bayes' rule.

use serde::{Deserialize, Serialize};

use super::lexicon::{Lexicon, TagCounts, best};
use super::lists::WordLists;
use super::word::{Example, Key, Word};

/// Stands before a sentence.
const START: usize = u32::MAX as usize;
/// How many examples a shorter history's evidence is worth beside a longer one's.
const BACK_OFF: f32 = 20.0;
/// The search keeps this many pairs of last tags, and tries a word's tags down to this share.
const BEAM: usize = 16;
const LEAST_SHARE: f32 = 1e-3;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct HiddenMarkov {
    lexicon: Lexicon,
    /// By the last no, one and two tags.
    transitions: TagCounts,
}

/// The end of the best path to a pair of tags.
#[derive(Clone, Copy)]
struct Step {
    last_two: [usize; 2],
    score: f32,
    from: usize,
}

impl HiddenMarkov {
    pub fn train(examples: &[Example], lexicon: Lexicon) -> Self {
        let mut transitions = TagCounts::default();
        for example in examples {
            let mut last_two = [START; 2];
            for &tag in &example.tags {
                histories(last_two).into_iter().for_each(|key| transitions.add(key, tag));
                last_two = [last_two[1], tag];
            }
        }
        Self { lexicon, transitions }
    }

    /// Viterbi's search, under a beam.
    pub fn tag(&self, words: &[Word], tag_count: usize, lists: &WordLists) -> Vec<usize> {
        let mut priors = vec![1.0 / tag_count as f32; tag_count];
        self.transitions.refine(Key::EMPTY, 1.0, &mut priors);
        let (mut shares, mut next) = (priors.clone(), priors.clone());
        let mut steps = vec![Step { last_two: [START; 2], score: 0.0, from: 0 }];
        let (mut live, mut column) = (0..1, Vec::<Step>::new());
        for word in words {
            self.lexicon.shares(word, lists, &mut shares);
            let likeliest = best(shares.iter().copied());
            let is_worth_trying = |&tag: &usize| tag == likeliest || shares[tag] >= LEAST_SHARE;
            for from in live {
                let Step { last_two, score, .. } = steps[from];
                next.copy_from_slice(&priors);
                for &key in &histories(last_two)[1..] {
                    self.transitions.refine(key, BACK_OFF, &mut next);
                }
                column.extend((0..tag_count).filter(is_worth_trying).map(|tag| Step {
                    last_two: [last_two[1], tag],
                    score: score + (next[tag] * shares[tag] / priors[tag]).ln(),
                    from,
                }));
            }
            column.sort_by(|a, b| a.last_two.cmp(&b.last_two).then(b.score.total_cmp(&a.score)));
            column.dedup_by_key(|step| step.last_two);
            column.sort_by(|a, b| b.score.total_cmp(&a.score));
            // Scores are kept near zero, where floats are precise, however long the sentence.
            let (start, top) = (steps.len(), column[0].score);
            let kept = column.drain(..).take(BEAM);
            steps.extend(kept.map(|step| Step { score: step.score - top, ..step }));
            live = start..steps.len();
        }
        let path = std::iter::successors(Some(&steps[live.start]), |step| Some(&steps[step.from]));
        let mut tags: Vec<_> = path.take(words.len()).map(|step| step.last_two[1]).collect();
        tags.reverse();
        tags
    }
}

fn histories([first, last]: [usize; 2]) -> [Key; 3] {
    let one = Key::EMPTY.and(last as u64);
    [Key::EMPTY, one, one.and(first as u64)]
}
