use thedal_core::FileError;

/// Why an evaluation cannot go ahead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file that is unreadable or malformed.
    #[error(transparent)]
    File(#[from] FileError),
    /// Judgements, hits or scores from memory that make no sense.
    #[error("{0}")]
    InvalidData(String),
    /// A name that is not one of the choices.
    #[error("{name:?} is not a {kind}; choose from {choices}")]
    UnknownName {
        /// What was to be named, such as `measure`.
        kind: &'static str,
        /// What was given.
        name: String,
        /// The names that are known.
        choices: String,
    },
    /// A known measure, asked for in a way that it does not allow.
    #[error("the measure {name:?} {cause}")]
    InvalidMeasure {
        /// The measure with its parameters, as given.
        name: String,
        /// What it allows.
        cause: &'static str,
    },
    /// The run and the qrels are about different topics, or spell their ids differently.
    #[error(
        "{run} shares no topic with the qrels: its first is {run_topic}, theirs is {judged_topic}"
    )]
    NoSharedTopic {
        /// The run's [name](crate::Run::name).
        run: String,
        /// Its first topic.
        run_topic: String,
        /// The first topic of the qrels.
        judged_topic: String,
    },
}
