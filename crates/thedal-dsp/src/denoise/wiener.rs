//! A Wiener filter with Ephraim and Malah's decision-directed estimate of each bin's SNR.

use realfft::RealFftPlanner;

use crate::noise::background_spectrum;
use crate::spectrum::{hann, multiply};
use crate::{Audio, Framing, Spectrogram};

/// How much of the SNR estimate comes from the frame before. Less leaves warbling tones.
const SMOOTHING: f32 = 0.9;
/// No bin falls by more than 20 dB, so that weak consonants survive.
const LEAST_GAIN: f32 = 0.1;
/// The sum of squared Hann windows that are a quarter of their length apart.
const OVERLAP_GAIN: f32 = 1.5;

pub(super) fn denoise(audio: &Audio) -> Audio {
    let (rate, hop) = (audio.rate(), audio.rate() as usize / 125);
    let length = 4 * hop;
    let spectrogram = Spectrogram::new(Framing { rate, window: length, hop: 2 * hop });
    let power = spectrogram.expect("32 ms is a valid window at any rate").power(audio);
    let noise = background_spectrum(power.view());

    let mut planner = RealFftPlanner::new();
    let (forward, inverse) = (planner.plan_fft_forward(length), planner.plan_fft_inverse(length));
    let (mut frame, mut spectrum) = (forward.make_input_vec(), forward.make_output_vec());
    let mut scratch = vec![0.0.into(); forward.get_scratch_len().max(inverse.get_scratch_len())];
    let (window, margin) = (hann(length), vec![0.0; length]);
    let padded = [&margin, audio.samples(), &margin].concat();
    let (mut cleaned, mut last_snr) = (vec![0.0; padded.len()], vec![0.0; spectrum.len()]);
    let scale = 1.0 / (OVERLAP_GAIN * length as f32);

    for (nth, samples) in padded.windows(length).step_by(hop).enumerate() {
        multiply(samples, &window, &mut frame);
        forward.process_with_scratch(&mut frame, &mut spectrum, &mut scratch).expect("sizes match");
        for ((bin, &noise), last_snr) in spectrum.iter_mut().zip(&noise).zip(&mut last_snr) {
            let observed = bin.norm_sqr() / noise.max(1e-12);
            let snr = SMOOTHING * *last_snr + (1.0 - SMOOTHING) * (observed - 1.0).max(0.0);
            let gain = (1.0 - 1.0 / (1.0 + snr)).max(LEAST_GAIN);
            *last_snr = gain * gain * observed;
            *bin *= gain * scale;
        }
        inverse
            .process_with_scratch(&mut spectrum, &mut frame, &mut scratch)
            .expect("gains are real");
        for ((sum, sample), weight) in cleaned[nth * hop..].iter_mut().zip(&frame).zip(&window) {
            *sum += sample * weight;
        }
    }
    audio.with_samples(cleaned[length..][..audio.samples().len()].to_vec())
}
