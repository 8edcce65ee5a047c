use std::sync::Arc;

use crate::{Audio, Error, Language, Transcript};

/// Turns a spoken query into text.
///
/// ```
/// use thedal_speech::{Audio, Error, Hypothesis, Language, Recognizer, Transcript};
///
/// /// Takes any sound for a call for help.
/// struct Alarm;
///
/// impl Recognizer for Alarm {
///     fn recognize(&self, audio: &Audio, _: Option<&Language>) -> Result<Transcript, Error> {
///         if audio.samples().iter().all(|sample| sample.abs() < 0.01) {
///             return Err(Error::NoSpeech);
///         }
///         Ok(Transcript::new(Language::TAMIL, Hypothesis::new("உதவி", 1.0)))
///     }
/// }
///
/// let silence = Audio::new(vec![0.0; 16_000], 16_000)?;
/// assert!(matches!(Alarm.recognize(&silence, None), Err(Error::NoSpeech)));
/// # Ok::<(), Error>(())
/// ```
pub trait Recognizer: Send + Sync {
    /// What was said, in audio of any sample rate. `language` is the caller's, if it knows one.
    ///
    /// A recogniser never invents a phrase: it fails with [`Error::NoSpeech`] if nobody spoke, and
    /// with [`Error::NotRecognized`] if it cannot tell what was said.
    fn recognize(&self, audio: &Audio, language: Option<&Language>) -> Result<Transcript, Error>;
}

impl<R: Recognizer + ?Sized> Recognizer for Box<R> {
    fn recognize(&self, audio: &Audio, language: Option<&Language>) -> Result<Transcript, Error> {
        (**self).recognize(audio, language)
    }
}

/// Lets several pipelines share one loaded model.
impl<R: Recognizer + ?Sized> Recognizer for Arc<R> {
    fn recognize(&self, audio: &Audio, language: Option<&Language>) -> Result<Transcript, Error> {
        (**self).recognize(audio, language)
    }
}
