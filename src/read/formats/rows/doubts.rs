//! Once a table is read, says where another reading would have fitted too.
//!
//! A wrong guess about a table gives a wrong game, and nothing in the answer shows it. So each guess is looked at again
//! with all the names known, and any that could be wrong becomes a warning that names the setting to settle it.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::counted::Counts;
use super::cursor::RowCursor;
use super::findings::{Doubt, Findings};
use super::header::Columns;
use super::layout::Layout;
use super::signs::Separator;
use super::split::{Row, RowError};
use crate::base::error::{Choice, Note, Remedy, Result, Setting, remedy};
use crate::base::store::{Arena, Part};
use crate::base::text::quoted;
use crate::read::Source;
use crate::read::input::{Fault, Input};

/// A table as it was read.
pub(super) struct Reading<'a> {
    pub(super) source: &'a Source,
    pub(super) layout: &'a Layout,
    pub(super) findings: &'a Findings,
    pub(super) names: &'a Arena,
    pub(super) parts: &'a [Part],
}

impl Reading<'_> {
    /// Adds a warning for each guess that could be wrong. It fails where no reading is likelier than another.
    pub(super) fn review(&self, notes: &mut Vec<Note>) -> Result<(), RowError> {
        let input = self.source.input();
        let layout = self.layout;
        let findings = self.findings;
        for (doubt, span) in &findings.doubts {
            let is_explained = match doubt {
                Doubt::SpacedTarget => findings.has_spaced_source,
                Doubt::UnsplitRow => self.names_have_separators(),
                _ => false,
            };
            if !is_explained {
                notes.push(input.warning(describe(*doubt, input, span.clone())?));
            }
        }
        let mut faults = Vec::new();
        if let Some(header) = &layout.header {
            faults.extend(self.doubt_header(header));
        } else if let Some(first) = layout.first_row.as_ref().filter(|_| layout.columns.is_some() && !layout.is_settled)
        {
            faults.extend(self.doubt_extra_cells()?);
            faults.extend(self.doubt_first_row(first));
        }
        if (self.names.len() > 1 || self.names.bytes().contains(&b','))
            && findings.doubts.is_empty()
            && !layout.is_settled
            && self.parts.iter().all(|part| part.log.len == 0)
        {
            let span = layout.first_row.as_ref().map_or(0..0, |row| row.span.clone());
            faults.push(Fault::new(
                span,
                "no row holds a move: each is read as one position",
                remedy!["write `a b` for a move, or name the separator with ", Setting::Delimiter],
            ));
        }
        notes.extend(self.lookalikes().filter(|_| !layout.is_settled));
        notes.extend(faults.into_iter().map(|fault| input.warning(fault)));
        Ok(())
    }

    /// Warns of two names that a typist or a spreadsheet may have meant as one, such as `2` and `2.0`.
    /// Only small files are looked at, since large ones are neither typed nor kept in spreadsheets.
    fn lookalikes(&self) -> Option<Note> {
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
            name.parse::<f64>().ok().filter(|_| name.contains(['.', 'e', 'E'])).map_or_else(
                || if is_word { name.to_lowercase() } else { name.to_owned() },
                |number| number.to_string(),
            )
        };
        let mut seen = foldhash::HashMap::default();
        let (first, second) = self
            .names
            .iter()
            .filter_map(|name| str::from_utf8(name).ok())
            .find_map(|name| Some((seen.insert(fold(name), name)?, name)))?;
        let text =
            format!("{} and {} are read as two positions, although they look alike", quoted(first), quoted(second));
        Some(
            Note::warning(text)
                .with_remedy(remedy!["spell them the same if they are one, or confirm with ", Setting::Format]),
        )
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
    fn doubt_header(&self, header: &Row) -> Option<Fault> {
        let options = self.source.options();
        let is_doubtful = self.layout.header_is_doubtful || (0..2).any(|column| self.is_name(header.bytes(column)));
        (is_doubtful && options.header.is_none() && options.source_column.is_none() && options.target_column.is_none())
            .then(|| {
                Fault::new(header.span.clone(), "this row is read as a header, but it could be a move", settle_header())
            })
    }

    /// Rows of three or more cells could be moves with further columns, or lists of options.
    fn doubt_extra_cells(&self) -> Result<Option<Fault>, RowError> {
        let Some((width, span)) = self.findings.widths.iter().find(|(width, _)| *width > 2) else { return Ok(None) };
        let adjacency = Setting::Format.to("adjacency");
        let edges = Setting::Format.to("edges");
        let remedy = remedy![
            "pass ",
            adjacency,
            " if a row lists all options of its first position, or ",
            edges,
            " if it is one move"
        ];
        let mut row = Row::default();
        let mut cursor = RowCursor::new(self.source.input(), span.start, self.layout.separator)?;
        let mut lists_names = false;
        for _ in 0..20 {
            if !cursor.read(&mut row)? {
                break;
            }
            lists_names |= row.width() > 2 && self.is_name(row.bytes(2));
        }
        match &self.findings.widths[..] {
            [(first, _), (other, span)] if lists_names || self.layout.separator == Separator::Blanks => Err(
                Fault::new(span.clone(), format!("this row has {other} cells, but an earlier one has {first}"), remedy)
                    .into(),
            ),
            widths
                if lists_names
                    || widths.len() > 1
                    || *width > 3
                    || self.layout.columns.is_some_and(|columns| {
                        columns.label.is_some() && self.layout.separator == Separator::Blanks
                    }) =>
            {
                Ok(Some(Fault::new(span.clone(), "only the first two cells of each row are read as positions", remedy)))
            }
            _ => Ok(None),
        }
    }

    /// A first row could be a count line, or a header or title in unknown words.
    fn doubt_first_row(&self, first: &Row) -> Option<Fault> {
        let span = first.span.clone();
        if Counts::of(first)
            .is_some_and(|counts| first.cells.len() == 2 && counts.fit(self.names, self.findings.move_rows))
        {
            return Some(Fault::new(
                span,
                "this row is read as a move, but it could count the positions and moves",
                remedy!["settle it with ", Setting::Format.to("counted"), " or ", Setting::Format.to("edges")],
            ));
        } else if self.source.options().header.is_some() {
            return None;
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
        (has_header_words || (self.findings.move_rows >= own as usize && is_spelled_apart() && stands_apart())).then(
            || {
                let read_as = if own == 1 {
                    "a position".to_owned()
                } else {
                    format!("a move from {} to {}", quoted(first.get(0)), quoted(first.get(1)))
                };
                let help = if own == 1 {
                    remedy![
                        "skip a title with ",
                        Setting::SkipLines.to(Choice::Number(1)),
                        ", or confirm with ",
                        Setting::Header.to(false)
                    ]
                } else {
                    settle_header()
                };
                Fault::new(span, format!("this row is read as {read_as}, but it could be a header or a title"), help)
            },
        )
    }
}

