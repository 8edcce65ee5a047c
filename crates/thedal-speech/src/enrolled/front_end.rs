//! What is done to audio before a model sees it, alike in training and in use.

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use thedal_dsp::{Denoiser, Denoising, ErrorKind, Extractor, Features, SPEECH_RATE};

use super::hmm;
use crate::{Audio, EnrolledRecognizer, Error};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct FrontEnd {
    #[serde(with = "by_name")]
    pub denoising: Denoising,
    pub frames: Frames,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Frames {
    /// For the HMMs, which have a state for silence.
    Spectrum,
    Cepstra {
        #[serde(with = "by_name")]
        features: Features,
        keep_silence: bool,
    },
}

impl FrontEnd {
    /// A row a frame, and at least one.
    pub fn frames(&self, audio: &Audio) -> Result<Array2<f32>, Error> {
        if audio.duration() > EnrolledRecognizer::MAX_DURATION {
            return Err(Error::Audio(ErrorKind::TooLong(EnrolledRecognizer::MAX_DURATION).into()));
        }
        let audio = audio.resample(SPEECH_RATE)?;
        if !thedal_dsp::has_speech(&audio) {
            return Err(Error::NoSpeech);
        }
        let audio = self.denoising.denoise(&audio);
        let frames = match self.frames {
            Frames::Spectrum => hmm::spectrum(&audio),
            Frames::Cepstra { features, keep_silence: true } => features.extract(&audio),
            Frames::Cepstra { features, keep_silence: false } => {
                features.extract(&thedal_dsp::remove_silence(&audio))
            }
        };
        if frames.is_empty() { Err(Error::NoSpeech) } else { Ok(frames) }
    }
}

/// Names keep their meaning when a later release adds choices.
mod by_name {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(choice: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&choice.to_string())
    }

    pub fn deserialize<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
        from: D,
    ) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}
