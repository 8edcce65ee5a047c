use serde::{Deserialize, Serialize};

/// What voting weights are fitted to raise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Objective {
    /// [`Quality::accuracy`]
    Accuracy,
    /// [`Quality::macro_f`]
    MacroF,
}

/// How well a vote does. The means are over the classes that occur among the true labels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Quality {
    /// The share of rows that it gets right.
    pub accuracy: f64,
    /// Mean precision, with 0 for a class that it never chooses.
    pub macro_precision: f64,
    /// Mean recall.
    pub macro_recall: f64,
    /// The mean of the classes' F1.
    pub macro_f: f64,
}

/// For each class, the counts that quality follows from.
#[derive(Clone)]
pub(super) struct Tally(Vec<Counts>);

#[derive(Clone, Copy, Default)]
struct Counts {
    actual: f64,
    chosen: f64,
    correct: f64,
}

impl Tally {
    pub fn new(class_count: usize) -> Self {
        Self(vec![Counts::default(); class_count])
    }

    /// Counts rows with this outcome. A negative number takes them back.
    pub fn add(&mut self, label: usize, choice: usize, rows: f64) {
        self.0[label].actual += rows;
        self.0[choice].chosen += rows;
        if label == choice {
            self.0[label].correct += rows;
        }
    }

    pub fn quality(&self) -> Quality {
        let present = || self.0.iter().filter(|class| class.actual > 0.0);
        let sum = |measure: fn(&Counts) -> f64| present().map(measure).sum::<f64>();
        let classes = present().count() as f64;
        Quality {
            accuracy: sum(|class| class.correct) / sum(|class| class.actual),
            macro_precision: sum(|class| class.correct / class.chosen.max(1.0)) / classes,
            macro_recall: sum(|class| class.correct / class.actual) / classes,
            macro_f: sum(|class| 2.0 * class.correct / (class.actual + class.chosen)) / classes,
        }
    }
}
