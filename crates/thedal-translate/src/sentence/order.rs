//! From verb-last order with postpositions to English order.
//!
//! A clause keeps its subject first, then has its verb, its objects, and its other phrases in
//! reverse: those nearest the verb in the source stay nearest to it.

use super::inflect::{Inflector, VerbForm};
use super::phrase::{Case, Noun, Phrase};
use super::verb::{Agreement, Link, Verb};

/// A headline's last noun reads as a participle if English uses it so this much: *trains cancelled*.
const HEADLINE_VERBNESS: f32 = 0.4;

struct Orderer<'a> {
    english: Inflector<'a>,
    /// Headlines and keywords have no verb, and get no articles.
    articles: bool,
    /// Finished English.
    done: Vec<String>,
    /// Where in `done` the sentence's clauses start.
    clauses_start: usize,
    /// The phrases that wait for their verb.
    waiting: Vec<Noun>,
    /// A clause that waits for the noun that it describes.
    relative: Option<String>,
    /// A reported clause, which waits for the verb of saying.
    reported: Option<String>,
    /// A conjunction or comma that may join two nouns.
    joint: Option<String>,
    /// The subject of the last verb, if the next one shares it.
    shared_subject: Option<Agreement>,
}

pub fn arrange(phrases: Vec<Phrase>, english: Inflector) -> Vec<String> {
    let articles =
        phrases.iter().any(|phrase| matches!(phrase, Phrase::Verb(verb) if !verb.is_bare() && verb.link() != Link::Chained));
    let (done, waiting, relative, reported, joint, shared_subject) = Default::default();
    let mut orderer = Orderer {
        english,
        articles,
        done,
        clauses_start: 0,
        waiting,
        relative,
        reported,
        joint,
        shared_subject,
    };
    phrases.into_iter().for_each(|phrase| orderer.take(phrase));
    orderer.flush();
    orderer.done
}

/// Finished words that move as one.
fn block(text: String, case: Case) -> Noun {
    Noun { words: vec![text], case, ..Noun::default() }
}

