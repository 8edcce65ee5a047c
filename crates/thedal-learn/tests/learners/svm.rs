use thedal_learn::*;

use crate::{assert_close, dense, in_turn, points, scores};

/// The scores of the two points that follow the sixty trained on.
fn probe(model: &impl Classifier) -> Vec<f32> {
    points(62)[60..].iter().flat_map(|point| scores(model, Row::Dense(point))).collect()
}

/// `LinearSVC(C=0.5, loss=loss, tol=1e-8).decision_function`, and the rows beyond all its margins.
#[test]
fn linear_matches_scikit_learn() {
    let hinge_idle = vec![2, 6, 10, 12, 18, 19, 30, 32, 34, 38, 39, 40, 44];
    for (loss, expected, idle) in [
        (Loss::Hinge, [0.3665, -2.3068, -1.2396, 0.1178, 0.4403, -2.4766], hinge_idle),
        (
            Loss::SquaredHinge,
            [0.6151, -1.2507, -0.6661, 0.0021, 0.3801, -1.83],
            vec![10, 12, 34, 38, 39, 40],
        ),
    ] {
        let learner = LinearSvmLearner { cost: 0.5, loss, tolerance: 1e-5, max_epochs: 100_000 };
        let (svm, support) = learner.fit_with_support(&in_turn(&points(60))).unwrap();
        assert_close(probe(&svm), &expected, 1e-3);
        assert_eq!((0..60).filter(|row| !support.contains(row)).collect::<Vec<_>>(), idle);
    }
}

/// `SVC(C=2, tol=1e-8, ...)`: its `decision_function`, and the length and sum of its `support_`.
#[test]
fn kernels_match_scikit_learn() {
    let cubic = Kernel::Polynomial { degree: 3, gamma: 0.5, offset: 1.0 };
    let gaussian = Kernel::RadialBasis { gamma: 0.5 };
    for (kernel, expected, summary) in [
        (Kernel::Linear, [2.252, -0.249, 0.9572, 2.2333, 1.2484, -0.2801], (33, 968)),
        (cubic, [2.2359, 1.2069, -0.2674, 1.1959, 2.2407, -0.267], (38, 1157)),
        (gaussian, [2.2095, -0.1399, 0.836, 1.1479, 2.172, -0.2169], (49, 1509)),
    ] {
        let learner = KernelSvmLearner { kernel, cost: 2.0, tolerance: 1e-6, ..Default::default() };
        let (svm, support) = learner.fit_with_support(&in_turn(&points(60))).unwrap();
        assert_close(probe(&svm), &expected, 2e-4);
        assert_eq!((support.len(), support.iter().sum::<usize>()), summary);
    }
}

#[test]
fn the_support_vectors_alone_give_the_same_model() {
    let data = in_turn(&points(60));
    let learner = LinearSvmLearner { tolerance: 1e-5, ..Default::default() };
    let (svm, support) = learner.fit_with_support(&data).unwrap();
    assert!(support.len() < 60);
    let expected: Vec<f64> = probe(&svm).into_iter().map(f64::from).collect();
    assert_close(probe(&learner.fit(&data.subset(&support).unwrap()).unwrap()), &expected, 1e-3);
}

#[test]
fn a_class_without_rows_scores_lowest() {
    let data = Dataset::new(dense(&[[1.0], [-1.0]]), vec![1, 3], 4).unwrap();
    let row = Row::Dense(&[1.0]);
    let linear = scores(&LinearSvmLearner::default().fit(&data).unwrap(), row);
    assert_eq!([linear[0], linear[2]], [f32::MIN; 2]);
    let kernel = scores(&KernelSvmLearner::default().fit(&data).unwrap(), row);
    assert_close(kernel, &[-1.0, 1.0 + 1.0 / 6.0, -1.0, -1.0 / 6.0], 1e-6);
}
