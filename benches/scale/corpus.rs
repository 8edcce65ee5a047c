//! Any number of documents, made from the sentences of a small collection.
//!
//! A document keeps to a topic: its sentences come from one story, and from others that share that
//! story's rarer words. Its vocabulary grows as a real collection's does, because some of its rare
//! words are replaced throughout by coined ones, whose frequencies follow a power law.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};
use thedal::Document;
use thedal::core::english;

/// A word in no more stories than this is rare, and may be replaced.
const RARE: usize = 3;
/// A word in no more than one of this many stories links those of one topic.
const TOPICAL: usize = 50;
const REPLACED_SHARE: f64 = 0.5;
/// The coined word of rank r is drawn in proportion to (r + SHIFT) to the power of -1 - TAIL.
const SHIFT: f64 = 30_000.0;
const TAIL: f64 = 0.55;

pub struct Generator<'a> {
    /// Each story's sentences.
    stories: Vec<Vec<&'a str>>,
    /// Each story's topical words.
    links: Vec<Vec<&'a str>>,
    stories_with: FxHashMap<&'a str, Vec<usize>>,
    rare: Vec<&'a str>,
    is_rare: FxHashSet<&'a str>,
}

impl<'a> Generator<'a> {
    pub fn new(documents: &'a [Document]) -> Result<Self> {
        let sentences = |document: &'a Document| -> Vec<_> {
            let sentences = document.text.lines().flat_map(|line| line.split_inclusive(". "));
            sentences.map(str::trim).filter(|sentence| !sentence.is_empty()).collect()
        };
        let stories: Vec<_> = documents.iter().map(sentences).filter(|it| !it.is_empty()).collect();
        let mut stories_with: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (nth, story) in stories.iter().enumerate() {
            for word in story.iter().flat_map(|sentence| words(sentence)) {
                let stories = stories_with.entry(word).or_default();
                stories.extend(Some(nth).filter(|nth| stories.last() != Some(nth)));
            }
        }
        let topical = 2..=(stories.len() / TOPICAL).max(RARE);
        let links = |story: &Vec<&'a str>| {
            let words = story.iter().flat_map(|sentence| words(sentence));
            words.filter(|word| topical.contains(&stories_with[word].len())).collect()
        };
        let links = stories.iter().map(links).collect();
        let mut rare: Vec<_> = (stories_with.iter())
            .filter(|(word, stories)| stories.len() <= RARE && word.len() >= 5)
            .map(|(&word, _)| word)
            .filter(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic()))
            .collect();
        rare.sort_unstable();
        ensure!(!rare.is_empty(), "the collection has no rare words to coin others from");
        Ok(Self { stories, links, stories_with, is_rare: rare.iter().copied().collect(), rare })
    }

    /// Writes JSON Lines. A smaller corpus is the start of a larger one.
    pub fn write(&self, count: usize, path: &Path) -> Result<()> {
        let unfinished = path.with_extension("unfinished");
        let (mut file, mut rng) = (BufWriter::new(File::create(&unfinished)?), Rng::with_seed(1));
        for nth in 0..count {
            let document =
                serde_json::json!({ "id": format!("g{nth}"), "text": self.text(&mut rng) });
            serde_json::to_writer(&mut file, &document)?;
            writeln!(file)?;
        }
        file.flush()?;
        Ok(std::fs::rename(unfinished, path)?)
    }

    fn text(&self, rng: &mut Rng) -> String {
        let story = rng.usize(..self.stories.len());
        let (mut text, mut replacements) = (String::new(), FxHashMap::default());
        for _ in 0..rng.usize(4..=16) {
            let link = rng.choice(&self.links[story]).filter(|_| rng.f64() < 0.7);
            let source = link.and_then(|word| rng.choice(&self.stories_with[word]));
            let sentences = &self.stories[*source.unwrap_or(&story)];
            let (sentence, mut at) = (sentences[rng.usize(..sentences.len())], 0);
            for span in english::words(sentence) {
                let word = &sentence[span.clone()];
                if word.len() < 5 || !self.is_rare.contains(word) {
                    continue;
                }
                let coin = || (rng.f64() < REPLACED_SHARE).then(|| self.coin(word, rng));
                if let Some(coined) = replacements.entry(word).or_insert_with(coin) {
                    text.extend([&sentence[at..span.start], coined]);
                    at = span.end;
                }
            }
            text.extend([&sentence[at..], " "]);
        }
        text
    }

    /// The start of one rare word and the end of another, so that it sounds like a real word.
    fn coin(&self, like: &str, rng: &mut Rng) -> String {
        let rank = SHIFT * (1.0 - rng.f64()).powf(-1.0 / TAIL);
        let mut rng = Rng::with_seed(rank as u64);
        let [start, end] = [(); 2].map(|()| self.rare[rng.usize(..self.rare.len())]);
        let mut word = [&start[..rng.usize(3..=5)], &end[end.len() - rng.usize(3..=5)..]].concat();
        word.make_ascii_lowercase();
        if like.starts_with(char::is_uppercase) {
            word[..1].make_ascii_uppercase();
        }
        word
    }
}

fn words(sentence: &str) -> impl Iterator<Item = &str> {
    english::words(sentence).map(|span| &sentence[span])
}
