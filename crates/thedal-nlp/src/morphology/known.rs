//! What training has estimated about each root, in a table that is used as it is stored.

use thedal_core::envelope::Bytes;

use crate::hash::mix;

/// Where a root was met, and how many words of running text it explains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Evidence(u16);

impl Evidence {
    pub const LISTED_NOUN: Self = Self(1);
    pub const LISTED_VERB: Self = Self(1 << 1);
    pub const LISTED_NAME: Self = Self(1 << 2);
    pub const LISTED_WORD: Self = Self(1 << 3);
    pub const LISTED: Self = Self(0b1111);
    /// It stands in the text without an ending.
    pub const ATTESTED: Self = Self(1 << 4);
    const LABELLED_OTHER: Self = Self(1 << 5);
    const LABELLED_VERB: Self = Self(1 << 6);
    pub const LABELLED: Self = Self(0b11 << 5);
    pub const ALL: Self = Self(u16::MAX);
    const FLAG_BITS: u32 = 7;
    const BITS: u32 = Self::FLAG_BITS + 6;

    /// It is the root of a labelled word.
    pub fn labelled(is_verb: bool) -> Self {
        if is_verb { Self::LABELLED_VERB } else { Self::LABELLED_OTHER }
    }

    pub fn with(self, flags: Self) -> Self {
        Self(self.0 | flags.0)
    }

    pub fn without(self, flags: Self) -> Self {
        Self(self.0 & !flags.0)
    }

    pub fn has_any(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    pub fn flags(self) -> u16 {
        self.0 & ((1 << Self::FLAG_BITS) - 1)
    }

    fn support_shift(is_verb: bool) -> u32 {
        Self::FLAG_BITS + 3 * u32::from(is_verb)
    }

    pub fn with_support(self, is_verb: bool, forms: f32) -> Self {
        const STEPS: [f32; 7] = [0.5, 1.5, 2.5, 4.5, 8.5, 16.5, 40.0];
        let level = STEPS.iter().filter(|&&step| forms >= step).count() as u16;
        Self(self.0 | level << Self::support_shift(is_verb))
    }

    /// From 0 to 7, about the logarithm of the number of forms.
    pub fn support(self, is_verb: bool) -> u16 {
        self.0 >> Self::support_shift(is_verb) & 7
    }

    /// How far the lists vouch for it, in the units of the tables' costs.
    pub fn trust(self, is_verb: bool) -> f32 {
        let listed = if is_verb { Self::LISTED_VERB } else { Self::LISTED_NOUN };
        let levels = [
            (Self::labelled(is_verb), 2.2),
            (listed, 1.8),
            (Self::LISTED_WORD, if is_verb { 0.6 } else { 1.8 }),
            (Self::LISTED_NAME, if is_verb { 0.0 } else { 1.2 }),
            (Self::ATTESTED, if is_verb { 0.0 } else { 0.3 }),
        ];
        levels
            .iter()
            .filter(|level| self.has_any(level.0))
            .fold(0.0, |best, level| f32::max(best, level.1))
    }

    /// The lists' trust and the text's together.
    pub fn strength(self, is_verb: bool) -> f32 {
        self.trust(is_verb) + 0.4 * f32::from(self.support(is_verb))
    }
}

/// A hash table of 4-byte slots: part of a root's hash, then its evidence.
///
/// A root lies in one of two buckets, so a search reads a fixed number of slots. Most searches
/// are for roots that do not exist, which is where linear probing is slowest.
#[derive(Clone, Debug)]
pub(super) struct KnownRoots(Bytes);

const BUCKET_SLOTS: usize = 8;
const BUCKET_BYTES: usize = 4 * BUCKET_SLOTS;

fn fingerprint(hash: u64) -> u32 {
    (hash as u32 >> Evidence::BITS).max(1)
}

fn homes(hash: u64, buckets: usize) -> [usize; 2] {
    [hash, mix(hash, 0)].map(|hash| (((hash >> 32) * buckets as u64) >> 32) as usize)
}

impl KnownRoots {
    /// The rare root that finds both buckets full is dropped, so the worthiest should come first.
    pub fn new(roots: &[(u64, Evidence)]) -> Self {
        const SPARE_BUCKETS: usize = 16;
        let count = roots.len() * 5 / 4 / BUCKET_SLOTS + SPARE_BUCKETS;
        let mut buckets = vec![Vec::new(); count];
        for &(hash, evidence) in roots {
            let [first, second] = homes(hash, count);
            let emptier = if buckets[second].len() < buckets[first].len() { second } else { first };
            buckets[emptier].push(fingerprint(hash) << Evidence::BITS | u32::from(evidence.0));
        }
        buckets.iter_mut().for_each(|bucket| bucket.resize(BUCKET_SLOTS, 0));
        Self(buckets.iter().flatten().flat_map(|slot| slot.to_le_bytes()).collect())
    }

    pub fn from_bytes(bytes: Bytes) -> Option<Self> {
        (!bytes.is_empty() && bytes.len().is_multiple_of(BUCKET_BYTES)).then_some(Self(bytes))
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn get(&self, hash: u64) -> Evidence {
        let (buckets, wanted) = (self.0.as_chunks::<BUCKET_BYTES>().0, fingerprint(hash));
        let mut found = 0;
        for home in homes(hash, buckets.len()) {
            for slot in buckets[home].as_chunks().0.iter().map(|slot| u32::from_le_bytes(*slot)) {
                found |= if slot >> Evidence::BITS == wanted { slot } else { 0 };
            }
        }
        Evidence((found % (1 << Evidence::BITS)) as u16)
    }
}
