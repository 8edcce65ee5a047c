//! One step of skip-gram with negative sampling.
//!
//! All the words around a centre share its negative samples. That turns the step into two small
//! matrix products, which read each vector once.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

pub const LANES: usize = 8;
/// The centre word and five negative samples.
pub const TARGETS: usize = 6;

pub type Line = [f32; LANES];

/// Two vectors for each word, each of `width` lines.
pub struct Network {
    pub width: usize,
    pub inputs: Vec<Line>,
    pub outputs: Vec<Line>,
}

#[derive(Default)]
pub struct Scratch {
    /// The targets' vectors, line by line.
    outputs: Vec<[Line; TARGETS]>,
    /// For each context, how far to move along each target.
    errors: Vec<Line>,
}

impl Network {
    /// Draws the contexts towards the first target and away from the rest.
    ///
    /// Only when inlined into the function that chose the instruction set is it compiled for it.
    #[inline(always)]
    pub fn step<S: Simd>(
        &mut self,
        simd: S,
        contexts: &[u32],
        targets: [u32; TARGETS],
        rate: f32,
        Scratch { outputs, errors }: &mut Scratch,
    ) {
        let (width, zero) = (self.width, f32x8::splat(simd, 0.0));
        let mut rates = [0.0; LANES];
        for nth in 0..TARGETS {
            // The centre is no negative sample of itself.
            rates[nth] = if nth > 0 && targets[nth] == targets[0] { 0.0 } else { rate };
        }
        let labels = f32x8::load_array_ref(simd, &[1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
        let starts = targets.map(|word| word as usize * width);

        outputs.resize(width, Default::default());
        for (nth, start) in starts.into_iter().enumerate() {
            outputs
                .iter_mut()
                .zip(&self.outputs[start..])
                .for_each(|(copy, line)| copy[nth] = *line);
        }

        errors.clear();
        for &context in contexts {
            let mut sums = [zero; TARGETS];
            for (outputs, input) in outputs.iter().zip(&self.inputs[context as usize * width..]) {
                let input = f32x8::load_array_ref(simd, input);
                for nth in 0..TARGETS {
                    sums[nth] =
                        f32x8::load_array_ref(simd, &outputs[nth]).mul_add(input, sums[nth]);
                }
            }
            // Unpacked by hand, or else the compiler keeps the sums in memory.
            let [a, b, c, d, e, f] = sums;
            let mut dots = [
                a.reduce_sum(),
                b.reduce_sum(),
                c.reduce_sum(),
                d.reduce_sum(),
                e.reduce_sum(),
                f.reduce_sum(),
                0.0,
                0.0,
            ];
            let error = labels - logistic(f32x8::load_array_ref(simd, &dots));
            (error * f32x8::load_array_ref(simd, &rates)).store_array(&mut dots);
            errors.push(dots);
        }

        for (line, outputs) in outputs.iter().enumerate() {
            let mut changes = [zero; TARGETS];
            for (&context, errors) in contexts.iter().zip(&*errors) {
                let stored = &mut self.inputs[context as usize * width + line];
                let before = f32x8::load_array_ref(simd, stored);
                let mut after = before;
                for nth in 0..TARGETS {
                    after = f32x8::load_array_ref(simd, &outputs[nth]).mul_add(errors[nth], after);
                    changes[nth] = before.mul_add(errors[nth], changes[nth]);
                }
                after.store_array(stored);
            }
            for nth in 0..TARGETS {
                let stored = &mut self.outputs[starts[nth] + line];
                (f32x8::load_array_ref(simd, stored) + changes[nth]).store_array(stored);
            }
        }
    }
}

/// Within 0.001, by a Padé approximant of tanh.
#[inline(always)]
fn logistic<S: Simd>(x: f32x8<S>) -> f32x8<S> {
    let half = (x * 0.5).max(-3.6).min(3.6);
    let square = half * half;
    let above = (square + 105.0).mul_add(square, 945.0);
    let below = square.mul_add(15.0, 420.0).mul_add(square, 945.0);
    (half * above / below).mul_add(0.5, 0.5)
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn a_step_follows_the_gradient() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut random = || -> Vec<Line> {
            (0..16).map(|_| std::array::from_fn(|_| 3.0 * rng.f32() - 1.5)).collect()
        };
        let mut network = Network { width: 2, inputs: random(), outputs: random() };
        let old = [&network.inputs, &network.outputs].map(|lines| lines.concat());
        let (contexts, targets, mut new) = ([1, 4, 7], [2, 5, 2, 0, 5, 3], old.clone());
        for context in contexts.map(|word| word as usize * 16) {
            for (nth, target) in [0, 1, 3, 4, 5].map(|nth| (nth, targets[nth] as usize * 16)) {
                let dot: f32 = (0..16).map(|at| old[0][context + at] * old[1][target + at]).sum();
                let error = 0.1 * (f32::from(nth == 0) - 1.0 / (1.0 + (-dot).exp()));
                for at in 0..16 {
                    new[0][context + at] += error * old[1][target + at];
                    new[1][target + at] += error * old[0][context + at];
                }
            }
        }
        dispatch!(Level::new(), simd => network.step(simd, &contexts, targets, 0.1, &mut Scratch::default()));
        let found = [network.inputs.concat(), network.outputs.concat()].concat();
        assert!(found.iter().zip(new.concat()).all(|(found, new)| (found - new).abs() < 1e-3));
    }
}
