//! Decides how a table is laid out: its separator, titles, header and columns.
//!
//! All of it is decided from the first rows, so that the rest can be read in pieces. What the user has set wins over
//! every guess.

use foldhash::HashSet;

use super::attributes::{AttributeColumn, columns_under, with_claims};
use super::cells::CellReading;
use super::csv::Csv;
use super::cursor::RowCursor;
use super::header::{Columns, find_header, heads_lists, heads_parents, heads_positions};
use super::separator::{self, Sample};
use super::signs::Separator;
use super::split::{Row, RowError};
use super::stated;
use crate::base::error::{Setting, remedy};
use crate::base::text::{counted, listed, quoted, word};
use crate::read::doubt::{Doubt, Readings, Remark};
use crate::read::format::Format;
use crate::read::formats::likeness::Shapes;
use crate::read::game::{Clauses, undirected};
use crate::read::input::{Fault, Input, Window};
use crate::read::notation::keys::is_column_of_claims;
use crate::read::{ReadOptions, Source};

/// The first line of an edge list that this crate wrote, for which nothing needs guessing.
pub(crate) const SIGNATURE: &str = "# grundy edge list";

/// How the rows of one file are to be read.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) separator: Separator,
    /// `None` if each row is a position and all its options.
    pub(super) columns: Option<Columns>,
    pub(super) header: Option<Row>,
    /// The further columns that are wanted.
    pub(super) attributes: Vec<AttributeColumn>,
    /// What the columns, and the comments above the data, state about how the game is played.
    pub(super) stated: Clauses,
    /// Whether the headings are spelled like the names below, or do not say which of several columns hold the move.
    pub(super) header_is_doubtful: bool,
    /// How many cells a row may have before the reader wonders, if a header says so.
    pub(super) width: Option<usize>,
    /// How the rows under a header are split, if they have one character between their cells.
    pub(super) csv: Option<Csv>,
    /// The first row of data.
    pub(super) first_row: Option<Row>,
    /// The line `N M` of the counted format.
    pub(super) counts: Option<Row>,
    /// The offset of the first row after any titles and header.
    pub(super) data_start: usize,
    /// Whether the user, or the signature, has said what the columns are.
    pub(super) is_settled: bool,
    /// Whether this crate wrote the file.
    pub(super) is_signed: bool,
    /// Whether the header calls the sources parents, so that a row without one gives a root.
    pub(super) has_parents: bool,
    /// Whether each row is about its target, as under the header `id,parent`.
    pub(super) has_row_per_position: bool,
    /// Whether the heading of the targets promises several in a cell.
    pub(super) heads_lists: bool,
    /// This alone is decided from all the rows.
    pub(super) cells: CellReading,
}

