//! A tokenizer's vocabulary. LaBSE's has half a million pieces, so they share one string, which
//! loads several times as fast as a map of strings.

use std::borrow::Cow;
use std::fmt;
use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

#[derive(Default)]
pub(super) struct Pieces {
    text: String,
    /// Each piece's place in the text, and its token.
    entries: Vec<(Range<usize>, u32)>,
    /// Indices of entries.
    table: HashTable<u32>,
}

impl Pieces {
    pub fn token(&self, piece: &str) -> Option<u32> {
        let hash = FxBuildHasher.hash_one(piece);
        let &index = self.table.find(hash, |&index| self.piece(index) == piece)?;
        Some(self.entries[index as usize].1)
    }

    pub fn tokens(&self) -> impl Iterator<Item = u32> {
        self.entries.iter().map(|&(_, token)| token)
    }

    fn piece(&self, index: u32) -> &str {
        &self.text[self.entries[index as usize].0.clone()]
    }
}

impl<'de> Deserialize<'de> for Pieces {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Pieces {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map from word pieces to tokens")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        #[derive(Deserialize)]
        struct Piece<'a>(#[serde(borrow)] Cow<'a, str>);

        while let Some((Piece(piece), token)) = map.next_entry()? {
            let start = self.text.len();
            self.text.push_str(&piece);
            self.entries.push((start..self.text.len(), token));
        }
        let hash = |&index: &u32| FxBuildHasher.hash_one(self.piece(index));
        let mut table = HashTable::with_capacity(self.entries.len());
        for index in (0..).take(self.entries.len()) {
            table.insert_unique(hash(&index), index, hash);
        }
        Ok(Self { table, ..self })
    }
}
