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
    cell(text, &format!(r#" bgcolor="{fill}" color="black" border="{border}""#))
}

/// Cells side by side, as a row of the outer table. The empty ones take up some of any spare width.
fn strip(cells: &[String]) -> String {
    format!(
        r#"<tr><td><table border="0" cellspacing="3" cellpadding="3"><tr><td></td>{}<td></td></tr></table></td></tr>"#,
        cells.concat()
    )
}

fn legend_rows(look: &Look<'_>, contents: &Contents) -> String {
    let is_used = |fill: &str| contents.fills.contains(&fill);
    let by_value = look.options.style != Style::Monochrome && look.fill_tells() == Fill::Value;
    // Under normal play, the P-positions are those of value 0, and one swatch tells both.
    let zero_is_lost = by_value && look.shows_outcomes && !look.solution.is_misere() && is_used(VALUE_FILLS[0]);
    let mut keys = Vec::new();
    if look.shows_outcomes {
        let fill = [VALUE_FILLS[0], palette::MONOCHROME_FILL]
            .into_iter()
            .find(|fill| is_used(fill) && (zero_is_lost || !by_value));
        let text = if zero_is_lost { "g = 0: the player to move loses" } else { "P: the player to move loses" };
        keys.push(swatch(text, fill.unwrap_or(NO_VALUE_FILL), "2"));
    }
    if by_value {
        for (value, fill) in VALUE_FILLS.iter().enumerate().skip(zero_is_lost.into()).filter(|(_, fill)| is_used(fill))
        {
            keys.push(swatch(
                &format!("g {} {value}", if value + 1 == VALUE_FILLS.len() { "&#8805;" } else { "=" }),
                fill,
                "1",
            ));
        }
        keys.extend(is_used(NO_VALUE_FILL).then(|| swatch("&#8734;: no finite value", NO_VALUE_FILL, "1")));
    } else if look.options.style != Style::Monochrome {
        let meanings = [(Outcome::N, "N: wins"), (Outcome::Draw, "D: draws")]
            .map(|(outcome, text)| (palette::outcome_fill(outcome), text));
        keys.extend(meanings.into_iter().filter(|(fill, _)| is_used(fill)).map(|(fill, text)| swatch(text, fill, "1")));
    }
    let arrow = if look.options.style == Style::Monochrome { "heavy arrow:" } else { "&#10132;" };
    let mut notes = vec![format!(r#"<font color="{}"><b>{arrow} winning move</b></font>"#, look.winning_color())];
    let remarks = [
        (by_value && is_used(NO_VALUE_FILL) && look.shows_outcomes, "N: won; D: drawn"),
        (look.solution.is_misere(), "g: the normal-play value"),
        (contents.has_cut, "dashed: has more moves"),
        (contents.has_splits, "hexagon: a sum of its targets"),
    ];
    notes.extend(remarks.into_iter().filter(|&(applies, _)| applies).map(|(_, remark)| remark.to_owned()));
    let swatches = if keys.is_empty() { String::new() } else { strip(&keys) };
    format!("{swatches}<tr>{}</tr>", cell(&notes.join(" &#160; &#160; "), ""))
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
