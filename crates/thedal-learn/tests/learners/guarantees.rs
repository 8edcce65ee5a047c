//! What every learner promises, whatever it is given.

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use thedal_learn::*;

use crate::{dense, in_turn, points, quick, scores};

const GAUSSIAN: Kernel = Kernel::RadialBasis { gamma: 0.5 };
const EXTREMES: &[f32] = &[0.0, 0.0, 0.0, 1.0, -1.0, 1e-40, 1e18, f32::MAX];

/// A model as JSON and as a classifier.
type Model = (Value, Box<dyn Classifier>);

/// One of each type.
fn models(data: &Dataset) -> Vec<Result<Model, Error>> {
    fn boxed(model: impl Classifier + Serialize + 'static) -> Model {
        (json!(model), Box::new(model))
    }
    let network = WaveletLearner { wavelons: 2, ..Default::default() };
    let clusters = KMeansEnsemble { members: 3, ..Default::default() };
    vec![
        LinearSvmLearner::default().fit(data).map(boxed),
        KernelSvmLearner { kernel: GAUSSIAN, ..Default::default() }.fit(data).map(boxed),
        network.fit(data).map(boxed),
        Bagging { members: 2, ..Bagging::new(network) }.fit(data).map(boxed),
        clusters.fit(data.rows()).map(|consensus| boxed(consensus.clustering.centroids)),
        KnnLearner::default().fit(data).map(boxed),
        HybridKnnLearner::default().fit(data).map(boxed),
        RuleLearner { confidence: 0.3, ..Default::default() }.fit(data).map(boxed),
        PerceptronLearner::default().fit(data).map(boxed),
        ReductTreeLearner::default().fit(data).map(boxed),
    ]
}

#[test]
fn results_do_not_depend_on_the_threads() {
    let data = Dataset::new(dense(&points(90)), (0..90).map(|row| row % 9).collect(), 9).unwrap();
    let on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let stored: Vec<_> = models(&data).into_iter().map(|model| model.unwrap().0).collect();
            (stored, Selector::LinearDiscriminant.rank(&data))
        })
    };
    assert_eq!(on(1), on(4));
}

#[test]
fn odd_rows_and_buffers_are_scored_sensibly() {
    for (_, model) in models(&in_turn(&points(30))).into_iter().map(Result::unwrap) {
        let expected = scores(&model, Row::Dense(&[2.0, 0.0, 1.0]));
        assert_eq!(
            scores(&model, Row::Sparse(&[(0, 2.0), (1, f32::NAN), (2, 1.0), (77, 5.0)])),
            expected
        );
        let repeated = scores(&model, Row::Binary(&[0, u32::MAX, 2, 0]));
        assert!(repeated.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-5));
        for len in [0, 1, 20] {
            let mut buffer = vec![7.0; len];
            model.score(Row::Dense(&[2.0, 0.0, 1.0]), &mut buffer);
            assert!(buffer.iter().eq(expected.iter().chain(&[7.0; 20]).take(len)));
        }
    }
}

/// Every value that differs from this one in one number, or by one item of an array.
fn mutations(value: &Value) -> Vec<Value> {
    let inside = |key: &dyn Fn(&mut Value) -> &mut Value| -> Vec<Value> {
        let replace = |part| {
            let mut whole = value.clone();
            *key(&mut whole) = part;
            whole
        };
        mutations(key(&mut value.clone())).into_iter().map(replace).collect()
    };
    match value {
        Value::Number(_) => {
            vec![json!(0), json!(9), json!(u32::MAX), json!(u64::MAX), json!(1e300)]
        }
        Value::Array(items) if !items.is_empty() => {
            let resized = [json!([]), json!(items[1..]), json!([items, &items[..1]].concat())];
            (0..items.len()).flat_map(|at| inside(&|v| &mut v[at])).chain(resized).collect()
        }
        Value::Object(fields) => fields.keys().flat_map(|key| inside(&|v| &mut v[key])).collect(),
        _ => Vec::new(),
    }
}

fn check_storage<M: Classifier + Serialize + DeserializeOwned>(stored: &Value) {
    assert_eq!(&json!(M::deserialize(stored).unwrap()), stored);
    let mut refusals = 0;
    for altered in mutations(stored) {
        match M::deserialize(altered) {
            Ok(model) => assert!(model.predict(Row::Dense(&[1.0; 70])) < model.class_count()),
            Err(error) => refusals += usize::from(error.to_string().ends_with("is damaged")),
        }
    }
    assert!(refusals > 5);
}

