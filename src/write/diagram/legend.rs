//! The caption and the legend, as one Graphviz HTML label.

use super::look::Look;
use super::palette::{self, NO_VALUE_FILL, VALUE_FILLS};
use super::{Fill, Style};
use crate::Outcome;
use crate::write::dot_text::html;

pub(super) const OPENING: &str =
    r#"<table border="0" cellborder="0" cellspacing="0" cellpadding="2"><tr><td height="8"></td></tr>"#;

/// What a diagram holds that the legend must explain.
#[derive(Debug, Default)]
pub(super) struct Contents {
    fills: Vec<&'static str>,
    pub(super) has_cut: bool,
    pub(super) has_splits: bool,
}

impl Contents {
    pub(super) fn add_fill(&mut self, fill: Option<&'static str>) {
        self.fills.extend(fill.filter(|fill| !self.fills.contains(fill)));
    }
}

fn cell(text: &str, look: &str) -> String {
    format!(r#"<td{look}><font point-size="10">{text}</font></td>"#)
}

fn swatch(text: &str, fill: &str, border: &str) -> String {
    cell(text, &format!(r#" bgcolor="{fill}" border="{border}""#))
}

/// Cells side by side, as a row of the outer table.
fn strip(cells: &[String]) -> String {
    format!(
        r#"<tr><td><table border="0" cellspacing="4" cellpadding="3"><tr>{}</tr></table></td></tr>"#,
        cells.concat()
    )
}

fn legend_rows(look: &Look<'_>, contents: &Contents) -> String {
    let is_used = |fill: &str| contents.fills.contains(&fill);
    let mut swatches = Vec::new();
    match (look.options.style, look.fill_tells()) {
        (Style::Monochrome, _) => {}
        (_, Fill::Value) => {
            for (value, fill) in VALUE_FILLS.iter().enumerate().filter(|(_, fill)| is_used(fill)) {
                swatches.push(swatch(
                    &format!("g {} {value}", if value + 1 == VALUE_FILLS.len() { "&#8805;" } else { "=" }),
                    fill,
                    "1",
                ));
            }
            swatches.extend(
                is_used(NO_VALUE_FILL).then(|| swatch("&#8734;: no finite value; D: draw", NO_VALUE_FILL, "1")),
            );
        }
        (_, Fill::Outcome) => {
            let meanings = [(Outcome::N, "N: the player to move wins"), (Outcome::Draw, "D: draw")];
            let fills = meanings.into_iter().map(|(outcome, text)| (palette::outcome_fill(outcome), text));
            swatches.extend(fills.filter(|(fill, _)| is_used(fill)).map(|(fill, text)| swatch(text, fill, "1")));
        }
    }
    let lost_fill = [VALUE_FILLS[0], palette::MONOCHROME_FILL]
        .into_iter()
        .find(|fill| is_used(fill) && !(look.solution.is_misere() && look.fill_tells() == Fill::Value));
    let mut keys = Vec::new();
    keys.extend(
        look.shows_outcomes.then(|| swatch("P: the player to move loses", lost_fill.unwrap_or(NO_VALUE_FILL), "2")),
    );
    let arrow = if look.options.style == Style::Monochrome { "heavy arrow:" } else { "&#10132;" };
    keys.push(cell(&format!(r#"<font color="{}"><b>{arrow} winning move</b></font>"#, look.winning_color()), ""));
    let mut notes = Vec::new();
    notes.extend(contents.has_cut.then(|| cell("dashed: has moves that are not drawn", "")));
    notes.extend(contents.has_splits.then(|| cell("hexagon: the sum of its targets", "")));
    [swatches, keys, notes].iter().filter(|cells| !cells.is_empty()).map(|cells| strip(cells)).collect()
}

/// The label, without its angle brackets; `None` if there is nothing to show. `extra` is a table to go on top.
pub(super) fn label(look: &Look<'_>, contents: &Contents, caption: &[String], extra: Option<&str>) -> Option<String> {
    let mut rows = extra.map_or_else(String::new, |table| format!("<tr><td>{table}</td></tr>"));
    if !look.options.no_caption {
        rows.extend(
            caption
                .iter()
                .map(|line| format!(r#"<tr><td><font point-size="13">{}</font></td></tr>"#, html(&clipped(line)))),
        );
    }
    if !look.options.no_legend {
        rows += &legend_rows(look, contents);
    }
    let is_shown = !rows.is_empty() && look.options.style != Style::Attributes && look.id_prefix.is_none();
    is_shown.then(|| format!("{OPENING}{rows}</table>"))
}

/// Keeps a caption with a very long name from widening the picture without end.
fn clipped(line: &str) -> String {
    let characters: Vec<char> = line.chars().collect();
    match characters.len() {
        ..=140 => line.to_owned(),
        count => characters[..60].iter().chain(&['…']).chain(&characters[count - 60..]).collect(),
    }
}

/// The verdict for the start, if there is one.
pub(super) fn caption(look: &Look<'_>) -> Vec<String> {
    let rule = look.solution.graph().recipe().map(str::to_owned);
    rule.into_iter().chain(look.start.map(|start| crate::write::report::headline(look.solution, start))).collect()
}
