use std::ops::{AddAssign, Range};
use std::slice::{ChunksExact, ChunksExactMut};

/// Activations, a row for each token.
#[derive(Clone)]
pub(crate) struct Matrix {
    pub values: Vec<f32>,
    pub width: usize,
}

impl Matrix {
    pub fn zeros(height: usize, width: usize) -> Self {
        Self { values: vec![0.0; height * width], width }
    }

    pub fn height(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn row(&self, row: usize) -> &[f32] {
        self.span(row..row + 1)
    }

    pub fn span(&self, rows: Range<usize>) -> &[f32] {
        &self.values[rows.start * self.width..rows.end * self.width]
    }

    pub fn rows(&self) -> ChunksExact<'_, f32> {
        self.values.chunks_exact(self.width)
    }

    pub fn rows_mut(&mut self) -> ChunksExactMut<'_, f32> {
        self.values.chunks_exact_mut(self.width)
    }

    pub fn select(&self, rows: impl IntoIterator<Item = usize>) -> Self {
        let rows: Vec<_> = rows.into_iter().map(|row| self.row(row)).collect();
        Self { values: rows.concat(), width: self.width }
    }
}

impl AddAssign<&Matrix> for Matrix {
    fn add_assign(&mut self, other: &Matrix) {
        self.values.iter_mut().zip(&other.values).for_each(|(value, other)| *value += other);
    }
}
