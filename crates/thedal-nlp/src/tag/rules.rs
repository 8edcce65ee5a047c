//! The lexicon-and-rules tagger: a first guess for each word, then corrections by context.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::lexicon::{Lexicon, TagCounts, best};
use super::lists::WordLists;
use super::word::{Example, Key, Word};

const FOLDS: usize = 5;
/// A correction must mend this many more tags than it breaks, and twice as many.
const LEAST_GAIN: u32 = 3;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct RuleTagger {
    lexicon: Lexicon,
    /// From a first guess in a context to the rule's gain and the better tag.
    corrections: FxHashMap<Key, (u32, usize)>,
}

impl RuleTagger {
    /// `lexicon_of` builds a lexicon from the chosen sentences.
    pub fn train(
        examples: &[Example],
        tag_count: usize,
        lists: &WordLists,
        lexicon_of: impl Fn(&[&Example]) -> Lexicon,
    ) -> Self {
        // A lexicon errs less on its own text, so rules are learnt from text that it has not seen.
        let (mut right, mut wrong) = (FxHashMap::<Key, u32>::default(), TagCounts::default());
        for fold in 0..FOLDS {
            let others = examples.iter().enumerate().filter(|(at, _)| at % FOLDS != fold);
            let lexicon = lexicon_of(&others.map(|(_, example)| example).collect::<Vec<_>>());
            for Example { words, tags } in examples.iter().skip(fold).step_by(FOLDS) {
                let guesses = first_guesses(&lexicon, words, tag_count, lists);
                for (at, &tag) in tags.iter().enumerate() {
                    for context in contexts(words, &guesses, at) {
                        if tag == guesses[at] {
                            *right.entry(context).or_default() += 1;
                        } else {
                            wrong.add(context, tag);
                        }
                    }
                }
            }
        }
        let correction = |(context, counts): (Key, &[(usize, u32)])| {
            let &(tag, mended) = counts.iter().max_by_key(|&&(tag, count)| (count, tag))?;
            let broken = right.get(&context).copied().unwrap_or(0);
            (mended >= (broken + LEAST_GAIN).max(2 * broken))
                .then(|| (context, (mended - broken, tag)))
        };
        let lexicon = lexicon_of(&examples.iter().collect::<Vec<_>>());
        Self { lexicon, corrections: wrong.iter().filter_map(correction).collect() }
    }

    pub fn tag(&self, words: &[Word], tag_count: usize, lists: &WordLists) -> Vec<usize> {
        let guesses = first_guesses(&self.lexicon, words, tag_count, lists);
        let correct = |at| {
            let contexts = contexts(words, &guesses, at);
            let rules = contexts.iter().filter_map(|context| self.corrections.get(context));
            rules.max().map_or(guesses[at], |&(_, tag)| tag)
        };
        (0..words.len()).map(correct).collect()
    }
}

fn first_guesses(
    lexicon: &Lexicon,
    words: &[Word],
    tag_count: usize,
    lists: &WordLists,
) -> Vec<usize> {
    let mut shares = vec![0.0; tag_count];
    let guess = |word| {
        lexicon.shares(word, lists, &mut shares);
        best(shares.iter().copied())
    };
    words.iter().map(guess).collect()
}

/// The conditions that a rule may test, each with the guess that it would replace.
fn contexts(words: &[Word], guesses: &[usize], at: usize) -> [Key; 9] {
    let word = |at: usize| words.get(at).map_or(Key::EMPTY, |word| word.key);
    let tag = |at: usize| guesses.get(at).map_or(u64::MAX, |&tag| tag as u64);
    let rule = |number: u8| Key::EMPTY.and(number).and(tag(at));
    let (before, after) = (at.wrapping_sub(1), at + 1);
    [
        rule(0).and(tag(before)),
        rule(1).and(tag(after)),
        rule(2).and(tag(before)).and(tag(after)),
        rule(3).and(word(before)),
        rule(4).and(word(after)),
        rule(5).and(word(at)).and(tag(before)),
        rule(6).and(word(at)).and(tag(after)),
        rule(7).and(words[at].ending(2)).and(tag(before)),
        rule(8).and(words[at].ending(2)).and(tag(after)),
    ]
}