impl Layout {
    pub(super) fn detect(source: &Source, format: Format, remarks: &mut Vec<Remark>) -> Result<Self, RowError> {
        let input = source.input();
        let options = source.options();
        let mut start = source.start()?;
        let mut window = Window::open(input, start)?;
        let is_signed = *input.slice(0..SIGNATURE.len())? == *SIGNATURE.as_bytes();
        let mut given = is_signed.then_some(b' ');
        // This is Excel's way of naming the separator.
        let first_line = start..window.line_end(start)?;
        if let [b's', b'e', b'p', b'=', delimiter] | [b'"', b's', b'e', b'p', b'=', delimiter, b'"'] =
            *window.get(first_line)
        {
            given = Some(delimiter).filter(u8::is_ascii);
            start = window.next_line(start)?;
        }
        if let Some(delimiter) = options.delimiter {
            given = Some(if delimiter.is_ascii() { delimiter as u8 } else { b'"' });
        }
        let sample = match given {
            Some(b'"' | b'\r' | b'\n') => {
                let remedy = "give one ASCII character other than a quote";
                return Err(Fault::new(0..0, "the delimiter cannot be used", remedy).into());
            }
            Some(b' ') => Sample::take(input, start, Separator::Blanks)?,
            Some(delimiter) => Sample::take(input, start, Separator::Char(delimiter))?,
            None => separator::choose(input, start, format, remarks)?,
        };
        if let Some(RowError::NotUtf8) = sample.error {
            return Err(RowError::NotUtf8);
        }
        let names_columns =
            options.source_column.is_some() || options.target_column.is_some() || options.label_column.is_some();
        let mut layout = Self {
            separator: sample.separator,
            columns: (format != Format::Adjacency && sample.separator.has_columns()).then_some(Columns::FIRST_TWO),
            header: None,
            attributes: Vec::new(),
            stated: Clauses::default(),
            header_is_doubtful: false,
            width: None,
            csv: None,
            first_row: sample.rows.first().cloned(),
            counts: None,
            data_start: start,
            is_settled: is_signed || names_columns || options.format.is_some(),
            is_signed,
            has_parents: false,
            has_row_per_position: false,
            heads_lists: false,
            cells: CellReading::default(),
        };
        if format == Format::Counted {
            layout.counts = layout.first_row.take();
            layout.data_start = layout.counts.as_ref().map_or(start, |row| row.next);
        } else if !is_signed && let Some(index) = header_row(&sample, options) {
            layout.take_header(source, &sample.rows, index, remarks);
            if let (Separator::Char(delimiter), Some(width), Some(_)) = (layout.separator, layout.width, layout.columns)
            {
                let head = input.slice(layout.data_start..layout.data_start + (1 << 16))?;
                layout.csv = Some(Csv::survey(&head, delimiter, width));
            }
        }
        layout.apply_column_options(options, &sample.rows)?;
        layout.guess_third_column(options, &sample.rows)?;
        layout.read_end_headings(options, &sample.rows);
        if let (Some(header), Some(columns), Some(width)) = (&layout.header, layout.columns, layout.width) {
            let shift = width - header.cells.len();
            layout.attributes = columns_under(header, shift, columns, layout.has_row_per_position, options.wanted());
            let data = &sample.rows[sample.rows.partition_point(|row| row.span.start < layout.data_start)..];
            if options.has_claims {
                layout.attributes = with_claims(layout.attributes, header, shift, columns.target, data);
            }
            let (clauses, used) = stated::in_columns(header, shift, columns, data);
            layout.attributes.retain(|attribute| !used.contains(&attribute.column));
            layout.stated = clauses;
        }
        layout.stated.absorb(stated::in_comments(input, start..layout.data_start, layout.separator)?);
        Ok(layout)
    }

    /// Whether the header starts as that of the CSV that this crate writes.
    pub(super) fn has_export_header(&self) -> bool {
        self.separator == Separator::Char(b',')
            && self.header.as_ref().is_some_and(|header| header.texts().take(2).eq(["source", "target"]))
    }

