use serde::{Deserialize, Serialize};

use crate::columns::Columns;
use crate::error::{Result, check_positive, check_range};
use crate::math::squared_norm;

/// How alike two rows are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kernel {
    /// `x·y`
    Linear,
    /// `(gamma x·y + offset)^degree`
    Polynomial {
        /// From 1 to 16.
        degree: u8,
        /// Above zero.
        gamma: f64,
        /// Zero or more.
        offset: f64,
    },
    /// `exp(-gamma |x - y|²)`, the Gaussian radial basis function (RBF).
    RadialBasis {
        /// Above zero. One over the usual squared distance between rows is a fair start.
        gamma: f64,
    },
}

impl Kernel {
    pub(super) fn check(self) -> Result<()> {
        match self {
            Self::Linear => Ok(()),
            Self::Polynomial { degree, gamma, offset } => {
                check_range("degree", degree, 1..=16)?;
                check_range("offset", offset, 0.0..=1e12)?;
                check_positive("gamma", gamma)
            }
            Self::RadialBasis { gamma } => check_positive("gamma", gamma),
        }
    }

    /// The kernel of two vectors, from their dot product and the sum of their squared norms.
    #[inline]
    pub(super) fn of(self, dot: f64, norms: f64) -> f64 {
        match self {
            Self::Linear => dot,
            Self::Polynomial { degree, gamma, offset } => {
                (1..degree).fold(gamma * dot + offset, |power, _| power * (gamma * dot + offset))
            }
            // Single precision is quicker, and all that the cache keeps.
            Self::RadialBasis { gamma } => {
                ((-gamma * (norms - 2.0 * dot).max(0.0)) as f32).exp().into()
            }
        }
    }

    /// The kernel of `vector` with each row of `columns`.
    pub(super) fn against(self, columns: &Columns, vector: &[(u32, f32)], values: &mut [f64]) {
        columns.dots(vector, values);
        let norm = squared_norm(vector);
        for (value, other) in values.iter_mut().zip(&columns.squared_norms) {
            *value = self.of(*value, norm + other);
        }
    }
}
