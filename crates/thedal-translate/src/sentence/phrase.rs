//! A chunk of source words as English phrases, still in source order.

use thedal_core::{Alternative, Origin};
use thedal_nlp::morphology::Features;
use thedal_nlp::{TokenKind, Word};

use super::function_words::{self, Role};
use super::inflect::{self, Inflector, PronounForm};
use super::verb::{Agreement, Verb};
use super::{Gloss, Glossed};
use crate::glossary::is_stand_in;

/// A translation with less than this share of the best one's weight is never read out.
const PLAUSIBLE_SHARE: f32 = 0.25;
/// See [`Inflector::verbness`].
const IS_A_VERB: f32 = 0.02;

pub enum Phrase {
    Noun(Noun),
    Verb(Verb),
    /// An adverb, or anything else that needs no place of its own.
    Loose(String),
    /// *And*, *or*, or a comma.
    Joint(String),
    /// Starts a clause.
    Opener(String),
    /// Ends a reported clause.
    Quote,
    /// Punctuation that nothing moves across.
    Stop(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Case {
    /// A subject or object, as its place will show.
    #[default]
    Plain,
    Subject,
    Object,
    Owner,
    Oblique(String),
}

#[derive(Clone, Debug, Default)]
pub struct Noun {
    pub words: Vec<String>,
    pub case: Case,
    pub plural: bool,
    pub is_name: bool,
    pub is_pronoun: bool,
    pub takes_article: bool,
    /// How many words run up to its first noun, if another noun follows.
    pub first_noun: Option<usize>,
    /// The last word's plausible translations, should it have to be read as a verb.
    pub verb_options: Vec<String>,
}

impl Noun {
    pub fn as_verb(&self, english: Inflector) -> Option<String> {
        first_verb(&self.verb_options, english)
    }

    pub fn agreement(&self) -> Agreement {
        match self.words.first().map(String::as_str) {
            Some("I") => Agreement::I,
            Some("you" | "we" | "they") => Agreement::Plural,
            _ if self.plural => Agreement::Plural,
            _ => Agreement::Singular,
        }
    }

    /// Without its preposition.
    pub fn text(&self, with_article: bool, is_subject: bool) -> String {
        let form =
            if self.case == Case::Owner { PronounForm::Possessive } else { PronounForm::Object };
        let inflected = self
            .words
            .first()
            .filter(|_| self.is_pronoun && !is_subject)
            .and_then(|word| inflect::pronoun(word, form));
        let article = (with_article && self.takes_article).then_some("the");
        let rest = self.words.iter().map(String::as_str).skip(usize::from(inflected.is_some()));
        article.into_iter().chain(inflected).chain(rest).collect::<Vec<_>>().join(" ")
    }
}

fn meaning<'a>(word: &'a Word) -> Option<&'a Features> {
    word.annotation.reading.as_ref().map(|reading| &reading.meaning)
}

fn feature<'a>(word: &'a Word, name: &str) -> &'a str {
    meaning(word).and_then(|features| features.get(name)).unwrap_or_default()
}

/// The tagger's word class, or else the morphology's.
pub fn class<'a>(word: &'a Word) -> &'a str {
    let analysed = || word.annotation.reading.as_ref().map(|reading| reading.class.upos());
    word.annotation.tag.as_deref().or_else(analysed).unwrap_or_default()
}

pub fn is_verb(word: &Word) -> bool {
    matches!(class(word), "VERB" | "AUX")
}

fn is_conjugated(word: &Word) -> bool {
    ["Voice", "Aspect", "VerbForm", "Tense"].iter().any(|name| !feature(word, name).is_empty())
}

fn is_negation(word: &Word) -> bool {
    function_words::english(word, Role::Negation).is_some()
}

fn is_name(word: &Word) -> bool {
    class(word) == "PROPN" || word.annotation.is_proper_name()
}

