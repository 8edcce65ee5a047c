//! Distils a multilingual encoder into tables that need no encoder.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use thedal::core::envelope;
use thedal::neural::{SentenceEncoder, Source};
use thedal::translate::{EnglishVectors, NeighbourTable, WordEncoder};
use thedal::{Language, Neural};

use super::train::{Parallel, read, save};

#[derive(clap::Args)]
pub struct Encoder {
    /// The encoder's hub id or folder
    #[arg(long, value_name = "MODEL", default_value = Neural::LABSE)]
    encoder: Source,
    /// How many of the most frequent words to embed
    #[arg(long, value_name = "N", default_value = "25000")]
    words: usize,
}

#[derive(clap::Args)]
pub struct TrainVectors {
    /// Folders with a frequency.en.tsv of English words and their counts
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// Where to write the model
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    encoder: Encoder,
}

impl TrainVectors {
    pub fn execute(self) -> Result<()> {
        let vocabulary = read(Language::ENGLISH, &[], &self.data)?.english_vocabulary();
        let encoder = SentenceEncoder::load(&self.encoder.encoder)?;
        save(
            &self.out,
            EnglishVectors::train(&vocabulary, self.encoder.words, &encoder)?.as_bytes(),
        )
    }
}

#[derive(clap::Args)]
pub struct TrainNeighbours {
    #[command(flatten)]
    parallel: Parallel,
    /// Native words with their counts in a larger text, to help choose the frequent ones
    #[arg(long, value_name = "FILE")]
    counts: Vec<PathBuf>,
    #[command(flatten)]
    encoder: Encoder,
    /// The English vectors that the same encoder made; built in for LaBSE
    #[arg(long, value_name = "FILE")]
    vectors: Option<PathBuf>,
}

impl TrainNeighbours {
    pub fn execute(self) -> Result<()> {
        let mut corpus = self.parallel.corpus()?;
        self.counts.iter().try_for_each(|path| corpus.read_word_counts(path))?;
        let english = match &self.vectors {
            Some(path) => envelope::load(path, EnglishVectors::from_bytes)?,
            None => EnglishVectors::of_labse(),
        };
        let encoder =
            WordEncoder::new(Arc::new(SentenceEncoder::load(&self.encoder.encoder)?), english)?;
        eprintln!("Embedding up to {} words, which takes minutes.", self.encoder.words);
        let table = NeighbourTable::distil(&corpus, self.encoder.words, &encoder)?;
        save(&self.parallel.out, table.as_bytes())
    }
}
