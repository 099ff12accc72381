//! The flags that choose the rows and the columns of a table of positions.

use std::str::FromStr;

use clap::Args;
use grundy::Error;
use grundy::write::report::{Condition, SortKey, TableColumn, TableOptions};

use crate::args::{TableColumns, count};

#[derive(Args)]
#[command(next_help_heading = "Rows and columns")]
pub struct QueryArgs {
    /// The columns, with commas between them [default: the first three; for JSON, six; scores and players add theirs]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = TableColumns)]
    columns: Vec<TableColumn>,
    /// Keep the rows of which this is true; OP is = != < <= > >=, or ~ for a regular expression
    #[arg(long = "where", value_name = "COLUMN OP VALUE", value_parser = parsed::<Condition>)]
    conditions: Vec<Condition>,
    /// Sort by these columns; a - before one sorts downwards
    #[arg(long, value_name = "LIST", value_delimiter = ',', allow_hyphen_values = true, value_parser = parsed::<SortKey>)]
    sort: Vec<SortKey>,
    /// Keep only the first N rows
    #[arg(long, value_name = "N", value_parser = count)]
    limit: Option<u64>,
}

fn parsed<T: FromStr<Err = Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: Error| error.to_string())
}

impl QueryArgs {
    /// Whether any of the flags but --where is given.
    pub fn shapes_table(&self) -> bool {
        !(self.columns.is_empty() && self.sort.is_empty() && self.limit.is_none())
    }

    pub fn table(&self) -> TableOptions {
        let mut table = TableOptions::default();
        table.columns.clone_from(&self.columns);
        table.selection.conditions.clone_from(&self.conditions);
        table.selection.order.clone_from(&self.sort);
        table.selection.limit = self.limit.map(|limit| usize::try_from(limit).unwrap_or(usize::MAX));
        table
    }
}
