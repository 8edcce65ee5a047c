//! The figures of one corpus, as Markdown.

/// Rows of measures, in which less is better. The first column is Thedal's.
pub struct Table {
    columns: Vec<String>,
    rows: Vec<(String, Vec<Option<f64>>)>,
}

impl Table {
    pub fn new(columns: Vec<String>) -> Self {
        Self { columns, rows: Vec::new() }
    }

    pub fn set(&mut self, measure: &str, column: usize, value: Option<f64>) {
        let row = self.rows.iter().position(|(name, _)| name == measure).unwrap_or_else(|| {
            self.rows.push((measure.to_owned(), vec![None; self.columns.len()]));
            self.rows.len() - 1
        });
        self.rows[row].1[column] = value;
    }

    /// Sets the median and the 99th percentile.
    pub fn set_times(&mut self, measure: &str, column: usize, mut seconds: Vec<f64>) {
        seconds.sort_by(f64::total_cmp);
        for (name, percent) in [("median", 50), ("99th percentile", 99)] {
            let nearest_rank = seconds[(seconds.len() * percent).div_ceil(100) - 1];
            self.set(&format!("{measure}: {name}, ms"), column, Some(nearest_rank * 1e3));
        }
    }

    pub fn print(&self) {
        println!("| Measure | {} | Best peer ÷ Thedal |", self.columns.join(" | "));
        println!("|---|{}", "--:|".repeat(self.columns.len() + 1));
        for (measure, values) in &self.rows {
            let best_peer = values[1..].iter().flatten().copied().reduce(f64::min);
            let ratio = best_peer.zip(values[0]).map(|(peer, own)| peer / own);
            let cells: Vec<_> =
                values.iter().chain([&ratio]).map(|it| it.map_or(String::new(), rounded)).collect();
            println!("| {measure} | {} |", cells.join(" | "));
        }
    }
}

fn rounded(value: f64) -> String {
    let decimals = if value < 10.0 { 2 } else { usize::from(value < 100.0) };
    format!("{value:.decimals$}")
}
