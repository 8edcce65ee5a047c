//! Writes each job's input, of a given size. Nothing large is held here, since a child's peak
//! memory counts that of its parent.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use thedal::core::TextFile;

/// The file that a job reads, in its folder. It is standard input too.
pub const INPUT: &str = "input";
pub const DOCUMENTS: &str = "input.jsonl";
/// How many recordings and articles there are to choose from.
const POPULATION: usize = 1200;
const HEADLINES: &str = "annotated/research/tamil_text/news_headlines.txt.gz";
const DIGITS: &str = "speech/open/fsdd";

pub struct Place {
    pub data: PathBuf,
    /// Where jobs run.
    pub folder: PathBuf,
    pub thedal: PathBuf,
}

/// The paths in the first column of a file of labels.
pub fn recordings(labels: &Path) -> Result<Vec<String>> {
    let rows = std::fs::read_to_string(labels)?;
    Ok(rows.lines().filter_map(|row| row.split('\t').next()).map(str::to_owned).collect())
}

impl Place {
    /// The first lines of a corpus.
    pub fn lines(&self, source: &str, count: usize) -> Result<()> {
        self.copy(source, count, |_, line| Some(line.to_owned()))
    }

    /// The first sentences of a corpus that has an empty line after each.
    pub fn sentences(&self, source: &str, count: usize) -> Result<()> {
        let mut sentence = String::new();
        self.copy(source, count, |_, line| {
            sentence.extend([line, "\n"]);
            line.trim().is_empty().then(|| std::mem::take(&mut sentence).trim().to_owned() + "\n")
        })
    }

    /// The first lines of a corpus, also under a name that tells their format.
    pub fn named(&self, source: &str, name: &str, count: usize) -> Result<()> {
        self.lines(source, count)?;
        self.name(name)
    }

    pub fn treebank(&self, count: usize) -> Result<()> {
        self.sentences("annotated/research/ud_hindi_hdtb/hi-ud-dev.conllu.gz", count)
    }

    pub fn headlines(&self, count: usize) -> Result<()> {
        self.lines(HEADLINES, count)
    }

    pub fn romanised_headlines(&self, count: usize) -> Result<()> {
        self.copy(HEADLINES, count, |_, line| Some(thedal::translate::romanize(line)))
    }

    /// Headlines as topics, and the news collection as `index`.
    pub fn topics(&self, count: usize) -> Result<()> {
        self.index()?;
        self.copy(HEADLINES, count, |nth, line| Some(format!("{nth}\t{line}")))
    }

    /// The news collection's own topics, its `qrels` and its `index`.
    pub fn judged_topics(&self, count: usize) -> Result<()> {
        self.index()?;
        let qrels = std::fs::read(self.data.join("collections/news/desc.qrels"))?;
        std::fs::write(self.folder.join("qrels"), qrels)?;
        self.lines("collections/news/desc.ta.tsv", count)
    }

    fn index(&self) -> Result<()> {
        let documents = self.data.join("collections/news/docs.jsonl");
        self.make("index", &["index", &documents.to_string_lossy(), "--index"])
    }

    /// Labelled recordings of digits, spread evenly over the words and the speakers.
    pub fn takes(&self, count: usize) -> Result<()> {
        let folder = self.data.join(DIGITS);
        let with_folder = |row: &str| folder.join(row).to_string_lossy().into_owned();
        self.spread(&format!("{DIGITS}/labels.tsv"), count, with_folder)
    }

    /// The same, and a `recogniser` of their words.
    pub fn takes_and_recogniser(&self, count: usize) -> Result<()> {
        self.takes(60)?;
        self.make("recogniser", &["train", "speech", INPUT, "--lang", "en", "--out"])?;
        self.takes(count)
    }

    /// Articles that have categories, taken evenly from all.
    pub fn documents(&self, count: usize) -> Result<()> {
        self.spread("collections/bbc/train.jsonl", count, str::to_owned)?;
        self.name(DOCUMENTS)
    }

    /// The same, and a `classifier` of them.
    pub fn documents_and_classifier(&self, count: usize) -> Result<()> {
        self.documents(POPULATION)?;
        self.make("classifier", &["train", "classifier", DOCUMENTS, "--out"])?;
        self.documents(count)
    }

    /// So many lines of a run, and a tenth as many `qrels`.
    pub fn run(&self, lines: usize) -> Result<()> {
        const HITS: usize = 1000;
        let (mut run, mut qrels) = (self.create(INPUT)?, self.create("qrels")?);
        for (topic, rank) in (0..lines).map(|line| (line / HITS, line % HITS + 1)) {
            let (document, score) = ((topic + rank * 7919) % 10_000_000, 30.0 - rank as f64 / 37.0);
            writeln!(run, "{topic} Q0 doc-{document} {rank} {score:.6} bench")?;
            if (topic + rank) % 10 == 0 {
                writeln!(qrels, "{topic} 0 doc-{document} {}", rank % 3)?;
            }
        }
        Ok(run.flush().and(qrels.flush())?)
    }

    /// Runs the command with `name` as its last argument, unless that is there already.
    fn make(&self, name: &str, arguments: &[&str]) -> Result<()> {
        if !self.folder.join(name).exists() {
            let mut command = Command::new(&self.thedal);
            let output = command.args(arguments).arg(name).current_dir(&self.folder).output()?;
            ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
        Ok(())
    }

    fn name(&self, name: &str) -> Result<()> {
        Ok(std::fs::copy(self.folder.join(INPUT), self.folder.join(name)).map(drop)?)
    }

    /// Takes lines at even steps, since the corpus is sorted by its labels.
    fn spread(&self, source: &str, count: usize, record: impl Fn(&str) -> String) -> Result<()> {
        let mut passed = 0;
        self.copy(source, count, |_, line| {
            passed += 1;
            (passed % (POPULATION / count) == 0).then(|| record(line))
        })
    }

    /// Writes the first `count` records that `record` makes of a corpus's lines.
    fn copy(
        &self,
        source: &str,
        count: usize,
        mut record: impl FnMut(usize, &str) -> Option<String>,
    ) -> Result<()> {
        let (mut file, mut out) = (TextFile::open(self.data.join(source))?, self.create(INPUT)?);
        let (mut line, mut written) = (String::new(), 0);
        while written < count {
            ensure!(file.read_line(&mut line)?, "{source} has only {written} records");
            if let Some(record) = record(written, &line) {
                writeln!(out, "{record}")?;
                written += 1;
            }
        }
        Ok(out.flush()?)
    }

    fn create(&self, name: &str) -> Result<BufWriter<File>> {
        Ok(BufWriter::new(File::create(self.folder.join(name))?))
    }
}
