//! Arranges a panel as a layout asks, and chooses the moves to leave out where there are too many to follow.

use std::collections::{BTreeMap, BTreeSet};

use super::afresh::cut_off;
use super::marker::Marker;
use super::panel::{Arrangement, Edge, Node, Panel, Presence};
use crate::base::error::{Choice, Error, ErrorKind, Result, Setting, remedy};
use crate::theory::graph::Position;
use crate::write::diagram::options::{Layout, Medium, Request, ValuePlace};
use crate::write::diagram::suited::{FEW_MOVES, MOST_ARC_LENGTHS, is_dense, number_of};

/// The most nodes that a tree is unfolded to.
const MOST_IN_TREE: usize = 20_000;

impl Panel {
    fn positions(&self) -> impl Iterator<Item = Position> {
        self.nodes.iter().filter_map(|node| node.position)
    }

    /// Arranges a panel in which every node is a position.
    pub(super) fn arrange(&mut self, layout: Layout, marker: &Marker<'_>) -> Result<()> {
        let solution = marker.solution;
        let graph = marker.solution.graph();
        self.arrangement = match layout {
            Layout::Line => {
                let key = |position| (number_of(graph, position), solution.level(position));
                let (keys, mut order): (Vec<_>, Vec<_>) = self.positions().map(key).zip(0..).unzip();
                let are_numbers = keys.iter().all(|(number, _)| number.is_some());
                order.sort_by_key(|&node| (keys[node].0.filter(|_| are_numbers), keys[node].1.unwrap_or(u64::MAX)));
                self.resize_nodes(&[("width", "0.33"), ("height", "0.33"), ("margin", "0.05,0.03")], marker.request);
                Arrangement::Line(order)
            }
            Layout::Grid => {
                let grid = graph.grid(self.positions())?;
                self.resize_nodes(
                    &[("width", "0.44"), ("height", "0.44"), ("margin", "0.04"), ("style", "filled")],
                    marker.request,
                );
                // The rows and columns tell the names, but a DOT file has no headings for those.
                if marker.request.medium != Medium::Dot && marker.request.options.values != ValuePlace::Inside {
                    self.nodes.iter_mut().for_each(|node| node.attributes.set("label", ""));
                }
                Arrangement::Grid(grid)
            }
            Layout::Tree => {
                self.unfold(&marker.starts())?;
                Arrangement::Tree
            }
            // Levels are those of the whole game, so they suit only a panel that has every move of its positions.
            _ if solution.has_cycle()
                || self.nodes.iter().any(|node| node.is_cut)
                || marker.request.options.strategy =>
            {
                Arrangement::Free
            }
            _ => {
                let mut levels = BTreeMap::<_, Vec<_>>::new();
                self.positions()
                    .enumerate()
                    .for_each(|(node, at)| levels.entry(solution.level(at)).or_default().push(node));
                Arrangement::Levels(levels.into_values().rev().collect())
            }
        };
        Ok(())
    }

    /// Gives the nodes a look that suits their arrangement, as far as the options leave that open.
    fn resize_nodes(&mut self, look: &[(&str, &str)], request: Request<'_>) {
        let is_open = |key: &str| request.options.node_attributes.iter().all(|(given, _)| given != key);
        for node in &mut self.nodes {
            let keeps_style = node.is_cut;
            let wanted = look.iter().filter(|(key, _)| is_open(key) && !(keeps_style && *key == "style"));
            wanted.for_each(|(key, value)| node.attributes.set(key, value));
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
                cut_off(&mut node);
            } else {
                for &edge in &leaving[original] {
                    self.edges.push(Edge { tail: index, head: tree.len(), ..edge.clone() });
                    tree.push((edge.head, Some(index)));
                }
            }
            node.attributes.retain(|key, _| key != b"start" || parent.is_none());
            self.nodes.push(node);
            if tree.len() > MOST_IN_TREE {
                return Err(Error::new(
                    ErrorKind::TooLarge,
                    format!("the tree of this game has over {MOST_IN_TREE} nodes"),
                )
                .with_remedy(remedy![
                    "draw its top with ",
                    Setting::Depth.to(Choice::AnyNumber),
                    " or ",
                    Setting::Strategy
                ]));
            }
        }
        Ok(())
    }

    /// Leaves out the moves that would only crowd a marked panel. Returns what the caption must say about that.
    pub(super) fn thin_out(&mut self, marker: &Marker<'_>) -> Option<&'static str> {
        let Request { options, medium, .. } = marker.request;
        let is_too_dense = match &self.arrangement {
            Arrangement::Grid(_) => true,
            Arrangement::Line(order) => {
                let mut slots = vec![0; order.len()];
                order.iter().enumerate().for_each(|(slot, &node)| slots[node] = slot);
                let lengths: BTreeSet<_> =
                    self.edges.iter().map(|edge| slots[edge.tail].abs_diff(slots[edge.head])).collect();
                self.edges.len() > FEW_MOVES && lengths.len() > MOST_ARC_LENGTHS
            }
            // An exercise cannot be done without the moves, and a page must have a place for each.
            Arrangement::Levels(_) if !options.blank && medium != Medium::Page && marker.in_sum.is_none() => {
                marker.solution.graph().recipe().is_some() && is_dense(self.nodes.len(), self.edges.len())
            }
            _ => false,
        };
        if !is_too_dense || options.all_moves {
            return None;
        }
        let starts = marker.starts();
        let is_grid = matches!(self.arrangement, Arrangement::Grid(_));
        for edge in &mut self.edges {
            edge.presence = match () {
                () if medium == Medium::Page => Presence::Spare,
                // In DOT the cells of a grid have their names too, and leave no room for an arrow.
                () if is_grid && (medium == Medium::Dot || !starts.contains(&edge.moves[0].0)) => Presence::LeftOut,
                () if !edge.wins => Presence::LeftOut,
                () if edge.mark.winning.is_none() => Presence::Withheld,
                () => Presence::Drawn,
            };
        }
        Some(match () {
            () if self.edges.iter().all(|edge| edge.presence == Presence::LeftOut) => "The moves are not drawn.",
            () if is_grid && marker.in_sum.is_none() => "Only the winning moves from the start are drawn.",
            () => "Only the winning moves are drawn.",
        })
    }
}
