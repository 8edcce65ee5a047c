//! The network's input: how the cepstrum moves in the third of a second around a frame.

use std::f32::consts::PI;
use std::sync::LazyLock;

use ndarray::Array2;

use super::spectrum::BANDS;

const CEPSTRA: usize = 13;
/// Frames on either side.
const REACH: usize = 16;
const SPAN: usize = 2 * REACH + 1;
/// The terms of a cosine transform along time, which smooths the frames and decorrelates them.
const TERMS: usize = 10;
/// The last is always 1, for the bias.
pub(super) const INPUTS: usize = CEPSTRA * TERMS + 1;

/// In both tables, the higher terms are lifted so that every input has a spread of about 1.
static ALONG_BANDS: LazyLock<Array2<f32>> = LazyLock::new(|| {
    Array2::from_shape_fn((BANDS, CEPSTRA), |(band, nth)| {
        let lift = if nth == 0 { 0.6 } else { (1.0 + nth.min(6) as f32).powf(0.3) };
        0.077 * lift * (nth as f32 * angle(band, BANDS)).cos()
    })
});

static ALONG_TIME: LazyLock<Array2<f32>> = LazyLock::new(|| {
    Array2::from_shape_fn((SPAN, TERMS), |(frame, nth)| {
        let (angle, lift) = (angle(frame, SPAN), (1.0 + nth as f32).powf(0.9));
        2.0 / SPAN as f32 * lift * angle.sin() * (nth as f32 * angle).cos()
    })
});

/// Where the first term of a cosine transform stands, at this one of `count` points.
pub(super) fn angle(point: usize, count: usize) -> f32 {
    PI * (point as f32 + 0.5) / count as f32
}

/// A recording's cepstra, a row a frame.
pub(super) struct Cepstra(pub Array2<f32>);

impl Cepstra {
    pub fn of(log_powers: &Array2<f32>) -> Self {
        Self(log_powers.dot(&*ALONG_BANDS))
    }

    /// The input for every `step`th frame.
    pub fn inputs(&self, step: usize) -> Array2<f32> {
        let frames: Vec<_> = (0..self.0.nrows()).step_by(step).map(|at| (self, at)).collect();
        inputs(&frames)
    }
}

/// A row for each of these frames. A recording's first and last frames go on for ever.
pub(super) fn inputs(frames: &[(&Cepstra, usize)]) -> Array2<f32> {
    // Gathered side by side, so that one product transforms them all.
    let mut windows = vec![[0.0; CEPSTRA]; SPAN * frames.len()];
    for (nth, (Cepstra(cepstra), centre)) in frames.iter().enumerate() {
        let cepstra = cepstra.as_slice().expect("a product is laid out by rows").as_chunks().0;
        for offset in 0..SPAN {
            let frame = (centre + offset).saturating_sub(REACH).min(cepstra.len() - 1);
            windows[offset * frames.len() + nth] = cepstra[frame];
        }
    }
    let windows = Array2::from_shape_vec((SPAN, frames.len() * CEPSTRA), windows.into_flattened());
    let terms = ALONG_TIME.t().dot(&windows.expect("there is a window for each frame"));
    Array2::from_shape_fn((frames.len(), INPUTS), |(nth, input)| {
        terms.get([input / CEPSTRA, nth * CEPSTRA + input % CEPSTRA]).copied().unwrap_or(1.0)
    })
}
