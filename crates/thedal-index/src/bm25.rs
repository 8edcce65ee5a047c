use crate::Error;

/// The settings of BM25, in Lucene's form: `idf × tf / (tf + k1 × (1 − b + b × length / mean))`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bm25 {
    k1: f32,
    b: f32,
}

impl Bm25 {
    /// `k1`, from 0 up, is how slowly repeats of a word stop counting. `b`, from 0 to 1, is how far
    /// long documents are held back.
    pub fn new(k1: f32, b: f32) -> Result<Self, Error> {
        if k1.is_finite() && k1 >= 0.0 && (0.0..=1.0).contains(&b) {
            Ok(Self { k1, b })
        } else {
            Err(Error::Invalid(format!(
                "BM25 needs k1 from 0 up and b from 0 to 1, not {k1} and {b}"
            )))
        }
    }

    /// How slowly repeats of a word stop counting.
    pub fn k1(self) -> f32 {
        self.k1
    }

    /// How far long documents are held back.
    pub fn b(self) -> f32 {
        self.b
    }

    pub(crate) fn length_factor(self, length: f32, mean_length: f32) -> f32 {
        1.0 - self.b + self.b * length / mean_length.max(f32::MIN_POSITIVE)
    }
}

impl Default for Bm25 {
    fn default() -> Self {
        Self { k1: 1.6, b: 0.75 }
    }
}

pub(crate) fn idf(containing: u64, documents: u64) -> f32 {
    ((documents.saturating_sub(containing) as f32 + 0.5) / (containing as f32 + 0.5)).ln_1p()
}

#[inline]
pub(crate) fn score(boost: f32, frequency: u32, length_norm: f32) -> f32 {
    boost * frequency as f32 / (frequency as f32 + length_norm)
}
