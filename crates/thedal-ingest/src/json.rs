//! JSON objects, one after another or in an array, however they are spread over lines.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};
use thedal_core::{Document, FileError};

use crate::record::{Record, TEXT_NAMES, field_name, is_among, tidy};
use crate::window::Window;

/// Values stay as written, so that a numeric id keeps all its digits.
type Object<'a> = BTreeMap<String, &'a RawValue>;

/// Each of several files that were joined may have brought one.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(crate) struct JsonFile {
    window: Window,
    in_array: bool,
}

impl JsonFile {
    pub fn new(window: Window) -> Self {
        Self { window, in_array: false }
    }

    pub fn next(&mut self) -> Result<Option<Document>, FileError> {
        if !self.skip_to_object()? {
            return Ok(None);
        }
        let window = &mut self.window;
        loop {
            let mut objects = Deserializer::from_slice(window.bytes()).into_iter::<Object>();
            let error = match objects.next().transpose() {
                Ok(object) => {
                    let length = objects.byte_offset();
                    window.text(length)?;
                    let document = document(object.unwrap_or_default());
                    let document = document.map_err(|cause| window.error(cause))?;
                    window.consume(length);
                    return Ok(Some(document));
                }
                Err(error) => error,
            };
            // A number that the window cuts short is a syntax error at the window's very end.
            let offset = offset_of(&error, window.bytes());
            let cut_short = error.is_eof() || offset >= window.bytes().len();
            if !(cut_short && window.grow()?) {
                return Err(invalid(window, &error, offset));
            }
        }
    }

    /// False if there are no more objects.
    fn skip_to_object(&mut self) -> Result<bool, FileError> {
        let window = &mut self.window;
        loop {
            let next = window.skip_to(|byte| !byte.is_ascii_whitespace() && byte != b',')?;
            window.fill(BYTE_ORDER_MARK.len())?;
            match (next, self.in_array) {
                (Some(b'{'), _) => return Ok(true),
                (None, false) => return Ok(false),
                (None, true) => return Err(window.error("the file ends inside its array")),
                (Some(b'['), false) | (Some(b']'), true) => {
                    self.in_array = !self.in_array;
                    window.consume(1);
                }
                _ if window.bytes().starts_with(BYTE_ORDER_MARK) => {
                    window.consume(BYTE_ORDER_MARK.len());
                }
                _ => {
                    return Err(window.error(r#"expected an object: {"id": "1", "text": "..."}"#));
                }
            }
        }
    }
}

fn offset_of(error: &serde_json::Error, bytes: &[u8]) -> usize {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').take(error.line().saturating_sub(1));
    (lines.map(<[u8]>::len).sum::<usize>() + error.column()).min(bytes.len())
}

/// Blames the line where the object starts: a missing brace is only noticed on the next.
fn invalid(window: &Window, error: &serde_json::Error, offset: usize) -> FileError {
    if let Err(not_text) = window.text(offset) {
        return not_text;
    }
    let place = match error.line() {
        1 => String::new(),
        _ => format!(" on line {}", window.line_at(offset)),
    };
    window.error(format!("the object is not valid JSON: {}{place}", cause(error)))
}

/// The message without its position, which counts from the object and not from the file.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}

fn document(object: Object) -> Result<Document, String> {
    let mut record = Record::default();
    let mut nested = Object::new();
    for (key, value) in object {
        let name = field_name(&key);
        let invalid = |error| format!("{key:?} is not valid JSON: {}", cause(&error));
        if name == "metadata" && value.get().starts_with('{') {
            nested = serde_json::from_str(value.get()).map_err(invalid)?;
        } else {
            // A text in an array comes in paragraphs.
            let separator = if is_among(TEXT_NAMES, &name) { "\n" } else { ", " };
            record.add(name, &as_text(value, separator).map_err(invalid)?);
        }
    }
    let mut document = record.into_document()?;
    for (key, value) in nested {
        let invalid = |error| format!("{key:?} is not valid JSON: {}", cause(&error));
        let value = tidy(&as_text(value, ", ").map_err(invalid)?);
        if !value.is_empty() {
            document.metadata.entry(field_name(&key)).or_insert(value);
        }
    }
    Ok(document)
}

fn as_text(value: &RawValue, separator: &str) -> serde_json::Result<String> {
    let written = value.get();
    if !written.starts_with(['"', '[', '{', 'n']) {
        // Data frames write the whole number 7 as 7.0.
        return Ok(written.strip_suffix(".0").unwrap_or(written).to_owned());
    }
    let plain = |value| match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        other => other.to_string(),
    };
    Ok(match serde_json::from_str(written)? {
        Value::Array(items) => items.into_iter().map(plain).collect::<Vec<_>>().join(separator),
        other => plain(other),
    })
}
