//! Cells that programs write for something other than the name that they spell.
//!
//! pandas writes `2.0` for `2` in a column with gaps, R writes `NA` for a gap, and a cell may list all the options of a
//! position. Only the whole table tells these from names. So it is first read as it is spelled, and if its names give cause, its
//! rows are surveyed and then read again. Other tables pay only for a search of their names.

use crate::read::formats::likeness::split_outside_brackets;

/// What may stand between items. Of two that fit equally well, the earlier is taken.
const SEPARATORS: [&str; 11] = [",", ", ", ";", "|", "/", "\n", "、", "，", "；", " or ", " "];

/// How the cells that hold positions are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct CellReading {
    /// Whether `2.0` is the position `2`.
    pub(super) has_floats: bool,
    /// Whether `NA` and its like are empty cells.
    pub(super) has_gaps: bool,
    /// How a target lists several options, if it does.
    pub(super) lists: Option<ListSyntax>,
}

/// The whole number that `name` spells with a decimal point, as in `2.0`.
pub(crate) fn whole_part(name: &[u8]) -> Option<&[u8]> {
    name.strip_suffix(b".0").filter(|whole| is_integer(whole))
}

fn is_integer(name: &[u8]) -> bool {
    let digits = name.strip_prefix(b"-").unwrap_or(name);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

/// Whether all `names` are whole numbers, some with a decimal point and some without.
pub(crate) fn mix_floats<'a>(mut names: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    names.clone().all(|name| is_integer(name) || whole_part(name).is_some())
        && names.clone().any(is_integer)
        && names.any(|name| whole_part(name).is_some())
}

/// How the items of a cell are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ListSyntax {
    pub(super) separator: &'static str,
    /// Whether brackets around a whole cell are those of the list, rather than those of a name.
    pub(super) has_brackets: bool,
}

impl ListSyntax {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let with = |has_brackets| SEPARATORS.map(|separator| Self { separator, has_brackets });
        [false, true].into_iter().flat_map(with)
    }

    /// The items of `cell`, without their quotes.
    pub(super) fn items(self, cell: &str) -> Vec<&str> {
        let inside = inside_brackets(cell).filter(|_| self.has_brackets).unwrap_or(cell);
        let mut items = split_outside_brackets(inside, self.separator);
        for item in &mut items {
            let unquoted = ['\'', '"'].into_iter().find_map(|quote| item.strip_prefix(quote)?.strip_suffix(quote));
            *item = unquoted.unwrap_or(item);
        }
        items
    }

    /// The items of `cell`, if it is more than one name under this syntax.
    pub(super) fn list(self, cell: &str) -> Option<Vec<&str>> {
        let items = self.items(cell);
        (items.len() > 1 || (self.has_brackets && inside_brackets(cell).is_some())).then_some(items)
    }

    /// Whether `name` has the sign that would show a list.
    pub(super) fn shows_in(self, name: &str) -> bool {
        self.shows_where(|sign| name.contains(sign))
    }

    /// Like [`Self::shows_in`], for a text of which `has` tells whether it has a sign.
    pub(super) fn shows_where(self, has: impl Fn(&str) -> bool) -> bool {
        if self.has_brackets { ["[", "(", "{"].into_iter().any(has) } else { has(self.separator) }
    }
}

/// What is inside `cell`, if that is one pair of brackets, as Python or R writes a list.
pub(super) fn inside_brackets(cell: &str) -> Option<&str> {
    let pairs = [("[", ']'), ("(", ')'), ("{", '}'), ("c(", ')')];
    let inside = pairs.into_iter().find_map(|(opening, closing)| cell.strip_prefix(opening)?.strip_suffix(closing))?;
    let mut depth = 0;
    let stays_inside = inside.chars().all(|c| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        depth >= 0
    });
    stays_inside.then_some(inside)
}

/// The texts that `name` would list in a table whose first position is `first`, under any syntax.
pub(crate) fn possible_items<'a>(name: &'a str, first: &str) -> Vec<&'a str> {
    if !name.contains([',', ';', '|', '/', '\n', '、', '，', '；', ' ', '[', '(', '{']) {
        return Vec::new();
    }
    let is_telling = |syntax: &ListSyntax| syntax.shows_in(name) && !syntax.shows_in(first);
    ListSyntax::all().filter(is_telling).filter_map(|syntax| syntax.list(name)).flatten().collect()
}
