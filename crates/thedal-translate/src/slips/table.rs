//! The tables of spellings that are taken for one another.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use thedal_core::Language;
use thedal_nlp::letters::spell_out;

use super::channel::Source;
use crate::table;

/// Letters that may be written for others, all spelt out.
#[derive(Debug)]
pub struct Slip {
    pub written: Vec<char>,
    pub meant: Vec<char>,
    pub opens_word: bool,
    pub ends_word: bool,
    /// A negative logarithm.
    pub cost: f32,
}

/// The slips of one script and source.
#[derive(Debug, Default)]
pub struct Slips {
    /// By the first written letter, if there is one.
    by_letter: FxHashMap<Option<char>, Vec<Slip>>,
}

impl Slips {
    pub fn of(language: &Language, source: Source) -> &'static Self {
        fn both(table: &str) -> [Slips; 2] {
            [Source::Typed, Source::Heard].map(|source| Slips::parse(table, source))
        }
        static TAMIL: LazyLock<[Slips; 2]> =
            LazyLock::new(|| both(include_str!("../../tables/slips/tamil.txt")));
        static DEVANAGARI: LazyLock<[Slips; 2]> =
            LazyLock::new(|| both(include_str!("../../tables/slips/devanagari.txt")));
        let both = if *language == Language::TAMIL { &TAMIL } else { &DEVANAGARI };
        &both[source as usize]
    }

    fn parse(table: &str, source: Source) -> Self {
        let mut slips = Self::default();
        for (first, cells) in table::rows(table) {
            let cells: Vec<_> = cells.collect();
            let (cost, spellings) = ([first, cells[0]][source as usize], &cells[1..]);
            if cost == "-" {
                continue;
            }
            let cost = cost.parse().expect("the built-in tables are tested");
            let (written, meant) = match spellings.iter().position(|&cell| cell == ">") {
                Some(arrow) => (&spellings[..arrow], &spellings[arrow + 1..]),
                None => (spellings, spellings),
            };
            for written in written {
                let others = meant.iter().filter(|meant| *meant != written);
                others.for_each(|meant| slips.add(written, meant, cost));
            }
        }
        slips
    }

    fn add(&mut self, written: &str, meant: &str, cost: f32) {
        let letters = |cell: &str| spell_out(cell.trim_matches(['^', '$', '-']));
        let (opens_word, ends_word) = (written.starts_with('^'), written.ends_with('$'));
        let slip =
            Slip { written: letters(written), meant: letters(meant), opens_word, ends_word, cost };
        self.by_letter.entry(slip.written.first().copied()).or_default().push(slip);
    }

    /// The slip that is the whole of a word, if there is one.
    pub fn whole(&self, word: &[char]) -> Option<&Slip> {
        let slips = self.by_letter.get(&word.first().copied())?;
        slips.iter().find(|slip| slip.opens_word && slip.ends_word && slip.written == word)
    }

    /// The slips that the letters may start with.
    pub fn at(&self, letters: &[char]) -> Vec<&Slip> {
        let keys = letters.first().map(|&first| Some(first)).into_iter().chain([None]);
        let slips = keys.filter_map(|key| self.by_letter.get(&key)).flatten();
        slips.filter(|slip| letters.starts_with(&slip.written)).collect()
    }
}