/// The warning for a doubt about the text at `span`.
fn describe(doubt: Doubt, input: &Input, span: Range<usize>) -> Result<Fault> {
    let found = quoted(String::from_utf8_lossy(&input.slice(span.clone())?).trim());
    let adjacency = Setting::Format.to("adjacency");
    let (text, remedy) = match doubt {
        Doubt::CommentLikeMove | Doubt::CommentInCell => {
            (format!("{found} is read as a comment"), remedy!["if it holds a name, put that in quotes"])
        }
        Doubt::MoveLikeComment => (
            format!("{found} is read as a move, but it could be a comment"),
            remedy!["put a name in double quotes, and a space after the sign of a comment"],
        ),
        Doubt::CellWithComment => (
            format!("{found} is read as one name, but its end could be a comment"),
            remedy!["put a name in double quotes, and a comment on a line of its own"],
        ),
        Doubt::UnsplitRow => (
            format!("{found} is read as a lone position, not as a move"),
            remedy!["if it is a move, use the other rows' separator, or name one with ", Setting::Delimiter],
        ),
        Doubt::UnheadedCell => (
            "this row has more cells than the header, and the rest are not read".to_owned(),
            remedy!["quote a name that holds the separator; for lists of options, pass ", adjacency],
        ),
        Doubt::RepeatedHeader => (
            "this row repeats the header, and is not read".to_owned(),
            remedy!["if it is a move, pass ", Setting::Header.to(true)],
        ),
        Doubt::ListInChain => (
            "every position between these two arrows is read as an end of both".to_owned(),
            remedy!["put `;` between separate moves, or write one a line"],
        ),
        Doubt::SpacedTarget => (
            "a target with spaces in it is read as one name".to_owned(),
            remedy!["separate options with commas or pass ", adjacency, "; write a move's name as `a -> b: name`"],
        ),
    };
    Ok(Fault::new(span, text, remedy))
}

fn settle_header() -> Remedy {
    remedy!["settle it with ", Setting::Header.to(true), " or ", Setting::Header.to(false)]
}
