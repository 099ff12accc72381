//! Who moves at each node of a panel, and the attributes by which its DOT is read back with the same play.
//!
//! A tree or a strategy has only some of the plays of a game. So it may fix the mover where the game leaves that open.

use foldhash::HashSet;

use super::panel::{Arrangement, Panel};
use crate::read::game::PlayStatement;
use crate::theory::graph::{Ending, GameGraph, Play, Player, Position};
use crate::write::diagram::component::ShownGame;
use crate::write::stored_play::StoredPlay;

impl Panel {
    /// The nodes that no move leads to.
    fn roots(&self) -> Vec<usize> {
        let reached: HashSet<_> =
            self.edges.iter().filter(|edge| !edge.moves.is_empty()).map(|edge| edge.head).collect();
        (0..self.nodes.len()).filter(|node| self.nodes[*node].position.is_some() && !reached.contains(node)).collect()
    }

    /// Gives its mover to each node at which the moves of this tree or strategy leave just one player to move.
    pub(super) fn follow_turns(&mut self, game: &ShownGame, is_strategy: bool) {
        let graph = game.solution.graph();
        let mut leaving = vec![Vec::new(); self.nodes.len()];
        for edge in &self.edges {
            leaving[edge.tail].extend(edge.moves.iter().map(|&(_, to)| (edge.head, to)));
        }
        let mut pending = Vec::new();
        for (root, position) in self.roots().into_iter().filter_map(|root| Some((root, self.nodes[root].position?))) {
            pending.push((root, graph.opener(position)));
            if graph.depends_on_mover(position) && !is_strategy {
                pending.push((root, Player::Second));
            }
        }
        let mut can_move = vec![[false; 2]; self.nodes.len()];
        while let Some((node, mover)) = pending.pop() {
            if !std::mem::replace(&mut can_move[node][mover.index()], true) {
                pending.extend(leaving[node].iter().map(|&(head, to)| (head, graph.player_after(mover, to))));
            }
        }
        for (node, can_move) in self.nodes.iter_mut().zip(can_move) {
            node.mover = match can_move {
                [true, false] => Some(Player::First),
                [false, true] => Some(Player::Second),
                _ => None,
            };
        }
    }

    /// Gives the nodes their endings, scores and players, and returns the statement by which those are read.
    pub(crate) fn store_play(&mut self, game: &ShownGame, play: Play) -> PlayStatement {
        let graph = game.solution.graph();
        let is_tree = matches!(self.arrangement, Arrangement::Tree);
        let is_part = graph.has_players() && (is_tree || game.view.is_some());
        let roots = self.roots();
        let node_of = |position| self.nodes.iter().position(|node| node.position == Some(position));
        let mut starts: Vec<_> = game.starts().into_iter().filter_map(node_of).collect();
        if starts.is_empty() {
            starts.clone_from(&roots);
        }
        let stored = StoredPlay::new(&if is_part { self.with_own_turns(graph, &starts) } else { graph.clone() }, play);
        let origin = match starts[..] {
            _ if !is_part => graph.turn_origin().and_then(node_of),
            [only] => Some(only),
            _ => None,
        };
        let start = graph.start().and_then(node_of);
        let goes_without_saying = |node| roots == [node] && start.is_none_or(|start| start == node);
        let origin = origin.filter(|&node| !stored.names_movers() && !goes_without_saying(node));
        for node in &mut self.nodes {
            let Some(position) = node.position else { continue };
            stored.add_to_node(position, &mut node.attributes);
            if let Some((key, value)) = graph.ending(position).map(Ending::attribute) {
                node.attributes.set(key, &value);
            }
        }
        PlayStatement { origin: origin.map(|node| self.nodes[node].id.clone()), ..stored.statement() }
    }

    /// `graph` with the players that this part of it must name, since the moves that lead to its `starts` are not there.
    fn with_own_turns(&self, graph: &GameGraph, starts: &[usize]) -> GameGraph {
        let turn_at = |&node: &usize| {
            let position = self.nodes[node].position?;
            Some((position, self.nodes[node].mover.or(graph.player(position))?))
        };
        let first_turns: Vec<(Position, Player)> = starts.iter().filter_map(turn_at).collect();
        let mut named: Vec<_> = self.positions().filter_map(|at| Some((at, graph.named_player(at)?))).collect();
        if !named.is_empty() || first_turns.iter().any(|&(_, mover)| mover == Player::Second) {
            named.extend(first_turns);
        }
        graph.clone().with_players(Player::BOTH.map(|player| graph.player_name(player).unwrap_or("")), named)
    }
}
