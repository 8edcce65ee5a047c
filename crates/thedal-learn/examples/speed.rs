//! Times each learner on synthetic data shaped like a tagger's, and like collocation vectors.
//!
//! `cargo run --release -p thedal-learn --example speed -- [ROWS] [CLASSES]`

use std::time::Instant;

use thedal_learn::*;

const TEMPLATES: u32 = 25;
/// A kernel SVM's time is quadratic, so it trains on no more rows than this.
const KERNEL_ROWS: usize = 20_000;

/// A number below `limit`, with Zipf's long tail.
fn zipf(limit: usize, rng: &mut Rng) -> u32 {
    ((limit + 1) as f64).powf(rng.f64()) as u32 - 1
}

/// One feature from each template. A third of them lean towards the row's class.
fn tokens(len: usize, classes: usize, seed: u64) -> Result<Dataset, Error> {
    let mut rng = Rng::with_seed(seed);
    let (mut rows, mut labels) = (Rows::default(), Vec::new());
    for _ in 0..len {
        let label = zipf(classes, &mut rng);
        let features = (0..TEMPLATES).map(|template| {
            let mut value = zipf(if template % 2 == 0 { 200_000 } else { 300 }, &mut rng);
            if template % 3 == 0 && rng.f32() < 0.6 {
                value = value / 8 * classes as u32 + label;
            }
            value * TEMPLATES + template
        });
        rows.push(Row::Binary(&features.collect::<Vec<_>>()))?;
        labels.push(label as usize);
    }
    Dataset::new(rows, labels, classes)
}

/// Twenty words a row, half of them from the vocabulary of one of four senses.
fn collocations(len: usize) -> Result<Rows, Error> {
    let (mut rng, mut rows) = (Rng::with_seed(0), Rows::default());
    for row in 0..len as u32 {
        let sense = |word| if word % 2 == 0 { row % 4 } else { 4 };
        let words: Vec<u32> = (0..20).map(|word| zipf(2000, &mut rng) * 5 + sense(word)).collect();
        rows.push(Row::Binary(&words))?;
    }
    Ok(rows.normalized())
}

fn timed<T>(name: &str, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    println!("{name:<36}{:>8.2} s", start.elapsed().as_secs_f64());
    result
}

fn report(model: &impl Classifier, test: &Dataset) {
    let (start, len) = (Instant::now(), test.labels().len() as f64);
    let pairs = test.rows().iter().zip(test.labels());
    let accuracy = pairs.filter(|&(row, &label)| model.predict(row) == label).count() as f64 / len;
    println!(
        "    accuracy {accuracy:.3}, {:.2} µs a row",
        start.elapsed().as_secs_f64() * 1e6 / len
    );
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let argument = |at, default| std::env::args().nth(at).map_or(Ok(default), |text| text.parse());
    let (len, classes) = (argument(1, 6000)?, argument(2, 15)?);
    let data = tokens(len, classes, 0)?;
    let (held_out, test) = (tokens(len / 5, classes, 1)?, tokens(5000, classes, 2)?);

    let linear = LinearSvmLearner::default();
    let (svm, support) = timed("linear SVM", || linear.fit_with_support(&data))?;
    report(&svm, &test);
    println!("    {} features, {} support vectors", svm.features().len(), support.len());

    let kernel = Kernel::RadialBasis { gamma: 0.02 };
    let learner = KernelSvmLearner { kernel, cost: 10.0, ..Default::default() };
    let few = data.subset(&(0..len.min(KERNEL_ROWS)).collect::<Vec<_>>())?;
    report(&timed("kernel SVM", || learner.fit(&few))?, &test);
    report(&timed("wavelet network", || WaveletLearner::default().fit(&data))?, &test);

    let ensemble = timed("9 bagged linear SVMs", || Bagging::new(linear).fit(&data))?;
    report(&ensemble, &test);
    let (votes, test_votes) = (ensemble.votes(&held_out)?, ensemble.votes(&test)?);
    let majority = VoteWeights::new(vec![1.0; ensemble.members().len() * classes], classes)?;
    let search = Annealing::default();
    let annealed = timed("annealed weights", || votes.anneal_weights(Objective::MacroF, &search))?;
    let front = timed("Pareto weights", || votes.pareto_weights(&Default::default()))?;
    for (name, weights) in
        [("majority", &majority), ("annealed", &annealed), ("Pareto", &front[0].0)]
    {
        let (fitted, fresh) =
            (votes.quality(weights)?.macro_f, test_votes.quality(weights)?.macro_f);
        println!("    {name}: macro F {fitted:.3} held out, {fresh:.3} on test");
    }

    for selector in
        [Selector::FScore, Selector::DecisionTree, Selector::LinearDiscriminant, Selector::Fusion]
    {
        let features = timed(&format!("{selector:?}"), || selector.select(&data, len));
        println!("    {} features", features.len());
        report(&linear.fit(&data.with_features(&features))?, &test);
    }

    let rows = collocations(3000)?;
    timed("k-means", || KMeans { clusters: 4, ..Default::default() }.fit(&rows))?;
    let consensus = timed("k-means ensemble", || KMeansEnsemble::default().fit(&rows))?;
    println!("    votes for K, which is 4: {:?}", consensus.votes);
    Ok(())
}