#[test]
fn stored_models_come_back_and_altered_ones_cannot_panic() {
    let stored: Vec<_> =
        models(&in_turn(&points(6))).into_iter().map(|model| model.unwrap().0).collect();
    check_storage::<LinearSvm>(&stored[0]);
    check_storage::<KernelSvm>(&stored[1]);
    check_storage::<WaveletNetwork>(&stored[2]);
    check_storage::<Ensemble<WaveletNetwork>>(&stored[3]);
    check_storage::<Centroids>(&stored[4]);
    check_storage::<Knn>(&stored[5]);
    check_storage::<HybridKnn>(&stored[6]);
    check_storage::<RuleSet>(&stored[7]);
    check_storage::<LinearModel>(&stored[8]);
    check_storage::<DecisionTree>(&stored[9]);
}

#[track_caller]
fn refuses<T>(result: Result<T, Error>, message: &str) {
    let found = result.err().expect("an error").to_string();
    assert!(found.starts_with(message), "{found}");
}

#[test]
fn bad_data_is_named() {
    let two = || dense(&[[1.0], [2.0]]);
    refuses(Dataset::new(Rows::default(), vec![], 2), "there are no rows");
    refuses(Dataset::new(two(), vec![1], 2), "expected 2 labels, found 1");
    refuses(Dataset::new(two(), vec![1, 1], 2), "every row has the label 1");
    refuses(Dataset::new(two(), vec![0, 2], 2), "a label is 2, and must be in 0..2");
    refuses(in_turn(&points(6)).subset(&[0, 6]), "a row is 6");
    refuses(
        Rows::new([Row::Dense(&[]), Row::Dense(&[0.0, f32::NAN])]),
        "feature 1 of row 1 is not",
    );
    refuses(Rows::new([Row::Binary(&[u32::MAX])]), "a feature id is 4294967295");
    refuses(Votes::new(&[vec![0, 5]], &[0, 1], 2), "a vote is 5");
    refuses(VoteWeights::new(vec![1.0, f32::NAN], 2), "a weight is NaN");
    refuses(Ensemble::<LinearSvm>::new(vec![]), "there are no members");
    let huge = in_turn(&[[1e30], [-1e30]]);
    refuses(LinearSvmLearner::default().fit(&huge), "training overflowed");
    refuses(KernelSvmLearner::default().fit(&huge), "training overflowed");
}

#[test]
fn bad_settings_are_named() {
    let data = in_turn(&points(6));
    let linear = LinearSvmLearner { cost: f64::NAN, ..Default::default() };
    refuses(Bagging::new(linear).fit(&data), "cost is NaN");
    refuses(
        Bagging { feature_share: 0.0, ..Bagging::new(linear) }.fit(&data),
        "feature_share is 0",
    );
    let kernel = Kernel::RadialBasis { gamma: -1.0 };
    refuses(KernelSvmLearner { kernel, ..Default::default() }.fit(&data), "gamma is -1");
    refuses(WaveletLearner { batch_size: 0, ..Default::default() }.fit(&data), "batch_size is 0");
    refuses(KMeans { runs: 0, ..Default::default() }.fit(data.rows()), "runs is 0");
    refuses(
        KMeansEnsemble { min_clusters: 9, ..Default::default() }.fit(data.rows()),
        "min_clusters is 9",
    );
    let warming = Annealing { end_temperature: 2.0, ..Default::default() };
    refuses(warming.minimize((), |_, _| (), |_| 0.0), "end_temperature is 2");
}

proptest! {
    #![proptest_config(quick())]

    #[test]
    fn degenerate_data_gives_a_model_or_an_overflow(
        values in prop::collection::vec(
            prop::array::uniform2(prop::sample::select(EXTREMES)),
            2..7,
        ),
    ) {
        let (data, row) = (in_turn(&values), Row::Dense(&values[0]));
        for model in models(&data) {
            match model {
                Ok((_, model)) => prop_assert!(model.predict(row) < model.class_count()),
                Err(error) => prop_assert_eq!(error, Error::Overflow),
            }
        }
        for selector in [Selector::FScore, Selector::DecisionTree, Selector::LinearDiscriminant] {
            prop_assert!(selector.rank(&data).iter().all(|(_, score)| score.is_finite()));
        }
    }

    #[test]
    fn a_feature_set_numbers_its_members(ids in prop::collection::vec(0..300u32, 0..80)) {
        let (set, plain) = (FeatureSet::from_iter(ids.clone()), BTreeSet::from_iter(ids));
        prop_assert!(set.iter().eq(plain.iter().copied()));
        for id in 0..400 {
            prop_assert_eq!(set.position(id), plain.iter().position(|&member| member == id));
        }
    }
}
