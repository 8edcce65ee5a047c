//! The spellings that a search has met, as a tree of their letters.

use fst::raw::{CompiledAddr, Fst, Node};
use thedal_core::Usage;
use thedal_core::envelope::Bytes;

use super::piece::Piece;
use crate::prefetch::prefetch;

/// A spelling's place in the tree, which is the same however it was cut into pieces.
pub type Place = u32;

/// The spelling without letters.
pub const EMPTY: Place = 0;
/// Stands for a fork or a child that has not been looked for.
const UNSEEN: u32 = 0;
/// Stands for a child that no word opens with.
const ABSENT: Place = Place::MAX;
/// Listing this many is quicker than looking for each letter that is absent.
const FEW_CHILDREN: usize = 3;

struct Spelling {
    parent: Place,
    /// Counted from 1.
    fork: u32,
    last_letter: u8,
    length: u8,
    /// Where it leads in the vocabulary, and the output gathered on the way.
    node: CompiledAddr,
    output: u64,
}

/// What follows a spelling. Most are dropped before they need this.
struct Fork<'a> {
    node: Option<Node<'a>>,
    /// By a letter's five bits.
    children: [Place; 32],
}

/// Searches come back to the same spellings again and again, and the vocabulary's nodes are slow
/// to decode, so each step in it is taken once.
pub struct Spellings<'a> {
    /// Without a vocabulary, any spelling goes.
    words: Option<&'a Fst<Bytes>>,
    spellings: Vec<Spelling>,
    forks: Vec<Fork<'a>>,
}

impl<'a> Spellings<'a> {
    pub fn new(words: Option<&'a Fst<Bytes>>) -> Self {
        let node = words.map_or(0, |words| words.root().addr());
        let mut spellings = Vec::with_capacity(512);
        spellings.push(Spelling {
            parent: EMPTY,
            fork: UNSEEN,
            last_letter: 0,
            length: 0,
            node,
            output: 0,
        });
        Self { words, spellings, forks: Vec::with_capacity(128) }
    }

    /// Where a piece leads, if some word opens that way.
    #[inline]
    pub fn follow(&mut self, mut place: Place, piece: Piece) -> Option<Place> {
        for letter in piece.letters() {
            let fork = self.fork(place);
            place = match self.forks[fork].children[usize::from(letter)] {
                UNSEEN => self.add_child(place, fork, letter),
                child => child,
            };
            if place == ABSENT {
                return None;
            }
        }
        Some(place)
    }

    #[inline]
    fn fork(&mut self, place: Place) -> usize {
        if self.spellings[place as usize].fork == UNSEEN {
            self.add_fork(place);
        }
        self.spellings[place as usize].fork as usize - 1
    }

    fn add_fork(&mut self, place: Place) {
        let spelling = &mut self.spellings[place as usize];
        let node = self.words.map(|words| words.node(spelling.node));
        let mut children = [UNSEEN; 32];
        if let Some(node) = node.filter(|node| node.len() <= FEW_CHILDREN) {
            children.fill(ABSENT);
            node.transitions().for_each(|step| children[usize::from(step.inp & 31)] = UNSEEN);
        }
        self.forks.push(Fork { node, children });
        spelling.fork = self.forks.len() as u32;
    }

    fn add_child(&mut self, parent: Place, fork: usize, letter: u8) -> Place {
        let Fork { node, children } = &mut self.forks[fork];
        let step = match node {
            Some(node) => node.find_input(letter + b'`').map(|nth| node.transition(nth)),
            None => Some(Default::default()),
        };
        let child = step.map_or(ABSENT, |step| {
            let Spelling { length, output, .. } = self.spellings[parent as usize];
            self.spellings.push(Spelling {
                parent,
                fork: UNSEEN,
                last_letter: letter,
                length: length + 1,
                node: step.addr,
                output: output + step.out.value(),
            });
            self.spellings.len() as Place - 1
        });
        children[usize::from(letter)] = child;
        child
    }

    /// Readies the spellings to be followed.
    pub fn prefetch(&self, places: impl Iterator<Item = Place>) {
        let nodes = places.map(|place| self.spellings[place as usize].node);
        prefetch(self.words.map_or(&[], Fst::as_bytes), nodes);
    }

    /// How many letters it has.
    pub fn length(&self, place: Place) -> u8 {
        self.spellings[place as usize].length
    }

    pub fn text(&self, place: Place) -> String {
        let mut spelling = &self.spellings[place as usize];
        let mut letters = vec![0; spelling.length.into()];
        for letter in letters.iter_mut().rev() {
            *letter = spelling.last_letter + b'`';
            spelling = &self.spellings[spelling.parent as usize];
        }
        String::from_utf8(letters).expect("five bits make an ASCII letter")
    }

    /// How the vocabulary uses it, if it is a whole word.
    pub fn usage(&self, place: Place) -> Option<Usage> {
        let Spelling { node, output, .. } = self.spellings[place as usize];
        let node = self.words?.node(node);
        node.is_final().then(|| Usage::from_bits(output + node.final_output().value()))
    }
}
