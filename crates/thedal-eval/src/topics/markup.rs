//! Topics between tags. An XML parser would refuse most of them: TREC closes no field, and FIRE
//! leaves `&` and `<` unescaped.

use std::borrow::Cow;

use super::{Draft, Parsed, Part};

enum Piece<'a> {
    Open { name: String, attributes: &'a str, offset: usize },
    Close(String),
    Text(Cow<'a, str>),
}

pub(super) fn is_markup(text: &str) -> bool {
    let opens_topic = |line: &str| match tag(line.trim_start(), 0) {
        Some((Piece::Open { name, .. }, _)) => is_topic(&name),
        _ => false,
    };
    text.trim_start().starts_with('<') || text.lines().any(opens_topic)
}

pub(super) fn parse(text: &str) -> Parsed {
    let pieces = pieces(text);
    let (mut drafts, mut within_topic) = (Vec::new(), false);
    for (nth, piece) in pieces.iter().enumerate() {
        match piece {
            Piece::Open { name, attributes, offset } if is_topic(name) => {
                let mut draft = Draft::default();
                for (part, value) in known_attributes(attributes) {
                    draft.add(part, value);
                }
                drafts.push((*offset, draft));
                within_topic = true;
            }
            Piece::Open { name, offset, .. } => match (field(name), drafts.last_mut()) {
                (Some((part, language)), Some((_, draft))) if within_topic => {
                    draft.add(part, without_label(part, &field_text(name, &pieces[nth + 1..])));
                    draft.add(Part::Language, language);
                }
                (Some((Part::Id, _)), Some(_)) => {
                    return Err((*offset, format!("<{name}> is outside any <top>")));
                }
                _ => {}
            },
            Piece::Close(name) if is_topic(name) => within_topic = false,
            Piece::Close(_) | Piece::Text(_) => {}
        }
    }
    Ok(drafts)
}

fn is_topic(name: &str) -> bool {
    matches!(name, "top" | "topic")
}

/// What a tag holds, and the language that CLEF puts before it, as in `EN-title`.
fn field(name: &str) -> Option<(Part, &str)> {
    if let Some(part) = Part::named(name) {
        return Some((part, ""));
    }
    let (prefix, name) = name.split_once('-')?;
    Some((Part::named(name)?, if matches!(prefix.len(), 2 | 3) { prefix } else { "" }))
}

fn known_attributes(attributes: &str) -> impl Iterator<Item = (Part, &str)> {
    attributes.split('=').zip(attributes.split('=').skip(1)).filter_map(|(before, after)| {
        let name = before.trim_end().rsplit([' ', '\t', '\n', ':']).next()?;
        let value = after.split(['"', '\'', ' ', '\t', '\n']).find(|word| !word.is_empty())?;
        let is_empty = ["\"\"", "''"].iter().any(|quotes| after.trim_start().starts_with(quotes));
        let part = Part::named(name).filter(|part| matches!(part, Part::Id | Part::Language))?;
        (!is_empty).then_some((part, value))
    })
}

/// A closed field runs to its closing tag, over any inner markup; an open one to the next tag.
fn field_text(name: &str, following: &[Piece]) -> String {
    let boundary = following.iter().position(|piece| match piece {
        Piece::Open { name, .. } | Piece::Close(name) => is_topic(name) || field(name).is_some(),
        Piece::Text(_) => false,
    });
    let end = boundary
        .filter(|&end| matches!(&following[end], Piece::Close(closed) if closed == name))
        .unwrap_or_else(|| following.iter().take_while(|p| matches!(p, Piece::Text(_))).count());
    let texts = following[..end].iter().map(|piece| match piece {
        Piece::Text(text) => text,
        _ => " ",
    });
    texts.collect()
}

fn without_label(part: Part, text: &str) -> &str {
    let label = match part {
        Part::Id => "number",
        Part::Title => "topic",
        Part::Description => "description",
        Part::Narrative => "narrative",
        Part::Language | Part::Text => return text,
    };
    match text.split_once(':') {
        Some((before, rest)) if before.trim().eq_ignore_ascii_case(label) => match rest.trim() {
            // TREC pads the numbers in its topics, but not those in its qrels.
            number if part == Part::Id && number.bytes().all(|byte| byte.is_ascii_digit()) => {
                let first = number.find(|digit| digit != '0');
                &number[first.unwrap_or(number.len().saturating_sub(1))..]
            }
            rest => rest,
        },
        _ => text,
    }
}

fn pieces(text: &str) -> Vec<Piece<'_>> {
    let (mut pieces, mut offset) = (Vec::new(), 0);
    while offset < text.len() {
        let rest = &text[offset..];
        let (piece, length) = if let Some((_, length)) = enclosed(rest, "<!--", "-->") {
            (Piece::Text("".into()), length)
        } else if let Some((inner, length)) = enclosed(rest, "<![CDATA[", "]]>") {
            (Piece::Text(inner.into()), length)
        } else {
            tag(rest, offset).unwrap_or_else(|| {
                let length = rest.bytes().skip(1).take_while(|&byte| byte != b'<').count() + 1;
                (Piece::Text(html_escape::decode_html_entities(&rest[..length])), length)
            })
        };
        pieces.push(piece);
        offset += length;
    }
    pieces
}

/// What stands between `open`, at the start of `text`, and `close`; and the length of all three.
fn enclosed<'a>(text: &'a str, open: &str, close: &str) -> Option<(&'a str, usize)> {
    let (inner, rest) = text.strip_prefix(open)?.split_once(close)?;
    Some((inner, text.len() - rest.len()))
}

/// The tag that `text` starts with, and its length.
fn tag(text: &str, offset: usize) -> Option<(Piece<'_>, usize)> {
    let rest = text.strip_prefix('<')?;
    let end = rest.find(['<', '>']).filter(|&end| rest[end..].starts_with('>'))?;
    let inner = rest[..end].trim_start_matches('/');
    let (name, attributes) = inner.split_once([' ', '\t', '\n', '/']).unwrap_or((inner, ""));
    if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return None;
    }
    let name = name.to_ascii_lowercase();
    let piece = match rest.starts_with('/') {
        true => Piece::Close(name),
        false => Piece::Open { name, attributes, offset },
    };
    Some((piece, end + 2))
}
