#![doc = include_str!("../README.md")]
#![no_std]

/// For `thedal_translate::EnglishVectors::from_bytes`.
pub static VECTORS: &[u8] = include_bytes!("../data/vectors.bin");
