//! From samples to what the decoder attends to.
//!
//! Whisper was trained on windows of 30 seconds, and loses its way if the silence after a short
//! recording is cut off. That silence changes slowly along the window, so here a few of its frames
//! stand for the rest, and draw their attention.

use thedal_dsp::{Audio, Framing, MelSpectrogram, SPEECH_RATE};

use super::layers::{Attention, Config, FeedForward, load_norm};
use crate::kernels::{LayerNorm, Linear, Matrix, Memory};
use crate::weights::Weights;
use crate::{Error, Precision};

/// The frames of a window, of 20 ms each.
const WINDOW_FRAMES: usize = 1_500;
const FRAME_SAMPLES: usize = 320;
/// After this many frames of silence, no filter reaches the recording or the window's end.
const SETTLING_FRAMES: usize = 5;
/// The frames of silence after a recording that are all encoded.
const MARGIN_FRAMES: usize = 25;
/// Beyond those, one frame stands for this many.
const SAMPLING: usize = 16;

pub(super) struct Encoder {
    mel: MelSpectrogram,
    convolutions: [Linear; 2],
    positions: Matrix,
    layers: Vec<(Attention, FeedForward)>,
    norm: LayerNorm,
    heads: usize,
}

/// An encoded recording.
pub(super) struct Encoded {
    pub frames: Matrix,
    /// How many of the window's frames each stands for.
    pub copies: Vec<f32>,
}

impl Encoder {
    pub fn load(weights: &Weights, config: &Config) -> Result<Self, Error> {
        let (width, bands) = (config.width, config.num_mel_bins);
        let mut first = weights.part("conv1");
        first.precision = Precision::F32;
        let positions = weights.part("embed_positions").matrix("weight", WINDOW_FRAMES, width)?;
        let mel =
            MelSpectrogram::new(Framing::default(), bands).map_err(|cause| weights.fault(cause))?;
        Ok(Self {
            mel,
            convolutions: [
                Linear::load(&first, 3 * bands, width)?,
                Linear::load(&weights.part("conv2"), 3 * width, width)?,
            ],
            positions,
            layers: weights.layers("layers", config.encoder_layers, |layer| {
                let attention = Attention::load(layer, "self_attn", width)?;
                Ok((attention, FeedForward::load(layer, width, config.encoder_ffn_dim)?))
            })?,
            norm: load_norm(weights, "layer_norm", width)?,
            heads: config.encoder_attention_heads,
        })
    }

    /// Takes at most a window of samples at 16 kHz.
    pub fn encode(&self, samples: &[f32], whole_window: bool) -> Result<Encoded, Error> {
        let frames = (samples.len().div_ceil(FRAME_SAMPLES) + SETTLING_FRAMES).min(WINDOW_FRAMES);
        let [first, second] = &self.convolutions;
        let sound = convolve(second, &convolve(first, &self.log_mel(samples, frames)?, 1), 2);

        let (positions, copies): (Vec<_>, Vec<_>) =
            sample_window(if whole_window { WINDOW_FRAMES } else { frames }).into_iter().unzip();
        // The last row has met the window's end, and the one before it is plain silence.
        let row = |&position: &usize| match position + 1 {
            WINDOW_FRAMES => frames - 1,
            _ => position.min(frames - 2),
        };
        let mut hidden = sound.select(positions.iter().map(row));
        hidden += &self.positions.select(positions);

        for (attention, feed_forward) in &self.layers {
            let [mut queries, keys, values] = attention.project(&hidden);
            let memory = Memory::new(&keys.values, &values.values, keys.width, self.heads);
            memory.with_copies(&copies).attend(&mut queries.values);
            hidden += &attention.output.apply(&queries);
            feed_forward.add_to(&mut hidden);
        }
        Ok(Encoded { frames: self.norm.apply(hidden), copies })
    }

    /// Two rows for each frame, scaled as Whisper was trained.
    fn log_mel(&self, samples: &[f32], frames: usize) -> Result<Matrix, Error> {
        let Framing { window, hop, .. } = Framing::default();
        // The first spectrum is centred on the first sample, by reflection.
        let reflected = (1..=window / 2).rev().map(|at| samples.get(at).copied().unwrap_or(0.0));
        let mut padded: Vec<f32> = reflected.chain(samples.iter().copied()).collect();
        padded.resize((2 * frames - 1) * hop + window, 0.0);
        let audio = Audio::new(padded, SPEECH_RATE)?;

        let mut values: Vec<f32> = self
            .mel
            .power(&audio)
            .iter()
            .map(|power| power.clamp(1e-10, f32::MAX).log10())
            .collect();
        let floor = values.iter().copied().fold(f32::MIN, f32::max) - 8.0;
        values.iter_mut().for_each(|value| *value = (value.max(floor) + 4.0) / 4.0);
        Ok(Matrix { values, width: self.mel.bands() })
    }
}

/// A convolution over three rows, with zeros beyond the ends, and then GELU.
fn convolve(filters: &Linear, input: &Matrix, stride: usize) -> Matrix {
    let mut windows = Matrix::zeros(input.height() / stride, 3 * input.width);
    for (index, window) in windows.rows_mut().enumerate() {
        for tap in 0..3 {
            if let Some(row) =
                (index * stride + tap).checked_sub(1).filter(|&row| row < input.height())
            {
                window[tap..]
                    .iter_mut()
                    .step_by(3)
                    .zip(input.row(row))
                    .for_each(|(to, &from)| *to = from);
            }
        }
    }
    filters.apply_with_gelu(&windows)
}

/// The positions to encode, and how many each stands for. The first `frames` stand for themselves.
fn sample_window(frames: usize) -> Vec<(usize, f32)> {
    // The last frame is like no other, since the filters overhang the window there.
    let last = WINDOW_FRAMES - 1;
    let whole = last.min(frames + MARGIN_FRAMES);
    let sampled = (whole..last).step_by(SAMPLING).map(|start| {
        let length = SAMPLING.min(last - start);
        (start + length / 2, length as f32)
    });
    (0..whole).map(|position| (position, 1.0)).chain(sampled).chain([(last, 1.0)]).collect()
}
