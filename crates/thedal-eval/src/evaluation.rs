use std::fmt;

use crate::measures::{Measure, Ranking, Summary};
use crate::{Error, Qrels, Run};

/// Scores runs as trec_eval 10 does. The default has its `official` measures and no options.
#[derive(Clone, Debug)]
pub struct Evaluator {
    pub(crate) measures: Vec<Measure>,
    show_topics: bool,
    all_judged_topics: bool,
    relevance_level: u32,
    max_hits: usize,
}

impl Default for Evaluator {
    fn default() -> Self {
        Self {
            measures: Measure::official(),
            show_topics: false,
            all_judged_topics: false,
            relevance_level: 1,
            max_hits: usize::MAX,
        }
    }
}

impl Evaluator {
    /// `-m`: measures such as `map`, `P.5,10`, `ndcg_cut_10`, `official` or `all_trec`. None
    /// means `official`.
    pub fn new(measures: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        let names: Vec<_> = measures.into_iter().collect();
        let mut measures =
            Measure::parse_all(&names.iter().map(AsRef::as_ref).collect::<Vec<_>>())?;
        Measure::sort(&mut measures);
        Ok(if measures.is_empty() { Self::default() } else { Self { measures, ..Self::default() } })
    }

    /// `-q`: whether the evaluation displays each topic before the summary.
    #[must_use]
    pub fn show_topics(self, show_topics: bool) -> Self {
        Self { show_topics, ..self }
    }

    /// `-c`: whether a judged topic that the run lacks scores 0, rather than being left out.
    #[must_use]
    pub fn all_judged_topics(self, all_judged_topics: bool) -> Self {
        Self { all_judged_topics, ..self }
    }

    /// `-l`: the lowest grade that is relevant; 1 by default.
    #[must_use]
    pub fn relevance_level(self, relevance_level: u32) -> Self {
        Self { relevance_level, ..self }
    }

    /// `-M`: how many of each topic's best hits count; all by default.
    #[must_use]
    pub fn max_hits(self, max_hits: usize) -> Self {
        Self { max_hits, ..self }
    }

    /// Scores the run. Its topics without judgements are ignored, but it must have another.
    pub fn evaluate(&self, qrels: &Qrels, run: &Run) -> Result<Evaluation, Error> {
        let is_answered = |topic: &str| run.hits(topic).next().is_some();
        if !qrels.topics().any(is_answered) {
            return Err(Error::NoSharedTopic {
                run: run.name().to_owned(),
                run_topic: run.topics().next().unwrap_or("missing").to_owned(),
                judged_topic: qrels.topics().next().unwrap_or("missing").to_owned(),
            });
        }
        let counted = qrels.topics().filter(|topic| self.all_judged_topics || is_answered(topic));
        let mut topics: Vec<_> = counted.map(str::to_owned).collect();
        topics.sort_unstable();

        let mut columns: Vec<_> = self.measures.iter().cloned().map(Column::new).collect();
        for topic in &topics {
            let documents = run.hits(topic).take(self.max_hits).map(|(document, _)| document);
            let ranking = Ranking::new(documents, qrels.judgements(topic), self.relevance_level);
            columns.iter_mut().for_each(|column| column.add(&ranking));
        }
        Ok(Evaluation { tag: run.tag().to_owned(), topics, columns, show_topics: self.show_topics })
    }
}

/// One measure over all topics.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub measure: Measure,
    pub values: Vec<f64>,
    grade_strings: Vec<String>,
}

impl Column {
    fn new(measure: Measure) -> Self {
        Self { measure, values: Vec::new(), grade_strings: Vec::new() }
    }

    fn add(&mut self, ranking: &Ranking) {
        match self.measure.summary {
            Summary::RunTag => {}
            Summary::GradeString(depth) => self.grade_strings.push(ranking.grade_string(depth)),
            _ => self.values.push(self.measure.score(ranking)),
        }
    }

    fn total(&self) -> f64 {
        self.values.iter().sum()
    }

    pub fn mean(&self) -> f64 {
        /// Keeps one failed topic from making a geometric mean 0.
        const FLOOR: f64 = 0.00001;
        let count = self.values.len() as f64;
        match self.measure.summary {
            Summary::GeometricMean => {
                (self.values.iter().map(|value| value.max(FLOOR).ln()).sum::<f64>() / count).exp()
            }
            _ => self.total() / count,
        }
    }
}

/// A run's scores. Displays as trec_eval's output.
#[derive(Clone, Debug)]
pub struct Evaluation {
    tag: String,
    topics: Vec<String>,
    pub(crate) columns: Vec<Column>,
    show_topics: bool,
}

impl Evaluation {
    /// The topics that were scored, sorted as text.
    pub fn topics(&self) -> &[String] {
        &self.topics
    }

    /// The mean over topics of a measure, named as it is printed: `map`, `P_10`. The mean is
    /// geometric for `gm_map` and `gm_bpref`. `None` if the measure was not asked for.
    pub fn mean(&self, measure: &str) -> Option<f64> {
        self.column(measure).map(Column::mean)
    }

    /// A measure's value for each of the [`topics`](Self::topics).
    pub fn per_topic(&self, measure: &str) -> Option<&[f64]> {
        self.column(measure).map(|column| &column.values[..])
    }

    fn column(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.measure.name == name && !column.values.is_empty())
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = |column: &Column, topic: &str, value: fmt::Arguments| {
            writeln!(f, "{:<22}\t{topic}\t{value}", column.measure.name)
        };
        for (nth, topic) in self.topics.iter().enumerate().filter(|_| self.show_topics) {
            for column in &self.columns {
                match column.measure.summary {
                    Summary::Mean => {
                        line(column, topic, format_args!("{:.4}", column.values[nth]))?
                    }
                    Summary::Total => line(column, topic, format_args!("{}", column.values[nth]))?,
                    Summary::GradeString(_) => {
                        line(column, topic, format_args!("'{}'", column.grade_strings[nth]))?;
                    }
                    Summary::GeometricMean | Summary::TopicCount | Summary::RunTag => {}
                }
            }
        }
        self.columns.iter().try_for_each(|column| match column.measure.summary {
            Summary::Mean | Summary::GeometricMean => {
                line(column, "all", format_args!("{:.4}", column.mean()))
            }
            Summary::Total | Summary::TopicCount => {
                line(column, "all", format_args!("{}", column.total()))
            }
            Summary::RunTag => line(column, "all", format_args!("{}", self.tag)),
            Summary::GradeString(_) => Ok(()),
        })
    }
}
