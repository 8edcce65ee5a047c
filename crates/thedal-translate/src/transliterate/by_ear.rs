//! How people spell native words in Latin letters: a joint n-gram model, over strings in which each
//! native letter is followed by the piece that spells it.

use std::collections::BTreeSet;

use thedal_core::envelope::Bytes;
use thedal_nlp::letters::spell_out;

use super::pairs::{self, Aligned};
use super::piece::Piece;
use crate::ngrams::{BOUNDARY, Counts, NGrams, Recent, either};
use crate::{Corpus, PairKind};

/// Letters and pieces share the symbols from 1 to this.
const SYMBOLS: usize = 254;
/// A letter's rarer spellings are taken for slips.
const MIN_SHARE: f32 = 0.0005;
const BEAM_RANGE: f32 = 7.0;

/// One way to spell one letter.
#[derive(Clone, Debug)]
pub struct Spelling {
    pub latin: String,
    pub symbol: u8,
}

#[derive(Clone)]
pub struct ByEar {
    /// Sorted. A letter's symbol is its place, counted from 1.
    pub alphabet: Vec<char>,
    /// For each letter, the commonest first.
    pub spellings: Vec<Vec<Spelling>>,
    pub ngrams: NGrams,
}

/// A word's spelling in the making.
struct Hypothesis {
    latin: String,
    recent: Recent,
    cost: f32,
}

impl ByEar {
    /// Learns from the corpus's name lists, if it has any.
    pub fn train(corpus: &Corpus, order: usize, least_gain: f32) -> Option<Self> {
        // A word that people spell in twenty ways should not count as twenty words.
        let (alphabet, aligned) = pairs::aligned(corpus, |kind, spellings| {
            (kind == PairKind::Names).then(|| (spellings as f32).sqrt().recip())
        });
        let mut model = Self::open(&table(&alphabet, &aligned), Bytes::new())?;
        let mut counts = Counts::default();
        for (candidate, pieces) in &aligned {
            let symbols = candidate.letters.iter().zip(pieces).map(|(&letter, piece)| {
                let (latin, spellings) = (piece.text(), &model.spellings[usize::from(letter)]);
                Some([letter + 1, spellings.iter().find(|known| known.latin == latin)?.symbol])
            });
            if let Some(symbols) = symbols.collect::<Option<Vec<_>>>() {
                counts.add(symbols.as_flattened(), candidate.weight);
            }
        }
        model.ngrams = counts.estimate(order, least_gain);
        (!aligned.is_empty()).then_some(model)
    }

    /// From the two [`sections`](Self::sections). In the table, each row is a letter and its
    /// spellings, with commas between them.
    pub fn open(table: &str, ngrams: Bytes) -> Option<Self> {
        let rows = table.lines().map(|row| {
            let mut cells = row.split(',');
            Some((cells.next()?.parse::<char>().ok()?, cells.collect::<Vec<_>>()))
        });
        let (alphabet, rows): (Vec<_>, Vec<_>) = rows.collect::<Option<_>>()?;
        let pieces = Vec::from_iter(rows.iter().flatten().copied().collect::<BTreeSet<_>>());
        let spelling = |&latin: &&str| Spelling {
            latin: latin.to_owned(),
            symbol: (alphabet.len() + 1 + pieces.partition_point(|&piece| piece < latin)) as u8,
        };
        let spellings = rows.iter().map(|row| row.iter().map(spelling).collect()).collect();
        let fits = (1..=SYMBOLS).contains(&(alphabet.len() + pieces.len()));
        fits.then_some(Self { alphabet, spellings, ngrams: NGrams(ngrams) })
    }

    pub fn sections(&self) -> [Bytes; 2] {
        let rows = self.alphabet.iter().zip(&self.spellings).map(|(&letter, spellings)| {
            row(letter, spellings.iter().map(|spelling| spelling.latin.clone()))
        });
        [rows.collect::<String>().into(), self.ngrams.0.clone()]
    }

    /// The symbols of a word's letters, unless some letter is unknown.
    pub fn symbols(&self, word: &str) -> Option<Vec<u8>> {
        let symbol = |letter| Some(self.alphabet.binary_search(&letter).ok()? as u8 + 1);
        spell_out(word).into_iter().map(symbol).collect()
    }

    /// Up to `width` spellings of the letters, each with its cost among them, best first.
    pub fn spell(&self, letters: &[u8], width: usize) -> Vec<(String, f32)> {
        let mut beam =
            vec![Hypothesis { latin: String::new(), recent: Recent::default(), cost: 0.0 }];
        for (at, &letter) in letters.iter().enumerate() {
            beam = self.extend(&beam, letter, letters.get(at + 1).copied().unwrap_or(BOUNDARY));
            beam.truncate(width);
        }
        beam.retain(|found| !found.latin.is_empty());
        let all = beam.iter().map(|found| found.cost).fold(f32::INFINITY, either);
        beam.into_iter().map(|found| (found.latin, found.cost - all)).collect()
    }

    /// Spells one more letter. The cost of the `next` is paid now, since it tells against spellings
    /// that do not suit it.
    fn extend(&self, beam: &[Hypothesis], letter: u8, next: u8) -> Vec<Hypothesis> {
        let (mut extended, mut limit) = (Vec::<Hypothesis>::new(), f32::INFINITY);
        for from in beam {
            let before = from.recent.then(letter);
            let context = self.ngrams.after(before);
            for spelling in &self.spellings[usize::from(letter) - 1] {
                let mut cost = from.cost + context.cost(spelling.symbol);
                if cost > limit {
                    continue;
                }
                let recent = before.then(spelling.symbol);
                cost += self.ngrams.after(recent).cost(next);
                if cost > limit {
                    continue;
                }
                limit = limit.min(cost + BEAM_RANGE);
                // One spelling may be cut into pieces in several ways.
                let latin = [from.latin.as_str(), &spelling.latin].concat();
                match extended.iter_mut().find(|known| known.latin == latin) {
                    Some(known) => {
                        known.recent = if cost < known.cost { recent } else { known.recent };
                        known.cost = either(known.cost, cost);
                    }
                    None => extended.push(Hypothesis { latin, recent, cost }),
                }
            }
        }
        extended.retain(|found| found.cost <= limit);
        extended.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        extended
    }
}

fn row(letter: char, spellings: impl Iterator<Item = String>) -> String {
    spellings.fold(letter.to_string(), |row, latin| row + "," + &latin) + "\n"
}

/// Each letter's usual spellings, as far as there are symbols for them.
fn table(alphabet: &[char], aligned: &[Aligned]) -> String {
    let mut rows = pairs::pieces_by_use(aligned, alphabet.len());
    for row in &mut rows {
        let total: f32 = row.iter().map(|(_, uses)| uses).sum();
        row.retain(|(_, uses)| *uses >= MIN_SHARE * total);
    }
    let mut by_use = rows.concat();
    by_use.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut kept = BTreeSet::<Piece>::new();
    for (piece, _) in by_use {
        kept.extend((alphabet.len() + kept.len() < SYMBOLS).then_some(piece));
    }
    let rows = alphabet.iter().zip(rows).map(|(&letter, pieces)| {
        let pieces = pieces.into_iter().filter(|(piece, _)| kept.contains(piece));
        row(letter, pieces.map(|(piece, _)| piece.text()))
    });
    rows.collect()
}
