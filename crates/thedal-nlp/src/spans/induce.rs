//! Rules read off labelled sentences: whatever is a span more often than not.

use std::collections::BTreeMap;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::{LabelledSentence, Rules};
use crate::Error;

/// Longer spans make no rule.
const LONGEST: usize = 8;
/// The most tags or labels that get a class; the rest of the classes are left to a given table.
const MAX_CLASSES: usize = 64;

/// The runs of cells that have one label at least `least` times, and in at least half of the
/// places where they are not part of a longer span.
fn reliable_runs(
    sentences: &[LabelledSentence],
    cells: fn(&LabelledSentence) -> &[String],
    least: usize,
) -> Vec<(&[String], &str)> {
    let mut labelled: BTreeMap<_, usize> = BTreeMap::new();
    for sentence in sentences {
        for span in sentence.spans().into_iter().filter(|span| span.words.len() <= LONGEST) {
            *labelled.entry((&cells(sentence)[span.words], span.label)).or_default() += 1;
        }
    }
    let mut seen: FxHashMap<_, usize> = labelled.keys().map(|&(run, _)| (run, 0)).collect();
    for sentence in sentences {
        let is_inside = |at| sentence.labels.get(at).is_some_and(|l: &String| l.starts_with("I-"));
        let cells = cells(sentence);
        for start in 0..cells.len() {
            for end in start + 1..=cells.len().min(start + LONGEST) {
                let is_part =
                    (is_inside(start) || is_inside(end)) && (start + 1..end).all(is_inside);
                if let Some(count) = seen.get_mut(&cells[start..end]).filter(|_| !is_part) {
                    *count += 1;
                }
            }
        }
    }
    labelled.retain(|(run, _), count| *count >= least && 2 * *count >= seen[run]);
    labelled.into_keys().collect()
}

/// The commonest values, from the commonest down.
fn commonest<'a>(values: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    let mut values: Vec<_> = counts.keys().copied().collect();
    values.sort_by_key(|value| std::cmp::Reverse(counts[value]));
    values.truncate(MAX_CLASSES);
    values
}

/// Adds a pattern for each sequence of tags that is reliably a phrase.
pub(crate) fn tag_patterns(rules: Rules, sentences: &[LabelledSentence]) -> Result<Rules, Error> {
    let runs = reliable_runs(sentences, |sentence| &sentence.tags, 2);
    let tags = commonest(runs.iter().flat_map(|(run, _)| *run).map(String::as_str));
    // A tag may hold characters that patterns give a meaning to, so each gets a list.
    let mut table: String =
        tags.iter().enumerate().map(|(at, tag)| format!("[tag{at}]\n/{tag}\n")).collect();
    table += "[patterns]\n";
    for (run, label) in runs {
        let test = |tag| Some(format!(" tag{}", tags.iter().position(|known| known == tag)?));
        if let Some(tests) = run.iter().map(test).collect::<Option<String>>() {
            let _ = writeln!(table, "{label}{tests}");
        }
    }
    rules.extended(&table)
}

/// Lists each sequence of words that is reliably a name.
pub(crate) fn name_lists(rules: Rules, sentences: &[LabelledSentence]) -> Result<Rules, Error> {
    let runs = reliable_runs(sentences, |sentence| &sentence.words, 1);
    let labels = commonest(runs.iter().map(|&(_, label)| label));
    let list = |label| format!("[@{label}]\n[patterns]\n{label} @{label} @more*\n");
    let mut rules = rules.extended(&labels.iter().map(list).collect::<String>())?;
    let earlier = std::mem::take(&mut rules.names);
    for (run, label) in runs.into_iter().filter(|(_, label)| labels.contains(label)) {
        // The words go in as the sentences cut them, which a table's row could not say.
        let class = rules.classes.declare(&format!("@{label}")).map_err(Error::SpanTraining)?;
        rules.names.push(run.iter().map(String::as_str), class);
    }
    rules.names.append(&earlier);
    Ok(rules)
}
