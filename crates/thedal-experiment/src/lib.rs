//! Compares the methods of a stage, as tables and plots.
//!
//! Each [`Experiment`] reads a data folder and gives a [`Report`]. The functions behind them are
//! public and take any implementation of their stage, so that a method of your own can stand in
//! the same table.
//!
//! ```no_run
//! let experiment = thedal_experiment::find("retrieval").expect("it is built in");
//! let report = (experiment.run)("data".as_ref())?;
//! report.write("results".as_ref(), experiment.name)?;
//! # Ok::<(), thedal::StageError>(())
//! ```

pub mod answers;
pub mod categories;
pub mod chunks_and_names;
mod cranfield;
pub mod denoisers;
pub mod expansion;
pub mod groups;
pub mod held_out;
pub mod losses;
pub mod morphology;
mod plot;
pub mod rankers;
mod report;
pub mod retrieval;
pub mod romanisation;
mod scores;
pub mod senses;
pub mod slips;
pub mod speech;
pub mod system;
pub mod tagging;
pub mod translation;
pub mod whisper_queries;

use std::path::Path;

pub use cranfield::Cranfield;
pub use plot::Plot;
pub use report::{Report, Table};

/// An experiment fails for whatever reason its data or stages do.
pub type Result<T> = std::result::Result<T, thedal::StageError>;

/// A comparison that can be run by name.
#[derive(Clone, Copy, Debug)]
pub struct Experiment {
    /// As `thedal experiment` takes it.
    pub name: &'static str,
    /// What it compares, in a line.
    pub about: &'static str,
    /// Runs it on a data folder.
    pub run: fn(&Path) -> Result<Report>,
}

/// Every built-in experiment.
pub const EXPERIMENTS: &[Experiment] = &[
    Experiment {
        name: "retrieval",
        about: "Translators by MAP, against English topics",
        run: retrieval::run,
    },
    #[cfg(feature = "neural")]
    Experiment {
        name: "neural",
        about: "LaBSE's word alternatives and reranking by MAP; fetches the models",
        run: retrieval::run_neural,
    },
    Experiment {
        name: "rankers",
        about: "Learned rankers against BM25, cross-validated on Cranfield and the news",
        run: rankers::run,
    },
    Experiment {
        name: "answers",
        about: "Answer sentences on TrecQA, and for Hindi against English questions",
        run: answers::run,
    },
    #[cfg(feature = "neural")]
    Experiment {
        name: "neural-answers",
        about: "The same with the cross-encoder as a judge; fetches it",
        run: answers::run_neural,
    },
    Experiment {
        name: "system",
        about: "English, typed and spoken queries, with and without expansion and categories",
        run: system::run,
    },
    Experiment {
        name: "expansion",
        about: "Ways to expand a query, on Cranfield and on the news topics",
        run: expansion::run,
    },
    Experiment {
        name: "groups",
        about: "Groups of hits against the BBC's categories, and their time",
        run: groups::run,
    },
    Experiment {
        name: "held-out",
        about: "Translators by MAP, on tasks made of held-out parallel sentences",
        run: held_out::run,
    },
    Experiment {
        name: "losses",
        about: "Why queries rank their documents lower than their English does",
        run: losses::run,
    },
    Experiment {
        name: "translation",
        about: "Word-by-word and hybrid translation by content words and MAP",
        run: translation::run,
    },
    Experiment {
        name: "romanisation",
        about: "Transliterators by accuracy, and queries in Latin letters by MAP",
        run: romanisation::run,
    },
    Experiment {
        name: "chunks-and-names",
        about: "Chunkers and name finders by span F and time",
        run: chunks_and_names::run,
    },
    Experiment {
        name: "taggers",
        about: "Taggers and feature selectors on the Tamil treebank",
        run: tagging::run,
    },
    Experiment {
        name: "tagger-growth",
        about: "Taggers on Nepali as the training text grows",
        run: tagging::run_growth,
    },
    Experiment {
        name: "morphology",
        about: "Morphological analysers by roots and features",
        run: morphology::run,
    },
    Experiment {
        name: "slips",
        about: "Clean and corrupted queries, with and without correction",
        run: slips::run,
    },
    Experiment { name: "senses", about: "Word-sense methods by accuracy", run: senses::run },
    Experiment {
        name: "classifiers",
        about: "Classifiers of news articles by accuracy, F, MAP and time",
        run: categories::run,
    },
    Experiment {
        name: "classifier-scale",
        about: "Plain and clustered nearest neighbours on 100,000 documents",
        run: categories::scale::run,
    },
    Experiment {
        name: "categories",
        about: "A boost for the query's category against a strict filter, by MAP",
        run: categories::searching::run,
    },
    Experiment {
        name: "denoisers",
        about: "Denoisers by SNR and MSE, in white, babble and street noise",
        run: denoisers::run,
    },
    Experiment {
        name: "recognizers",
        about: "Enrolled recognisers on spoken English and Tamil digits",
        run: speech::digits::run_methods,
    },
    Experiment {
        name: "speech-features",
        about: "Speech features by classifier, with and without pre-processing",
        run: speech::digits::run_features,
    },
    Experiment {
        name: "synthetic-queries",
        about: "Fifty queries in synthetic voices, and spoken against typed MAP",
        run: speech::queries::run,
    },
    #[cfg(feature = "whisper")]
    Experiment {
        name: "whisper-queries",
        about: "Queries that Whisper heard, against their true transcripts' queries",
        run: whisper_queries::run,
    },
];

/// The built-in experiment with this name.
pub fn find(name: &str) -> Option<&'static Experiment> {
    EXPERIMENTS.iter().find(|experiment| experiment.name == name)
}
