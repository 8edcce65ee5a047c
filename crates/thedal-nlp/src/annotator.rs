use std::str::FromStr;
use std::sync::Arc;

use thedal_core::envelope::{self, Bytes, FormatError};
use thedal_core::{Language, StageError};

use crate::annotation::{Annotation, Membership};
use crate::chunk::{Chunker, SpanChunker};
use crate::conllu::Sentence;
use crate::morphology::{Morphology, MorphologyModel};
use crate::names::{NameFinder, SpanNameFinder};
use crate::sense::{ContextWord, Disambiguator, SenseModel};
use crate::tag::{Tagger, TrainedTagger};
use crate::{Analysis, Analyzer, Error, Root, TableAnalyzer, normalize, sentences};

/// A stage of an [`Annotator`]. It parses from its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Parts of speech, which chunks and names need.
    Tagging,
    /// Roots, features and parts.
    Morphology,
    /// Phrases.
    Chunks,
    /// Persons, places, organisations, dates and amounts.
    Names,
    /// The meanings of ambiguous words.
    Senses,
}

impl FromStr for Stage {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name.to_lowercase().as_str() {
            "tagging" => Ok(Self::Tagging),
            "morphology" => Ok(Self::Morphology),
            "chunks" => Ok(Self::Chunks),
            "names" => Ok(Self::Names),
            "senses" => Ok(Self::Senses),
            _ => Err(format!(
                "{name:?} is not a stage; choose from tagging, morphology, chunks, names, senses"
            )),
        }
    }
}

/// The default [`Analyzer`]: a [`TableAnalyzer`], and then each [`Stage`] in turn.
///
/// A stage uses the language's built-in model unless it is given another, which then serves every
/// language but English queries.
///
/// ```
/// # #[cfg(feature = "ta")] {
/// use thedal_nlp::{Analyzer, Annotator};
///
/// let analysis = Annotator::new().analyze("மாணவர்கள் சென்னையில் படித்தனர்", None)?;
/// let chennai = &analysis.words[1].annotation;
/// assert_eq!(chennai.tag.as_deref(), Some("PROPN"));
/// assert_eq!(chennai.reading.as_ref().unwrap().root, "சென்னை");
/// assert_eq!(chennai.name.as_ref().unwrap().label, "LOC");
/// # }
/// # Ok::<(), thedal_core::StageError>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Annotator {
    tables: TableAnalyzer,
    off: Vec<Stage>,
    tagger: Option<Arc<dyn Tagger>>,
    morphology: Option<Arc<dyn Morphology>>,
    chunker: Option<Arc<dyn Chunker>>,
    name_finder: Option<Arc<dyn NameFinder>>,
    disambiguator: Option<Arc<dyn Disambiguator>>,
}

impl Annotator {
    /// Every stage, with the built-in models of the languages whose cargo features are on.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces what finds the language, tokens, stop words and candidate roots.
    pub fn with_tables(self, tables: TableAnalyzer) -> Self {
        Self { tables, ..self }
    }

    /// Replaces the tagger. The later stages expect universal tags.
    pub fn with_tagger(self, tagger: impl Tagger + 'static) -> Self {
        Self { tagger: Some(Arc::new(tagger)), ..self }
    }

    /// Replaces the morphological analyser.
    pub fn with_morphology(self, morphology: impl Morphology + 'static) -> Self {
        Self { morphology: Some(Arc::new(morphology)), ..self }
    }

    /// Replaces the chunker.
    pub fn with_chunker(self, chunker: impl Chunker + 'static) -> Self {
        Self { chunker: Some(Arc::new(chunker)), ..self }
    }

    /// Replaces the name finder.
    pub fn with_name_finder(self, name_finder: impl NameFinder + 'static) -> Self {
        Self { name_finder: Some(Arc::new(name_finder)), ..self }
    }

    /// Replaces the disambiguator.
    pub fn with_disambiguator(self, disambiguator: impl Disambiguator + 'static) -> Self {
        Self { disambiguator: Some(Arc::new(disambiguator)), ..self }
    }

    /// Opens a stored model of any stage, or a language profile, and puts it in its place.
    pub fn with_model(self, stored: impl Into<Bytes>) -> Result<Self, Error> {
        let stored = stored.into();
        Ok(match envelope::kind_of(&stored)?.as_str() {
            "tagger" => self.with_tagger(TrainedTagger::from_bytes(stored)?),
            "morphological analyser" => self.with_morphology(MorphologyModel::from_bytes(stored)?),
            "chunker" => self.with_chunker(SpanChunker::from_bytes(stored)?),
            "name finder" => self.with_name_finder(SpanNameFinder::from_bytes(stored)?),
            "sense model" => self.with_disambiguator(SenseModel::from_bytes(stored)?),
            "language profile" => Self {
                tables: self.tables.with_profile(crate::LanguageProfile::from_bytes(stored)?),
                ..self
            },
            other => {
                return Err(FormatError::WrongKind {
                    found: other.to_owned(),
                    expected: "model for analysing text",
                }
                .into());
            }
        })
    }

    /// Switches a stage off.
    pub fn without(mut self, stage: Stage) -> Self {
        self.off.push(stage);
        self
    }

