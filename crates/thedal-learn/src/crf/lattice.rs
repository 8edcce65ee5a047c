//! Sums and maxima over all label paths.
//!
//! `scores` has a row for each position and a column for each label. `transitions` has a row for
//! each previous label, then one for the start of the sequence and one for its end.

use crate::math::{add_scaled, arg_max};

/// Writes the best path (Viterbi). `scores` become those of the best path to each cell.
pub(super) fn best_path(
    width: usize,
    transitions: &[f32],
    scores: &mut [f32],
    best: &mut [f32],
    path: &mut Vec<usize>,
) {
    let row = |from: usize| &transitions[from * width..][..width];
    let length = scores.len() / width;
    path.clear();
    if length == 0 {
        return;
    }
    add_scaled(scores, 1.0, row(width));
    for at in 1..length {
        let (before, here) = scores[(at - 1) * width..].split_at_mut(width);
        best.fill(f32::NEG_INFINITY);
        // Maxima alone vectorise; the few arguments that matter are found on the way back.
        for (&score, steps) in before.iter().zip(transitions.chunks_exact(width)) {
            for (best, step) in best.iter_mut().zip(steps) {
                *best = if score + step > *best { score + step } else { *best };
            }
        }
        add_scaled(here, 1.0, best);
    }
    for here in scores.chunks_exact(width).rev() {
        for (label, best) in best.iter_mut().enumerate() {
            let step = path.last().map_or(row(width + 1)[label], |&next| row(label)[next]);
            *best = here[label] + step;
        }
        path.push(arg_max(best));
    }
    path.reverse();
}

/// The buffers of the forward-backward algorithm.
#[derive(Default)]
pub(super) struct Lattice {
    steps: Vec<f32>,
    forward: Vec<f32>,
    backward: Vec<f32>,
    ahead: Vec<f32>,
}

impl Lattice {
    /// Turns `scores` into the gradient of the negative log-likelihood of `labels` with respect
    /// to them, and writes that with respect to `transitions` into `slopes`.
    pub fn gradient(
        &mut self,
        width: usize,
        transitions: &[f32],
        labels: &[usize],
        scores: &mut [f32],
        slopes: &mut [f32],
    ) {
        let Self { steps, forward, backward, ahead } = self;
        steps.clear();
        steps.extend_from_slice(transitions);
        exponentiate(steps);
        scores.chunks_exact_mut(width).for_each(exponentiate);
        let row = |from: usize| from * width..(from + 1) * width;

        forward.clear();
        forward.resize(scores.len(), 0.0);
        forward[..width].copy_from_slice(&steps[row(width)]);
        for at in 0..labels.len() {
            let (here, rest) = forward[at * width..].split_at_mut(width);
            here.iter_mut().zip(&scores[row(at)]).for_each(|(sum, score)| *sum *= score);
            normalize(here);
            for (&share, steps) in here.iter().zip(steps.chunks_exact(width)) {
                add_scaled(rest, share, steps);
            }
        }

        slopes.fill(0.0);
        backward.clear();
        backward.extend_from_slice(&steps[row(width + 1)]);
        for (at, &label) in labels.iter().enumerate().rev() {
            ahead.clear();
            ahead.extend(backward.iter().zip(&scores[row(at)]).map(|(sum, score)| sum * score));
            normalize(ahead);

            let errors = &mut scores[row(at)];
            for ((error, forward), backward) in
                errors.iter_mut().zip(&forward[row(at)]).zip(&*backward)
            {
                *error = forward * backward;
            }
            normalize(errors);
            errors[label] -= 1.0;
            if at + 1 == labels.len() {
                slopes[row(width + 1)].copy_from_slice(errors);
            }
            if at == 0 {
                slopes[row(width)].copy_from_slice(errors);
                break;
            }

            for (sum, steps) in backward.iter_mut().zip(steps.chunks_exact(width)) {
                *sum = dot(steps, ahead);
            }
            let before = &forward[row(at - 1)];
            let total = dot(before, backward);
            for (from, share) in before.iter().map(|share| share / total).enumerate() {
                let pairs = steps[row(from)].iter().zip(&*ahead);
                for (slope, (step, ahead)) in slopes[row(from)].iter_mut().zip(pairs) {
                    *slope += share * step * ahead;
                }
            }
            normalize(backward);
            slopes[labels[at - 1] * width + label] -= 1.0;
        }
    }
}

