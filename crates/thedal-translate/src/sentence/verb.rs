//! A verb's features as an English verb group: *has not been arrested*.

use thedal_nlp::morphology::Features;

use super::inflect::{Inflector, VerbForm};
use super::phrase::Case;

/// How a verb relates to the rest of its sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    Main,
    /// Its clause goes first, opened by this word: *if*, *when*.
    Opened(String),
    /// Joined to the next verb by *and*.
    Chained,
    /// Describes the next noun.
    Relative,
    /// An infinitive or gerund, which stands where a noun might.
    Embedded,
}

#[derive(Clone, Debug)]
pub struct Verb {
    pub english: String,
    /// None leaves the English as it is.
    pub features: Option<Features>,
    pub negated: bool,
    /// Whether a passive that the features claim is one.
    pub can_be_passive: bool,
    /// What a postposition after it means.
    pub preposition: Option<&'static str>,
    /// A gerund's case.
    pub case: Case,
}

impl Verb {
    fn get(&self, name: &str) -> &str {
        self.features.as_ref().and_then(|features| features.get(name)).unwrap_or_default()
    }

    pub fn is_gerund(&self) -> bool {
        matches!(self.get("VerbForm"), "Ger" | "Vnoun")
    }

    /// Whether it has no ending that says anything.
    pub fn is_bare(&self) -> bool {
        ["Tense", "Aspect", "Voice"].iter().all(|name| matches!(self.get(name), "" | "Act"))
            && matches!(
                (self.get("VerbForm"), self.get("Mood"), self.get("Number")),
                ("" | "Fin", "" | "Imp", "" | "Sing")
            )
    }

    pub fn link(&self) -> Link {
        match (self.get("VerbForm"), self.get("Post")) {
            _ if self.get("Mood") == "Cnd" => Link::Opened("if".into()),
            ("Conv", "") => Link::Chained,
            ("Conv", post) => Link::Opened(post.to_lowercase()),
            ("Part", _) => Link::Relative,
            ("Inf" | "Ger" | "Vnoun", _) if self.get("Mood").is_empty() => Link::Embedded,
            _ => Link::Main,
        }
    }

    /// The subject that the verb's ending implies.
    pub fn implied_subject(&self) -> Option<&'static str> {
        match (self.get("Person"), self.get("Number"), self.get("Gender")) {
            _ if self.get("Mood") == "Imp" => None,
            ("1", "Plur", _) => Some("we"),
            ("1", ..) => Some("I"),
            ("2", ..) => Some("you"),
            ("3", "Plur", "Com") => Some("they"),
            ("3", _, "Masc" | "Com") => Some("he"),
            ("3", _, "Fem") => Some("she"),
            _ => None,
        }
    }

    /// The verb group, agreeing with a subject that is `I`, plural, or neither.
    pub fn render(&self, english: Inflector, subject: Agreement) -> String {
        let negated = self.negated || self.get("Polarity") == "Neg";
        if self.features.is_none() {
            return format!("{}{}", if negated { "not " } else { "" }, self.english);
        }
        let (tense, aspect, link) = (self.get("Tense"), self.get("Aspect"), self.link());
        // In के लिए, "for", English has only its infinitive.
        let preposition = self.preposition.filter(|word| link == Link::Embedded && *word != "for");
        // Each auxiliary sets the form of the next verb.
        let mut chain: Vec<(&str, VerbForm)> = Vec::new();
        let modal = match (self.get("Mood"), tense) {
            _ if link == Link::Embedded => {
                (self.get("VerbForm") == "Inf" && preposition.is_none()).then_some("to")
            }
            ("Nec", _) => Some("must"),
            ("Pot", "Past") => Some("could"),
            ("Pot", _) => Some("can"),
            ("Opt", _) => Some("may"),
            (_, "Fut") if link == Link::Main => Some("will"),
            _ => None,
        };
        chain.extend(modal.map(|modal| (modal, VerbForm::Base)));
        chain.extend(
            (aspect == "Perf" && matches!(tense, "Pres" | "Past"))
                .then_some(("have", VerbForm::Participle)),
        );
        chain.extend((aspect == "Prog").then_some(("be", VerbForm::Gerund)));
        chain.extend(
            (self.get("Voice") == "Pass" && self.can_be_passive)
                .then_some(("be", VerbForm::Participle)),
        );
        if negated && chain.is_empty() && self.english != "be" && link != Link::Embedded {
            chain.push(("do", VerbForm::Base));
        }
        chain.push((&self.english, VerbForm::Base));

        let is_past = tense == "Past"
            || (tense.is_empty() && (aspect == "Perf" || self.get("VerbForm") == "Conv"));
        let mut form = match subject {
            _ if link == Link::Embedded => VerbForm::Gerund,
            _ if is_past => VerbForm::Past,
            Agreement::Singular if self.get("Mood") != "Imp" => VerbForm::Third,
            _ => VerbForm::Base,
        };
        let mut words = Vec::new();
        for (nth, (verb, next_form)) in chain.into_iter().enumerate() {
            words.push(match (verb, form, subject) {
                _ if nth == 0 && modal.is_some() => verb.to_owned(),
                ("be", VerbForm::Past, Agreement::Plural) => "were".into(),
                ("be", VerbForm::Past, _) => "was".into(),
                ("be", VerbForm::Participle, _) => "been".into(),
                ("be", VerbForm::Third, _) => "is".into(),
                ("be", VerbForm::Base, Agreement::Plural) if nth == 0 => "are".into(),
                ("be", VerbForm::Base, Agreement::I) if nth == 0 => "am".into(),
                _ => english.verb(verb, form),
            });
            form = next_form;
        }
        if negated {
            words.insert(usize::from(link != Link::Embedded), "not".into());
        }
        preposition.into_iter().map(str::to_owned).chain(words).collect::<Vec<_>>().join(" ")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agreement {
    I,
    Singular,
    Plural,
}

#[cfg(test)]
mod tests {
    use thedal_core::Vocabulary;

    use super::*;

    #[test]
    fn features_become_a_verb_group() {
        let words = Vocabulary::default();
        for (features, subject, expected) in [
            ("Tense=Past", Agreement::Singular, "wrote"),
            ("Tense=Pres", Agreement::Singular, "writes"),
            ("Tense=Pres|Aspect=Prog", Agreement::I, "am writing"),
            ("Tense=Past|Polarity=Neg", Agreement::Plural, "did not write"),
            ("Tense=Past|Voice=Pass", Agreement::Plural, "were written"),
            (
                "Tense=Pres|Aspect=Perf|Voice=Pass|Polarity=Neg",
                Agreement::Singular,
                "has not been written",
            ),
            ("Tense=Fut|Voice=Pass", Agreement::Plural, "will be written"),
            ("Mood=Nec", Agreement::Singular, "must write"),
            ("VerbForm=Inf", Agreement::Singular, "to write"),
            ("VerbForm=Ger|Tense=Fut|Polarity=Neg", Agreement::Singular, "not writing"),
        ] {
            let features =
                Some(Features::new(features.split('|').filter_map(|pair| pair.split_once('='))));
            let verb = Verb {
                english: "write".into(),
                features,
                negated: false,
                can_be_passive: true,
                preposition: None,
                case: Case::Plain,
            };
            assert_eq!(verb.render(Inflector(&words), subject), expected);
        }
    }
}
