//! The arithmetic of a transformer, vectorised for whichever CPU it finds itself on.
//!
//! Whatever takes a SIMD token is `#[inline(always)]`: only inlined into the function that chose
//! the instruction set is it compiled for that set.

mod attention;
mod dot;
mod elementwise;
mod float;
#[cfg(feature = "whisper")]
mod history;
mod int8;
mod linear;
mod matrix;
mod norm;
mod tiles;

pub(crate) use attention::Memory;
#[cfg(feature = "whisper")]
pub(crate) use history::{History, log_softmax};
pub(crate) use linear::Linear;
pub use linear::Precision;
pub(crate) use matrix::Matrix;
pub(crate) use norm::LayerNorm;

/// The values in one vector. Every width in a network must be a multiple of it.
const LANES: usize = 16;

/// Checks a layer's width and its inner width.
pub(crate) fn check_widths([width, inner]: [usize; 2], heads: usize) -> Result<(), String> {
    let heads_fit = width > 0 && width.is_multiple_of(heads.saturating_mul(LANES));
    if heads_fit && inner.is_multiple_of(LANES) {
        return Ok(());
    }
    Err(format!("the widths of heads and layers must be multiples of {LANES}"))
}

#[cfg(test)]
mod tests;
