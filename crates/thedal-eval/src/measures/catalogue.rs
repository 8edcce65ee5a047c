//! trec_eval's `all_trec` measures, in the order that it prints them.

use super::gains::{self, Gains};
use super::ranking::{Ranking, share};

/// How a measure's values over the topics are reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Summary {
    Mean,
    /// A whole number for each topic, and their sum.
    Total,
    /// Only the geometric mean.
    GeometricMean,
    /// Only the number of topics.
    TopicCount,
    /// Only the run's tag.
    RunTag,
    /// Only each topic's grades, down to this depth.
    GradeString(usize),
}

/// How a measure is computed, by the kind of parameter that it takes. Slices are the defaults.
#[derive(Clone, Copy)]
pub(super) enum Formula {
    /// Reports words, not a number.
    Textual,
    Plain(fn(&Ranking) -> f64),
    /// A measure for each depth.
    AtDepths(&'static [usize], fn(&Ranking, usize) -> f64),
    /// A measure for each multiple of the number of relevant documents.
    AtMultiples(&'static [f64], fn(&Ranking, f64) -> f64),
    /// One measure from all the numbers, if they pass the check.
    FromNumbers(&'static [f64], Check, fn(&Ranking, &[f64]) -> f64),
    /// Takes `grade=gain` pairs.
    FromGains(fn(&Gains) -> f64),
    /// Takes `p=persistence`.
    FromPersistence(fn(&Ranking, f64) -> f64),
}

/// Which lists of numbers are allowed, and the same in words.
pub(super) type Check = (fn(&[f64]) -> bool, &'static str);

/// How many entries at the start of [`CATALOGUE`] make up `official`.
pub(super) const OFFICIAL: usize = 12;

const ALL: usize = usize::MAX;
const DEPTHS: &[usize] = &[5, 10, 15, 20, 30, 100, 200, 500, 1000];
const RECALLS: &[f64] = &[0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0];
const MULTIPLES: &[f64] = &[0.2, 0.4, 0.6, 0.8, 1.0, 1.2, 1.4, 1.6, 1.8, 2.0];

const ONE_WEIGHT: Check =
    (|numbers| matches!(numbers, &[weight] if weight >= 0.0), "takes one weight, from 0");
const ANY_RECALLS: Check =
    (|numbers| numbers.iter().all(|n| (0.0..=1.0).contains(n)), "takes recalls from 0 to 1");
// The fourth weighs documents that were rightly left out, and the collection's size is unknown.
const UTILITIES: Check =
    (|numbers| matches!(numbers, [_, _, _, 0.0]), "takes four weights, of which the last is 0");

pub(super) const CATALOGUE: &[(&str, Summary, Formula)] = {
    use Formula::*;
    use Summary::*;
    &[
        ("runid", RunTag, Textual),
        ("num_q", TopicCount, Plain(|_| 1.0)),
        ("num_ret", Total, Plain(|r| r.retrieved() as f64)),
        ("num_rel", Total, Plain(|r| r.relevant as f64)),
        ("num_rel_ret", Total, Plain(|r| r.found() as f64)),
        ("map", Mean, Plain(|r| r.average_precision(ALL))),
        ("gm_map", GeometricMean, Plain(|r| r.average_precision(ALL))),
        ("Rprec", Mean, Plain(|r| r.precision(r.relevant))),
        ("bpref", Mean, Plain(Ranking::binary_preference)),
        ("recip_rank", Mean, Plain(Ranking::reciprocal_rank)),
        ("iprec_at_recall", Mean, AtMultiples(RECALLS, Ranking::interpolated_precision)),
        ("P", Mean, AtDepths(DEPTHS, Ranking::precision)),
        ("relstring", GradeString(10), Textual),
        ("recall", Mean, AtDepths(DEPTHS, Ranking::recall)),
        ("infAP", Mean, Plain(Ranking::inferred_average_precision)),
        ("gm_bpref", GeometricMean, Plain(Ranking::binary_preference)),
        ("Rprec_mult", Mean, AtMultiples(MULTIPLES, Ranking::precision_at_multiple)),
        ("utility", Mean, FromNumbers(&[1.0, -1.0, 0.0, 0.0], UTILITIES, Ranking::utility)),
        ("11pt_avg", Mean, FromNumbers(RECALLS, ANY_RECALLS, Ranking::mean_interpolated_precision)),
        ("binG", Mean, Plain(Ranking::binary_gain)),
        ("G", Mean, FromGains(Gains::normalised_gain)),
        ("ndcg", Mean, FromGains(Gains::ndcg)),
        ("ndcg_rel", Mean, FromGains(Gains::ndcg_at_relevant)),
        ("Rndcg", Mean, FromGains(Gains::ndcg_at_drops)),
        ("ndcg_cut", Mean, AtDepths(DEPTHS, |r, depth| Gains::new(r, &[], depth).ndcg())),
        ("map_cut", Mean, AtDepths(DEPTHS, Ranking::average_precision)),
        ("relative_P", Mean, AtDepths(DEPTHS, Ranking::relative_precision)),
        ("success", Mean, AtDepths(&[1, 5, 10], |r, depth| f64::from(r.found_within(depth) > 0))),
        ("set_P", Mean, Plain(|r| r.precision(r.retrieved()))),
        ("set_relative_P", Mean, Plain(|r| r.relative_precision(r.retrieved()))),
        ("set_recall", Mean, Plain(|r| r.recall(ALL))),
        ("set_map", Mean, Plain(|r| share(r.found().pow(2), r.retrieved() * r.relevant))),
        ("set_F", Mean, FromNumbers(&[1.0], ONE_WEIGHT, |r, weight| r.f_measure(weight[0]))),
        ("num_nonrel_judged_ret", Total, Plain(|r| r.rejected() as f64)),
        ("rbp", Mean, FromPersistence(gains::rank_biased_precision)),
        ("rbp_resid", Mean, FromPersistence(gains::rank_biased_residual)),
        ("unj", Mean, AtDepths(&[5, 10, 20], |r, depth| share(r.unjudged_within(depth), depth))),
    ]
};