/// The case or postposition that the word's own endings give.
fn case_of(word: &Word) -> Case {
    let post = Some(feature(word, "Post")).filter(|post| !matches!(*post, "" | "Case"));
    match (post, feature(word, "Case")) {
        (Some(post), _) => {
            Case::Oblique(inflect::preposition(post).unwrap_or_else(|| post.to_lowercase()))
        }
        (_, "Erg") => Case::Subject,
        (_, "Acc") => Case::Object,
        (_, "Gen") => Case::Owner,
        (_, case) => inflect::preposition(case).map_or(Case::Plain, Case::Oblique),
    }
}

/// The translations that may be read out, best first.
fn plausible(gloss: &Gloss) -> impl Iterator<Item = &String> {
    let is_plausible =
        |option: &&Alternative| option.weight >= gloss.options[0].weight * PLAUSIBLE_SHARE;
    gloss.options.iter().take_while(is_plausible).map(|option| &option.term)
}

fn first_verb<'a>(
    terms: impl IntoIterator<Item = &'a String>,
    english: Inflector,
) -> Option<String> {
    terms.into_iter().find(|term| english.verbness(term) >= IS_A_VERB).cloned()
}

pub struct Reader<'a> {
    pub english: Inflector<'a>,
    pub phrases: Vec<Phrase>,
}

