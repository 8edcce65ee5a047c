//! A language's built-in tagger and morphology, as evidence for a tagger in training.

use thedal_core::Language;
use thedal_core::envelope::Bytes;

use super::word::{Key, Word};
use super::{Tagger, TrainedTagger};
use crate::Error;
use crate::morphology::{Morphology, MorphologyModel};

/// A trained tagger holds its own copy, so that it outlives changes to the built-in models.
pub(super) struct Advisor {
    tagger: Box<TrainedTagger>,
    morphology: MorphologyModel,
}

impl Advisor {
    pub fn built_in(language: &Language) -> Result<Option<Self>, Error> {
        let models =
            TrainedTagger::for_language(language).zip(MorphologyModel::for_language(language));
        let copied = models.map(|(tagger, morphology)| {
            [tagger.as_bytes(), morphology.as_bytes()].map(Bytes::copy_from_slice)
        });
        copied.map(Self::from_sections).transpose()
    }

    pub fn from_sections([tagger, morphology]: [Bytes; 2]) -> Result<Self, Error> {
        Ok(Self {
            tagger: Box::new(TrainedTagger::unadvised(tagger)?),
            morphology: MorphologyModel::from_bytes(morphology)?,
        })
    }

    pub fn sections(&self) -> [&[u8]; 2] {
        [self.tagger.as_bytes(), self.morphology.as_bytes()]
    }

    /// Gives each word its tag with its verb form or case, its tag, its root, and each feature.
    pub fn advise(&self, texts: &[&str], words: &mut [Word]) {
        let key = |parts: &[&str]| {
            parts.iter().flat_map(|part| part.chars().chain([' '])).fold(Key::EMPTY, Key::and)
        };
        let (tags, readings) = (self.tagger.tag(texts), self.morphology.analyze(texts, None));
        for ((word, tag), reading) in words.iter_mut().zip(tags).zip(readings) {
            let form =
                reading.meaning.get("VerbForm").or(reading.meaning.get("Case")).unwrap_or_default();
            let class = reading.class.upos();
            word.advice = vec![
                key(&[tag, form]),
                key(&[tag]),
                key(&["root", &reading.root]),
                key(&[tag, class, form]),
            ];
            word.advice.extend(reading.meaning.iter().map(|(name, value)| key(&[name, value])));
        }
    }
}