    /// Fills in a sentence's lemmas, tags and features, keeping its tokens. Chunks, names, parts
    /// and senses go in the last column. The language is detected unless it is given.
    pub fn annotate_sentence(&self, sentence: &mut Sentence, language: Option<&Language>) {
        let words: Vec<_> = sentence.words().map(|row| row.form.as_str()).collect();
        let language =
            language.cloned().or_else(|| self.tables.detector().detect(&words.join(" ")).ok());
        let language = language.unwrap_or(Language::ENGLISH);
        let grammar = self.tables.grammar(&language);
        let wants_roots = !self.off.contains(&Stage::Senses);
        let roots: Vec<_> = words
            .iter()
            .filter(|_| wants_roots)
            .map(|word| grammar.roots(&normalize(word)))
            .collect();
        let annotations =
            self.annotate(&language, &words, &roots.iter().map(Vec::as_slice).collect::<Vec<_>>());
        sentence
            .words_mut()
            .zip(annotations)
            .for_each(|(row, annotation)| annotation.write_to(row));
    }

    /// Whether there is any model for the language, built in or given.
    pub fn has_models_for(&self, language: &Language) -> bool {
        self.tagger.is_some()
            || self.morphology.is_some()
            || TrainedTagger::for_language(language).is_some()
    }

    /// The language of a text, as [`analyze`](Analyzer::analyze) would find it.
    pub fn detect(&self, text: &str) -> Result<Language, Error> {
        self.tables.detector().detect(text)
    }

    fn annotate(&self, language: &Language, words: &[&str], roots: &[&[Root]]) -> Vec<Annotation> {
        let is_on = |stage| !self.off.contains(&stage);
        let mut annotations = vec![Annotation::default(); words.len()];
        let tagger =
            self.tagger.as_deref().or_else(|| Some(TrainedTagger::for_language(language)?));
        // A user's own stage may miscount.
        let tags = tagger
            .filter(|_| is_on(Stage::Tagging))
            .map(|tagger| tagger.tag(words))
            .filter(|tags| tags.len() == words.len());

        if let Some(tags) = &tags {
            annotations
                .iter_mut()
                .zip(tags)
                .for_each(|(annotation, &tag)| annotation.tag = Some(tag.to_owned()));
            let chunker =
                self.chunker.as_deref().or_else(|| Some(SpanChunker::for_language(language)?));
            let chunks =
                chunker.filter(|_| is_on(Stage::Chunks)).map(|chunker| chunker.chunk(words, tags));
            for (at, chunk) in
                Membership::of_spans(chunks.unwrap_or_default()).filter(|(at, _)| *at < words.len())
            {
                annotations[at].chunk = Some(chunk);
            }
            let finder = self
                .name_finder
                .as_deref()
                .or_else(|| Some(SpanNameFinder::for_language(language)?));
            let names =
                finder.filter(|_| is_on(Stage::Names)).map(|finder| finder.find_names(words, tags));
            for (at, name) in
                Membership::of_spans(names.unwrap_or_default()).filter(|(at, _)| *at < words.len())
            {
                annotations[at].name = Some(name);
            }
        }

        if is_on(Stage::Morphology) {
            let readings = match &self.morphology {
                Some(own) => Some(own.analyze(words, tags.as_deref())),
                None => MorphologyModel::for_language(language)
                    .map(|model| model.analyze(words, tags.as_deref())),
            };
            annotations
                .iter_mut()
                .zip(readings.unwrap_or_default())
                .for_each(|(annotation, reading)| annotation.reading = Some(reading));
        }

        let disambiguator =
            self.disambiguator.as_deref().or_else(|| Some(SenseModel::for_language(language)?));
        if let Some(disambiguator) = disambiguator.filter(|_| is_on(Stage::Senses)) {
            let context = roots.iter().enumerate().map(|(at, roots)| ContextWord {
                form: roots.first().map_or("", |word| &word.text),
                roots,
                upos: tags.as_ref().map(|tags| tags[at]),
            });
            for reading in disambiguator.disambiguate(&context.collect::<Vec<_>>()) {
                if let Some(annotation) = annotations.get_mut(reading.position) {
                    annotation.senses = reading
                        .candidates
                        .iter()
                        .map(|found| (found.sense.clone(), found.probability))
                        .collect();
                }
            }
        }
        annotations
    }
}

impl Analyzer for Annotator {
    fn analyze<'a>(
        &self,
        text: &'a str,
        language: Option<&Language>,
    ) -> Result<Analysis<'a>, StageError> {
        let mut analysis = self.tables.analyze(text, language)?;
        if analysis.language == Language::ENGLISH {
            return Ok(analysis);
        }
        let mut rest = &mut analysis.words[..];
        while !rest.is_empty() {
            let sentence;
            (sentence, rest) = rest.split_at_mut(sentences::first_length(rest));
            let (words, roots): (Vec<_>, Vec<_>) =
                sentence.iter().map(|word| (word.token.text, word.roots.as_slice())).unzip();
            let annotations = self.annotate(&analysis.language, &words, &roots);
            sentence
                .iter_mut()
                .zip(annotations)
                .for_each(|(word, annotation)| word.annotation = annotation);
        }
        Ok(analysis)
    }
}

impl std::fmt::Debug for Annotator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Annotator").field("off", &self.off).finish_non_exhaustive()
    }
}
