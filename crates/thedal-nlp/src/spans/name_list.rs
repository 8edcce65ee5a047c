use super::endings::Stem;
use super::spelling::{Key, spell};

/// Set in an entry that some longer name starts with. The bits below hold a class, or 0.
const CONTINUES: u64 = 0x80;
const STORED_BYTES: usize = 6;
const STORED_BITS: u32 = 40;
/// How far from its guessed place an entry is looked for first.
const NEAR: usize = 24;
/// Keeps the search linear in the sentence.
const MAX_WORDS: usize = 16;

/// Names of one or more words, as sorted 40-bit hashes that each carry a byte.
///
/// Word breaks are not hashed, so a listed `தமிழ் நாடு` also finds `தமிழ்நாடு`.
#[derive(Clone, Debug, Default)]
pub(super) struct NameList(Vec<u64>);

fn stored(key: Key) -> u64 {
    key.0 >> (u64::BITS - STORED_BITS)
}

impl NameList {
    /// The name is not found until [`sort`](Self::sort) is called.
    pub fn push<'a>(&mut self, words: impl IntoIterator<Item = &'a str>, class: u8) {
        let (mut words, mut key) = (words.into_iter().peekable(), Key::EMPTY);
        while let Some(word) = words.next() {
            key = key.with_letters(&spell(word));
            let value = if words.peek().is_some() { CONTINUES } else { class.into() };
            self.0.push(stored(key) << 8 | value);
        }
    }

    /// A name that was pushed twice keeps its first class.
    pub fn sort(&mut self) {
        self.0.sort_by_key(|entry| entry >> 8);
        self.0.dedup_by(|next, kept| {
            let is_same = *next >> 8 == *kept >> 8;
            if is_same {
                *kept |= *next & if *kept & (CONTINUES - 1) == 0 { 0xff } else { CONTINUES };
            }
            is_same
        });
    }

    /// Adds the other's names, behind these.
    pub fn append(&mut self, other: &Self) {
        self.0.extend(&other.0);
        self.sort();
    }

    /// The longest name that these words, each given as its stems, start with: its length, its
    /// class, and whether it has no ending.
    pub fn longest<'a>(
        &self,
        words: impl Iterator<Item = &'a [Stem<'a>]>,
    ) -> Option<(usize, u8, bool)> {
        let (mut before, mut found) = (Key::EMPTY, None);
        for (stems, length) in words.zip(1..=MAX_WORDS).take_while(|_| !self.0.is_empty()) {
            let key = stems[0].key_after(before);
            let whole = self.get(key);
            let inflected = stems[1..].iter().map(|stem| (self.get(stem.key_after(before)), false));
            let mut values = [(whole, true)].into_iter().chain(inflected);
            if let Some((value, is_bare)) = values.find(|(value, _)| value & !CONTINUES != 0) {
                found = Some((length, (value & !CONTINUES) as u8, is_bare));
            }
            if whole & CONTINUES == 0 {
                break;
            }
            before = key;
        }
        found
    }

    /// The list must not be empty.
    fn get(&self, key: Key) -> u64 {
        let (wanted, count) = (stored(key), self.0.len());
        // Hashes spread evenly, so each guess at the place is far better than a bisection.
        let share = |hash: u64| ((u128::from(hash) * count as u128) >> STORED_BITS) as usize;
        let guess = share(wanted);
        let guess = (2 * guess).saturating_sub(share(self.0[guess] >> 8));
        let near = &self.0[guess.saturating_sub(NEAR).min(count - 1)..(guess + NEAR).min(count)];
        let is_near = near[0] >> 8 <= wanted && wanted <= near[near.len() - 1] >> 8;
        let entries = if is_near { near } else { &self.0 };
        let found = entries.binary_search_by_key(&wanted, |entry| entry >> 8);
        found.map_or(0, |at| entries[at] & 0xff)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|entry| entry.to_le_bytes().into_iter().take(STORED_BYTES)).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (entries, rest) = bytes.as_chunks::<STORED_BYTES>();
        let widen = |&[a, b, c, d, e, f]: &[u8; 6]| u64::from_le_bytes([a, b, c, d, e, f, 0, 0]);
        let entries: Vec<_> = entries.iter().map(widen).collect();
        (rest.is_empty() && entries.is_sorted()).then_some(Self(entries))
    }
}
