//! Labels for a native sentence, from its English translation and the rules.

use std::collections::BTreeSet;

use fastrand::Rng;
use thedal_nlp::spans::{LabelledSentence, Rules, Span, to_bio};
use thedal_nlp::{Token, TokenKind, tokenize};

use crate::english::{English, words};
use crate::sound::{ending_length, skeleton};

/// How often the simulated tagger finds a name, and takes another word for one.
const TAGGER_RECALL: f32 = 0.65;
const TAGGER_SLIPS: f32 = 0.02;
const OTHER_TAGS: [&str; 12] =
    ["NOUN", "NOUN", "NOUN", "NOUN", "VERB", "VERB", "ADJ", "ADV", "PRON", "DET", "ADP", "AUX"];

pub fn project(
    (native, translation): &(String, String),
    english: &English,
    common: &BTreeSet<String>,
    rules: &Rules,
    rng: &mut Rng,
) -> LabelledSentence {
    let tokens: Vec<_> = tokenize(native).collect();
    let texts: Vec<_> = tokens.iter().map(|token| token.text).collect();
    let sounds: Vec<_> = texts.iter().map(|text| skeleton(text)).collect();

    // The English name that each word spells.
    let mut names = vec![None; tokens.len()];
    for name in words(translation).filter(|word| english.is_name(word)) {
        let name_sounds = skeleton(name);
        let endings: Vec<_> = sounds.iter().map(|word| ending_length(word, &name_sounds)).collect();
        let shortest = endings.iter().flatten().min().copied();
        for at in (0..tokens.len()).filter(|&at| {
            shortest.is_some()
                && endings[at] == shortest
                && !common.contains(&tokens[at].normalized)
        }) {
            names[at] = names[at].or(Some(name));
        }
    }

    let mut spans = rules.find(&texts, &[]);
    // Personal names are often ordinary words too, so the English must confirm them.
    spans.retain(|span| {
        span.label != "PER" || names[span.words.clone()].iter().any(Option::is_some)
    });
    let mut labels = to_bio(&spans, tokens.len());
    for (at, name) in names.iter().enumerate() {
        let Some(name) = name.filter(|_| labels[at] == "O") else { continue };
        labels[at] = match name {
            _ if english.places.contains(name) => "B-LOC",
            _ if english.persons.contains(name) => "B-PER",
            _ if english.is_frequent(name) => "O",
            _ if follows_place_preposition(translation, name) => "B-LOC",
            _ => "B-PER",
        }
        .into();
    }
    for at in 1..labels.len() {
        if labels[at] == "B-PER" && labels[at - 1].ends_with("PER") {
            labels[at] = "I-PER".into();
        }
    }
    let mut sentence = LabelledSentence { labels, ..Default::default() };
    sentence.words.extend(texts.iter().map(|&text| text.to_owned()));
    sentence.tags = simulate_tags(&tokens, &sentence.spans(), rng);
    sentence
}

fn follows_place_preposition(sentence: &str, name: &str) -> bool {
    let mut pairs = words(sentence).zip(words(sentence).skip(1));
    pairs.any(|(before, word)| word == name && matches!(before, "in" | "at" | "near" | "from"))
}

/// Tags as a fallible tagger might give them. They teach how far to trust `PROPN` without tying
/// the model to the habits of any one tagger.
fn simulate_tags(tokens: &[Token], spans: &[Span], rng: &mut Rng) -> Vec<String> {
    let tag = |(at, token): (usize, &Token)| {
        let label = spans.iter().find(|span| span.words.contains(&at)).map(|span| span.label);
        match (token.kind, label) {
            (TokenKind::Symbol, _) => "PUNCT",
            (TokenKind::Number, _) => "NUM",
            (_, Some("PER" | "LOC")) if rng.f32() < TAGGER_RECALL => "PROPN",
            (_, Some("PER" | "LOC")) if rng.f32() < TAGGER_RECALL => "NOUN",
            (_, Some("ORG" | "DATE")) if rng.bool() => "PROPN",
            (_, Some("AMOUNT")) if rng.bool() => "NUM",
            _ if rng.f32() < TAGGER_SLIPS => "PROPN",
            _ => OTHER_TAGS[usize::from(rng.u8(..OTHER_TAGS.len() as u8))],
        }
    };
    tokens.iter().enumerate().map(tag).map(String::from).collect()
}
