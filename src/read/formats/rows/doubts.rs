//! Once a table is read, says where another reading would have fitted too.
//!
//! A wrong guess about a table gives a wrong game, and nothing in the answer shows it. So each guess is looked at again
//! with all the names known, and any that could be wrong becomes a doubt.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::counted::Counts;
use super::cursor::RowCursor;
use super::findings::{Findings, Oddity};
use super::header::Columns;
use super::layout::Layout;
use super::signs::Separator;
use super::split::{Row, RowError};
use crate::base::error::{Choice, Result, Setting, remedy};
use crate::base::store::{Arena, Part};
use crate::base::text::quoted;
use crate::read::Source;
use crate::read::doubt::{Doubt, Readings};
use crate::read::input::Input;

/// The readings of a row that could be a header.
const HEADER_READINGS: Readings = Readings::Named(Setting::Header, [Choice::Switch(true), Choice::Switch(false)]);

/// The readings of a row with more than two cells.
const LONG_ROW_READINGS: Readings = Readings::Explained(
    Setting::Format,
    [
        (Choice::Word("adjacency"), "if a row lists all options of its first position"),
        (Choice::Word("edges"), "if it is one move"),
    ],
);

/// A table as it was read.
pub(super) struct Table<'a> {
    pub(super) source: &'a Source,
    pub(super) layout: &'a Layout,
    pub(super) findings: &'a Findings,
    pub(super) names: &'a Arena,
    pub(super) parts: &'a [Part],
}

impl Table<'_> {
    /// A doubt for each guess that could be wrong.
    pub(super) fn doubts(&self) -> Result<Vec<Doubt>, RowError> {
        let Self { layout, findings, names, .. } = self;
        let mut doubts = Vec::new();
        for (oddity, span) in &findings.oddities {
            match oddity {
                Oddity::SpacedTarget if findings.has_spaced_source => {}
                Oddity::UnsplitRow if self.names_have_separators() => {}
                _ => doubts.push(describe(*oddity, self.source.input(), span.clone())?),
            }
        }
        if layout.is_settled {
            doubts.extend(self.doubt_header());
            return Ok(doubts);
        }
        doubts.extend(self.doubt_lookalikes());
        doubts.extend(self.doubt_header());
        if let (None, Some(first), Some(_)) = (&layout.header, &layout.first_row, layout.columns) {
            doubts.extend(self.doubt_extra_cells()?);
            doubts.extend(self.doubt_first_row(first));
        }
        let has_moves = self.parts.iter().any(|part| part.log.len > 0);
        if !has_moves && findings.oddities.is_empty() && (names.len() > 1 || names.bytes().contains(&b',')) {
            let span = layout.first_row.as_ref().map_or(0..0, |row| row.span.clone());
            let remedy = remedy!["write `a b` for a move, or name the separator with ", Setting::Delimiter];
            doubts.push(Doubt::new(span, "no row holds a move: each is read as one position", remedy));
        }
        Ok(doubts)
    }

    /// A typist or a spreadsheet may have meant two names as one, such as `2` and `2.0`.
    /// Only small files are looked at, since large ones are neither typed nor kept in spreadsheets.
    fn doubt_lookalikes(&self) -> Option<Doubt> {
        const MOST_NAMES: usize = 10_000;
        let is_plain = |name: &[u8]| {
            name.iter().all(|&byte| byte.is_ascii() && !byte.is_ascii_uppercase() && !b".'".contains(&byte))
        };
        if self.names.len() > MOST_NAMES || is_plain(self.names.bytes()) {
            return None;
        }
        let fold = |name: &str| {
            let name: String = name.nfkc().collect();
            let name = name.trim_end_matches('.');
            let name = name.strip_prefix('\'').and_then(|name| name.strip_suffix('\'')).unwrap_or(name);
            // Single letters, and boards such as `xOx`, often differ by case on purpose.
            let is_word = name.chars().filter(|c| c.is_alphabetic()).collect::<foldhash::HashSet<_>>().len() > 2;
            match name.parse::<f64>() {
                Ok(number) if name.contains(['.', 'e', 'E']) => number.to_string(),
                _ if is_word => name.to_lowercase(),
                _ => name.to_owned(),
            }
        };
        let mut seen = foldhash::HashMap::default();
        let mut names = self.names.iter().filter_map(|name| str::from_utf8(name).ok());
        let (first, second) = names.find_map(|name| Some((seen.insert(fold(name), name)?, name)))?;
        let text =
            format!("{} and {} are read as two positions, although they look alike", quoted(first), quoted(second));
        Some(Doubt::of_game(text, remedy!["spell them the same if they are one, or confirm with ", Setting::Format]))
    }

    fn is_name(&self, cell: &[u8]) -> bool {
        self.names.iter().any(|name| name == cell)
    }

    /// Whether the names in moves have spaces or commas too, so that a lone one is nothing odd.
    fn names_have_separators(&self) -> bool {
        let has_separator = |position| self.names.get(position).iter().any(|byte| b" ,;|".contains(byte));
        self.parts.iter().flat_map(Part::edges).take(100).any(|(from, to)| has_separator(from) || has_separator(to))
    }

    /// A header in common words, or with a heading that is a position too, could be a move.
    fn doubt_header(&self) -> Option<Doubt> {
        let header = self.layout.header.as_ref()?;
        let is_doubtful = self.layout.header_is_doubtful || (0..2).any(|column| self.is_name(header.bytes(column)));
        let doubt =
            Doubt::new(header.span.clone(), "this row is read as a header, but it could be a move", HEADER_READINGS);
        is_doubtful.then_some(doubt.settled_by(&[Setting::SourceColumn, Setting::TargetColumn]))
    }

    /// Rows of three or more cells could be moves with further columns, or lists of options.
    fn doubt_extra_cells(&self) -> Result<Option<Doubt>, RowError> {
        let widths = &self.findings.widths;
        let Some((width, span)) = widths.iter().find(|(width, _)| *width > 2) else { return Ok(None) };
        let mut row = Row::default();
        let mut cursor = RowCursor::new(self.source.input(), span.start, self.layout.separator)?;
        let mut lists_names = false;
        for _ in 0..20 {
            if !cursor.read(&mut row)? {
                break;
            }
            lists_names |= row.width() > 2 && self.is_name(row.bytes(2));
        }
        let has_blanks = self.layout.separator == Separator::Blanks;
        if let [(first, _), (other, span)] = &widths[..]
            && (lists_names || has_blanks)
        {
            let text = format!("this row has {other} cells, but an earlier one has {first}");
            return Ok(Some(Doubt::new(span.clone(), text, LONG_ROW_READINGS).undecided()));
        }
        let has_labels = self.layout.columns.is_some_and(|columns| columns.label.is_some());
        let is_doubtful = lists_names || widths.len() > 1 || *width > 3 || (has_labels && has_blanks);
        let text = "only the first two cells of each row are read as positions";
        Ok(is_doubtful.then(|| Doubt::new(span.clone(), text, LONG_ROW_READINGS)))
    }

    /// A first row could be a count line, or a header or title in unknown words.
    fn doubt_first_row(&self, first: &Row) -> Option<Doubt> {
        let span = first.span.clone();
        if first.cells.len() == 2 && Counts::of(first).is_some_and(|it| it.fit(self.names, self.findings.move_rows)) {
            let text = "this row is read as a move, but it could count the positions and moves";
            return Some(Doubt::new(span, text, Readings::formats(["counted", "edges"])));
        }
        let own = first.cells.len().min(2) as u32;
        let stands_apart =
            || !self.parts.iter().flat_map(Part::edges).skip(own as usize - 1).any(|(from, to)| from < own || to < own);
        let has_header_words = Columns::named_by(first).is_some() && self.findings.move_rows > 1;
        let is_spelled_apart = || {
            let style = |name: &[u8]| {
                (name.iter().any(u8::is_ascii_digit), name.len() > 2, name.first().is_some_and(u8::is_ascii_uppercase))
            };
            let others: Vec<_> = self.names.iter().skip(own as usize).take(100).map(style).collect();
            matches!(self.layout.separator, Separator::Char(_))
                || (0..own as usize).any(|column| !others.contains(&style(first.bytes(column))))
        };
        if !(has_header_words || (self.findings.move_rows >= own as usize && is_spelled_apart() && stands_apart())) {
            return None;
        }
        let (read_as, readings) = if own == 1 {
            let skipping = Setting::SkipLines.to(Choice::Number(1));
            let advice = remedy!["skip a title with ", skipping, ", or confirm with ", Setting::Header.to(false)];
            ("a position".to_owned(), advice.into())
        } else {
            (format!("a move from {} to {}", quoted(first.get(0)), quoted(first.get(1))), HEADER_READINGS)
        };
        let text = format!("this row is read as {read_as}, but it could be a header or a title");
        Some(Doubt::new(span, text, readings).settled_by(&[Setting::Header]))
    }
}

