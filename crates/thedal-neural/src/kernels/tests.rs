use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Every kernel that this processor can run.
fn levels() -> Vec<Level> {
    #[cfg(target_arch = "x86_64")]
    let avx2 = Level::new().as_avx2().map(Level::Avx2);
    #[cfg(not(target_arch = "x86_64"))]
    let avx2 = None;
    [Level::baseline(), Level::new()].into_iter().chain(avx2).collect()
}

/// Ordinary values, and the kinds that take 16-bit sums to their limit.
fn matrix(kind: u8, height: usize, width: usize, random: &mut fastrand::Rng) -> Matrix {
    let value = |at: usize| match (kind, at % width) {
        (0, _) => random.f32() * 2.0 - 1.0,
        (1, _) => 1.0,
        (2, _) => -1.0,
        (3, column) => f32::from(column % 4 < 2),
        (4, column) => f32::from(column < 2),
        (5, column) => f32::from(column == 0) + 0.01 * random.f32(),
        _ => 0.0,
    };
    Matrix { values: (0..height * width).map(value).collect(), width }
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn plain_attention(
    query: &[f32],
    keys: &Matrix,
    values: &Matrix,
    rows: &[usize],
    depth: usize,
) -> Vec<f32> {
    let output = |at: usize| {
        let head = at / depth * depth..(at / depth + 1) * depth;
        let score = |row| dot(&query[head.clone()], &keys.row(row)[head.clone()]);
        let weight = |&row: &usize| (score(row) / (depth as f32).sqrt()).exp();
        let sum: f32 = rows.iter().map(|row| weight(row) * values.row(*row)[at]).sum();
        sum / rows.iter().map(weight).sum::<f32>()
    };
    (0..query.len()).map(output).collect()
}

fn close(a: &[f32], b: &[f32]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-5)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), cases: 64, ..Default::default() })]

    #[test]
    fn every_kernel_multiplies_like_plain_code(
        (height, inputs, outputs) in (0..110usize, 1..200usize, 1..220usize),
        (left, right) in (0..7u8, 0..7u8),
        seed: u64,
    ) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let input = matrix(left, height, inputs, random);
        let weights = matrix(right, outputs, inputs, random);
        let pairs = input.rows().flat_map(|a| weights.rows().map(move |b| (a, b)));
        let plain: Vec<_> = pairs.map(|(a, b)| (dot(a, b), (dot(a, a) * dot(b, b)).sqrt())).collect();
        for (precision, tolerance) in [(Precision::F32, 1e-5), (Precision::Int8, 0.04)] {
            let read = |rows| Ok(weights.span(rows).into());
            let linear = Linear::new(inputs, outputs, precision, read).unwrap();
            for level in levels() {
                let output = linear.multiply(level, &input, false);
                prop_assert_eq!(output.values.len(), plain.len());
                for (found, (expected, size)) in output.values.iter().zip(&plain) {
                    prop_assert!((found - expected).abs() <= tolerance * size, "{level:?}: {found}");
                }
            }
        }
    }

    #[test]
    fn attention_is_plain_attention(
        (queries, tokens) in (1..45usize, 1..40usize),
        (heads, depth) in prop::sample::select(vec![(1, 16), (2, 32), (3, 80)]),
        seed: u64,
    ) {
        let (random, width) = (&mut fastrand::Rng::with_seed(seed), heads * depth);
        let [queries, keys, values] = [queries, tokens, tokens].map(|rows| matrix(0, rows, width, random));
        let (last, all) = (queries.height() - 1, Vec::from_iter(0..tokens));
        let plain = |rows: &[usize]| plain_attention(queries.row(last), &keys, &values, rows, depth);
        let attend = |memory: Memory| {
            let mut output = queries.clone();
            memory.attend(&mut output.values);
            output.select([last]).values
        };
        let memory = || Memory::new(&keys.values, &values.values, width, heads);
        prop_assert!(close(&attend(memory()), &plain(&all)));

        #[cfg(feature = "whisper")]
        {
            let first_thrice = [&[0, 0], &all[..]].concat();
            prop_assert!(close(&attend(memory().with_copies(&[3.0])), &plain(&first_thrice)));

            let (mut history, mut query) = (History::new(width, heads), queries.select([last]));
            let path = Vec::from_iter((0..tokens).step_by(2));
            history.push(&keys, &values);
            history.attend(&mut query, std::slice::from_ref(&path));
            prop_assert!(close(&query.values, &plain(&path)));
        }
    }
}
