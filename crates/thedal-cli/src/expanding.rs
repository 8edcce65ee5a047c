//! The options that expand a query.

use std::path::PathBuf;

use anyhow::Result;
use thedal::{Builder, Config, ExpansionMethod, Thesaurus};

#[derive(clap::Args)]
pub struct Expanding {
    /// Find more than the query says, where that is likely to help; by all methods, or by some of
    /// thesaurus, reweighting, relevance-model and smoothing
    #[arg(long, value_name = "METHODS", num_args = 0..=1, require_equals = true, value_delimiter = ',')]
    expand: Option<Vec<ExpansionMethod>>,
    /// Expand with your own synonyms in the query's language, a set on each line; may be repeated
    #[arg(long, value_name = "FILE", conflicts_with = "controlled")]
    thesaurus: Vec<PathBuf>,
}

impl Expanding {
    pub fn configure(&self, builder: Builder, config: &Config) -> Result<Builder> {
        if self.expand.is_none() && self.thesaurus.is_empty() {
            return Ok(builder);
        }
        let mut expansion = config.expansion()?;
        match &self.expand {
            Some(methods) if methods.is_empty() => {}
            methods => expansion.methods = methods.clone().unwrap_or_default(),
        }
        for path in &self.thesaurus {
            expansion.thesaurus.merge(Thesaurus::read(path)?);
            expansion.methods.push(ExpansionMethod::Thesaurus);
        }
        Ok(builder.expansion(expansion))
    }
}
