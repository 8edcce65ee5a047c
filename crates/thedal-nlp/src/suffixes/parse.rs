use rustc_hash::FxHashMap;

use super::{FIXED_STATES, Meaning, Node, PREFIX, Purpose, Rule, START, State, SuffixTable, WORD};
use crate::letters::{is_virama, spell_out};
use crate::morphology::WordClass;
use crate::{Error, hash, normalize};

/// A state's name, and what follows it.
fn heading(row: &str) -> Option<(&str, &str)> {
    row.strip_prefix('[')?.split_once(']')
}

fn letters(text: &str) -> Vec<char> {
    if matches!(text, "" | "-") { Vec::new() } else { spell_out(&normalize(text)) }
}

impl SuffixTable {
    pub(super) fn with_states(names: &[&str]) -> Self {
        let state = |name: &&str| State {
            class: name.starts_with(char::is_uppercase).then(|| {
                let tag = name.split('-').next().and_then(WordClass::from_upos);
                tag.unwrap_or(WordClass::Other)
            }),
            meaning: Meaning::default(),
        };
        Self {
            states: names.iter().map(state).collect(),
            nodes: names.iter().map(|_| Node::default()).collect(),
            prefixes: Vec::new(),
            meanings: Vec::new(),
            targets: Vec::new(),
        }
    }

    pub fn parse(table: &str) -> Result<Self, Error> {
        let rows = || {
            let lines = table.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
            lines.filter(|(row, _)| !row.is_empty() && !row.starts_with('#'))
        };
        let (mut names, mut numbers) = (Vec::new(), FxHashMap::default());
        let headings = rows().filter_map(|(row, _)| Some(heading(row)?.0));
        for name in FIXED_STATES.into_iter().chain(headings) {
            numbers.entry(name).or_insert_with(|| {
                names.push(name);
                names.len() - 1
            });
        }
        let mut parsed = Self::with_states(&names);
        let (mut state, mut only) = (WORD, None);
        for (row, line) in rows() {
            let at_line = |cause| Error::Table { line, cause };
            if let Some((name, rest)) = heading(row) {
                let meaning = Meaning::parse(rest.split_whitespace().next()).map_err(at_line)?;
                (state, only) = (numbers[name], meaning.only);
                if meaning.id != 0 {
                    parsed.states[state].meaning = meaning;
                }
            } else {
                parsed.add_row(state, only, row, &numbers).map_err(at_line)?;
            }
        }
        Ok(parsed)
    }

    fn add_row(
        &mut self,
        state: usize,
        only: Option<Purpose>,
        row: &str,
        numbers: &FxHashMap<&str, usize>,
    ) -> Result<(), String> {
        let columns: Vec<_> = row.split_whitespace().collect();
        let [endings, restore, next, cost, ..] = columns[..] else {
            return Err("a row needs an ending, what to restore, the next state and a cost".into());
        };
        let cost = cost
            .parse()
            .ok()
            .filter(|cost| *cost >= 0.0)
            .ok_or("the cost is not a number from 0 up")?;
        let first_target = self.targets.len();
        for name in next.split(',').filter(|name| *name != "-") {
            self.targets
                .push(*numbers.get(name).ok_or_else(|| format!("there is no state [{name}]"))?);
        }
        let (meaning, restore) = (Meaning::parse(columns.get(4).copied())?, letters(restore));
        for ending in endings.split(',') {
            let (ending, joined) =
                ending.strip_prefix('+').map_or((ending, false), |rest| (rest, true));
            let whole_word = ending.strip_prefix('=');
            let (context, ending) = match whole_word {
                Some(word) => (word, ""),
                None => ending.split_once('|').unwrap_or(("", ending)),
            };
            // A prefix stands before its context.
            let (context, ending) = match state {
                PREFIX if !context.is_empty() => (ending, context),
                _ => (context, ending),
            };
            let ending = letters(ending);
            let is_silent = ending.is_empty() && restore.is_empty() && meaning.id == 0;
            let id = hash::mix(hash::of_letters(&ending) ^ meaning.id, hash::of_letters(&restore));
            let rule = Rule {
                id: if is_silent { 0 } else { id },
                ending: ending.into(),
                after_consonant: context.starts_with(is_virama),
                is_whole_word: whole_word.is_some() || context == "^",
                joined,
                restore: restore[..].into(),
                next: first_target..self.targets.len(),
                cost,
                only: meaning.only.or(only),
                meaning: self.meanings.len(),
            };
            let mut context = letters(context);
            if whole_word.is_some() {
                context.insert(0, START);
            }
            if rule.ending.contains(&START) {
                return Err(format!("{START} must stand before a |"));
            }
            self.add_rule(state, &context, rule);
        }
        self.meanings.push(meaning);
        Ok(())
    }

    fn add_rule(&mut self, state: usize, context: &[char], rule: Rule) {
        if state == PREFIX {
            return self.prefixes.push((rule, context.into()));
        }
        let mut node = state;
        for &letter in context.iter().chain(&rule.ending).rev() {
            node = self.nodes[node].child(letter).unwrap_or_else(|| {
                let child = self.nodes.len();
                self.nodes[node].edges.push((letter, child as u32));
                self.nodes.push(Node::default());
                child
            });
        }
        self.nodes[node].rules.push(rule);
    }
}
