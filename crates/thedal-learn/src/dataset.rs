use crate::error::{Error, Result, check_count, check_range, check_size};
use crate::feature_set::FeatureSet;
use crate::rows::Rows;

/// Rows and their labels, of at least two classes.
#[derive(Clone, Debug, PartialEq)]
pub struct Dataset {
    rows: Rows,
    labels: Vec<usize>,
    class_count: usize,
}

impl Dataset {
    /// Takes a label for each row, below `class_count`. A class may have no rows.
    pub fn new(rows: Rows, labels: Vec<usize>, class_count: usize) -> Result<Self> {
        check_size("labels", rows.len(), labels.len())?;
        let first = *labels.first().ok_or(Error::Empty("rows"))?;
        check_count("class_count", class_count)?;
        labels.iter().try_for_each(|&label| check_range("a label", label, 0..class_count))?;
        if labels.iter().all(|&label| label == first) {
            return Err(Error::OneClass(first));
        }
        Ok(Self { rows, labels, class_count })
    }

    /// The examples.
    pub fn rows(&self) -> &Rows {
        &self.rows
    }

    /// Each row's class.
    pub fn labels(&self) -> &[usize] {
        &self.labels
    }

    /// The number of classes, with those that have no rows.
    pub fn class_count(&self) -> usize {
        self.class_count
    }

    /// The rows at these positions, which may repeat.
    pub fn subset(&self, picks: &[usize]) -> Result<Self> {
        picks.iter().try_for_each(|&row| check_range("a row", row, 0..self.labels.len()))?;
        let labels = picks.iter().map(|&row| self.labels[row]).collect();
        Self::new(self.rows.subset(picks), labels, self.class_count)
    }

    /// Drops all other features. Ids do not change, so the model fitted to this takes whole rows.
    #[must_use]
    pub fn with_features(&self, features: &FeatureSet) -> Self {
        let mut rows = Rows::default();
        for row in self.rows.slices() {
            rows.push_sorted(
                row.iter().copied().filter(|&(id, _)| features.position(id).is_some()),
            );
        }
        Self { rows, labels: self.labels.clone(), class_count: self.class_count }
    }

    /// The positions of each class's rows.
    pub(crate) fn rows_by_class(&self) -> Vec<Vec<usize>> {
        let mut classes = vec![Vec::new(); self.class_count];
        self.labels.iter().enumerate().for_each(|(row, &label)| classes[label].push(row));
        classes
    }
}
