//! The positions and moves that a row stands for.
//!
//! A row with columns is one move, and a row with arrows or a list of options may be many. Whatever seems odd about a row
//! is written down as a [`Doubt`] rather than reported at once, since the rest of the file may explain it.

use std::ops::Range;

use super::attributes::{AttributeColumn, Owner, POSITION_COMMENT, record_of_dictionary};
use super::csv::after_comment_sign;
use super::findings::{Doubt, Findings};
use super::header::says_directed;
use super::layout::Layout;
use super::signs::{Joint, Separator};
use super::split::Row;
use crate::base::error::{Setting, remedy};
use crate::base::text::{boolean, looks_like_formula, quoted};
use crate::read::formats::headings::word;
use crate::read::formats::json;
use crate::read::game::{Conventions, ENDING_KEYS, RESULT_KEYS, Ways, is_among, undirected};
use crate::read::input::{Expansion, Fault};
use crate::read::{ReadOptions, Source};
use crate::theory::graph::{AttributeList, Ending, Entry};

/// Comments by which an edge list marks its start and its splits. The name follows, bare or as a JSON string.
pub(crate) const START_COMMENT: &str = "# grundy start: ";
pub(crate) const SPLIT_COMMENT: &str = "# grundy sum: ";

/// Receives what rows say.
pub(super) trait Sink {
    /// A row mentions this position.
    fn position(&mut self, name: &[u8]);

    /// The row at `offset` has this move. `label` is followed by its packed attributes, and may be empty.
    fn add_move(&mut self, from: &[u8], to: &[u8], label: &[u8], offset: usize);
}

/// Whether a word of `cell` after the first is the sign of a comment.
#[inline]
fn ends_in_comment(cell: &[u8]) -> bool {
    cell.split(|&byte| byte == b' ').skip(1).any(|word| after_comment_sign(word) == Some(b""))
}

/// Turns rows into positions and moves, under one layout.
pub(super) struct Interpreter<'a> {
    conventions: Conventions,
    options: &'a ReadOptions,
    layout: &'a Layout,
    /// Whether the header is the one that this crate writes, under which formulas are guarded by an apostrophe.
    has_guards: bool,
    pub(super) findings: Findings,
    pub(super) expansion: Expansion,
}

impl<'a> Interpreter<'a> {
    pub(super) fn new(source: &'a Source, layout: &'a Layout, expansion: Expansion) -> Self {
        let has_guards = layout.header.as_ref().is_some_and(|header| header.texts().take(2).eq(["source", "target"]));
        Self {
            conventions: source.options().conventions(),
            options: source.options(),
            layout,
            has_guards,
            findings: Findings::default(),
            expansion,
        }
    }

    /// Passes what `row` says on to `sink`.
    pub(super) fn row(&mut self, row: &Row, sink: &mut impl Sink) -> Result<(), Fault> {
        if let Some((span, text)) = row.comment_text() {
            self.position_comment(span.clone(), text)?;
            self.comment(row, span, text);
        }
        if row.is_doubtful {
            let doubt = if row.cells.is_empty() { Doubt::CommentLikeMove } else { Doubt::MoveLikeComment };
            self.findings.doubt(doubt, row.span.clone());
        }
        if row.cells.is_empty() {
            return Ok(());
        }
        if let Some(header) = &self.layout.header
            && header.bytes(0) == row.bytes(0)
            && header.texts().eq(row.texts())
            && self.options.header.is_none()
            && !self.is_quoted_unlike_header(row)
        {
            self.findings.doubt(Doubt::RepeatedHeader, row.span.clone());
            return Ok(());
        }
        if row.cells.len() == 1 && !row.cells[0].is_quoted && self.could_split(row.get(0)) {
            self.findings.doubt(Doubt::UnsplitRow, row.span.clone());
        }
        if self.layout.columns.is_some() { self.columns(row, sink) } else { self.groups(row, sink) }
    }

    /// Whether `row` is quoted where the header is not. That is how an export writes a move that is spelled like its header.
    fn is_quoted_unlike_header(&self, row: &Row) -> bool {
        self.layout.header.as_ref().is_some_and(|header| row.cells[0].is_quoted && !header.cells[0].is_quoted)
    }

    /// Whether a lone name has some other separator in it.
    fn could_split(&self, name: &str) -> bool {
        let name = name.split(['(', '[', '{']).next().unwrap_or(name);
        name.contains([' ', '\t', ',', ';', '|', '→']) || name.contains("->")
    }

    /// Reads the attributes of a position from a comment, if it is one of those.
    fn position_comment(&mut self, span: Range<usize>, comment: &[u8]) -> Result<(), Fault> {
        let Some(text) = comment.strip_prefix(POSITION_COMMENT.as_bytes()) else { return Ok(()) };
        let malformed = || {
            let remedy = r#"write ["a", {"terminal": "draw"}] after the colon"#;
            Fault::new(span.clone(), "this comment does not describe a position", remedy)
        };
        let text = String::from_utf8_lossy(text);
        let document = json::Document::check(&text).map_err(|_| malformed())?;
        let mut items = document.roots().flat_map(|root| root.items());
        let (name, fields) = items.next().and_then(|name| name.string()).zip(items.next()).ok_or_else(malformed)?;
        let wanted = self.options.wanted();
        let list =
            fields.fields().packed(|key| wanted.of_position(key.as_bytes()) || (key == "label" && wanted.labels()));
        self.findings.described.add(name.as_bytes(), &list, span.start);
        Ok(())
    }

