//! JSON that is a table: the orientations of pandas, and lists of lists.

use super::links::Ends;
use super::value::{Fields, Items, Json};
use super::walker::Walker;
use crate::base::error::{Choice, Setting, Suggestion, remedy};
use crate::base::text::quoted;
use crate::read::formats::listing::Undeclared;
use crate::read::formats::square::{bare_square, is_bare_square};
use crate::read::input::Fault;

impl Walker<'_> {
    /// Reads the object if it is a table with a row for each move, and returns whether it is.
    pub(super) fn read_table(&mut self, value: Json<'_>, top: &Fields<'_>) -> Result<bool, Fault> {
        let Some(&(_, first)) = top.0.first() else { return Ok(false) };
        let is_edge = |row: &(_, Json<'_>)| self.end_keys(&row.1.fields()).is_some();
        match (top.get("columns"), top.get("data")) {
            // pandas calls this `split`.
            (Some(columns), Some(rows)) if rows.items().next().is_some_and(Json::is_list) => {
                let names: Vec<_> = columns.items().map(|column| column.name().unwrap_or_default()).collect();
                let mut seen = foldhash::HashSet::default();
                if let Some(name) = names.iter().find(|name| !seen.insert(*name)) {
                    return Err(
                        columns.fault(format!("the column {} occurs twice", quoted(name)), "rename one of the two")
                    );
                }
                for row in rows.items() {
                    self.row(row, Fields(names.iter().cloned().zip(row.items()).collect()))?;
                }
            }
            (_, Some(rows)) if top.get("schema").is_some() => {
                rows.items().try_for_each(|row| self.row(row, row.fields()))?
            }
            _ if self.is_by_columns(top) => self.by_columns(top)?,
            // pandas calls this `index`.
            _ if top.0.iter().all(is_edge) && top.get("graph").is_none() => {
                top.0.iter().try_for_each(|&(_, row)| self.row(row, row.fields()))?;
            }
            _ if top.0.len() > 1 && top.0.iter().all(|(_, row)| is_matrix_row(*row, top)) => {
                // A tree whose moves are all called `left` and `right` looks the same.
                if self.play().asks_for_scores() {
                    return Ok(false);
                }
                let text = "this is an adjacency matrix, whose JSON does not say which way it runs";
                let as_matrix = "save it as CSV, which is read as a matrix, or as a list of edges";
                let remedy = remedy![as_matrix, "; if it is a tree of scores, pass ", Setting::Play.to("scored")];
                return Err(value.fault(text, remedy));
            }
            _ if top.keys().take(2).eq(["0", "1"]) && first.is_object() && self.has_columns_alike(top) => {
                if self.context.options.target_column.is_some() {
                    return Ok(false);
                }
                let by_columns = Suggestion::both(
                    (Setting::SourceColumn, Choice::Number(0)),
                    (Setting::TargetColumn, Choice::Number(1)),
                );
                let by_keys = Setting::TargetColumn.to(Choice::Number(2));
                let remedy =
                    remedy!["for a table by columns, pass ", by_columns, "; for a key to each position, ", by_keys];
                return Err(value.fault("this could be a table without headings, or each position's moves", remedy));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Adds the move of one row. Columns that pandas has only numbered are the source and the target.
    fn row(&mut self, place: Json<'_>, mut fields: Fields<'_>) -> Result<(), Fault> {
        if self.context.options.source_column.is_none() && fields.keys().take(2).eq(["0", "1"]) {
            fields.0[0].0 = "source".into();
            fields.0[1].0 = "target".into();
        }
        self.link_with(place, &fields, &Ends::ByName)
    }

    /// Whether all values are columns of one length, with the same keys if they are objects.
    fn has_columns_alike(&self, top: &Fields<'_>) -> bool {
        let first = top.0[0].1;
        let keys = |column: Json<'_>| column.entries().map(|(key, _)| key.text().to_owned()).collect::<Vec<_>>();
        let len = first.members().count();
        let first_keys = keys(first);
        len > 0 && top.0.iter().all(|&(_, column)| column.members().count() == len && keys(column) == first_keys)
    }

    /// Whether the keys are headings. A game may have positions called `source` and `target` too, but then one is an option.
    fn is_by_columns(&self, top: &Fields<'_>) -> bool {
        let first_row = top.0.iter().take(200).map(|(key, column)| Some((key.clone(), column.members().next()?)));
        let Some(first_row) = first_row.collect::<Option<_>>().map(Fields) else { return false };
        let Some(ends) = self.end_keys(&first_row) else { return false };
        let is_heading = |cell: Json<'_>| cell.string().is_some_and(|cell| top.written(&cell).is_some());
        let lists_a_heading = || ends.iter().filter_map(|key| top.get(key)).flat_map(Json::members).any(is_heading);
        self.has_columns_alike(top) && (self.context.options.source_column.is_some() || !lists_a_heading())
    }

    /// Reads a table in which each key is a heading, with a list or an object of cells.
    fn by_columns(&mut self, top: &Fields<'_>) -> Result<(), Fault> {
        let mut columns: Vec<_> = top.0.iter().map(|(key, column)| (key, column.members())).collect();
        while let Some(row) = columns.iter_mut().map(|(key, cells)| Some(((*key).clone(), cells.next()?))).collect() {
            let row = Fields(row);
            self.row(row.0[0].1, row)?;
        }
        Ok(())
    }

    /// Reads a list of lists, each of which is an edge, a position with its options, or the options of a number.
    pub(super) fn list_of_lists<'v>(&mut self, place: Json<'_>, rows: Items<'v>) -> Result<(), Fault> {
        let is_told = self.context.options.source_column.is_some();
        let numbers = |row: Json<'_>| row.items().map(|cell| cell.text().parse().ok()).collect::<Option<Vec<f64>>>();
        let width = rows.clone().next().map_or(0, |row| row.items().count());
        let square = rows.clone().take(width + 1).map(numbers).collect::<Option<Vec<_>>>();
        if !is_told && square.is_some_and(|square| is_bare_square(&square)) {
            return Err(bare_square(place.span()));
        }
        let pair = |row: Json<'v>| {
            let mut cells = row.items();
            let [Some(name), Some(options), None] = std::array::from_fn(|_| cells.next()) else { return None };
            (name.is_word() && options.is_list()).then_some((name, options))
        };
        if let Some(pairs) = rows.clone().map(pair).collect::<Option<Vec<_>>>() {
            let mut declare = |(name, options)| Ok((self.listing.declare(&self.name(name)?, name.offset()), options));
            let records = pairs.into_iter().map(&mut declare).collect::<Result<Vec<_>, Fault>>()?;
            return self.add_options(records.into_iter());
        }
        // A game without cycles has a position with no options, and no edge is an empty list.
        if !is_told
            && rows.clone().any(|row| row.items().next().is_none())
            && rows.clone().flat_map(Json::items).all(Json::is_number)
        {
            let numbers = (self.context.options.first_index.unwrap_or(0)..).map(|number| number.to_string());
            let records: Vec<_> =
                rows.zip(numbers).map(|(row, id)| (self.listing.declare(&id, row.offset()), row)).collect();
            self.listing.undeclared = Undeclared::Refused;
            return self.add_options(records.into_iter());
        }
        rows.into_iter().try_for_each(|row| self.link(row, &Ends::ByName))
    }
}

/// Whether `row` has a number for each of the keys of `top`, and nothing else.
fn is_matrix_row(row: Json<'_>, top: &Fields<'_>) -> bool {
    row.is_object() && row.members().all(Json::is_number) && row.fields().keys().eq(top.keys())
}
