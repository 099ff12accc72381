//! Once a table is read, says where another reading would have fitted too.
//!
//! A wrong guess about a table gives a wrong game, and nothing in the answer shows it. So each guess is looked at again
//! with all the names known, and any that could be wrong becomes a doubt.

use std::ops::Range;

use super::cells::possible_items;
use super::counted::Counts;
use super::csv::after_comment_sign;
use super::findings::{Findings, Oddity};
use super::header::{Columns, heads_positions};
use super::layout::Layout;
use super::long_rows;
use super::signs::Separator;
use super::split::{Row, RowError};
use super::survey::{names_among, survey};
use crate::base::error::{Choice, Result, Setting, Suggestion, remedy};
use crate::base::store::{Arena, EdgeLog};
use crate::base::text::quoted;
use crate::read::Source;
use crate::read::doubt::{Doubt, Readings, Remark};
use crate::read::formats::likeness::Shapes;
use crate::read::input::{Fault, Input};

/// The readings of a row that could be a header.
const HEADER_READINGS: Readings = Readings::Explained(
    Setting::Header,
    [(Choice::Switch(true), "to skip it"), (Choice::Switch(false), "if it is a move")],
);

/// A table as it was read.
pub(super) struct Table<'a> {
    pub(super) source: &'a Source,
    pub(super) layout: &'a Layout,
    pub(super) findings: &'a Findings,
    pub(super) names: &'a Arena,
    pub(super) log: &'a EdgeLog,
}

