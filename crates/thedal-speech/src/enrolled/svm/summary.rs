//! Brings any number of frames to a vector of fixed length.

use ndarray::{Array1, Array2, Axis};
use serde::{Deserialize, Serialize};
use thedal_learn::{Row, Rows, SelfOrganizingMap};

/// A part is about as long as a speech sound.
const FRAMES_A_PART: usize = 7;
pub(super) const MAX_PARTS: usize = 24;
/// How far apart the map finds the ends of a recording, in standard deviations for each part.
/// Without it, a sound that comes twice would pull its nodes out of order.
const TIME_WEIGHT: f32 = 2.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Summary {
    /// Whether the parts are a self-organising map's nodes, or equal slices of time.
    pub by_map: bool,
    pub parts: usize,
}

impl Summary {
    /// With as many parts as suit the usual length of these recordings.
    pub fn suiting<'a>(by_map: bool, takes: impl Iterator<Item = &'a Array2<f32>>) -> Self {
        let mut lengths: Vec<_> = takes.map(Array2::nrows).collect();
        lengths.sort_unstable();
        Self { by_map, parts: (lengths[lengths.len() / 2] / FRAMES_A_PART).clamp(4, MAX_PARTS) }
    }

    /// Each part of the standardised frames, then the mean and spread that standardising removed.
    pub fn of(self, frames: &Array2<f32>) -> Result<Array1<f32>, thedal_learn::Error> {
        let mut standard = frames.clone();
        thedal_dsp::standardize(&mut standard);
        let parts = if self.by_map { self.nodes(&standard)? } else { self.slices(&standard) };
        // The first coefficient's mean is only the recording's level.
        let means = frames.mean_axis(Axis(0)).into_iter().flatten().skip(1);
        Ok(parts.into_iter().chain(means).chain(frames.std_axis(Axis(0), 0.0)).collect())
    }

    fn slices(self, frames: &Array2<f32>) -> Vec<f32> {
        let slice = |part: usize| {
            let start = part * frames.nrows() / self.parts;
            let end = ((part + 1) * frames.nrows()).div_ceil(self.parts);
            frames.slice_axis(Axis(0), (start..end).into()).mean_axis(Axis(0))
        };
        (0..self.parts).filter_map(slice).flatten().collect()
    }

    fn nodes(self, frames: &Array2<f32>) -> Result<Vec<f32>, thedal_learn::Error> {
        let (length, width) = frames.dim();
        let tick = TIME_WEIGHT * (width as f32).sqrt() * self.parts as f32 / length as f32;
        let (mut rows, mut timed) = (Rows::default(), Vec::new());
        for (at, frame) in frames.rows().into_iter().enumerate() {
            timed.clear();
            timed.extend(frame.iter().copied().chain([at as f32 * tick]));
            rows.push(Row::Dense(&timed))?;
        }
        let map = SelfOrganizingMap { width: self.parts, height: 1, passes: 6, radius: [1.0, 0.4] };
        let nodes = map.fit(&rows)?;
        let mut values = vec![0.0; self.parts * width];
        for (node, values) in values.chunks_exact_mut(width).enumerate() {
            let spectral = nodes.centre(node).filter(|&(id, _)| (id as usize) < width);
            spectral.for_each(|(id, value)| values[id as usize] = value);
        }
        Ok(values)
    }
}
