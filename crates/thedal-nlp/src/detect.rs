use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use thedal_core::Language;
use thedal_core::envelope::{Bytes, Format};
use unicode_script::Script;

use crate::{Error, Token, TokenKind, tokenize};

const FORMAT: Format = Format { kind: "language profile", version: 1 };
const BUCKETS: usize = 1 << 17;
const LONGEST_GRAM: usize = 5;
/// Related languages share stems more than endings, so a word's last letters count this much more.
const ENDING_WEIGHT: u64 = 3;
/// A stored cost counts tenths of a natural logarithm.
const COST_STEPS: f64 = 10.0;
/// The share of a profile's probability that is spread evenly. It is the same for all, so that a
/// gram which no language has seen favours none.
const SMOOTHING: f64 = 0.03;

/// How often a language uses each short run of letters: one class of a naive Bayes classifier.
#[derive(Clone, Debug)]
pub struct LanguageProfile {
    sealed: Bytes,
    language: Language,
    script: Script,
    costs: Bytes,
}

impl LanguageProfile {
    /// Counts running text in the language. Its script is the commonest one other than Latin.
    pub fn train<T: AsRef<str>>(
        language: &Language,
        texts: impl IntoIterator<Item = T>,
    ) -> Result<Self, Error> {
        let mut counts = vec![0u32; BUCKETS];
        let mut scripts = FxHashMap::<_, usize>::default();
        for text in texts {
            for token in tokenize(text.as_ref()) {
                if let Some(script) = token.native_script() {
                    *scripts.entry(script.short_name()).or_default() += 1;
                    for_each_gram(token.text, |bucket, _| counts[bucket] += 1);
                }
            }
        }
        let (script, _) = scripts
            .into_iter()
            .max_by_key(|&(name, uses)| (uses, name))
            .ok_or(Error::NoTrainingText)?;
        let total: f64 = counts.iter().copied().map(f64::from).sum();
        let cost = |&count: &u32| {
            let share = (1.0 - SMOOTHING) * f64::from(count) / total + SMOOTHING / BUCKETS as f64;
            (-share.ln() * COST_STEPS).round() as u8
        };
        let costs: Vec<u8> = counts.iter().map(cost).collect();
        Self::from_bytes(FORMAT.seal(&[language.tag().as_bytes(), script.as_bytes(), &costs]))
    }

    /// Opens what [`as_bytes`](Self::as_bytes) gave.
    pub fn from_bytes(sealed: impl Into<Bytes>) -> Result<Self, Error> {
        let sealed = sealed.into();
        let [language, script, costs] = FORMAT.open(&sealed)?;
        let language = String::from_utf8_lossy(&language).parse().ok();
        let script = Script::from_short_name(&String::from_utf8_lossy(&script));
        match (language, script, costs.len()) {
            (Some(language), Some(script), BUCKETS) => Ok(Self { sealed, language, script, costs }),
            _ => Err(FORMAT.damaged().into()),
        }
    }

    /// The stored form.
    pub fn as_bytes(&self) -> &[u8] {
        &self.sealed
    }

    /// The language described.
    pub fn language(&self) -> &Language {
        &self.language
    }

    fn cost(&self, tokens: &[Token]) -> u64 {
        let mut cost = 0;
        for token in tokens.iter().filter(|token| token.kind == TokenKind::Word(self.script)) {
            for_each_gram(token.text, |bucket, ends_word| {
                cost += u64::from(self.costs[bucket]) * if ends_word { ENDING_WEIGHT } else { 1 };
            });
        }
        cost
    }
}

/// Visits the buckets of a word and of the runs of letters in it, with whether each ends it.
/// The word is taken as typed,
/// since languages differ in just the spellings that normalisation merges.
fn for_each_gram(word: &str, mut visit: impl FnMut(usize, bool)) {
    let visible = word.chars().filter(|&letter| !crate::normalize::is_invisible(letter));
    let letters: SmallVec<[char; 32]> = [' '].into_iter().chain(visible).chain([' ']).collect();
    // FNV-1a. Stored profiles depend on it, so it cannot come from a library that may change.
    const EMPTY: u32 = 0x811c_9dc5;
    let then = |hash: u32, &letter: &char| (hash ^ letter as u32).wrapping_mul(0x0100_0193);
    let bucket = |hash: u32| (hash ^ hash >> 15) as usize % BUCKETS;
    for (start, first) in letters.iter().enumerate() {
        let mut hash = then(EMPTY, first);
        for letter in letters[start + 1..].iter().take(LONGEST_GRAM - 1) {
            hash = then(hash, letter);
            visit(bucket(hash), *letter == ' ');
        }
    }
    visit(bucket(letters.iter().fold(EMPTY, then)), true);
}

