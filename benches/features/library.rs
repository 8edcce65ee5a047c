//! Each job as a program would do it, from the same files as the command, but printing nothing.

use std::hint::black_box;

use anyhow::{Context, Result};
use thedal::categories::{self, Categorizer, TextClassifier};
use thedal::core::{TextFile, envelope};
use thedal::eval::{Evaluator, Qrels, Run, Topic, TopicField};
use thedal::nlp::chunk::SpanChunker;
use thedal::nlp::names::SpanNameFinder;
use thedal::nlp::sense::{SenseCorpus, SenseDictionary, SenseMethod, SenseTrainer};
use thedal::nlp::spans::{LabelledSentence, Training};
use thedal::nlp::{Annotator, LanguageProfile, morphology, tag};
use thedal::rank::{Answerer, LabelledQuestion, RankingMethod, Word2Vec};
use thedal::speech::dsp::{Audio, Denoiser, Denoising, Extractor, Features};
use thedal::speech::{EnrolledRecognizer, Enrolment, Take};
use thedal::translate::{Corpus, Lexicon, Models, Romanisation, StatisticalTransliterator};
use thedal::{Analyzer, AnswerExamples, Document, Language, Recognizer, Thedal};

use crate::inputs::{DOCUMENTS, INPUT, recordings};

/// Keeps the optimiser from leaving out the work behind a result.
fn used<T>(result: T) -> Result<()> {
    black_box(result);
    Ok(())
}

fn for_each_line(mut work: impl FnMut(&str) -> Result<()>) -> Result<()> {
    let (mut file, mut line) = (TextFile::open(INPUT)?, String::new());
    while file.read_line(&mut line)? {
        work(&line)?;
    }
    Ok(())
}

fn for_each_recording(work: impl Fn(Audio) -> Result<()>) -> Result<()> {
    recordings(INPUT.as_ref())?.iter().try_for_each(|path| work(Audio::open(path)?))
}

pub fn analyse() -> Result<()> {
    let annotator = Annotator::new();
    for_each_line(|line| used(annotator.analyze(line, None)))
}

pub fn translate() -> Result<()> {
    let thedal = Thedal::builder().build();
    for_each_line(|line| used(thedal.translate(line)?))
}

pub fn transliterate() -> Result<()> {
    let models = Models::new();
    for_each_line(|line| used(models.transliterator(&Language::TAMIL).transliterate_text(line)))
}

pub fn run(threads: usize) -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global()?;
    let (thedal, topics) = (Thedal::open("index")?, Topic::read_all(INPUT)?);
    used(thedal.write_run("bench", &topics, &[TopicField::Title], 1000, std::io::sink())?)
}

pub fn evaluate() -> Result<()> {
    used(Evaluator::default().evaluate(&Qrels::read("qrels")?, &Run::read(INPUT)?)?)
}

/// Decodes, denoises, and extracts each kind of feature.
pub fn describe_audio() -> Result<()> {
    let kinds = [Features::Mfcc, Features::Lpcc, Features::PacketMfcc, Features::PacketLpcc];
    for_each_recording(|audio| {
        let clean = Denoising::default().denoise(&audio);
        used(kinds.map(|kind| kind.extract(&clean)))
    })
}

pub fn transcribe() -> Result<()> {
    let recogniser = EnrolledRecognizer::open("recogniser")?;
    for_each_recording(|audio| used(recogniser.recognize(&audio, None)))
}

pub fn train_speech() -> Result<()> {
    used(Enrolment::default().train(&Take::read_all(INPUT, &Language::ENGLISH)?)?)
}

fn corpus(file: &str) -> Result<Corpus> {
    let mut corpus = Corpus::new(Language::TAMIL);
    corpus.read(file)?;
    Ok(corpus)
}

pub fn train_lexicon() -> Result<()> {
    used(Lexicon::train(&corpus("sentences.ta.tsv")?)?)
}

pub fn train_profile() -> Result<()> {
    used(LanguageProfile::train(&Language::TAMIL, corpus("sentences.ta.tsv")?.native_texts())?)
}

pub fn train_transliterator() -> Result<()> {
    used(StatisticalTransliterator::train(&corpus("names.ta.tsv")?)?)
}

pub fn train_romanisation() -> Result<()> {
    used(Romanisation::train(&corpus("names.ta.tsv")?)?)
}

pub fn train_tagger() -> Result<()> {
    used(tag::Trainer::new(tag::Method::default()).train(&tag::TaggedText::read(INPUT)?)?)
}

pub fn train_morphology() -> Result<()> {
    let mut data = morphology::TrainingData::new(Language::HINDI);
    data.read_treebank(INPUT, None)?;
    used(morphology::Trainer::default().train(&data)?)
}

pub fn train_chunker() -> Result<()> {
    used(SpanChunker::train(&LabelledSentence::read_all(INPUT, Some(3))?, &Training::default())?)
}

pub fn train_names() -> Result<()> {
    used(SpanNameFinder::train(&LabelledSentence::read_all(INPUT, Some(4))?, &Training::default())?)
}

pub fn train_senses() -> Result<()> {
    let dictionary = SenseDictionary::for_language(&Language::TAMIL).context("Tamil is off")?;
    let tagger = tag::TrainedTagger::for_language(&Language::TAMIL).map(|tagger| tagger as _);
    let mut corpus = SenseCorpus::new();
    corpus.read(INPUT, &Language::TAMIL)?;
    let trainer = SenseTrainer { method: SenseMethod::Combined, tagger, ..Default::default() };
    used(trainer.train(&dictionary, &corpus)?)
}

fn documents() -> Result<Vec<Document>> {
    Ok(thedal::ingest::read([DOCUMENTS])?.collect::<Result<_, _>>()?)
}

pub fn train_classifier() -> Result<()> {
    used(categories::Trainer::new(categories::Method::default()).train(&documents()?)?)
}

pub fn classify() -> Result<()> {
    let classifier = envelope::load("classifier".as_ref(), TextClassifier::from_bytes)?;
    documents()?.iter().try_for_each(|document| used(classifier.categorize(document)))
}

pub fn train_word_vectors() -> Result<()> {
    used(Word2Vec { epochs: Some(5), ..Word2Vec::default() }.train(documents()?)?)
}

pub fn train_ranker() -> Result<()> {
    let (thedal, topics) = (Thedal::open("index")?, Topic::read_all(INPUT)?);
    let examples =
        thedal.ranking_examples(&topics, &[TopicField::Title], &Qrels::read("qrels")?, None)?;
    used(examples.train(RankingMethod::default())?)
}

pub fn train_answers() -> Result<()> {
    let examples =
        AnswerExamples::new(Thedal::builder(), LabelledQuestion::read_all("input.csv")?)?;
    used(Answerer::train(examples.iter(), None, RankingMethod::default())?)
}
