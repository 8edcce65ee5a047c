//! A hash that stored models can rely on: the same on every platform and in every release.

/// Folds a value into a hash.
pub(crate) fn mix(hash: u64, value: u64) -> u64 {
    let product =
        (hash.rotate_left(23) ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ (product >> 29)
}

pub(crate) fn of_text(text: &str) -> u64 {
    text.bytes().fold(0, |hash, byte| mix(hash, byte.into()))
}

/// Runs from the right, so that the hashes of a word's tails come on the way.
pub(crate) fn of_letters(letters: &[char]) -> u64 {
    letters.iter().rev().fold(0, |hash, &letter| mix(hash, letter.into()))
}
