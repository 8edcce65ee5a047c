//! Makes retrieval tasks of parallel sentences.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use fastrand::Rng;
use thedal::core::TextFile;
use thedal::nlp::conllu::Sentence;
use thedal::{Document, Language};

use crate::Result;

/// A story is this many consecutive sentences, of which some become topics.
const STORY_SENTENCES: usize = 16;
const TOPICS_A_STORY: usize = 4;
/// Stories this close are likely to come from one article.
const SAME_ARTICLE: usize = 3;
const FRAGMENT_TOPICS: usize = 600;
const BACKGROUND_DOCUMENTS: usize = 4500;
/// The chance that a word is kept in a fragment, and what a capital or a kept word before it adds.
const KEPT: f32 = 0.25;
const CAPITAL_GAIN: f32 = 0.15;
const RUN_GAIN: f32 = 0.2;
/// The chance that a kept word comes twice; a capital doubles it.
const REPEATED: f32 = 0.25;

/// A query in two languages, and the documents that answer it.
#[derive(Clone, Debug)]
pub struct Case {
    /// The query in its task's language.
    pub native: String,
    /// The same in English.
    pub english: String,
    /// The id of the document to find.
    pub relevant: String,
    /// The ids of documents that count neither way.
    pub ignored: Vec<String>,
}

/// Queries of one language and kind.
#[derive(Clone, Debug)]
pub struct Task {
    /// For a table's heading.
    pub name: String,
    /// The queries' language.
    pub language: Language,
    /// The queries.
    pub cases: Vec<Case>,
}

type Pairs = Vec<(String, String)>;

/// The documents, and the tasks on them. The first task's sentences are in the built-in Nepali
/// lexicon's training data, and no model has seen the others.
pub fn build(data: &Path) -> Result<(Vec<Document>, Vec<Task>)> {
    let read = |name: &str| pairs(&data.join(format!("parallel/{name}.tsv.gz")));
    let mut rng = Rng::with_seed(1);
    let mut texts = Vec::new();
    let flores = distinct(read("open/flores-v1/sentences.ne")?);
    let cases = stories(&flores, &mut texts, &mut rng);
    let mut tasks = vec![Task { name: "ne stories".into(), language: Language::NEPALI, cases }];

    let mut background = BTreeSet::new();
    for name in ["joshua/sentences.ta", "joshua/sentences.hi", "mlqe-pe/sentences.ne"] {
        let english = read(&format!("open/{name}"))?.into_iter().map(|(_, english)| english);
        background.extend(english.filter(|english| is_usable(english)));
    }
    let background: Vec<_> = background.into_iter().collect();
    let mut free: Vec<_> = (texts.len()..).take(BACKGROUND_DOCUMENTS).collect();
    rng.shuffle(&mut free);
    texts.extend(free.iter().map(|_| {
        let sentences = (0..rng.usize(6..=20)).filter_map(|_| rng.choice(&background));
        sentences.map(String::as_str).collect::<Vec<_>>().join(" ")
    }));

    let mut news = read("research/entam-mix/sentences.ta")?;
    news.retain(|(_, english)| is_news(english));
    let sources = [
        ("ta news", Language::TAMIL, news),
        ("ta mixed", Language::TAMIL, read("research/wmt-qe/sentences.ta")?),
        ("hi news", Language::HINDI, treebank(data)?),
        ("hi mixed", Language::HINDI, read("research/wmt-qe/sentences.hi")?),
    ];
    for (name, language, pairs) in sources {
        let mut pairs = distinct(pairs);
        pairs.retain(|(_, english)| is_usable(english));
        rng.shuffle(&mut pairs);
        let hosts = std::iter::from_fn(|| free.pop());
        let cases = pairs.into_iter().take(FRAGMENT_TOPICS).zip(hosts).map(|(pair, host)| {
            texts[host] += &fragments(&pair.1, &mut rng);
            Case { native: pair.0, english: pair.1, relevant: host.to_string(), ignored: vec![] }
        });
        tasks.push(Task { name: name.into(), language, cases: cases.collect() });
    }
    let documents =
        texts.into_iter().enumerate().map(|(id, text)| Document::new(id.to_string(), text));
    Ok((documents.collect(), tasks))
}