    /// Appends the attributes that the columns of these `owners` give in `row` to a packed list.
    fn pack(&self, row: &Row, owners: &[Owner], list: &mut Vec<u8>) {
        for AttributeColumn { column, key, .. } in self.layout.attributes.iter().filter(|it| owners.contains(&it.owner))
        {
            let value = str::from_utf8(self.name(row, *column)).unwrap_or_default();
            // Many tables have a column `terminal` that says true or false. That is not ours, and need not be stored.
            let is_foreign = || {
                is_among(key.as_bytes(), &["terminal"])
                    && Ending::from_word(value).is_none()
                    && !self.options.wanted().of_move(key.as_bytes())
            };
            if !value.is_empty() && !is_foreign() {
                Entry::text(key, value).push_to(list);
            }
        }
    }

    /// Records what the columns of these `owners` say of the position `name`.
    fn describe(&mut self, row: &Row, name: &[u8], owners: &[Owner]) {
        let mut list = Vec::new();
        self.pack(row, owners, &mut list);
        self.findings.described.add(name, &list, row.span.start);
    }

    /// Reads a row that has a position and no move.
    fn lone_position(&mut self, row: &Row, name: &[u8], label_column: Option<usize>) -> Result<(), Fault> {
        let mut list = Vec::new();
        self.pack(row, &[Owner::Source, Owner::Row], &mut list);
        let label = label_column.filter(|&column| row.is_filled(column, self.layout.separator));
        // A label with no target is a move that has lost its target, unless the row says that the game ends here.
        let is_end = ENDING_KEYS.iter().chain(RESULT_KEYS).any(|key| AttributeList(&list).get(key).is_some());
        if (self.layout.header.is_none() && row.width() > 1) || (label.is_some() && !is_end) {
            return Err(Fault::new(
                row.span.clone(),
                "this move has no target position",
                "fill it in, or remove the row",
            ));
        }
        if let Some(column) = label.filter(|_| self.options.wanted().labels()) {
            Entry::text("label", &String::from_utf8_lossy(self.name(row, column))).push_to(&mut list);
        }
        self.findings.described.add(name, &list, row.span.start);
        Ok(())
    }

