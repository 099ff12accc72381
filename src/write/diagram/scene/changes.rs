//! Marks on the figure of a game what an edit has changed. No mark is only a colour, so each reads in any style.

use foldhash::{HashMap, HashSet};

use super::panel::{Arrangement, Edge, Panel, Presence};
use crate::base::text::{listed, printable};
use crate::read::dot::quote;
use crate::theory::compare::Difference;
use crate::theory::graph::{Player, Position};
use crate::theory::value::Value;
use crate::write::diagram::options::Style;
use crate::write::diagram::scoring::ShownScore;
use crate::write::diagram::{house_style, palette};

impl Difference {
    /// The line under the value of a position of the new game, if it is new or has changed. `mover` is the player
    /// to move there, if the figure fixes that.
    pub(super) fn remark_on(&self, now: Position, mover: Option<Player>) -> Option<String> {
        let Some(before) = self.graph.in_old[now.index()] else { return Some("new".to_owned()) };
        let score = ShownScore::of(&self.old, before, mover);
        if score.is_some() || self.new.graph().is_scored() {
            return score.filter(|&it| Some(it) != ShownScore::of(&self.new, now, mover)).map(|it| format!("was {it}"));
        }
        let value = self.old.value(before);
        let outcome = self.old.outcome(before);
        match value {
            _ if value == self.new.value(now) && outcome == self.new.outcome(now) => None,
            Value::Undefined(_) => Some(format!("was {outcome}")),
            _ if self.old.is_misere() => Some(format!("was {value:#} {outcome}")),
            _ => Some(format!("was {value:#}")),
        }
    }
}

impl Panel {
    /// Shows the moves that `difference` adds and removes. `caption` gets what the figure has no place for, and whether the
    /// winner or the score changed.
    pub(super) fn show_changes(&mut self, difference: &Difference, style: Style, caption: &mut Vec<String>) {
        // The moves of a line or a grid lie too close together for words.
        let has_words = !matches!(self.arrangement, Arrangement::Line(_) | Arrangement::Grid(_));
        let graph = &difference.graph;
        let color = palette::change_color(style);
        let added: HashSet<_> = graph.added_moves.iter().map(|&ends| <(_, _)>::from(ends)).collect();
        for edge in self.edges.iter_mut().filter(|edge| edge.moves.iter().any(|step| added.contains(step))) {
            let own = edge.attributes.get("label").map(|label| label.plain_text());
            let is_hidden = edge.attributes.value("fontcolor") == Some(b"transparent");
            let own = own.filter(|own| !own.is_empty() && !is_hidden);
            let label = own.map_or_else(|| "new".to_owned(), |own| format!("{own} (new)"));
            let label = quote::label(&label);
            let in_words = [("label", &*label), ("fontcolor", color), ("fontsize", "10")];
            edge.attributes.set_all(if has_words { &in_words[..] } else { &[("style", "dashed")] });
            edge.attributes.set("color", color);
            edge.presence = Presence::Drawn;
        }
        // A tree repeats its positions, so a removed move has no one place there.
        let removed_moves = if let Arrangement::Tree = self.arrangement { &[] } else { &graph.removed_moves[..] };
        let nodes: HashMap<_, _> =
            self.nodes.iter().zip(0..).filter_map(|(node, index)| Some((node.position?, index))).collect();
        for ends in removed_moves {
            if let [Some(tail), Some(head)] = ends.map(|end| nodes.get(&graph.in_new[end.index()]?).copied()) {
                let mut attributes = house_style::edge_defaults(&[]);
                attributes.set_all(&[("style", "dotted"), ("color", color), ("game", "false")]);
                if has_words {
                    attributes.set_all(&[("label", "removed"), ("fontcolor", color)]);
                }
                self.edges.push(Edge { tail, head, attributes, ..Edge::default() });
            }
        }
        if !has_words && added.len() + removed_moves.len() > 0 {
            caption.push("Dashed moves are new, and dotted ones were removed.".to_owned());
        }
        let removed =
            graph.removed_positions.iter().map(|&at| printable(&difference.old.graph().shown(at)).into_owned());
        let names = listed(removed, 6);
        if !names.is_empty() {
            caption.push(format!("Removed, with their moves: {names}."));
        }
        if difference.has_other_winner().or(difference.has_other_score()).is_some() {
            caption.push(difference.winner_in_words().to_owned());
        }
    }
}
