use std::fmt;
use std::str::FromStr;

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::Error;

/// Up to this many differences, the randomisation test tries every way of signing them.
const MOST_FOR_EXACT: usize = 20;
/// Beyond that it draws this many, for a standard error of 0.0007 where p is 0.05.
const DRAWS: u32 = 100_000;
/// Numbers that differ by less than this share of their size differ only by rounding.
const ROUNDING: f64 = 1e-12;

/// A two-sided test of whether two systems differ, from their scores on the same items.
///
/// ```
/// use thedal_eval::PairedTest;
///
/// // Only 2 of the 32 ways to sign five differences are as one-sided as these.
/// let p = PairedTest::default().p_value(&[0.1, 0.4, 0.2, 0.0, 0.5], &[0.3, 0.5, 0.6, 0.1, 1.0])?;
/// assert_eq!(p, 0.0625);
/// # Ok::<(), thedal_eval::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PairedTest {
    /// `randomisation`: Fisher's test on the mean difference. It is exact if at most 20 pairs
    /// differ, and otherwise estimated from 100,000 draws. The default, with the seed 0.
    Randomisation {
        /// Fixes the draws.
        seed: u64,
    },
    /// `t`: Student's paired t-test.
    StudentT,
}

impl Default for PairedTest {
    fn default() -> Self {
        Self::Randomisation { seed: 0 }
    }
}

impl PairedTest {
    /// The chance of a difference at least this large if the systems are alike. It is 1 for
    /// equal scores, and for fewer than two pairs.
    pub fn p_value(self, first: &[f64], second: &[f64]) -> Result<f64, Error> {
        let mut differences = differences(first, second)?;
        let largest = differences.iter().fold(0.0, |largest, next| next.abs().max(largest));
        if largest == 0.0 || differences.len() < 2 {
            return Ok(1.0);
        }
        // Neither test depends on the scale, and at this one no sum overflows.
        differences.iter_mut().for_each(|difference| *difference /= largest);
        Ok(match self {
            Self::Randomisation { seed } => randomisation(differences, seed),
            Self::StudentT => student_t(&differences),
        })
    }
}

impl FromStr for PairedTest {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.to_ascii_lowercase().as_str() {
            "randomisation" | "randomization" | "permutation" => Ok(Self::default()),
            "t" | "t-test" | "ttest" => Ok(Self::StudentT),
            _ => Err(Error::UnknownName {
                kind: "significance test",
                name: name.to_owned(),
                choices: "randomisation, t".to_owned(),
            }),
        }
    }
}

/// The name that [`FromStr`] takes.
impl fmt::Display for PairedTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Randomisation { .. } => "randomisation",
            Self::StudentT => "t",
        })
    }
}

/// Holm's correction for making several tests at once. The p-values keep their places.
///
/// ```
/// assert_eq!(thedal_eval::holm_correction(&[0.04, 0.01, 0.03]), [0.06, 0.03, 0.06]);
/// ```
pub fn holm_correction(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut corrected, mut highest) = (vec![0.0; p_values.len()], 0.0_f64);
    for (smaller, place) in order.into_iter().enumerate() {
        highest = highest.max((p_values[place] * (p_values.len() - smaller) as f64).min(1.0));
        corrected[place] = highest;
    }
    corrected
}

/// `second` less `first`, with 0 where only rounding separates them.
pub(crate) fn differences(first: &[f64], second: &[f64]) -> Result<Vec<f64>, Error> {
    if first.len() != second.len() {
        let (first, second) = (first.len(), second.len());
        return Err(Error::InvalidData(format!("{first} scores cannot be paired with {second}")));
    }
    let differences = first.iter().zip(second).map(|(first, second)| match second - first {
        gap if !gap.is_finite() => {
            Err(Error::InvalidData(format!("{first} and {second} have no finite difference")))
        }
        gap if gap.abs() <= ROUNDING * first.abs() => Ok(0.0),
        gap => Ok(gap),
    });
    differences.collect()
}

fn randomisation(mut differences: Vec<f64>, seed: u64) -> f64 {
    differences.retain(|&difference| difference != 0.0);
    let slack = ROUNDING * differences.iter().map(|difference| difference.abs()).sum::<f64>();
    let observed = differences.iter().sum::<f64>().abs() - slack;

    // A byte signs eight differences, so their sum is one look-up.
    let sums: Vec<[f64; 256]> = differences.chunks(8).map(signed_sums).collect();
    let is_as_extreme = |signs: &[u8]| {
        let sum: f64 = sums.iter().zip(signs).map(|(sums, &signs)| sums[usize::from(signs)]).sum();
        sum.abs() >= observed
    };
    if differences.len() <= MOST_FOR_EXACT {
        let ways = 1_u32 << differences.len();
        let extreme = (0..ways).filter(|signs| is_as_extreme(&signs.to_le_bytes()));
        return extreme.count() as f64 / f64::from(ways);
    }
    let (mut random, mut signs) = (fastrand::Rng::with_seed(seed), vec![0; sums.len()]);
    let extreme = (0..DRAWS).filter(|_| {
        random.fill(&mut signs);
        is_as_extreme(&signs)
    });
    // The observed signs count as a draw, so that an estimate is never 0.
    (extreme.count() + 1) as f64 / f64::from(DRAWS + 1)
}

/// The sum for each byte, whose set bits negate their differences.
fn signed_sums(differences: &[f64]) -> [f64; 256] {
    std::array::from_fn(|signs| {
        let signed =
            |(bit, &value): (usize, &f64)| if signs >> bit & 1 == 1 { -value } else { value };
        differences.iter().enumerate().map(signed).sum()
    })
}

fn student_t(differences: &[f64]) -> f64 {
    let count = differences.len() as f64;
    let mean = differences.iter().sum::<f64>() / count;
    let squares: f64 = differences.iter().map(|difference| (difference - mean).powi(2)).sum();
    let t = mean.abs() / (squares / (count - 1.0) / count).sqrt();
    StudentsT::new(0.0, 1.0, count - 1.0).map_or(1.0, |distribution| 2.0 * distribution.sf(t))
}
