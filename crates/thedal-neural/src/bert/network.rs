use std::ops::Range;

use rayon::prelude::*;
use serde::Deserialize;

use super::wordpiece::WordPiece;
use crate::kernels::{LayerNorm, Linear, Matrix, Memory, check_widths};
use crate::weights::{Table, Weights};
use crate::{Error, Precision, Source};

/// Texts are packed end to end, without padding, into batches of about this many tokens.
const BATCH_TOKENS: usize = 192;

#[derive(Deserialize)]
struct Config {
    model_type: String,
    hidden_act: String,
    position_embedding_type: Option<String>,
    hidden_size: usize,
    intermediate_size: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
    max_position_embeddings: usize,
    type_vocab_size: usize,
    vocab_size: usize,
    layer_norm_eps: f32,
}

impl Config {
    fn load(source: &Source) -> Result<Self, Error> {
        let (config, path): (Self, _) = source.json("config.json")?;
        let positions = config.position_embedding_type.as_deref().unwrap_or("absolute");
        let kind = (&*config.model_type, &*config.hidden_act, positions);
        if kind != ("bert", "gelu", "absolute") {
            let cause = format!("only BERT with GELU and absolute positions is run, not {kind:?}");
            return Err(Error::model(&path, cause));
        }
        let widths = [config.hidden_size, config.intermediate_size];
        check_widths(widths, config.num_attention_heads)
            .map_err(|cause| Error::model(&path, cause))?;
        if config.max_position_embeddings < 3 || config.num_hidden_layers == 0 {
            return Err(Error::model(&path, "there are too few positions or layers"));
        }
        Ok(config)
    }
}

/// How the tokens of a text become one vector.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pooling {
    First,
    Mean,
}

/// A text or a pair of texts, with the special tokens.
pub(super) struct Sequence {
    tokens: Vec<u32>,
    /// Where the second text starts.
    second: usize,
}

pub(super) struct Bert {
    pub tokenizer: WordPiece,
    pub width: usize,
    /// Left in the file: LaBSE's takes 1.5 GB, of which a text needs a few rows.
    words: Table,
    positions: Matrix,
    segments: Matrix,
    norm: LayerNorm,
    layers: Vec<Layer>,
}

impl Bert {
    /// Loads the network, and returns all the file's weights too, for a head to be read from.
    pub fn load(source: &Source, precision: Precision) -> Result<(Self, Weights), Error> {
        let config = Config::load(source)?;
        let file = Weights::open(source.file("model.safetensors")?, precision)?;
        let has_head = file.has("bert.embeddings.word_embeddings.weight");
        let weights = if has_head { file.part("bert") } else { file.clone() };

        let width = config.hidden_size;
        let embeddings = weights.part("embeddings");
        let matrix = |name, rows| embeddings.part(name).matrix("weight", rows, width);
        let words = embeddings.part("word_embeddings").table("weight", config.vocab_size, width)?;
        let layer = |weights: &Weights| Layer::load(weights, &config);
        let (tokenizer, layers) = rayon::join(
            || WordPiece::load(source, config.vocab_size),
            || weights.layers("encoder.layer", config.num_hidden_layers, layer),
        );
        let bert = Self {
            tokenizer: tokenizer?,
            width,
            words,
            positions: matrix("position_embeddings", config.max_position_embeddings)?,
            segments: matrix("token_type_embeddings", config.type_vocab_size)?,
            norm: LayerNorm::load(&embeddings.part("LayerNorm"), width, config.layer_norm_eps)?,
            layers: layers?,
        };
        Ok((bert, file))
    }

    /// The nearest limit that the network can take, with room for the special tokens.
    pub fn token_limit(&self, wanted: usize) -> usize {
        wanted.clamp(3, self.positions.height())
    }

    pub fn sequence(&self, first: &[u32], second: Option<&[u32]>) -> Sequence {
        let (start, separator) = (&[self.tokenizer.start][..], &[self.tokenizer.separator][..]);
        let tokens = match second {
            None => [start, first, separator].concat(),
            Some(second) => [start, first, separator, second, separator].concat(),
        };
        Sequence { tokens, second: first.len() + 2 }
    }

