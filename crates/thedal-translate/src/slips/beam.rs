//! The openings of words that are being followed along a line.

use thedal_nlp::letters::write_up;

use super::alphabet::Alphabet;
use super::channel::Channel;
use crate::lexicon::Cursor;
use crate::ngrams::{Context, Recent};

/// An opening that no listed word has ranks this much lower, since it may prove unknown.
const UNLISTED: f32 = 3.0;

/// The opening of a word, as it was meant.
#[derive(Clone, Copy)]
pub struct Opening<'a> {
    /// Where it starts in the line, and whether a space stands there.
    pub start: usize,
    starts_word: bool,
    /// Its last letter's place in the trail; 0 before it has any.
    last: usize,
    pub recent: Recent,
    /// None once no listed word opens this way.
    pub cursor: Option<Cursor<'a>>,
    pub has_slips: bool,
    /// Of the line up to here.
    pub cost: f32,
}

impl<'a> Opening<'a> {
    pub fn new(start: usize, starts_word: bool, cursor: Cursor<'a>, cost: f32) -> Self {
        let (recent, cursor) = (Recent::default(), Some(cursor));
        Self { start, starts_word, last: 0, recent, cursor, has_slips: false, cost }
    }

    pub fn is_empty(&self) -> bool {
        self.last == 0
    }

    /// What was written is always followed, since it may be a name that nothing else foresees.
    pub fn is_verbatim(&self) -> bool {
        self.starts_word && !self.has_slips
    }

    pub fn rank(&self) -> f32 {
        self.cost + if self.cursor.is_some() { 0.0 } else { UNLISTED }
    }
}

/// The openings that have read a line up to the same letter.
#[derive(Clone)]
pub struct Beam<'a> {
    pub openings: Vec<Opening<'a>>,
    /// One that costs more would be pruned.
    pub limit: f32,
}

impl<'a> Beam<'a> {
    pub const EMPTY: Self = Self { openings: Vec::new(), limit: f32::INFINITY };

    pub fn push(&mut self, opening: Opening<'a>, channel: &Channel) {
        self.limit = self.limit.min(opening.rank() + channel.beam_range);
        self.openings.push(opening);
    }

    /// Takes out the best openings, best first and each only once, and sets the limit by them.
    pub fn take_best(&mut self, channel: &Channel) -> Vec<Opening<'a>> {
        let (mut openings, mut kept) = (std::mem::take(&mut self.openings), Vec::new());
        openings.sort_by(|a, b| a.rank().total_cmp(&b.rank()));
        self.limit = openings.first().map_or(0.0, Opening::rank) + channel.beam_range;
        openings.retain(|opening| {
            let is_good = kept.len() < channel.beam_width && opening.rank() <= self.limit;
            let state = (opening.start, opening.recent);
            let is_kept = (is_good || opening.is_verbatim()) && !kept.contains(&state);
            kept.extend(is_kept.then_some(state));
            is_kept
        });
        openings
    }
}

/// The letters of all openings, each after the place of the one before it.
pub struct Trail<'a> {
    alphabet: &'a Alphabet,
    letters: Vec<(usize, char)>,
}

impl<'a> Trail<'a> {
    pub fn new(alphabet: &'a Alphabet) -> Self {
        Self { alphabet, letters: vec![(0, ' ')] }
    }

    /// The opening with more letters, reached by a slip of some cost or by none, unless it would
    /// cost over `limit`. The `context` is the opening's own.
    pub fn extend(
        &mut self,
        (opening, context): (&Opening<'a>, &Context),
        meant: &[char],
        slip: f32,
        limit: f32,
    ) -> Option<Opening<'a>> {
        let alphabet = self.alphabet;
        let has_slips = opening.has_slips || slip > 0.0;
        let mut longer = Opening { cost: opening.cost + slip, has_slips, ..*opening };
        let limit = if longer.is_verbatim() { f32::INFINITY } else { limit };
        for (nth, symbol) in meant.iter().map(|&letter| alphabet.symbol(letter)).enumerate() {
            longer.cost += match nth {
                _ if longer.cost > limit => return None,
                0 => context.cost(symbol),
                _ => alphabet.ngrams.after(longer.recent).cost(symbol),
            };
            longer.recent = longer.recent.then(symbol);
        }
        if longer.cost > limit {
            return None;
        }
        for &letter in meant {
            longer.cursor = longer.cursor.and_then(|cursor| cursor.step(alphabet.key_byte(letter)));
            self.letters.push((longer.last, letter));
            longer.last = self.letters.len() - 1;
        }
        Some(longer)
    }

    /// The opening as a word, unless it is a lone sound.
    pub fn word(&self, opening: &Opening) -> Option<String> {
        let places = std::iter::successors(Some(opening.last), |&at| Some(self.letters[at].0));
        let mut meant: Vec<_> =
            places.take_while(|&at| at > 0).map(|at| self.letters[at].1).collect();
        meant.reverse();
        (meant.len() > 1).then(|| write_up(&meant))
    }
}