/// Cuts running text into stories, and takes sentences out of each to find it by.
fn stories(pairs: &Pairs, texts: &mut Vec<String>, rng: &mut Rng) -> Vec<Case> {
    let (mut cases, last) = (Vec::new(), (pairs.len() / STORY_SENTENCES).saturating_sub(1));
    for (id, story) in pairs.chunks_exact(STORY_SENTENCES).enumerate() {
        let mut taken = rng.choose_multiple(2..STORY_SENTENCES - 2, TOPICS_A_STORY);
        taken.retain(|&at| is_usable(&story[at].1));
        let near = id.saturating_sub(SAME_ARTICLE)..=last.min(id + SAME_ARTICLE);
        let ignored: Vec<_> = near.filter(|&other| other != id).map(|id| id.to_string()).collect();
        cases.extend(taken.iter().map(|&at| {
            let (native, english) = story[at].clone();
            Case { native, english, relevant: id.to_string(), ignored: ignored.clone() }
        }));
        let left = story.iter().enumerate().filter(|(at, _)| !taken.contains(at));
        texts.push(left.map(|(_, pair)| pair.1.as_str()).collect::<Vec<_>>().join(" "));
    }
    cases
}

/// About a third of the sentence's words, with a stop word for each of the others.
fn fragments(sentence: &str, rng: &mut Rng) -> String {
    let (mut text, mut repeats, mut kept) = (String::new(), String::new(), false);
    for (at, word) in sentence.split(' ').enumerate() {
        let capital = f32::from(at > 0 && word.starts_with(char::is_uppercase));
        kept = rng.f32() < KEPT + CAPITAL_GAIN * capital + RUN_GAIN * f32::from(kept);
        text.extend([" ", if kept { word } else { "the" }]);
        if kept && rng.f32() < REPEATED * (1.0 + capital) {
            repeats.extend([" the ", word]);
        }
    }
    text + &repeats
}

fn is_usable(english: &str) -> bool {
    (7..=40).contains(&english.split_whitespace().count()) && english.contains(char::is_lowercase)
}

/// Leaves out the scripture, subtitles and software strings that the corpus mixes with its news.
fn is_news(english: &str) -> bool {
    const SIGNS: &str = "allah lord god thou thy ye unto shall we he say you him them";
    let is_sign = |word: &str| SIGNS.split(' ').any(|sign| word.eq_ignore_ascii_case(sign));
    english.starts_with(char::is_uppercase)
        && english.ends_with('.')
        && !english.split(|letter: char| !letter.is_alphabetic()).any(is_sign)
}

fn distinct(mut pairs: Pairs) -> Pairs {
    let mut seen = HashSet::new();
    pairs.retain(|(native, english)| seen.insert(native.clone()) & seen.insert(english.clone()));
    pairs
}

/// The rows of a file of `native<TAB>English`.
pub(super) fn pairs(path: &Path) -> Result<Pairs> {
    let (mut file, mut line, mut pairs) = (TextFile::open(path)?, String::new(), Vec::new());
    while file.read_line(&mut line)? {
        pairs.extend(line.split_once('\t').map(|(a, b)| (a.trim().into(), b.trim().into())));
    }
    Ok(pairs)
}

fn treebank(data: &Path) -> Result<Pairs> {
    let path = data.join("annotated/open/ud_hindi_pud/hi_pud-ud-test.conllu.gz");
    let pair = |sentence: &Sentence| {
        let comment = |keys: &[&str]| {
            let mut comments = sentence.comments.iter().filter_map(|line| line.split_once(" = "));
            let found = comments.find(|(key, _)| keys.contains(&key.trim_matches(['#', ' '])));
            found.map(|(_, text)| text.to_owned())
        };
        comment(&["text"]).zip(comment(&["text_en", "english_text"]))
    };
    Ok(Sentence::read_all(path)?.iter().filter_map(pair).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_story_lacks_the_sentences_that_ask_for_it() {
        let pairs: Pairs =
            (0..40).map(|nth| (format!("n{nth}"), format!("a b c d e f g <{nth}>"))).collect();
        let mut texts = Vec::new();
        let cases = stories(&pairs, &mut texts, &mut Rng::with_seed(1));
        assert_eq!((texts.len(), cases.len()), (2, 2 * TOPICS_A_STORY));
        for case in cases {
            assert!(texts.iter().all(|text| !text.contains(&case.english)));
            assert!(case.ignored.len() == 1 && case.ignored[0] != case.relevant);
        }
    }
}
