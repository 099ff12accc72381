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

/// The number of line breaks in `text`, which must not end inside a CRLF.
pub(crate) fn line_count(text: &[u8]) -> usize {
    memchr::memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n")).count()
}

/// The lines that are not blank, trimmed, with their offsets.
pub(crate) fn filled_lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let starts = std::iter::successors(Some(0), |&at| Some(next_line(text, at))).take_while(|&at| at < text.len());
    starts.map(|at| (at, text[at..line_end(text, at)].trim_ascii())).filter(|(_, line)| !line.is_empty())
}
