//! Keeps users' text as text in CSV and XML.

use std::borrow::Cow;

use crate::base::text::looks_like_formula;

/// `text` as a CSV cell: quoted if it must be, and behind an apostrophe if a spreadsheet would run it as a formula.
pub(crate) fn csv_cell(text: &str) -> Cow<'_, str> {
    let text = guarded(text);
    // Spreadsheets in some countries split at semicolons, which would let a formula start a cell of its own.
    if text.contains([',', ';', '\t', '"', '\n', '\r']) { Cow::Owned(double_quoted(&text)) } else { text }
}

/// A row of CSV, with its line break.
pub(crate) fn csv_line(cells: &[String]) -> String {
    cells.iter().map(|cell| csv_cell(cell)).collect::<Vec<_>>().join(",") + "\n"
}

/// `text` behind an apostrophe, if a spreadsheet would otherwise run it as a formula.
pub(crate) fn guarded(text: &str) -> Cow<'_, str> {
    if looks_like_formula(text) { Cow::Owned(format!("'{text}")) } else { Cow::Borrowed(text) }
}

/// `text` in double quotes, with those inside it doubled.
pub(crate) fn double_quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// Text for XML, HTML or a Graphviz HTML label. Characters that XML cannot hold become U+FFFD.
pub(crate) fn xml(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\t' | '\n' | '\r' | '\'' => escaped += &format!("&#{};", u32::from(c)),
            _ => escaped.push(if fits_xml(c) { c } else { '\u{fffd}' }),
        }
    }
    escaped
}

/// Makes another program's XML well-formed where it has copied a user's text: characters that XML cannot hold become
/// U+FFFD, and so does a reference to one. An ampersand that starts no reference is escaped.
pub(crate) fn repaired_xml(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text).replace(|c| !fits_xml(c), "\u{fffd}");
    let mut pieces = text.split('&');
    let mut repaired = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once(';').unwrap_or_default();
        match quick_xml::escape::unescape(&format!("&{name};")) {
            Ok(meant) if meant.chars().all(fits_xml) => repaired.extend(["&", piece]),
            Ok(_) => repaired.extend(["\u{fffd}", rest]),
            Err(_) => repaired.extend(["&amp;", piece]),
        }
    }
    repaired
}

/// Whether XML 1.0 can hold this character at all.
pub(crate) fn fits_xml(c: char) -> bool {
    (c >= ' ' || matches!(c, '\t' | '\n' | '\r')) && !matches!(c, '\u{fffe}' | '\u{ffff}')
}

#[test]
fn a_formula_is_guarded_and_a_negative_number_is_not() {
    assert_eq!(csv_line(&["=1+1", "-2", "3,4"].map(str::to_owned)), "'=1+1,-2,\"3,4\"\n");
}
