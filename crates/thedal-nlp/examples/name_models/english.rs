//! What English words and titles say about the kind of a name.

use std::collections::{BTreeMap, BTreeSet};

const PLACE_CUES: &str = "district taluk river province island islands oblast county lake falls \
    block division state municipality zone valley tehsil constituency city village town";
const BODY_CUES: &str = "university college party bank corporation association institute council \
    commission organization organisation ministry airlines limited company federation congress \
    front agency authority board department court society league union kazhagam katchi";
const ROLES: &str = "cricketer actor actress director sportsman politician singer writer poet \
    footballer author musician composer";

fn has_cue(cues: &str, word: &str) -> bool {
    cues.split_whitespace().any(|cue| cue.eq_ignore_ascii_case(word))
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty())
}

/// A title without what follows it in brackets or after a comma, and that remark.
pub fn split_title(title: &str) -> (&str, &str) {
    let (name, remark) = title.split_once(['(', ',']).unwrap_or((title, ""));
    (name.trim(), remark)
}

/// What a Wikipedia title is the name of.
pub enum Subject<'a> {
    /// With the words that name it, without a cue such as `district`.
    Place(&'a str),
    Organisation,
    /// If it is also spelt by sound.
    Person,
}

#[derive(Default)]
pub struct English {
    /// How often each word is written in lower case, and with a capital inside a sentence.
    cases: BTreeMap<String, (usize, usize)>,
    pub places: BTreeSet<String>,
    pub persons: BTreeSet<String>,
}

impl English {
    pub fn count_cases(&mut self, sentence: &str) {
        for word in words(sentence).skip(1) {
            let (lower, upper) = self.cases.entry(word.to_lowercase()).or_default();
            *(if word.starts_with(char::is_uppercase) { upper } else { lower }) += 1;
        }
    }

    /// Whether the word has a capital here, and mostly has one elsewhere.
    pub fn is_name(&self, word: &str) -> bool {
        let (lower, upper) = self.cases.get(&word.to_lowercase()).copied().unwrap_or_default();
        word.starts_with(char::is_uppercase) && lower <= upper
    }

    /// Frequent names of neither places nor persons are mostly of languages, peoples and faiths.
    pub fn is_frequent(&self, word: &str) -> bool {
        self.cases.get(&word.to_lowercase()).is_some_and(|&(_, upper)| upper >= 60)
    }

    pub fn subject<'a>(&self, title: &'a str) -> Option<Subject<'a>> {
        let (name, remark) = split_title(title);
        let (start, last) = name.rsplit_once(' ').unwrap_or(("", name));
        let remarks = |cues| words(remark).any(|word| has_cue(cues, word));
        if title.contains(':') || name.contains(|letter: char| letter.is_ascii_digit()) {
            None
        } else if remarks(ROLES) {
            Some(Subject::Person)
        } else if !start.is_empty() && has_cue(PLACE_CUES, last) {
            Some(Subject::Place(start))
        } else if remarks(PLACE_CUES) || self.places.contains(name) {
            Some(Subject::Place(name))
        } else if words(name).any(|word| has_cue(BODY_CUES, word)) {
            (!start.is_empty() && words(last).all(|word| word.starts_with(char::is_uppercase)))
                .then_some(Subject::Organisation)
        } else if title.contains(',') && self.places.contains(remark.trim()) {
            Some(Subject::Place(name))
        } else {
            let is_personal = |word: &str| self.is_name(word) && !self.places.contains(word);
            let is_full_name = !start.is_empty() && remark.is_empty() && words(name).count() <= 4;
            (is_full_name && words(name).all(|word| word.len() == 1 || is_personal(word)))
                .then_some(Subject::Person)
        }
    }
}
