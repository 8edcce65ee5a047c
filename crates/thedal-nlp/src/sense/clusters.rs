//! The automatic method: clusters a word's contexts, ties the clusters to senses, and weighs each
//! collocate by the senses of the clusters that it occurs in.

use std::collections::BTreeMap;
use std::fmt;

use thedal_learn::{KMeansEnsemble, Row, Rows};

use super::dictionary::Entry;
use super::occurrences::Occurrence;

/// Choosing K takes time with the square of the contexts, so a common word's are sampled.
const MAX_CONTEXTS: usize = 1000;
/// A collocate of one context says nothing of which contexts are alike.
const MIN_COUNT: usize = 2;
/// Each sense starts with this many contexts of average collocates, so that a sense which the
/// corpus lacks is neither favoured nor ruled out.
const SMOOTHING: f32 = 5.0;
/// Lesser log odds are not stored.
const MIN_WEIGHT: f32 = 0.2;

/// What the automatic method found for one word.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WordClusters {
    /// The ambiguous word.
    pub headword: String,
    /// How many of its contexts were clustered.
    pub contexts: usize,
    /// The ensemble's votes for each K.
    pub votes: BTreeMap<usize, usize>,
    /// For each cluster, the sense that most of its hints name, if it has any. K is their number.
    pub senses: Vec<Option<String>>,
}

impl WordClusters {
    /// The senses that have a cluster, in alphabetical order.
    pub fn tied_senses(&self) -> Vec<&str> {
        let mut names: Vec<_> = self.senses.iter().flatten().map(String::as_str).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}

impl fmt::Display for WordClusters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} contexts, K = {}", self.headword, self.contexts, self.senses.len())?;
        self.tied_senses().iter().try_for_each(|sense| write!(f, ", {sense}"))
    }
}

/// Collocates, each with its log odds for every sense.
type Collocates<'a> = Vec<(&'a str, Vec<f32>)>;

pub(super) fn learn<'a>(
    entry: &Entry,
    occurrences: &'a [Occurrence],
    ensemble: &KMeansEnsemble,
) -> Result<(WordClusters, Collocates<'a>), thedal_learn::Error> {
    let contexts = Contexts::new(occurrences);
    let mut found = WordClusters {
        headword: entry.headword.clone(),
        contexts: contexts.members.len(),
        votes: BTreeMap::new(),
        senses: Vec::new(),
    };
    if contexts.members.is_empty() {
        return Ok((found, Vec::new()));
    }
    let consensus = ensemble.fit(&contexts.rows()?)?;
    let labels = consensus.clustering.labels;

    let clusters = labels.iter().max().map_or(0, |last| last + 1);
    let mut hints = vec![vec![0.0; entry.senses.len()]; clusters];
    for ((occurrence, _), &cluster) in contexts.members.iter().zip(&labels) {
        if let Some(sense) = occurrence.hint {
            hints[cluster][sense] += 1.0;
        }
    }
    let commonest = |hints: &Vec<f32>| {
        let named = hints.iter().zip(&entry.senses).filter(|&(&count, _)| count > 0.0);
        named.rev().max_by(|a, b| a.0.total_cmp(b.0)).map(|(_, sense)| sense.name.clone())
    };
    found.senses = hints.iter().map(commonest).collect();
    found.votes = consensus.votes;
    let hints_by_context = labels.iter().map(|&cluster| hints[cluster].as_slice());
    Ok((found, contexts.weigh(hints_by_context, entry.senses.len())))
}

/// A word's occurrences that share collocates with others.
struct Contexts<'a> {
    /// Each shared collocate, in order, and the number of contexts that have it.
    collocates: Vec<(&'a str, usize)>,
    /// Each occurrence, and the positions of its collocates in that list.
    members: Vec<(&'a Occurrence, Vec<usize>)>,
}

impl<'a> Contexts<'a> {
    fn new(occurrences: &'a [Occurrence]) -> Self {
        let sample = || occurrences.iter().step_by(occurrences.len().div_ceil(MAX_CONTEXTS).max(1));
        let mut counts = BTreeMap::new();
        for collocate in sample().flat_map(|occurrence| &occurrence.collocates) {
            *counts.entry(collocate.as_str()).or_insert(0) += 1;
        }
        let collocates: Vec<_> = counts.into_iter().filter(|&(_, n)| n >= MIN_COUNT).collect();
        let id = |word: &String| collocates.binary_search_by_key(&word.as_str(), |c| c.0).ok();
        let members = sample()
            .map(|occurrence| (occurrence, occurrence.collocates.iter().filter_map(id).collect()))
            .filter(|(_, ids): &(_, Vec<_>)| !ids.is_empty())
            .collect();
        Self { collocates, members }
    }

    /// Unit vectors of inverse document frequencies.
    fn rows(&self) -> Result<Rows, thedal_learn::Error> {
        let rarity = |id: usize| (self.members.len() as f32 / self.collocates[id].1 as f32).ln_1p();
        let mut rows = Rows::default();
        for (_, ids) in &self.members {
            let row: Vec<_> = ids.iter().map(|&id| (id as u32, rarity(id))).collect();
            rows.push(Row::Sparse(&row))?;
        }
        Ok(rows.normalized())
    }

    /// Shares each context among the senses that its form allows, as its cluster's hints do.
    fn weigh<'h>(&self, hints: impl Iterator<Item = &'h [f32]>, senses: usize) -> Collocates<'a> {
        let mut totals = vec![0.0; senses];
        let mut counts = vec![vec![0.0; senses]; self.collocates.len()];
        for ((occurrence, ids), hints) in self.members.iter().zip(hints) {
            let possible = || (0..senses).filter(|&at| occurrence.allowed[at] && hints[at] > 0.0);
            let all: f32 = possible().map(|sense| hints[sense]).sum();
            for sense in possible() {
                totals[sense] += hints[sense] / all;
                ids.iter().for_each(|&id| counts[id][sense] += hints[sense] / all);
            }
        }
        let all: f32 = totals.iter().sum();
        let weights = self.collocates.iter().zip(counts).filter_map(|(&(word, _), counts)| {
            let average = Some(counts.iter().sum::<f32>() / all).filter(|&rate| rate > 0.0)?;
            let rates = (counts.iter().zip(&totals))
                .map(|(count, total)| (count + SMOOTHING * average) / (total + SMOOTHING));
            let least = rates.clone().fold(f32::MAX, f32::min);
            let weights: Vec<_> = rates.map(|rate| (rate / least).ln()).collect();
            weights.iter().any(|&weight| weight >= MIN_WEIGHT).then_some((word, weights))
        });
        weights.collect()
    }
}
