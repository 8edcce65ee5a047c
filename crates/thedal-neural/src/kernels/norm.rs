use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::{LANES, Matrix};
use crate::Error;
use crate::weights::Weights;

pub(crate) struct LayerNorm {
    gain: Vec<f32>,
    bias: Vec<f32>,
    epsilon: f32,
}

impl LayerNorm {
    pub fn load(weights: &Weights, width: usize, epsilon: f32) -> Result<Self, Error> {
        let (gain, bias) = (weights.vector("weight", width)?, weights.vector("bias", width)?);
        Ok(Self { gain, bias, epsilon })
    }

    pub fn apply(&self, mut matrix: Matrix) -> Matrix {
        for row in matrix.rows_mut() {
            dispatch!(Level::new(), simd => self.normalize(simd, row));
        }
        matrix
    }

    #[inline(always)]
    fn normalize<S: Simd>(&self, simd: S, row: &mut [f32]) {
        let (mut sum, mut squares) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 0.0));
        for values in row.as_chunks::<LANES>().0 {
            sum += f32x16::load_array_ref(simd, values);
        }
        let mean = sum.reduce_sum() / row.len() as f32;
        for values in row.as_chunks::<LANES>().0 {
            let centred = f32x16::load_array_ref(simd, values) - mean;
            squares = centred.mul_add(centred, squares);
        }
        let scale = (squares.reduce_sum() / row.len() as f32 + self.epsilon).sqrt().recip();
        for ((value, gain), bias) in row.iter_mut().zip(&self.gain).zip(&self.bias) {
            *value = (*value - mean) * scale * gain + bias;
        }
    }
}
