//! The labelled text, in its own labels and in the built-in ones.

use std::collections::HashSet;
use std::path::Path;

use thedal::core::TextFile;
use thedal::nlp::conllu::{Row, Sentence};
use thedal::nlp::spans::{LabelledSentence, Span, to_bio};
use thedal::nlp::{TokenKind, tokenize};

use crate::Result;

const TAMIL_NEWS: &str = "annotated/research/aukbc_tva/tva_news.tsv.gz";

/// Each built-in label, and the classes of AU-KBC's that it covers.
const LABELS: [(&str, &str); 8] = [
    ("NP", "NP"),
    ("PP", "PP"),
    ("VP", "VGF VGNF VGNN NEGP"),
    ("PER", "INDIVIDUAL PERSON FAMILYNAME"),
    (
        "LOC",
        "PLACE LOCATION CITY DISTRICT STATE NATION CONTINENT WATERBODIES LANDSCAPES ROAD STNAME",
    ),
    ("ORG", "ORGANIZATION POLITICAL GOV NON_GOVERNMENT ASSOCIATION INSTITUTE MEDIA PVT"),
    ("DATE", "DATE DAY MONTH YEAR"),
    ("AMOUNT", "MONEY COUNT QUANTITY DISTANCE"),
];

/// The starts of AU-KBC's tags, and the universal tag for each.
const TAGS: [(&str, &str); 13] = [
    ("N_NNP", "PROPN"),
    ("N_", "NOUN"),
    ("V_VAUX", "AUX"),
    ("V_", "VERB"),
    ("RP_NEG", "VERB"),
    ("RB", "ADV"),
    ("QT_QTC", "NUM"),
    ("QT", "ADJ"),
    ("PR", "PRON"),
    ("JJ", "ADJ"),
    ("PSP", "ADP"),
    ("CC", "CCONJ"),
    ("DM", "DET"),
];

/// Sentences to train on, and others to measure on.
#[derive(Clone, Debug)]
pub struct Split {
    /// All but the last tenth.
    pub train: Vec<LabelledSentence>,
    /// The last tenth.
    pub test: Vec<LabelledSentence>,
}

impl Split {
    /// Cuts off the last tenth. Cut `train` again for a development split.
    pub fn new(mut train: Vec<LabelledSentence>) -> Self {
        let test = train.split_off(train.len() - train.len() / 10);
        Self { train, test }
    }

    /// AU-KBC's Tamil news with its chunks, without repeated sentences.
    pub fn chunks(data: &Path) -> Result<Self> {
        read_news(data, 2).map(Self::new)
    }

    /// The same sentences with their names.
    pub fn names(data: &Path) -> Result<Self> {
        read_news(data, 3).map(Self::new)
    }
}

/// Some labels are malformed, which `LabelledSentence::read_all` refuses. Here they are outside.
fn read_news(data: &Path, column: usize) -> Result<Vec<LabelledSentence>> {
    let (mut file, mut line) = (TextFile::open(data.join(TAMIL_NEWS))?, String::new());
    let (mut sentences, mut sentence) = (Vec::new(), LabelledSentence::default());
    while file.read_line(&mut line)? {
        match line.split('\t').map(str::trim).collect::<Vec<_>>()[..] {
            [""] => sentences.push(std::mem::take(&mut sentence)),
            ref cells @ [word, tag, _, _] => {
                let is_sound = matches!(cells[column].get(..2), Some("B-" | "I-"));
                sentence.words.push(word.into());
                sentence.tags.push(tag.into());
                sentence.labels.push(if is_sound { cells[column] } else { "O" }.into());
            }
            _ => return Err(file.error("expected a word, a tag, a chunk and a name").into()),
        }
    }
    sentences.push(sentence);
    let mut seen = HashSet::new();
    sentences.retain(|sentence| !sentence.words.is_empty() && seen.insert(sentence.words.clone()));
    Ok(sentences)
}

/// An AU-KBC sentence as the built-in stages meet it: cut by [`tokenize`], with its tags mapped to
/// universal ones and its labels to the built-in ones.
///
/// Spans lose the punctuation at their ends, a postposition makes a `PP` of the noun phrase before
/// it, and classes without a built-in label are dropped.
pub fn in_built_in_terms(sentence: &LabelledSentence) -> LabelledSentence {
    let (mut words, mut tags, mut starts) = (Vec::new(), Vec::new(), vec![0]);
    for (word, tag) in sentence.words.iter().zip(&sentence.tags) {
        let universal = TAGS.iter().find(|(start, _)| tag.starts_with(start));
        for token in tokenize(word) {
            words.push(token.text);
            tags.push(match token.kind {
                TokenKind::Symbol => "PUNCT",
                TokenKind::Number => "NUM",
                _ => universal.map_or("X", |&(_, tag)| tag),
            });
        }
        starts.push(words.len());
    }
    let mut spans: Vec<Span> = Vec::new();
    for Span { words: range, label } in sentence.spans() {
        let is_text = |&at: &usize| words[at].contains(|c: char| c.is_alphanumeric() || c == '%');
        let mut kept = (starts[range.start]..starts[range.end]).filter(is_text);
        let Some(start) = kept.next() else { continue };
        let end = kept.next_back().unwrap_or(start) + 1;
        let is_postposition = |at: usize| sentence.tags[at] == "PSP";
        let label = match (label, spans.last_mut()) {
            ("BLK", Some(last)) if is_postposition(range.start) && last.words.end == start => {
                last.words.end = end;
                last.label = if last.label == "NP" { "PP" } else { last.label };
                continue;
            }
            ("NP", _) if is_postposition(range.end - 1) => "PP",
            _ => label,
        };
        let known = LABELS.iter().find(|(_, classes)| classes.split(' ').any(|own| own == label));
        spans.extend(known.map(|&(label, _)| Span { words: start..end, label }));
    }
    labelled(&words, &tags, &spans)
}

