use crate::letters::spell_out;
use crate::{Token, TokenKind};

/// A word of up to this many sounds, before a point, is an initial or a title such as திரு.
const LONGEST_ABBREVIATION: usize = 4;

/// Text without punctuation is cut after this many tokens.
const LONGEST_SENTENCE: usize = 1000;

/// How many of the tokens make up the first sentence.
pub(crate) fn first_length<'a, T: AsRef<Token<'a>>>(tokens: &[T]) -> usize {
    let longest = tokens.len().min(LONGEST_SENTENCE);
    let token = |at: usize| tokens.get(at).map(AsRef::as_ref);
    let is_abbreviation = |word: &Token| {
        word.kind != TokenKind::Symbol
            && word.kind != TokenKind::Number
            && spell_out(word.text).len() <= LONGEST_ABBREVIATION
    };
    let ends = |&at: &usize| match tokens[at].as_ref().text {
        "?" | "!" | "।" | "॥" => true,
        "." => {
            let runs_on = token(at + 1).is_some_and(|next| {
                next.kind != TokenKind::Symbol && next.span.start == tokens[at].as_ref().span.end
            });
            !runs_on && at.checked_sub(1).and_then(token).is_some_and(|word| !is_abbreviation(word))
        }
        _ => false,
    };
    let Some(mut last) = (0..longest).find(ends) else { return longest };
    // Closing quotes and brackets, and further marks, stay with it.
    while token(last + 1).is_some_and(|next| {
        next.kind == TokenKind::Symbol && next.span.start == tokens[last].as_ref().span.end
    }) {
        last += 1;
    }
    last + 1
}

impl<'a> AsRef<Token<'a>> for Token<'a> {
    fn as_ref(&self) -> &Self {
        self
    }
}
