//! Searching for a list of topics.

use rayon::prelude::*;
use thedal_eval::{Run, Topic, TopicField};
use thedal_index::Searcher;

use crate::{Error, Thedal};

/// Topics are searched this many at a time, so that their hits are not all held twice.
const TOPICS_AT_ONCE: usize = 256;

/// What [`Thedal::run`] found.
#[derive(Debug)]
#[non_exhaustive]
pub struct TopicRun {
    /// The hits of each topic that has any.
    pub run: Run,
    /// The ids of the other topics, each with the reason if it could not be searched at all.
    pub unanswered: Vec<(String, Option<Error>)>,
    /// The ids of topics with words that a controlled vocabulary lacks, each with those words.
    pub unknown_words: Vec<(String, Vec<String>)>,
}

impl Thedal {
    /// Searches for every topic, in parallel. A topic's own language tag counts unless the builder
    /// was given a language.
    pub fn run(
        &self,
        name: &str,
        topics: &[Topic],
        fields: &[TopicField],
        limit: usize,
    ) -> Result<TopicRun, Error> {
        self.searcher()?;
        let rank = |topic: &Topic| {
            let translation = self.translate_as(&topic.text(fields), topic.language.as_ref())?;
            let expanded = self.expand(translation)?;
            Ok((self.find(&expanded, limit, Searcher::rank)?, expanded.translation.unknown_words))
        };
        let mut found =
            TopicRun { run: Run::new(name), unanswered: Vec::new(), unknown_words: Vec::new() };
        for topics in topics.chunks(TOPICS_AT_ONCE) {
            for (topic, hits) in topics.iter().zip(topics.par_iter().map(rank).collect::<Vec<_>>())
            {
                let hits = hits.map(|(hits, unknown)| {
                    if !unknown.is_empty() {
                        found.unknown_words.push((topic.id.clone(), unknown));
                    }
                    hits
                });
                match hits {
                    Ok(hits) if hits.is_empty() => found.unanswered.push((topic.id.clone(), None)),
                    Ok(hits) => found
                        .run
                        .add_topic(&topic.id, hits.iter().map(|hit| (&hit.id, hit.score)))?,
                    Err(error @ (Error::Query(_) | Error::QueryTooLong(_))) => {
                        found.unanswered.push((topic.id.clone(), Some(error)));
                    }
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(found)
    }
}
