//! Cells that list all the options of a position, as in `2,"1, 0"`.
//!
//! `1,0` can be one position too. The right reading is the one that joins the game up: either such cells recur as sources, or
//! their items do.

use std::ops::Range;

use super::cells::{ListSyntax, inside_brackets, possible_items};
use super::gaps::has_gap;
use super::layout::Layout;
use super::signs::Separator;
use super::split::RowError;
use super::survey::{ScannedNames, Tally, names_among, span_of, survey};
use crate::base::error::{Setting, remedy};
use crate::base::text::quoted;
use crate::read::doubt::{Doubt, Remark};
use crate::read::format::Format;
use crate::read::formats::likeness::Shapes;
use crate::read::input::Fault;
use crate::read::source::Source;

/// A table is surveyed if one of its first so many items is a position.
const SEARCHED_ITEMS: usize = 20_000;

/// Whether the names give cause for a survey: one lists another, by a sign that the first position does not have.
fn may_list(scanned: &ScannedNames<'_>, first: &str) -> bool {
    let names = scanned.names;
    let is_telling = |syntax: ListSyntax| !syntax.shows_in(first) && syntax.shows_where(|sign| scanned.contain(sign));
    // A list of tuples has the signs of its items, and one more bracket.
    let nests = |name: &[u8]| matches!(name, [b'[', b'(' | b'[', ..]);
    let has_nest = first.starts_with(['(', '[']) && !nests(first.as_bytes()) && names.iter().any(nests);
    let is_one_tuple = first.starts_with('(') && !first.contains("),");
    if has_nest || (is_one_tuple && scanned.contain("),")) {
        return true;
    } else if !ListSyntax::all().any(is_telling) {
        return false;
    }
    let texts = names.iter().filter_map(|name| str::from_utf8(name).ok());
    !names_among(names, texts.flat_map(|name| possible_items(name, first)).take(SEARCHED_ITEMS)).is_empty()
}

/// What the rows say of a text.
#[derive(Default)]
struct Seen {
    /// The number of rows that it is the source of.
    rows: usize,
    /// Where it is first a target.
    as_target: Option<Range<usize>>,
}

/// What the targets of a table are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Lists,
    /// They could be either. A heading that announces lists may be all that they lack.
    Unclear {
        needs_only_heading: bool,
    },
    Names,
}

/// How well the targets read as lists of one syntax.
struct Fit<'a> {
    syntax: ListSyntax,
    /// The first list, and where it is.
    first: (&'a str, Range<usize>),
    /// The number of items that are sources.
    links: usize,
    /// Whether all the items of some list are written elsewhere too, or spelled like the sources.
    has_known_list: bool,
    /// Whether some source would be a list as well.
    splits_source: bool,
}

impl<'a> Fit<'a> {
    /// `None` if no target is a list, or one that is recurs as a source.
    fn of(syntax: ListSyntax, cells: &'a Tally<Seen>) -> Option<Self> {
        let shapes = Shapes::of(cells.iter().filter(|(_, seen)| seen.rows > 0).map(|(cell, _)| cell).take(100));
        let mut first = None;
        let mut links = 0;
        let mut has_known_list = false;
        let mut splits_source = false;
        for (cell, seen) in cells.iter() {
            let Some(items) = syntax.list(cell) else { continue };
            let Some(span) = &seen.as_target else {
                splits_source = true;
                continue;
            };
            if seen.rows > 0 && !items.is_empty() {
                return None;
            }
            first.get_or_insert((cell, span.clone()));
            links += items.iter().filter(|item| cells.get(item).is_some_and(|seen| seen.rows > 0)).count();
            has_known_list |= items.iter().all(|item| cells.get(item).is_some() || shapes.fit_closely(item));
        }
        Some(Self { syntax, first: first?, links, has_known_list, splits_source })
    }

