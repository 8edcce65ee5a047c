//! Figures, amounts and dates, in the ways that English writes them.

use std::sync::LazyLock;

use thedal_core::{Alternative, Origin};
use thedal_nlp::{TokenKind, Word, normalize};

use super::{Reading, Rest};
use crate::{sentence, table};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const SMALL: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];
/// Powers of ten, with their names and abbreviations.
const ENGLISH_SCALES: [(i32, &str, &str); 5] = [
    (12, "trillion", "tn"),
    (9, "billion", "bn"),
    (7, "crore", "cr"),
    (6, "million", "m"),
    (5, "lakh", "l"),
];
/// The weight of another way to write the same number.
const REWRITTEN: f32 = 0.6;

static SCALES: LazyLock<Vec<(String, i32)>> = LazyLock::new(|| {
    let rows = table::rows(include_str!("../../tables/scales.txt"));
    rows.flat_map(|(power, words)| {
        words.filter_map(|word| Some((normalize(word), power.parse().ok()?)))
    })
    .collect()
});

/// Reads the date, amount or plain figure that the words start with.
pub fn read(rest: Rest) -> Reading {
    date(rest).or_else(|| amount(rest)).unwrap_or_else(|| {
        let mut ways = figure(&rest.words[0].token.normalized);
        if let Some(at) = ways.iter().position(|way| {
            is_ordinal(rest)
                && way.term.ends_with(['t', 'd', 'h'])
                && way.term.starts_with(char::is_numeric)
        }) {
            ways[at].weight = 1.0;
            ways[..=at].rotate_right(1);
        }
        Reading::new(1, vec![rest.concept(0..1, ways)])
    })
}

/// Whether an ordinal's ending follows the figure, as in 21ஆம் or 21-वीं.
fn is_ordinal(rest: Rest) -> bool {
    let ending = rest.words.iter().skip(1).take(2).find(|word| word.token.text != "-");
    let (_, mut endings) =
        table::rows(include_str!("../../tables/ordinals.txt")).next().expect("the table has a row");
    ending.is_some_and(|word| endings.any(|ending| ending == word.token.normalized))
}

fn literal(term: impl Into<String>, weight: f32) -> Alternative {
    Alternative::new(term, weight, Origin::Literal)
}

/// A figure as it is, as a word, and as an ordinal or decade, whose endings are lost in analysis.
fn figure(digits: &str) -> Vec<Alternative> {
    let mut ways = vec![literal(digits, 1.0)];
    if let Ok(value) = digits.parse::<usize>() {
        ways.extend(SMALL.get(value).map(|word| literal(*word, REWRITTEN)));
        ways.extend((value.to_string() != digits).then(|| literal(value.to_string(), 1.0)));
        let ending = match (value % 10, value / 10 % 10) {
            (1, tens) if tens != 1 => "st",
            (2, tens) if tens != 1 => "nd",
            (3, tens) if tens != 1 => "rd",
            _ => "th",
        };
        ways.extend(
            (1..=200).contains(&value).then(|| literal(format!("{value}{ending}"), REWRITTEN)),
        );
        ways.extend(
            (value % 10 == 0 && (1000..2100).contains(&value))
                .then(|| literal(format!("{value}s"), REWRITTEN)),
        );
    }
    ways
}

/// `2 करोड़` is 20 million, 20m, 2 crore or 20,000,000.
fn amount(rest: Rest) -> Option<Reading> {
    let roots = &rest.words.get(1)?.roots;
    let &(_, power) =
        SCALES.iter().find(|(word, _)| roots.iter().any(|root| root.text == *word))?;
    let digits = &rest.words[0].token.normalized;
    let number: f64 = digits.parse().ok().filter(|number| *number < 1e6)?;
    let in_units_of = |unit: i32| (number * 10f64.powi(power - unit) * 1e3).round() / 1e3;
    let mut ways = Vec::new();
    for (unit, name, short) in ENGLISH_SCALES {
        if (1.0..1000.0).contains(&in_units_of(unit)) || unit == power {
            ways.push(literal(format!("{} {name}", in_units_of(unit)), 1.0));
            ways.push(literal(format!("{}{short}", in_units_of(unit)), 1.0));
        }
    }
    ways.push(literal(in_units_of(0).to_string(), 1.0));
    ways.push(literal(digits, REWRITTEN / 2.0));
    Some(Reading::new(2, vec![rest.concept(0..2, ways)]))
}

/// `26/11/2008`, `26.11.2008` or `2008-11-26`. The day comes before the month, as in South Asia,
/// unless it cannot.
fn date(rest: Rest) -> Option<Reading> {
    let is_figure = |word: &Word| word.token.kind == TokenKind::Number;
    let (parts, words): (Vec<&str>, _) = match rest.words {
        [a, x, b, y, c, ..]
            if matches!(x.token.text, "/" | "-")
                && x.token.text == y.token.text
                && is_figure(b)
                && is_figure(c) =>
        {
            ([a, b, c].map(|word| word.token.normalized.as_str()).into(), 5)
        }
        _ => (rest.words[0].token.normalized.split('.').collect(), 1),
    };
    let (year, day, month) = match parts[..] {
        [year, month, day] | [day, month, year] if year.len() == 4 => (year, day, month),
        _ => return None,
    };
    let (day, month) = match (day.parse::<usize>().ok()?, month.parse::<usize>().ok()?) {
        (day @ 1..=31, month @ 1..=12) | (month @ 1..=12, day @ 13..=31) => (day, month),
        _ => return None,
    };
    let as_typed = literal(parts.join(if words == 1 { "." } else { " " }), REWRITTEN / 2.0);
    let name = vec![literal(MONTHS[month - 1], 1.0), as_typed];
    let concepts = [figure(&day.to_string()), name, vec![literal(year, 1.0)]];
    let mut reading = Reading::new(words, concepts.map(|ways| rest.concept(0..words, ways)).into());
    reading.gloss.english = sentence::capitalised_words(&reading.gloss.english);
    Some(reading)
}
