use std::fmt;

use crate::evaluation::Column;
use crate::measures::{Measure, Summary};
use crate::significance::differences;
use crate::{Error, Evaluator, PairedTest, Qrels, Run, holm_correction};

const DEFAULT_MEASURES: [&str; 5] = ["map", "recip_rank", "P_10", "ndcg_cut_10", "recall_1000"];
/// A corrected p-value below this is starred.
const SIGNIFICANT: f64 = 0.05;

/// Sets runs side by side, and tests each against the first.
///
/// Every judged topic counts, and a run that lacks one scores 0 on it.
#[derive(Clone, Debug)]
pub struct Comparer {
    evaluator: Evaluator,
    test: PairedTest,
}

impl Comparer {
    /// Compares by measures named as for [`Evaluator::new`], in the order given. None means `map`,
    /// `recip_rank`, `P_10`, `ndcg_cut_10` and `recall_1000`.
    pub fn new(measures: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        let names: Vec<_> = measures.into_iter().collect();
        let names: Vec<_> = names.iter().map(AsRef::as_ref).collect();
        let names = if names.is_empty() { &DEFAULT_MEASURES[..] } else { &names };
        let is_paired =
            |measure: &Measure| matches!(measure.summary, Summary::Mean | Summary::Total);
        for &name in names {
            if !Measure::parse_all(&[name])?.iter().any(is_paired) {
                let cause = "has no score for each topic to compare";
                return Err(Error::InvalidMeasure { name: name.to_owned(), cause });
            }
        }
        let mut evaluator = Evaluator::default().all_judged_topics(true);
        evaluator.measures = Measure::parse_all(names)?.into_iter().filter(is_paired).collect();
        Ok(Self { evaluator, test: PairedTest::default() })
    }

    /// Chooses the test; randomisation by default.
    #[must_use]
    pub fn test(self, test: PairedTest) -> Self {
        Self { test, ..self }
    }

    /// Sets the lowest grade that is relevant; 1 by default.
    #[must_use]
    pub fn relevance_level(self, level: u32) -> Self {
        Self { evaluator: self.evaluator.relevance_level(level), ..self }
    }

    /// Compares two runs or more.
    pub fn compare<'a>(
        &self,
        qrels: &Qrels,
        runs: impl IntoIterator<Item = &'a Run>,
    ) -> Result<Comparison, Error> {
        let evaluate = |run: &'a Run| Ok((run.name(), self.evaluator.evaluate(qrels, run)?));
        let runs = runs.into_iter().map(evaluate).collect::<Result<Vec<_>, Error>>()?;
        let [(_, baseline), _, ..] = &runs[..] else {
            return Err(Error::InvalidData("a comparison needs two runs or more".to_owned()));
        };
        let mut rows = Vec::new();
        for (nth, baseline) in baseline.columns.iter().enumerate() {
            let others =
                runs[1..].iter().map(|(_, run)| self.contrast(baseline, &run.columns[nth]));
            let contrasts = corrected(others.collect::<Result<_, _>>()?);
            let contrasts = std::iter::once(None).chain(contrasts.into_iter().map(Some));
            rows.extend(runs.iter().zip(contrasts).map(|((name, run), contrast)| ComparisonRow {
                measure: baseline.measure.name.clone(),
                run: (*name).to_owned(),
                mean: run.columns[nth].mean(),
                contrast,
            }));
        }
        Ok(Comparison { rows, topic_count: baseline.topics().len(), test: self.test })
    }

    fn contrast(&self, baseline: &Column, other: &Column) -> Result<Contrast, Error> {
        let differences = differences(&baseline.values, &other.values)?;
        let count = |is: fn(&&f64) -> bool| differences.iter().filter(is).count();
        let p_value = self.test.p_value(&baseline.values, &other.values)?;
        Ok(Contrast {
            difference: differences.iter().sum::<f64>() / differences.len() as f64,
            wins: count(|&&difference| difference > 0.0),
            ties: count(|&&difference| difference == 0.0),
            losses: count(|&&difference| difference < 0.0),
            p_value,
            corrected_p_value: p_value,
        })
    }
}

fn corrected(mut contrasts: Vec<Contrast>) -> Vec<Contrast> {
    let p_values: Vec<_> = contrasts.iter().map(|contrast| contrast.p_value).collect();
    for (contrast, corrected) in contrasts.iter_mut().zip(holm_correction(&p_values)) {
        contrast.corrected_p_value = corrected;
    }
    contrasts
}

/// Runs side by side. Displays as a table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// For each measure in turn, a row for each run.
    pub rows: Vec<ComparisonRow>,
    /// How many topics were paired.
    pub topic_count: usize,
    /// The test behind the p-values.
    pub test: PairedTest,
}

/// One run by one measure.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ComparisonRow {
    /// The measure, as trec_eval prints it.
    pub measure: String,
    /// The run's [name](Run::name).
    pub run: String,
    /// Its mean over the topics.
    pub mean: f64,
    /// How it differs from the first run; `None` for that run.
    pub contrast: Option<Contrast>,
}

/// How a run differs from the first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contrast {
    /// Its mean less the first run's.
    pub difference: f64,
    /// The topics on which it scores higher.
    pub wins: usize,
    /// Those on which it scores the same.
    pub ties: usize,
    /// Those on which it scores lower.
    pub losses: usize,
    /// Two-sided, for this pair of runs alone.
    pub p_value: f64,
    /// After Holm's correction over all the runs tested by this measure.
    pub corrected_p_value: f64,
}

impl ComparisonRow {
    fn cells(&self) -> Vec<String> {
        let p = |p: f64| if p < 0.0001 { "<0.0001".to_owned() } else { format!("{p:.4}") };
        let measure = if self.contrast.is_none() { self.measure.as_str() } else { "" };
        let mut cells = vec![measure.to_owned(), self.run.clone(), format!("{:.4}", self.mean)];
        if let Some(contrast) = self.contrast {
            cells.push(format!("{:+.4}", contrast.difference));
            cells.extend([contrast.wins, contrast.ties, contrast.losses].map(|n| n.to_string()));
            cells.extend([contrast.p_value, contrast.corrected_p_value].map(p));
            cells.extend((contrast.corrected_p_value < SIGNIFICANT).then(|| "*".to_owned()));
        }
        cells
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = ["measure", "run", "mean", "change", "wins", "ties", "losses", "p", "Holm p"];
        let mut lines = vec![header.map(str::to_owned).to_vec()];
        lines.extend(self.rows.iter().map(ComparisonRow::cells));
        let width = |column: usize| {
            let cells = lines.iter().filter_map(|cells| cells.get(column));
            cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
        };
        let widths: Vec<_> = (0..=header.len()).map(width).collect();
        for cells in &lines {
            for (column, (cell, width)) in cells.iter().zip(&widths).enumerate() {
                let padding = " ".repeat(width - cell.chars().count());
                match column {
                    0 => write!(f, "{cell}{padding}")?,
                    1 => write!(f, "  {cell}{padding}")?,
                    _ => write!(f, "  {padding}{cell}")?,
                }
            }
            writeln!(f)?;
        }
        writeln!(
            f,
            "\nTopics: {}. Two-sided paired {} test against the first run; * is Holm p < {SIGNIFICANT}.",
            self.topic_count, self.test
        )
    }
}
