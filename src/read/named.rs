//! Finds the position that a user means, where one position's name is another's label.

use super::doubt::Doubt;
use super::options::ReadOptions;
use super::settle::settle;
use crate::base::error::{Note, Result};
use crate::base::text::{printable, quoted};
use crate::theory::graph::{GameGraph, Position};

/// The position that `text` names or labels, and what the user is told of that.
pub(crate) fn find_position(graph: &GameGraph, text: &str, options: &ReadOptions) -> Result<(Position, Vec<Note>)> {
    let position = graph.find_by_name_or_label(text)?;
    // People see only the labels, and would not know that a name has won over the one that they typed.
    let is_hidden_name = graph.name(position) == text && graph.label(position) != text;
    let other = is_hidden_name.then(|| graph.positions().find(|&at| graph.label(at) == text)).flatten();
    let doubt = other.map(|other| {
        let [typed, shown, labelled] = [text, &graph.shown(position), graph.name(other)].map(quoted);
        let [first, second] = [text, graph.name(other)].map(printable);
        Doubt::of_game(
            format!("{typed} is the name of the position {shown}, but also the label of the one named {labelled}"),
            format!("write @name={first} for the first, or @name={second} for the second"),
        )
    });
    Ok((position, settle(doubt, None, options)?))
}
