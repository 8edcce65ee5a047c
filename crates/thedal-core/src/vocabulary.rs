use std::collections::BTreeMap;

use fst::Streamer;
use rustc_hash::FxHashMap;

use crate::english;
use crate::envelope::{Bytes, Format, FormatError};

const FORMAT: Format = Format { kind: "vocabulary", version: 1 };

/// How often a word is written, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// All its occurrences.
    pub count: u32,
    /// Those that start with a capital, as names do.
    pub capitalised: u32,
}

impl Usage {
    /// One occurrence of a word as it is written.
    pub fn of(written: &str) -> Self {
        Self { count: 1, capitalised: written.starts_with(char::is_uppercase).into() }
    }

    /// Reads a value of [`Vocabulary::automaton`].
    pub fn from_bits(bits: u64) -> Self {
        Self { count: bits as u32, capitalised: (bits >> 32) as u32 }
    }

    fn to_bits(self) -> u64 {
        u64::from(self.capitalised) << 32 | u64::from(self.count)
    }
}

impl std::ops::AddAssign for Usage {
    fn add_assign(&mut self, more: Self) {
        self.count = self.count.saturating_add(more.count);
        self.capitalised = self.capitalised.saturating_add(more.capitalised);
    }
}

/// A [`Vocabulary`] in the making.
#[derive(Clone, Debug, Default)]
pub struct WordCounts(FxHashMap<String, Usage>);

impl WordCounts {
    /// Counts the words of `text`.
    pub fn add_text(&mut self, text: &str) {
        for span in english::words(text) {
            let written = &text[span];
            self.add(&english::fold(written), Usage::of(written));
        }
    }

    /// Counts a [folded](english::fold) word.
    pub fn add(&mut self, folded: &str, usage: Usage) {
        match self.0.get_mut(folded) {
            Some(known) => *known += usage,
            None => _ = self.0.insert(folded.to_owned(), usage),
        }
    }

    /// Counts every word of `vocabulary`.
    pub fn add_vocabulary(&mut self, vocabulary: &Vocabulary) {
        let mut words = vocabulary.words.stream();
        while let Some((word, bits)) = words.next() {
            self.add(&String::from_utf8_lossy(word), Usage::from_bits(bits));
        }
    }

    /// Takes away what `removed` has counted.
    pub fn subtract(&mut self, removed: &Self) {
        for (word, less) in &removed.0 {
            if let Some(usage) = self.0.get_mut(word) {
                usage.count = usage.count.saturating_sub(less.count);
                usage.capitalised = usage.capitalised.saturating_sub(less.capitalised);
            }
        }
    }

    /// Freezes the counts.
    pub fn to_vocabulary(&self) -> Vocabulary {
        let mut words: Vec<_> =
            self.0.iter().filter(|(word, usage)| usage.count > 0 && !word.is_empty()).collect();
        words.sort_unstable_by_key(|(word, _)| *word);

        let mut stems = FxHashMap::default();
        for &(word, usage) in &words {
            let (total, best) = stems.entry(english::stem(word)).or_insert((0, (word, 0)));
            *total += u64::from(usage.count);
            if usage.count > best.1 {
                *best = (word, usage.count);
            }
        }
        let stems: BTreeMap<_, _> = stems
            .into_iter()
            .map(|(stem, (total, (best, _)))| (format!("{stem}\0{best}"), total))
            .collect();

        let total: u64 = stems.values().sum();
        let words = fst::Map::from_iter(words.iter().map(|(word, usage)| (word, usage.to_bits())));
        let [words, stems] = [words, fst::Map::from_iter(stems)]
            .map(|map| map.expect("the keys are sorted and distinct").into_fst().into_inner());
        Vocabulary::from_bytes(FORMAT.seal(&[&total.to_le_bytes(), &words, &stems]))
            .expect("the bytes were just sealed")
    }
}

/// The words of a collection as they are written, with their frequencies. Cheap to clone.
///
/// ```
/// use thedal_core::Vocabulary;
///
/// let vocabulary = Vocabulary::from_texts(["Trains were cancelled", "Cancelled? Cancel it"]);
/// assert_eq!(vocabulary.usage("cancelled").count, 2);
/// assert_eq!(vocabulary.commonest_form("cancels"), Some(("cancelled".to_owned(), 3)));
/// ```
#[derive(Clone)]
pub struct Vocabulary {
    sealed: Bytes,
    total: u64,
    words: fst::Map<Bytes>,
    /// Keys are a stem, a zero byte and the stem's commonest word; values count the whole stem.
    stems: fst::Map<Bytes>,
}

impl Vocabulary {
    /// The vocabulary of some English texts.
    pub fn from_texts<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> Self {
        let mut counts = WordCounts::default();
        texts.into_iter().for_each(|text| counts.add_text(text.as_ref()));
        counts.to_vocabulary()
    }

    /// Opens what [`as_bytes`](Self::as_bytes) gave.
    pub fn from_bytes(sealed: impl Into<Bytes>) -> Result<Self, FormatError> {
        let sealed = sealed.into();
        let [total, words, stems] = FORMAT.open(&sealed)?;
        let total = u64::from_le_bytes(total[..].try_into().map_err(|_| FORMAT.damaged())?);
        let map = |bytes| fst::Map::new(bytes).map_err(|_| FORMAT.damaged());
        Ok(Self { sealed, total, words: map(words)?, stems: map(stems)? })
    }

    /// The stored form.
    pub fn as_bytes(&self) -> &[u8] {
        &self.sealed
    }

    /// The occurrences of all words together.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// How a [folded](english::fold) word is used; zero if it never is.
    pub fn usage(&self, folded: &str) -> Usage {
        self.words.get(folded).map(Usage::from_bits).unwrap_or_default()
    }

    /// The commonest word that shares this folded word's stem, and the count of all that do.
    pub fn commonest_form(&self, folded: &str) -> Option<(String, u64)> {
        let stems = self.stems.as_fst();
        let (mut node, mut count) = (stems.root(), 0);
        for byte in english::stem(folded).bytes().chain([0]) {
            let step = node.transition(node.find_input(byte)?);
            count += step.out.value();
            node = stems.node(step.addr);
        }
        let mut word = Vec::new();
        while let Some(step) = node.transitions().next() {
            word.push(step.inp);
            count += step.out.value();
            node = stems.node(step.addr);
        }
        Some((String::from_utf8(word).ok()?, count + node.final_output().value()))
    }

    /// The folded words as an automaton, for searches that go letter by letter. Values are read
    /// with [`Usage::from_bits`].
    pub fn automaton(&self) -> &fst::raw::Fst<Bytes> {
        self.words.as_fst()
    }
}

impl Default for Vocabulary {
    fn default() -> Self {
        WordCounts::default().to_vocabulary()
    }
}

impl std::fmt::Debug for Vocabulary {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Vocabulary({} words)", self.words.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subtracting_a_text_undoes_adding_it() {
        let (kept, removed) = ("Jackson sings songs", "Jackson sang a song");
        let mut counts = WordCounts::default();
        counts.add_vocabulary(&Vocabulary::from_texts([kept, removed]));
        let mut less = WordCounts::default();
        less.add_text(removed);
        counts.subtract(&less);

        let vocabulary = counts.to_vocabulary();
        assert_eq!(vocabulary.as_bytes(), Vocabulary::from_texts([kept]).as_bytes());
        assert_eq!(vocabulary.usage("jackson"), Usage { count: 1, capitalised: 1 });
        assert_eq!((vocabulary.total(), vocabulary.commonest_form("sang")), (3, None));
    }
}
