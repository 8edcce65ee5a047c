//! Follows the lexicon's words a sound at a time.

use fst::raw::{CompiledAddr, Fst};
use thedal_core::envelope::Bytes;

use super::Lexicon;

/// The place in the lexicon's automaton that the opening of some words leads to.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    keys: &'a Fst<Bytes>,
    node: CompiledAddr,
}

impl Cursor<'_> {
    /// Goes on by one byte of a [key](Lexicon::key), if some word does.
    pub fn step(self, byte: u8) -> Option<Self> {
        let node = self.keys.node(self.node);
        Some(Self { node: node.transition_addr(node.find_input(byte)?), ..self })
    }

    /// Visits each byte that some word goes on with.
    pub fn for_each_byte(self, visit: impl FnMut(u8)) {
        self.keys.node(self.node).transitions().map(|next| next.inp).for_each(visit);
    }
}

impl Lexicon {
    /// Before the first sound of its words.
    pub(crate) fn cursor(&self) -> Cursor<'_> {
        let keys = self.store.keys.as_fst();
        Cursor { keys, node: keys.root().addr() }
    }

    /// The key of a normalised word: one byte a sound.
    pub(crate) fn key(&self, word: &str) -> Vec<u8> {
        self.keys.form(word)
    }
}
