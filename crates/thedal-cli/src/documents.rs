//! Reads files into an index, and tells the user how it goes.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use thedal::index::Added;
use thedal::ingest::{Documents, Reader};
use thedal::{Categorizer, Document, Index, IndexWriter};

use crate::{counted, printable};

/// More files than this that were passed over are counted but not named.
const NAMED_FILES: usize = 20;

#[derive(clap::Args)]
pub struct Reading {
    /// The documents' encoding, such as windows-1252, if it is not Unicode
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

pub struct Indexed {
    pub index: Index,
    pub new: u64,
    pub replaced: u64,
}

impl Reading {
    /// Adds the documents to the index in `folder`, or to one in memory. Any error leaves the
    /// index as it was.
    pub fn index(
        &self,
        paths: &[PathBuf],
        folder: Option<&Path>,
        categorizer: Option<&dyn Categorizer>,
    ) -> Result<Indexed> {
        let documents = self.open(paths, folder)?;
        let mut writer = folder.map_or_else(IndexWriter::in_memory, IndexWriter::open)?;
        let (mut new, mut replaced, mut repeated, mut first_repeated) = (0, 0, 0, None);
        let bar = read_all(documents, paths, categorizer, |document| {
            match writer.add(&document)? {
                Added::New => new += 1,
                Added::Replaced => replaced += 1,
                Added::Repeated => {
                    repeated += 1;
                    first_repeated.get_or_insert(document.id);
                }
            }
            Ok(())
        })?;
        let index = writer.commit()?;
        drop(bar);
        warn_of_repeats(repeated, first_repeated.as_deref());
        Ok(Indexed { index, new, replaced })
    }

    pub fn open(&self, paths: &[PathBuf], index_folder: Option<&Path>) -> Result<Documents> {
        let mut reader = Reader::new();
        if let Some(encoding) = &self.encoding {
            reader = reader.with_encoding(encoding);
        }
        if let Some(folder) = index_folder {
            reader = reader.excluding(folder);
        }
        Ok(reader.read(paths)?)
    }
}

/// Hands over each document of `paths`, with a category if there is a `categorizer`. The progress
/// bar stays until it is dropped.
pub fn read_all(
    mut documents: Documents,
    paths: &[PathBuf],
    categorizer: Option<&dyn Categorizer>,
    mut add: impl FnMut(Document) -> Result<()>,
) -> Result<ProgressBar> {
    let progress = documents.progress();
    let bar = ProgressBar::new(progress.total_bytes())
        .with_style(ProgressStyle::with_template(
            "Reading {wide_bar} {bytes}/{total_bytes}, {eta} left",
        )?)
        .with_finish(ProgressFinish::AndClear);
    let mut has_found_any = false;
    for document in &mut documents {
        let mut document = document?;
        if let Some(categorizer) = categorizer {
            categorizer.label(&mut document).map_err(|cause| anyhow!(cause))?;
        }
        add(document)?;
        has_found_any = true;
        bar.set_position(progress.bytes_read());
    }
    bar.suspend(|| report_passed_over(&documents));
    ensure!(has_found_any, "found no documents in {}", listed(paths));
    Ok(bar)
}

pub fn warn_of_repeats(repeated: u64, first: Option<&str>) {
    if let Some(id) = first {
        let repeated = counted(repeated, "document");
        eprintln!(
            "warning: {repeated} repeated an id, first {id:?}; the last with each id was kept"
        );
    }
}

fn report_passed_over(documents: &Documents) {
    let files = documents.passed_over();
    for file in files.iter().take(NAMED_FILES) {
        eprintln!("passed over {}", printable(&file.to_string()));
    }
    if files.len() > NAMED_FILES {
        eprintln!("passed over {} more", files.len() - NAMED_FILES);
    }
}

pub fn listed(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ")
}