/// Shares are kept above this, so that their products are never subnormal, which is slow.
const FLOOR: f32 = 1e-12;

fn exponentiate(values: &mut [f32]) {
    let top = values[arg_max(values)];
    values.iter_mut().for_each(|value| *value = (*value - top).max(-27.0).exp());
}

fn normalize(shares: &mut [f32]) {
    let scale = shares.iter().sum::<f32>().recip();
    shares.iter_mut().for_each(|share| *share = (*share * scale).max(FLOOR));
}

fn dot(left: &[f32], right: &[f32]) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    const WIDTH: usize = 3;

    /// Transitions, then scores, for sequences of one to five positions.
    fn cases() -> impl Iterator<Item = (Vec<f32>, Vec<f32>)> {
        (0..40).map(|seed| {
            let mut rng = Rng::with_seed(seed);
            let mut draw = |rows| (0..rows * WIDTH).map(|_| rng.f32() * 6.0 - 3.0).collect();
            (draw(WIDTH + 2), draw(1 + seed as usize % 5))
        })
    }

    fn paths(length: usize) -> impl Iterator<Item = Vec<usize>> {
        (0..WIDTH.pow(length as u32))
            .map(move |code| (0..length).map(|at| code / WIDTH.pow(at as u32) % WIDTH).collect())
    }

    fn path_score(transitions: &[f32], scores: &[f32], path: &[usize]) -> f64 {
        let (mut sum, mut from) = (0.0, WIDTH);
        for (at, &label) in path.iter().enumerate() {
            sum += f64::from(transitions[from * WIDTH + label]);
            sum += f64::from(scores[at * WIDTH + label]);
            from = label;
        }
        sum + f64::from(transitions[(WIDTH + 1) * WIDTH + from])
    }

    #[test]
    fn viterbi_finds_the_best_of_all_paths() {
        for (transitions, scores) in cases() {
            let score = |path: &Vec<usize>| path_score(&transitions, &scores, path);
            let best = paths(scores.len() / WIDTH).max_by(|a, b| score(a).total_cmp(&score(b)));
            let mut path = Vec::new();
            best_path(WIDTH, &transitions, &mut scores.clone(), &mut [0.0; WIDTH], &mut path);
            assert_eq!(Some(path), best);
        }
    }

    #[test]
    fn the_gradient_matches_central_differences() {
        for (transitions, scores) in cases() {
            let labels: Vec<_> =
                (0..scores.len() / WIDTH).map(|at| (at * at + 1) % WIDTH).collect();
            let (mut errors, mut slopes) = (scores.clone(), transitions.clone());
            Lattice::default().gradient(WIDTH, &transitions, &labels, &mut errors, &mut slopes);

            let loss = |at: usize, change: f32| {
                let mut all = [&transitions[..], &scores].concat();
                all[at] += change;
                let (transitions, scores) = all.split_at(transitions.len());
                let score = |path: &[usize]| path_score(transitions, scores, path);
                paths(labels.len()).map(|path| score(&path).exp()).sum::<f64>().ln()
                    - score(&labels)
            };
            for (at, &slope) in slopes.iter().chain(&errors).enumerate() {
                let expected = (loss(at, 0.01) - loss(at, -0.01)) / 0.02;
                assert!((f64::from(slope) - expected).abs() < 1e-3, "{slope} is not {expected}");
            }
        }
    }
}
