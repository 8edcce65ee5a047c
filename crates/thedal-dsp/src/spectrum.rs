//! Short-time power spectra.

use std::f64::consts::TAU;
use std::fmt;
use std::sync::Arc;

use ndarray::Array2;
use realfft::{RealFftPlanner, RealToComplex};

use crate::audio::check_rate;
use crate::error::require;
use crate::{Audio, Error, SPEECH_RATE};

/// How a recording is cut into overlapping frames. The default is 25 ms every 10 ms, at 16 kHz.
///
/// Nothing is padded: a frame starts at sample 0, and samples that fill no frame are dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Framing {
    /// The rate in hertz, to which other audio is first resampled.
    pub rate: u32,
    /// The samples in a frame, from 16 to 16,384.
    pub window: usize,
    /// The samples from the start of one frame to the start of the next.
    pub hop: usize,
}

impl Default for Framing {
    fn default() -> Self {
        Self::at(SPEECH_RATE)
    }
}

impl Framing {
    /// 25 ms every 10 ms, at this rate.
    pub fn at(rate: u32) -> Self {
        Self { rate, window: rate as usize / 40, hop: rate as usize / 100 }
    }

    pub(crate) fn checked(self) -> Result<Self, Error> {
        check_rate(self.rate)?;
        require((16..=16_384).contains(&self.window), "a window must have 16 to 16,384 samples")?;
        require(self.hop > 0, "the hop must be at least one sample")?;
        Ok(self)
    }

    /// A matrix with a row for each frame, which `fill` computes from the frame's samples.
    pub(crate) fn map(
        self,
        audio: &Audio,
        width: usize,
        mut fill: impl FnMut(&[f32], &mut [f32]),
    ) -> Array2<f32> {
        let audio = audio.at_checked_rate(self.rate);
        let frames = audio.samples().windows(self.window).step_by(self.hop);
        let mut rows = Array2::zeros((frames.len(), width));
        let cells = rows.as_slice_mut().expect("a new matrix is contiguous");
        frames.zip(cells.chunks_exact_mut(width)).for_each(|(frame, row)| fill(frame, row));
        rows
    }
}

/// The periodic Hann window.
pub(crate) fn hann(length: usize) -> Vec<f32> {
    (0..length).map(|at| (0.5 - 0.5 * (TAU * at as f64 / length as f64).cos()) as f32).collect()
}

/// The squared magnitudes of the short-time Fourier transform, under a periodic Hann window.
#[derive(Clone)]
pub struct Spectrogram {
    framing: Framing,
    window: Vec<f32>,
    fft: Arc<dyn RealToComplex<f32>>,
}

impl Spectrogram {
    /// Plans a transform as long as the window.
    pub fn new(framing: Framing) -> Result<Self, Error> {
        let length = framing.checked()?.window;
        let fft = RealFftPlanner::new().plan_fft_forward(length);
        Ok(Self { framing, window: hann(length), fft })
    }

    /// A row a frame, of `window / 2 + 1` frequencies from 0 to half the rate.
    pub fn power(&self, audio: &Audio) -> Array2<f32> {
        self.map(audio, self.fft.complex_len(), |power, row| row.copy_from_slice(power))
    }

    /// A matrix with a row for each frame, which `fill` computes from the frame's power spectrum.
    pub(crate) fn map(
        &self,
        audio: &Audio,
        width: usize,
        mut fill: impl FnMut(&[f32], &mut [f32]),
    ) -> Array2<f32> {
        let (mut windowed, mut spectrum) = (self.fft.make_input_vec(), self.fft.make_output_vec());
        let (mut scratch, mut power) = (self.fft.make_scratch_vec(), vec![0.0; spectrum.len()]);
        self.framing.map(audio, width, |frame, row| {
            multiply(frame, &self.window, &mut windowed);
            self.fft
                .process_with_scratch(&mut windowed, &mut spectrum, &mut scratch)
                .expect("the transform made these buffers");
            power.iter_mut().zip(&spectrum).for_each(|(power, bin)| *power = bin.norm_sqr());
            fill(&power, row);
        })
    }
}

impl fmt::Debug for Spectrogram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Spectrogram").field(&self.framing).finish()
    }
}

pub(crate) fn multiply(frame: &[f32], window: &[f32], product: &mut [f32]) {
    for ((product, sample), weight) in product.iter_mut().zip(frame).zip(window) {
        *product = sample * weight;
    }
}
