//! What the CRF sees of each word. Stored models depend on the order of the features.

use thedal_learn::Rows;

use super::Rules;
use super::classes::ClassSet;
use super::rules::Word;
use super::spelling::{Key, Shape};

/// How many words to each side are seen.
const REACH: usize = 2;
/// The longest affix, in sounds.
const AFFIX: usize = 8;

/// A word's hashes, which its neighbours use too.
#[derive(Clone, Copy, Default)]
struct View {
    word: u64,
    tag: u64,
    shape: u64,
    prefixes: [u64; AFFIX],
    suffixes: [u64; AFFIX],
    classes: ClassSet,
    /// The label that the rules give, and whether their span opens here.
    ruled: u64,
}

impl View {
    fn new(word: &Word) -> Self {
        let mut view = Self { tag: word.tag.0, ..Self::default() };
        let is_number = matches!(word.shape, Shape::Number | Shape::Day | Shape::Year);
        // One number says little about the next, but its length and ending do.
        let letter = |at: usize| match word.letters.get(at) {
            Some('0'..='9') if is_number => '0',
            other => other.copied().unwrap_or(' '),
        };
        let (mut prefix, mut suffix) = (Key::EMPTY, Key::EMPTY);
        for at in 0..AFFIX {
            prefix = prefix.with(letter(at));
            suffix = suffix.with(letter(word.letters.len().wrapping_sub(at + 1)));
            (view.prefixes[at], view.suffixes[at]) = (prefix.0, suffix.0);
        }
        view.word = Key::EMPTY.with_letters(&word.letters).0;
        view.shape = 1 + word.shape as u64 + 8 * u64::from(word.letters.contains(&'.'));
        view
    }
}

/// Collects ids. Each call of `add` for a word is a kind of feature of its own.
struct Ids {
    ids: Vec<u32>,
    kind: u64,
}

impl Ids {
    #[inline]
    fn add(&mut self, parts: &[u64]) {
        self.kind += 1;
        self.push(parts);
    }

    #[inline]
    fn push(&mut self, parts: &[u64]) {
        let key = parts.iter().fold(Key::EMPTY.with(self.kind), |key, &part| key.with(part));
        self.ids.push((key.0 >> (64 - Rows::FEATURE_LIMIT.ilog2())) as u32);
    }

    fn add_each(&mut self, mut classes: ClassSet) {
        self.kind += 1;
        while classes != 0 {
            self.push(&[classes.trailing_zeros().into()]);
            classes &= classes - 1;
        }
    }
}

/// Calls `visit` with the feature ids of each word in turn.
pub(super) fn for_each_row(
    words: &[Word],
    rules: &Rules,
    knows_names: bool,
    mut visit: impl FnMut(&[u32]),
) {
    let edge = [View::default(); REACH];
    let mut views: Vec<_> =
        edge.into_iter().chain(words.iter().map(View::new)).chain(edge).collect();
    let has_rules = !rules.table.is_empty();
    if has_rules {
        let classes = rules.classify(words, knows_names);
        views[REACH..].iter_mut().zip(&classes).for_each(|(view, &set)| view.classes = set);
        for span in rules.matches(&classes) {
            let label = Key::of_text(span.label);
            for at in span.words.clone() {
                views[REACH + at].ruled = label.with(at == span.words.start).0;
            }
        }
    }
    let mut ids = Ids { ids: Vec::with_capacity(96), kind: 0 };
    for window in views.windows(2 * REACH + 1) {
        let [far_left, left, here, right, far_right] = window else { continue };
        ids.ids.clear();
        ids.kind = 0;
        window.iter().for_each(|view| ids.add(&[view.word]));
        ids.add(&[left.word, here.word]);
        ids.add(&[here.word, right.word]);
        ids.add(&[left.shape, here.shape, right.shape]);
        [left, here, right].iter().for_each(|view| ids.add(&[view.tag]));
        window.windows(2).for_each(|pair| ids.add(&[pair[0].tag, pair[1].tag]));
        ids.add(&[far_left.tag, left.tag, here.tag]);
        ids.add(&[left.tag, here.tag, right.tag]);
        ids.add(&[here.tag, right.tag, far_right.tag]);
        ids.add(&[left.word, here.tag]);
        ids.add(&[left.tag, here.word]);
        [1, 2, 3, 4, 5, 7].iter().for_each(|&at| ids.add(&[here.prefixes[at]]));
        [1, 2, 3, 4, 6].iter().for_each(|&at| ids.add(&[here.suffixes[at]]));
        // An ending closes a phrase, and the start of a cue word outlasts its inflection.
        [0, 1, 3].iter().for_each(|&at| ids.add(&[left.suffixes[at], left.tag, here.tag]));
        ids.add(&[left.suffixes[2]]);
        ids.add(&[left.prefixes[4]]);
        ids.add(&[right.prefixes[4]]);
        ids.add(&[right.suffixes[2]]);
        if has_rules {
            ids.add(&[here.ruled]);
            ids.add(&[left.ruled, here.ruled, right.ruled]);
            // The first class is that of every word.
            [left, here, right].iter().for_each(|view| ids.add_each(view.classes & !1));
        }
        visit(&ids.ids);
    }
}
