use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use thedal_core::{FileError, Language, TextFile, Usage, Vocabulary, WordCounts, english};
use thedal_nlp::{Detector, tokenize};

use crate::Error;

/// What a pair in a related language counts for.
pub(crate) const RELATED_WEIGHT: f32 = 0.3;

/// What the two sides of a training pair are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PairKind {
    /// A sentence and its translation.
    Sentences,
    /// A dictionary entry.
    Words,
    /// A word or phrase, and its usual translations with commas between them, commonest first.
    /// It is trusted more than a dictionary entry.
    Glossary,
    /// The titles of linked encyclopedia articles.
    Titles,
    /// A word or name, and the same in Latin letters.
    Names,
    /// An inflected form and its lemma, both native.
    Forms,
}

#[derive(Clone, Debug)]
pub(crate) struct Pair {
    pub kind: PairKind,
    pub language: Language,
    pub native: String,
    pub english: String,
}

/// Training data for one language.
///
/// ```
/// use thedal_core::Language;
/// use thedal_translate::{Corpus, Lexicon, PairKind};
///
/// let mut corpus = Corpus::new(Language::TAMIL);
/// corpus.add(PairKind::Sentences, "மழை பெய்தது", "Rain fell");
/// corpus.add(PairKind::Sentences, "மழை நின்றது", "The rain stopped");
/// let lexicon = Lexicon::train(&corpus)?;
/// assert_eq!(lexicon.look_up("மழையில்")[0].english, "rain");
/// # Ok::<(), thedal_translate::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Corpus {
    pub(crate) language: Language,
    related: Vec<Language>,
    pub(crate) pairs: Vec<Pair>,
    pub(crate) english_words: WordCounts,
    pub(crate) word_counts: Vec<(String, u64)>,
}

impl Corpus {
    /// An empty corpus.
    pub fn new(language: Language) -> Self {
        Self {
            language,
            related: Vec::new(),
            pairs: Vec::new(),
            english_words: WordCounts::default(),
            word_counts: Vec::new(),
        }
    }

    /// Makes [`read`](Self::read) take the files of a language with the same script too. They
    /// count for less, and supply the words and names that the two share.
    #[must_use]
    pub fn with_related(mut self, language: Language) -> Self {
        self.related.push(language);
        self
    }

    /// Adds one pair.
    pub fn add(&mut self, kind: PairKind, native: &str, english: &str) {
        self.add_in(self.language.clone(), kind, native, english);
    }

