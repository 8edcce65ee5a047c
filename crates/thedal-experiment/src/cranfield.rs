//! The Cranfield collection: aeronautics abstracts, with many relevant ones a topic.

use std::path::Path;

use thedal::Document;
use thedal::eval::{Qrels, Topic};

use crate::Result;
use crate::retrieval::read_documents;

/// Its documents, topics and judgements.
#[derive(Debug)]
#[non_exhaustive]
pub struct Cranfield {
    /// The 1,400 abstracts.
    pub documents: Vec<Document>,
    /// The 225 questions, numbered by position as the judgements number them.
    pub topics: Vec<Topic>,
    /// The judgements.
    pub qrels: Qrels,
}

impl Cranfield {
    /// Reads `ranking/research/cranfield` under the data folder.
    pub fn read(data: &Path) -> Result<Self> {
        let folder = data.join("ranking/research/cranfield");
        let documents = read_documents(&folder.join("cran.all.1400.xml.gz"))?;
        let mut topics = Topic::read_all(folder.join("cran.qry.xml"))?;
        for (topic, position) in topics.iter_mut().zip(1..) {
            topic.id = position.to_string();
        }
        Ok(Self { documents, topics, qrels: Qrels::read(folder.join("cranqrel.trec.txt"))? })
    }
}