/// Tells languages apart: by script, and within a script by their [`LanguageProfile`]s.
///
/// ```
/// use thedal_core::Language;
///
/// let detector = thedal_nlp::Detector::new();
/// assert_eq!(detector.detect("भारी बारिश से ट्रेनें रद्द")?, Language::HINDI);
/// assert_eq!(detector.detect("भारी वर्षाले रेलहरू रोकिए")?, Language::NEPALI);
/// assert_eq!(detector.detect("heavy rain")?, Language::ENGLISH);
/// # Ok::<(), thedal_nlp::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Detector {
    profiles: Vec<LanguageProfile>,
}

impl Detector {
    /// Knows English and the languages whose cargo features are on.
    pub fn new() -> Self {
        static PROFILES: LazyLock<Vec<LanguageProfile>> = LazyLock::new(|| {
            let built_in: &[&'static [u8]] = &[
                #[cfg(feature = "ta")]
                thedal_model_ta::PROFILE,
                #[cfg(feature = "hi")]
                thedal_model_hi::PROFILE,
                #[cfg(feature = "ne")]
                thedal_model_ne::PROFILE,
            ];
            let open =
                |&bytes| LanguageProfile::from_bytes(bytes).expect("built-in profiles are tested");
            built_in.iter().map(open).collect()
        });
        Self { profiles: PROFILES.clone() }
    }

    /// Adds a language, or replaces its profile.
    #[must_use]
    pub fn with_profile(mut self, profile: LanguageProfile) -> Self {
        self.profiles.retain(|known| known.language != profile.language);
        self.profiles.push(profile);
        self
    }

    /// The language of most of the text's native words; English if it has only Latin ones.
    pub fn detect(&self, text: &str) -> Result<Language, Error> {
        let tokens: Vec<_> = tokenize(text).collect();
        Ok(self.languages(&tokens, None)?.swap_remove(0).1)
    }

    /// The language of each known script in the tokens, the main one first and Latin last.
    /// `named` settles the language of its own script.
    pub(crate) fn languages(
        &self,
        tokens: &[Token],
        named: Option<&Language>,
    ) -> Result<Vec<(Script, Language)>, Error> {
        let mut known: Vec<_> = self.profiles.iter().map(LanguageProfile::language).collect();
        let english = Language::ENGLISH;
        known.push(&english);
        if let Some(language) = named.filter(|named| !known.contains(named)) {
            let known = known.iter().map(|language| language.tag()).collect::<Vec<_>>().join(", ");
            return Err(Error::UnknownLanguage { language: language.clone(), known });
        }

        let mut scripts: Vec<(Script, usize)> = Vec::new();
        for script in tokens.iter().filter_map(Token::native_script) {
            match scripts.iter_mut().find(|(seen, _)| *seen == script) {
                Some((_, words)) => *words += 1,
                None => scripts.push((script, 1)),
            }
        }
        scripts.sort_by_key(|&(_, words)| std::cmp::Reverse(words));
        let mut languages: Vec<_> = scripts
            .iter()
            .filter_map(|&(script, _)| {
                let rivals = self.profiles.iter().filter(|profile| profile.script == script);
                let is_settled = rivals.clone().count() == 1;
                let settled =
                    rivals.clone().find(|rival| is_settled || Some(&rival.language) == named);
                let best = settled.or_else(|| rivals.min_by_key(|rival| rival.cost(tokens)))?;
                Some((script, best.language.clone()))
            })
            .collect();

        let latin_words =
            tokens.iter().filter(|token| token.kind == TokenKind::Word(Script::Latin));
        match scripts.first() {
            Some(&(script, words)) if languages.is_empty() && words >= latin_words.count() => {
                Err(Error::UnknownScript(script.full_name()))
            }
            _ if tokens.is_empty() => Err(Error::Empty),
            _ if tokens.iter().all(|token| token.kind == TokenKind::Symbol) => Err(Error::NoWords),
            _ => {
                languages.push((Script::Latin, english));
                Ok(languages)
            }
        }
    }
}

impl Default for Detector {
    fn default() -> Self {
        Self::new()
    }
}
