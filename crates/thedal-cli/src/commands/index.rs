use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use thedal::{Index, IndexWriter};

use crate::counted;
use crate::documents::{Indexed, Reading};

#[derive(clap::Args)]
pub struct Add {
    /// Files or folders: TREC or FIRE SGML, JSON Lines, CSV, TSV or plain text, gzipped or not
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The index's folder, made if it is not there
    #[arg(long, value_name = "DIR")]
    index: PathBuf,
    #[command(flatten)]
    reading: Reading,
    /// Also fetch the models for `search --neural` now; no document needs embedding
    #[cfg(feature = "neural")]
    #[arg(long)]
    neural: bool,
}

impl Add {
    pub fn execute(self) -> Result<()> {
        let Indexed { index, new, replaced } =
            self.reading.index(&self.paths, Some(&self.index))?;
        eprintln!(
            "Added {} and replaced {replaced}; the index holds {}.",
            counted(new, "document"),
            index.len()
        );
        #[cfg(feature = "neural")]
        if self.neural {
            thedal::Neural::load()?;
            eprintln!("The pretrained models are ready for --neural.");
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Delete {
    /// The documents' ids
    #[arg(required = true, value_name = "ID")]
    ids: Vec<String>,
    /// The index's folder
    #[arg(long, value_name = "DIR")]
    index: PathBuf,
}

impl Delete {
    pub fn execute(self) -> Result<()> {
        let before = Index::open(&self.index)?;
        for id in &self.ids {
            ensure!(
                before.get(id)?.is_some(),
                "the index has no document {id:?}; nothing was deleted"
            );
        }
        drop(before);
        let (mut writer, mut deleted) = (IndexWriter::open(&self.index)?, 0);
        for id in &self.ids {
            deleted += u64::from(writer.delete(id)?);
        }
        let left = writer.commit()?.len();
        eprintln!("Deleted {}; the index holds {left}.", counted(deleted, "document"));
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Check {
    /// The index's folder
    #[arg(long, value_name = "DIR")]
    index: PathBuf,
}

impl Check {
    pub fn execute(self, out: &mut impl Write) -> Result<()> {
        let index = Index::open(&self.index)?;
        index.check()?;
        Ok(writeln!(out, "The index is intact and holds {}.", counted(index.len(), "document"))?)
    }
}
