//! What a word's tag, morphology, name and senses say about its translation.

use thedal_core::{Alternative, Origin};
use thedal_nlp::{Annotation, Root, Word};

use super::alternatives::Alternatives;
use crate::Meaning;
use crate::lexicon::{Meanings, same_stem};
use crate::sentence::Gloss;

/// The most that the chosen root costs, and what is added to the others.
const CHOSEN_ROOT_COST: f32 = 0.2;
const OTHER_ROOT_COST: f32 = 0.3;
const NAME_ODDS: f32 = 4.0;
const VERB_WEIGHT: f32 = 0.9;
/// The weight of a certain sense's first English word.
const SENSE_WEIGHT: f32 = 0.9;
/// A sound that has this share of the word's translations is a meaning too.
const SUPPORTED_SHARE: f32 = 0.15;
/// How much a sure meaning takes from a mere sound, in a sentence.
const NAME_DOUBT: f32 = 0.5;
const COMMON_WORD_DOUBT: f32 = 0.95;
/// With no alternative this strong, a word is spelt by ear.
const LEAST_READ_OUT: f32 = 0.12;
/// A phrase that holds the best word needs this share of its weight to be read out instead.
const FULLER_SHARE: f32 = 0.25;

/// The tables' candidate roots, with the one that morphology chose ahead of the others.
pub fn roots(word: &Word) -> Vec<Root> {
    let mut roots = word.roots.clone();
    if let (Some(reading), [_, others @ ..]) = (&word.annotation.reading, &mut roots[..]) {
        others.iter_mut().for_each(|root| root.cost += OTHER_ROOT_COST);
        match roots.iter_mut().find(|root| root.text == reading.root) {
            Some(chosen) => chosen.cost = chosen.cost.min(CHOSEN_ROOT_COST),
            None => roots.push(Root::new(&reading.root, CHOSEN_ROOT_COST + OTHER_ROOT_COST)),
        }
        roots[1..].sort_by(|a, b| a.cost.total_cmp(&b.cost));
    }
    roots
}

/// How much likelier the word is to be found by sound than a word that nothing is known of.
pub fn name_odds(annotation: &Annotation) -> f32 {
    if annotation.is_proper_name() { NAME_ODDS } else { 1.0 }
}

/// How much the word matters: translators choose verbs and adverbs more freely than nouns.
pub fn weight(annotation: &Annotation) -> f32 {
    match annotation.tag.as_deref() {
        Some("VERB" | "AUX" | "ADV" | "ADP") => VERB_WEIGHT,
        _ => 1.0,
    }
}

/// Weights each sense's English by how it compares with the likeliest sense.
pub fn apply_senses(annotation: &Annotation, alternatives: &mut Alternatives) {
    let Some(&(_, best)) = annotation.senses.first() else { return };
    for (sense, probability) in annotation.senses.iter().rev() {
        let share = probability / best;
        sense.english.iter().for_each(|english| alternatives.scale(english, share.sqrt()));
        for (english, rank) in sense.english.iter().zip(1..=u8::MAX) {
            alternatives.add(
                english,
                SENSE_WEIGHT * probability / f32::from(rank).powi(2),
                Origin::Lexicon,
            );
        }
    }
}

/// Puts first the alternative to read out. A search loses little by a wrong sound, but a sentence
/// should not spell by ear a common word whose meaning is known, nor guess at an unknown name.
pub fn choose_gloss(annotation: &Annotation, meanings: &Meanings, gloss: &mut Gloss) {
    let is_name = annotation.is_proper_name();
    let is_meaning = |option: &Alternative| {
        let supported = |meaning: &Meaning| {
            meaning.probability > SUPPORTED_SHARE && same_stem(meaning.english, &option.term)
        };
        option.origin != Origin::Sound || meanings.list.iter().any(supported)
    };
    let doubt = meanings.confidence * if is_name { NAME_DOUBT } else { COMMON_WORD_DOUBT };
    gloss
        .options
        .iter_mut()
        .filter(|option| !is_meaning(option))
        .for_each(|option| option.weight *= 1.0 - doubt);
    gloss.options.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    if gloss.options.first().is_some_and(|best| best.weight < LEAST_READ_OUT) {
        gloss.options.clear();
    }
    // Alignment also credits each word of "heavy rain" alone, which may put one of them first.
    let is_fuller = |option: &Alternative| {
        let best = &gloss.options[0];
        option.weight >= best.weight * FULLER_SHARE
            && option.term.contains(' ')
            && option.term.split(' ').any(|word| same_stem(word, &best.term))
    };
    if let Some(at) = gloss.options.iter().position(is_fuller) {
        gloss.options[..=at].rotate_right(1);
    }
    gloss.english = gloss.options.first().map(|best| best.term.clone()).unwrap_or_default();
}
