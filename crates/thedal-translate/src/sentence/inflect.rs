//! English word forms. Rules propose spellings, and word counts choose among them, which settles
//! such things as the double letter in *stopped*.

use std::cell::LazyCell;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use thedal_core::{Vocabulary, english};

use crate::table;

/// By any of them: a verb's base, past and participle, or a noun's singular and plural.
static IRREGULAR: LazyLock<FxHashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let rows = || table::rows(include_str!("../../tables/irregular_english.txt"));
    let forms =
        || rows().map(|(base, others)| [base].into_iter().chain(others).collect::<Vec<_>>());
    let by_any =
        forms().flat_map(|forms| forms.clone().into_iter().map(move |form| (form, forms.clone())));
    by_any.collect()
});

static GRAMMAR: LazyLock<FxHashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    table::rows(include_str!("../../tables/english_grammar.txt"))
        .map(|(key, rest)| (key, rest.collect()))
        .collect()
});

/// The forms of a pronoun other than its subject form, in the table's order.
#[derive(Clone, Copy)]
pub enum PronounForm {
    Object,
    Possessive,
    Plural,
}

pub fn pronoun(subject: &str, form: PronounForm) -> Option<&'static str> {
    GRAMMAR.get(subject)?.get(form as usize).copied()
}

/// The preposition for a value of the features `Case` or `Post`, if the table has one.
pub fn preposition(feature: &str) -> Option<String> {
    GRAMMAR.get(feature).map(|words| words.join(" "))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VerbForm {
    Base,
    /// The third person singular of the present.
    Third,
    Past,
    Participle,
    Gerund,
}

#[derive(Clone, Copy)]
pub struct Inflector<'a>(pub &'a Vocabulary);

