//! Measures, from their names and parameters as trec_eval takes them.

mod catalogue;
mod gains;
mod ranking;

use std::fmt;
use std::sync::Arc;

pub(crate) use catalogue::Summary;
use catalogue::{CATALOGUE, Formula, OFFICIAL};
use gains::Gains;
pub(crate) use ranking::Ranking;
use rustc_hash::FxHashSet;

use crate::Error;

/// One line of the report, such as `P_10`.
#[derive(Clone)]
pub(crate) struct Measure {
    pub name: String,
    pub summary: Summary,
    /// Its entry in the catalogue, and its cut-off within that entry.
    place: (usize, f64),
    score: Arc<dyn Fn(&Ranking) -> f64 + Send + Sync>,
}

impl Measure {
    pub fn score(&self, ranking: &Ranking) -> f64 {
        // An empty sum is -0, which would print with its sign.
        (self.score)(ranking) + 0.0
    }

    /// The measures that the names stand for, in the order given and each once. As in trec_eval,
    /// a measure that has parameters anywhere loses its default ones.
    pub fn parse_all(names: &[&str]) -> Result<Vec<Self>, Error> {
        let (mut requests, mut customised) = (Vec::new(), FxHashSet::default());
        for &name in names {
            match name {
                "official" => requests.extend((0..OFFICIAL).map(|entry| (name, entry, None))),
                "all_trec" => {
                    requests.extend((0..CATALOGUE.len()).map(|entry| (name, entry, None)))
                }
                _ => {
                    let (entry, parameters) = look_up(name)?;
                    customised.extend(parameters.map(|_| entry));
                    requests.push((name, entry, parameters));
                }
            }
        }
        let mut measures = Vec::new();
        for (name, entry, parameters) in requests {
            if parameters.is_some() || !customised.contains(&entry) {
                let invalid = |cause| Error::InvalidMeasure { name: name.to_owned(), cause };
                measures.extend(expand(entry, parameters).map_err(invalid)?);
            }
        }
        let mut seen = FxHashSet::default();
        measures.retain(|measure| seen.insert((measure.name.clone(), measure.place.1.to_bits())));
        Ok(measures)
    }

    /// trec_eval's default measures.
    pub fn official() -> Vec<Self> {
        (0..OFFICIAL).flat_map(|entry| expand(entry, None)).flatten().collect()
    }

    /// Puts measures in trec_eval's order.
    pub fn sort(measures: &mut [Self]) {
        measures.sort_by(|a, b| a.place.0.cmp(&b.place.0).then(a.place.1.total_cmp(&b.place.1)));
    }
}

impl fmt::Debug for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// The catalogue entry and the parameters of `P`, `P.5,10` or, as it is printed, `P_10`.
fn look_up(name: &str) -> Result<(usize, Option<&str>), Error> {
    let matches = CATALOGUE.iter().enumerate().filter_map(|(entry, (known, ..))| {
        match name.strip_prefix(known)? {
            "" => Some((entry, None)),
            rest => Some((entry, Some(rest.strip_prefix(['.', '_'])?))),
        }
    });
    // The longest, lest `ndcg_cut` be read as `ndcg` with a parameter.
    matches.max_by_key(|&(entry, _)| CATALOGUE[entry].0.len()).ok_or_else(|| {
        let names: Vec<_> = CATALOGUE.iter().map(|(known, ..)| *known).collect();
        let choices = format!("official, all_trec, {}", names.join(", "));
        Error::UnknownName { kind: "measure", name: name.to_owned(), choices }
    })
}

/// The measures of one catalogue entry, or what is wrong with the parameters.
fn expand(entry: usize, parameters: Option<&str>) -> Result<Vec<Measure>, &'static str> {
    let (family, summary, formula) = CATALOGUE[entry];
    let name = parameters.map_or(family.to_owned(), |given| format!("{family}_{given}"));
    let whole = Measure { name, summary, place: (entry, 0.0), score: Arc::new(|_| 0.0) };
    let single = |score| vec![Measure { score, ..whole.clone() }];
    let cut = |name, at, score| Measure { name, summary, place: (entry, at), score };
    Ok(match formula {
        Formula::Textual | Formula::Plain(_) if parameters.is_some() => {
            let Summary::GradeString(_) = summary else { return Err("takes no parameters") };
            let Some(&[depth]) = list(parameters, &[], depth).as_deref() else {
                return Err("takes one depth, from 1");
            };
            vec![Measure { summary: Summary::GradeString(depth), ..whole }]
        }
        Formula::Textual => vec![whole],
        Formula::Plain(score) => single(Arc::new(score)),
        Formula::AtDepths(defaults, score) => list(parameters, defaults, depth)
            .ok_or("takes depths from 1, such as 5,10")?
            .into_iter()
            .map(|at| cut(format!("{family}_{at}"), at as f64, Arc::new(move |r| score(r, at))))
            .collect(),
        Formula::AtMultiples(defaults, score) => list(parameters, defaults, multiple)
            .ok_or("takes numbers from 0, such as 0.25,0.5")?
            .into_iter()
            .map(|at| cut(format!("{family}_{at:.2}"), at, Arc::new(move |r| score(r, at))))
            .collect(),
        Formula::FromNumbers(defaults, (allows, allowed), score) => {
            let numbers =
                list(parameters, defaults, number).filter(|n| allows(n)).ok_or(allowed)?;
            single(Arc::new(move |ranking| score(ranking, &numbers)))
        }
        Formula::FromGains(score) => {
            let gains = list(parameters, &[], gain).ok_or("takes gains such as 1=3,2=9")?;
            single(Arc::new(move |ranking| score(&Gains::new(ranking, &gains, usize::MAX))))
        }
        Formula::FromPersistence(score) => {
            let Some(&[persistence]) = list(parameters, &[0.9], persistence).as_deref() else {
                return Err("takes a persistence from 0 to below 1, such as p=0.8");
            };
            single(Arc::new(move |ranking| score(ranking, persistence)))
        }
    })
}

fn list<T: Clone>(
    parameters: Option<&str>,
    defaults: &[T],
    parse: fn(&str) -> Option<T>,
) -> Option<Vec<T>> {
    match parameters {
        Some(parameters) => parameters.split(',').map(parse).collect(),
        None => Some(defaults.to_vec()),
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

fn multiple(text: &str) -> Option<f64> {
    number(text).filter(|number| number.is_sign_positive())
}

/// trec_eval drops a fraction.
fn depth(text: &str) -> Option<usize> {
    number(text).map(|number| number as usize).filter(|&depth| depth > 0)
}

fn gain(text: &str) -> Option<(u32, f64)> {
    let (grade, gain) = text.split_once('=')?;
    Some((grade.parse().ok()?, number(gain)?))
}

fn persistence(text: &str) -> Option<f64> {
    number(text.strip_prefix("p=")?).filter(|chance| (0.0..1.0).contains(chance))
}
