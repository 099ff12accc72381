//! Adjacency matrices. A cell that is not zero is a move from the position of its row to that of its column.

mod recognise;
mod table;

use foldhash::HashSet;
pub(in crate::read) use recognise::is_certain;
use table::{Table, entry};

use super::signs::Separator;
use super::split::Row;
use crate::base::text::{counted, quoted};
use crate::read::formats::listing::{Context, Edge, Listing, Node};
use crate::read::formats::square::bare_square;
use crate::read::input::{Fault, next_line};

const SQUARE: &str = "give each position one row and one column";

/// Where a matrix has its names and its entries.
struct Margins {
    /// The position of each column.
    columns: Vec<String>,
    has_row_names: bool,
    /// Whether the corner says that moves lead from the columns to the rows, as `to\from` does.
    is_transposed: bool,
    /// The offset of the first row of entries.
    start: usize,
}

impl Margins {
    /// `has_names` says that the matrix is known to have names both above and beside it.
    fn find(table: &Table, has_names: bool, context: Context<'_>) -> Result<Self, Fault> {
        let mut rows = table.rows_after_count();
        let first = rows.next().ok_or_else(|| Fault::new(0..0, "the file holds no matrix", SQUARE))??;
        let mut first_cells = vec![first.get(0).to_owned()];
        let mut width = 0;
        for row in rows {
            let row = row?;
            first_cells.push(row.get(0).to_owned());
            width = row.cells.len().max(width);
        }
        let has_words = first.texts().skip(1).any(|cell| entry(cell).is_none());
        let has_row_too_many = width > 1 && first_cells.len() == width + 1 && table.separator == Separator::Blanks;
        let has_header = context.options.header.unwrap_or(has_names || has_words || has_row_too_many);
        let has_cell_too_many = if has_header { width > first.cells.len() } else { width == first_cells.len() + 1 };
        let has_row_names = has_names || has_cell_too_many || first_cells[1..].iter().any(|cell| entry(cell).is_none());
        let has_corner = has_row_names && (first.get(0).is_empty() || !has_cell_too_many);
        let numbers = (context.options.first_index.unwrap_or(0)..).take(first_cells.len());
        let columns = match (has_header, has_row_names) {
            (true, _) => first.texts().skip(usize::from(has_corner)).map(str::to_owned).collect(),
            (false, true) => first_cells,
            (false, false) => numbers.map(|number| number.to_string()).collect(),
        };
        let is_transposed = has_header && has_corner && recognise::rows_are_sources(first.get(0)) == Some(false);
        Ok(Self {
            columns,
            has_row_names,
            is_transposed,
            start: if has_header { first.next } else { first.span.start },
        })
    }
}

pub(in crate::read) fn parse(context: Context<'_>) -> Result<Vec<Listing>, Fault> {
    let options = context.options;
    let mut text = context.text()?.into_owned().into_bytes();
    let skipped = (0..options.skip_lines.min(text.len())).fold(0, |at, _| next_line(&text, at));
    text[..skipped].fill(b'\n');
    let table = Table::new(context.input, text, options.delimiter);
    let has_names = recognise::has_names(&table);
    if options.format.is_none() && !has_names {
        return Err(bare_square(skipped..skipped));
    }
    let margins = Margins::find(&table, has_names, context)?;
    let mut listing = Listing::new(context);
    let columns: Vec<_> = margins.columns.iter().map(|name| listing.declare(name, 0)).collect();
    let mut seen = HashSet::default();
    for row in table.rows_from(margins.start) {
        let row = row?;
        let fault = |text: &str| Err(Fault::new(row.span.clone(), text, SQUARE));
        let from = match columns.get(seen.len()) {
            _ if margins.has_row_names && row.get(0).is_empty() => return fault("this row has no name"),
            _ if margins.has_row_names => listing.node(row.get(0)),
            Some(&node) => node,
            None => return fault("there are more rows than columns"),
        };
        if !seen.insert(from) {
            return fault(&format!("{} has a row already", quoted(row.get(0))));
        }
        listing.mention(from, row.span.start);
        for to in options_in(&row, usize::from(margins.has_row_names), &columns, table.separator)? {
            let (from, to) = if margins.is_transposed { (to, from) } else { (from, to) };
            listing.add_edge(from, to, Edge::at(row.span.start));
        }
    }
    if !margins.has_row_names && seen.len() < columns.len() {
        return Err(Fault::new(margins.start..margins.start, "there are fewer rows than columns", SQUARE));
    }
    Ok(vec![listing])
}

/// The columns in which `row` has a move. Its entries start at the cell `first`.
fn options_in(row: &Row, first: usize, columns: &[Node], separator: Separator) -> Result<Vec<Node>, Fault> {
    let mut cells: Vec<&str> = row.texts().skip(first).collect();
    // A row may be written without spaces, as in `0110`.
    if let [bits] = cells[..]
        && bits.len() == columns.len()
    {
        cells = bits.split_inclusive(|_| true).collect();
    }
    // Empty cells at the end of a row are not counted.
    if cells.len() > columns.len() || (cells.len() < columns.len() && separator == Separator::Blanks) {
        let text = format!("this row has {} for {}", counted(cells.len(), "cell"), counted(columns.len(), "position"));
        return Err(Fault::new(row.span.clone(), text, SQUARE));
    }
    let option = |(cell, &column): (&str, &Node)| match entry(cell) {
        Some(is_move) => is_move.then_some(Ok(column)),
        None => {
            let text = format!("{} is no entry of a matrix", quoted(cell));
            Some(Err(Fault::new(row.span.clone(), text, "write 1 for a move, and 0 for none")))
        }
    };
    cells.into_iter().zip(columns).filter_map(option).collect()
}
