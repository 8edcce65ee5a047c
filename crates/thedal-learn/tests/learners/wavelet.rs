use thedal_learn::*;

use crate::{accuracy, assert_close, dense, scores};

#[test]
fn learns_a_ring_that_no_line_separates() {
    let ring = |seed| {
        let mut rng = Rng::with_seed(seed);
        let points: Vec<_> = (0..300).map(|_| [(); 2].map(|()| 4.0 * rng.f32() - 2.0)).collect();
        let labels = points.iter().map(|[x, y]| usize::from(x * x + y * y < 2.5)).collect();
        Dataset::new(dense(&points), labels, 2).unwrap()
    };
    for wavelet in [Wavelet::Morlet, Wavelet::MexicanHat] {
        for (optimizer, learning_rate) in
            [(Optimizer::Adam, 0.03), (Optimizer::GradientDescent, 0.3)]
        {
            let learner = WaveletLearner {
                wavelet,
                optimizer,
                learning_rate,
                epochs: 40,
                ..Default::default()
            };
            let found = accuracy(&learner.fit(&ring(0)).unwrap(), &ring(1));
            assert!(found > 0.93, "{learner:?}: {found}");
        }
    }
}

/// Cross-entropy is least at the observed frequencies.
#[test]
fn probabilities_converge_to_frequencies() {
    let rows =
        Rows::new([&[7], &[7], &[7], &[7], &[900], &[900]].map(|ids| Row::Binary(ids))).unwrap();
    let data = Dataset::new(rows, vec![0, 0, 0, 1, 0, 1], 2).unwrap();
    let network = WaveletLearner { epochs: 300, ..Default::default() }.fit(&data).unwrap();
    assert_close(scores(&network, Row::Binary(&[7])), &[0.75, 0.25], 0.01);
    assert_close(scores(&network, Row::Binary(&[900])), &[0.5, 0.5], 0.01);
}
