//! The parts that Whisper's encoder and decoder share.

use serde::Deserialize;

use crate::kernels::{LayerNorm, Linear, Matrix, check_widths};
use crate::weights::Weights;
use crate::{Error, Source};

#[derive(Deserialize)]
pub(super) struct Config {
    #[serde(rename = "d_model")]
    pub width: usize,
    pub encoder_attention_heads: usize,
    pub encoder_ffn_dim: usize,
    pub encoder_layers: usize,
    pub decoder_attention_heads: usize,
    pub decoder_ffn_dim: usize,
    pub decoder_layers: usize,
    pub max_target_positions: usize,
    pub num_mel_bins: usize,
    pub vocab_size: usize,
}

impl Config {
    pub fn load(source: &Source) -> Result<Self, Error> {
        let (config, path): (serde_json::Value, _) = source.json("config.json")?;
        let kind = &config["model_type"];
        if kind != "whisper" {
            return Err(Error::model(&path, format!("the model's type is {kind}, not Whisper")));
        }
        let config = Self::deserialize(config).map_err(|cause| Error::model(&path, cause))?;
        check_widths([config.width, config.encoder_ffn_dim], config.encoder_attention_heads)
            .and(check_widths(
                [config.width, config.decoder_ffn_dim],
                config.decoder_attention_heads,
            ))
            .map_err(|cause| Error::model(&path, cause))?;
        Ok(config)
    }
}

pub(super) fn load_norm(weights: &Weights, name: &str, width: usize) -> Result<LayerNorm, Error> {
    LayerNorm::load(&weights.part(name), width, 1e-5)
}

/// An attention's projections, and the norm before them.
pub(super) struct Attention {
    pub norm: LayerNorm,
    pub query: Linear,
    pub key: Linear,
    pub value: Linear,
    pub output: Linear,
}

impl Attention {
    pub fn load(layer: &Weights, name: &str, width: usize) -> Result<Self, Error> {
        let square = |part| Linear::load(&layer.part(name).part(part), width, width);
        Ok(Self {
            norm: load_norm(layer, &format!("{name}_layer_norm"), width)?,
            query: square("q_proj")?,
            key: square("k_proj")?,
            value: square("v_proj")?,
            output: square("out_proj")?,
        })
    }

    /// The queries, keys and values with which a sequence attends to itself.
    pub fn project(&self, hidden: &Matrix) -> [Matrix; 3] {
        let input = self.norm.apply(hidden.clone());
        let (queries, (keys, values)) =
            rayon::join(|| self.query.apply(&input), || self.keys_and_values(&input));
        [queries, keys, values]
    }

    pub fn keys_and_values(&self, input: &Matrix) -> (Matrix, Matrix) {
        rayon::join(|| self.key.apply(input), || self.value.apply(input))
    }
}

pub(super) struct FeedForward {
    norm: LayerNorm,
    up: Linear,
    down: Linear,
}

impl FeedForward {
    pub fn load(layer: &Weights, width: usize, inner: usize) -> Result<Self, Error> {
        Ok(Self {
            norm: load_norm(layer, "final_layer_norm", width)?,
            up: Linear::load(&layer.part("fc1"), width, inner)?,
            down: Linear::load(&layer.part("fc2"), inner, width)?,
        })
    }

    pub fn add_to(&self, hidden: &mut Matrix) {
        let inner = self.up.apply_with_gelu(&self.norm.apply(hidden.clone()));
        *hidden += &self.down.apply(&inner);
    }
}
