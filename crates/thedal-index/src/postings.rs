use std::iter::Peekable;
use std::vec;

use tantivy::postings::{BlockSegmentPostings, Postings, SegmentPostings, TermInfo};
use tantivy::schema::IndexRecordOption;
use tantivy::{DocId, DocSet, InvertedIndexReader, TERMINATED};

use crate::Error;

/// Walks the documents of one segment that hold a word or phrase.
pub enum Cursor {
    Word { blocks: Box<BlockSegmentPostings>, at: usize },
    Phrase(Peekable<vec::IntoIter<(DocId, u32)>>),
}

impl Cursor {
    pub fn open(words: &InvertedIndexReader, terms: &[&TermInfo]) -> Result<Self, Error> {
        if let [term] = terms {
            let blocks =
                words.read_block_postings_from_terminfo(term, IndexRecordOption::WithFreqs)?;
            return Ok(Self::Word { blocks: Box::new(blocks), at: 0 });
        }
        let open = |term: &&TermInfo| {
            words.read_postings_from_terminfo(term, IndexRecordOption::WithFreqsAndPositions)
        };
        let mut postings = terms.iter().map(open).collect::<Result<Vec<_>, _>>()?;
        Ok(Self::Phrase(phrase_frequencies(&mut postings).into_iter().peekable()))
    }

    /// Visits each remaining document below `end`, with the frequency in it.
    #[inline]
    pub fn take_below(&mut self, end: DocId, mut visit: impl FnMut(DocId, u32)) {
        match self {
            Self::Word { blocks, at } => {
                while !blocks.docs().is_empty() {
                    let (docs, frequencies) = (&blocks.docs()[*at..], &blocks.freqs()[*at..]);
                    let below = docs.partition_point(|&doc| doc < end);
                    docs[..below]
                        .iter()
                        .zip(frequencies)
                        .for_each(|(&doc, &count)| visit(doc, count));
                    if below < docs.len() {
                        *at += below;
                        return;
                    }
                    blocks.advance();
                    *at = 0;
                }
            }
            Self::Phrase(matches) => {
                while let Some((doc, count)) = matches.next_if(|&(doc, _)| doc < end) {
                    visit(doc, count);
                }
            }
        }
    }
}

/// Whether the set holds `doc`. Calls must come in ascending order.
pub fn reaches(set: &mut impl DocSet, doc: DocId) -> bool {
    set.doc() == doc || (set.doc() < doc && set.seek(doc) == doc)
}

fn phrase_frequencies(words: &mut [SegmentPostings]) -> Vec<(DocId, u32)> {
    let (mut found, mut starts, mut positions) = (Vec::new(), Vec::new(), Vec::new());
    while let Some(doc) = words.iter().map(DocSet::doc).max().filter(|&doc| doc != TERMINATED) {
        if !words.iter_mut().all(|word| reaches(word, doc)) {
            continue;
        }
        words[0].positions(&mut starts);
        for (word, distance) in words.iter_mut().zip(0..).skip(1) {
            word.positions(&mut positions);
            starts.retain(|start| positions.binary_search(&(start + distance)).is_ok());
        }
        if !starts.is_empty() {
            found.push((doc, starts.len() as u32));
        }
        words[0].advance();
    }
    found
}
