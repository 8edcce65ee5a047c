use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::builder::{PossibleValue, PossibleValuesParser};
use thedal_experiment::EXPERIMENTS;

#[derive(clap::Args)]
pub struct Experiment {
    /// Which comparison to run
    #[arg(value_parser = names())]
    name: String,
    /// The folder of corpora and collections
    #[arg(long, value_name = "DIR", env = "THEDAL_DATA")]
    data: PathBuf,
    /// Where to write the report and its plots
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

fn names() -> PossibleValuesParser {
    PossibleValuesParser::new(
        EXPERIMENTS.iter().map(|known| PossibleValue::new(known.name).help(known.about)),
    )
}

impl Experiment {
    pub fn execute(self, out: &mut impl Write) -> Result<()> {
        let experiment =
            thedal_experiment::find(&self.name).context("there is no such experiment")?;
        let report = (experiment.run)(&self.data).map_err(|cause| anyhow!(cause))?;
        report.write(&self.out, &self.name).map_err(|cause| anyhow!(cause))?;
        eprintln!("Wrote {}.md and its plots.", self.out.join(&self.name).display());
        Ok(write!(out, "{report}")?)
    }
}
