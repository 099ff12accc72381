//! Arranges a panel as a layout asks, and chooses the moves to leave out where there are too many to follow.

use std::collections::{BTreeMap, BTreeSet};

use super::marker::Marker;
use super::panel::{Arrangement, Edge, Node, Panel, Presence};
use crate::base::error::{Choice, Error, ErrorKind, Result, Setting, remedy};
use crate::theory::graph::Position;
use crate::write::diagram::auto_layout::{FEW_MOVES, MOST_ARC_LENGTHS, is_dense, number_of};
use crate::write::diagram::options::{DiagramOptions, Layout, Medium, Request, ValuePlace};

/// The most nodes that a tree is unfolded to.
const MOST_IN_TREE: usize = 20_000;

impl Panel {
    /// Arranges a panel in which every node is a position.
    pub(super) fn arrange(&mut self, layout: Layout, marker: &Marker<'_>) -> Result<()> {
        let solution = marker.solution;
        let graph = solution.graph();
        let Request { options, medium, .. } = marker.request;
        self.arrangement = match layout {
            Layout::Line => {
                let positions: Vec<_> = self.positions().collect();
                let numbers: Option<Vec<_>> = positions.iter().map(|&position| number_of(graph, position)).collect();
                let level = |node: usize| solution.level(positions[node]).unwrap_or(u64::MAX);
                let mut order: Vec<_> = (0..positions.len()).collect();
                order.sort_by_key(|&node| (numbers.as_ref().map(|numbers| numbers[node]), level(node)));
                let mut slots = vec![0; order.len()];
                for (slot, node) in order.into_iter().enumerate() {
                    slots[node] = slot;
                }
                self.resize_nodes(&[("width", "0.33"), ("height", "0.33"), ("margin", "0.05,0.03")], options);
                Arrangement::Line(slots)
            }
            Layout::Grid => {
                let grid = graph.grid(self.positions())?;
                let look = [("width", "0.44"), ("height", "0.44"), ("margin", "0.04"), ("style", "filled")];
                self.resize_nodes(&look, options);
                // The rows and columns tell the names, but a DOT file has no headings for those.
                if medium != Medium::Dot && options.values != ValuePlace::Inside {
                    for node in &mut self.nodes {
                        node.attributes.set("label", "");
                    }
                }
                Arrangement::Grid(grid)
            }
            Layout::Tree => {
                self.unfold(&marker.game.starts())?;
                Arrangement::Tree
            }
            // Levels are those of the whole game, so they suit only a panel that has every move of its positions.
            _ if solution.has_cycle() || self.nodes.iter().any(|node| node.is_cut) || options.strategy => {
                Arrangement::Free
            }
            _ => {
                let mut levels = BTreeMap::<_, Vec<_>>::new();
                for (node, position) in self.positions().enumerate() {
                    levels.entry(solution.level(position)).or_default().push(node);
                }
                Arrangement::Levels(levels.into_values().rev().collect())
            }
        };
        Ok(())
    }

    /// Gives the nodes a look that suits their arrangement, as far as the options leave that open.
    fn resize_nodes(&mut self, look: &[(&str, &str)], options: &DiagramOptions) {
        let is_open = |key: &str| options.node_attributes.iter().all(|(given, _)| given != key);
        for node in &mut self.nodes {
            for (key, value) in look.iter().filter(|(key, _)| is_open(key) && !(node.is_cut && *key == "style")) {
                node.attributes.set(key, value);
            }
        }
    }

    /// Repeats each position for every way to reach it. Play that comes back to a position is cut off there.
    fn unfold(&mut self, starts: &[Position]) -> Result<()> {
        let nodes = std::mem::take(&mut self.nodes);
        let edges = std::mem::take(&mut self.edges);
        let mut leaving = vec![Vec::new(); nodes.len()];
        let mut is_reached = vec![false; nodes.len()];
        for edge in &edges {
            leaving[edge.tail].push(edge);
            is_reached[edge.head] = true;
        }
        let is_root = |&node: &usize| match starts {
            [] => !is_reached[node] || (node == 0 && !is_reached.contains(&false)),
            _ => nodes[node].position.is_some_and(|position| starts.contains(&position)),
        };
        // Each node of the tree, as the node that it repeats and the index of its parent.
        let mut tree: Vec<(usize, Option<usize>)> = (0..nodes.len()).filter(is_root).map(|node| (node, None)).collect();
        while let Some(&(original, parent)) = tree.get(self.nodes.len()) {
            let index = self.nodes.len();
            let mut node = Node { id: format!("{}#{index}", nodes[original].name), ..nodes[original].clone() };
            if std::iter::successors(parent, |&above| tree[above].1).any(|above| tree[above].0 == original) {
                node.cut_off();
            } else {
                for &edge in &leaving[original] {
                    self.edges.push(Edge { tail: index, head: tree.len(), ..edge.clone() });
                    tree.push((edge.head, Some(index)));
                }
            }
            node.attributes.retain(|key, _| key != b"start" || parent.is_none());
            self.nodes.push(node);
            if tree.len() > MOST_IN_TREE {
                let text = format!("the tree of this game has over {MOST_IN_TREE} nodes");
                let remedy =
                    remedy!["draw its top with ", Setting::Depth.to(Choice::AnyNumber), " or ", Setting::Strategy];
                return Err(Error::new(ErrorKind::TooLarge, text).with_remedy(remedy));
            }
        }
        Ok(())
    }

    /// Leaves out the moves that would only crowd a marked panel. Returns what the caption must say about that.
    pub(super) fn thin_out(&mut self, marker: &Marker<'_>) -> Option<&'static str> {
        let Request { options, medium, .. } = marker.request;
        let is_too_dense = match &self.arrangement {
            Arrangement::Grid(_) => true,
            Arrangement::Line(slots) => {
                let lengths: BTreeSet<_> =
                    self.edges.iter().map(|edge| slots[edge.tail].abs_diff(slots[edge.head])).collect();
                self.edges.len() > FEW_MOVES && lengths.len() > MOST_ARC_LENGTHS
            }
            // An exercise cannot be done without the moves, and a page must have a place for each.
            Arrangement::Levels(_) if !options.blank && medium != Medium::Page && !marker.is_in_sum => {
                marker.solution.graph().recipe().is_some() && is_dense(self.nodes.len(), self.edges.len())
            }
            _ => false,
        };
        if !is_too_dense || options.all_moves {
            return None;
        }
        let starts = marker.game.starts();
        let is_grid = matches!(self.arrangement, Arrangement::Grid(_));
        for edge in &mut self.edges {
            // In DOT the cells of a grid have their names too, and leave no room for an arrow.
            let lacks_room = is_grid && (medium == Medium::Dot || !starts.contains(&edge.moves[0].0));
            edge.presence = match edge.mark.winning.or(edge.mark.best) {
                _ if medium == Medium::Page => Presence::Spare,
                _ if lacks_room || !edge.wins => Presence::LeftOut,
                None => Presence::Withheld,
                Some(_) => Presence::Drawn,
            };
        }
        let is_scored = marker.solution.graph().is_scored();
        Some(match self.laid_out_edges().next() {
            None => "The moves are not drawn.",
            Some(_) if is_grid && is_scored => "Only the best moves from the start are drawn.",
            Some(_) if is_scored => "Only the best moves are drawn.",
            Some(_) if is_grid && !marker.is_in_sum => "Only the winning moves from the start are drawn.",
            Some(_) => "Only the winning moves are drawn.",
        })
    }
}
