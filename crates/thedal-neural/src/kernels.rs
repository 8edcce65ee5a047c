//! The arithmetic of a transformer, vectorised for whichever CPU it finds itself on.
//!
//! Whatever takes a SIMD token is `#[inline(always)]`: only inlined into the function that chose
//! the instruction set is it compiled for that set.

mod attention;
mod dot;
mod elementwise;
mod float;
mod int8;
mod linear;
mod matrix;
mod norm;
mod tiles;

pub(crate) use attention::Memory;
pub(crate) use linear::Linear;
pub use linear::Precision;
pub(crate) use matrix::Matrix;
pub(crate) use norm::LayerNorm;

/// The values in one vector. Every width in a network must be a multiple of it.
pub(crate) const LANES: usize = 16;
