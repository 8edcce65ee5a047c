//! Chooses among options by one linear SVM or by the vote of several, trained on pairs of options.

use thedal_core::envelope::Bytes;
use thedal_learn::{Bagging, Classifier, Dataset, Learner, LinearSvm, LinearSvmLearner, Row, Rows};

use super::Method;

const MAX_MEMBERS: usize = 7;
/// Each member's scale, and its weight for the rules' score, as two `f32`s.
const MEMBER_HEADER: usize = 8;

/// One option, as the SVMs see it.
#[derive(Clone, Debug, Default)]
pub(super) struct Choice {
    /// The rules' own score.
    pub prior: f32,
    /// Hashes of the features that it has.
    pub features: Vec<u64>,
}

/// Hashed weights of one byte. A feature's weights for all members lie together.
///
/// The first byte counts the members. With none, the rules' score decides.
#[derive(Clone, Debug, Default)]
pub(super) struct Ranker {
    bytes: Bytes,
    /// Each member's scale, and its weight for the rules' score.
    members: Vec<(f32, f32)>,
    slots: usize,
}

fn slot(feature: u64, slots: usize) -> usize {
    (((feature >> 32) * slots as u64) >> 32) as usize
}

impl Ranker {
    pub fn from_bytes(bytes: Bytes) -> Option<Self> {
        let Some((&count, rest)) = bytes.split_first() else { return Some(Self::default()) };
        let (header, weights) = rest.split_at_checked(usize::from(count) * MEMBER_HEADER)?;
        let numbers: Vec<_> = header.as_chunks().0.iter().map(|x| f32::from_le_bytes(*x)).collect();
        let members: Vec<_> = numbers.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect();
        let slots = weights.len().checked_div(members.len()).filter(|&slots| slots > 0)?;
        (members.len() <= MAX_MEMBERS).then_some(Self { bytes, members, slots })
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The option with the most votes, then the greatest summed score, then the first.
    /// `describe` fills in the one at a position.
    pub fn choose(
        &self,
        count: usize,
        choice: &mut Choice,
        mut describe: impl FnMut(usize, &mut Choice),
    ) -> Option<usize> {
        let width = self.members.len();
        if width == 0 || count < 2 {
            return None;
        }
        let weights = &self.bytes[1 + width * MEMBER_HEADER..];
        // Each member's favourite: its position, its score, and all members' scores for it.
        let mut favourites = [(0, f32::NEG_INFINITY, 0.0); MAX_MEMBERS];
        for at in 0..count {
            choice.features.clear();
            describe(at, choice);
            // A fixed number of lanes suits vector instructions. Those of no member are ignored.
            let mut sums = [0i32; MAX_MEMBERS + 1];
            for &feature in &choice.features {
                let rest = &weights[slot(feature, self.slots) * width..];
                let padded = || std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0));
                let row: [u8; MAX_MEMBERS + 1] = rest.first_chunk().copied().unwrap_or_else(padded);
                sums = std::array::from_fn(|lane| sums[lane] + i32::from(row[lane] as i8));
            }
            let scores = (sums.iter().zip(&self.members))
                .map(|(&sum, (scale, trust))| sum as f32 * scale + choice.prior * trust);
            let total: f32 = scores.clone().sum();
            for (favourite, score) in favourites.iter_mut().zip(scores) {
                if score > favourite.1 {
                    *favourite = (at, score, total);
                }
            }
        }
        let favourites = &favourites[..width];
        let votes = |at| favourites.iter().filter(|other| other.0 == at).count();
        let winner =
            favourites.iter().max_by(|a, b| votes(a.0).cmp(&votes(b.0)).then(a.2.total_cmp(&b.2)));
        winner.map(|winner| winner.0)
    }
}

/// Differences between a right option and a wrong one, which a hyperplane must keep on one side.
pub(super) struct Pairs {
    rows: Rows,
    slots: usize,
}

impl Pairs {
    pub fn new(slots: usize) -> Self {
        Self { rows: Rows::default(), slots }
    }

    pub fn add(&mut self, right: &Choice, wrong: &Choice) -> Result<(), thedal_learn::Error> {
        // Every other pair is turned round, which makes two classes and no bias.
        let sign = if self.rows.len().is_multiple_of(2) { 1.0 } else { -1.0 };
        let mut row = vec![(self.slots as u32, sign * (right.prior - wrong.prior))];
        for (choice, value) in [(right, sign), (wrong, -sign)] {
            row.extend(choice.features.iter().map(|&id| (slot(id, self.slots) as u32, value)));
        }
        self.rows.push(Row::Sparse(&row))
    }

    pub fn fit(self, method: Method, cost: f64, seed: u64) -> Result<Ranker, thedal_learn::Error> {
        let Self { rows, slots } = self;
        if rows.len() < 2 {
            return Ok(Ranker::default());
        }
        let labels = (0..rows.len()).map(|at| at % 2).collect();
        let data = Dataset::new(rows, labels, 2)?;
        let learner = LinearSvmLearner { cost, max_epochs: 60, ..LinearSvmLearner::default() };
        let members = match method {
            Method::Rules => return Ok(Ranker::default()),
            Method::Svm => vec![learner.fit_seeded(&data, seed)?],
            Method::SvmEnsemble => {
                let bagging =
                    Bagging { members: MAX_MEMBERS, feature_share: 0.9, ..Bagging::new(learner) };
                bagging.fit_seeded(&data, seed)?.members().to_vec()
            }
        };
        Ok(Ranker::from_bytes(pack(&members, slots)).unwrap_or_default())
    }
}

fn pack(members: &[LinearSvm], slots: usize) -> Bytes {
    let mut header = vec![members.len() as u8];
    let mut packed = vec![0; slots * members.len()];
    for (member, svm) in members.iter().enumerate() {
        let score = |features: &[u32]| {
            let mut scores = [0.0];
            svm.score(Row::Binary(features), &mut scores);
            scores[0]
        };
        let weights: Vec<_> = (0..=slots as u32).map(|id| score(&[id]) - score(&[])).collect();
        let greatest = weights[..slots].iter().fold(1e-6, |most, weight| weight.abs().max(most));
        let scale = greatest / f32::from(i8::MAX);
        header.extend([scale, weights[slots]].into_iter().flat_map(f32::to_le_bytes));
        for (at, weight) in weights[..slots].iter().enumerate() {
            packed[at * members.len() + member] = (weight / scale).round() as i8 as u8;
        }
    }
    [header, packed].concat().into()
}