impl Reader<'_> {
    /// Adds the phrases of one chunk, or of one word outside any.
    pub fn read(&mut self, chunk: &[Glossed]) {
        let Some(&(first, _)) = chunk.first() else { return };
        let label = first.annotation.chunk.as_ref().map(|chunk| chunk.label.as_str());
        match (label, class(first)) {
            (Some("VP"), _) | (None, "VERB" | "AUX") => self.read_verbs(chunk),
            _ if chunk.len() == 1 && self.read_lone_word(chunk[0]) => {}
            _ => self.read_nouns(chunk),
        }
    }

    /// False if the word is left to be read as a noun.
    fn read_lone_word(&mut self, (word, gloss): Glossed) -> bool {
        let listed = |role| {
            function_words::english(word, role).filter(|_| !gloss.is_phrase).map(str::to_owned)
        };
        let phrase = match word.token.text {
            _ if gloss.covered => return true,
            "," => Phrase::Joint(",".into()),
            "।" | "॥" => Phrase::Stop(".".into()),
            mark if word.token.kind == TokenKind::Symbol => Phrase::Stop(mark.into()),
            _ => {
                let phrase = (listed(Role::Conjunction).map(Phrase::Joint))
                    .or_else(|| listed(Role::Opener).map(Phrase::Opener))
                    .or_else(|| listed(Role::Quote).map(|_| Phrase::Quote))
                    .or_else(|| {
                        listed(Role::Word).or_else(|| listed(Role::Negation)).map(Phrase::Loose)
                    })
                    .or_else(|| {
                        (class(word) == "ADV" && !word.is_stop_word)
                            .then(|| Phrase::Loose(gloss.english.clone()))
                    });
                let Some(phrase) = phrase else { return false };
                phrase
            }
        };
        self.phrases.push(phrase);
        true
    }

    fn read_nouns(&mut self, chunk: &[Glossed]) {
        let mut noun = Noun { takes_article: true, ..Noun::default() };
        for (nth, &(word, gloss)) in
            chunk.iter().enumerate().filter(|(_, (_, gloss))| !gloss.covered)
        {
            let has_noun =
                !noun.words.is_empty() || matches!(self.phrases.last(), Some(Phrase::Noun(_)));
            let can_mark = word.is_stop_word
                || (has_noun
                    && !gloss.is_phrase
                    && (class(word) == "ADP" || noun.case == Case::Owner));
            if let Some(case) = marker(word).filter(|_| can_mark) {
                // A marker outside its noun's chunk still belongs to that noun.
                let marked = match self.phrases.last_mut() {
                    Some(Phrase::Noun(before)) if noun.words.is_empty() => before,
                    _ => &mut noun,
                };
                // In के बारे में, the middle word says more than the plain case after it.
                if !matches!(marked.case, Case::Oblique(_)) || feature(word, "Case").is_empty() {
                    marked.case = case;
                }
                continue;
            }
            if noun.case == Case::Owner {
                let owner =
                    std::mem::replace(&mut noun, Noun { takes_article: true, ..Noun::default() });
                self.phrases.push(Phrase::Noun(owner));
            }
            let has_noun_after = chunk[nth + 1..].iter().any(|(later, _)| later.is_content());
            self.add_word(&mut noun, (word, gloss), has_noun_after);
        }
        if !noun.words.is_empty() {
            self.phrases.push(Phrase::Noun(noun));
        }
    }

    fn add_word(&self, noun: &mut Noun, (word, gloss): Glossed, is_modifier: bool) {
        let listed = |role| function_words::english(word, role).filter(|_| word.is_stop_word);
        let (plural, case) = (feature(word, "Number") == "Plur", case_of(word));
        let determiner =
            listed(Role::Determiner).filter(|_| is_modifier || listed(Role::Pronoun).is_none());
        if let Some(english) = determiner.or_else(|| listed(Role::Word)) {
            noun.words.push(english.into());
            noun.takes_article = false;
            return;
        }
        if let Some(pronoun) = listed(Role::Pronoun) {
            noun.words.push(
                inflect::pronoun(pronoun, PronounForm::Plural)
                    .filter(|_| plural)
                    .unwrap_or(pronoun)
                    .into(),
            );
            (noun.is_pronoun, noun.takes_article) = (noun.words.len() == 1, false);
            noun.case = if is_modifier && case == Case::Plain { Case::Owner } else { case };
            return;
        }
        if word.token.kind == TokenKind::Symbol {
            noun.words.push(word.token.text.into());
        } else if !gloss.english.is_empty() {
            let by_meaning =
                gloss.options.first().is_some_and(|best| best.origin != Origin::Literal);
            if matches!(class(word), "NOUN" | "PROPN") && is_modifier && case == Case::Plain {
                noun.first_noun.get_or_insert(noun.words.len() + 1);
            }
            noun.words.push(match class(word) {
                _ if !by_meaning && !gloss.options.is_empty() => gloss.english.clone(),
                _ if gloss.english.starts_with(char::is_uppercase) => gloss.english.clone(),
                _ if is_name(word) && !is_stand_in(word) => {
                    super::capitalised_words(&gloss.english)
                }
                "NOUN" if meaning(word).is_some() => self.english.noun(&gloss.english, plural),
                _ => gloss.english.clone(),
            });
            (noun.plural, noun.is_name, noun.case) = (plural, is_name(word), case);
            noun.takes_article &= !noun.is_name
                && by_meaning
                && (class(word) == "NOUN" || (is_modifier && class(word) == "ADJ"));
            noun.verb_options =
                plausible(gloss).filter(|_| !noun.is_name && !plural).cloned().collect();
        }
    }

    /// Reads each main verb with its auxiliaries and negation.
    fn read_verbs(&mut self, chunk: &[Glossed]) {
        let negated = chunk.iter().any(|(word, _)| is_negation(word));
        let words: Vec<_> = chunk
            .iter()
            .copied()
            .filter(|(word, gloss)| !is_negation(word) && !gloss.covered)
            .collect();
        if words.is_empty() && negated {
            return self.read_verb(chunk, negated);
        }
        let is_helper = |word: &Word| match class(word) {
            "VERB" | "AUX" if function_words::english(word, Role::Light).is_some() => false,
            "AUX" | "ADP" | "PART" => word.token.native_script().is_some(),
            _ => word.is_stop_word,
        };
        let follows = |(before, _): &Glossed, (word, gloss): &Glossed| {
            let helps =
                is_helper(word) || (is_verb(word) && is_conjugated(before) && !word.is_content());
            (is_verb(before) || is_helper(before)) && helps && !gloss.is_phrase
        };
        for group in words.chunk_by(follows) {
            if is_verb(group[0].0) {
                self.read_verb(group, negated)
            } else {
                self.read_nouns(group)
            }
        }
    }

    fn read_verb(&mut self, group: &[Glossed], negated: bool) {
        let (main, gloss) = group[0];
        if function_words::english(main, Role::Quote).is_some() {
            return self.phrases.push(Phrase::Quote);
        }
        let listed = |role| {
            function_words::english(main, role).filter(|_| !gloss.is_phrase).map(str::to_owned)
        };
        let english = match listed(Role::Light) {
            Some(light) => self.take_verbal_noun().unwrap_or(light),
            None if is_negation(main) => "be".into(),
            None => (listed(Role::Verb).filter(|_| main.is_stop_word))
                .or_else(|| first_verb(plausible(gloss), self.english))
                .unwrap_or_else(|| gloss.english.clone()),
        };
        let auxiliaries = group[1..].iter().filter(|(word, _)| is_verb(word));
        let auxiliaries: Vec<_> =
            auxiliaries.filter_map(|(word, _)| word.annotation.reading.clone()).collect();
        let inflects = english == "be" || self.english.verbness(&english) > 0.0;
        let reading = main.annotation.reading.as_ref().filter(|_| inflects);
        let is_progressive = group[1..]
            .iter()
            .any(|(word, _)| function_words::english(word, Role::Progressive).is_some());
        let features = reading.map(|reading| {
            let meaning = reading.meaning_with(&auxiliaries);
            Features::new(
                is_progressive.then_some(("Aspect", "Prog")).into_iter().chain(meaning.iter()),
            )
        });
        let preposition = group[1..]
            .iter()
            .filter_map(|(word, _)| function_words::english(word, Role::Preposition))
            .next_back();
        if !english.is_empty() {
            // In Hindi, जाना makes a passive after a participle, but not alone or after a bare stem.
            let case = case_of(main);
            let can_be_passive = is_conjugated(main) && listed(Role::Verb).is_none();
            self.phrases.push(Phrase::Verb(Verb {
                english,
                features,
                negated,
                can_be_passive,
                preposition,
                case,
            }));
        }
    }

    /// The noun that a light verb turns into a verb, as in கைது செய், "arrest do".
    fn take_verbal_noun(&mut self) -> Option<String> {
        let at = self.phrases.iter().rposition(
            |phrase| !matches!(phrase, Phrase::Loose(word) if word == "not" || word == "also"),
        )?;
        let noun = match &mut self.phrases[at] {
            Phrase::Noun(noun) => noun,
            // A tagger may call that noun a verb.
            Phrase::Verb(verb) if verb.is_bare() => {
                let english = std::mem::take(&mut verb.english);
                self.phrases.remove(at);
                return Some(english);
            }
            _ => return None,
        };
        let options = std::mem::take(&mut noun.verb_options);
        let verb = first_verb(&options, self.english).filter(|_| noun.case == Case::Plain)?;
        noun.words.pop();
        if noun.words.is_empty() {
            self.phrases.remove(at);
            // "Do the plan's announcement" is "announce the plan".
            if let Some(Phrase::Noun(owner @ Noun { case: Case::Owner, .. })) =
                self.phrases[..at].last_mut()
            {
                owner.case = Case::Object;
            }
        }
        Some(verb)
    }
}

/// The case that a postposition gives the noun before it.
fn marker(word: &Word) -> Option<Case> {
    let plain =
        [(Role::Owner, Case::Owner), (Role::Subject, Case::Subject), (Role::Object, Case::Object)];
    let listed = plain.into_iter().find(|(role, _)| function_words::english(word, *role).is_some());
    listed
        .map(|(_, case)| case)
        .or_else(|| Some(Case::Oblique(function_words::english(word, Role::Preposition)?.into())))
}
