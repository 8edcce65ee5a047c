//! Analyses a segment's documents as they come, and writes its file at the end.

use std::any::Any;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use tantivy::directory::TerminatingWrite;
use tantivy::fieldnorm::FieldNormReader;
use tantivy::indexer::DocIdMapping;
use tantivy::schema::Schema;
use tantivy::schema::document::ErasedDocument;
use tantivy::{DocId, PluginWriter, Segment, TantivyDocument};
use thedal_core::{WordCounts, english};

use super::dictionary::{self, Entry};
use super::reader::{LengthCounts, length_of};
use super::terms::Terms;
use super::{SECTIONS, postings, record};
use crate::queue::Queued;
use crate::schema;

/// Roughly what a word costs in the tables here and while the file is written.
const BYTES_PER_WORD: usize = 80;
const WORDS_AT_ONCE: usize = 512;

pub struct Builder {
    terms: Terms,
    spans: Vec<Range<usize>>,
    records: Vec<u8>,
    record_starts: Vec<u32>,
    lengths: Vec<u8>,
    /// Where the counts go at the end. So the vocabulary costs no second pass over the text.
    counts: Option<Arc<Mutex<WordCounts>>>,
}

impl Builder {
    pub fn new(counts: Option<Arc<Mutex<WordCounts>>>) -> Self {
        let (terms, spans, records, lengths) = Default::default();
        Self { terms, spans, records, record_starts: vec![0], lengths, counts }
    }

    pub fn add(&mut self, stored: &TantivyDocument) -> io::Result<()> {
        let (id, title, text) = schema::parts(stored);
        record::push_id(&mut self.records, id);
        let mut length = self.push_words(title.unwrap_or_default());
        record::push_term(&mut self.records, record::BREAK);
        length += self.push_words(text);
        self.lengths.push(FieldNormReader::fieldnorm_to_id(length));
        // Postings take at most eight times the room of the records, and have offsets of four bytes.
        if self.terms.stems.len() >= record::MAX_TERMS || self.records.len() > u32::MAX as usize / 8
        {
            return Err(io::Error::other(format!("the document {id:?} has too many words")));
        }
        self.record_starts.push(self.records.len() as u32);
        Ok(())
    }

    fn push_words(&mut self, text: &str) -> u32 {
        let (mut words, mut length) = (english::words(text), 0);
        loop {
            // Look-ups that follow each other closely wait for memory together.
            self.spans.extend(words.by_ref().take(WORDS_AT_ONCE));
            if self.spans.is_empty() {
                return length;
            }
            length += self.spans.len() as u32;
            for span in self.spans.drain(..) {
                let term = self.terms.count(&text[span.start..], span.len());
                record::push_term(&mut self.records, term);
            }
        }
    }

    /// Visits each document with its distinct terms and their frequencies.
    fn for_each_document(&self, mut visit: impl FnMut(DocId, &[u32], &[u32])) {
        let (mut frequencies, mut distinct) = (vec![0u32; self.terms.stems.len() + 1], Vec::new());
        for (doc, bounds) in (0..).zip(self.record_starts.windows(2)) {
            let (_, units) = record::split(&self.records[bounds[0] as usize..bounds[1] as usize]);
            distinct.resize(units.len().max(distinct.len()), 0);
            let mut count = 0;
            for term in record::terms(units) {
                // Without a branch, which could not be predicted.
                distinct[count] = term;
                count += usize::from(frequencies[term as usize] == 0);
                frequencies[term as usize] += 1;
            }
            visit(doc, &distinct[..count], &frequencies);
            distinct[..count].iter().for_each(|&term| frequencies[term as usize] = 0);
        }
    }

    /// The entry of each term, and all their postings.
    fn invert(&self) -> (Vec<Entry>, Vec<u8>) {
        let documents = self.lengths.len();
        let mut places = vec![(0u32, 0u32); self.terms.stems.len() + 1];
        self.for_each_document(|_, terms, _| {
            terms.iter().for_each(|&term| places[term as usize].1 += 1);
        });
        let (mut table, mut size) = (Vec::new(), 0);
        for (number, (start, containing)) in (0..).zip(&mut places) {
            *start = size as u32;
            size += postings::size(*containing, documents);
            table.push(Entry { number, postings: *start, containing: *containing });
        }

        let (mut all, mean) = (vec![0; size], LengthCounts::of(&self.lengths).mean());
        self.for_each_document(|doc, terms, frequencies| {
            let factor = postings::length_factor(length_of(self.lengths[doc as usize]), mean);
            let (byte, shift) = postings::place(doc);
            for &term in terms {
                let grade = postings::grade(frequencies[term as usize], factor);
                let (next, containing) = &mut places[term as usize];
                if postings::is_dense(*containing, documents) {
                    all[*next as usize + byte] |= grade << shift;
                } else {
                    let posting = postings::pack(doc, grade);
                    all[*next as usize..][..posting.len()].copy_from_slice(&posting);
                    *next += posting.len() as u32;
                }
            }
        });
        (table, all)
    }
}

impl PluginWriter for Builder {
    fn add_document(
        &mut self,
        _: DocId,
        document: &dyn ErasedDocument,
        _: &Schema,
    ) -> tantivy::Result<()> {
        let queued: &Queued = document.as_any().downcast_ref().expect("the writer's own type");
        Ok(self.add(&queued.stored)?)
    }

    fn serialize(
        mut self: Box<Self>,
        segment: &Segment,
        _: Option<&DocIdMapping>,
    ) -> tantivy::Result<()> {
        if let Some(counts) = &self.counts {
            self.terms.move_counts(&mut counts.lock().unwrap_or_else(PoisonError::into_inner));
        }
        let (entries, postings) = self.invert();
        let stems = self.terms.stems.iter().map(|(stem, &term)| (&**stem, entries[term as usize]));
        let (bucket_starts, entries) = dictionary::write(stems);
        let bytes = |starts: &[u32]| Vec::from_iter(starts.iter().flat_map(|at| at.to_le_bytes()));
        let (record_starts, bucket_starts) = (bytes(&self.record_starts), bytes(&bucket_starts));
        let sections: [_; SECTIONS] =
            [&self.records, &record_starts, &self.lengths, &postings, &entries, &bucket_starts];
        let mut file = segment.open_write(super::component())?;
        file.write_all(&bytes(&sections.map(|section| section.len() as u32)))?;
        sections.iter().try_for_each(|section| file.write_all(section))?;
        Ok(file.terminate()?)
    }

    /// tantivy ends a segment when this passes its budget.
    fn mem_usage(&self) -> usize {
        if self.lengths.len() == postings::MAX_DOCUMENTS {
            return usize::MAX / 2;
        }
        self.records.len() + self.terms.words() * BYTES_PER_WORD
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }
}
