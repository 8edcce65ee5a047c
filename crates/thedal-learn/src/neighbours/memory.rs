use serde::{Deserialize, Serialize};

use crate::columns::Columns;
use crate::{FeatureSet, Row, Rows, scratch};

/// Rows of length 1, indexed by feature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Memory {
    features: FeatureSet,
    columns: Columns,
}

impl Memory {
    pub fn new(rows: &Rows) -> Self {
        let (features, rows) = rows.normalized().compacted();
        Self { columns: Columns::new(&rows, features.len()), features }
    }

    pub fn len(&self) -> usize {
        self.columns.row_count()
    }

    pub fn is_sound(&self) -> bool {
        self.columns.is_sound(self.features.len())
    }

    /// Offers `nearest` the `name` of each row, with its cosine times the length of `row`.
    pub fn compare(&self, row: Row<'_>, nearest: &mut Nearest, name: impl Fn(usize) -> u32) {
        scratch::with(&scratch::ENTRIES, 0, |entries| {
            self.features.for_each_in(row, |at, value| entries.push((at as u32, value)));
            scratch::with(&scratch::DOUBLES, self.len(), |dots| {
                self.columns.dots(entries, dots);
                for (at, &dot) in dots.iter().enumerate() {
                    if dot as f32 > nearest.floor {
                        nearest.add(name(at), dot as f32);
                    }
                }
            });
        });
    }
}

/// The greatest few similarities above zero, the first of equals.
pub(super) struct Nearest<'a> {
    limit: usize,
    floor: f32,
    best_first: &'a mut Vec<(u32, f32)>,
}

impl Nearest<'_> {
    /// Lends `work` an empty list that keeps at most `limit`, which is not zero.
    pub fn with<R>(limit: usize, work: impl FnOnce(&mut Nearest) -> R) -> R {
        scratch::with(&scratch::ENTRIES, 0, |best_first| {
            work(&mut Nearest { limit, floor: 0.0, best_first })
        })
    }

    fn add(&mut self, name: u32, similarity: f32) {
        let place = self.best_first.partition_point(|&(_, other)| other >= similarity);
        self.best_first.insert(place, (name, similarity));
        self.best_first.truncate(self.limit);
        self.floor = self.best_first.get(self.limit - 1).map_or(0.0, |last| last.1);
    }

    pub fn names(&self) -> impl Iterator<Item = usize> {
        self.best_first.iter().map(|&(name, _)| name as usize)
    }

    /// Takes the names for classes, and gives each its share of the weighted similarities.
    pub fn vote(&self, weight: impl Fn(usize) -> f32, scores: &mut [f32], class_count: usize) {
        let votes = || {
            let similarities = self.best_first.iter().map(|&(_, similarity)| similarity);
            self.names().zip(similarities).map(|(class, vote)| (class, weight(class) * vote))
        };
        let total: f32 = votes().map(|(_, vote)| vote).sum();
        scores.iter_mut().take(class_count).for_each(|score| *score = 0.0);
        for (class, vote) in votes().filter(|_| total.is_normal()) {
            if let Some(score) = scores.get_mut(class) {
                *score += vote / total;
            }
        }
    }
}
