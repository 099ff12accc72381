//! The positions and moves that a row stands for.
//!
//! A row with columns is one move, and a row with arrows or a list of options may be many. Whatever seems odd about a row
//! is written down as an [`Oddity`] rather than reported at once, since the rest of the file may explain it.

use std::ops::Range;

use super::attributes::{AttributeColumn, Owner, record_of_dictionary};
use super::cells::whole_part;
use super::csv::after_comment_sign;
use super::findings::{Findings, Oddity};
use super::gaps::has_gap;
use super::header::{Columns, says_directed};
use super::layout::Layout;
use super::separator::without_brackets;
use super::signs::{Joint, Separator};
use super::split::Row;
use crate::base::text::{boolean, looks_like_formula, quoted, word};
use crate::read::formats::json;
use crate::read::game::{
    Conventions, ENDING_KEYS, POSITION_COMMENT, RESULT_KEYS, SCORE_KEYS, Ways, is_among, name_the_direction, undirected,
};
use crate::read::input::{Expansion, Fault};
use crate::read::{ReadOptions, Source};
use crate::theory::graph::{AttributeList, Ending, Entry};

/// Comments by which an edge list marks its start and its splits. The name follows, bare or as a JSON string.
pub(crate) const START_COMMENT: &str = "# grundy start: ";
pub(crate) const SPLIT_COMMENT: &str = "# grundy sum: ";

/// Receives what rows say.
pub(super) trait Sink {
    /// A row mentions this position.
    fn position(&mut self, _name: &[u8]) {}

    /// The row at `offset` has this move. `label` is followed by its packed attributes, and may be empty.
    fn add_move(&mut self, from: &[u8], to: &[u8], label: &[u8], offset: usize);
}

/// Whether a word of `cell` after the first is the sign of a comment.
#[inline]
fn ends_in_comment(cell: &[u8]) -> bool {
    cell.split(|&byte| byte == b' ').skip(1).any(|word| after_comment_sign(word) == Some(b""))
}

/// Whether a cell spells out that it is empty.
#[inline]
fn is_gap(row: &Row, column: usize, layout: &Layout) -> bool {
    layout.cells.has_gaps && has_gap(row, column, layout)
}

#[inline]
fn is_filled(row: &Row, column: usize, layout: &Layout) -> bool {
    row.is_filled(column, layout.separator) && !is_gap(row, column, layout)
}

fn incomplete(row: &Row, text: &str) -> Fault {
    Fault::new(row.span.clone(), text, "fill it in, or remove the row")
}

