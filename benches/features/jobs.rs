//! What is timed.

use anyhow::Result;

use crate::inputs::Place;
use crate::library;

const SENTENCES: &str = "parallel/open/joshua/sentences.ta.tsv.gz";
const NAMES: &str = "parallel/open/dakshina/names.train.ta.tsv.gz";
const SPANS: &str = "annotated/research/aukbc_tva/train_tamil.tsv.gz";

/// One piece of work, done in two ways.
pub struct Job {
    pub name: &'static str,
    /// The usual size, and what it counts.
    pub size: (usize, &'static str),
    pub input: fn(&Place, usize) -> Result<()>,
    pub library: fn() -> Result<()>,
    /// The command's arguments. `RECORDINGS` stands for the paths that the input lists.
    pub command: Option<&'static str>,
}

pub const JOBS: &[Job] = &[
    Job {
        name: "analyse",
        size: (2000, "headlines"),
        input: Place::headlines,
        library: library::analyse,
        command: Some("analyze"),
    },
    Job {
        name: "translate",
        size: (200, "headlines"),
        input: Place::headlines,
        library: library::translate,
        command: Some("translate"),
    },
    Job {
        name: "translate romanised",
        size: (200, "headlines"),
        input: Place::romanised_headlines,
        library: library::translate,
        command: Some("translate"),
    },
    Job {
        name: "transliterate",
        size: (100, "headlines"),
        input: Place::headlines,
        library: library::transliterate,
        command: Some("transliterate"),
    },
    Job {
        name: "run, one thread",
        size: (200, "topics"),
        input: Place::topics,
        library: || library::run(1),
        command: Some("run --index index --topics input --threads 1"),
    },
    Job {
        name: "run, two threads",
        size: (200, "topics"),
        input: Place::topics,
        library: || library::run(2),
        command: Some("run --index index --topics input --threads 2"),
    },
    Job {
        name: "eval",
        size: (500_000, "lines"),
        input: Place::run,
        library: library::evaluate,
        command: Some("eval qrels input"),
    },
    Job {
        name: "audio features",
        size: (120, "recordings"),
        input: Place::takes,
        library: library::describe_audio,
        command: None,
    },
    Job {
        name: "transcribe",
        size: (120, "recordings"),
        input: Place::takes_and_recogniser,
        library: library::transcribe,
        command: Some("transcribe --model recogniser RECORDINGS"),
    },
    Job {
        name: "train speech",
        size: (30, "recordings"),
        input: Place::takes,
        library: library::train_speech,
        command: Some("train speech input --lang en --out model"),
    },
    Job {
        name: "train lexicon",
        size: (2000, "sentences"),
        input: |place, size| place.named(SENTENCES, "sentences.ta.tsv", size),
        library: library::train_lexicon,
        command: Some("train lexicon sentences.ta.tsv --out model"),
    },
    Job {
        name: "train profile",
        size: (2000, "sentences"),
        input: |place, size| place.named(SENTENCES, "sentences.ta.tsv", size),
        library: library::train_profile,
        command: Some("train profile sentences.ta.tsv --out model"),
    },
    Job {
        name: "train transliterator",
        size: (2000, "names"),
        input: |place, size| place.named(NAMES, "names.ta.tsv", size),
        library: library::train_transliterator,
        command: Some("train transliterator names.ta.tsv --out model"),
    },
    Job {
        name: "train romanisation",
        size: (2000, "names"),
        input: |place, size| place.named(NAMES, "names.ta.tsv", size),
        library: library::train_romanisation,
        command: Some("train romanisation names.ta.tsv --out model"),
    },
    Job {
        name: "train tagger",
        size: (160, "sentences"),
        input: Place::treebank,
        library: library::train_tagger,
        command: Some("train tagger input --out model"),
    },
    Job {
        name: "train morphology",
        size: (160, "sentences"),
        input: Place::treebank,
        library: library::train_morphology,
        command: Some("train morphology input --lang hi --out model"),
    },
    Job {
        name: "train chunker",
        size: (500, "sentences"),
        input: |place, size| place.sentences(SPANS, size),
        library: library::train_chunker,
        command: Some("train chunker input --column 3 --out model"),
    },
    Job {
        name: "train names",
        size: (500, "sentences"),
        input: |place, size| place.sentences(SPANS, size),
        library: library::train_names,
        command: Some("train names input --column 4 --out model"),
    },
    Job {
        name: "train senses",
        size: (2000, "sentences"),
        input: |place, size| place.lines(SENTENCES, size),
        library: library::train_senses,
        command: Some("train senses input --out model"),
    },
    Job {
        name: "train classifier",
        size: (120, "documents"),
        input: Place::documents,
        library: library::train_classifier,
        command: Some("train classifier input.jsonl --out model"),
    },
    Job {
        name: "classify",
        size: (120, "documents"),
        input: Place::documents_and_classifier,
        library: library::classify,
        command: Some("classify --model classifier input.jsonl"),
    },
    Job {
        name: "train word2vec",
        size: (120, "documents"),
        input: Place::documents,
        library: library::train_word_vectors,
        command: Some("train word2vec input.jsonl --epochs 5 --out model"),
    },
    Job {
        name: "train ranker",
        size: (20, "topics"),
        input: Place::judged_topics,
        library: library::train_ranker,
        command: Some("train ranker input qrels --index index --no-vectors --out model"),
    },
    Job {
        name: "train answers",
        size: (450, "sentences"),
        input: |place, size| place.named("ranking/research/trecqa/train.csv", "input.csv", size),
        library: library::train_answers,
        command: Some("train answers input.csv --out model"),
    },
];
