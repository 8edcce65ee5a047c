//! Adds up the evidence in a sentence for each sense.

use std::iter::once;

use super::cues::Slot;
use super::model::{Fit, WEIGHT_UNIT};
use super::{Candidate, ContextWord, Disambiguator, Reading, SenseModel};

/// Collocates count within this many tokens on either side.
const WINDOW: usize = 12;
/// A collocate this many tokens further off than the next word counts half.
const HALVING_DISTANCE: f32 = 8.0;
/// Costlier roots are mostly accidents of spelling.
pub(super) const MAX_ROOT_COST: f32 = 2.0;
/// The ambiguous word's own root may cost more, since the table of its forms checks it.
const MAX_HEAD_COST: f32 = 3.0;
/// What each unit of a root's cost takes off the weight of its match.
const ROOT_DISCOUNT: f32 = 0.2;
/// A collocate counts for this much as the first part of a compound, if it is long enough
/// not to be there by chance.
const COMPOUND_SHARE: f32 = 0.6;
const SHORTEST_PART: usize = 5;
/// Log odds for a sense that has the word's tag. Taggers often err on just these words.
const TAG_WEIGHT: f32 = 1.0;
/// Longer strings are not words.
const MAX_WORD_BYTES: usize = 300;

impl Disambiguator for SenseModel {
    fn disambiguate(&self, words: &[ContextWord<'_>]) -> Vec<Reading<'_>> {
        let read = |(position, word)| {
            let (entry, allowed) = self.recognise(word)?;
            Some(self.reading(entry, &allowed, words, position))
        };
        words.iter().enumerate().filter_map(read).collect()
    }
}

impl SenseModel {
    /// The word's entry, and which of its senses the form allows.
    pub(super) fn recognise(&self, word: &ContextWord) -> Option<(usize, Vec<bool>)> {
        spellings(word, MAX_HEAD_COST).filter_map(|(root, _)| self.entry_of(root)).find_map(
            |entry| {
                let mut allowed = vec![0.0; self.entries[entry].senses.len()];
                self.match_form(entry, Slot::Form, word.form, &mut allowed);
                let mut exception = [0.0];
                self.match_form(entry, Slot::Exception, word.form, &mut exception);
                let allowed: Vec<_> = allowed.into_iter().map(|weight| weight > 0.0).collect();
                (exception == [0.0] && allowed.contains(&true)).then_some((entry, allowed))
            },
        )
    }

    pub(super) fn reading(
        &self,
        entry: usize,
        allowed: &[bool],
        words: &[ContextWord],
        position: usize,
    ) -> Reading<'_> {
        let evidence = self.evidence(entry, words, position);
        let entry = &self.entries[entry];
        let senses = || (0..allowed.len()).filter(|&sense| allowed[sense]);
        let score = |sense: usize| entry.frequencies[sense].ln() + evidence[sense];
        let greatest = senses().map(score).fold(f32::MIN, f32::max);
        let odds = |sense| (score(sense) - greatest).exp();
        let total: f32 = senses().map(odds).sum();
        let mut candidates: Vec<_> = senses()
            .map(|at| Candidate { sense: &entry.senses[at], probability: odds(at) / total })
            .collect();
        candidates.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        let has_evidence = candidates.len() == 1
            || senses().zip(senses().skip(1)).any(|(a, b)| evidence[a] != evidence[b]);
        Reading { position, headword: &entry.headword, candidates, has_evidence }
    }

    /// The log odds that the word and its neighbours add to each sense.
    fn evidence(&self, entry: usize, words: &[ContextWord], position: usize) -> Vec<f32> {
        let senses = &self.entries[entry].senses;
        let (mut total, mut found) = (vec![0.0; senses.len()], vec![0.0; senses.len()]);
        self.match_form(entry, Slot::TypicalForm, words[position].form, &mut total);
        if let Some(tag) = words[position].upos {
            for (total, sense) in total.iter_mut().zip(senses) {
                if sense.upos.is_empty() || sense.upos.iter().any(|upos| upos == tag) {
                    *total += TAG_WEIGHT;
                }
            }
        }
        let mut add = |slot, word: &ContextWord, share: f32| {
            found.fill(0.0);
            self.match_collocate(entry, slot, word, &mut found);
            total.iter_mut().zip(&found).for_each(|(total, weight)| *total += share * weight);
        };
        for at in window(position, words.len()) {
            let gap = at.abs_diff(position) - 1;
            add(Slot::Near, &words[at], 1.0 / (1.0 + gap as f32 / HALVING_DISTANCE));
            if gap == 0 {
                add(if at < position { Slot::Previous } else { Slot::Next }, &words[at], 1.0);
            }
        }
        total
    }

    fn match_form(&self, entry: usize, slot: Slot, form: &str, best: &mut [f32]) {
        self.find(entry, slot, form, |fit, weights| {
            if fit == Fit::Whole {
                raise(best, weights, 1.0);
            }
        });
    }

    /// A word counts once for a sense, by the best of its matches.
    fn match_collocate(&self, entry: usize, slot: Slot, word: &ContextWord, best: &mut [f32]) {
        for (root, cost) in spellings(word, MAX_ROOT_COST) {
            let share = 1.0 - ROOT_DISCOUNT * cost;
            self.find(entry, slot, root, |fit, weights| match fit {
                Fit::Whole => raise(best, weights, share),
                Fit::Start(end) if root[..end].chars().count() >= SHORTEST_PART => {
                    raise(best, weights, share * COMPOUND_SHARE);
                }
                Fit::Start(_) => {}
            });
        }
        self.find_endings(entry, slot, word.form, |weights| raise(best, weights, 1.0));
        let is_figure = word.form.starts_with(|first: char| first.is_ascii_digit());
        let tag = if is_figure { Some("NUM") } else { word.upos };
        if let Some(tag) = tag.filter(|_| slot != Slot::Near) {
            self.match_form(entry, slot, &format!("<{tag}>"), best);
        }
    }
}

/// The places where the collocates of the word at `position` may stand.
pub(super) fn window(position: usize, length: usize) -> impl Iterator<Item = usize> {
    (position.saturating_sub(WINDOW)..position).chain((position + 1..length).take(WINDOW))
}

/// The form and its likely roots, each with its cost.
fn spellings<'a>(word: &ContextWord<'a>, max_cost: f32) -> impl Iterator<Item = (&'a str, f32)> {
    let form = word.form;
    let roots = word.roots.iter().map(|root| (root.text.as_str(), root.cost));
    let roots = roots.filter(move |&(root, cost)| root != form && cost <= max_cost);
    let roots = roots.map(|(root, cost)| (root, cost.max(0.0)));
    once((form, 0.0)).chain(roots).filter(|(root, _)| root.len() <= MAX_WORD_BYTES)
}

fn raise(best: &mut [f32], weights: &[u8], share: f32) {
    for (best, &weight) in best.iter_mut().zip(weights) {
        *best = best.max(share * WEIGHT_UNIT * f32::from(weight));
    }
}
