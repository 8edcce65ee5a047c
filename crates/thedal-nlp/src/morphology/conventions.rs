//! How a treebank writes the class and features that the tables find.
//!
//! Treebanks differ: one marks every noun's gender, another calls a converb a participle. For each
//! feature the options are the tables' value and whatever the treebank has had in its place, so a
//! value that training never met is kept as the tables give it.

use std::collections::{BTreeMap, BTreeSet};

use super::ranker::{Choice, Pairs, Ranker};
use super::{Features, WordClass};
use crate::hash::{self, mix};

/// Stands for the word class among the features.
const CLASS: &str = "Class";
const NONE: &str = "_";
/// The tables' own features, which Universal Dependencies lacks.
const PRIVATE: [&str; 3] = ["Clitic", "Derived", "Post"];
/// Bounds the work on a treebank whose features take endless values.
const MAX_OPTIONS: usize = 24;

/// What one feature of one class may become, when the tables give it some value.
#[derive(Clone, Debug)]
struct Question {
    name: String,
    /// Each value and its hash. The first is the tables'.
    options: Vec<(String, u64)>,
}

impl Question {
    fn describe(&self, option: usize, clues: &[u64], choice: &mut Choice) {
        choice.prior = f32::from(option == 0);
        choice.features.extend(clues.iter().map(|&clue| mix(self.options[option].1, clue)));
    }
}

/// Stored as lines of a class, a name, the tables' value and the other values, with tabs between.
#[derive(Clone, Debug, Default)]
pub(super) struct Conventions {
    questions: BTreeMap<WordClass, Vec<Question>>,
    pub ranker: Ranker,
}

impl Conventions {
    pub fn parse(text: &str, ranker: Ranker) -> Option<Self> {
        let mut questions: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for line in text.lines() {
            let [class, name, ref values @ ..] = line.split('\t').collect::<Vec<_>>()[..] else {
                return None;
            };
            let key = [class, name, values.first()?].into_iter().map(hash::of_text).fold(0, mix);
            let options =
                values.iter().map(|&value| (value.into(), mix(key, hash::of_text(value))));
            let question = Question { name: name.into(), options: options.collect() };
            questions.entry(WordClass::from_upos(class)?).or_default().push(question);
        }
        Some(Self { questions, ranker })
    }

    /// The questions that arise when the tables say this.
    fn asked<'a>(
        &'a self,
        class: WordClass,
        said: &[(&str, &str)],
    ) -> impl Iterator<Item = &'a Question> {
        self.questions
            .get(&class)
            .into_iter()
            .flatten()
            .filter(move |question| question.options[0].0 == value(said, &question.name))
    }

    fn answer<'a>(&self, question: &'a Question, clues: &[u64], choice: &mut Choice) -> &'a str {
        let describe = |option, choice: &mut Choice| question.describe(option, clues, choice);
        &question.options[self.ranker.choose(question.options.len(), choice, describe).unwrap_or(0)]
            .0
    }

    pub fn class(&self, found: WordClass, clues: &[u64], choice: &mut Choice) -> WordClass {
        let mut questions = self.questions.get(&found).into_iter().flatten();
        let question = questions.find(|question| question.name == CLASS);
        question
            .and_then(|asked| WordClass::from_upos(self.answer(asked, clues, choice)))
            .unwrap_or(found)
    }

    pub fn features(
        &self,
        class: WordClass,
        said: &[(&str, &str)],
        clues: &[u64],
        choice: &mut Choice,
    ) -> Features {
        let mut pairs = Vec::with_capacity(said.len() + 8);
        let questions = self.asked(class, said);
        pairs.extend(questions.map(|asked| (&*asked.name, self.answer(asked, clues, choice))));
        pairs.extend(said.iter().filter(|pair| !PRIVATE.contains(&pair.0)));
        Features::from_pairs(pairs)
    }
}

/// The overriding value comes first.
fn value<'a>(said: &[(&str, &'a str)], name: &str) -> &'a str {
    said.iter().find(|pair| pair.0 == name).map_or(NONE, |pair| pair.1)
}

struct Answer {
    /// The class, the name and the tables' value.
    question: (WordClass, String, String),
    value: String,
    clues: Vec<u64>,
}

/// Gathers what the tables said and what the treebank has.
#[derive(Default)]
pub(super) struct ConventionLearner {
    classes: Vec<Answer>,
    words: Vec<(WordClass, Features, Features, Vec<u64>)>,
}

impl ConventionLearner {
    pub fn add_class(&mut self, found: WordClass, wanted: WordClass, clues: &[u64]) {
        let question = (found, CLASS.into(), found.upos().into());
        self.classes.push(Answer { question, value: wanted.upos().into(), clues: clues.into() });
    }

    pub fn add_features(
        &mut self,
        class: WordClass,
        found: Features,
        wanted: &Features,
        clues: &[u64],
    ) {
        self.words.push((class, found, wanted.clone(), clues.into()));
    }

    /// The stored questions, and the pairs that teach their answers.
    pub fn finish(self, slots: usize) -> Result<(String, Pairs), thedal_learn::Error> {
        let mut names: BTreeMap<WordClass, BTreeSet<&str>> = BTreeMap::new();
        for (class, found, wanted, _) in &self.words {
            let used = found.iter().filter(|pair| !PRIVATE.contains(&pair.0)).chain(wanted.iter());
            names
                .entry(*class)
                .or_default()
                .extend(used.map(|pair| pair.0).filter(|name| *name != CLASS));
        }
        let mut answers = self.classes;
        for (class, found, wanted, clues) in &self.words {
            answers.extend(names[class].iter().take(2 * MAX_OPTIONS).map(|&name| Answer {
                question: (*class, name.into(), found.get(name).unwrap_or(NONE).into()),
                value: wanted.get(name).unwrap_or(NONE).into(),
                clues: clues.clone(),
            }));
        }

        let mut others: BTreeMap<_, BTreeMap<&str, usize>> = BTreeMap::new();
        for Answer { question, value, .. } in answers.iter().filter(|it| it.value != it.question.2)
        {
            *others.entry(question).or_default().entry(value).or_default() += 1;
        }
        let mut text = String::new();
        for ((class, name, found), values) in others {
            // Once may be the treebank's slip, and so may twice if it contradicts the tables.
            let slips =
                |value: &str| if value == NONE || found == NONE || name == CLASS { 1 } else { 2 };
            // The tables list each pronoun, so "she" stays feminine however often it is mislabelled.
            let is_fact = *class == WordClass::Pronoun && name == "Gender" && found == "Fem";
            let values = values
                .into_iter()
                .filter(|value| value.1 > slips(value.0) && !is_fact)
                .take(MAX_OPTIONS);
            let values: String = values.flat_map(|value| ["\t", value.0]).collect();
            if !values.is_empty() {
                text += &format!("{class}\t{name}\t{found}{values}\n");
            }
        }

        let conventions = Conventions::parse(&text, Ranker::default()).unwrap_or_default();
        let mut pairs = Pairs::new(slots);
        for Answer { question: (class, name, found), value, clues } in &answers {
            let said = [(name.as_str(), found.as_str())];
            let Some(question) = conventions.asked(*class, &said).find(|it| it.name == *name)
            else {
                continue;
            };
            let describe = |option| {
                let mut choice = Choice::default();
                question.describe(option, clues, &mut choice);
                choice
            };
            if let Some(right) = question.options.iter().position(|option| option.0 == *value) {
                for wrong in (0..question.options.len()).filter(|&option| option != right) {
                    pairs.add(&describe(right), &describe(wrong))?;
                }
            }
        }
        Ok((text, pairs))
    }
}