impl Inflector<'_> {
    fn count(self, word: &str) -> u32 {
        self.0.usage(word).count
    }

    /// The word without one of these endings, if that is a word with the same stem.
    fn without(self, word: &str, endings: &[&str]) -> Option<String> {
        let bare = endings
            .iter()
            .filter_map(|ending| word.strip_suffix(ending))
            .filter(|bare| bare.len() > 1 && bare.is_ascii());
        let spellings = bare.flat_map(|bare| {
            let shorter = &bare[..bare.len() - 1];
            [bare.to_owned(), format!("{bare}e"), shorter.to_owned(), format!("{shorter}y")]
        });
        let stem = LazyCell::new(|| english::stem(word));
        let counted = spellings.filter(|base| base != word).map(|base| (self.count(&base), base));
        let bases = counted.filter(|(count, base)| *count > 0 && english::stem(base) == *stem);
        // The first of the commonest.
        bases.rev().max_by_key(|&(count, _)| count).map(|(_, base)| base)
    }

    fn with(self, base: &str, ending: &str) -> String {
        let is_vowel = |letter: char| "aeiou".contains(letter);
        let after_consonant =
            |last: char| base.strip_suffix(last).filter(|rest| !rest.ends_with(is_vowel));
        let hisses = ["s", "x", "z", "ch", "sh"].iter().any(|end| base.ends_with(end));
        let by_rule = match (ending, after_consonant('y'), base.strip_suffix('e')) {
            ("s", Some(rest), _) => format!("{rest}ies"),
            ("s", ..) if hisses => format!("{base}es"),
            ("ed", Some(rest), _) => format!("{rest}ied"),
            ("ing", ..) if base.ends_with("ie") => format!("{}ying", &base[..base.len() - 2]),
            ("ing", ..) if base.ends_with("ee") || base == "be" => format!("{base}ing"),
            ("ed" | "ing", _, Some(rest)) => format!("{rest}{ending}"),
            _ => format!("{base}{ending}"),
        };
        let other = match base.chars().next_back() {
            Some('o') if ending == "s" => Some(format!("{base}es")),
            Some(last) if ending != "s" && !is_vowel(last) => Some(format!("{base}{last}{ending}")),
            _ => None,
        };
        // Where both are words, as hoped and hopped are, the doubled one is this verb's.
        let is_used = |other: &String| {
            let count = self.count(other);
            count > 0 && count * 8 > self.count(&by_rule)
        };
        other.filter(is_used).unwrap_or(by_rule)
    }

    /// A verb in any form, or a phrase that starts with one, in another form.
    pub fn verb(self, verb: &str, form: VerbForm) -> String {
        if let Some((first, rest)) = verb.split_once(' ') {
            return format!("{} {rest}", self.verb(first, form));
        }
        self.inflect(self.base(verb), form)
    }

    fn base(self, verb: &str) -> String {
        match IRREGULAR.get(verb).map(Vec::as_slice) {
            Some(&[base, _, _]) => base.to_owned(),
            _ => self.without(verb, &["ed", "ing", "s"]).unwrap_or_else(|| verb.to_owned()),
        }
    }

    fn inflect(self, base: String, form: VerbForm) -> String {
        match (form, IRREGULAR.get(&*base).map(Vec::as_slice)) {
            (VerbForm::Base, _) => base,
            (VerbForm::Third, _) if base == "have" => "has".to_owned(),
            (VerbForm::Third, _) => self.with(&base, "s"),
            (VerbForm::Gerund, _) => self.with(&base, "ing"),
            (VerbForm::Past, Some(&[_, past, _])) | (VerbForm::Participle, Some(&[_, _, past])) => {
                past.to_owned()
            }
            (VerbForm::Past | VerbForm::Participle, _) => self.with(&base, "ed"),
        }
    }

    /// How often the word is a verb, judged by its past against itself: 0 if never.
    pub fn verbness(self, word: &str) -> f32 {
        let base = self.base(word.split(' ').next().unwrap_or(word));
        let as_base = self.count(&base);
        self.count(&self.inflect(base, VerbForm::Past)) as f32 / (as_base + 1) as f32
    }

    /// A noun, or a phrase that ends with one, in the singular or plural. One that English hardly
    /// uses in that number, such as *news* or *information*, stays as it is.
    pub fn noun(self, noun: &str, plural: bool) -> String {
        if let Some((rest, last)) = noun.rsplit_once(' ') {
            return format!("{rest} {}", self.noun(last, plural));
        }
        let changed =
            match (IRREGULAR.get(noun).map(Vec::as_slice), self.without(noun, &["s", "es"])) {
                _ if noun == "people" => return noun.to_owned(),
                (Some(&[one, many]), _) => return if plural { many } else { one }.to_owned(),
                (_, Some(singular)) if !plural => singular,
                (_, None) if plural => self.with(noun, "s"),
                _ => return noun.to_owned(),
            };
        let rarest = if plural { 200 } else { 4 };
        if u64::from(self.count(&changed)) * rarest > u64::from(self.count(noun)) {
            changed
        } else {
            noun.to_owned()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::VerbForm::*;
    use super::*;

    #[test]
    fn forms_follow_the_rules_and_the_counts() {
        let words = Vocabulary::from_texts([
            "stop stopped stopping hope hoped hop hopped city cities news new go goes box boxes",
        ]);
        let english = Inflector(&words);
        for (verb, form, expected) in [
            ("stopping", Past, "stopped"),
            ("hoped", Gerund, "hoping"),
            ("hop", Past, "hopped"),
            ("went", Third, "goes"),
            ("give up", Participle, "given up"),
            ("carry", Past, "carried"),
            ("die", Gerund, "dying"),
        ] {
            assert_eq!(english.verb(verb, form), expected);
        }
        for (noun, plural, expected) in [
            ("city", true, "cities"),
            ("boxes", false, "box"),
            ("school child", true, "school children"),
            ("news", false, "news"),
            ("hope", true, "hope"),
        ] {
            assert_eq!(english.noun(noun, plural), expected);
        }
    }
}
