use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use rayon::prelude::*;

use super::dot::with_dot;
use super::elementwise::gelu;
use super::float::{self, FloatProduct, Line};
use super::int8::{self, BLOCK, Int8Product, WeightBlock};
use super::tiles::{Product, STRIP_COLUMNS, Strip, TILE_ROWS, sweep};
use super::{LANES, Matrix};
use crate::Error;
use crate::weights::Weights;

/// The most rows that one task multiplies. They stay in the cache while the weights stream past.
const TASK_ROWS: usize = 16 * TILE_ROWS;

/// The numbers in which a model's large matrix products are done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Precision {
    /// 8-bit integers: faster, and in a quarter of the memory.
    #[default]
    Int8,
    /// 32-bit floats, which match the reference implementations to rounding.
    F32,
}

enum Panels {
    Int8(Vec<WeightBlock>),
    F32(Vec<Line>),
}

/// A fully connected layer.
pub(crate) struct Linear {
    panels: Panels,
    scales: Vec<[f32; LANES]>,
    bias: Vec<[f32; LANES]>,
    inputs: usize,
    outputs: usize,
}

impl Linear {
    /// Reads `weight`, and `bias` if there is one.
    pub fn load(weights: &Weights, inputs: usize, outputs: usize) -> Result<Self, Error> {
        let table = weights.table("weight", outputs, inputs)?;
        let mut linear = Self::new(inputs, outputs, weights.precision, |rows| table.rows(rows))?;
        if weights.has("bias") {
            let bias = weights.vector("bias", outputs)?;
            linear.bias.as_flattened_mut()[..outputs].copy_from_slice(&bias);
        }
        Ok(linear)
    }

    /// A layer without bias. `read` gives the weights of a few outputs at a time.
    pub fn new(
        inputs: usize,
        outputs: usize,
        precision: Precision,
        read: impl Fn(Range<usize>) -> Result<Vec<f32>, Error>,
    ) -> Result<Self, Error> {
        let count = outputs.div_ceil(LANES);
        let mut panels = match precision {
            Precision::Int8 => Panels::Int8(Vec::with_capacity(count * inputs.div_ceil(BLOCK))),
            Precision::F32 => Panels::F32(Vec::with_capacity(count * inputs)),
        };
        let mut scales = vec![[1.0; LANES]; count];
        for (panel, scales) in scales.iter_mut().enumerate() {
            let columns = read(panel * LANES..outputs.min((panel + 1) * LANES))?;
            match &mut panels {
                Panels::Int8(blocks) => {
                    dispatch!(Level::new(), simd => {
                        *scales = int8::push_panel(simd, blocks, inputs, &columns);
                    });
                }
                Panels::F32(lines) => float::push_panel(lines, inputs, columns.chunks(inputs)),
            }
        }
        Ok(Self { panels, scales, bias: vec![[0.0; LANES]; count], inputs, outputs })
    }

    pub fn apply(&self, input: &Matrix) -> Matrix {
        self.multiply(Level::new(), input, false)
    }

    pub fn apply_with_gelu(&self, input: &Matrix) -> Matrix {
        self.multiply(Level::new(), input, true)
    }

    pub(super) fn multiply(&self, level: Level, input: &Matrix, with_gelu: bool) -> Matrix {
        assert_eq!(input.width, self.inputs);
        let height = input.height();
        let mut output = Matrix::zeros(height, self.outputs);
        let rows = height.div_ceil(height.div_ceil(TASK_ROWS).max(1)).max(1);
        let rows = rows.next_multiple_of(TILE_ROWS);
        let inputs = input.values.par_chunks(rows * self.inputs);
        inputs.zip(output.values.par_chunks_mut(rows * self.outputs)).for_each(
            |(input, output)| {
                let quantized = match self.panels {
                    Panels::Int8(_) => {
                        dispatch!(level, simd => int8::quantize_rows(simd, input, self.inputs))
                    }
                    Panels::F32(_) => Vec::new(),
                };
                Strip::cut(output, self.outputs, STRIP_COLUMNS).into_par_iter().for_each(
                    |mut strip| {
                        match &self.panels {
                            Panels::Int8(right) => {
                                let (left, blocks) = (&quantized[..], self.inputs.div_ceil(BLOCK));
                                with_dot!(level, dot => {
                                    let product = Int8Product { dot, left, right, blocks };
                                    self.fill(&product, &mut strip);
                                });
                            }
                            Panels::F32(right) => {
                                let (left, stride, depth) = (input, self.inputs, self.inputs);
                                dispatch!(level, simd => {
                                    let product = FloatProduct { simd, left, stride, depth, right };
                                    self.fill(&product, &mut strip);
                                });
                            }
                        }
                        if with_gelu {
                            for row in strip.rows {
                                dispatch!(level, simd => gelu(simd, row));
                            }
                        }
                    },
                );
            },
        );
        output
    }

    #[inline(always)]
    fn fill<S: Simd>(&self, product: &impl Product<S>, strip: &mut Strip) {
        sweep(
            product,
            strip.rows.len(),
            strip.panels.clone(),
            #[inline(always)]
            |row, panel, sums| {
                let scales = f32x16::load_array_ref(sums.simd, &self.scales[panel]);
                let values = sums.mul_add(scales, self.bias[panel]);
                let output = &mut strip.rows[row][(panel - strip.panels.start) * LANES..];
                match output.first_chunk_mut() {
                    Some(output) => values.store_array(output),
                    None => output.copy_from_slice(&values.to_array()[..output.len()]),
                }
            },
        );
    }
}
