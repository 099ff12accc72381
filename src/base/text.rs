//! Small pieces of text handling that messages, reports and readers share.
//!
//! Names come from users' files and may hold anything, so whatever shows one to a person passes it through [`printable`].

use std::borrow::Cow;
use std::fmt::Display;

/// `1 move`, `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first `most` items with commas between them, and a count of the rest.
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(most).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        rest => format!("{shown} and {rest} more"),
    }
}

/// `text` with its control characters escaped, so that it keeps to one line and cannot drive a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.chars().any(char::is_control) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// Whether `label` has several lines of one length, as a board does.
pub(crate) fn is_board(label: &str) -> bool {
    let len = |line: &str| line.chars().count();
    label.split_once('\n').is_some_and(|(first, rest)| rest.split('\n').all(|line| len(line) == len(first)))
}

/// A label on one line, with a slash between its lines: `X../.O./...` for a board, and `Two / left` for other text.
pub(crate) fn one_line(label: &str) -> Cow<'_, str> {
    if !label.contains('\n') {
        return label.into();
    }
    label.replace('\n', if is_board(label) && !label.contains(' ') { "/" } else { " / " }).into()
}

/// `name`, in double quotes if there would otherwise be nothing to see.
pub(crate) fn quoted_if_blank(name: Cow<'_, str>) -> Cow<'_, str> {
    if name.trim().is_empty() { format!("\"{name}\"").into() } else { name }
}

/// A user's text inside a message: printable, clipped and in backticks.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("`{}...`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// `bytes` as UTF-8 if they are valid, else as Latin-1, which is how Graphviz reads them.
pub(crate) fn utf8_or_latin1(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| encoding_rs::mem::decode_latin1(bytes), Cow::Borrowed)
}

/// Whether a flag in a file is on; `None` if the text is no boolean.
pub(crate) fn boolean(text: &[u8]) -> Option<bool> {
    let text = str::from_utf8(text).ok()?.trim();
    let is_one_of = |words: [&str; 2]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
    if is_one_of(["true", "yes"]) {
        Some(true)
    } else if is_one_of(["false", "no"]) {
        Some(false)
    } else {
        text.parse::<i64>().ok().map(|number| number != 0)
    }
}

/// The probability that `text` gives, such as `1/6`, `0.25`, `50%` or `p=0.5`, if it is above 0 and below 1.
pub(crate) fn probability(text: &str) -> Option<f64> {
    // The number may follow the name of the move, as in `heads (1/2)`.
    let last = text.trim_end_matches([' ', ')']).rsplit([' ', '(', '=', ':', '\n']).next()?;
    let number = |text: &str| text.parse::<f64>().ok();
    let value = match (last.split_once('/'), last.strip_suffix('%')) {
        (Some((above, below)), _) => number(above)? / number(below)?,
        (_, Some(percent)) => number(percent)? / 100.0,
        _ => number(last)?,
    };
    (0.0 < value && value < 1.0).then_some(value)
}

/// Whether a spreadsheet would run `cell` as a formula, once any leading apostrophes are gone.
pub(crate) fn looks_like_formula(cell: &str) -> bool {
    let cell = cell.trim_start_matches('\'');
    let is_negative_number = cell
        .strip_prefix('-')
        .is_some_and(|n| n.bytes().all(|b| b.is_ascii_digit() || b == b'.') && n.parse::<f64>().is_ok());
    (cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@'])) && !is_negative_number
}

/// The whole numbers in `text`, which has one of `separators` between them; `None` if it holds anything else.
pub(crate) fn numbers(text: &str, separators: &[char]) -> Option<Vec<u64>> {
    let number =
        |item: &str| item.trim().bytes().all(|byte| byte.is_ascii_digit()).then(|| item.trim().parse().ok()).flatten();
    text.split(separators).map(number).collect()
}

/// `numbers` in decimal, with `separator` between them.
pub(crate) fn joined(numbers: &[u64], separator: &str) -> String {
    let mut text = String::with_capacity(4 * numbers.len());
    let mut digits = itoa::Buffer::new();
    for (index, &number) in numbers.iter().enumerate() {
        text.extend([if index == 0 { "" } else { separator }, digits.format(number)]);
    }
    text
}

/// `text` with its first letter in upper case.
pub(crate) fn capitalised(text: &str) -> String {
    let mut rest = text.chars();
    rest.next().map_or_else(String::new, |first| first.to_uppercase().chain(rest).collect())
}

/// A move in words, such as `9 -> 4 (take 5)`.
pub(crate) fn move_text(from: &str, to: &str, label: Option<&str>) -> String {
    let step = format!("{} -> {}", printable(from), printable(to));
    if let Some(label) = label { format!("{step} ({})", printable(label)) } else { step }
}

/// A heading or a key in lower case, with only its letters and digits.
pub(crate) fn word(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