/// The doubt about the odd text at `span`.
fn describe(oddity: Oddity, input: &Input, span: Range<usize>) -> Result<Doubt> {
    let found = quoted(String::from_utf8_lossy(&input.slice(span.clone())?).trim());
    let adjacency = Setting::Format.to("adjacency");
    let (text, remedy) = match oddity {
        Oddity::CommentLikeMove | Oddity::CommentInCell => {
            (format!("{found} is read as a comment"), remedy!["if it holds a name, put that in quotes"])
        }
        Oddity::MoveLikeComment => (
            format!("{found} is read as a move, but it could be a comment"),
            remedy!["put a name in double quotes, and a space after the sign of a comment"],
        ),
        Oddity::CellWithComment => (
            format!("{found} is read as one name, but its end could be a comment"),
            remedy!["put a name in double quotes, and a comment on a line of its own"],
        ),
        Oddity::UnsplitRow => (
            format!("{found} is read as a lone position, not as a move"),
            remedy!["if it is a move, use the other rows' separator, or name one with ", Setting::Delimiter],
        ),
        Oddity::UnheadedCell => (
            "this row has more cells than the header, and the rest are not read".to_owned(),
            remedy!["quote a name that holds the separator; for lists of options, pass ", adjacency],
        ),
        Oddity::RepeatedHeader => (
            "this row repeats the header, and is not read".to_owned(),
            remedy!["if it is a move, pass ", Setting::Header.to(true)],
        ),
        Oddity::ListInChain => (
            "every position between these two arrows is read as an end of both".to_owned(),
            remedy!["put `;` between separate moves, or write one a line"],
        ),
        Oddity::SpacedTarget => (
            "a target with spaces in it is read as one name".to_owned(),
            remedy!["separate options with commas or pass ", adjacency, "; write a move's name as `a -> b: name`"],
        ),
    };
    Ok(Doubt::new(span, text, remedy))
}
