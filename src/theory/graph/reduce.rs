//! Merges positions that are the same game.
//!
//! Two positions are the same game if their options are. So the positions are taken from the end of the game upwards, and
//! each is looked up in a hash table by the set of its already merged options. This is how equal subtrees are found
//! (Aho, Hopcroft and Ullman, 1974), and what minimises an acyclic automaton (Revuz, 1992).

use foldhash::HashMap;

use super::{Cycle, GameGraph, GraphBuilder, Order, Player, Position};
use crate::base::error::{Error, ErrorKind, Result, Setting, remedy};

/// A game with its equivalent positions merged, made by [`GameGraph::reduce`].
#[derive(Clone, Debug)]
pub struct Reduction {
    graph: GameGraph,
    classes: Vec<Vec<Position>>,
}

impl Reduction {
    /// The reduced game. Each position has the name, the label and the attributes of the first one merged into it.
    pub fn graph(&self) -> &GameGraph {
        &self.graph
    }

    /// The positions of the original game that `position` of the reduced game stands for.
    ///
    /// # Panics
    ///
    /// Panics if the reduced game has no such position.
    pub fn merged(&self, position: Position) -> &[Position] {
        &self.classes[position.index()]
    }
}

impl GameGraph {
    /// Merges positions whose sets of (already merged) options are equal, from the end of the game upwards.
    ///
    /// The result is the smallest graph of the same game, so it keeps Grundy values, misère values, genus and
    /// remoteness. Ends are merged only if they are marked or scored alike, and no positions at which different players
    /// move. The time is that of sorting each position's options. Fails if the game has a cycle.
    pub fn reduce(&self) -> Result<Reduction> {
        let order = Order::new(self);
        if let Some(cycle) = Cycle::find(self, &order) {
            let text = format!("reduction is not defined with cycles, and this game has a {}", cycle.in_words(self));
            return Err(Error::new(ErrorKind::Undefined, text).with_remedy(remedy!["leave out ", Setting::Reduce]));
        }
        // Two positions have the same form if they are the same game. Forms are numbered as they turn up.
        let mut forms = HashMap::default();
        let mut form_of = vec![0u32; self.position_count()];
        for position in order.sorted.iter().copied().map(Position) {
            let mut options: Vec<u32> = self.options(position).map(|to| form_of[to.index()]).collect();
            options.sort_unstable();
            if !self.is_split(position) {
                options.dedup();
            }
            let fresh = forms.len() as u32;
            let turn = (self.named_player(position), self.player(position));
            let worth = (self.ending(position), self.end_score(position));
            form_of[position.index()] = *forms.entry((self.is_split(position), turn, worth, options)).or_insert(fresh);
        }
        let mut builder = GraphBuilder::new();
        let mut classes = Vec::<Vec<Position>>::new();
        let mut class_of_form = vec![None; forms.len()];
        let mut class_of = Vec::new();
        for position in self.positions() {
            let class = match &mut class_of_form[form_of[position.index()] as usize] {
                Some(class) => *class,
                new => *new.insert(builder.add_distinct(self.name(position))?),
            };
            classes.resize(classes.len().max(class.index() + 1), Vec::new());
            classes[class.index()].push(position);
            class_of.push(class);
        }
        let class_of = |position: Position| class_of[position.index()];
        for first in classes.iter().map(|class| class[0]) {
            if self.is_split(first) {
                builder.set_split(self.name(first));
            }
            if let Some(ending) = self.ending(first) {
                builder.set_ending(self.name(first), ending);
            }
            builder.describer.copy(class_of(first), self, first);
            for ((to, label), option) in self.labelled_options(first).zip(0..) {
                let attributes = self.option_attributes(first, option);
                builder.connect(class_of(first), class_of(to), label.unwrap_or(""), attributes);
            }
        }
        let mut graph =
            GameGraph { start: self.start().map(class_of), stated_play: self.stated_play, ..builder.build()? };
        if let Some(players) = &self.players {
            let names = Player::BOTH.map(|player| self.player_name(player).unwrap_or(""));
            let movers = self.positions().filter_map(|at| Some((class_of(at), self.named_player(at)?)));
            graph = graph.with_players_from(players.origin.map(class_of), names, movers);
        }
        if self.is_scored() {
            graph = graph.with_scores(self.positions().filter_map(|at| Some((class_of(at), self.end_score(at)?))))?;
        }
        Ok(Reduction { graph, classes })
    }
}