    /// A cursor for the rows from `start` on.
    pub(super) fn cursor<'a>(&self, input: &'a Input, start: usize) -> crate::base::error::Result<RowCursor<'a>> {
        let mut cursor = RowCursor::new(input, start, self.separator)?;
        cursor.csv = self.csv;
        Ok(cursor)
    }

    /// Takes `rows[index]` for the header, and any rows above it for titles.
    fn take_header(&mut self, source: &Source, rows: &[Row], index: usize, remarks: &mut Vec<Remark>) {
        let header = &rows[index];
        let data = &rows[index + 1..];
        let shapes = Shapes::of(data.iter().flat_map(|row| row.texts()));
        let is_in_data = |cell: &str| data.iter().any(|row| row.texts().any(|other| other == cell));
        let could_be_move = |row: &&Row| {
            row.cells.len() == header.cells.len()
                && (row.texts().any(is_in_data) || row.texts().all(|cell| shapes.fit_closely(cell)))
        };
        if let Some(row) = rows[..index].iter().find(could_be_move) {
            let text = "this row could be a title above the header, or a move";
            let readings =
                [(true.into(), "to skip all rows above the header"), (false.into(), "if every row is a move")];
            remarks.push(Doubt::new(row.span.clone(), text, Readings::Explained(Setting::Header, readings)).into());
        } else if index > 0 {
            let verb = if index == 1 { "is" } else { "are" };
            let text = format!("{} above the header {verb} not read", counted(index, "row"));
            let remedy = remedy!["if there are moves among them, pass ", Setting::Header.to(false)];
            remarks.push(source.input().note(Fault::new(rows[0].span.clone(), text, remedy)).into());
        }
        // R numbers the rows in a column that has no heading: in quotes when it writes them, and bare when it prints them.
        let before_header = source.input().slice(header.cells[0].offset.saturating_sub(1)..header.cells[0].offset);
        let is_indented = self.separator == Separator::Blanks && before_header.is_ok_and(|before| *before == *b" ");
        let is_numbered = |(row, number): (&Row, usize)| {
            let is_printed = |found| found == number && is_indented;
            let is_its_number = |found| if row.cells[0].is_quoted { found >= number } else { is_printed(found) };
            row.cells.len() == header.cells.len() + 1 && row.get(0).parse::<usize>().is_ok_and(is_its_number)
        };
        let shift = usize::from(!data.is_empty() && data.iter().zip(1..).all(is_numbered));
        let named = Columns::named_by(header);
        let unnamed = Columns::FIRST_TWO.shifted(usize::from(has_index_column(header)));
        if let Some(columns) = &mut self.columns {
            *columns = named.map_or(unnamed, |(columns, _)| columns).shifted(shift);
        }
        self.header_is_doubtful = match named {
            None if has_index_column(header) => header.cells.len() > 3,
            _ if has_index_column(header) => false,
            Some((_, is_sure)) => !is_sure && header.texts().take(2).all(|heading| shapes.fit_closely(heading)),
            None => header.cells.len() > 2,
        };
        self.width = Some(header.cells.len() + shift);
        self.data_start = header.next;
        self.header = Some(header.clone());
        self.first_row = data.first().cloned();
    }

    /// Applies the columns that the user has named.
    fn apply_column_options(&mut self, options: &ReadOptions, rows: &[Row]) -> Result<(), Fault> {
        let Some(columns) = &mut self.columns else { return Ok(()) };
        let header = self.header.as_ref();
        let data_start = self.data_start;
        let shift = header.zip(self.width).map_or(0, |(header, width)| width - header.cells.len());
        let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let find = |wanted: &String| {
            let is_wanted = |cell: &str| !cell.is_empty() && word(cell) == word(wanted);
            let column = match wanted.parse::<usize>() {
                Ok(number) => number.checked_sub(1).filter(|&column| column < widest),
                Err(_) => header.and_then(|header| Some(header.texts().position(is_wanted)? + shift)),
            };
            column.ok_or_else(|| {
                let row = header.or(rows.first());
                let headings = listed(row.into_iter().flat_map(Row::texts).map(quoted), 10);
                let help = format!("give a number from 1 to {widest}, or a heading: {headings}");
                let span = row.map_or(0..0, |row| row.span.clone());
                Fault::new(span, format!("there is no column {}", quoted(wanted)), help)
            })
        };
        let source = options.source_column.as_ref().map(find).transpose()?;
        let target = options.target_column.as_ref().map(find).transpose()?;
        let label = options.label_column.as_ref().map(find).transpose()?;
        let usual = *columns;
        columns.source = source.unwrap_or(if target == Some(usual.source) { usual.target } else { usual.source });
        columns.target = target.unwrap_or(if source == Some(usual.target) { usual.source } else { usual.target });
        columns.label = label.or(usual.label.filter(|label| ![columns.source, columns.target].contains(label)));
        // A column that the user has given another use says nothing of direction.
        let is_named = |heading: &str| options.play.keys().into_iter().flatten().any(|key| word(heading) == word(key));
        let is_result = |column: usize| header.is_some_and(|header| is_named(header.get(column - shift)));
        let used = [Some(columns.source), Some(columns.target), columns.label];
        let holds_claims = |column: usize| {
            options.has_claims
                && is_column_of_claims(
                    "",
                    rows.iter().filter(|row| row.span.start >= data_start).map(|row| row.get(column)),
                )
        };
        columns
            .edge_type
            .take_if(|column| used.contains(&Some(*column)) || is_result(*column) || holds_claims(*column));
        if columns.source == columns.target {
            let remedy = remedy!["give ", Setting::SourceColumn, " and ", Setting::TargetColumn, " different columns"];
            return Err(Fault::new(0..0, "the source and the target are the same column", remedy));
        }
        Ok(())
    }

    /// Notes what the headings of the source and the target say of the rows.
    fn read_end_headings(&mut self, options: &ReadOptions, rows: &[Row]) {
        let (Some(header), Some(width)) = (&self.header, self.width) else { return };
        let shift = width - header.cells.len();
        let heading = |column: usize| column.checked_sub(shift).map_or("", |column| header.get(column));
        let ends = self.columns.unwrap_or(Columns::FIRST_TWO);
        self.heads_lists = heads_lists(heading(ends.target));
        let Some(columns) = &mut self.columns else { return };
        self.has_parents = heads_parents(heading(ends.source));
        self.has_row_per_position = self.has_parents && heads_positions(heading(ends.target));
        // Under `id,name,parent` or `id,name,options`, the last column may refer to either of the others.
        let referred_to = |referring: usize, usual: usize| {
            let items = || rows.iter().flat_map(|row| row.get(referring).split([',', ';', '|', ' ', '[', ']', '\'']));
            let mentioned: HashSet<&str> = items().chain(rows.iter().map(|row| row.get(referring))).collect();
            let mentions = |column| {
                rows.iter().map(move |row| row.get(column)).filter(|cell| !cell.is_empty() && mentioned.contains(cell))
            };
            let candidates = (0..width).filter(|&column| heads_positions(heading(column)));
            candidates.max_by_key(|&column| (mentions(column).count(), column == usual)).unwrap_or(usual)
        };
        if self.heads_lists && heads_positions(heading(ends.source)) && options.source_column.is_none() {
            columns.source = referred_to(ends.target, ends.source);
            columns.label.take_if(|label| *label == columns.source);
        }
        if !self.has_row_per_position {
            return;
        } else if options.target_column.is_none() {
            columns.target = referred_to(ends.source, ends.target);
        }
        if options.label_column.is_none() {
            columns.label.take_if(|column| ["label", "name"].contains(&&*word(heading(*column))));
        }
    }

    /// Guesses what a third cell is, in a table with no header: the target after a word for an arrow, or a label.
    fn guess_third_column(&mut self, options: &ReadOptions, rows: &[Row]) -> Result<(), Fault> {
        let Some(columns) = &mut self.columns else { return Ok(()) };
        // The rows may be like `a to b`, `a > b` or `a - b`.
        let mut split_rows = rows.iter().filter(|row| row.cells.len() > 1).peekable();
        if let Some(&first) = split_rows.peek()
            && ["to", ">", "-"].contains(&first.get(1))
            && !first.cells[1].is_quoted
            && !self.is_settled
            && self.separator == Separator::Blanks
            && self.header.is_none()
            && split_rows.all(|row| row.cells.len() == 3 && row.width() == 3 && row.get(1) == first.get(1))
        {
            if first.get(1) == "-" && options.conventions().direction_is_open() {
                return Err(undirected(first.span.clone(), "this edge"));
            }
            columns.target = 2;
            self.is_settled = true;
        }
        let names_moves = |row: &Row| {
            row.width() == 3 && row.get(2).contains(char::is_alphabetic) && row.get(2).parse::<f64>().is_err()
        };
        let mut long_rows = rows.iter().filter(|row| row.width() > 2).peekable();
        if self.header.is_none()
            && *columns == Columns::FIRST_TWO
            && long_rows.peek().is_some()
            && long_rows.all(names_moves)
        {
            columns.label = Some(2);
        }
        Ok(())
    }
}