    /// Reads a file of `native<TAB>English` rows, or all such files under a folder.
    ///
    /// Files are named `KIND.LANGUAGE.tsv`, gzipped or not, where the kind is `sentences`, `words`,
    /// `glossary`, `titles`, `names` or `forms`. `frequency.en.tsv` lists English words with counts. In a
    /// folder, other files are passed over; named directly, they are read as sentences.
    pub fn read(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        for (file, named_directly) in files_under(path.as_ref())? {
            let (kind, language) = describe(&file);
            let wanted = language
                .clone()
                .filter(|found| *found == self.language || self.related.contains(found));
            match (kind.as_str(), pair_kind(&kind), wanted) {
                ("frequency", ..) if language == Some(Language::ENGLISH) => {
                    self.read_frequencies(&file)?
                }
                (_, Some(kind), Some(language)) => self.read_pairs(&file, kind, language)?,
                (_, kind, language) if named_directly => {
                    let language = language.unwrap_or_else(|| self.language.clone());
                    self.read_pairs(&file, kind.unwrap_or(PairKind::Sentences), language)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The one language that the files are named for or, if none is, that their text is in.
    pub fn language_of(paths: &[impl AsRef<Path>]) -> Result<Language, Error> {
        const SAMPLE_BYTES: usize = 1 << 16;
        let (mut languages, mut unnamed) = (BTreeSet::new(), Vec::new());
        for path in paths {
            for (file, named_directly) in files_under(path.as_ref())? {
                match describe(&file) {
                    (kind, Some(language)) if pair_kind(&kind).is_some() => {
                        _ = languages.insert(language)
                    }
                    _ if named_directly => unnamed.push(file),
                    _ => {}
                }
            }
        }
        if languages.is_empty() {
            let mut sample = String::new();
            for file in unnamed {
                read_rows(&file, |native, _| {
                    if sample.len() < SAMPLE_BYTES {
                        sample.extend([native, " "]);
                    }
                    Ok(())
                })?;
            }
            languages.extend(
                Detector::new().detect(&sample).ok().filter(|found| *found != Language::ENGLISH),
            );
        }
        let count = languages.len();
        languages.pop_first().filter(|_| count == 1).ok_or(Error::UnclearLanguage(count))
    }

    /// Drops the pairs with any of these native texts, so that a model can be measured on them.
    pub fn hold_out(&mut self, is_held_out: impl Fn(&str) -> bool) {
        self.pairs.retain(|pair| !is_held_out(&pair.native));
    }

    /// The English words of its titles and frequency lists.
    pub fn english_vocabulary(&self) -> Vocabulary {
        self.english_words.to_vocabulary()
    }

    /// The language that it teaches.
    pub fn language(&self) -> &Language {
        &self.language
    }

    /// The native side of the language's own sentences and dictionaries, to train its profile on.
    pub fn native_texts(&self) -> impl Iterator<Item = &str> {
        let own = self.pairs.iter().filter(|pair| pair.language == self.language);
        let mut last = "";
        own.filter(|pair| {
            matches!(pair.kind, PairKind::Sentences | PairKind::Words | PairKind::Glossary)
        })
        .map(|pair| pair.native.as_str())
        .filter(move |&native| std::mem::replace(&mut last, native) != native)
    }

    /// Adds one pair in the corpus's language or a related one.
    pub fn add_in(&mut self, language: Language, kind: PairKind, native: &str, english: &str) {
        let (native, english) = match kind {
            // Template:, Category: and their like are not articles.
            PairKind::Titles if native.contains(':') => return,
            PairKind::Titles | PairKind::Words => (without_aside(native), without_aside(english)),
            _ => (native, english),
        };
        // Translators of sentences misspell, and spell native words by ear.
        if kind == PairKind::Titles {
            self.english_words.add_text(english);
        }
        for english in english.split(|letter| letter == ',' && kind == PairKind::Glossary) {
            let (language, native, english) =
                (language.clone(), native.to_owned(), english.trim().to_owned());
            self.pairs.push(Pair { kind, language, native, english });
        }
    }

    fn read_pairs(
        &mut self,
        path: &Path,
        kind: PairKind,
        language: Language,
    ) -> Result<(), FileError> {
        let (mut rows, mut native_rows) = (0, 0);
        read_rows(path, |native, english| {
            rows += 1;
            if tokenize(native).any(|token| token.native_script().is_some()) {
                native_rows += 1;
                self.add_in(language.clone(), kind, native, english);
            }
            Ok(())
        })?;
        if native_rows * 2 < rows {
            return Err(FileError::new(
                path,
                "the first column must be the native text, and English the second",
            ));
        }
        Ok(())
    }

    fn read_frequencies(&mut self, path: &Path) -> Result<(), FileError> {
        let mut counts = Vec::new();
        read_rows(path, |word, count| {
            let count: f64 = count.parse().map_err(|_| format!("{count:?} is not a count"))?;
            counts.push((english::fold(word).into_owned(), count));
            Ok(())
        })?;
        // Lists count corpora of any size, so each is scaled to the same. Its rarest words drop out.
        const SCALED_TOTAL: f64 = 10e6;
        let total: f64 = counts.iter().map(|(_, count)| count).sum();
        for (word, count) in counts {
            let count = (count / total * SCALED_TOTAL).round() as u32;
            self.english_words.add(&word, Usage { count, capitalised: 0 });
        }
        Ok(())
    }
}

/// The files at or under a path, each with whether it is the path itself.
fn files_under(path: &Path) -> Result<Vec<(PathBuf, bool)>, FileError> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name() {
        let entry = entry.map_err(|error| FileError::new(path, error))?;
        files.extend(
            (!entry.file_type().is_dir()).then(|| (entry.path().to_owned(), entry.depth() == 0)),
        );
    }
    Ok(files)
}

/// The kind and language in a name such as `names.train.ta.tsv.gz`.
fn describe(path: &Path) -> (String, Option<Language>) {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let stem = name.trim_end_matches(".gz").strip_suffix(".tsv").unwrap_or_default();
    let language = stem.rsplit_once('.').and_then(|(_, tag)| tag.parse().ok());
    (stem.split('.').next().unwrap_or_default().to_owned(), language)
}

fn pair_kind(name: &str) -> Option<PairKind> {
    Some(match name {
        "sentences" => PairKind::Sentences,
        "words" => PairKind::Words,
        "glossary" => PairKind::Glossary,
        "titles" => PairKind::Titles,
        "names" => PairKind::Names,
        "forms" => PairKind::Forms,
        _ => return None,
    })
}

fn read_rows(
    path: &Path,
    mut take: impl FnMut(&str, &str) -> Result<(), String>,
) -> Result<(), FileError> {
    let (mut file, mut line) = (TextFile::open(path)?, String::new());
    while file.read_line(&mut line)? {
        let mut cells = line.split('\t').map(str::trim);
        match (cells.next(), cells.next()) {
            _ if line.trim().is_empty() => {}
            (Some(first), Some(second)) => {
                take(first, second).map_err(|cause| file.error(cause))?
            }
            _ => return Err(file.error("a row needs two columns with a tab between them")),
        }
    }
    Ok(())
}

/// `Mercury (planet)` is a translation of `Mercury` alone.
fn without_aside(text: &str) -> &str {
    text.split_once(" (").map_or(text, |(before, _)| before)
}
