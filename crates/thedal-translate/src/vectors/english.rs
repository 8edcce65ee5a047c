//! The vectors of frequent English words, so that no collection's words need be embedded.

use std::cmp::Reverse;
use std::sync::Arc;

use fst::Streamer;
use ndarray::{Array1, Array2, ArrayView1, Axis};
use thedal_core::envelope::{Bytes, Format};
use thedal_core::{TextEncoder, Usage, Vocabulary, english};

use super::axes;
use crate::lexicon::same_stem;
use crate::{Error, Neighbour};

/// Its sections are the words, a line each; the mean and the axes, as `f32`; and each word's
/// coordinates, as `i8`.
const FORMAT: Format = Format { kind: "table of English vectors", version: 1 };
/// A quarter of LaBSE's dimensions find as many right words as all of them.
const DIMENSIONS: usize = 192;
const MAX_NEIGHBOURS: usize = 12;
const MIN_SIMILARITY: f32 = 0.45;
/// An encoder likes rare words as much as common ones, and writers do not. A word's cosine counts
/// for less by this times the logarithm of its rank, counted from the offset.
const RARITY_SCALE: f32 = 0.04;
const RANK_OFFSET: f32 = 100.0;

/// Where an encoder puts the most frequent English words, reduced to their principal components.
/// Cheap to clone.
#[derive(Clone)]
pub struct EnglishVectors(Arc<Table>);

struct Table {
    sealed: Bytes,
    /// The commonest first.
    words: Vec<String>,
    rarity: Array1<f32>,
    mean: Array1<f32>,
    axes: Array2<f32>,
    vectors: Array2<f32>,
}

impl EnglishVectors {
    /// Embeds `count` of the vocabulary's most frequent words.
    pub fn train(
        vocabulary: &Vocabulary,
        count: usize,
        encoder: &dyn TextEncoder,
    ) -> Result<Self, Error> {
        let words = frequent_words(vocabulary, count);
        let texts: Vec<_> = words.iter().map(String::as_str).collect();
        let vectors = encoder.encode(&texts).map_err(Error::Encoder)?;
        let vectors = matrix(&vectors, vectors.first().map_or(0, Vec::len))?;
        let mean = vectors.mean_axis(Axis(0)).ok_or(Error::NoData("English words".into()))?;
        let centred = vectors - &mean;
        let axes = axes::principal(&centred, DIMENSIONS.min(mean.len()));

        let mut coordinates = Vec::new();
        for vector in centred.dot(&axes.t()).outer_iter() {
            let greatest = vector.fold(f32::MIN_POSITIVE, |most, value| most.max(value.abs()));
            coordinates.extend(vector.iter().map(|at| (at / greatest * 127.0).round() as i8 as u8));
        }
        let [mean, axes] = [mean.view().into_dyn(), axes.view().into_dyn()]
            .map(|numbers| numbers.iter().flat_map(|at| at.to_le_bytes()).collect::<Vec<_>>());
        Self::from_bytes(FORMAT.seal(&[words.join("\n").as_bytes(), &mean, &axes, &coordinates]))
    }

    /// The vectors that LaBSE gives 27,000 words.
    pub fn of_labse() -> Self {
        Self::from_bytes(thedal_model_en::VECTORS).expect("the built-in models are tested")
    }

    /// Opens what [`as_bytes`](Self::as_bytes) gave.
    pub fn from_bytes(sealed: impl Into<Bytes>) -> Result<Self, Error> {
        let sealed = sealed.into();
        let [words, mean, axes, coordinates] = FORMAT.open(&sealed)?;
        let words: Vec<_> = String::from_utf8_lossy(&words).split('\n').map(String::from).collect();
        let [mean, axes]: [Vec<f32>; 2] = [mean, axes]
            .map(|bytes| bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect());
        let dimensions = coordinates.len() / words.len();
        let shaped = |shape: (usize, usize), numbers| {
            Array2::from_shape_vec(shape, numbers).map_err(|_| FORMAT.damaged())
        };
        let axes = shaped((dimensions, mean.len()), axes)?;
        let coordinates = coordinates.iter().map(|&byte| f32::from(byte as i8)).collect();
        let mut vectors = shaped((words.len(), dimensions), coordinates)?;
        vectors.outer_iter_mut().for_each(axes::normalise);
        let rarity = (0..words.len()).map(|rank| RARITY_SCALE * (rank as f32 + RANK_OFFSET).ln());
        let (rarity, mean) = (rarity.collect(), mean.into());
        Ok(Self(Arc::new(Table { sealed, words, rarity, mean, axes, vectors })))
    }

    /// The stored form.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0.sealed
    }

    pub(super) fn first_word(&self) -> &str {
        &self.0.words[0]
    }

    /// The neighbours of each of the encoder's vectors, best first.
    pub(super) fn nearest(&self, vectors: &[Vec<f32>]) -> Result<Vec<Vec<Neighbour<'_>>>, Error> {
        let table = &*self.0;
        let mut reduced = (matrix(vectors, table.mean.len())? - &table.mean).dot(&table.axes.t());
        reduced.outer_iter_mut().for_each(axes::normalise);
        Ok(reduced.dot(&table.vectors.t()).outer_iter().map(|row| table.best(row)).collect())
    }
}

impl Table {
    fn best(&self, cosines: ArrayView1<f32>) -> Vec<Neighbour<'_>> {
        let mut near: Vec<_> =
            cosines.indexed_iter().filter(|(_, cosine)| **cosine > MIN_SIMILARITY).collect();
        let merit = |&(word, cosine): &(usize, &f32)| cosine - self.rarity[word];
        near.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        let mut best: Vec<Neighbour> = Vec::new();
        for (at, &similarity) in near {
            let english = &self.words[at];
            if best.len() == MAX_NEIGHBOURS {
                break;
            }
            match best.iter_mut().find(|known| same_stem(known.english, english)) {
                Some(known) => known.similarity = known.similarity.max(similarity),
                None => best.push(Neighbour { english, similarity }),
            }
        }
        best
    }
}

fn matrix(vectors: &[Vec<f32>], width: usize) -> Result<Array2<f32>, Error> {
    Array2::from_shape_vec((vectors.len(), width), vectors.concat())
        .map_err(|_| Error::OtherEncoder)
}

/// The commonest first. Frequent words are all listed, since one stem may hold `train` and
/// `training`; rarer ones only if they are their stem's commonest.
fn frequent_words(vocabulary: &Vocabulary, count: usize) -> Vec<String> {
    let (mut stream, mut words) = (vocabulary.automaton().stream(), Vec::new());
    while let Some((word, usage)) = stream.next() {
        if word.len() > 1 && word.iter().all(u8::is_ascii_lowercase) {
            let word = String::from_utf8_lossy(word).into_owned();
            words.push((Reverse(Usage::from_bits(usage.value()).count), word));
        }
    }
    words.retain(|(_, word)| !english::is_stop_word(word));
    words.sort_unstable();
    let leads =
        |word: &String| vocabulary.commonest_form(word).is_some_and(|(best, _)| best == *word);
    let listed =
        words.into_iter().enumerate().filter(|(rank, (_, word))| *rank < count / 3 || leads(word));
    listed.take(count).map(|(_, (_, word))| word).collect()
}

impl std::fmt::Debug for EnglishVectors {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "EnglishVectors({} words)", self.0.words.len())
    }
}