/// pandas and R write the row numbers first, under an empty heading.
fn has_index_column(row: &Row) -> bool {
    row.cells.len() > 2 && row.get(0).is_empty() && row.texts().skip(1).all(|cell| !cell.is_empty())
}

/// The index of the row of `sample` that is its header, if one is.
fn header_row(sample: &Sample, options: &ReadOptions) -> Option<usize> {
    let rows = &sample.rows;
    let first_split = rows.iter().position(|row| row.cells.len() > 1);
    let headings: Vec<String> = [&options.source_column, &options.target_column, &options.label_column]
        .into_iter()
        .flatten()
        .filter(|wanted| wanted.parse::<usize>().is_err())
        .map(|wanted| word(wanted))
        .collect();
    if options.header == Some(false) {
        return None;
    } else if !headings.is_empty() {
        let has_headings = |row: &Row| headings.iter().all(|heading| row.texts().any(|cell| word(cell) == *heading));
        return rows.iter().position(has_headings).or(first_split);
    } else if options.header == Some(true) {
        return find_header(rows).or(first_split);
    } else if !sample.separator.has_columns() {
        return None;
    }
    let recurs = |index: usize| {
        let mut others = rows[index + 1..].iter().filter(|row| !row.texts().eq(rows[index].texts()));
        others.any(|row| row.texts().any(|cell| rows[index].texts().any(|heading| cell == heading)))
    };
    let is_number = |cell: &str| cell.parse::<f64>().is_ok();
    let is_header = |&index: &usize| match Columns::named_by(&rows[index]) {
        // With `source` and `target` among the names below, only a spreadsheet's first row is still a header.
        Some((_, true)) => !recurs(index) || (index == 0 && sample.separator != Separator::Blanks),
        _ => index + 1 < rows.len() && !recurs(index),
    };
    let is_unworded_header = |&index: &usize| {
        let row = &rows[index];
        let data = &rows[index + 1..];
        let numbers_below = data.len() > 1 && data.iter().all(|row| row.texts().take(2).all(is_number));
        (has_index_column(row) && data.first().is_some_and(|row| is_number(row.get(0))))
            || (numbers_below && !row.texts().any(is_number))
    };
    find_header(rows).filter(is_header).or_else(|| first_split.filter(is_unworded_header))
}
