//! The files of word2vec, GloVe and fastText.

use std::collections::BTreeMap;
use std::io::{BufRead, Read};
use std::path::Path;

use thedal_core::{FileError, TextFile, Vocabulary, english};

use super::{MAX_DIMENSIONS, WordVectors, quantized};

/// Enough of a file to tell its format.
const OPENING_BYTES: u64 = 4096;
const MAX_WORD_BYTES: u64 = 4096;

impl WordVectors {
    /// Reads Thedal's own file, word2vec's text or binary one, GloVe's or fastText's `.vec`. The
    /// contents tell which, and a name that ends in `.gz` is unzipped.
    ///
    /// Of the words that share a stem the first counts, as these files list the commonest first.
    /// Phrases are left out, and so are another program's words that are not in `wanted`.
    pub fn read(path: impl AsRef<Path>, wanted: Option<&Vocabulary>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let mut file = TextFile::open(path)?;
        let opening = file.peek(OPENING_BYTES)?;
        if opening.starts_with("THEDAL") {
            let mut sealed = Vec::new();
            file.read_to_end(&mut sealed).map_err(|cause| FileError::new(path, cause))?;
            return Self::from_bytes(sealed).map_err(|cause| FileError::new(path, cause));
        }
        let mut rows = Rows { wanted, kept: BTreeMap::new() };
        match binary_shape(&opening) {
            Some(shape) => {
                rows.read_binary(&mut file, shape).map_err(|cause| FileError::new(path, cause))?
            }
            None => rows.read_text(&mut file)?,
        }
        let words = if wanted.is_some() { "word of the documents" } else { "word" };
        Self::from_rows(&rows.kept)
            .ok_or_else(|| FileError::new(path, format!("no {words} has a vector in this file")))
    }
}

/// The numbers of words and of dimensions, if the line is a header.
fn shape(line: &str) -> Option<(usize, usize)> {
    let (words, dimensions) = line.trim().split_once([' ', '\t'])?;
    Some((words.parse().ok()?, dimensions.trim().parse().ok()?))
}

/// The header's shape, if what follows the first word is not text.
fn binary_shape(opening: &str) -> Option<(usize, usize)> {
    let (header, rest) = opening.split_once('\n')?;
    let (shape, (_, numbers)) = (shape(header)?, rest.split_once(' ')?);
    let is_binary = |it: char| it == '\u{fffd}' || (it.is_control() && !it.is_ascii_whitespace());
    numbers.chars().take(shape.1.saturating_mul(2).min(64)).any(is_binary).then_some(shape)
}

fn check_dimensions(dimensions: usize) -> Result<(), String> {
    if (2..=MAX_DIMENSIONS).contains(&dimensions) {
        return Ok(());
    }
    Err(format!(
        "expected word vectors, each a word and 2 to {MAX_DIMENSIONS} numbers with spaces between; \
         for fastText, give the .vec file"
    ))
}

struct Rows<'a> {
    wanted: Option<&'a Vocabulary>,
    kept: BTreeMap<String, Vec<u8>>,
}

impl Rows<'_> {
    /// `numbers` is called only for a word that is kept, since most of a large file is not.
    fn add(
        &mut self,
        word: &str,
        numbers: impl FnOnce() -> Result<Vec<f32>, String>,
    ) -> Result<(), String> {
        let folded = english::fold(word);
        let stem = english::stem(&folded);
        if english::words(word).next() == Some(0..word.len())
            && !self.kept.contains_key(&*stem)
            && self.wanted.is_none_or(|wanted| wanted.commonest_form(&folded).is_some())
        {
            let numbers = numbers()?;
            if !numbers.iter().all(|number| number.is_finite()) {
                return Err(format!("the vector of {word:?} has a number that is not finite"));
            }
            self.kept.insert(stem.into_owned(), quantized(&numbers));
        }
        Ok(())
    }

    fn read_binary(
        &mut self,
        file: &mut TextFile,
        (count, dimensions): (usize, usize),
    ) -> Result<(), String> {
        check_dimensions(dimensions)?;
        file.skip_until(b'\n').map_err(|cause| cause.to_string())?;
        let (mut word, mut bytes) = (Vec::new(), vec![0; dimensions * size_of::<f32>()]);
        for nth in 1..=count {
            word.clear();
            (file.by_ref().take(MAX_WORD_BYTES).read_until(b' ', &mut word))
                .and_then(|_| file.read_exact(&mut bytes))
                .map_err(|cause| format!("cannot read vector {nth} of {count}: {cause}"))?;
            let numbers = bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
            self.add(String::from_utf8_lossy(&word).trim(), || Ok(numbers.collect()))?;
        }
        Ok(())
    }

    fn read_text(&mut self, file: &mut TextFile) -> Result<(), FileError> {
        let (mut line, mut promised, mut dimensions, mut count) = (String::new(), None, None, 0);
        while file.read_line(&mut line)? {
            let fields: Vec<_> = line.split_ascii_whitespace().collect();
            if fields.is_empty() {
                continue;
            }
            if let (None, Some(shape)) = (dimensions, shape(&line)) {
                (promised, dimensions) = (Some(shape.0), Some(shape.1));
                continue;
            }
            let dimensions = *dimensions.get_or_insert(fields.len() - 1);
            check_dimensions(dimensions).map_err(|cause| file.error(cause))?;
            count += 1;
            let number =
                |text: &&str| text.parse().map_err(|_| format!("{text:.40} is not a number"));
            match fields.len().checked_sub(dimensions) {
                Some(1) => self.add(fields[0], || fields[1..].iter().map(number).collect()),
                // GloVe has a few words with spaces in them.
                Some(words @ 2..) if number(&fields[words - 1]).is_err() => Ok(()),
                _ => Err(format!(
                    "expected a word and {dimensions} numbers, found {}",
                    fields.len() - 1
                )),
            }
            .map_err(|cause| file.error(cause))?;
        }
        match promised {
            Some(promised) if promised > count => {
                Err(file.error(format!("the file ends after {count} of its {promised} vectors")))
            }
            _ => Ok(()),
        }
    }
}
