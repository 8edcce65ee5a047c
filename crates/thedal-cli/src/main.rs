//! The `thedal` command. Results go to standard output, and everything else to standard error.

mod answering;
mod categories;
mod clusters;
mod commands;
mod documents;
mod expanding;
mod opensearch;
mod pipeline;
mod spoken;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::commands::{
    analyze, eval, experiment, index, run, search, train, transcribe, translate,
};

/// Find English documents from a query in Tamil, Hindi or Nepali.
#[derive(Parser)]
#[command(name = "thedal", version)]
enum Command {
    /// Search an index, or some files directly
    Search(search::Search),
    /// Add documents to an index, replacing any with the same id
    Index(index::Add),
    /// Delete documents from an index
    Delete(index::Delete),
    /// Read a whole index and verify its checksums
    Check(index::Check),
    /// Convert an index that an earlier release made, so that it opens quickly
    Upgrade(index::Upgrade),
    /// Translate a query into English
    Translate(translate::Translate),
    /// Write native text in Latin letters, or the reverse
    Transliterate(commands::transliterate::Transliterate),
    /// Write down what recordings say
    Transcribe(transcribe::Transcribe),
    /// Tag and analyse text, and print it as CoNLL-U
    Analyze(analyze::Analyze),
    /// Print each document's category, as a trained classifier guesses it
    Classify(commands::classify::Classify),
    /// Search for a file of topics and print a TREC run
    Run(run::Run),
    /// Score a run, as trec_eval does
    Eval(eval::Eval),
    /// Show runs side by side, with significance against the first
    Compare(eval::Compare),
    /// Train a model
    #[command(subcommand)]
    Train(train::Train),
    /// Compare the methods of a stage, as tables and plots
    Experiment(experiment::Experiment),
}

fn execute(command: Command, out: &mut impl Write) -> anyhow::Result<()> {
    match command {
        Command::Search(search) => search.execute(out),
        Command::Index(add) => add.execute(),
        Command::Delete(delete) => delete.execute(),
        Command::Check(check) => check.execute(out),
        Command::Upgrade(upgrade) => upgrade.execute(),
        Command::Translate(translate) => translate.execute(out),
        Command::Transliterate(transliterate) => transliterate.execute(out),
        Command::Transcribe(transcribe) => transcribe.execute(out),
        Command::Analyze(analyze) => analyze.execute(out),
        Command::Classify(classify) => classify.execute(out),
        Command::Run(run) => run.execute(out),
        Command::Eval(eval) => eval.execute(out),
        Command::Compare(compare) => compare.execute(out),
        Command::Train(train) => train.execute(),
        Command::Experiment(experiment) => experiment.execute(out),
    }?;
    Ok(out.flush()?)
}

fn main() -> ExitCode {
    match execute(Command::parse(), &mut BufWriter::new(io::stdout().lock())) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has had enough, as `head` does.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {}", printable(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

/// Users' text on one line, without the control characters that would command a terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// `1 document`, `2 documents`.
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
