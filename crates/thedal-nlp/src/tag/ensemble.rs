//! The voting taggers, POSSA and POSHES, which tag from left to right.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use thedal_learn::{
    Annealing, ArchivedAnnealing, Bagging, Classifier, Dataset, Ensemble, Error, FeatureSet,
    Learner, LinearSvm, LinearSvmLearner, Objective, Row, Rows, VoteWeights, Votes, WaveletLearner,
    WaveletNetwork,
};

use super::features::{Kind, extract};
use super::lists::WordLists;
use super::method::{Method, Selection};
use super::word::{Example, Key, Word};

const MEMBERS: u64 = 7;
/// The share of the features that a selector keeps, and of those that a member sees.
const SELECTED_SHARE: f64 = 0.5;
const MEMBER_SHARE: f64 = 0.7;
/// Weights are fitted to votes on folds held out in turn, until there are enough.
const FOLDS: usize = 4;
const ENOUGH_VOTES: usize = 10_000;

#[derive(Debug, Serialize, Deserialize)]
enum Voters {
    Machines(Ensemble<LinearSvm>),
    Networks(Ensemble<WaveletNetwork>),
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct VotingTagger {
    /// From hashed ids to ones without gaps, which keep the members small.
    numbers: FxHashMap<u32, u32>,
    voters: Voters,
}

impl VotingTagger {
    pub fn train(
        examples: &[Example],
        tag_count: usize,
        lists: &WordLists,
        (method, selection): (Method, Selection),
        seed: u64,
    ) -> Result<Self, Error> {
        let (numbers, mut data) = dataset(examples, tag_count, lists)?;
        let mut features: FeatureSet = (0..numbers.len() as u32).collect();
        if let Some(selector) = selection.selector() {
            features = selector.select(&data, (numbers.len() as f64 * SELECTED_SHARE) as usize);
            data = data.with_features(&features);
        }
        let voters = if method == Method::WaveletEnsemble {
            Voters::Networks(networks(&data, seed)?)
        } else {
            let votes = held_out_votes(&data, &features, seed)?;
            let ensemble = Ensemble::new(machines(&data, &features, seed)?)?;
            Voters::Machines(match votes {
                Some(votes) => ensemble.with_weights(weights(&votes, method, seed)?)?,
                None => ensemble,
            })
        };
        Ok(Self { numbers, voters })
    }

    pub fn tag(&self, words: &[Word], lists: &WordLists) -> Vec<usize> {
        let voters: &dyn Classifier = match &self.voters {
            Voters::Machines(machines) => machines,
            Voters::Networks(networks) => networks,
        };
        let (mut tags, mut ids) = (Vec::with_capacity(words.len()), Vec::new());
        for at in 0..words.len() {
            extract_after(words, &tags[..at], lists, &mut ids);
            renumber(&mut ids, &self.numbers);
            tags.push(voters.predict(Row::Binary(&ids)));
        }
        tags
    }
}

/// The features of the word that follows those with these tags.
fn extract_after(words: &[Word], tags: &[usize], lists: &WordLists, ids: &mut Vec<u32>) {
    extract(words, tags.len(), lists, ids);
    ids.push(Kind::TagBefore.id(tags.last().map_or(u64::MAX, |&tag| tag as u64)));
}

fn renumber(ids: &mut Vec<u32>, numbers: &FxHashMap<u32, u32>) {
    ids.retain_mut(|id| numbers.get(id).map(|&number| *id = number).is_some());
}

/// A row for each word, of the features that occur more than once.
fn dataset(
    examples: &[Example],
    tag_count: usize,
    lists: &WordLists,
) -> Result<(FxHashMap<u32, u32>, Dataset), Error> {
    let (mut all, mut counts) = (Vec::new(), BTreeMap::<u32, u32>::new());
    for Example { words, tags } in examples {
        for at in 0..words.len() {
            let mut ids = Vec::new();
            extract_after(words, &tags[..at], lists, &mut ids);
            ids.iter().for_each(|&id| *counts.entry(id).or_default() += 1);
            all.push(ids);
        }
    }
    let repeated = counts.into_iter().filter(|&(_, count)| count > 1).map(|(id, _)| id);
    let numbers = repeated.zip(0..).collect();
    all.iter_mut().for_each(|ids| renumber(ids, &numbers));
    let rows = Rows::new(all.iter().map(|ids| Row::Binary(ids)))?;
    let labels = examples.iter().flat_map(|example| &example.tags).copied().collect();
    Ok((numbers, Dataset::new(rows, labels, tag_count)?))
}

fn machine() -> LinearSvmLearner {
    LinearSvmLearner { cost: 0.05, ..Default::default() }
}

/// A member's subspace depends on the seed alone, so that weights fitted to members trained on
/// some folds suit those trained on all.
fn machines(data: &Dataset, features: &FeatureSet, seed: u64) -> Result<Vec<LinearSvm>, Error> {
    let member = |member: u64| {
        let draw = |id: u32| Key::EMPTY.and(seed).and(member).and(id).0 as f64 / u64::MAX as f64;
        let subspace = features.iter().filter(|&id| draw(id) < MEMBER_SHARE).collect();
        machine().fit_seeded(&data.with_features(&subspace), seed)
    };
    (0..MEMBERS).map(member).collect()
}

/// None if the text is too short to hold any out.
fn held_out_votes(
    data: &Dataset,
    features: &FeatureSet,
    seed: u64,
) -> Result<Option<Votes>, Error> {
    let size = data.labels().len();
    let (mut predictions, mut labels) = (vec![Vec::new(); MEMBERS as usize], Vec::new());
    for fold in 0..FOLDS {
        let held_out = fold * size / FOLDS..(fold + 1) * size / FOLDS;
        let others: Vec<_> = (0..size).filter(|row| !held_out.contains(row)).collect();
        let Ok(others) = data.subset(&others) else { continue };
        for (member, votes) in machines(&others, features, seed)?.iter().zip(&mut predictions) {
            let rows = data.rows().iter().take(held_out.end).skip(held_out.start);
            votes.extend(rows.map(|row| member.predict(row)));
        }
        labels.extend_from_slice(&data.labels()[held_out]);
        if labels.len() >= ENOUGH_VOTES {
            break;
        }
    }
    (!labels.is_empty()).then(|| Votes::new(&predictions, &labels, data.class_count())).transpose()
}

fn weights(votes: &Votes, method: Method, seed: u64) -> Result<VoteWeights, Error> {
    if method == Method::AnnealedEnsemble {
        return votes
            .anneal_weights(Objective::Accuracy, &Annealing { seed, ..Default::default() });
    }
    let mut search = ArchivedAnnealing::default();
    search.schedule.seed = seed;
    // Of the trade-offs between precision and recall, the one that tags most words right.
    let front = votes.pareto_weights(&search)?.into_iter();
    let best = front.max_by(|a, b| a.1.accuracy.total_cmp(&b.1.accuracy));
    best.map(|(weights, _)| weights).ok_or(Error::Empty("weights"))
}

fn networks(data: &Dataset, seed: u64) -> Result<Ensemble<WaveletNetwork>, Error> {
    let (_, support) = machine().fit_with_support(data)?;
    // A short text needs more passes to make as many steps.
    let epochs = (30_000 / support.len().max(1)).clamp(6, 200);
    let learner = WaveletLearner { epochs, ..Default::default() };
    Bagging { learner, members: MEMBERS as usize, row_share: None, feature_share: MEMBER_SHARE }
        .fit_seeded(&data.subset(&support)?, seed)
}
