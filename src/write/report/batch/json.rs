//! One row of a batch as a line of JSON.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::answer::Answer;
use super::{BatchSummary, GraphRow, alternatives, describe};
use crate::base::words::Words;
use crate::write::report::SCHEMA;
use crate::write::report::cell::Cell;
use crate::write::report::column::Column;

/// The fields that say which graph a row is about.
#[derive(Serialize)]
pub(super) struct GraphJson<'a> {
    pub(super) schema: u8,
    pub(super) file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) graph: Option<usize>,
}

/// A whole row. Its fields depend on the summary's columns, so they are written one by one.
pub(super) struct RowJson<'a>(pub(super) &'a BatchSummary, pub(super) GraphRow<'a>);

impl Serialize for RowJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(summary, GraphRow { file, graph, graph6, result, warnings }) = self;
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("schema", &SCHEMA)?;
        fields.serialize_entry("file", file)?;
        if let Some(graph) = graph {
            fields.serialize_entry("graph", graph)?;
        }
        match result {
            Ok(answer) => {
                fields.serialize_entry("status", "ok")?;
                answer_fields(summary, answer, &mut fields)?;
            }
            Err(error) => {
                fields.serialize_entry("status", "error")?;
                fields.serialize_entry("error", &describe(error))?;
                if let Some(help) = error.message().help() {
                    fields.serialize_entry("help", &help)?;
                }
                if let lines @ [_, ..] = &alternatives(error)[..] {
                    fields.serialize_entry("help_lines", lines)?;
                }
            }
        }
        if let Some(graph6) = graph6 {
            fields.serialize_entry("graph6", graph6)?;
        }
        if !warnings.is_empty() {
            fields.serialize_entry("warnings", warnings)?;
        }
        fields.end()
    }
}

fn answer_fields<M: SerializeMap>(summary: &BatchSummary, answer: &Answer, fields: &mut M) -> Result<(), M::Error> {
    for (key, size) in summary.sizes.iter().zip(answer.sizes()) {
        fields.serialize_entry(key, &size)?;
    }
    fields.serialize_entry("start", &answer.start())?;
    for &column in &summary.columns {
        answer.cell(column).serialize_as(column.word(), fields)?;
    }
    match answer.cell(Column::ScoreIfSecondMoves) {
        Cell::Missing => Ok(()),
        score => fields.serialize_entry(Column::ScoreIfSecondMoves.word(), &score),
    }
}
