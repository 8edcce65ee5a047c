use std::collections::BTreeMap;

use fastrand::Rng;

use super::quality::{Objective, Quality, Tally};
use crate::error::{Error, Result, check_count, check_range, check_size};
use crate::math::arg_max;
use crate::{Annealing, ArchivedAnnealing, VoteWeights, scratch};

/// Fitted weights lie between these. Above zero, so that a unanimous vote always stands.
const WEIGHT_RANGE: (f32, f32) = (0.01, 2.0);

/// Members' votes on held-out rows, from which [`VoteWeights`] are fitted.
///
/// A search starts from the majority vote and changes one weight a step. It then recounts only
/// the distinct, disputed ballots on which that member chose that class.
#[derive(Clone, Debug)]
pub struct Votes {
    member_count: usize,
    class_count: usize,
    row_count: usize,
    /// The disputed ones come first.
    ballots: Vec<Ballot>,
    disputed: usize,
    /// Each weight that can matter, and the ballots that it can turn.
    levers: Vec<(usize, Vec<usize>)>,
}

/// Rows with the same label and the same votes.
#[derive(Clone, Debug)]
struct Ballot {
    label: usize,
    /// By member.
    choices: Vec<u16>,
    rows: f64,
}

/// Weights and their outcome.
#[derive(Clone)]
struct Count {
    weights: Vec<f32>,
    /// Of the disputed ballots.
    winners: Vec<u16>,
    tally: Tally,
}

impl Ballot {
    fn is_unanimous(&self) -> bool {
        self.choices.iter().all(|&choice| choice == self.choices[0])
    }

    /// Adds in the order that an ensemble does, so that rounding breaks ties alike.
    fn winner(&self, weights: &[f32], scores: &mut [f32]) -> usize {
        scores.fill(0.0);
        for (&choice, weights) in self.choices.iter().zip(weights.chunks_exact(scores.len())) {
            scores[usize::from(choice)] += weights[usize::from(choice)];
        }
        arg_max(scores)
    }
}

impl Votes {
    /// Takes each member's class for every row, and the rows' true labels.
    pub fn new(predictions: &[Vec<usize>], labels: &[usize], class_count: usize) -> Result<Self> {
        check_count("members", predictions.len())?;
        check_count("class_count", class_count)?;
        if labels.is_empty() {
            return Err(Error::Empty("rows"));
        }
        labels.iter().try_for_each(|&label| check_range("a label", label, 0..class_count))?;
        for member in predictions {
            check_size("predictions", labels.len(), member.len())?;
            member.iter().try_for_each(|&class| check_range("a vote", class, 0..class_count))?;
        }

        let mut distinct = BTreeMap::new();
        for (row, &label) in labels.iter().enumerate() {
            let choices: Vec<u16> = predictions.iter().map(|member| member[row] as u16).collect();
            *distinct.entry((label, choices)).or_insert(0.0) += 1.0;
        }
        let mut ballots: Vec<Ballot> = distinct
            .into_iter()
            .map(|((label, choices), rows)| Ballot { label, choices, rows })
            .collect();
        ballots.sort_by_key(Ballot::is_unanimous);
        let disputed = ballots.partition_point(|ballot| !ballot.is_unanimous());
        let mut levers = BTreeMap::<usize, Vec<usize>>::new();
        for (at, ballot) in ballots[..disputed].iter().enumerate() {
            for (member, &choice) in ballot.choices.iter().enumerate() {
                levers.entry(member * class_count + usize::from(choice)).or_default().push(at);
            }
        }
        let (member_count, row_count) = (predictions.len(), labels.len());
        let levers = levers.into_iter().collect();
        Ok(Self { member_count, class_count, row_count, ballots, disputed, levers })
    }

    /// How well these weights do on the rows.
    pub fn quality(&self, weights: &VoteWeights) -> Result<Quality> {
        weights.check_shape(self.member_count, self.class_count)?;
        Ok(self.count(weights.by_member().flatten().copied().collect()).tally.quality())
    }

    /// Weights found by simulated annealing, no worse on these rows than the majority vote.
    ///
    /// The objective is multiplied by the number of rows, so a temperature of 1 is one row's worth.
    pub fn anneal_weights(&self, objective: Objective, search: &Annealing) -> Result<VoteWeights> {
        let cost = |count: &Count| {
            let quality = count.tally.quality();
            let share = match objective {
                Objective::Accuracy => quality.accuracy,
                Objective::MacroF => quality.macro_f,
            };
            -share * self.row_count as f64
        };
        let best = search.minimize(self.majority(), |count, rng| self.nudge(count, rng), cost)?;
        VoteWeights::new(best.state.weights, self.class_count)
    }

    /// One or more trade-offs between macro precision and macro recall, best macro F first.
    pub fn pareto_weights(
        &self,
        search: &ArchivedAnnealing,
    ) -> Result<Vec<(VoteWeights, Quality)>> {
        let costs = |count: &Count| {
            let quality = count.tally.quality();
            [-quality.macro_precision, -quality.macro_recall]
        };
        let front =
            search.minimize([self.majority()], |count, rng| self.nudge(count, rng), costs)?;
        let mut choices = Vec::new();
        for Count { weights, tally, .. } in front.into_iter().map(|solution| solution.state) {
            choices.push((VoteWeights::new(weights, self.class_count)?, tally.quality()));
        }
        choices.sort_by(|a, b| b.1.macro_f.total_cmp(&a.1.macro_f));
        Ok(choices)
    }

    fn majority(&self) -> Count {
        self.count(vec![1.0; self.member_count * self.class_count])
    }

    fn count(&self, weights: Vec<f32>) -> Count {
        let (mut tally, mut winners) = (Tally::new(self.class_count), Vec::new());
        let mut scores = vec![0.0; self.class_count];
        for ballot in &self.ballots {
            let winner = ballot.winner(&weights, &mut scores);
            tally.add(ballot.label, winner, ballot.rows);
            winners.push(winner as u16);
        }
        winners.truncate(self.disputed);
        Count { weights, winners, tally }
    }

    fn nudge(&self, count: &Count, rng: &mut Rng) -> Count {
        let mut next = count.clone();
        let Some(&(lever, ref turnable)) = rng.choice(&self.levers) else { return next };
        let old = count.weights[lever];
        next.weights[lever] = (old + rng.f32() - 0.5).clamp(WEIGHT_RANGE.0, WEIGHT_RANGE.1);
        let (class, raised) = (lever % self.class_count, next.weights[lever] > old);
        scratch::with(&scratch::SINGLES, self.class_count, |scores| {
            for &at in turnable {
                let (ballot, before) = (&self.ballots[at], usize::from(count.winners[at]));
                // Raising the winner, or lowering a loser, changes nothing.
                if (before == class) != raised {
                    let winner = ballot.winner(&next.weights, scores);
                    next.tally.add(ballot.label, before, -ballot.rows);
                    next.tally.add(ballot.label, winner, ballot.rows);
                    next.winners[at] = winner as u16;
                }
            }
        });
        next
    }
}