/// Whether a lone name has some other separator in it.
fn could_split(name: &str) -> bool {
    let name = without_brackets(name);
    name.contains([' ', '\t', ',', ';', '|', '→']) || name.contains("->")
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
        let options = source.options();
        Self {
            conventions: options.conventions(),
            options,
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
        if row.is_doubtful && !row.cells.is_empty() {
            self.findings.notice(Oddity::MoveLikeComment, row.span.clone());
        }
        if row.cells.is_empty() {
            return Ok(());
        }
        // An export writes a move that is spelled like its header in quotes.
        if let Some(header) = &self.layout.header
            && header.bytes(0) == row.bytes(0)
            && header.texts().eq(row.texts())
            && self.options.header.is_none()
            && (header.cells[0].is_quoted || !row.cells[0].is_quoted)
        {
            self.findings.notice(Oddity::RepeatedHeader, row.span.clone());
            return Ok(());
        }
        if row.cells.len() == 1 && !row.is_padded && !row.cells[0].is_quoted && could_split(row.get(0)) {
            self.findings.notice(Oddity::UnsplitRow, row.span.clone());
        }
        match self.layout.columns {
            Some(columns) => self.columns(row, columns, sink),
            None => self.groups(row, sink),
        }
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
        let list = fields.fields().packed(|key| self.options.wanted().describes_position(key));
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
            let is_gap = value == "NA" && !row.cells[*column].is_quoted;
            if !value.is_empty() && !is_gap && !is_foreign() {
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
        let label = label_column.filter(|&column| is_filled(row, column, self.layout));
        // A label with no target is a move that has lost its target, unless the row says that the game ends here.
        let is_end =
            ENDING_KEYS.iter().chain(RESULT_KEYS).chain(SCORE_KEYS).any(|key| AttributeList(&list).get(key).is_some());
        let has_further_cells = row.width() > 1 && !is_gap(row, 1, self.layout);
        if (self.layout.header.is_none() && has_further_cells) || (label.is_some() && !is_end) {
            return Err(incomplete(row, "this move has no target position"));
        }
        if let Some(column) = label
            && self.options.wanted().labels()
        {
            Entry::text("label", &String::from_utf8_lossy(self.name(row, column))).push_to(&mut list);
        }
        self.findings.described.add(name, &list, row.span.start);
        Ok(())
    }

    /// Looks for one of our own marks in the comment of `row`, and for signs that it was not meant as a comment.
    fn comment(&mut self, row: &Row, span: Range<usize>, comment: &[u8]) {
        let marked = |prefix: &str| {
            let name = comment.strip_prefix(prefix.as_bytes())?;
            Some(serde_json::from_slice(name).map_or_else(|_| name.trim_ascii().to_vec(), String::into_bytes))
        };
        self.findings.starts.extend(marked(START_COMMENT));
        self.findings.splits.extend(marked(SPLIT_COMMENT));
        self.findings.stated.add_comment(comment, span.start);
        let is_tight = comment.get(1).is_some_and(|next| next.is_ascii_alphanumeric());
        let cells = match self.layout.separator {
            Separator::Char(delimiter) => memchr::memchr_iter(delimiter, comment).count().min(1) + 1,
            _ => comment.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty() && *word != b"->").count(),
        };
        let could_be_move = is_tight && row.cells.len() + cells == 2 && self.layout.csv.is_none();
        if could_be_move || (row.is_doubtful && row.cells.is_empty()) {
            let line = format!("{} {}", row.get(0), String::from_utf8_lossy(comment));
            self.findings.comments_like_moves.push((span, line));
        } else if row.cells.len() == 1 && cells == 2 && matches!(self.layout.separator, Separator::Char(_)) {
            self.findings.notice(Oddity::CommentInCell, span);
        }
    }

    /// The text of a cell, without any apostrophe that guards a formula.
    fn name<'r>(&self, row: &'r Row, column: usize) -> &'r [u8] {
        match row.bytes(column) {
            [b'\'', guarded @ ..] if self.has_guards && looks_like_formula(row.get(column)) => guarded,
            name => name,
        }
    }

    /// The name of the position in a cell.
    #[inline]
    fn position<'r>(&self, row: &'r Row, column: usize) -> &'r [u8] {
        let name = self.name(row, column);
        if self.layout.cells.has_floats && !row.cells[column].is_quoted {
            whole_part(name).unwrap_or(name)
        } else {
            name
        }
    }

    /// Records whether `row` marks the position `name` as the start, or as a split.
    fn mark(&mut self, row: &Row, columns: Columns, name: &[u8]) {
        let says_yes = |column| row.get(column).parse::<i64>().is_err() && boolean(row.bytes(column)) == Some(true);
        if columns.start.is_some_and(says_yes) {
            self.findings.starts.push(name.to_vec());
        }
        if columns.split.is_some_and(says_yes) {
            self.findings.splits.push(name.to_vec());
        }
    }

    /// Whether `row` gives a position that has no parent, or is its own.
    fn gives_root(&self, row: &Row, columns: Columns) -> bool {
        let is_own_parent = || self.position(row, columns.source) == self.position(row, columns.target);
        self.layout.has_parents
            && is_filled(row, columns.target, self.layout)
            && (!is_filled(row, columns.source, self.layout) || (self.layout.has_row_per_position && is_own_parent()))
    }

    /// Reads a row whose cells get their meaning from their columns.
    fn columns(&mut self, row: &Row, columns: Columns, sink: &mut impl Sink) -> Result<(), Fault> {
        let span = || row.span.clone();
        if self.gives_root(row, columns) {
            let root = self.position(row, columns.target);
            self.mark(row, columns, root);
            self.describe(row, root, &[Owner::Target, Owner::Row]);
            sink.position(root);
            return Ok(());
        } else if !is_filled(row, columns.source, self.layout) {
            return Err(incomplete(row, "this row has no source position"));
        }
        if row.width() > 1 {
            self.findings.saw_width(row.width(), span());
        }
        if self.layout.width.is_some_and(|width| row.width() > width) {
            self.findings.notice(Oddity::UnheadedCell, span());
        }
        let last = row.cells.len() - 1;
        if self.layout.csv.is_some_and(|csv| !csv.has_signed_names)
            && [columns.source, columns.target].contains(&last)
            && !row.cells[last].is_quoted
            && ends_in_comment(row.bytes(last))
        {
            self.findings.notice(Oddity::CellWithComment, row.cells[last].offset..row.span.end);
        }
        let from = self.position(row, columns.source);
        let has_target = is_filled(row, columns.target, self.layout);
        let to = if has_target { self.position(row, columns.target) } else { &[] };
        self.mark(row, columns, if self.layout.has_row_per_position && has_target { to } else { from });
        let listed = self.layout.cells.lists.map(|syntax| syntax.items(row.get(columns.target)));
        if !has_target || listed.as_ref().is_some_and(Vec::is_empty) {
            self.lone_position(row, from, columns.label)?;
            sink.position(from);
            return Ok(());
        }
        if columns.target < columns.source && listed.is_none() {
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
        let edge_type = columns.edge_type.map(|column| row.get(column)).filter(|cell| !says_directed(cell));
        if let Some(edge_type) = edge_type
            && self.conventions.direction_is_open()
        {
            if word(edge_type) == "undirected" {
                return Err(undirected(span(), "this edge"));
            }
            let text = format!("the type {} is not known to mean a directed edge", quoted(edge_type));
            return Err(Fault::new(span(), text, name_the_direction()));
        }
        self.findings.move_rows += 1;
        let drawn = if edge_type.is_some() { Ways::BOTH } else { Ways::FORWARD };
        match listed {
            Some(options) => {
                for option in options {
                    self.edge(row, [from, option.as_bytes()], &label, drawn, sink);
                }
            }
            None => self.edge(row, [from, to], &label, drawn, sink),
        }
        Ok(())
    }

    /// Reads a row of groups of positions, each with moves to the next.
    /// Without arrows, the first cell is a group and the rest another.
    fn groups(&mut self, row: &Row, sink: &mut impl Sink) -> Result<(), Fault> {
        let separator = self.layout.separator;
        let count = row.cells.iter().position(|cell| cell.joint == Joint::Label).unwrap_or(row.cells.len());
        let joint =
            |index: usize| if separator.has_columns() && index == 1 { Joint::Forward } else { row.cells[index].joint };
        let layout = self.layout;
        let filled = |group: Range<usize>| group.filter(|&index| is_filled(row, index, layout));
        let group_from =
            |start: usize| start..(start + 1..count).find(|&index| joint(index) != Joint::Beside).unwrap_or(count);
        if count < row.cells.len() && group_from(0).end == count {
            self.findings.notice(Oddity::UnsplitRow, row.span.clone());
        }
        for index in filled(0..count) {
            sink.position(row.bytes(index));
        }
        let is_spaced = |index: usize| !row.cells[index].is_quoted && row.bytes(index).contains(&b' ');
        let has_words = |index: usize| is_spaced(index) && without_brackets(row.get(index)).contains(' ');
        self.findings.has_spaced_source |= is_spaced(0);
        if !separator.has_columns() && (1..count).any(has_words) {
            self.findings.notice(Oddity::SpacedTarget, row.span.clone());
        }
        let mut left = group_from(0);
        while left.end < count {
            let right = group_from(left.end);
            if joint(right.start) == Joint::Break {
                left = right;
                continue;
            } else if left.len() > 1 && !matches!(joint(left.start), Joint::Beside | Joint::Break) {
                self.findings.notice(Oddity::ListInChain, row.span.clone());
            }
            let tail_count = filled(left.clone()).count();
            if tail_count == 0 {
                return Err(incomplete(row, "a position is missing from this row"));
            }
            // A single edge is no group. Most are read by the fast path, which counts nothing.
            let edges = tail_count.saturating_mul(filled(right.clone()).count());
            let is_admitted = edges <= 1 || self.expansion.admits(edges, row.span.start);
            let tails = filled(if is_admitted { left } else { 0..0 });
            for (a, b) in tails.flat_map(|a| filled(right.clone()).map(move |b| (a, b))) {
                let (ends, drawn) = match joint(right.start) {
                    Joint::Undirected if self.conventions.direction_is_open() => {
                        return Err(undirected(row.span.clone(), "this edge"));
                    }
                    Joint::Undirected => ([a, b], Ways::BOTH),
                    Joint::Backward => ([b, a], Ways::FORWARD),
                    _ => ([a, b], Ways::FORWARD),
                };
                self.edge(row, ends.map(|end| row.bytes(end)), row.bytes(count), drawn, sink);
            }
            left = right;
        }
        Ok(())
    }

    /// Passes on the moves that an edge stands for.
    #[inline]
    fn edge(&self, row: &Row, [tail, head]: [&[u8]; 2], label: &[u8], drawn: Ways, sink: &mut impl Sink) {
        let ways = self.conventions.ways(drawn);
        if ways.forward {
            sink.add_move(tail, head, label, row.span.start);
        } else {
            sink.position(tail);
        }
        if ways.backward {
            sink.add_move(head, tail, label, row.span.start);
        }
    }
}