fn labelled(words: &[&str], tags: &[&str], spans: &[Span]) -> LabelledSentence {
    let [words, tags] = [words, tags].map(|cells| cells.iter().map(|&cell| cell.into()).collect());
    let mut sentence = LabelledSentence { words, tags, labels: Vec::new() };
    sentence.labels = to_bio(spans, sentence.words.len());
    sentence
}

/// The chunks of a dependency tree, with its own tags: each noun or verb, and the unbroken run of
/// its modifiers, auxiliaries and postpositions.
pub fn chunks_of_tree(tree: &Sentence) -> LabelledSentence {
    let rows: Vec<_> = tree.words().collect();
    let parent = |row: &Row| row.syntax[0].parse::<usize>().ok()?.checked_sub(1);
    let joins = |at: usize| {
        let (row, head) = (rows[at], parent(rows[at]).filter(|&head| head < rows.len())?);
        let is_inside = match row.syntax[1].split(':').next()? {
            "case" | "fixed" | "flat" | "det" | "nummod" | "amod" => true,
            "aux" => is_verb(rows[head]),
            "compound" => is_verb(row) == is_verb(rows[head]),
            "mark" => row.upos == "ADP",
            "nmod" => row.upos == "PRON" && rows.get(at + 1)?.upos != "ADP" && at < head,
            "advmod" => rows[head].upos == "ADJ" || (row.upos == "PART" && is_verb(rows[head])),
            _ => false,
        };
        is_inside.then_some(head)
    };
    let top = |at| std::iter::successors(Some(at), |&at| joins(at)).take(rows.len()).last();
    let tops: Vec<_> = (0..rows.len()).map(top).collect();

    let (mut spans, mut end) = (Vec::new(), 0);
    for run in tops.chunk_by(|a, b| a == b) {
        let words = end..end + run.len();
        end = words.end;
        let has = |tags: &[&str]| rows[words.clone()].iter().any(|row| tags.contains(&&*row.upos));
        let label = match () {
            () if has(&["VERB", "AUX"]) && !has(&["NOUN", "PROPN"]) => "VP",
            () if rows[end - 1].upos == "ADP" => "PP",
            () if has(&["NOUN", "PROPN", "PRON", "NUM"]) => "NP",
            () => continue,
        };
        spans.push(Span { words, label });
    }
    let (words, tags): (Vec<_>, Vec<_>) = rows.iter().map(|row| (&*row.form, &*row.upos)).unzip();
    labelled(&words, &tags, &spans)
}

fn is_verb(row: &Row) -> bool {
    matches!(&*row.upos, "VERB" | "AUX")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_follow_the_new_tokens_and_lose_their_punctuation() {
        let cells = |text: &str| text.split(' ').map(String::from).collect();
        let sentence = LabelledSentence {
            words: cells("ஐ.நா பற்றி நன்கு பேசினார் ."),
            tags: cells("N_NNP PSP RB V_VM_VF RD_PUNC"),
            labels: cells("B-NP B-BLK B-RBP B-VGF I-VGF"),
        };
        let labels = in_built_in_terms(&sentence).labels;
        assert_eq!(labels, ["B-PP", "I-PP", "I-PP", "I-PP", "O", "B-VP", "O"]);
    }

    #[test]
    fn a_tree_gives_flat_chunks() {
        let rows =
            ["ADJ 2 amod", "NOUN 5 obl", "ADP 2 case", "NOUN 5 obj", "VERB 0 root", "AUX 5 aux"];
        let row = |cells: &str| {
            let cells: Vec<_> = cells.split(' ').collect();
            let syntax = [cells[1], cells[2], ""].map(String::from);
            Row { upos: cells[0].into(), syntax, ..Row::new("1", "शब्द") }
        };
        let tree = Sentence { comments: Vec::new(), rows: rows.map(row).into() };
        assert_eq!(chunks_of_tree(&tree).labels, ["B-PP", "I-PP", "I-PP", "B-NP", "B-VP", "I-VP"]);
    }
}
