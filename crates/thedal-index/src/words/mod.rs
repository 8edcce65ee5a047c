//! The words of a segment's documents, in a file of Thedal's own that tantivy commits and merges
//! with the rest of the segment.
//!
//! It holds each document twice. The [postings] say roughly how much a term is worth to each
//! document, in a form that vector instructions add up. The [records](record) hold each document's
//! terms in order, and give the exact score of the few documents that may be among the best.

mod builder;
mod dictionary;
pub mod postings;
mod reader;
pub mod record;
mod terms;

use std::sync::{Arc, Mutex, PoisonError};

pub use reader::{LengthCounts, Term, Words, fetch, length_of};
use tantivy::index::SegmentComponent;
use tantivy::store::StoreReader;
use tantivy::{
    PluginMergeContext, PluginWriter, PluginWriterContext, SegmentPlugin, TantivyDocument,
};
use thedal_core::WordCounts;

use self::builder::Builder;

const EXTENSION: &str = "words";

/// The file starts with the length of each section in four bytes. Numbers are little-endian.
#[derive(Clone, Copy)]
enum Section {
    Records,
    /// Where each record starts, and where the last one ends, in four bytes each.
    RecordStarts,
    /// Each document's length, rounded to a byte as tantivy does.
    Lengths,
    Postings,
    /// The [dictionary]'s entries.
    Entries,
    /// Where its buckets start and end, likewise.
    BucketStarts,
}

const SECTIONS: usize = Section::BucketStarts as usize + 1;

pub fn component() -> SegmentComponent {
    SegmentComponent::Custom(EXTENSION.to_owned())
}

/// Writes the file of each new segment, and counts the words as they are written.
#[derive(Default)]
pub struct Plugin {
    added: Arc<Mutex<WordCounts>>,
}

impl Plugin {
    /// The words of the segments that have been finished.
    pub fn take_counts(&self) -> WordCounts {
        std::mem::take(&mut self.added.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Whether a thread is still at work on a segment.
    pub fn is_building(&self) -> bool {
        Arc::strong_count(&self.added) > 1
    }
}

impl SegmentPlugin for Plugin {
    fn extensions(&self) -> &[&str] {
        &[EXTENSION]
    }

    fn create_writer(&self, _: &PluginWriterContext) -> tantivy::Result<Box<dyn PluginWriter>> {
        Ok(Box::new(Builder::new(Some(Arc::clone(&self.added)))))
    }

    /// Only small segments are merged, so their text is simply analysed again.
    fn merge(&self, context: PluginMergeContext) -> tantivy::Result<()> {
        let store = context.target_segment.open_read(SegmentComponent::Store)?;
        let mut builder = Box::new(Builder::new(None));
        for stored in StoreReader::open(store, 1)?.iter::<TantivyDocument>(None) {
            builder.add(&stored?)?;
        }
        builder.serialize(context.target_segment, None)
    }
}
