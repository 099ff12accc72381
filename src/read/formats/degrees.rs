//! A format of programming contests: the number of positions, and then for each a row `d v1 … vd` of its `d` options.

use super::listing::{Context, Edge, Listing};
use super::rows::no_such_position;
use crate::base::error::{Choice, Setting, remedy};
use crate::base::text::{counted, quoted};
use crate::read::doubt::{Doubt, Readings};
use crate::read::input::{Fault, filled_lines, next_line};

/// The options of one position, and the offset of its row.
type Row = (usize, Vec<u64>);

fn numbers((offset, line): (usize, &[u8])) -> Result<Row, Fault> {
    let number = |word: &str| {
        let text = || format!("expected a number, but found {}", quoted(word));
        word.parse().map_err(|_| Fault::new(offset..offset + line.len(), text(), "correct it, or name another format"))
    };
    Ok((offset, String::from_utf8_lossy(line).split_whitespace().map(number).collect::<Result<_, _>>()?))
}

/// The row of each position, and the offset of any text after those.
fn rows(text: &[u8], skip_lines: usize) -> Result<(Vec<Row>, Option<usize>), Fault> {
    let start = (0..skip_lines.min(text.len())).fold(0, |at, _| next_line(text, at));
    let mut lines = filled_lines(text).filter(|(at, line)| *at >= start && !line.starts_with(b"#"));
    let (at, first) = lines.next().map(numbers).transpose()?.unwrap_or_default();
    let [count] = first[..] else {
        return Err(Fault::at(at, "expected the number of positions, alone on its line", "add that line"));
    };
    let row = |line| match numbers(line)? {
        (at, row) if row.first().is_some_and(|&degree| degree == row.len() as u64 - 1) => Ok((at, row[1..].to_vec())),
        (at, _) => {
            let text = "this row does not start with the number of options that follow";
            Err(Fault::at(at, text, "write `2 5 7` for moves to 5 and 7, and `0` for none"))
        }
    };
    let rows: Vec<Row> = lines.by_ref().take(count as usize).map(row).collect::<Result<_, _>>()?;
    if (rows.len() as u64) < count {
        let text = format!("this line promises {}, but the file has {}", counted(count as usize, "row"), rows.len());
        return Err(Fault::at(at, text, "write `0` for each position with no moves"));
    }
    Ok((rows, lines.next().map(|(at, _)| at)))
}

/// Whether `text` has the form of this format, with some move in it.
pub(super) fn fits(text: &[u8]) -> bool {
    rows(text, 0).is_ok_and(|(rows, _)| {
        let mut options = rows.iter().flat_map(|(_, options)| options).peekable();
        options.peek().is_some() && options.all(|&option| option <= rows.len() as u64)
    })
}

/// The number of the first position, if the moves tell it. Under the wrong one, some position would be missing or have
/// a move to itself.
fn first_index(rows: &[Row]) -> Option<u64> {
    let has = |number: u64| rows.iter().any(|(_, options)| options.contains(&number));
    let has_loop = |first: u64| rows.iter().zip(first..).any(|((_, options), own)| options.contains(&own));
    match [has(0), has(rows.len() as u64), has_loop(0), has_loop(1)] {
        [true, ..] | [false, false, false, true] => Some(0),
        [_, true, ..] | [_, _, true, false] => Some(1),
        _ => None,
    }
}

pub(super) fn parse(context: Context<'_>) -> Result<Vec<Listing>, Fault> {
    let text = context.text()?;
    let (rows, rest) = rows(text.as_bytes(), context.options.skip_lines)?;
    let mut listing = Listing::new(context);
    let known = context.options.first_index.or_else(|| first_index(&rows));
    let first = known.unwrap_or(0);
    let nodes: Vec<_> = (first..).take(rows.len()).map(|number| listing.declare(&number.to_string(), 0)).collect();
    for ((at, options), &from) in rows.iter().zip(&nodes) {
        for option in options {
            let Some(&to) = option.checked_sub(first).and_then(|index| nodes.get(index as usize)) else {
                let text = no_such_position(&option.to_string(), first, nodes.len() as u64);
                let remedy = remedy!["correct it, or give the first number with ", Setting::FirstIndex];
                return Err(Fault::at(*at, text, remedy));
            };
            listing.add_edge(from, to, Edge::at(*at));
        }
    }
    // The other numbering would be another game, not just other names.
    if known.is_none() && rows.iter().any(|(_, options)| !options.is_empty()) {
        let readings = Readings::Named(Setting::FirstIndex, [0, 1].map(Choice::Number));
        listing.report(Doubt::new(0..0, "the positions could be numbered from 0, or from 1", readings));
    }
    if let Some(at) = rest {
        let advice = "if they are positions, raise the count on the first line";
        if could_be_rows(&text.as_bytes()[at..]) {
            listing.report(Doubt::at(
                at,
                "the lines from here on could be more positions, or no part of the game",
                advice,
            ));
        } else {
            listing.report(context.input.note(Fault::at(at, "the lines from here on are not read", advice)));
        }
    }
    Ok(vec![listing])
}

/// Whether the lines after the last row could be rows too. A contest's queries have the same form, but a `0` closes them.
fn could_be_rows(rest: &[u8]) -> bool {
    let is_row = |row: &[u64]| row.first() == Some(&(row.len() as u64).saturating_sub(1));
    match filled_lines(rest).map(numbers).collect::<Result<Vec<_>, _>>().as_deref() {
        Ok([(_, query), .., (_, last)]) if query.len() > 1 && *last == [0] => false,
        Ok(rows) => rows.iter().all(|(_, row)| is_row(row)),
        Err(_) => false,
    }
}
