//! Beam search along a line's letters for the words that they may be. It follows the lexicon's
//! automaton as far as that goes, and the n-grams of letters beyond, for endings and unlisted words.

use rustc_hash::FxHashMap;
use thedal_nlp::letters::{is_consonant, write_up};

use super::beam::{Beam, Opening, Trail};
use super::channel::Channel;
use super::lattice::{self, Edge};
use super::line::Line;
use super::table::{Slip, Slips};
use super::words::{UNKNOWN, Words};
use crate::ngrams::{BOUNDARY, Context};

/// No word has more letters.
const MAX_LETTERS: usize = 48;
/// A word that ends at a space may cost this much more than the best way there.
const WORD_RANGE: f32 = 6.0;
/// A whole word may pass its beam's limit by this much, having paid for its end.
const END_ALLOWANCE: f32 = 2.0;
/// The cost of turning what was written into another word that nothing knows.
const INVENTION: f32 = 2.0;
/// The log odds that a word which the table rewrites whole is meant so, before the row's cost.
const WHOLE_WORD_ODDS: f32 = 8.0;

struct Search<'a, 'w> {
    line: &'a Line<'a>,
    doubted: &'a [bool],
    words: &'a Words<'w>,
    channel: &'a Channel,
    /// Before each letter.
    beams: Vec<Beam<'a>>,
    /// Before each letter, the least cost of whole words up to it.
    least: Vec<f32>,
    trail: Trail<'a>,
    doubts: FxHashMap<String, f32>,
    edges: Vec<Edge>,
}

/// The line's words as they stand, and the others that the `doubted` ones may be or be part of;
/// [pooled](lattice::pool).
pub fn edges(
    line: &Line,
    doubted: &[bool],
    words: &Words,
    slips: &Slips,
    channel: &Channel,
) -> Vec<Edge> {
    let places = line.letters.len() + 1;
    let mut search = Search {
        line,
        doubted,
        words,
        channel,
        beams: vec![Beam::EMPTY; places],
        least: vec![f32::INFINITY; places],
        trail: Trail::new(words.alphabet),
        doubts: FxHashMap::default(),
        edges: Vec::new(),
    };
    search.least[0] = 0.0;
    (0..line.words.len()).for_each(|nth| search.read_word(nth, slips));
    lattice::pool(&mut search.edges, f32::min);
    search.edges
}

