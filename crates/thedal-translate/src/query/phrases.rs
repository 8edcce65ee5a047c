use thedal_core::Origin;
use thedal_nlp::Root;

use super::word::WordTranslator;
use super::{Reading, Rest, initials};

/// A phrase's words are concepts too, so it weighs less than they do.
const WEIGHT: f32 = 0.45;
/// Only the last word of a phrase is inflected by more than this.
const MAX_OPENING_COST: f32 = 0.5;

/// The longest phrase of the lexicon that the words start with. Its last word may be inflected.
pub fn read(rest: Rest, translator: &WordTranslator) -> Option<Reading> {
    let lexicon = &translator.lexicon;
    let openings = rest.words[0].roots.iter().filter(|root| root.cost <= MAX_OPENING_COST);
    let mut openings: Vec<Root> =
        openings.filter(|root| lexicon.continues(&root.text)).cloned().collect();
    // A hyphen, or the point in an abbreviation such as ஐ.நா.
    let is_joint = |at: usize| match rest.words[at].token.text {
        "." => initials::is_syllable(&rest.words[at - 1]),
        mark => mark == "-",
    };
    let mut longest = None;
    for (last, word) in rest.words.iter().enumerate().skip(1).filter(|&(at, _)| !is_joint(at)) {
        if openings.is_empty() {
            break;
        }
        let extend = |opening: &Root| {
            let extended = word.roots.iter().map(|root| {
                Root::new([&opening.text, " ", &root.text].concat(), opening.cost + root.cost)
            });
            extended.collect::<Vec<_>>()
        };
        openings = openings.iter().flat_map(extend).collect();
        let meanings = lexicon.attested(&openings).mix();
        let mut alternatives = translator.alternatives();
        for meaning in &meanings.list {
            alternatives.add(
                meaning.english,
                meaning.probability / meanings.list[0].probability,
                Origin::Lexicon,
            );
        }
        if alternatives.strength() > 0.0 {
            let concept = rest.concept(0..last + 1, alternatives.finish()).with_weight(WEIGHT);
            longest = Some(Reading::new(last + 1, vec![concept]));
        }
        openings.retain(|opening| lexicon.continues(&opening.text));
    }
    longest
}
