//! The classes that a table sorts words into, and tests on them.

use rustc_hash::FxHashMap;

use super::endings::Stem;
use super::spelling::{Key, Shape, spell};

/// A bit for each class.
pub(super) type ClassSet = u128;

const BUILT_IN: [&str; 8] = ["any", "number", "day", "year", "latin", "symbol", "@more", "@bare"];
/// A listed name's words after its first.
pub(super) const MORE: ClassSet = 1 << 6;
/// A word of a listed name that stands as listed.
pub(super) const BARE: ClassSet = 1 << 7;

/// A condition such as `NOUN|PROPN&!cased`. Each clause has the classes of which the word may have
/// any, and those of which it may lack any.
#[derive(Clone, Debug)]
pub(super) struct Test(Vec<(ClassSet, ClassSet)>);

impl Test {
    #[inline]
    pub fn passes(&self, word: ClassSet) -> bool {
        self.0.iter().all(|&(has, lacks)| (word & has) | (!word & lacks) != 0)
    }

    /// A word that passes has one of these classes.
    pub fn needs(&self) -> ClassSet {
        self.0.iter().find(|&&(_, lacks)| lacks == 0).map_or(ClassSet::MAX, |&(has, _)| has)
    }
}

/// The classes of a listed string.
#[derive(Clone, Copy, Debug, Default)]
struct Listed {
    as_written: ClassSet,
    with_endings: ClassSet,
}

#[derive(Clone, Debug)]
pub(super) struct Classes {
    /// By bit.
    names: Vec<String>,
    tags: FxHashMap<Key, ClassSet>,
    words: FxHashMap<Key, Listed>,
    /// Hashed from the right, with every shorter suffix too, so that a search stops at a miss.
    suffixes: FxHashMap<Key, Listed>,
    defined: Vec<(ClassSet, Test)>,
}

impl Default for Classes {
    fn default() -> Self {
        let (tags, words, suffixes, defined) = Default::default();
        Self { names: BUILT_IN.map(String::from).into(), tags, words, suffixes, defined }
    }
}

impl Classes {
    fn bit(&self, name: &str) -> Option<u8> {
        self.names.iter().position(|known| known == name).map(|bit| bit as u8)
    }

    /// The bit of the class with this name, which is added if it is new.
    pub fn declare(&mut self, name: &str) -> Result<u8, String> {
        match self.bit(name) {
            Some(bit) => Ok(bit),
            None if self.names.len() == ClassSet::BITS as usize => {
                let limit = self.names.len() - BUILT_IN.len();
                Err(format!("a table has at most {limit} lists, definitions and tags"))
            }
            None => {
                self.names.push(name.to_owned());
                Ok(self.names.len() as u8 - 1)
            }
        }
    }

    pub fn add_entry(&mut self, entry: &str, bit: u8) {
        let (mark, text) = match entry.split_at_checked(1) {
            Some((mark @ ("/" | "=" | "-" | "~"), text)) if !text.is_empty() => (mark, text),
            _ => ("", entry),
        };
        let listed = match mark {
            "/" => return *self.tags.entry(Key::of_text(text)).or_default() |= 1 << bit,
            "-" | "~" => {
                let mut key = Key::EMPTY;
                for &letter in spell(text).iter().rev() {
                    self.suffixes.entry(key).or_default();
                    key = key.with(letter);
                }
                self.suffixes.entry(key).or_default()
            }
            _ => self.words.entry(Key::EMPTY.with_letters(&spell(text))).or_default(),
        };
        listed.as_written |= 1 << bit;
        listed.with_endings |= ClassSet::from(matches!(mark, "" | "~")) << bit;
    }

    pub fn define(&mut self, name: &str, test: &str) -> Result<(), String> {
        let (test, bit) = (self.test(test)?, self.declare(name)?);
        self.defined.push((1 << bit, test));
        Ok(())
    }

    /// A name in capitals that is not yet a class is a tag.
    pub fn test(&mut self, text: &str) -> Result<Test, String> {
        let mut clauses = Vec::new();
        for clause in text.split('&') {
            let (mut has, mut lacks) = (0, 0);
            for term in clause.split('|').map(str::trim) {
                let (name, set) =
                    term.strip_prefix('!').map_or((term, &mut has), |n| (n, &mut lacks));
                if self.bit(name).is_none() && name.starts_with(char::is_uppercase) {
                    let bit = self.declare(name)?;
                    self.add_entry(&format!("/{name}"), bit);
                }
                let unknown = || format!("no list or definition above is called {name:?}");
                *set |= 1 << self.bit(name).ok_or_else(unknown)?;
            }
            clauses.push((has, lacks));
        }
        Ok(Test(clauses))
    }

    /// The classes that a word's shape and the lists give it. Its first stem is the word itself.
    pub fn of_word(&self, shape: Shape, stems: &[Stem]) -> ClassSet {
        let mut set = match shape {
            Shape::Word => 0b000001,
            Shape::Number => 0b000011,
            Shape::Day => 0b000111,
            Shape::Year => 0b001011,
            Shape::Latin => 0b010001,
            Shape::Symbol => 0b100001,
        };
        for (nth, stem) in stems.iter().enumerate() {
            let pick =
                |found: &Listed| if nth == 0 { found.as_written } else { found.with_endings };
            set |= self.words.get(&stem.key_after(Key::EMPTY)).map_or(0, pick);
            let mut key = Key::EMPTY;
            // A suffix is less than the whole word.
            let mut letters = stem.letters();
            letters.next();
            for &letter in letters.rev() {
                key = key.with(letter);
                let Some(found) = self.suffixes.get(&key) else { break };
                set |= pick(found);
            }
        }
        set
    }

    /// Adds the classes of the tag, and then the defined ones.
    pub fn complete(&self, set: ClassSet, tag: Key) -> ClassSet {
        let set = set | self.tags.get(&tag).unwrap_or(&0);
        self.defined
            .iter()
            .fold(set, |set, (bit, test)| if test.passes(set) { set | bit } else { set })
    }
}
