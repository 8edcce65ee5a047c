use super::spelling::{Key, spell};

/// A table of many lines could otherwise make very many.
const MAX_STEMS: usize = 16;
/// The fewest letters that an ending leaves.
const SHORTEST: usize = 3;

/// What is left of a word without some endings, and the letters that these had replaced.
#[derive(Clone, Copy)]
pub(super) struct Stem<'a> {
    kept: &'a [char],
    restored: &'a [char],
}

impl<'a> Stem<'a> {
    pub fn whole(word: &'a [char]) -> Self {
        Self { kept: word, restored: &[] }
    }

    pub fn letters(self) -> impl DoubleEndedIterator<Item = &'a char> {
        self.kept.iter().chain(self.restored)
    }

    pub fn key_after(self, key: Key) -> Key {
        key.with_letters(self.kept).with_letters(self.restored)
    }
}

#[derive(Clone, Debug)]
struct Ending {
    last: char,
    letters: Vec<char>,
    restored: Vec<char>,
}

/// The endings that a listed word may carry, in layers from the outermost.
#[derive(Clone, Debug, Default)]
pub(super) struct Endings(Vec<Vec<Ending>>);

impl Endings {
    pub fn add_layer(&mut self, row: &str) -> Result<(), String> {
        let parse = |entry: &str| {
            let (ending, restored) = entry.split_once('>').unwrap_or((entry, ""));
            let letters = spell(ending);
            let last = *letters.last().ok_or(format!("{entry:?} has no ending"))?;
            Ok(Ending { last, letters, restored: spell(restored) })
        };
        self.0.push(row.split_whitespace().map(parse).collect::<Result<_, String>>()?);
        Ok(())
    }

    /// Appends the word itself, and then its stems.
    pub fn add_stems<'a>(&'a self, word: &'a [char], stems: &mut Vec<Stem<'a>>) {
        let first = stems.len();
        stems.push(Stem::whole(word));
        for layer in &self.0 {
            for at in first..stems.len() {
                let Stem { kept: word @ &[.., last], restored: [] } = stems[at] else { continue };
                for ending in layer.iter().filter(|ending| ending.last == last) {
                    if word.len() >= ending.letters.len() + SHORTEST
                        && ending.letters.iter().rev().zip(word.iter().rev()).all(|(a, b)| a == b)
                        && stems.len() - first < MAX_STEMS
                    {
                        let kept = &word[..word.len() - ending.letters.len()];
                        stems.push(Stem { kept, restored: &ending.restored });
                    }
                }
            }
        }
    }
}
