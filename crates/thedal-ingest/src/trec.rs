//! The `<DOC>` elements of TREC and FIRE collections.

use memchr::{memchr, memchr_iter, memmem};
use thedal_core::{Document, FileError};

use crate::markup::{MAX_TAG, Piece, Tag, pieces};
use crate::record::{Record, TITLE_NAMES, field_name};
use crate::window::Window;

/// Together these are the text. Some newspapers keep the lead paragraph apart.
const TEXT_ELEMENTS: &[&str] = &["text", "body", "content", "contents", "lp", "leadpara"];
/// Markup that is never a field, and separates words.
const BREAKS: &[&str] = &["p", "br", "hr", "div"];
/// Markup that is never a field, and may stand inside a word.
const INLINE: &[&str] = &["a", "b", "i", "u", "em", "strong", "span", "sub", "sup"];

/// Whether only a prolog, comments and enclosing elements come before a `<DOC>`.
pub(crate) fn starts_collection(mut bytes: &[u8]) -> bool {
    loop {
        bytes = bytes.trim_ascii_start();
        let length = match Tag::parse(bytes) {
            Some(tag) if tag.is("doc") => return !tag.is_end,
            Some(tag) => Some(tag.length),
            None if bytes.starts_with(b"<!--") => memmem::find(bytes, b"-->").map(|at| at + 3),
            None if matches!(bytes, [b'<', b'?' | b'!', ..] | [b']', b'>', ..]) => {
                memchr(b'>', bytes).map(|at| at + 1)
            }
            None => None,
        };
        let Some(length) = length else { return false };
        bytes = &bytes[length..];
    }
}

pub(crate) fn next(window: &mut Window) -> Result<Option<Document>, FileError> {
    if !skip_to_document(window)? {
        return Ok(None);
    }
    let length = document_length(window)?;
    let document = fields(window.text(length)?).into_document();
    let document = document.map_err(|cause| window.error(cause))?;
    window.consume(length);
    Ok(Some(document))
}

/// False if there are no more documents.
fn skip_to_document(window: &mut Window) -> Result<bool, FileError> {
    while window.skip_to(|byte| byte == b'<')?.is_some() {
        window.fill(MAX_TAG)?;
        let length = match Tag::parse(window.bytes()) {
            Some(tag) if tag.is("doc") && !tag.is_end => return Ok(true),
            Some(tag) if tag.is("doc") || tag.is("docno") => {
                return Err(window.error("this document has no <DOC> before it"));
            }
            None if window.bytes().starts_with(b"<!--") => {
                window.find(b"-->")?.ok_or_else(|| window.error("this comment has no -->"))?
            }
            _ => 1,
        };
        window.consume(length);
    }
    Ok(false)
}

/// The bytes from the `<DOC>` that starts the window to the end of its `</DOC>`.
fn document_length(window: &mut Window) -> Result<usize, FileError> {
    loop {
        let bytes = window.bytes();
        let boundary = memchr_iter(b'<', bytes)
            .skip(1)
            .find_map(|at| Some((at, Tag::parse(&bytes[at..]).filter(|tag| tag.is("doc"))?)));
        match boundary.map(|(at, tag)| (at + tag.length, tag.is_end)) {
            Some((length, true)) => return Ok(length),
            None if window.grow()? => {}
            _ => return Err(window.error("this <DOC> has no </DOC>")),
        }
    }
}

fn fields(document: &str) -> Record {
    let mut record = Record::default();
    let mut text = String::new();
    // The open fields, innermost last. No name is here twice, so they are few.
    let mut open: Vec<(String, String)> = Vec::new();
    for piece in pieces(document) {
        let is_outermost = open.is_empty();
        let value = match open.last_mut() {
            Some((name, value)) if !TEXT_ELEMENTS.contains(&name.as_str()) => value,
            _ => &mut text,
        };
        let tag = match piece {
            Piece::Tag(tag) => tag,
            Piece::Text(more) => {
                value.push_str(&more);
                continue;
            }
        };
        let name = field_name(&String::from_utf8_lossy(tag.name));
        let is_in = |names: &[&str]| names.contains(&name.as_str());
        if is_in(INLINE) {
            continue;
        }
        if !value.ends_with(char::is_whitespace) {
            value.push('\n');
        }
        if name == "doc" {
            add_attributes(&mut record, &tag);
        } else if let Some(depth) = open.iter().position(|(field, _)| *field == name) {
            if tag.is_end {
                open.drain(depth..).for_each(|(name, value)| record.add(name, &value));
            }
        } else if !tag.is_end && !tag.is_empty && !is_in(BREAKS) {
            // Inside a field only the id, title and text start a new one; the rest is markup.
            if is_outermost || name == "docno" || is_in(TITLE_NAMES) || is_in(TEXT_ELEMENTS) {
                open.push((name, String::new()));
            }
        }
    }
    open.into_iter().for_each(|(name, value)| record.add(name, &value));
    record.add("text".into(), &text);
    record
}

fn add_attributes(record: &mut Record, tag: &Tag) {
    for (name, value) in &tag.attributes {
        let (name, value) = (String::from_utf8_lossy(name), String::from_utf8_lossy(value));
        record.add(field_name(&name), &html_escape::decode_html_entities(&value));
    }
}
