use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;

use anyhow::Result;
use thedal::{Concept, Group, Hit, Language, Origin, categories};

use super::translate::{TranslationJson, warn_of_unknown, write_json};
use crate::answering::{Answered, Answering};
use crate::categories::CategorySummary;
use crate::clusters::{ClusterJson, Clusters};
use crate::pipeline::Pipeline;
use crate::spoken::Spoken;
use crate::{counted, printable};

#[derive(clap::Args)]
pub struct Search {
    /// Words in Tamil, Hindi, Nepali or English
    #[arg(id = "words", value_name = "QUERY", required_unless_present = "audio")]
    query: Vec<String>,
    #[command(flatten)]
    spoken: Spoken,
    #[command(flatten)]
    pipeline: Pipeline,
    #[command(flatten)]
    answering: Answering,
    /// How many hits to show
    #[arg(short = 'k', long, value_name = "N", default_value = "10")]
    limit: NonZeroUsize,
    /// Show only documents whose metadata has this value; may be repeated
    #[arg(long, value_name = "FIELD=VALUE", value_parser = parse_filter)]
    filter: Vec<(String, String)>,
    /// Show only documents of this category
    #[arg(long, value_name = "NAME")]
    category: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Show each word's translations, and which one each hit matched
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    clusters: Clusters,
}

fn parse_filter(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(field, value)| (field.into(), value.into()))
        .ok_or("write it as FIELD=VALUE")
}

#[derive(serde::Serialize)]
struct SearchJson<'a> {
    language: Language,
    #[serde(flatten)]
    translation: TranslationJson<'a>,
    #[serde(flatten)]
    answered: Answered,
    hits: &'a [Hit],
    #[serde(skip_serializing_if = "Option::is_none")]
    clusters: Option<Vec<ClusterJson<'a>>>,
    #[serde(flatten)]
    summary: CategorySummary,
}

impl Search {
    pub fn execute(self, out: &mut impl Write) -> Result<()> {
        self.clusters.warn_of_stray_count(&self.query);
        let builder = self.answering.configure(self.pipeline.for_searching()?)?;
        let thedal = self.spoken.configure(builder).build();
        let (text, heard) = (self.query.join(" "), self.spoken.hear(&thedal)?);
        let mut translation = match &heard {
            Some(transcript) => thedal.translate_transcript(transcript)?,
            None => thedal.translate(&text)?,
        };
        let language = translation.language.clone().unwrap_or(Language::ENGLISH);
        warn_of_unknown("", &translation.unknown_words);
        for (field, value) in &self.filter {
            translation.query = translation.query.with_filter(field, value);
        }
        if let Some(category) = &self.category {
            translation.query = translation.query.with_filter(categories::FIELD, category);
        }
        let expanded = thedal.expand(translation.clone())?;
        let mut hits = thedal.search_expanded(&expanded, self.answering.depth(self.limit))?;
        let answered = self.answering.answer(&thedal, &translation, &hits)?;
        hits.truncate(self.limit.get());
        let translation = &expanded.translation;
        let groups = self.clusters.group(&thedal, &hits)?;
        let summary = CategorySummary::new(&thedal, &translation.query, &hits)?;
        if self.json {
            let translation = TranslationJson::new(&expanded, heard.as_ref());
            let clusters = (groups.as_ref())
                .map(|groups| groups.iter().map(|it| ClusterJson::new(it, &hits)).collect());
            return write_json(
                out,
                &SearchJson { language, translation, answered, hits: &hits, clusters, summary },
            );
        }
        if self.explain {
            writeln!(out, "Language: {language}")?;
            let respelt = heard.is_none() && translation.source != text.trim();
            if let Some(meant) =
                translation.read_as.as_ref().or(respelt.then_some(&translation.source))
            {
                writeln!(out, "Read as: {}", printable(meant))?;
            }
            translation
                .query
                .concepts
                .iter()
                .filter(|concept| !concept.source.is_empty())
                .try_for_each(|concept| write_concept(out, concept))?;
            expanded.notes.iter().try_for_each(|note| writeln!(out, "{}", printable(note)))?;
            writeln!(out)?;
        }
        if translation.query.concepts.is_empty() {
            eprintln!("No word of the query is left to search for.");
        } else if hits.is_empty() {
            let kind = self.category.as_ref().map(|name| format!(" of the category {name:?}"));
            let english = printable(&translation.english);
            eprintln!("No document{} matches \"{english}\".", kind.unwrap_or_default());
        }
        answered.write(out)?;
        match groups {
            Some(groups) => self.write_groups(out, &groups, &hits),
            None => (1..).zip(&hits).try_for_each(|(rank, hit)| {
                write!(out, "{}", if rank > 1 { "\n" } else { "" })?;
                self.write_hit(out, rank, hit)
            }),
        }?;
        Ok(summary.write(out)?)
    }

    /// Each hit keeps its rank among all.
    fn write_groups(&self, out: &mut impl Write, groups: &[Group], hits: &[Hit]) -> Result<()> {
        for (nth, group) in groups.iter().enumerate() {
            let (label, size) = (group.label(), counted(group.members.len() as u64, "hit"));
            writeln!(
                out,
                "{}== {} ({size}) ==",
                if nth > 0 { "\n" } else { "" },
                printable(&label)
            )?;
            for &at in &group.members {
                writeln!(out)?;
                self.write_hit(out, at + 1, &hits[at])?;
            }
        }
        Ok(())
    }

    fn write_hit(&self, out: &mut impl Write, rank: usize, hit: &Hit) -> Result<()> {
        let styled = io::stdout().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
        let (open, close) = if styled { ("\x1b[1;33m", "\x1b[0m") } else { ("[", "]") };
        let mut heading = match &hit.title {
            Some(title) => format!("{title} ({}, {:.2})", hit.id, hit.score),
            None => format!("{} ({:.2})", hit.id, hit.score),
        };
        heading.extend(hit.metadata.get(categories::FIELD).map(|name| format!(" in {name}")));
        writeln!(out, "{rank}. {}", printable(&heading))?;
        writeln!(out, "   {}", hit.snippet.marked(open, close))?;
        let (added, asked): (Vec<_>, Vec<_>) =
            hit.explanation.iter().filter(|_| self.explain).partition(|it| it.source.is_empty());
        for found in asked {
            writeln!(
                out,
                "   {:5.2}  {} → {} ({})",
                found.score,
                printable(&found.source),
                found.term,
                found.origin
            )?;
        }
        if !added.is_empty() {
            let score: f32 = added.iter().map(|found| found.score).sum();
            let terms: Vec<_> = added.iter().map(|found| found.term.as_str()).collect();
            writeln!(out, "   {score:5.2}  {} (expansion)", printable(&terms.join(", ")))?;
        }
        if self.explain && hit.reranked > 0.0 {
            writeln!(
                out,
                "   {:5.2}  the document as a whole (its category, hits like it, or reranking)",
                hit.reranked
            )?;
        }
        Ok(())
    }
}

fn write_concept(out: &mut impl Write, concept: &Concept) -> io::Result<()> {
    let ways: Vec<_> =
        concept.alternatives.iter().map(|way| format!("{} {:.2}", way.term, way.weight)).collect();
    let ways =
        if ways.is_empty() { "nothing in these documents".to_owned() } else { ways.join(", ") };
    let is_own = concept.alternatives.iter().any(|way| way.origin == Origin::Glossary);
    let (source, mark) = (printable(&concept.source), if is_own { " (glossary)" } else { "" });
    writeln!(out, "{source} ×{:.2} → {}{mark}", concept.weight, printable(&ways))
}
