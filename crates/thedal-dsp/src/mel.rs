//! Slaney's mel filter bank, as librosa and Whisper use it.

use std::ops::Range;

use ndarray::Array2;

use crate::error::require;
use crate::{Audio, Error, Framing, Spectrogram};

/// The scale is linear up to this frequency, and logarithmic above.
const KNEE_HERTZ: f64 = 1_000.0;
const KNEE_MEL: f64 = 15.0;
/// Above the knee, 27 mels multiply the frequency by 6.4.
const LOG_STEP: f64 = 0.068_751_777_420_949_12;

fn to_mel(hertz: f64) -> f64 {
    let ratio = hertz / KNEE_HERTZ;
    if ratio < 1.0 { KNEE_MEL * ratio } else { KNEE_MEL + ratio.ln() / LOG_STEP }
}

fn to_hertz(mel: f64) -> f64 {
    KNEE_HERTZ * if mel < KNEE_MEL { mel / KNEE_MEL } else { ((mel - KNEE_MEL) * LOG_STEP).exp() }
}

/// The weights of one band, without the zeros on either side.
#[derive(Clone, Debug)]
struct Triangle {
    first_bin: usize,
    weights: Vec<f32>,
}

#[derive(Clone, Debug)]
pub(crate) struct MelBank(Vec<Triangle>);

impl MelBank {
    /// For a spectrum whose bins are centred on these rising frequencies.
    pub(crate) fn new(bins: &[f64], bands: usize, hertz: Range<f64>) -> Self {
        let (low, high) = (to_mel(hertz.start), to_mel(hertz.end));
        let edge = |nth: usize| to_hertz(low + (high - low) * nth as f64 / (bands + 1) as f64);
        let triangle = |nth| {
            let (left, peak, right) = (edge(nth), edge(nth + 1), edge(nth + 2));
            let weight = |hertz: &f64| {
                let height = ((hertz - left) / (peak - left)).min((right - hertz) / (right - peak));
                (height * 2.0 / (right - left)) as f32
            };
            let first_bin = bins.partition_point(|&hertz| hertz <= left);
            let inside = bins[first_bin..].iter().take_while(|&&hertz| hertz < right);
            Triangle { first_bin, weights: inside.map(weight).collect() }
        };
        Self((0..bands).map(triangle).collect())
    }

    pub(crate) fn apply(&self, power: &[f32], bands: &mut [f32]) {
        for (sum, band) in bands.iter_mut().zip(&self.0) {
            let bins = power[band.first_bin..].iter();
            *sum = bins.zip(&band.weights).map(|(power, weight)| power * weight).sum();
        }
    }
}

/// The power in triangular bands of equal area, evenly spaced on Slaney's mel scale.
///
/// ```
/// use thedal_dsp::{Audio, Framing, MelSpectrogram};
///
/// let whisper = MelSpectrogram::new(Framing::default(), 80)?;
/// assert_eq!(whisper.power(&Audio::new(vec![0.0; 560], 16_000)?).dim(), (2, 80));
/// # Ok::<(), thedal_dsp::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MelSpectrogram {
    spectrogram: Spectrogram,
    bank: MelBank,
}

impl MelSpectrogram {
    /// Bands that span 0 Hz to half the rate.
    pub fn new(framing: Framing, bands: usize) -> Result<Self, Error> {
        Self::between(framing, bands, 0.0..f64::from(framing.rate) / 2.0)
    }

    /// Bands that span only these frequencies.
    pub fn between(framing: Framing, bands: usize, hertz: Range<f64>) -> Result<Self, Error> {
        let spectrogram = Spectrogram::new(framing)?;
        let rate = f64::from(framing.rate);
        require((1..=1_024).contains(&bands), "there must be 1 to 1,024 mel bands")?;
        require(
            0.0 <= hertz.start && hertz.start < hertz.end && hertz.end <= rate / 2.0,
            "mel bands must lie between 0 Hz and half the sample rate",
        )?;
        let centre = |bin| bin as f64 * rate / framing.window as f64;
        let bins: Vec<f64> = (0..=framing.window / 2).map(centre).collect();
        Ok(Self { spectrogram, bank: MelBank::new(&bins, bands, hertz) })
    }

    /// How many bands there are.
    pub fn bands(&self) -> usize {
        self.bank.0.len()
    }

    /// A row a frame, and a column a band.
    pub fn power(&self, audio: &Audio) -> Array2<f32> {
        self.spectrogram.map(audio, self.bands(), |power, row| self.bank.apply(power, row))
    }
}
