use std::path::Path;

use thedal_core::{Document, Hit, Language, StageError, Transcript, WeightedQuery};
use thedal_index::{Expander, Index, IndexWriter, Searcher};
use thedal_nlp::{Analysis, Analyzer};
use thedal_rank::{Answerer, Group, Grouping, Reranker};
use thedal_translate::{Corrector, Respeller, Translation, Translator};

use crate::categorizing::{Categories, Categorized};
use crate::{Builder, Error, reranking};

pub(crate) type Retrieve =
    fn(&(dyn Searcher + 'static), &WeightedQuery, usize) -> Result<Vec<Hit>, StageError>;

/// The stages of a search, put together. Share it between threads by reference.
pub struct Thedal {
    pub(crate) language: Option<Language>,
    pub(crate) respeller: Respeller,
    pub(crate) corrector: Option<Corrector>,
    #[cfg(feature = "speech")]
    pub(crate) listener: crate::speech_input::Listener,
    pub(crate) analyzer: Box<dyn Analyzer>,
    pub(crate) translator: Box<dyn Translator>,
    pub(crate) searcher: Option<Box<dyn Searcher>>,
    pub(crate) categories: Categories,
    pub(crate) expanders: Vec<Box<dyn Expander>>,
    pub(crate) rerankers: Vec<Box<dyn Reranker>>,
    pub(crate) answerer: Answerer,
}

/// A translation as the expanders left it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expanded {
    /// With the query that is searched for.
    pub translation: Translation,
    /// What the thesaurus and each expander did, or why it did nothing.
    pub notes: Vec<String>,
}

impl Thedal {
    /// The longest query, some two thousand words of Tamil.
    pub const MAX_QUERY_BYTES: usize = 64 << 10;

    /// Starts choosing stages.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// Searches the index in a folder, with the default stages.
    pub fn open(index: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::builder().index(Index::open(index)?).build())
    }

    /// Indexes documents in memory, and searches them with the default stages.
    pub fn from_documents(documents: impl IntoIterator<Item = Document>) -> Result<Self, Error> {
        Ok(Self::builder().index(Index::from_documents(documents)?).build())
    }

    /// The same for the documents in files and folders.
    pub fn from_files(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let mut writer = IndexWriter::in_memory()?;
        for document in thedal_ingest::read(paths)? {
            writer.add(&document?)?;
        }
        Ok(Self::builder().index(writer.commit()?).build())
    }

    /// The best `limit` hits for a query in any of the languages.
    pub fn search(&self, query: &str, limit: usize) -> Result<Vec<Hit>, Error> {
        self.search_expanded(&self.expand(self.translate(query)?)?, limit)
    }

    /// The same hits with only their ids and scores, which is quicker.
    pub fn rank(&self, query: &str, limit: usize) -> Result<Vec<Hit>, Error> {
        self.find(&self.expand(self.translate(query)?)?, limit, Searcher::rank)
    }

    /// The best `limit` hits for a translation, whose query may have been edited or given filters.
    pub fn search_translation(
        &self,
        translation: &Translation,
        limit: usize,
    ) -> Result<Vec<Hit>, Error> {
        self.search_expanded(&self.expand(translation.clone())?, limit)
    }

    /// Lets the expanders change a translation's query, as every search does. Call it to show
    /// what they did, and then [`search_expanded`](Self::search_expanded).
    pub fn expand(&self, mut translation: Translation) -> Result<Expanded, Error> {
        let mut notes = Vec::from_iter(translation.expansion.clone());
        for expander in &self.expanders {
            let searcher = Categorized { categories: &self.categories, searcher: self.searcher()? };
            let note = expander.expand(&mut translation.query, &searcher);
            notes.push(note.map_err(Error::Stage)?);
        }
        Ok(Expanded { translation, notes })
    }

    /// The best `limit` hits for a query that is already expanded.
    pub fn search_expanded(&self, expanded: &Expanded, limit: usize) -> Result<Vec<Hit>, Error> {
        self.find(expanded, limit, Searcher::search)
    }

    /// The best `limit` hits for a weighted query as it is: only the searcher has a say.
    pub fn search_weighted(&self, query: &WeightedQuery, limit: usize) -> Result<Vec<Hit>, Error> {
        self.searcher()?.search(query, limit).map_err(Error::Stage)
    }

    /// Sorts a search's hits into labelled groups, by what their documents say.
    pub fn group(&self, hits: &[Hit], grouping: Grouping) -> Result<Vec<Group>, Error> {
        let searcher = self.searcher()?;
        let documents: Result<Vec<_>, _> =
            hits.iter().map(|hit| searcher.document(&hit.id)).collect();
        Ok(grouping.group(&documents.map_err(Error::Stage)?, searcher.vocabulary()))
    }

    /// The query's language and words.
    pub fn analyze<'a>(&self, query: &'a str) -> Result<Analysis<'a>, Error> {
        self.analyze_as(query, None)
    }

    /// The query in English; in the index's own words, if there is an index.
    pub fn translate(&self, query: &str) -> Result<Translation, Error> {
        self.translate_as(query, None)
    }

    /// A spoken query in English. Unless the transcript is [exact](Transcript::is_exact), its words
    /// are respelt and respaced by sound, with its alternatives and its English as evidence. The
    /// concepts' spans are in its best text.
    pub fn translate_transcript(&self, transcript: &Transcript) -> Result<Translation, Error> {
        let language = Some(&transcript.language);
        let Some(corrector) = self.corrector.as_ref().filter(|_| !transcript.is_exact) else {
            return self.translate_as(transcript.text(), language);
        };
        let mut hypotheses =
            vec![(self.analyze_as(transcript.text(), language)?, transcript.confidence())];
        hypotheses.extend(transcript.alternatives()[1..].iter().filter_map(|other| {
            Some((self.analyze_as(&other.text, language).ok()?, other.probability))
        }));
        let vocabulary = self.searcher.as_deref().map(Searcher::vocabulary);
        match corrector.heard(&hypotheses, transcript.english.as_deref(), vocabulary) {
            Some(heard) => with_source(
                heard.translate(&*self.analyzer, &*self.translator, vocabulary),
                transcript.text(),
                &transcript.language,
            ),
            None => self.translate_as(transcript.text(), language),
        }
    }

    pub(crate) fn find(
        &self,
        Expanded { translation, .. }: &Expanded,
        limit: usize,
        retrieve: Retrieve,
    ) -> Result<Vec<Hit>, Error> {
        // Rerankers see the same hits whatever the limit, so that it cannot change the first ones.
        let depth = self.rerankers.iter().map(|reranker| reranker.depth()).fold(limit, usize::max);
        let searcher = self.searcher()?;
        let hits = self.categories.retrieve(searcher, &translation.query, depth, retrieve);
        let mut hits = hits.map_err(Error::Stage)?;
        let question = reranking::question(translation, searcher.vocabulary());
        reranking::rerank(&self.rerankers, searcher, &question, &mut hits).map_err(Error::Stage)?;
        hits.truncate(limit);
        Ok(hits)
    }

    pub(crate) fn searcher(&self) -> Result<&(dyn Searcher + 'static), Error> {
        self.searcher.as_deref().ok_or(Error::NoIndex)
    }

    fn analyze_as<'a>(
        &self,
        query: &'a str,
        tagged: Option<&Language>,
    ) -> Result<Analysis<'a>, Error> {
        if query.len() > Self::MAX_QUERY_BYTES {
            return Err(Error::QueryTooLong(query.len()));
        }
        self.analyzer.analyze(query, self.language.as_ref().or(tagged)).map_err(Error::Query)
    }

    pub(crate) fn translate_as(
        &self,
        query: &str,
        tagged: Option<&Language>,
    ) -> Result<Translation, Error> {
        let vocabulary = self.searcher.as_deref().map(Searcher::vocabulary);
        let analysis = self.analyze_as(query, tagged)?;
        let language = self.language.as_ref().or(tagged);
        let respelt = self.respeller.respell(query, language, vocabulary);
        let translation = match &respelt {
            Some(native) => native.translate(&*self.analyzer, &*self.translator, vocabulary),
            None => match self.corrector.as_ref().and_then(|it| it.typed(&analysis, vocabulary)) {
                Some(meant) => meant.translate(&*self.analyzer, &*self.translator, vocabulary),
                None => self.translator.translate(&analysis, vocabulary),
            },
        };
        with_source(
            translation,
            query,
            respelt.as_ref().map_or(&analysis.language, |it| it.language()),
        )
    }
}

/// Names the language, and the text as the source unless the translator has named its own.
fn with_source(
    translation: Result<Translation, StageError>,
    text: &str,
    language: &Language,
) -> Result<Translation, Error> {
    let mut translation = translation.map_err(Error::Stage)?;
    translation.language = Some(language.clone());
    if translation.source.is_empty() {
        text.trim().clone_into(&mut translation.source);
    }
    Ok(translation)
}

impl std::fmt::Debug for Thedal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Thedal").field("language", &self.language).finish_non_exhaustive()
    }
}