impl<'a> Search<'a, '_> {
    /// A word beside a doubted one may be joined to it, but is neither cut nor respelt.
    fn read_word(&mut self, nth: usize, slips: &Slips) {
        let (line, words) = (self.line, self.words);
        let (letters, written) = (line.letters_of(nth), &line.words[nth]);
        let around = nth.saturating_sub(1)..(nth + 2).min(line.words.len());
        let is_open = self.doubted[around].contains(&true) && !line.is_wall(nth);
        let doubt = if is_open { words.doubt(&written.roots) } else { 0.0 };
        let cost =
            if is_open { words.alphabet.cost(&line.letters[letters.clone()]) + doubt } else { 0.0 };
        let word = written.token.normalized.clone();
        self.add(Edge {
            letters: letters.clone(),
            word,
            is_as_written: true,
            has_slips: false,
            cost,
            doubt,
        });
        if is_open && self.doubted[nth] {
            if let Some(slip) = slips.whole(&line.letters[letters.clone()]) {
                let (letters, word, cost) =
                    (letters.clone(), write_up(&slip.meant), cost + slip.cost - WHOLE_WORD_ODDS);
                self.add(Edge {
                    letters,
                    word,
                    is_as_written: false,
                    has_slips: true,
                    cost,
                    doubt: 0.0,
                });
            }
            let at_end = slips.at(&[]);
            for at in letters.clone() {
                self.read_letter(at, Some(&slips.at(&line.letters[at..letters.end])));
                self.end_words(at + 1, &at_end);
            }
        } else if is_open {
            letters.clone().for_each(|at| self.read_letter(at, None));
            self.end_words(letters.end, &[]);
        }
    }

    fn add(&mut self, edge: Edge) {
        let reached = self.least[edge.letters.start] + edge.cost;
        self.least[edge.letters.end] = self.least[edge.letters.end].min(reached);
        self.edges.push(edge);
    }

    /// Extends the openings before a letter past it, as it stands and by any slips that are given.
    fn read_letter(&mut self, at: usize, slips: Option<&[&Slip]>) {
        let (line, channel, ngrams) = (self.line, self.channel, &self.words.alphabet.ngrams);
        let (openings, is_space) = (&mut self.beams[at].openings, line.is_space(at));
        openings.retain(|opening| at - opening.start < MAX_LETTERS);
        if is_space {
            openings.iter_mut().for_each(|opening| opening.cost += channel.stray_space);
        }
        if self.least[at].is_finite() {
            openings.push(Opening::new(at, is_space, self.words.lexicon.cursor(), self.least[at]));
        }
        // Letters that were left out come before this one, so the beam is gone through twice.
        for may_lose_letters in [true, false] {
            for opening in &self.beams[at].take_best(channel) {
                let from = (opening, &ngrams.after(opening.recent));
                self.extend(from, &line.letters[at..=at], 0.0, at + 1);
                let Some(slips) = slips else { continue };
                for slip in slips.iter().filter(|slip| {
                    !slip.written.is_empty() || (may_lose_letters && !slip.ends_word)
                }) {
                    self.slip(from, slip, at);
                }
                self.guess(from, at, may_lose_letters);
            }
        }
    }

    fn slip(&mut self, from: (&Opening<'a>, &Context), slip: &Slip, at: usize) {
        let (cost, end) = (slip.cost + self.channel.listed_slip, at + slip.written.len());
        if slip.opens_word && !from.0.is_empty() {
        } else if !slip.ends_word {
            self.extend(from, &slip.meant, cost, end);
        } else if let Some(whole) =
            self.trail.extend(from, &slip.meant, cost, self.beams[at].limit + END_ALLOWANCE)
        {
            self.end_word(&whole, end);
        }
    }

    /// Tries a letter added, changed or lost, where that keeps to the lexicon's words.
    fn guess(&mut self, from: (&Opening<'a>, &Context), at: usize, may_lose_letters: bool) {
        let (cost, written) = (self.channel.other_slip, self.line.letters[at]);
        let is_affordable = from.0.cost + cost < self.beams[at + 1].limit;
        let Some(cursor) = from.0.cursor.filter(|_| is_affordable) else { return };
        self.extend(from, &[], cost, at + 1);
        cursor.for_each_byte(|byte| {
            let Some(letter) = self.words.alphabet.letter(byte) else { return };
            if is_consonant(letter) == is_consonant(written) {
                self.extend(from, &[letter], cost, at + 1);
            }
            if may_lose_letters {
                self.extend(from, &[letter], cost, at);
            }
        });
    }

    fn extend(&mut self, from: (&Opening<'a>, &Context), meant: &[char], slip: f32, end: usize) {
        if let Some(longer) = self.trail.extend(from, meant, slip, self.beams[end].limit) {
            self.beams[end].push(longer, self.channel);
        }
    }

    /// Makes words of the best openings before a letter, also with the slips that lose an ending.
    fn end_words(&mut self, at: usize, slips: &[&Slip]) {
        let openings = self.beams[at].take_best(self.channel);
        for (nth, opening) in openings.iter().enumerate() {
            let is_wanted = nth < self.channel.endings || opening.is_verbatim();
            if is_wanted && self.doubted[self.line.words_of(&(opening.start..at))].contains(&true) {
                self.end_word(opening, at);
                for slip in slips.iter().filter(|slip| slip.ends_word) {
                    self.slip(
                        (opening, &self.words.alphabet.ngrams.after(opening.recent)),
                        slip,
                        at,
                    );
                }
            }
        }
        self.beams[at].openings = openings;
    }

    fn end_word(&mut self, opening: &Opening, end: usize) {
        let (words, letters) = (self.words, opening.start..end);
        let (cut, limit) = match self.line.is_space(end) {
            // Two written words may be the halves of a name, whatever their letters cost.
            true if opening.is_verbatim() && self.line.words_of(&letters).len() == 2 => {
                (0.0, f32::INFINITY)
            }
            true => (0.0, self.least[end] + WORD_RANGE),
            false => (self.channel.lost_space, self.beams[end].limit + END_ALLOWANCE),
        };
        if opening.cost + cut > limit {
            return;
        }
        let reached =
            opening.cost + cut + words.alphabet.ngrams.after(opening.recent).cost(BOUNDARY);
        let Some(word) = (reached <= limit).then(|| self.trail.word(opening)).flatten() else {
            return;
        };
        if !opening.has_slips && letters == self.line.letters_of(self.line.word_at(opening.start)) {
            return;
        }
        let doubt = self
            .doubts
            .entry(word.clone())
            .or_insert_with(|| words.doubt(&words.grammar.roots(&word)));
        let (doubt, has_slips) = (*doubt, opening.has_slips);
        let cost = reached - self.least[opening.start]
            + doubt
            + if doubt >= UNKNOWN { INVENTION } else { 0.0 };
        self.add(Edge { letters, word, is_as_written: false, has_slips, cost, doubt });
    }
}
