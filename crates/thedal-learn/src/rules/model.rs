use serde::{Deserialize, Serialize};

use crate::checked::{Checked, Parts};
use crate::error::{Result, check_count};
use crate::{Classifier, FeatureSet, Row, scratch};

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

/// An associative classifier. A score is the class's share of the confidence of the rules that a
/// row matches, and all are zero if it matches none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleSet(Checked<Rules>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Rules {
    class_count: usize,
    features: FeatureSet,
    /// Under the position of their last and rarest feature, and with positions for ids.
    by_feature: Vec<Vec<Rule>>,
}

impl Parts for Rules {
    const NAME: &'static str = "set of rules";

    fn are_sound(&self) -> bool {
        let is_sound = |rule: &Rule| {
            (rule.class as usize) < self.class_count
                && rule.features.iter().all(|&at| (at as usize) < self.features.len())
        };
        check_count("class_count", self.class_count).is_ok()
            && self.by_feature.len() == self.features.len()
            && self.by_feature.iter().flatten().all(is_sound)
    }
}

impl RuleSet {
    pub(super) fn new(rules: Vec<Rule>, class_count: usize) -> Result<Self> {
        let features: FeatureSet = rules.iter().flat_map(|rule| &rule.features).copied().collect();
        let mut by_feature = vec![Vec::new(); features.len()];
        for mut rule in rules {
            for id in &mut rule.features {
                *id = features.position(*id).unwrap_or_default() as u32;
            }
            by_feature[rule.features[rule.features.len() - 1] as usize].push(rule);
        }
        Checked::new(Rules { class_count, features, by_feature }).map(Self)
    }

    /// How many rules there are.
    pub fn rule_count(&self) -> usize {
        self.0.by_feature.iter().map(Vec::len).sum()
    }
}

impl Classifier for RuleSet {
    fn class_count(&self) -> usize {
        self.0.class_count
    }

    fn score(&self, row: Row<'_>, scores: &mut [f32]) {
        let Rules { class_count, features, by_feature } = &*self.0;
        scratch::with(&scratch::SINGLES, features.len() + class_count, |buffer| {
            let (values, sums) = buffer.split_at_mut(features.len());
            features.for_each_in(row, |at, value| values[at] += value);
            let filed = by_feature.iter().zip(&*values).filter(|&(_, &value)| value != 0.0);
            for rule in filed.flat_map(|(rules, _)| rules) {
                if rule.features.iter().all(|&at| values[at as usize] != 0.0) {
                    sums[rule.class as usize] += rule.strength();
                }
            }
            let total = sums.iter().sum::<f32>().max(f32::MIN_POSITIVE);
            scores.iter_mut().zip(sums).for_each(|(score, sum)| *score = *sum / total);
        });
    }
}
