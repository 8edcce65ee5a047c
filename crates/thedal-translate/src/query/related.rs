//! English words beyond the lexicon's: a word's neighbours, and its translations' synonyms.

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use thedal_core::english;

use crate::Neighbour;

/// The weight of a neighbour that is certain, which it is between these two cosines more and more.
const NEIGHBOUR_WEIGHT: f32 = 0.4;
const DOUBTFUL_COSINE: f32 = 0.45;
const CERTAIN_COSINE: f32 = 0.85;
/// How quickly the weight falls with the distance from the nearest neighbour.
const NEIGHBOUR_DECAY: f32 = 6.0;
/// What is left of a translation that certain neighbours leave out.
const UNSUPPORTED_WEIGHT: f32 = 0.7;
/// Of a translation's weight: for another name of the same thing, and for its first synonym.
const SAME_THING_WEIGHT: f32 = 0.5;
const SYNONYM_WEIGHT: f32 = 0.18;
/// The nth synonym counts for n to the minus this.
const SYNONYM_DECAY: f32 = 0.4;

fn certainty(cosine: f32) -> f32 {
    ((cosine - DOUBTFUL_COSINE) / (CERTAIN_COSINE - DOUBTFUL_COSINE)).clamp(0.0, 1.0)
}

fn nearest(neighbours: &[Neighbour]) -> f32 {
    neighbours.iter().map(|found| found.similarity).fold(0.0, f32::max)
}

/// Each neighbour with its weight as a translation.
pub fn weigh<'a>(neighbours: &[Neighbour<'a>]) -> impl Iterator<Item = (&'a str, f32)> {
    let nearest = nearest(neighbours);
    neighbours.iter().map(move |found| {
        let nearness = (NEIGHBOUR_DECAY * (found.similarity - nearest)).exp();
        (found.english, NEIGHBOUR_WEIGHT * certainty(found.similarity) * nearness)
    })
}

/// What to multiply the weight of a translation by if it is not among these neighbours.
pub fn unsupported_weight(neighbours: &[Neighbour]) -> f32 {
    UNSUPPORTED_WEIGHT.powf(certainty(nearest(neighbours)))
}

/// What else a writer may have put for an English word or phrase, each with a share of its weight.
pub fn synonyms(term: &str) -> impl Iterator<Item = (&'static str, f32)> + use<> {
    static ROWS: LazyLock<FxHashMap<Cow<str>, Vec<&str>>> = LazyLock::new(|| {
        let table = include_str!("../../tables/english_thesaurus.tsv");
        let mut rows: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for row in table.lines().filter(|row| !row.starts_with('#')) {
            if let Some((headword, columns)) = row.split_once('\t') {
                rows.entry(key(headword)).or_default().push(columns);
            }
        }
        rows
    });
    ROWS.get(&*key(term)).into_iter().flatten().flat_map(|columns| {
        let (same, similar) = columns.split_once('\t').unwrap_or((columns, ""));
        let same = same.split_terminator(", ").map(|word| (word, SAME_THING_WEIGHT));
        let similar = similar.split_terminator(", ").zip(1u8..);
        same.chain(
            similar.map(|(word, nth)| (word, SYNONYM_WEIGHT * f32::from(nth).powf(-SYNONYM_DECAY))),
        )
    })
}

/// The stems of its words.
pub fn key(term: &str) -> Cow<'_, str> {
    if term.bytes().all(|letter| letter.is_ascii_lowercase()) {
        english::stem(term)
    } else {
        english::terms(term).join(" ").into()
    }
}
