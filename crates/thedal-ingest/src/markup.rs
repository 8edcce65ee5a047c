//! Tags and text in SGML as collections really write it, with bare `<` and `&`, which an XML
//! parser would refuse.

use std::borrow::Cow;

/// Anything longer is text.
pub(crate) const MAX_TAG: usize = 2048;

pub(crate) struct Tag<'a> {
    pub name: &'a [u8],
    pub is_end: bool,
    /// Written as `<name/>`.
    pub is_empty: bool,
    /// Names and values.
    pub attributes: Vec<(&'a [u8], &'a [u8])>,
    /// From `<` to `>`, in bytes.
    pub length: usize,
}

impl<'a> Tag<'a> {
    /// The tag that `bytes` start with. Attributes need values, so `a <b and c> d` holds no tag.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let inside = bytes[..bytes.len().min(MAX_TAG)].strip_prefix(b"<")?;
        let end = memchr::memchr2(b'<', b'>', inside).filter(|&end| inside[end] == b'>')?;
        let inside = &inside[..end];
        let (is_end, is_empty) = (inside.starts_with(b"/"), inside.ends_with(b"/"));
        let (name, mut rest) = split_name(inside.get(is_end.into()..end - usize::from(is_empty))?)?;
        let mut attributes = Vec::new();
        while !rest.trim_ascii_start().is_empty() {
            let (name, after) = split_name(rest.trim_ascii_start())?;
            let value;
            (value, rest) = split_value(after.trim_ascii_start().strip_prefix(b"=")?)?;
            attributes.push((name, value));
        }
        Some(Self { name, is_end, is_empty, attributes, length: end + 2 })
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name.as_bytes())
    }
}

fn split_name(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-:".contains(byte);
    let starts_well = bytes.first()?.is_ascii_alphabetic();
    starts_well.then(|| bytes.split_at(bytes.iter().take_while(in_name).count()))
}

fn split_value(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    match bytes.trim_ascii_start() {
        [quote @ (b'"' | b'\''), rest @ ..] => {
            let end = memchr::memchr(*quote, rest)?;
            Some((&rest[..end], &rest[end + 1..]))
        }
        bare => Some(bare.split_at(bare.iter().take_while(|b| !b.is_ascii_whitespace()).count())),
    }
}

pub(crate) enum Piece<'a> {
    Tag(Tag<'a>),
    /// With its entities decoded.
    Text(Cow<'a, str>),
}

/// The tags and texts of `rest`, in order and without comments.
pub(crate) fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    // Once an end is known to be missing, looking for it again would take quadratic time.
    let (mut comments_end, mut sections_end) = (true, true);
    std::iter::from_fn(move || {
        if let Some(tag) = Tag::parse(rest.as_bytes()) {
            rest = &rest[tag.length..];
            return Some(Piece::Tag(tag));
        }
        if take_between(&mut rest, "<!--", "-->", &mut comments_end).is_some() {
            return Some(Piece::Text("".into()));
        }
        if let Some(literal) = take_between(&mut rest, "<![CDATA[", "]]>", &mut sections_end) {
            return Some(Piece::Text(literal.into()));
        }
        let end = memchr::memchr(b'<', rest.as_bytes().get(1..)?).map_or(rest.len(), |at| at + 1);
        let text;
        (text, rest) = rest.split_at(end);
        Some(Piece::Text(html_escape::decode_html_entities(text)))
    })
}

fn take_between<'a>(
    rest: &mut &'a str,
    start: &str,
    end: &str,
    may_end: &mut bool,
) -> Option<&'a str> {
    let split = rest.strip_prefix(start).filter(|_| *may_end)?.split_once(end);
    *may_end = split.is_some();
    let inside;
    (inside, *rest) = split?;
    Some(inside)
}
