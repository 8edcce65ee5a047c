use serde::{Deserialize, Serialize};

use crate::checked::{Checked, Parts, is_table};
use crate::error::Result;
use crate::{Classifier, Dataset, FeatureSet, Row, scratch};

/// Rows that have all the features tend to be of the class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rule {
    pub features: Vec<u32>,
    pub class: u32,
    /// How many training rows of the class have the features.
    pub hits: u32,
    /// How many of any class have them.
    pub matches: u32,
}

impl Rule {
    pub fn confidence(&self) -> f64 {
        f64::from(self.hits) / f64::from(self.matches)
    }

    /// The confidence had one more row gone against it, which marks down rules with few rows.
    pub fn strength(&self) -> f32 {
        self.hits as f32 / (self.matches as f32 + 1.0)
    }
}

/// An associative classifier. The rules that a row matches vote with their confidence, and a score
/// is the class's share of the votes. All are zero if it matches none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleSet(Checked<Rules>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Rules {
    /// One over the votes that a class gets from its own average row. Without this, the class
    /// with the longest rows has far more rules, and wins too often.
    scales: Vec<f32>,
    features: FeatureSet,
    /// Under the position of their last and rarest feature, and with positions for ids.
    by_feature: Vec<Vec<Rule>>,
}

impl Parts for Rules {
    const NAME: &'static str = "set of rules";

    fn are_sound(&self) -> bool {
        let is_sound = |rule: &Rule| {
            (rule.class as usize) < self.scales.len()
                && rule.features.iter().all(|&at| (at as usize) < self.features.len())
        };
        !self.scales.is_empty()
            && is_table(&self.scales, 1, self.scales.len())
            && self.by_feature.len() == self.features.len()
            && self.by_feature.iter().flatten().all(is_sound)
    }
}

impl RuleSet {
    pub(super) fn new(rules: Vec<Rule>, data: &Dataset) -> Result<Self> {
        let mut votes = vec![0.0; data.class_count()];
        for rule in &rules {
            votes[rule.class as usize] += f64::from(rule.strength()) * f64::from(rule.hits);
        }
        let scale = |(rows, votes): (&Vec<_>, f64)| (rows.len() as f64 / votes.max(0.5)) as f32;
        let scales = data.rows_by_class().iter().zip(votes).map(scale).collect();
        let features: FeatureSet = rules.iter().flat_map(|rule| &rule.features).copied().collect();
        let mut by_feature = vec![Vec::new(); features.len()];
        for mut rule in rules {
            for id in &mut rule.features {
                *id = features.position(*id).unwrap_or_default() as u32;
            }
            by_feature[rule.features[rule.features.len() - 1] as usize].push(rule);
        }
        Checked::new(Rules { scales, features, by_feature }).map(Self)
    }

    /// How many rules there are.
    pub fn rule_count(&self) -> usize {
        self.0.by_feature.iter().map(Vec::len).sum()
    }
}

impl Classifier for RuleSet {
    fn class_count(&self) -> usize {
        self.0.scales.len()
    }

    fn score(&self, row: Row<'_>, scores: &mut [f32]) {
        let Rules { scales, features, by_feature } = &*self.0;
        scratch::with(&scratch::SINGLES, features.len() + scales.len(), |buffer| {
            let (values, sums) = buffer.split_at_mut(features.len());
            features.for_each_in(row, |at, value| values[at] += value);
            let filed = by_feature.iter().zip(&*values).filter(|&(_, &value)| value != 0.0);
            for rule in filed.flat_map(|(rules, _)| rules) {
                if rule.features.iter().all(|&at| values[at as usize] != 0.0) {
                    sums[rule.class as usize] += rule.strength();
                }
            }
            sums.iter_mut().zip(scales).for_each(|(sum, scale)| *sum *= scale);
            let total = sums.iter().sum::<f32>().max(f32::MIN_POSITIVE);
            scores.iter_mut().zip(sums).for_each(|(score, sum)| *score = *sum / total);
        });
    }
}
