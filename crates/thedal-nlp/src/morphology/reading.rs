use super::{Features, WordClass};

/// What a word is made of, and what that says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// As a dictionary would list it, [normalised](crate::normalize).
    pub root: String,
    /// The tag that was given, or else the analyser's own choice.
    pub class: WordClass,
    /// For CoNLL-U: the features as the analyser's treebank would write them.
    pub features: Features,
    /// For translation: all that the endings and auxiliaries say, in the tables' terms, whichever
    /// treebank the analyser learnt from.
    pub meaning: Features,
    /// From left to right.
    pub parts: Vec<Part>,
}

impl Reading {
    /// A word of one part, whose meaning is its features.
    pub fn new(root: impl Into<String>, class: WordClass, features: Features) -> Self {
        let root = root.into();
        let parts = vec![Part::new(&root, Role::Root, Features::default())];
        Self { root, class, meaning: features.clone(), features, parts }
    }

    /// The parts that have this role.
    pub fn parts_with(&self, role: Role) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(move |part| part.role == role)
    }

    /// The meaning of a verb together with the auxiliaries that follow it as words of their own.
    ///
    /// The last word carries tense and agreement; any may add aspect, voice, mood or negation.
    pub fn meaning_with(&self, auxiliaries: &[Self]) -> Features {
        const MARKED: [(&str, &str); 4] =
            [("Aspect", ""), ("Voice", "Act"), ("Mood", "Ind"), ("Polarity", "Pos")];
        let group = || auxiliaries.iter().rev().chain([self]).flat_map(|word| word.meaning.iter());
        let marked = group().filter(|&(name, value)| {
            MARKED.iter().any(|&(marked, plain)| name == marked && value != plain)
        });
        Features::new(marked.chain(group()))
    }
}

/// A piece of a word, without the sounds that joined it to its neighbours.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// An ending as the tables spell it; a root or auxiliary as a dictionary would.
    pub text: String,
    /// What kind of piece it is.
    pub role: Role,
    /// What this piece alone says.
    pub features: Features,
}

impl Part {
    /// A piece from its fields.
    pub fn new(text: impl Into<String>, role: Role, features: Features) -> Self {
        Self { text: text.into(), role, features }
    }
}

/// The kinds of [`Part`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Such as Nepali न- or Tamil இச்-.
    Prefix,
    /// A compound, or words run together, have several.
    Root,
    /// An inflection.
    Suffix,
    /// A verb that adds aspect, voice or mood to the one before it.
    Auxiliary,
    /// Written as part of the word, as Nepali's are.
    Postposition,
    /// Such as உம், "also". Its feature `Clitic` says which.
    Clitic,
    /// A consonant that only anticipates the next word.
    Sandhi,
}