    /// For each sequence, its row of what `head` makes of the pooled vectors.
    pub fn run(
        &self,
        sequences: &[Sequence],
        pooling: Pooling,
        head: impl Fn(Matrix) -> Matrix + Sync,
    ) -> Result<Vec<Vec<f32>>, Error> {
        let mut batches = Vec::new();
        let (mut start, mut tokens) = (0, 0);
        for (end, sequence) in (1..).zip(sequences) {
            tokens += sequence.tokens.len();
            if tokens >= BATCH_TOKENS || end == sequences.len() {
                batches.push(&sequences[start..end]);
                (start, tokens) = (end, 0);
            }
        }
        let outputs = batches.into_par_iter().map(|batch| Ok(head(self.pool(batch, pooling)?)));
        let outputs: Vec<Matrix> = outputs.collect::<Result<_, Error>>()?;
        Ok(outputs.iter().flat_map(Matrix::rows).map(<[f32]>::to_vec).collect())
    }

    fn pool(&self, batch: &[Sequence], pooling: Pooling) -> Result<Matrix, Error> {
        let (mut hidden, spans) = self.embed(batch)?;
        for (number, layer) in (1..).zip(&self.layers) {
            hidden = layer.apply(
                &hidden,
                &spans,
                pooling == Pooling::First && number == self.layers.len(),
            );
        }
        if pooling == Pooling::First {
            return Ok(hidden);
        }
        let mut means = Matrix::zeros(spans.len(), self.width);
        for (mean, span) in means.rows_mut().zip(spans) {
            let share = (span.len() as f32).recip();
            for token in span {
                mean.iter_mut()
                    .zip(hidden.row(token))
                    .for_each(|(sum, value)| *sum += share * value);
            }
        }
        Ok(means)
    }

    /// The input to the first layer, and each sequence's rows in it.
    fn embed(&self, batch: &[Sequence]) -> Result<(Matrix, Vec<Range<usize>>), Error> {
        let mut hidden = Matrix::zeros(0, self.width);
        let mut spans = Vec::with_capacity(batch.len());
        for sequence in batch {
            let start = hidden.height();
            for (index, &token) in sequence.tokens.iter().enumerate() {
                let segment = usize::from(index >= sequence.second).min(self.segments.height() - 1);
                let place = self.positions.row(index).iter().zip(self.segments.row(segment));
                let word = self.words.row(token as usize)?;
                hidden.values.extend(word.iter().zip(place).map(|(word, (a, b))| word + a + b));
            }
            spans.push(start..hidden.height());
        }
        Ok((self.norm.apply(hidden), spans))
    }
}

struct Layer {
    heads: usize,
    query: Linear,
    key: Linear,
    value: Linear,
    attended: Linear,
    attention_norm: LayerNorm,
    up: Linear,
    down: Linear,
    output_norm: LayerNorm,
}

impl Layer {
    fn load(weights: &Weights, config: &Config) -> Result<Self, Error> {
        let (width, inner) = (config.hidden_size, config.intermediate_size);
        let square = |name| Linear::load(&weights.part(name), width, width);
        let norm = |name| LayerNorm::load(&weights.part(name), width, config.layer_norm_eps);
        Ok(Self {
            heads: config.num_attention_heads,
            query: square("attention.self.query")?,
            key: square("attention.self.key")?,
            value: square("attention.self.value")?,
            attended: square("attention.output.dense")?,
            attention_norm: norm("attention.output.LayerNorm")?,
            up: Linear::load(&weights.part("intermediate.dense"), width, inner)?,
            down: Linear::load(&weights.part("output.dense"), inner, width)?,
            output_norm: norm("output.LayerNorm")?,
        })
    }

    /// With `first_only`, the result has only the first token of each span.
    fn apply(&self, input: &Matrix, spans: &[Range<usize>], first_only: bool) -> Matrix {
        let (keys, values) = (self.key.apply(input), self.value.apply(input));
        let firsts = first_only.then(|| input.select(spans.iter().map(|span| span.start)));
        let input = firsts.as_ref().unwrap_or(input);

        let mut queries = self.query.apply(input);
        let mut rest = &mut queries.values[..];
        let own = |span: &Range<usize>| {
            let rows = if first_only { 1 } else { span.len() };
            rest.split_off_mut(..rows * input.width).expect("every span has its queries")
        };
        let own: Vec<_> = spans.iter().map(own).collect();
        own.into_par_iter().zip(spans).for_each(|(queries, span)| {
            let (keys, values) = (keys.span(span.clone()), values.span(span.clone()));
            Memory::new(keys, values, input.width, self.heads).attend(queries);
        });

        let mut hidden = self.attended.apply(&queries);
        hidden += input;
        let hidden = self.attention_norm.apply(hidden);
        let mut output = self.down.apply(&self.up.apply_with_gelu(&hidden));
        output += &hidden;
        self.output_norm.apply(output)
    }
}
