use std::io::{self, Write};

use anyhow::{Result, ensure};
use thedal::core::TextFile;
use thedal::{Concept, Error, Translation};

use crate::pipeline::Pipeline;
use crate::{counted, printable};

#[derive(clap::Args)]
pub struct Translate {
    /// The text; without it, each line of standard input
    text: Vec<String>,
    #[command(flatten)]
    pipeline: Pipeline,
    /// Print the weighted query too, as a line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
pub struct TranslationJson<'a> {
    english: &'a str,
    concepts: &'a [Concept],
    #[serde(skip_serializing_if = "<[String]>::is_empty")]
    unknown_words: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    read_as: Option<&'a str>,
}

impl<'a> From<&'a Translation> for TranslationJson<'a> {
    fn from(translation: &'a Translation) -> Self {
        Self {
            english: &translation.english,
            concepts: &translation.query.concepts,
            unknown_words: &translation.unknown_words,
            read_as: translation.read_as.as_deref(),
        }
    }
}

pub fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string(value)?)?)
}

/// Names the words that a controlled vocabulary left out. `place` opens the message.
pub fn warn_of_unknown(place: &str, words: &[String]) {
    if !words.is_empty() {
        eprintln!("warning: {place}not in the glossary: {}", printable(&words.join(", ")));
    }
}

impl Translate {
    pub fn execute(self, out: &mut impl Write) -> Result<()> {
        let thedal = self.pipeline.build()?;
        if !self.text.is_empty() {
            return self.write(out, &thedal.translate(&self.text.join(" "))?);
        }
        // Every line gets a line, so that the output stays beside the input.
        let (mut input, mut line) =
            (TextFile::from_reader("standard input", io::stdin(), None)?, String::new());
        let mut refused = 0;
        while input.read_line(&mut line)? {
            let translation = match thedal.translate(&line) {
                _ if line.trim().is_empty() => Translation::default(),
                Err(cause @ (Error::Query(_) | Error::QueryTooLong(_))) => {
                    eprintln!("warning: {}", input.error(cause));
                    refused += 1;
                    Translation::default()
                }
                other => other?,
            };
            self.write(out, &translation)?;
            out.flush()?;
        }
        ensure!(refused == 0, "{} could not be translated", counted(refused, "line"));
        Ok(())
    }

    fn write(&self, out: &mut impl Write, translation: &Translation) -> Result<()> {
        warn_of_unknown("", &translation.unknown_words);
        if self.json {
            return write_json(out, &TranslationJson::from(translation));
        }
        Ok(writeln!(out, "{}", printable(&translation.english))?)
    }
}