impl Table<'_> {
    /// A doubt for each guess that could be wrong, and any notes.
    pub(super) fn remarks(&self) -> Result<Vec<Remark>, RowError> {
        let mut remarks = Vec::new();
        for (oddity, span) in &self.findings.oddities {
            match oddity {
                Oddity::SpacedTarget if self.findings.has_spaced_source || !self.has_spaced_list() => {}
                Oddity::UnsplitRow if self.names_have_separators() => {}
                _ => remarks.push(describe(*oddity, self.source.input(), span.clone())?),
            }
        }
        remarks.extend(self.doubts()?.into_iter().map(Remark::from));
        Ok(remarks)
    }

    /// The doubts about the table as a whole.
    fn doubts(&self) -> Result<Vec<Doubt>, RowError> {
        let Self { layout, findings, names, .. } = self;
        let mut doubts: Vec<_> = [
            self.doubt_comments(),
            self.doubt_header(),
            self.doubt_parent(),
            self.doubt_parents(),
            self.doubt_first_list(),
        ]
        .into_iter()
        .flatten()
        .collect();
        if layout.is_settled || layout.csv.is_some() {
            return Ok(doubts);
        }
        if let (None, Some(first), Some(_)) = (&layout.header, &layout.first_row, layout.columns) {
            doubts.extend(long_rows::doubt(self.source.input(), layout, findings, names)?);
            doubts.extend(self.doubt_first_row(first));
        }
        let has_moves = layout.cells.has_gaps || self.log.len > 0;
        let could_hold_moves = names.len() > 1 || names.bytes().iter().any(|byte| b",(".contains(byte));
        if !has_moves && findings.oddities.is_empty() && could_hold_moves {
            let span = layout.first_row.as_ref().map_or(0..0, |row| row.span.clone());
            let remedy = remedy!["write `a b` for a move, or name the separator with ", Setting::Delimiter];
            let text = "no row holds a move: each could be one position, or have a separator that is not known";
            doubts.push(Doubt::new(span, text, remedy));
        }
        Ok(doubts)
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.names.iter().filter_map(|name| str::from_utf8(name).ok())
    }

    /// Whether some name with spaces could be several, unlike `game over`.
    fn has_spaced_list(&self) -> bool {
        let words = || self.texts().filter(|name| name.contains(' ')).map(str::split_whitespace);
        let shapes = Shapes::of(self.texts().take(100));
        words().any(|mut words| words.all(|word| shapes.fit_closely(word)))
            || !names_among(self.names, words().flatten()).is_empty()
    }

    /// A comment such as `#1,a` could be a move. It is not if it sets a move aside, or has only words of its own.
    fn doubt_comments(&self) -> Option<Doubt> {
        fn words(line: &str) -> impl Iterator<Item = &str> {
            line.split([' ', '\t', ',', ';', '|']).filter(|word| !word.is_empty() && *word != "->")
        }
        fn unsigned(word: &str) -> Option<&str> {
            str::from_utf8(after_comment_sign(word.as_bytes())?).ok()
        }
        let comments = &self.findings.comments_like_moves;
        let all_words = comments.iter().flat_map(|(_, line)| words(line));
        let known = names_among(self.names, all_words.flat_map(|word| [word, unsigned(word).unwrap_or(word)]));
        let could_be_move = |line: &str| {
            let signed: Vec<_> =
                words(line).filter(|word| unsigned(word).is_some_and(|rest| !rest.is_empty())).collect();
            let Some(rest) = signed.first().and_then(|word| unsigned(word)) else { return false };
            let joins_game = words(line).any(|word| known.contains(word));
            signed.len() > 1 || known.contains(signed[0]) || (joins_game && !known.contains(rest))
        };
        let (span, _) = comments.iter().find(|(_, line)| could_be_move(line))?;
        let advice = "put a name in double quotes, and a space after the sign of a comment";
        Some(Doubt::new(span.clone(), "this could be a comment, or hold a name that starts with its sign", advice))
    }

    /// Where each position has a row, a parent `0` that has none may only mean that there is no parent.
    fn doubt_parent(&self) -> Option<Doubt> {
        if !self.layout.has_row_per_position {
            return None;
        }
        let zero = self.names.iter().position(|name| name == b"0")? as u32;
        if self.edges().filter(|&(from, to)| from == zero || to == zero).count() != 1 {
            return None;
        }
        let mut has_row = false;
        let mut child = None;
        let surveyed = survey(self.source, self.layout, |row, columns| {
            has_row |= row.get(columns.target) == "0";
            if row.get(columns.source) == "0" {
                child = Some(row.span.clone());
            }
        });
        let span = child.filter(|_| surveyed.is_ok() && !has_row)?;
        let text = "the parent `0` could be a position, or mean that there is no parent";
        Some(Doubt::new(span, text, "for no parent, leave the cell empty"))
    }

    /// Where each position has a row, a cell such as `a,b` may list several parents.
    fn doubt_parents(&self) -> Option<Doubt> {
        let span = self.layout.header.as_ref().filter(|_| self.layout.has_row_per_position)?.span.clone();
        let first = self.layout.first_row.as_ref()?.get(self.layout.columns?.target);
        let lists: Vec<_> = self
            .texts()
            .map(|name| (name, possible_items(name, first)))
            .filter(|(_, items)| !items.is_empty())
            .take(1000)
            .collect();
        let known = names_among(self.names, lists.iter().flat_map(|(_, items)| items).copied());
        let has_row = |name: &str| self.edges().any(|(_, to)| self.names.get(to) == name.as_bytes());
        let (name, _) =
            lists.iter().find(|(_, items)| items.iter().filter(|item| known.contains(*item)).count() > 1)?;
        let text = format!("{} could be one parent, or a list of several", quoted(name));
        (!has_row(name)).then(|| Doubt::new(span, text, "for several, give the position a row for each"))
    }

    /// Above lists of options, a row such as `node,left,right` could be a header.
    fn doubt_first_list(&self) -> Option<Doubt> {
        let layout = self.layout;
        let first = layout.first_row.as_ref().filter(|_| layout.columns.is_none() && layout.header.is_none())?;
        let own = first.cells.len();
        let stands_apart = || self.edges().skip(own - 1).all(|(from, to)| from.min(to) as usize >= own);
        let is_doubtful =
            layout.separator.has_columns() && heads_positions(first.get(0)) && self.names.len() > own && stands_apart();
        is_doubtful
            .then(|| Doubt::new(first.span.clone(), "this row could be a header, or hold moves", HEADER_READINGS))
    }

    /// The moves in the order of the text, by the numbers of their names.
    fn edges(&self) -> impl Iterator<Item = (u32, u32)> {
        self.log.iter()
    }

    fn is_name(&self, cell: &[u8]) -> bool {
        self.names.iter().any(|name| name == cell)
    }

    /// Whether the names in moves have spaces or commas too, so that a lone one is nothing odd.
    fn names_have_separators(&self) -> bool {
        let has_separator = |position| self.names.get(position).iter().any(|byte| b" ,;|".contains(byte));
        self.edges().take(100).any(|(from, to)| has_separator(from) || has_separator(to))
    }

    /// A header that is spelled like the rows, or has a heading that is a position too, could be a move.
    fn doubt_header(&self) -> Option<Doubt> {
        let header = self.layout.header.as_ref()?;
        // An export has this header, whatever its positions are called.
        if self.layout.has_export_header() {
            return None;
        }
        let doubt = if self.layout.header_is_doubtful && Columns::named_by(header).is_none() {
            let remedy = remedy![
                "name the columns with ",
                Setting::SourceColumn,
                " and ",
                Setting::TargetColumn,
                ", or pass ",
                Setting::Header.to(true),
                " for the first two, ",
                Suggestion::both((Setting::Format, "adjacency".into()), (Setting::Header, true.into())),
                " if all but the first are options, or ",
                Setting::Header.to(false),
                " if this row is a move"
            ];
            Doubt::new(
                header.span.clone(),
                "this row could be a header, but does not say which columns hold the move",
                remedy,
            )
        } else if self.layout.header_is_doubtful || (0..2).any(|column| self.is_name(header.bytes(column))) {
            Doubt::new(header.span.clone(), "this row could be a header, or a move", HEADER_READINGS)
        } else {
            return None;
        };
        Some(doubt.settled_by(&[Setting::Header, Setting::SourceColumn, Setting::TargetColumn]))
    }

    /// A first row could be a count line, or a header or title in unknown words.
    fn doubt_first_row(&self, first: &Row) -> Option<Doubt> {
        let span = first.span.clone();
        let move_rows = self.findings.move_rows;
        let has_delimiter = matches!(self.layout.separator, Separator::Char(_));
        if first.cells.len() == 2 && !has_delimiter && Counts::of(first).is_some_and(|it| it.fit(self.names, move_rows))
        {
            let text = "this row could be a move, or count the positions and moves";
            let readings = [("counted".into(), "if it counts them"), ("edges".into(), "if it is a move")];
            return Some(Doubt::new(span, text, Readings::Explained(Setting::Format, readings)));
        }
        let own = first.cells.len().min(2);
        let stands_apart = || {
            let mut later = self.edges().skip(own - 1);
            !later.any(|(from, to)| (from.min(to) as usize) < own)
        };
        let shapes = Shapes::of(self.texts().skip(own).take(100));
        let is_odd =
            |cell: &str| if has_delimiter { !shapes.fit_closely(cell) } else { cell.len() > 2 && !shapes.fit(cell) };
        let counts = |count: usize| count == move_rows || count + 1 == self.names.len();
        let could_be_title = Columns::named_by(first).is_some()
            || first.texts().eq(["x", "y"])
            || first.texts().take(own).any(is_odd)
            || (own == 1 && first.get(0).parse().is_ok_and(counts));
        if move_rows < own || !could_be_title || !stands_apart() {
            return None;
        } else if own == 2 {
            let text = format!(
                "this row could be a header or a title, or a move from {} to {}",
                quoted(first.get(0)),
                quoted(first.get(1))
            );
            return Some(Doubt::new(span, text, HEADER_READINGS));
        }
        let line = self.source.input().locate(span.clone()).map_or(1, |location| location.line as u64);
        let skipping = Setting::SkipLines.to(Choice::Number(line));
        let advice = remedy!["pass ", skipping, " to skip it, or ", Setting::Header.to(false), " if it is a position"];
        Some(
            Doubt::new(span, "this row could be a title or a count, or a position", advice)
                .settled_by(&[Setting::Header]),
        )
    }
}

