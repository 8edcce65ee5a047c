//! The settings from which a tagger is trained.

use thedal_learn::{Crf, CrfLearner, Row, Rows, Sequences};

use super::advisor::Advisor;
use super::ensemble::VotingTagger;
use super::features::extract;
use super::hmm::HiddenMarkov;
use super::lexicon::Lexicon;
use super::rules::RuleTagger;
use super::tag_set::TagSet;
use super::trained::Model;
use super::word::Example;
use super::{EndingRules, Method, Selection, TaggedText, Tagger, TrainedTagger, WordLists};
use crate::{Detector, Error, tokenize};

/// In distillation, the tagged text counts this many times.
const TAGGED_WEIGHT: usize = 4;
/// A text of this many words gains nothing from advice.
const ENOUGH_WORDS: usize = 50_000;
const DETECTION_WORDS: usize = 1000;

/// Trains a [`TrainedTagger`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trainer {
    /// The algorithm.
    pub method: Method,
    /// How an ensemble's features are chosen: by fusion for POSHES, and otherwise not at all.
    pub selection: Selection,
    /// Evidence about words beyond the text. None by default.
    pub lists: WordLists,
    /// Whether the CRF and the ensembles also see what the built-in tagger and morphology say, if
    /// the text is short and its language has them. On by default; the tagger is then larger and
    /// slower.
    pub advised: bool,
    /// For the lexicon-and-rules tagger and the HMM. None by default.
    pub ending_rules: EndingRules,
    /// For the CRF. A higher `l1` gives a smaller model.
    pub crf: CrfLearner,
    /// 0 by default.
    pub seed: u64,
}

impl Default for Trainer {
    fn default() -> Self {
        Self::new(Method::default())
    }
}

impl Trainer {
    /// The method's default settings.
    pub fn new(method: Method) -> Self {
        let is_fused = method == Method::WaveletEnsemble;
        Self {
            method,
            selection: if is_fused { Selection::Fusion } else { Selection::None },
            lists: WordLists::default(),
            advised: true,
            ending_rules: EndingRules::default(),
            crf: CrfLearner {
                epochs: 20,
                rate: 0.1,
                dropout: 0.4,
                l1: 0.2,
                ..CrfLearner::default()
            },
            seed: 0,
        }
    }

    /// Trains a tagger. The same text and settings give the same bytes.
    pub fn train(&self, text: &TaggedText) -> Result<TrainedTagger, Error> {
        let failed = |cause: &dyn std::fmt::Display| Error::TaggerTraining(cause.to_string());
        let (tags, mut examples) = TagSet::of(text);
        let advisor = self.advisor_for(text)?;
        if let Some(advisor) = &advisor {
            for (sentence, example) in text.sentences.iter().zip(&mut examples) {
                advisor.advise(
                    &sentence.iter().map(|(word, _)| word.as_str()).collect::<Vec<_>>(),
                    &mut example.words,
                );
            }
        }
        let (tag_count, lists) = (tags.names().len(), &self.lists);
        if !(2..=Crf::LABEL_LIMIT).contains(&tag_count) {
            let limit = Crf::LABEL_LIMIT;
            return Err(failed(&format!(
                "it takes 2 to {limit} tags, and the text has {tag_count}"
            )));
        }
        let written = self.ending_rules.numbered(tags.names()).map_err(|cause| failed(&cause))?;
        let lexicon_of = |examples: &[&Example]| Lexicon::train(examples, lists, written.clone());
        let model = match self.method {
            Method::LexiconRules => {
                Ok(Model::Rules(RuleTagger::train(&examples, tag_count, lists, lexicon_of)))
            }
            Method::HiddenMarkov => {
                let lexicon = lexicon_of(&examples.iter().collect::<Vec<_>>());
                Ok(Model::Markov(HiddenMarkov::train(&examples, lexicon)))
            }
            Method::RandomField => self.fit_crf(&examples, tag_count).map(Model::Field),
            method => {
                let kind = (method, self.selection);
                VotingTagger::train(&examples, tag_count, lists, kind, self.seed).map(Model::Voting)
            }
        };
        TrainedTagger::new(tags, lists.clone(), model.map_err(|cause| failed(&cause))?, advisor)
    }

    /// Trains a small CRF that needs no word lists, from the text and from what `teacher` makes
    /// of untagged sentences. It thus keeps what the teacher's lists say of the words in use.
    ///
    /// A higher `sparsity`, the CRF's L1 penalty, gives a smaller model; 1 is a good start.
    pub fn distil<'a>(
        teacher: &dyn Tagger,
        text: &TaggedText,
        untagged: impl IntoIterator<Item = &'a str>,
        sparsity: f32,
    ) -> Result<TrainedTagger, Error> {
        let mut all = TaggedText::default();
        (0..TAGGED_WEIGHT).for_each(|_| all.sentences.extend_from_slice(&text.sentences));
        for sentence in untagged {
            let words: Vec<_> = tokenize(sentence).map(|token| token.text).collect();
            all.push(words.iter().copied().zip(teacher.tag(&words)));
        }
        let crf = CrfLearner { epochs: 6, l1: sparsity, prune: 0.06, ..CrfLearner::default() };
        Self { crf, advised: false, ..Self::default() }.train(&all)
    }

    fn advisor_for(&self, text: &TaggedText) -> Result<Option<Advisor>, Error> {
        let has_features = !matches!(self.method, Method::LexiconRules | Method::HiddenMarkov);
        if !self.advised || !has_features || text.words().count() >= ENOUGH_WORDS {
            return Ok(None);
        }
        let sample: Vec<_> = text.words().take(DETECTION_WORDS).map(|(word, _)| word).collect();
        Detector::new()
            .detect(&sample.join(" "))
            .map_or(Ok(None), |language| Advisor::built_in(&language))
    }

    fn fit_crf(&self, examples: &[Example], tag_count: usize) -> Result<Crf, thedal_learn::Error> {
        let (mut rows, mut ids) = (Rows::default(), Vec::new());
        for Example { words, .. } in examples {
            for at in 0..words.len() {
                extract(words, at, &self.lists, &mut ids);
                rows.push(Row::Binary(&ids))?;
            }
        }
        let labels = examples.iter().flat_map(|example| &example.tags).copied().collect();
        let lengths = examples.iter().map(|example| example.tags.len());
        self.crf.fit_seeded(&Sequences::new(rows, labels, tag_count, lengths)?, self.seed)
    }
}
