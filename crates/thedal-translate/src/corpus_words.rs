//! A corpus's most frequent native words.

use std::path::Path;

use rustc_hash::FxHashMap;
use thedal_core::{FileError, TextFile};
use thedal_nlp::{Grammar, tokenize};

use crate::corpus::RELATED_WEIGHT;
use crate::{Corpus, Error, PairKind};

impl Corpus {
    /// Reads how often native words occur in some larger text: rows of a word and its count, with a
    /// tab or a comma between them. They help to choose the [frequent words](Self::frequent_words).
    pub fn read_word_counts(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        let (mut file, mut line) = (TextFile::open(&path)?, String::new());
        let before = self.word_counts.len();
        while file.read_line(&mut line)? {
            let mut cells = line.split(['\t', ',', ';']).map(|cell| cell.trim().trim_matches('"'));
            // Rows without a native word are headers, or of no use.
            let Some(word) = cells.next().and_then(|cell| native_words(cell).next()) else {
                continue;
            };
            let count = cells.next().and_then(|count| count.parse::<u64>().ok());
            let count = count.ok_or_else(|| file.error("a word needs a count after it"))?;
            self.word_counts.push((word, count));
        }
        if self.word_counts.len() == before {
            return Err(FileError::new(path.as_ref(), "no row starts with a native word").into());
        }
        Ok(())
    }

    /// The `count` most frequent content words, normalised, the commonest first. The pairs and the
    /// word counts have an equal say.
    pub fn frequent_words(&self, count: usize) -> Vec<String> {
        let mut counts: FxHashMap<String, f64> = FxHashMap::default();
        for group in self.pairs.chunk_by(|a, b| a.native == b.native) {
            let pair = &group[0];
            // Tables of inflection list every form, however rare.
            if pair.kind != PairKind::Forms {
                let weight = if pair.language == self.language { 1.0 } else { RELATED_WEIGHT };
                for word in native_words(&pair.native) {
                    *counts.entry(word).or_default() += f64::from(weight);
                }
            }
        }
        let listed: f64 = self.word_counts.iter().map(|(_, count)| *count as f64).sum();
        let scale = counts.values().sum::<f64>().max(1.0) / listed.max(1.0);
        for (word, count) in &self.word_counts {
            *counts.entry(word.clone()).or_default() += *count as f64 * scale;
        }
        let mut words: Vec<_> = counts.into_iter().collect();
        // Of equally rare words, the shorter are likelier to be roots.
        words.sort_unstable_by(|a, b| {
            b.1.total_cmp(&a.1).then(a.0.len().cmp(&b.0.len())).then(a.0.cmp(&b.0))
        });
        let grammar = Grammar::for_language(&self.language);
        let words = words.into_iter().map(|(word, _)| word);
        words.filter(|word| !grammar.is_stop_word(&grammar.roots(word))).take(count).collect()
    }
}

fn native_words(text: &str) -> impl Iterator<Item = String> {
    tokenize(text).filter(|token| token.native_script().is_some()).map(|token| token.normalized)
}
