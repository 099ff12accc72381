//! Finds the ends of lines. LF, CRLF and a lone CR each end one.

/// Where the line that holds `offset` ends, before its line break.
#[inline]
pub(crate) fn line_end(text: &[u8], offset: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[offset..]).map_or(text.len(), |at| offset + at)
}

/// Where the line after the one that holds `offset` starts.
#[inline]
pub(crate) fn next_line(text: &[u8], offset: usize) -> usize {
    let end = line_end(text, offset);
    if text[end..].starts_with(b"\r\n") { end + 2 } else { text.len().min(end + 1) }
}
