//! Tells the names of positions from other texts, by how they are spelled and where they recur.

use foldhash::HashSet;

/// How a text is spelled, whatever its letters and digits: `s12` has the shape of `t3`, but not that of `take1` or `s`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shape(String);

impl Shape {
    /// A number becomes `0`, a single letter `a` or `A`, and a word `w` or `W`. Other signs stay.
    pub(super) fn of(text: &str) -> Self {
        let mut shape = String::new();
        for c in text.chars() {
            match shape.chars().next_back() {
                Some('0') if c.is_numeric() => {}
                _ if c.is_numeric() => shape.push('0'),
                Some('w' | 'W') if c.is_alphabetic() => {}
                Some(letter @ ('a' | 'A')) if c.is_alphabetic() => {
                    shape.pop();
                    shape.push(if letter == 'a' { 'w' } else { 'W' });
                }
                _ if c.is_alphabetic() => shape.push(if c.is_uppercase() { 'A' } else { 'a' }),
                _ => shape.push(c),
            }
        }
        Self(shape)
    }

    /// Whether it is that of ordinary words. Anything may be called by those, so sharing it proves little.
    pub(super) fn is_prose(&self) -> bool {
        self.0.contains(['w', 'W']) && !self.0.contains('0')
    }
}

/// The shapes of some names.
pub(in crate::read) struct Shapes(HashSet<Shape>);

impl Shapes {
    pub(in crate::read) fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self(names.into_iter().map(Shape::of).collect())
    }

    /// Whether `text` has the shape of one of the names.
    pub(in crate::read) fn fit(&self, text: &str) -> bool {
        self.0.contains(&Shape::of(text))
    }

    /// Like [`Self::fit`], for a shape that is more telling than that of ordinary words.
    pub(super) fn fit_closely(&self, text: &str) -> bool {
        let shape = Shape::of(text);
        !shape.is_prose() && self.0.contains(&shape)
    }
}

/// Where the target is, in moves of three parts whose first is the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TargetPlace {
    /// As in `a b take1`.
    Second,
    /// As in `a take1 b`.
    Third,
    Unclear,
}

impl TargetPlace {
    /// Targets recur as sources and are spelled like them, whereas the names of moves are few.
    pub(super) fn of(moves: &[[&str; 3]]) -> Self {
        let [sources, seconds, thirds] =
            [0, 1, 2].map(|place| moves.iter().map(|parts| parts[place]).collect::<HashSet<_>>());
        let shapes = Shapes::of(sources.iter().copied());
        let has_loop = |place: usize| moves.iter().any(|parts| parts[0] == parts[place]);
        let has_few_seconds = 2 * seconds.len() <= thirds.len();
        // The arms go by whether some second part is a source too, and whether some third part is.
        match [&seconds, &thirds].map(|texts| !texts.is_disjoint(&sources)) {
            [true, false] => Self::Second,
            [false, true] if seconds.iter().any(|text| shapes.fit_closely(text)) => Self::Unclear,
            [false, true] => Self::Third,
            [true, true] if has_loop(2) && !has_loop(1) => Self::Second,
            [true, true] if has_few_seconds || (has_loop(1) && !has_loop(2)) => Self::Unclear,
            [true, true] => Self::Second,
            [false, false] => {
                let is_third_closer =
                    thirds.iter().all(|text| shapes.fit_closely(text)) && !seconds.iter().any(|text| shapes.fit(text));
                let is_third_wider = has_few_seconds && thirds.iter().all(|text| shapes.fit(text));
                if is_third_closer || is_third_wider { Self::Unclear } else { Self::Second }
            }
        }
    }
}

/// Whether the first of three parts seems to be no position, as in `take1 a b` and `take1 b c`: only the others recur.
pub(super) fn start_with_labels(moves: &[[&str; 3]]) -> bool {
    let [firsts, seconds, thirds] =
        [0, 1, 2].map(|place| moves.iter().map(|parts| parts[place]).collect::<HashSet<_>>());
    let has_loop = moves.iter().any(|parts| parts[1] == parts[2]);
    !seconds.is_disjoint(&thirds) && !has_loop && firsts.is_disjoint(&seconds) && firsts.is_disjoint(&thirds)
}

/// The parts of `text` between those of its `separator`s that are outside all brackets and quotes. None is blank.
pub(super) fn split_outside_brackets<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let bytes = text.as_bytes();
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0usize;
    let mut quote = None;
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            _ if quote.is_some() => quote = quote.filter(|&quote| quote != byte),
            // After a letter, an apostrophe is a prime.
            b'"' | b'\'' if at == 0 || !bytes[at - 1].is_ascii_alphanumeric() => quote = Some(byte),
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ if depth == 0 && at >= start && bytes[at..].starts_with(separator.as_bytes()) => {
                parts.push(text[start..at].trim());
                start = at + separator.len();
            }
            _ => {}
        }
    }
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    parts
}
