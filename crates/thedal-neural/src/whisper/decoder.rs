//! Whisper's decoder, run over a tree of tokens so that all branches share each pass over the weights.

use rayon::prelude::*;

use super::encoder::Encoded;
use super::layers::{Attention, Config, FeedForward, load_norm};
use crate::kernels::{History, LayerNorm, Linear, Matrix, Memory};
use crate::weights::{Table, Weights};
use crate::{Error, Precision};

pub(super) struct Decoder {
    /// The tokens' vectors, which also score the output.
    tokens: Table,
    positions: Matrix,
    layers: Vec<Layer>,
    norm: LayerNorm,
    heads: usize,
}

struct Layer {
    past: Attention,
    sound: Attention,
    feed_forward: FeedForward,
}

impl Decoder {
    pub fn load(weights: &Weights, config: &Config) -> Result<Self, Error> {
        let width = config.width;
        Ok(Self {
            tokens: weights.part("embed_tokens").table("weight", config.vocab_size, width)?,
            positions: weights.part("embed_positions").matrix(
                "weight",
                config.max_target_positions,
                width,
            )?,
            layers: weights.layers("layers", config.decoder_layers, |layer| {
                Ok(Layer {
                    past: Attention::load(layer, "self_attn", width)?,
                    sound: Attention::load(layer, "encoder_attn", width)?,
                    feed_forward: FeedForward::load(layer, width, config.decoder_ffn_dim)?,
                })
            })?,
            norm: load_norm(weights, "layer_norm", width)?,
            heads: config.decoder_attention_heads,
        })
    }

    /// The most tokens on a path.
    pub fn positions(&self) -> usize {
        self.positions.height()
    }

    /// The layer that gives these tokens' logits.
    pub fn head(&self, tokens: &[u32], precision: Precision) -> Result<Linear, Error> {
        Linear::new(self.positions.width, tokens.len(), precision, |outputs| {
            let runs = tokens[outputs].chunk_by(|&a, &b| a + 1 == b);
            let rows =
                runs.map(|run| self.tokens.rows(run[0] as usize..run[0] as usize + run.len()));
            Ok(rows.collect::<Result<Vec<_>, _>>()?.concat())
        })
    }

    pub fn start(&self, sound: &Encoded) -> Tree<'_> {
        let width = self.positions.width;
        let state = |layer: &Layer| {
            let (keys, values) = layer.sound.keys_and_values(&sound.frames);
            let memory = Memory::new(&keys.values, &values.values, width, self.heads);
            (History::new(width, self.heads), memory.with_copies(&sound.copies))
        };
        Tree {
            decoder: self,
            states: self.layers.par_iter().map(state).collect(),
            parents: Vec::new(),
        }
    }
}

/// The tokens decoded so far. Its nodes are numbered in the order they were added.
pub(super) struct Tree<'a> {
    decoder: &'a Decoder,
    states: Vec<(History, Memory)>,
    parents: Vec<Option<usize>>,
}

impl Tree<'_> {
    /// The number that the next node will get.
    pub fn next_node(&self) -> usize {
        self.parents.len()
    }

    /// Adds tokens, each after its parent, and returns a row for each that predicts its successor.
    pub fn grow(&mut self, nodes: &[(Option<usize>, u32)]) -> Result<Matrix, Error> {
        let Decoder { tokens, positions, layers, norm, .. } = self.decoder;
        let mut hidden = Matrix::zeros(0, positions.width);
        let mut paths = Vec::with_capacity(nodes.len());
        for &(parent, token) in nodes {
            let node = self.next_node();
            self.parents.push(parent);
            paths.push(
                std::iter::successors(Some(node), |&node| self.parents[node]).collect::<Vec<_>>(),
            );
            hidden.values.extend(tokens.row(token as usize)?);
        }
        hidden += &positions.select(paths.iter().map(|path| path.len() - 1));

        for (layer, (history, memory)) in layers.iter().zip(&mut self.states) {
            let [mut queries, keys, values] = layer.past.project(&hidden);
            history.push(&keys, &values);
            history.attend(&mut queries, &paths);
            hidden += &layer.past.output.apply(&queries);

            let mut queries = layer.sound.query.apply(&layer.sound.norm.apply(hidden.clone()));
            memory.attend(&mut queries.values);
            hidden += &layer.sound.output.apply(&queries);

            layer.feed_forward.add_to(&mut hidden);
        }
        Ok(norm.apply(hidden))
    }
}