impl Orderer<'_> {
    fn take(&mut self, phrase: Phrase) {
        match phrase {
            Phrase::Noun(noun) => self.take_noun(noun),
            Phrase::Verb(verb) => self.take_verb(&verb),
            Phrase::Loose(word) => self.waiting.push(block(word, Case::Oblique(String::new()))),
            Phrase::Joint(word) if self.waiting.is_empty() => {
                if !self.done.last().is_some_and(|last| last == "," || last == "and") {
                    self.done.push(word);
                }
            }
            Phrase::Joint(word) => self.joint = Some(word),
            Phrase::Opener(word) => self.done.push(word),
            Phrase::Quote => {
                let start = self.clauses_start;
                self.flush();
                self.reported = Some(self.done.split_off(start).join(" "));
                self.clauses_start = start;
            }
            Phrase::Stop(mark) => {
                self.flush();
                self.done.push(mark);
                self.clauses_start = self.done.len();
            }
        }
    }

    fn take_noun(&mut self, mut noun: Noun) {
        let joint = self.joint.take();
        let joins = |before: &mut Noun| {
            if joint.is_some() { before.case == Case::Plain } else { before.case == Case::Owner }
        };
        if let Some(before) = self.waiting.pop_if(joins) {
            let first = before.text(self.articles, joint.is_some());
            match joint {
                Some(joint) => {
                    noun.words = vec![first, joint, noun.text(false, true)];
                    (noun.plural, noun.takes_article) = (true, false);
                }
                None if before.is_pronoun || before.is_name => {
                    noun.words.insert(0, if before.is_pronoun { first } else { first + "'s" });
                    noun.takes_article = false;
                }
                None => {
                    noun.words.extend(["of".into(), first]);
                    noun.verb_options.clear();
                }
            }
            (noun.is_pronoun, noun.first_noun) = (false, None);
        }
        noun.words.extend(self.relative.take_if(|_| noun.case != Case::Owner));
        self.waiting.push(noun);
    }

    fn take_verb(&mut self, verb: &Verb) {
        self.joint = None;
        let link = verb.link();
        if matches!(link, Link::Main | Link::Chained)
            && !verb.negated
            && !self.articles
            && self.waiting.iter().any(|noun| noun.case == Case::Plain)
        {
            // A headline's verb has no ending.
            return self
                .waiting
                .push(block(self.english.verb(&verb.english, VerbForm::Participle), Case::Plain));
        }
        if link == Link::Main
            && verb.implied_subject().is_none_or(|subject| !matches!(subject, "I" | "we" | "you"))
        {
            self.free_subject();
        }
        let subject_at = (self.waiting.iter().position(|noun| noun.case == Case::Subject))
            .or_else(|| self.waiting.iter().position(|noun| noun.case == Case::Plain));
        if matches!(link, Link::Embedded | Link::Relative) {
            return self.take_dependent_verb(verb, subject_at);
        }

        let shared = self.shared_subject.take();
        let stated =
            subject_at.filter(|&at| shared.is_none() || self.waiting[at].case == Case::Subject);
        let implied = verb.implied_subject().filter(|_| shared.is_none());
        // With "I" or "you" in the verb's ending, a plain noun is its object.
        let stated = stated.filter(|&at| {
            !matches!(implied, Some("I" | "we" | "you")) || self.waiting[at].is_pronoun
        });
        let subject = stated
            .map(|at| self.waiting.remove(at))
            .or_else(|| implied.map(|word| block(word.into(), Case::Subject)));
        let agreement =
            subject.as_ref().map(Noun::agreement).or(shared).unwrap_or(Agreement::Singular);
        let rest = std::mem::take(&mut self.waiting);

        if let Link::Opened(opener) = &link {
            self.done.push(opener.clone());
        }
        self.done.extend(subject.map(|subject| subject.text(self.articles, true)));
        self.done.push(self.predicate(verb, agreement, rest));
        self.done.extend(self.relative.take());
        self.done.extend(self.reported.take().map(|clause| format!("that {clause}")));
        match link {
            Link::Opened(_) => self.done.push(",".into()),
            Link::Chained => {
                self.done.push("and".into());
                self.shared_subject = Some(agreement);
            }
            _ => {}
        }
    }

    /// An infinitive, gerund or participle takes the phrases after the sentence's subject, or a
    /// lone noun.
    fn take_dependent_verb(&mut self, verb: &Verb, subject_at: Option<usize>) {
        let start = subject_at.filter(|_| self.waiting.len() > 1).map_or(0, |at| at + 1);
        let mut own = self.waiting.split_off(start);
        if verb.link() == Link::Embedded {
            let clause = self.predicate(verb, Agreement::Singular, own);
            let case =
                if verb.is_gerund() { verb.case.clone() } else { Case::Oblique(String::new()) };
            return self.waiting.push(block(clause, case));
        }
        // "Kumar wrote letter" is the letter that Kumar wrote.
        let acts = |noun: &Noun| {
            noun.case == Case::Subject
                || (noun.case == Case::Plain && (noun.is_name || noun.is_pronoun))
        };
        let subject = own.iter().position(acts).map(|at| own.remove(at));
        let clause = self.predicate(
            verb,
            subject.as_ref().map_or(Agreement::Singular, Noun::agreement),
            own,
        );
        let subject = subject.map(|subject| subject.text(self.articles, true)).unwrap_or_default();
        self.done.extend(self.relative.replace(format!("that {subject} {clause}")));
    }

    /// A bare subject looks like a modifier of the next noun, and may have been chunked with it.
    fn free_subject(&mut self) {
        let has_subject = self.shared_subject.is_some()
            || self.waiting.iter().any(|noun| matches!(noun.case, Case::Plain | Case::Subject));
        if let Some(first) = self.waiting.first_mut().filter(|_| !has_subject)
            && let Some(length) =
                first.first_noun.take().filter(|&length| length < first.words.len())
        {
            let subject = Noun {
                words: first.words.drain(..length).collect(),
                takes_article: first.takes_article,
                ..Noun::default()
            };
            self.waiting.insert(0, subject);
        }
    }

    fn predicate(&self, verb: &Verb, subject: Agreement, phrases: Vec<Noun>) -> String {
        let words: Vec<_> = [verb.render(self.english, subject)]
            .into_iter()
            .chain(self.complements(phrases))
            .collect();
        words.join(" ")
    }

    fn complements(&self, phrases: Vec<Noun>) -> impl Iterator<Item = String> {
        let (obliques, objects): (Vec<_>, Vec<_>) = phrases
            .into_iter()
            .partition(|noun| matches!(noun.case, Case::Oblique(_) | Case::Owner));
        objects.into_iter().chain(obliques.into_iter().rev()).map(|noun| match &noun.case {
            Case::Oblique(preposition) => {
                format!("{preposition} {}", noun.text(self.articles, false))
            }
            Case::Owner if noun.is_name => noun.text(false, false) + "'s",
            Case::Owner if !noun.is_pronoun => format!("of {}", noun.text(self.articles, false)),
            _ => noun.text(self.articles, !self.articles),
        })
    }

    /// Writes out what has found no verb.
    fn flush(&mut self) {
        if let [_, .., last] = &mut self.waiting[..]
            && let (Case::Plain, [_]) = (&last.case, &last.words[..])
            && let Some(verb) = &last.as_verb(self.english)
            && self.english.verbness(verb) >= HEADLINE_VERBNESS
        {
            *last = block(self.english.verb(verb, VerbForm::Participle), Case::Plain);
        }
        let waiting = std::mem::take(&mut self.waiting);
        let words: Vec<_> = self.complements(waiting).collect();
        self.done.extend(
            words
                .into_iter()
                .chain(self.relative.take())
                .chain(self.reported.take())
                .chain(self.joint.take()),
        );
        if self.shared_subject.take().is_some() {
            self.done.pop_if(|last| last == "and");
        }
    }
}
