use std::fmt::{self, Display};
use std::path::Path;

use thedal::core::FileError;

use crate::{Plot, Result};

/// Rows of text under a header. It displays as Markdown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with these columns and no rows.
    pub fn new(header: impl IntoIterator<Item = impl Display>) -> Self {
        Self { header: header.into_iter().map(|name| name.to_string()).collect(), rows: Vec::new() }
    }

    /// Adds a row of any cells.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Display>) {
        let mut row: Vec<_> = cells.into_iter().map(|cell| cell.to_string()).collect();
        row.resize(self.header.len(), String::new());
        self.rows.push(row);
    }

    /// Adds a row of a name and figures, to three decimal places. NaN is left blank.
    pub fn scores(&mut self, name: impl Display, figures: impl IntoIterator<Item = f64>) {
        let cell =
            |figure: f64| if figure.is_nan() { String::new() } else { format!("{figure:.3}") };
        self.row([name.to_string()].into_iter().chain(figures.into_iter().map(cell)));
    }

    /// The cell in the row that starts with `row`, under `column`.
    pub fn get(&self, row: &str, column: &str) -> Option<&str> {
        let at = self.header.iter().position(|name| name == column)?;
        Some(&self.rows.iter().find(|cells| cells[0] == row)?[at])
    }

    fn lines(&self) -> impl Iterator<Item = &Vec<String>> {
        [&self.header].into_iter().chain(&self.rows)
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| {
            self.lines().map(|line| line[column].chars().count()).max().unwrap_or(0)
        };
        let widths: Vec<_> = (0..self.header.len()).map(width).collect();
        for (nth, line) in self.lines().enumerate() {
            for (cell, width) in line.iter().zip(&widths) {
                write!(f, "| {:width$} ", cell.replace('|', "\\|").replace(char::is_control, " "))?;
            }
            writeln!(f, "|")?;
            if nth == 0 {
                widths.iter().try_for_each(|width| write!(f, "|{}", "-".repeat(width + 2)))?;
                writeln!(f, "|")?;
            }
        }
        Ok(())
    }
}

#[derive(Clone, Debug)]
enum Part {
    Text(String),
    Table(String, Table),
    Plot(Plot),
}

/// What an experiment found. It displays as Markdown, without the plots.
#[derive(Clone, Debug)]
pub struct Report {
    title: String,
    parts: Vec<Part>,
}

impl Report {
    /// An empty report.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), parts: Vec::new() }
    }

    /// Adds a paragraph.
    pub fn text(&mut self, text: impl Into<String>) {
        self.parts.push(Part::Text(text.into()));
    }

    /// Adds a table under a heading.
    pub fn table(&mut self, heading: impl Into<String>, table: Table) {
        self.parts.push(Part::Table(heading.into(), table));
    }

    /// Adds a plot.
    pub fn plot(&mut self, plot: Plot) {
        self.parts.push(Part::Plot(plot));
    }

    /// The tables, in order.
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.parts
            .iter()
            .filter_map(|part| if let Part::Table(_, table) = part { Some(table) } else { None })
    }

    /// Writes `NAME.md` into the folder, and beside it `NAME-1.svg` and so on.
    pub fn write(&self, folder: &Path, name: &str) -> Result<()> {
        let write = |file: &str, text: &str| {
            let written = std::fs::create_dir_all(folder)
                .and_then(|()| std::fs::write(folder.join(file), text));
            written.map_err(|cause| FileError::new(folder.join(file), cause))
        };
        let (mut page, mut plots) = (format!("# {}\n", self.title), 0);
        for part in &self.parts {
            page += &part.to_string();
            if let Part::Plot(plot) = part {
                plots += 1;
                write(&format!("{name}-{plots}.svg"), &plot.to_svg()?)?;
                page += &format!("\n![{}]({name}-{plots}.svg)\n", plot.title());
            }
        }
        Ok(write(&format!("{name}.md"), &page)?)
    }
}

impl Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => write!(f, "\n{text}\n"),
            Self::Table(heading, table) => write!(f, "\n## {heading}\n\n{table}"),
            Self::Plot(_) => Ok(()),
        }
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# {}", self.title)?;
        self.parts.iter().try_for_each(|part| part.fmt(f))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_is_a_page_and_its_plots() {
        let mut table = Table::new(["Method", "F"]);
        table.scores("a|b", [0.51234]);
        let mut report = Report::new("Trial");
        report.table("Scores", table);
        report.plot(Plot::bars("F by tag", "F", ["<NOUN>"]).series("rules", [0.5]));
        report.plot(Plot::lines("Growth", "Tokens", "F", [1.0, 2.0]).series("rules", [0.5, 0.6]));

        let folder = tempfile::tempdir().unwrap();
        report.write(folder.path(), "trial").unwrap();
        let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(read("trial.md").contains("| a\\|b   | 0.512 |\n\n![F by tag](trial-1.svg)"));
        assert!(read("trial-1.svg").contains("&lt;NOUN&gt;"));
        assert!(read("trial-2.svg").contains("Tokens"));
    }
}
