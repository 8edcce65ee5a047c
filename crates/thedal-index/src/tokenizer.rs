use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use tantivy::tokenizer::{Token, TokenStream, Tokenizer};
use thedal_core::{Usage, WordCounts, english};

/// The English analyser as a tantivy tokenizer.
///
/// Each indexing thread has its own clone, which stems a word once and counts its uses. Dropping
/// the clone, as tantivy does when it finishes a segment, adds those to the shared counts. So the
/// vocabulary costs no second pass over the text.
pub struct CountingTokenizer {
    counts: Arc<Mutex<WordCounts>>,
    seen: FxHashMap<Box<str>, (Box<str>, u32)>,
    token: Token,
}

impl CountingTokenizer {
    pub fn new(counts: Arc<Mutex<WordCounts>>) -> Self {
        Self { counts, seen: FxHashMap::default(), token: Token::default() }
    }
}

impl Clone for CountingTokenizer {
    fn clone(&self) -> Self {
        Self::new(Arc::clone(&self.counts))
    }
}

impl Drop for CountingTokenizer {
    fn drop(&mut self) {
        if self.seen.is_empty() {
            return;
        }
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        for (written, &(_, count)) in &self.seen {
            let capitalised = Usage::of(written).capitalised * count;
            counts.add(&english::fold(written), Usage { count, capitalised });
        }
    }
}

impl Tokenizer for CountingTokenizer {
    type TokenStream<'a> = Stream<'a>;

    fn token_stream<'a>(&'a mut self, text: &'a str) -> Stream<'a> {
        self.token.reset();
        Stream { tokenizer: self, text, at: 0 }
    }
}

pub struct Stream<'a> {
    tokenizer: &'a mut CountingTokenizer,
    text: &'a str,
    at: usize,
}

impl TokenStream for Stream<'_> {
    fn advance(&mut self) -> bool {
        let Some(Range { start, end }) = english::words(&self.text[self.at..]).next() else {
            return false;
        };
        let CountingTokenizer { seen, token, .. } = &mut *self.tokenizer;
        (token.offset_from, token.offset_to) = (self.at + start, self.at + end);
        self.at += end;
        token.position = token.position.wrapping_add(1);
        token.text.clear();
        let written = &self.text[token.offset_from..token.offset_to];
        if let Some((stem, count)) = seen.get_mut(written) {
            *count += 1;
            token.text.push_str(stem);
        } else {
            token.text.push_str(&english::stem(&english::fold(written)));
            seen.insert(written.into(), (token.text.as_str().into(), 1));
        }
        true
    }

    fn token(&self) -> &Token {
        &self.tokenizer.token
    }

    fn token_mut(&mut self) -> &mut Token {
        &mut self.tokenizer.token
    }
}
