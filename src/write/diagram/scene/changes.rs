//! Marks on the figure of a game what an edit has changed. No mark is only a colour, so each reads in any style.

use foldhash::{HashMap, HashSet};

use super::panel::{Arrangement, Edge, Panel, Presence};
use crate::base::text::{listed, printable};
use crate::read::dot::quote;
use crate::theory::compare::Difference;
use crate::theory::graph::Position;
use crate::theory::value::Value;
use crate::write::diagram::options::Style;
use crate::write::diagram::{house_style, palette};

impl Difference {
    /// The line under the value of a position of the new game, if it is new or has changed.
    pub(super) fn remark_on(&self, now: Position) -> Option<String> {
        let Some(before) = self.graph.in_old[now.index()] else { return Some("new".to_owned()) };
        let value = self.old.value(before);
        let outcome = self.old.outcome(before);
        match value {
            _ if value == self.new.value(now) && outcome == self.new.outcome(now) => None,
            Value::Undefined(_) => Some(format!("was {outcome}")),
            _ if self.old.is_misere() => Some(format!("was {value:#} {outcome}")),
            _ => Some(format!("was {value:#}")),
        }
    }

    /// The lines of the caption: what the figure has no place for, and whether the winner changed.
    pub(super) fn caption(&self) -> Vec<String> {
        let removed =
            self.graph.removed_positions.iter().map(|&at| printable(&self.old.graph().shown(at)).into_owned());
        let removed = Some(listed(removed, 6)).filter(|names| !names.is_empty());
        let winner = self.has_other_winner().map(|_| self.winner_in_words().to_owned());
        removed.map(|names| format!("Removed, with their moves: {names}.")).into_iter().chain(winner).collect()
    }
}

impl Panel {
    /// Labels the moves that are new, and adds those that were removed from between positions that remain.
    /// Returns what the caption must say about that.
    pub(super) fn show_changed_moves(&mut self, difference: &Difference, style: Style) -> Option<&'static str> {
        // The moves of a line or a grid lie too close together for words.
        let has_words = !matches!(self.arrangement, Arrangement::Line(_) | Arrangement::Grid(_));
        let graph = &difference.graph;
        let color = palette::change_color(style);
        let added: HashSet<_> = graph.added_moves.iter().map(|&ends| <(_, _)>::from(ends)).collect();
        for edge in self.edges.iter_mut().filter(|edge| edge.moves.iter().any(|step| added.contains(step))) {
            let own = edge.attributes.attributes().get("label").map(|label| label.plain_text());
            let is_hidden = edge.attributes.attributes().value("fontcolor") == Some(b"transparent");
            let own = own.filter(|own| !own.is_empty() && !is_hidden);
            let label = own.map_or_else(|| "new".to_owned(), |own| format!("{own} (new)"));
            let label = quote::label(&label);
            let in_words = [("label", &*label), ("fontcolor", color), ("fontsize", "10")];
            let look = if has_words { &in_words[..] } else { &[("style", "dashed")] };
            edge.attributes.apply(&look.iter().copied().chain([("color", color)]).collect());
            edge.presence = Presence::Drawn;
        }
        // A tree repeats its positions, so a removed move has no one place there.
        if matches!(self.arrangement, Arrangement::Tree) {
            return None;
        }
        let nodes: HashMap<_, _> =
            self.nodes.iter().zip(0..).filter_map(|(node, index)| Some((node.position?, index))).collect();
        for ends in &graph.removed_moves {
            if let [Some(tail), Some(head)] = ends.map(|end| nodes.get(&graph.in_new[end.index()]?).copied()) {
                let mut attributes = house_style::edge_defaults();
                attributes.apply(&[("style", "dotted"), ("color", color), ("game", "false")].into_iter().collect());
                if has_words {
                    attributes.apply(&[("label", "removed"), ("fontcolor", color)].into_iter().collect());
                }
                self.edges.push(Edge { tail, head, attributes, ..Edge::default() });
            }
        }
        (!has_words && added.len() + graph.removed_moves.len() > 0)
            .then_some("Dashed moves are new, and dotted ones were removed.")
    }
}