    /// Looks for one of our own marks in the comment of `row`, and for signs that it was not meant as a comment.
    fn comment(&mut self, row: &Row, span: Range<usize>, comment: &[u8]) {
        for (prefix, names) in [(START_COMMENT, &mut self.findings.starts), (SPLIT_COMMENT, &mut self.findings.splits)]
        {
            let name = comment.strip_prefix(prefix.as_bytes());
            names.extend(name.map(|name| {
                serde_json::from_slice(name).map_or_else(|_| name.trim_ascii().to_vec(), String::into_bytes)
            }));
        }
        let is_tight = comment.get(1).is_some_and(|next| next.is_ascii_alphanumeric());
        let cells = match self.layout.separator {
            Separator::Char(delimiter) => memchr::memchr_iter(delimiter, comment).count().min(1) + 1,
            _ => comment.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty() && *word != b"->").count(),
        };
        if is_tight && row.cells.len() + cells == 2 && self.layout.csv.is_none() {
            self.findings.doubt(Doubt::CommentLikeMove, span);
        } else if !row.cells.is_empty() && matches!(self.layout.separator, Separator::Char(_)) {
            self.findings.doubt(Doubt::CommentInCell, span);
        }
    }

    /// The text of a cell, without any apostrophe that guards a formula.
    fn name<'r>(&self, row: &'r Row, column: usize) -> &'r [u8] {
        match row.bytes(column) {
            [b'\'', guarded @ ..] if self.has_guards && looks_like_formula(row.get(column)) => guarded,
            name => name,
        }
    }

    /// Reads a row whose cells get their meaning from their columns.
    fn columns(&mut self, row: &Row, sink: &mut impl Sink) -> Result<(), Fault> {
        let Some(columns) = self.layout.columns else { return Ok(()) };
        let separator = self.layout.separator;
        let span = || row.span.clone();
        if !row.is_filled(columns.source, separator) {
            return Err(Fault::new(span(), "this row has no source position", "fill it in, or remove the row"));
        }
        if row.width() > 1 {
            self.findings.saw_width(row.width(), span());
        }
        if self.layout.width.is_some_and(|width| row.width() > width) {
            self.findings.doubt(Doubt::UnheadedCell, span());
        }
        let last = row.cells.len() - 1;
        if self.layout.csv.is_some_and(|csv| !csv.has_signed_names)
            && [columns.source, columns.target].contains(&last)
            && !row.cells[last].is_quoted
            && ends_in_comment(row.bytes(last))
        {
            self.findings.doubt(Doubt::CellWithComment, row.cells[last].offset..row.span.end);
        }
        let from = self.name(row, columns.source);
        for (column, names) in [(columns.start, &mut self.findings.starts), (columns.split, &mut self.findings.splits)]
        {
            if column.is_some_and(|column| {
                row.get(column).parse::<i64>().is_err() && boolean(row.bytes(column)) == Some(true)
            }) {
                names.push(from.to_vec());
            }
        }
        if !row.is_filled(columns.target, separator) {
            self.lone_position(row, from, columns.label)?;
            sink.position(from);
            return Ok(());
        }
        let to = self.name(row, columns.target);
        if columns.target < columns.source {
            sink.position(to);
        }
        let mut label = match (row.dictionary(), columns.label) {
            (Some(dictionary), _) => record_of_dictionary(dictionary, self.options.wanted()).into(),
            (None, column) => std::borrow::Cow::Borrowed(column.map_or(&[][..], |column| self.name(row, column))),
        };
        if !self.layout.attributes.is_empty() {
            self.pack(row, &[Owner::Row], label.to_mut());
            self.describe(row, from, &[Owner::Source]);
            self.describe(row, to, &[Owner::Target]);
        }
        let kind = columns.kind.map(|kind| row.get(kind)).filter(|kind| !says_directed(kind));
        if let Some(kind) = kind.filter(|kind| word(kind) != "undirected" && self.conventions.direction_is_open()) {
            let text = format!("the type {} is not known to mean a directed edge", quoted(kind));
            let remedy =
                remedy!["say which way an edge is a move: ", Setting::Direction.to("written"), ", reversed or both"];
            return Err(Fault::new(span(), text, remedy));
        }
        self.findings.move_rows += 1;
        self.edge(row, (from, to), &label, kind.is_some(), sink)
    }

    /// Reads a row of groups of positions, each with moves to the next.
    /// Without arrows, the first cell is a group and the rest another.
    fn groups(&mut self, row: &Row, sink: &mut impl Sink) -> Result<(), Fault> {
        let separator = self.layout.separator;
        let count = row.cells.iter().position(|cell| cell.joint == Joint::Label).unwrap_or(row.cells.len());
        let joint =
            |index: usize| if separator.has_columns() && index == 1 { Joint::Forward } else { row.cells[index].joint };
        let filled = |group: Range<usize>| group.filter(|&index| row.is_filled(index, separator));
        let group_from =
            |start: usize| start..(start + 1..count).find(|&index| joint(index) != Joint::Beside).unwrap_or(count);
        if count < row.cells.len() && group_from(0).end == count {
            self.findings.doubt(Doubt::UnsplitRow, row.span.clone());
        }
        filled(0..count).for_each(|index| sink.position(row.bytes(index)));
        let is_spaced = |index: usize| !row.cells[index].is_quoted && row.bytes(index).contains(&b' ');
        self.findings.has_spaced_source |= is_spaced(0);
        if !separator.has_columns() && (1..count).any(is_spaced) {
            self.findings.doubt(Doubt::SpacedTarget, row.span.clone());
        }
        let mut left = group_from(0);
        while left.end < count {
            let right = group_from(left.end);
            if joint(right.start) == Joint::Break {
                left = right;
                continue;
            } else if left.len() > 1 && !matches!(joint(left.start), Joint::Beside | Joint::Break) {
                self.findings.doubt(Doubt::ListInChain, row.span.clone());
            }
            if filled(left.clone()).next().is_none() {
                return Err(Fault::new(
                    row.span.clone(),
                    "a position is missing from this row",
                    "fill it in, or remove the row",
                ));
            }
            let is_admitted = self.expansion.admits(left.len().saturating_mul(right.len()), row.span.start);
            let tails = filled(if is_admitted { left } else { 0..0 });
            for (a, b) in tails.flat_map(|a| filled(right.clone()).map(move |b| (a, b))) {
                let (a, b) = if joint(right.start) == Joint::Backward { (b, a) } else { (a, b) };
                self.edge(
                    row,
                    (row.bytes(a), row.bytes(b)),
                    row.bytes(count),
                    joint(right.start) == Joint::Undirected,
                    sink,
                )?;
            }
            left = right;
        }
        Ok(())
    }

    /// Passes on the moves that an edge stands for.
    #[inline]
    fn edge(
        &self,
        row: &Row,
        (tail, head): (&[u8], &[u8]),
        label: &[u8],
        is_undirected: bool,
        sink: &mut impl Sink,
    ) -> Result<(), Fault> {
        if is_undirected && self.conventions.direction_is_open() {
            return Err(undirected(row.span.clone(), "this edge"));
        }
        let ways = self.conventions.ways(if is_undirected { Ways::BOTH } else { Ways::FORWARD });
        if !ways.forward {
            sink.position(tail);
        }
        ways.moves(tail, head).for_each(|(from, to)| sink.add_move(from, to, label, row.span.start));
        Ok(())
    }
}
