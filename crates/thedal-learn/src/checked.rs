use std::ops::Deref;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use crate::error::{Error, Result};

/// The parts of a model, which must agree for scoring to stay in bounds.
pub(crate) trait Parts {
    /// A noun for messages.
    const NAME: &'static str;

    fn are_sound(&self) -> bool;
}

/// Parts that are known to be sound, whether trained or read from untrusted bytes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub(crate) struct Checked<T>(T);

impl<T: Parts> Checked<T> {
    /// Training gets the shapes right, so only a number that overflowed can fail here.
    pub fn new(parts: T) -> Result<Self> {
        if parts.are_sound() { Ok(Self(parts)) } else { Err(Error::Overflow) }
    }

    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T> Deref for Checked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<'de, T: Parts + Deserialize<'de>> Deserialize<'de> for Checked<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Self::new(T::deserialize(deserializer)?)
            .map_err(|_| D::Error::custom(format_args!("the {} is damaged", T::NAME)))
    }
}

/// Whether `values` is a table of finite numbers with this shape.
pub(crate) fn is_table<T: Copy + Into<f64>>(values: &[T], height: usize, width: usize) -> bool {
    height.checked_mul(width) == Some(values.len())
        && values.iter().all(|&value| value.into().is_finite())
}
