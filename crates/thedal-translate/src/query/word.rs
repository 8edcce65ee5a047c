//! Weighs what one native word may mean against what it sounds like.

use thedal_core::{Origin, Vocabulary, english};
use thedal_nlp::Root;

use super::alternatives::Alternatives;
use super::{Reading, Rest, initials};
use crate::SoundMatch;
use crate::lexicon::Meanings;
use crate::models::LanguageModels;
use crate::tune::p;

pub struct WordTranslator<'a> {
    pub models: LanguageModels<'a>,
    /// The collection's words, if there is a collection.
    pub collection: Option<&'a Vocabulary>,
    /// What sounds are matched against.
    pub vocabulary: &'a Vocabulary,
}

impl<'a> WordTranslator<'a> {
    pub fn new(models: LanguageModels<'a>, collection: Option<&'a Vocabulary>) -> Self {
        Self {
            vocabulary: collection.unwrap_or(models.lexicon.english_vocabulary()),
            models,
            collection,
        }
    }

    /// Translates the first word, whole and, if that is unconvincing, as two words run together.
    pub fn read(&self, rest: Rest) -> Reading {
        let roots = &rest.words[0].roots;
        let Some(word) = roots.first() else { return Reading::new(1, Vec::new()) };
        let meanings = self.models.lexicon.meanings(roots);
        let sounds = if meanings.confidence < p("skip_sound", 0.9) {
            self.sounds(roots)
        } else {
            Vec::new()
        };
        let certainty = certainty(&meanings, &sounds);
        let whole = rest.concept(0..1, self.weigh(&meanings, &sounds).finish());

        let parts = (certainty < p("split_below", 0.5)).then(|| self.split(&word.text)).flatten();
        let mut reading = match parts
            .filter(|(split_certainty, _)| *split_certainty > certainty * p("split_margin", 0.8))
        {
            Some((split_certainty, parts)) => {
                let weight = p("split_weight", 0.6) * split_certainty.powf(p("split_power", 0.5));
                let parts = parts.map(|part| rest.concept(0..1, part.finish()).with_weight(weight));
                let mut reading = Reading::new(1, parts.into());
                if !whole.alternatives.is_empty() {
                    reading.concepts.push(whole.with_weight(p("split_whole", 0.8)));
                }
                reading
            }
            None => Reading::new(1, vec![whole]),
        };
        if reading.english.is_empty() {
            reading.english = match meanings.list.first() {
                Some(best) => best.english.to_owned(),
                None => self.models.transliterator.transliterate(&word.text),
            };
        }
        reading
    }

    /// The words that the likelier roots sound like, each once, with its odds.
    fn sounds(&self, roots: &[Root]) -> Vec<(String, f32)> {
        let likely = roots
            .iter()
            .take(p("sound_roots", 5.0) as usize)
            .take_while(|root| root.cost <= p("sound_root_cost", 2.0));
        let roots = &roots[..likely.count()];
        let mut matches = self.models.transliterator.sound_matches(roots, self.vocabulary);
        matches.extend(initials::run_together(roots, self.vocabulary));
        let mut odds: Vec<(String, f32)> = Vec::new();
        for SoundMatch { english, root, log_odds } in matches {
            let cost = roots.get(root).map_or(0.0, |root| root.cost);
            let value =
                ((log_odds - p("sound_cost", 1.5) * cost) * p("sound_heat", 1.0)).min(30.0).exp();
            match odds.iter_mut().find(|(known, _)| *known == english) {
                Some((_, known)) => *known = known.max(value),
                None if english::is_stop_word(&english) => {}
                None => odds.push((english, value)),
            }
        }
        odds
    }

    fn weigh(&self, meanings: &Meanings, sounds: &[(String, f32)]) -> Alternatives<'a> {
        let mut alternatives = Alternatives::new(self.collection);
        let by_sound: f32 = sounds.iter().map(|(_, odds)| odds).sum();
        let by_meaning = (p("meaning_odds", 4.0) * meanings.confidence).exp();
        let all = by_sound + by_meaning;
        for (english, odds) in sounds {
            alternatives.add(english, (odds / all).powf(p("sound_power", 0.8)), Origin::Sound);
        }
        let best = meanings.list.first().map_or(1.0, |best| best.probability);
        let trust = meanings.confidence.powf(p("confidence_power", 0.5))
            * best.powf(p("best_power", 0.4))
            * (1.0 - p("sound_wins", 0.5) * by_sound / all);
        for meaning in meanings.list.iter().take(20) {
            let weight = trust * (meaning.probability / best).powf(p("meaning_power", 0.8));
            alternatives.add(meaning.english, weight, Origin::Lexicon);
        }
        alternatives
    }

    /// The most convincing way to read the word as two, and how convincing it is.
    fn split(&self, word: &str) -> Option<(f32, [Alternatives<'a>; 2])> {
        let (grammar, lexicon) = (&self.models.grammar, self.models.lexicon);
        let splits = grammar.splits(word);
        let heads: Vec<_> = splits.iter().map(|split| Root::new(&split.head, 0.0)).collect();
        let head_sounds = self.models.transliterator.sound_matches(&heads, self.vocabulary);
        let mut best: Option<(f32, [Alternatives; 2])> = None;
        for (nth, split) in splits.iter().enumerate() {
            let to_beat = best.as_ref().map_or(p("split_least", 0.1), |(certainty, _)| *certainty);
            // Short strings are words by chance.
            let length = |part: &str| {
                (thedal_nlp::letters::spell_out(part).len() as f32 / p("part_length", 6.0))
                    .min(1.0)
                    .powf(p("part_power", 1.5))
            };
            let mut head_roots = grammar.roots(&split.head);
            head_roots.retain(|root| root.cost <= p("head_cost", 0.7));
            let head_meanings = lexicon.attested_meanings(&head_roots);
            let sounds = head_sounds.iter().filter(|found| found.root == nth);
            let sounds: Vec<_> = sounds
                .map(|found| (found.english.clone(), found.log_odds.min(30.0).exp()))
                .collect();
            let head = certainty(&head_meanings, &sounds) * length(&split.head);
            if head * length(&split.tail) <= to_beat {
                continue;
            }
            let tail_roots = grammar.roots(&split.tail);
            let (tail_meanings, tail_sounds) =
                (lexicon.attested_meanings(&tail_roots), self.sounds(&tail_roots));
            let both = head * certainty(&tail_meanings, &tail_sounds) * length(&split.tail);
            if both > to_beat {
                best = Some((
                    both,
                    [self.weigh(&head_meanings, &sounds), self.weigh(&tail_meanings, &tail_sounds)],
                ));
            }
        }
        best
    }
}

/// How sure it is that the word has been recognised, one way or the other.
fn certainty(meanings: &Meanings, sounds: &[(String, f32)]) -> f32 {
    let odds = sounds.iter().map(|&(_, odds)| odds).fold(0.0, f32::max);
    meanings.confidence.max(odds / (odds + p("sure_odds", 10.0)))
}