/// What is to be said of the odd text at `span`.
fn describe(oddity: Oddity, input: &Input, span: Range<usize>) -> Result<Remark> {
    let found = quoted(String::from_utf8_lossy(&input.slice(span.clone())?).trim());
    let adjacency = Setting::Format.to("adjacency");
    let (text, remedy) = match oddity {
        Oddity::CommentInCell => (
            format!("{found} could be a comment, or the rest of a move"),
            remedy!["put a name in double quotes, and a comment on a line of its own"],
        ),
        Oddity::MoveLikeComment => (
            format!("{found} could be a move, or a comment"),
            remedy!["put a name in double quotes, and a space after the sign of a comment"],
        ),
        Oddity::CellWithComment => (
            format!("{found} could be one name, or end in a comment"),
            remedy!["put a name in double quotes, and a comment on a line of its own"],
        ),
        Oddity::UnsplitRow => (
            format!("{found} could be a lone position, or a move with another separator"),
            remedy![
                "put a name in double quotes; in a move, use the other rows' separator, or name one with ",
                Setting::Delimiter
            ],
        ),
        Oddity::UnheadedCell => (
            "this row has more cells than the header: the rest could be options, part of a name, or nothing".to_owned(),
            remedy!["quote a name that holds the separator; for lists of options, pass ", adjacency],
        ),
        Oddity::RepeatedHeader => {
            let remedy = remedy!["if it is a move, pass ", Setting::Header.to(true)];
            return Ok(input.note(Fault::new(span, "this row repeats the header, and is not read", remedy)).into());
        }
        Oddity::ListInChain => (
            "the positions between these two arrows could each be an end of both, or belong to separate moves"
                .to_owned(),
            remedy!["put `;` between separate moves, or write one a line"],
        ),
        Oddity::SpacedTarget => (
            "a target with spaces in it could be one name, or several".to_owned(),
            remedy![
                "put one name in double quotes, or for several pass ",
                adjacency,
                "; write a move's name as `a -> b: name`"
            ],
        ),
    };
    Ok(Doubt::new(span, text, remedy).into())
}
