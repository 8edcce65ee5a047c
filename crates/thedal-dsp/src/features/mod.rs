//! Audio in, a row of features for each frame out.

mod cosine;
mod frames;
mod lpcc;
mod mfcc;
mod packet_mfcc;
mod prediction;

use ndarray::Array2;

pub use self::frames::{deltas, standardize, subtract_mean, with_deltas};
pub use self::lpcc::Lpcc;
pub use self::mfcc::Mfcc;
pub use self::packet_mfcc::PacketMfcc;
use crate::names::by_name;
use crate::{Audio, Error, Framing};

/// The coefficients that a cepstrum of the whole frame has by default.
const COEFFICIENTS: usize = 13;

/// Describes each frame of a recording by a few numbers.
pub trait Extractor: Send + Sync {
    /// A row a frame. Audio shorter than one frame gives no rows, with the usual columns.
    fn extract(&self, audio: &Audio) -> Array2<f32>;
}

/// The built-in extractors by name. Each is itself an [`Extractor`], at the default [`Framing`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Features {
    /// 13 [`Mfcc`] of 40 bands.
    #[default]
    Mfcc,
    /// 13 [`Lpcc`], from a pole for each kilohertz of the rate and two more.
    Lpcc,
    /// 13 [`PacketMfcc`] (WPMFCC).
    PacketMfcc,
    /// 6 coefficients from 6 poles in each of 4 bands, by [`Lpcc::of_packets`] (WPLPCC).
    PacketLpcc,
    /// WPMFCC and WPLPCC side by side, 37 in all. Their scales differ, so [`standardize`] them.
    PacketFusion,
}

impl Features {
    /// Every extractor.
    pub const ALL: [Self; 5] =
        [Self::Mfcc, Self::Lpcc, Self::PacketMfcc, Self::PacketLpcc, Self::PacketFusion];

    /// Its name, then any alias. It parses from each, in either letter case.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Mfcc => &["mfcc"],
            Self::Lpcc => &["lpcc"],
            Self::PacketMfcc => &["packet-mfcc", "wpmfcc"],
            Self::PacketLpcc => &["packet-lpcc", "wplpcc"],
            Self::PacketFusion => &["packet-fusion", "fusion"],
        }
    }

    /// The extractor for any framing. Keep it, to plan its transforms only once.
    pub fn extractor(self, framing: Framing) -> Result<Box<dyn Extractor>, Error> {
        Ok(match self {
            Self::Mfcc => Box::new(Mfcc::with_framing(framing)?),
            Self::Lpcc => {
                Box::new(Lpcc::new(framing, framing.rate as usize / 1_000 + 2, COEFFICIENTS)?)
            }
            Self::PacketMfcc => Box::new(PacketMfcc::new(framing, COEFFICIENTS)?),
            Self::PacketLpcc => Box::new(Lpcc::of_packets(framing, 2, 6, 6)?),
            Self::PacketFusion => Box::new(Fusion(
                Self::PacketMfcc.extractor(framing)?,
                Self::PacketLpcc.extractor(framing)?,
            )),
        })
    }
}

by_name!(Features, "a kind of features");

impl Extractor for Features {
    fn extract(&self, audio: &Audio) -> Array2<f32> {
        self.extractor(Framing::default()).expect("the default framing suits all").extract(audio)
    }
}

/// Two extractors with the same framing.
struct Fusion(Box<dyn Extractor>, Box<dyn Extractor>);

impl Extractor for Fusion {
    fn extract(&self, audio: &Audio) -> Array2<f32> {
        frames::side_by_side(&[self.0.extract(audio).view(), self.1.extract(audio).view()])
    }
}
