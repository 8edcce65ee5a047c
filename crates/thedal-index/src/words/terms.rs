//! Numbers the stems of a segment, and counts its words as they are written.

use rustc_hash::FxHashMap;
use thedal_core::{Usage, WordCounts, english};

use super::record;

/// Words of up to this many bytes are their own keys, which spares a second wait for memory.
const SHORT: usize = size_of::<u128>();

/// A word's term, so that it is stemmed only once, and its count.
type Seen = (u32, u32);

#[derive(Default)]
pub struct Terms {
    /// Keys are padded with zeros, which no word has.
    short: FxHashMap<[u64; 2], Seen>,
    long: FxHashMap<Box<str>, Seen>,
    pub stems: FxHashMap<Box<str>, u32>,
}

impl Terms {
    /// The term of the word that takes the first `length` bytes of `text`.
    #[inline]
    pub fn count(&mut self, text: &str, length: usize) -> u32 {
        let word = &text[..length];
        let learn = || (number(&mut self.stems, word), 0);
        let (term, count) = if length <= SHORT {
            self.short.entry(key(text.as_bytes(), length)).or_insert_with(learn)
        } else {
            self.long.entry(word.into()).or_insert_with(learn)
        };
        *count += 1;
        *term
    }

    /// The distinct words so far.
    pub fn words(&self) -> usize {
        self.short.len() + self.long.len()
    }

    pub fn move_counts(&mut self, to: &mut WordCounts) {
        let mut add = |word: &str, count| {
            let capitalised = Usage::of(word).capitalised * count;
            to.add(&english::fold(word), Usage { count, capitalised });
        };
        for (key, (_, count)) in std::mem::take(&mut self.short) {
            let padded = key.map(u64::to_le_bytes);
            add(String::from_utf8_lossy(padded.as_flattened()).trim_end_matches('\0'), count);
        }
        std::mem::take(&mut self.long).into_iter().for_each(|(word, seen)| add(&word, seen.1));
    }
}

#[inline]
fn key(text: &[u8], length: usize) -> [u64; 2] {
    // Reading past the word and masking is quicker than copying a varying number of bytes.
    let bytes = text.first_chunk().copied().unwrap_or_else(|| {
        std::array::from_fn::<_, SHORT, _>(|at| text.get(at).copied().unwrap_or(0))
    });
    let key = u128::from_le_bytes(bytes) & u128::MAX >> (8 * (SHORT - length));
    [key as u64, (key >> 64) as u64]
}

#[cold]
fn number(stems: &mut FxHashMap<Box<str>, u32>, word: &str) -> u32 {
    let next = record::BREAK + 1 + stems.len() as u32;
    *stems.entry(english::stem(&english::fold(word)).into()).or_insert(next)
}
