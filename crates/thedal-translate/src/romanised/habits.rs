//! The tables of how a language's function words and endings are typed.

use rustc_hash::FxHashMap;
use thedal_core::Language;

use crate::table;

#[derive(Debug, Default)]
pub struct Habits {
    /// Native words, by how they are typed.
    words: FxHashMap<&'static str, &'static str>,
    /// Each ending as it is typed, and in the native script.
    endings: Vec<(&'static str, &'static str)>,
}

/// A way to read a word as a foreign stem and native endings.
#[derive(Clone, Copy, Debug)]
pub struct Inflection<'a> {
    pub stem: &'a str,
    /// The last of them, which carries the case.
    pub ending: &'static str,
    pub endings: u8,
}

impl Habits {
    pub fn of(language: &Language) -> Self {
        let table = match language.tag() {
            "ta" => include_str!("../../tables/romanised/ta.txt"),
            "hi" => include_str!("../../tables/romanised/hi.txt"),
            "ne" => include_str!("../../tables/romanised/ne.txt"),
            _ => "",
        };
        let mut habits = Self::default();
        for (native, typed) in table::rows(table) {
            match native.strip_prefix('-') {
                Some(ending) => habits.endings.extend(typed.map(|typed| (typed, ending))),
                None => habits.words.extend(typed.map(|typed| (typed, native))),
            }
        }
        habits
    }

    pub fn word(&self, typed: &str) -> Option<&'static str> {
        self.words.get(typed).copied()
    }

    /// The ways to take one or two endings off a word.
    pub fn inflections<'a>(&self, typed: &'a str) -> Vec<Inflection<'a>> {
        let stripped = |typed: &'a str| {
            let stem = move |&(ending, native)| Some((typed.strip_suffix(ending)?, native));
            self.endings.iter().filter_map(stem)
        };
        let mut found = Vec::new();
        for (stem, ending) in stripped(typed) {
            found.push(Inflection { stem, ending, endings: 1 });
            found.extend(stripped(stem).map(|(stem, _)| Inflection { stem, ending, endings: 2 }));
        }
        found
    }
}

/// The stem as it stands, and without a sound that may have joined it to its ending: the v of
/// `americavil`, the second s of `bussil`, or the apostrophe of `trump'in`.
pub fn unjoined(stem: &str) -> impl Iterator<Item = &str> {
    let is_joined = match stem.as_bytes() {
        [b'v' | b'y'] | [.., b'\''] => true,
        [.., b'a' | b'e' | b'i' | b'o' | b'u' | b'y' | b'h', b'v' | b'y'] => true,
        [.., before, last] => before == last && last.is_ascii_alphabetic(),
        _ => false,
    };
    [stem].into_iter().chain(is_joined.then(|| &stem[..stem.len() - 1]))
}
