//! An Ogg file declares no length, so only its last page can show that it was cut short.

use std::io::{self, Read, Seek, SeekFrom};

pub(super) const MAGIC: &[u8] = b"OggS";
/// The last byte of a page's header counts the segments, whose lengths follow it.
const HEADER_BYTES: usize = 27;
const MAX_PAGE_BYTES: u64 = 65_307;

/// Leaves the position as it was.
pub(super) fn ends_inside_a_page(source: &mut (impl Read + Seek)) -> io::Result<bool> {
    let (position, end) = (source.stream_position()?, source.seek(SeekFrom::End(0))?);
    let mut tail = Vec::new();
    source.seek(SeekFrom::Start(end.saturating_sub(MAX_PAGE_BYTES)))?;
    source.read_to_end(&mut tail)?;
    source.seek(SeekFrom::Start(position))?;

    // The 0 is the version, and makes a chance match among the samples rarer still.
    let last_page = tail.windows(5).rposition(|bytes| bytes == b"OggS\0");
    Ok(last_page.is_some_and(|start| whole_page(&tail[start..]).is_none()))
}

fn whole_page(page: &[u8]) -> Option<&[u8]> {
    let (header, rest) = page.split_first_chunk::<HEADER_BYTES>()?;
    let (lengths, body) = rest.split_at_checked(header[HEADER_BYTES - 1].into())?;
    body.get(..lengths.iter().map(|&length| usize::from(length)).sum())
}
