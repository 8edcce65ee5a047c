//! Each method's learner and model.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use thedal_learn::{
    BackPropagationLearner, Bagging, Classifier, ClusteredKnn, ClusteredKnnLearner, Dataset,
    DecisionTree, Ensemble, HybridEnsembleLearner, HybridKnn, HybridKnnLearner, Knn, KnnLearner,
    LayeredNetwork, Learner, LinearModel, LinearSvm, LinearSvmLearner, MetioreLearner,
    NaiveBayesLearner, PerceptronLearner, ReductTreeLearner, Row, RuleLearner, RuleSet,
    TreeLearner,
};

use super::Method;
use crate::Error;

/// Margins are multiplied by this before a softmax, so that the shares are near probabilities.
const MARGIN_SCALE: f32 = 4.0;

/// The settings of the method's learner, chosen by cross-validation on news articles.
pub(super) fn default_settings(method: Method) -> Value {
    match method {
        Method::NearestNeighbours => json!(KnnLearner::default()),
        Method::WeightedNeighbours => json!(KnnLearner { balance: 0.25, ..Default::default() }),
        Method::ClusteredNeighbours => json!(ClusteredKnnLearner::default()),
        Method::AssociationRules => json!(RuleLearner::default()),
        Method::PrunedRules => json!(RuleLearner { coverage: 40, ..Default::default() }),
        Method::HybridNeighbours => json!(HybridKnnLearner::default()),
        Method::HybridEnsemble => json!(HybridEnsembleLearner::default()),
        Method::NaiveBayes => json!(NaiveBayesLearner::default()),
        Method::AdditiveBayes => json!(MetioreLearner::default()),
        Method::WeightedAdditiveBayes => {
            json!(MetioreLearner { weighted: true, ..Default::default() })
        }
        Method::Perceptron => json!(PerceptronLearner::default()),
        Method::BackPropagation => json!(BackPropagationLearner::default()),
        Method::DecisionTree => json!(TreeLearner { gain: 1.5, ..Default::default() }),
        Method::RoughSetEnsemble => json!(Bagging {
            members: 75,
            feature_share: 0.3,
            ..Bagging::new(ReductTreeLearner::default())
        }),
        Method::LinearSvm => json!(LinearSvmLearner::default()),
    }
}

/// Stored by position, so new variants go last.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Model {
    Svm(LinearSvm),
    Knn(Knn),
    Clustered(ClusteredKnn),
    Rules(RuleSet),
    Hybrid(HybridKnn),
    Hybrids(Ensemble<HybridKnn>),
    Bayes(LinearModel),
    Metiore(LinearModel),
    Perceptron(LinearModel),
    Network(LayeredNetwork),
    Tree(DecisionTree),
    Trees(Ensemble<DecisionTree>),
}

struct Job<'a> {
    settings: &'a Value,
    data: &'a Dataset,
    seed: u64,
}

impl Job<'_> {
    fn fit<L: Learner + DeserializeOwned>(&self) -> Result<L::Model, Error> {
        let learner = L::deserialize(self.settings).map_err(|it| Error::Invalid(it.to_string()))?;
        Ok(learner.fit_seeded(self.data, self.seed)?)
    }
}

impl Model {
    pub fn fit(method: Method, settings: &Value, data: &Dataset, seed: u64) -> Result<Self, Error> {
        let job = Job { settings, data, seed };
        match method {
            Method::NearestNeighbours | Method::WeightedNeighbours => {
                job.fit::<KnnLearner>().map(Self::Knn)
            }
            Method::ClusteredNeighbours => job.fit::<ClusteredKnnLearner>().map(Self::Clustered),
            Method::AssociationRules | Method::PrunedRules => {
                job.fit::<RuleLearner>().map(Self::Rules)
            }
            Method::HybridNeighbours => job.fit::<HybridKnnLearner>().map(Self::Hybrid),
            Method::HybridEnsemble => job.fit::<HybridEnsembleLearner>().map(Self::Hybrids),
            Method::NaiveBayes => job.fit::<NaiveBayesLearner>().map(Self::Bayes),
            Method::AdditiveBayes | Method::WeightedAdditiveBayes => {
                job.fit::<MetioreLearner>().map(Self::Metiore)
            }
            Method::Perceptron => job.fit::<PerceptronLearner>().map(Self::Perceptron),
            Method::BackPropagation => job.fit::<BackPropagationLearner>().map(Self::Network),
            Method::DecisionTree => job.fit::<TreeLearner>().map(Self::Tree),
            Method::RoughSetEnsemble => job.fit::<Bagging<ReductTreeLearner>>().map(Self::Trees),
            Method::LinearSvm => job.fit::<LinearSvmLearner>().map(Self::Svm),
        }
    }

    pub fn classifier(&self) -> &dyn Classifier {
        match self {
            Self::Svm(model) => model,
            Self::Knn(model) => model,
            Self::Clustered(model) => model,
            Self::Rules(model) => model,
            Self::Hybrid(model) => model,
            Self::Hybrids(model) => model,
            Self::Bayes(model) | Self::Metiore(model) | Self::Perceptron(model) => model,
            Self::Network(model) => model,
            Self::Tree(model) => model,
            Self::Trees(model) => model,
        }
    }

    /// Each class's share of the belief. All are zero if the model has nothing to go on.
    pub fn shares(&self, row: &[(u32, f32)]) -> Vec<f32> {
        let mut shares = vec![0.0; self.classifier().class_count()];
        if row.is_empty() {
            return shares;
        }
        self.classifier().score(Row::Sparse(row), &mut shares);
        let scale = match self {
            Self::Svm(_) | Self::Perceptron(_) => Some(MARGIN_SCALE),
            Self::Bayes(_) => Some(1.0),
            _ => None,
        };
        if let Some(scale) = scale {
            let greatest = shares.iter().copied().fold(f32::MIN, f32::max);
            shares.iter_mut().for_each(|score| *score = (scale * (*score - greatest)).exp());
        }
        let total = shares.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        shares.iter_mut().for_each(|share| *share /= total);
        shares
    }
}
