//! The sentence that answers a question.

use thedal_core::{Document, Hit};
use thedal_index::{Index, Searcher};
use thedal_rank::{Answer, Answerer, LabelledQuestion, Question};
use thedal_translate::Translation;

use crate::{Builder, Error, Thedal, reranking};

impl Thedal {
    /// The sentence of the first hits that best answers a question in any of the languages.
    ///
    /// ```
    /// let thedal = thedal::Thedal::from_documents([thedal::Document::new(
    ///     "rain",
    ///     "Trains were cancelled in Mumbai. In all, 200 trains were cancelled.",
    /// )])?;
    /// let answer = thedal.answer("कितनी ट्रेनें रद्द हुईं?")?.unwrap();
    /// assert_eq!(answer.text, "In all, 200 trains were cancelled.");
    /// # Ok::<(), thedal::Error>(())
    /// ```
    pub fn answer(&self, question: &str) -> Result<Option<Answer>, Error> {
        let translation = self.translate(question)?;
        let hits =
            self.find(&self.expand(translation.clone())?, Answerer::DEPTH, Searcher::rank)?;
        self.answer_from(&translation, &hits)
    }

    /// The same from hits that are already found, of which the first [`Answerer::DEPTH`] count. Give
    /// the translation as it was before expansion, which may well add the answer to the question.
    pub fn answer_from(
        &self,
        translation: &Translation,
        hits: &[Hit],
    ) -> Result<Option<Answer>, Error> {
        let (searcher, first) = (self.searcher()?, &hits[..hits.len().min(Answerer::DEPTH)]);
        let question = reranking::question(translation, searcher.vocabulary());
        reranking::candidates(searcher, first)
            .and_then(|candidates| self.answerer.answer(&question, &candidates))
            .map_err(Error::Stage)
    }
}

/// Labelled questions, translated as in a search of their sentences, for [`Answerer::train`].
#[derive(Debug)]
pub struct AnswerExamples {
    index: Index,
    questions: Vec<(Translation, LabelledQuestion)>,
}

impl AnswerExamples {
    /// Translates the questions with the builder's stages.
    pub fn new(builder: Builder, questions: Vec<LabelledQuestion>) -> Result<Self, Error> {
        let sentences = questions.iter().flat_map(|question| &question.sentences).enumerate();
        let index = Index::from_documents(
            sentences.map(|(nth, (text, _))| Document::new(nth.to_string(), text)),
        )?;
        let thedal = builder.index(index.clone()).build();
        let translated = |question: LabelledQuestion| match thedal.translate(&question.text) {
            Ok(translation) => Ok((translation, question)),
            Err(cause) => {
                Err(Error::Query(format!("the question \"{:.80}\": {cause}", question.text).into()))
            }
        };
        Ok(Self {
            index,
            questions: questions.into_iter().map(translated).collect::<Result<_, _>>()?,
        })
    }

    /// An index of the sentences, whose ids count them from 0.
    pub fn index(&self) -> &Index {
        &self.index
    }

    /// Each question, with its sentences and whether they answer it.
    pub fn iter(&self) -> impl Iterator<Item = (Question<'_>, &[(String, bool)])> {
        self.questions.iter().map(|(translation, labelled)| {
            (reranking::question(translation, self.index.vocabulary()), &labelled.sentences[..])
        })
    }
}
