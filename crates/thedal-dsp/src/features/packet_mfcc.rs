use ndarray::Array2;

use super::Extractor;
use super::cosine::CosineCepstrum;
use crate::error::require;
use crate::math::dot;
use crate::mel::MelBank;
use crate::spectrum::{hann, multiply};
use crate::{Audio, Error, Framing, WaveletPackets};

/// 64 packets, which at 16 kHz are as narrow as the lowest of 24 mel bands.
const LEVELS: usize = 6;
const PACKETS: usize = 1 << LEVELS;
const BANDS: usize = 24;

/// Wavelet-packet MFCC (WPMFCC): the energies of 64 D4 packets stand in for the Fourier spectrum,
/// under 24 mel bands.
#[derive(Clone, Debug)]
pub struct PacketMfcc {
    framing: Framing,
    bank: MelBank,
    cepstrum: CosineCepstrum,
}

impl PacketMfcc {
    /// The first `coefficients` terms, up to 24.
    pub fn new(framing: Framing, coefficients: usize) -> Result<Self, Error> {
        require(framing.checked()?.window >= PACKETS, "64 packets need a window of 64 samples")?;
        let highest = f64::from(framing.rate) / 2.0;
        let centre = |packet| (packet as f64 + 0.5) * highest / PACKETS as f64;
        let bank = MelBank::new(&(0..PACKETS).map(centre).collect::<Vec<_>>(), BANDS, 0.0..highest);
        Ok(Self { framing, bank, cepstrum: CosineCepstrum::new(BANDS, coefficients)? })
    }
}

impl Extractor for PacketMfcc {
    fn extract(&self, audio: &Audio) -> Array2<f32> {
        // Padded with zeros, so that every level halves evenly and no energy is counted twice.
        let mut windowed = vec![0.0; self.framing.window.next_multiple_of(PACKETS)];
        let (window, mut packets) = (hann(self.framing.window), WaveletPackets::default());
        let mut energies = [0.0; PACKETS];
        self.cepstrum.of(self.framing.map(audio, BANDS, |frame, row| {
            multiply(frame, &window, &mut windowed);
            packets.replace(&windowed, LEVELS);
            energies.iter_mut().zip(packets.bands()).for_each(|(sum, band)| *sum = dot(band, band));
            self.bank.apply(&energies, row);
        }))
    }
}