    /// What the targets are. Lists are `announced` by a heading or by the format.
    fn verdict(&self, cells: &Tally<Seen>, is_announced: bool) -> Verdict {
        let has_one_row_each = cells.entries.iter().all(|seen| seen.rows <= 1);
        let is_square = |(cell, seen): (&str, &Seen)| seen.as_target.is_none() || cell.starts_with('[');
        let are_all_lists = self.syntax.has_brackets && self.links > 0 && cells.iter().all(is_square);
        let has_brackets = self.syntax.has_brackets && cells.iter().any(|(cell, _)| inside_brackets(cell).is_some());
        // Names have spaces so often, as in `a wins`, that one known word does not make a list.
        let is_spaced = self.syntax.separator == " " && !has_brackets;
        let is_plain = !self.splits_source && (!is_spaced || self.has_known_list || self.links > 1);
        // A slash is as often that of a fraction or a board.
        if self.syntax.separator == "/" && !has_brackets {
            if has_one_row_each && is_announced && self.links > 0 {
                Verdict::Unclear { needs_only_heading: false }
            } else {
                Verdict::Names
            }
        } else if has_one_row_each && (are_all_lists || (is_announced && is_plain)) {
            Verdict::Lists
        } else if self.links > 0 && (self.has_known_list || is_announced || !is_spaced) {
            Verdict::Unclear { needs_only_heading: has_one_row_each && is_plain }
        } else {
            Verdict::Names
        }
    }
}

/// How the targets list options, if they do. If that is unclear they do not, and a doubt goes into `remarks`.
pub(super) fn syntax(
    source: &Source,
    layout: &Layout,
    scanned: &ScannedNames<'_>,
    has_gaps: bool,
    remarks: &mut Vec<Remark>,
) -> Result<Option<ListSyntax>, RowError> {
    let is_adjacency = layout.columns.is_none();
    let first = layout.first_row.as_ref().map_or("", |row| row.get(layout.columns.map_or(0, |it| it.source)));
    let has_signs = || ListSyntax::all().any(|syntax| syntax.shows_where(|sign| scanned.contain(sign)));
    if !layout.separator.has_columns()
        || layout.has_row_per_position
        || (is_adjacency && layout.separator == Separator::Blanks)
        || !((layout.heads_lists && has_signs()) || may_list(scanned, first))
    {
        return Ok(None);
    }
    let mut cells = Tally::<Seen>::default();
    let mut has_long_row = false;
    survey(source, layout, |row, columns| {
        has_long_row |= row.cells.len() > 2;
        cells.entry(row.bytes(columns.source)).rows += 1;
        if !(row.bytes(columns.target).is_empty() || (has_gaps && has_gap(row, columns.target, layout))) {
            cells.entry(row.bytes(columns.target)).as_target.get_or_insert_with(|| span_of(row, columns.target));
        }
    })?;
    let fits: Vec<_> = ListSyntax::all().filter_map(|syntax| Fit::of(syntax, &cells)).collect();
    let best = fits.into_iter().rev().max_by_key(|fit| (fit.links, !fit.splits_source, fit.syntax.has_brackets));
    let Some(mut fit) = best.filter(|_| !(is_adjacency && has_long_row)) else { return Ok(None) };
    let verdict = fit.verdict(&cells, layout.heads_lists || is_adjacency);
    // Brackets that no cell has were preferred only because they do no harm.
    fit.syntax.has_brackets &= cells.iter().any(|(cell, _)| inside_brackets(cell).is_some());
    // An export gives an end a row of its own only if its name has a sign that the first position lacks.
    let could_be_exported = layout.has_export_header() && fit.syntax.shows_in(first);
    let (cell, span) = fit.first;
    if verdict == Verdict::Lists {
        let text = format!("{} and the cells like it are read as lists of options", quoted(cell));
        let remedy = remedy!["if each is one position, pass ", Setting::Literal];
        remarks.push(source.input().note(Fault::new(span, text, remedy)).into());
        return Ok(Some(fit.syntax));
    } else if let Verdict::Unclear { needs_only_heading } = verdict
        && !could_be_exported
        && source.options().format != Some(Format::Edges)
    {
        let text = format!("{} could be one position, or a list of options", quoted(cell));
        let edit = match needs_only_heading {
            true => "head the two columns `position` and `options`",
            false => "write each option on a row of its own",
        };
        let remedy = remedy!["for a list, ", edit, "; for one position, pass ", Setting::Format.to("edges")];
        remarks.push(Doubt::new(span, text, remedy).into());
    }
    Ok(None)
}
