use std::ops::Range;

use thedal_core::{Alternative, Concept, Language, StageError, Vocabulary};
use thedal_nlp::{Analysis, Analyzer};

use super::channel::Channel;
use super::lattice::{self, Edge};
use super::line::Line;
use super::words::Words;
use crate::{Translation, Translator};

/// Another word is translated too if it has this share of the chosen one's probability.
const LEAST_RIVAL_SHARE: f32 = 0.1;
const LEAST_PROBABILITY: f32 = 0.02;
const LEAST_RIVAL_WEIGHT: f32 = 0.05;

/// A query as it was probably meant, and what else its doubtful words may have been.
#[derive(Clone, Debug)]
pub struct Correction<'a> {
    written: &'a str,
    text: String,
    language: Language,
    pieces: Vec<Piece>,
    channel: &'static Channel,
}

/// A word of the corrected text.
#[derive(Clone, Debug)]
struct Piece {
    span: Range<usize>,
    /// The words that it was made from.
    written: Range<usize>,
    probability: f32,
    /// Other words for its letters, each with its probability.
    rivals: Vec<(String, f32)>,
}

impl<'a> Correction<'a> {
    pub(super) fn new(
        analysis: &Analysis<'a>,
        line: &Line,
        edges: &[Edge],
        words: &Words,
        channel: &'static Channel,
    ) -> Self {
        let (written, paths) = (analysis.text, lattice::paths(edges, line, channel));
        let (mut text, mut pieces) = (String::new(), Vec::<Piece>::new());
        let last_end = |pieces: &[Piece]| pieces.last().map_or(0, |last| last.written.end);
        for &(edge, probability) in &paths.best {
            let from = line.span_of(&edge.letters);
            text += written.get(last_end(&pieces)..from.start).unwrap_or(" ");
            let word = if edge.is_as_written { &written[from.clone()] } else { &edge.word };
            let span = text.len()..text.len() + word.len();
            text += word;
            pieces.push(Piece { span, written: from, probability, rivals: Vec::new() });
        }
        text += &written[last_end(&pieces)..];

        for &(edge, probability) in &paths.others {
            let nth = paths.most_overlapped(edge);
            let (piece, best) = (&mut pieces[nth], paths.best[nth].0);
            let is_respelt = edge.is_as_written && edge.letters == best.letters;
            let probability =
                probability.max(if is_respelt { channel.least_as_written } else { 0.0 });
            match piece.rivals.iter_mut().find(|(word, _)| *word == edge.word) {
                _ if probability < LEAST_PROBABILITY => {}
                _ if edge.word == best.word => piece.probability += probability,
                Some((_, known)) => *known += probability,
                None => piece.rivals.push((edge.word.clone(), probability)),
            }
        }
        let is_content = |word: &str| !words.grammar.is_stop_word(&words.grammar.roots(word));
        for Piece { rivals, probability, .. } in &mut pieces {
            rivals
                .retain(|(word, own)| *own >= *probability * LEAST_RIVAL_SHARE && is_content(word));
            rivals.sort_by(|a, b| b.1.total_cmp(&a.1));
            rivals.truncate(channel.rivals);
        }
        Self { written, text, language: analysis.language.clone(), pieces, channel }
    }

    /// The likeliest text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Translates the text and its rival words into one query, whose concepts point to the words
    /// as they were written.
    pub fn translate(
        &self,
        analyzer: &dyn Analyzer,
        translator: &dyn Translator,
        vocabulary: Option<&Vocabulary>,
    ) -> Result<Translation, StageError> {
        let translate =
            |text| translator.translate(&analyzer.analyze(text, Some(&self.language))?, vocabulary);
        let mut translation = translate(&self.text)?;
        let concepts = &mut translation.query.concepts;
        for piece in &self.pieces {
            let mut rivals = Vec::new();
            for (word, probability) in &piece.rivals {
                // Of a word that is read as two, the last concept is the whole or its head.
                let last = translate(word)?.query.concepts.pop();
                rivals.extend(last.map(|concept| (concept.alternatives, *probability)));
            }
            self.weigh(piece, rivals, concepts);
        }
        for concept in concepts {
            let first = self.pieces.partition_point(|piece| piece.span.end <= concept.span.start);
            let end = self.pieces.partition_point(|piece| piece.span.start < concept.span.end);
            if let Some(pieces @ [_, ..]) = self.pieces.get(first..end) {
                concept.span = pieces[0].written.start..pieces[pieces.len() - 1].written.end;
                concept.source = self.written[concept.span.clone()].to_owned();
            }
        }
        translation.read_as = (self.text != self.written).then(|| self.text.clone());
        Ok(translation)
    }

    /// Makes the rivals' terms alternatives of the piece's own, so that all count once.
    fn weigh(
        &self,
        piece: &Piece,
        rivals: Vec<(Vec<Alternative>, f32)>,
        concepts: &mut Vec<Concept>,
    ) {
        let mut certainty = piece.probability;
        if !rivals.is_empty() {
            let own = concepts.iter().rposition(|concept| concept.span == piece.span);
            let terms =
                own.map(|at| std::mem::take(&mut concepts[at].alternatives)).unwrap_or_default();
            let mixed;
            (mixed, certainty) =
                mix([(terms, piece.probability)].into_iter().chain(rivals), self.channel);
            match own {
                Some(at) => concepts[at].alternatives = mixed,
                None if mixed.is_empty() => {}
                None => {
                    let at =
                        concepts.partition_point(|concept| concept.span.start <= piece.span.start);
                    concepts.insert(at, Concept::new("", piece.span.clone(), mixed));
                }
            }
        }
        let trust = certainty.min(1.0).powf(self.channel.concept_power);
        let own = concepts.iter_mut().filter(|concept| concept.span == piece.span);
        own.for_each(|concept| concept.weight *= trust);
    }
}

/// The terms of several words, and the probability of the likeliest term or word. A term is as
/// likely as the words that give it are together.
fn mix(
    words: impl Iterator<Item = (Vec<Alternative>, f32)>,
    channel: &Channel,
) -> (Vec<Alternative>, f32) {
    let (mut terms, mut most) = (Vec::<(Alternative, f32)>::new(), f32::MIN_POSITIVE);
    for (alternatives, probability) in words {
        most = most.max(probability);
        for term in alternatives {
            match terms.iter_mut().find(|(known, _)| known.term == term.term) {
                Some((known, support)) => {
                    *support += probability;
                    known.weight += (term.weight - known.weight) * probability / *support;
                    most = most.max(*support);
                }
                None => terms.push((term, probability)),
            }
        }
    }
    let weighted = terms.into_iter().filter_map(|(mut term, support)| {
        term.weight *= (support / most).powf(channel.rival_power);
        (support == most || term.weight >= LEAST_RIVAL_WEIGHT).then_some(term)
    });
    let mut mixed: Vec<_> = weighted.collect();
    mixed.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    (mixed, most)
}
