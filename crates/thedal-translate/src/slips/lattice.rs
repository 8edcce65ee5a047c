//! The words that a line's letters may be, and how probable each is among the ways to join them up.

use std::ops::Range;

use super::channel::Channel;
use super::line::{Line, WALL};
use crate::ngrams::either;

/// A word that some of the letters may be.
#[derive(Clone, Debug)]
pub struct Edge {
    pub letters: Range<usize>,
    pub word: String,
    /// Whether it is a word of the line, as it stands.
    pub is_as_written: bool,
    /// Whether its letters differ from the line's.
    pub has_slips: bool,
    /// A negative logarithm.
    pub cost: f32,
    /// The part of the cost that is for the lexicon's not knowing it well.
    pub doubt: f32,
}

/// The likeliest words in order, and the others, each with its probability.
pub struct Paths<'a> {
    pub best: Vec<(&'a Edge, f32)>,
    pub others: Vec<(&'a Edge, f32)>,
}

impl Paths<'_> {
    /// Which of the best words shares the most letters with the edge.
    pub fn most_overlapped(&self, edge: &Edge) -> usize {
        let (Range { start, end }, letters) =
            (edge.letters.clone(), |nth: usize| &self.best[nth].0.letters);
        let first = self.best.partition_point(|(word, _)| word.letters.end <= start);
        let overlapped = (first..self.best.len()).take_while(|&nth| letters(nth).start < end);
        let shared = |&nth: &usize| letters(nth).end.min(end) - letters(nth).start.max(start);
        overlapped.max_by_key(shared).unwrap_or(first)
    }
}

/// The words of one line over the letters of another that they align with.
pub fn moved(mut edges: Vec<Edge>, from: &Line, to: &Line) -> Vec<Edge> {
    let places = to.places_of(from);
    edges.retain_mut(|edge| {
        let is_word = from.letters[edge.letters.start] != WALL;
        edge.letters = places[edge.letters.start]..places[edge.letters.end];
        edge.is_as_written = false;
        is_word && !edge.letters.is_empty() && !to.letters[edge.letters.clone()].contains(&WALL)
    });
    edges
}

/// Sorts the edges by place, and makes one of those that give the same letters the same word.
pub fn pool(edges: &mut Vec<Edge>, join: impl Fn(f32, f32) -> f32) {
    fn key(edge: &Edge) -> (usize, usize, &str) {
        (edge.letters.start, edge.letters.end, &edge.word)
    }
    edges.sort_by(|a, b| key(a).cmp(&key(b)));
    edges.dedup_by(|other, kept| {
        key(other) == key(kept) && {
            kept.cost = join(kept.cost, other.cost);
            kept.is_as_written |= other.is_as_written;
            kept.has_slips &= other.has_slips;
            true
        }
    });
}

/// Takes [pooled](pool) edges, of which some path covers all the letters.
pub fn paths<'a>(edges: &'a [Edge], line: &Line, channel: &Channel) -> Paths<'a> {
    let (letters, soft) = (line.letters.len(), |edge: &Edge| edge.cost * channel.sharpness);
    let mut least = vec![(f32::INFINITY, 0); letters + 1];
    let (mut before, mut after) =
        (vec![f32::INFINITY; letters + 1], vec![f32::INFINITY; letters + 1]);
    (least[0].0, before[0], after[letters]) = (0.0, 0.0, 0.0);
    for (nth, edge) in edges.iter().enumerate() {
        let Range { start, end } = edge.letters;
        if least[start].0 + edge.cost < least[end].0 {
            least[end] = (least[start].0 + edge.cost, nth);
        }
        before[end] = either(before[end], before[start] + soft(edge));
    }
    for edge in edges.iter().rev() {
        let Range { start, end } = edge.letters;
        after[start] = either(after[start], after[end] + soft(edge));
    }
    let (mut is_best, mut at) = (vec![false; edges.len()], letters);
    while at > 0 {
        is_best[least[at].1] = true;
        at = edges[least[at].1].letters.start;
    }
    let mut paths = Paths { best: Vec::new(), others: Vec::new() };
    for (edge, is_best) in edges.iter().zip(is_best) {
        let through = before[edge.letters.start] + soft(edge) + after[edge.letters.end];
        let list = if is_best { &mut paths.best } else { &mut paths.others };
        list.push((edge, (after[0] - through).exp().clamp(f32::MIN_POSITIVE, 1.0)));
    }
    paths
}
