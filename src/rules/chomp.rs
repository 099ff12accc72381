//! Chomp: bite off a square, with all below it and to its right. The top left square is poisoned and stays.

use super::{Entry, Kind, Refusal, joined, numbers, require_within};
use crate::GameGraph;
use crate::graph::{Blueprint, explore};

pub(super) const ENTRY: Entry = Entry {
    name: "chomp",
    form: "chomp@3x4 for 3 rows of 4, or the lengths of the rows from the longest down, as in chomp@4,2,1",
    parse: |parameters| parameters.is_none().then_some(Kind::Board(build)),
};

/// Games with more positions, or squares, are too large to draw.
const MOST_FIGURES: usize = 5_000;
const MOST_DRAWN_SQUARES: u64 = 200;

fn build(position: &str, cap: usize, mut plan: Blueprint) -> Result<GameGraph, Refusal> {
    let start = match numbers(position, &['x', 'X', '×']).as_deref() {
        Some(&[height, width]) if height > 0 && width > 0 => {
            require_within(cap, u128::from(height) * u128::from(width), 0)?;
            // The boards are the paths across the rectangle, less the empty one.
            let paths = (1..=u128::from(height.min(width)))
                .try_fold(1u128, |paths, i| Some(paths.checked_mul(u128::from(height.max(width)) + i)? / i));
            let boards = paths.map_or(u128::MAX, |paths| paths - 1);
            require_within(cap, boards, boards.saturating_mul(u128::from(height * width) - 1) / 2)?;
            vec![width; height as usize]
        }
        _ => numbers(position, &[','])
            .filter(|rows| rows[0] > 0 && rows.is_sorted_by(|a, b| a >= b))
            .ok_or(Refusal::Malformed)?,
    };
    let width = start[0];
    let explored = explore([start], cap, |rows, found| {
        for (row, &length) in rows.iter().enumerate() {
            for column in u64::from(row == 0)..length {
                let bitten = rows
                    .iter()
                    .enumerate()
                    .map(|(index, &length)| if index < row { length } else { length.min(column) });
                found.charge(rows.len())?;
                found.add(bitten.collect(), &format!("bite {},{}", row + 1, column + 1))?;
            }
        }
        Ok(())
    })?;
    if explored.states.len() <= MOST_FIGURES && width * explored.states[0].len() as u64 <= MOST_DRAWN_SQUARES {
        plan.figures = explored.states.iter().map(|rows| figure(rows, width)).collect();
    }
    Ok(explored.build(plan, |rows| joined(rows, ","))?)
}

/// The board as a Graphviz table, of the same size for every position.
fn figure(rows: &[u64], width: u64) -> String {
    let cell = |row: usize, column: u64| match (row, column) {
        (0, 0) => r##"<td width="9" height="9" bgcolor="#222222"></td>"##,
        _ if column < rows[row] => r##"<td width="9" height="9" bgcolor="#b08968"></td>"##,
        _ => r#"<td width="9" height="9"></td>"#,
    };
    let rows: String = (0..rows.len())
        .map(|row| format!("<tr>{}</tr>", (0..width).map(|column| cell(row, column)).collect::<String>()))
        .collect();
    format!(r#"<table border="0" cellspacing="1" cellpadding="0" bgcolor="white">{rows}</table>"#)
}
