//! The working behind the values that one step of a figure adds, such as `g(4) = mex{0, 2} = 1`.

use std::collections::BTreeSet;

use super::Scene;
use super::footer::short_name;
use super::marker::Marker;
use crate::base::text::listed;
use crate::theory::graph::{Player, Position};
use crate::theory::value::Outcome;
use crate::write::diagram::component::ShownGame;
use crate::write::diagram::options::Request;

/// The most positions whose working one step shows.
const MOST_SHOWN: usize = 3;

impl Scene {
    /// Adds the working for the positions above the level `shown_before`, up to the one that `request` shows.
    pub(in crate::write::diagram) fn add_working(
        &mut self,
        game: &ShownGame,
        shown_before: Option<u64>,
        request: Request<'_>,
    ) {
        let marker = Marker::new(game, request);
        let level = |position| game.solution.level(position).unwrap_or(u64::MAX);
        let is_new =
            |&position: &Position| marker.reveals(position) && shown_before.is_none_or(|top| level(position) > top);
        let positions: BTreeSet<Position> =
            self.panels.iter().flat_map(|panel| panel.positions()).filter(is_new).collect();
        let mut lines: Vec<String> = positions.into_iter().filter_map(|position| marker.working(position)).collect();
        lines.dedup();
        if lines.len() > MOST_SHOWN {
            lines.truncate(MOST_SHOWN);
            lines[MOST_SHOWN - 1] += "   …";
        }
        self.footer.working = lines;
    }
}

impl Marker<'_> {
    /// How the answer at `position` follows from those at its options; `None` where one line cannot say that.
    fn working(&self, position: Position) -> Option<String> {
        let solution = self.solution;
        let graph = solution.graph();
        let language = self.request.options.language;
        if graph.ending(position).is_some() || solution.has_cycle() || graph.has_extra_turns() {
            return None;
        }
        let name = short_name(self.game, position, self.request);
        let named =
            |line: String| name.as_ref().map_or_else(|| line.clone(), |name| language.say("{0}: {1}", &[name, &line]));
        if graph.is_scored() {
            let mover = graph.player(position).filter(|_| !graph.is_end(position))?;
            let scores =
                graph.options(position).filter_map(|to| solution.score_with(to, graph.player_after(mover, to)));
            let choice = if mover == Player::First { "max" } else { "min" };
            return Some(named(format!("{choice}{{{}}} = {}", listed(scores, 12), solution.score(position)?)));
        } else if self.marks_outcomes || solution.nimber(position).is_none() {
            let outcome = solution.outcome(position);
            let reason = match outcome {
                _ if graph.is_split(position) => return None,
                _ if graph.is_end(position) => "no move, so {0}",
                Outcome::N => "a move leads to P, so {0}",
                Outcome::P => "every move leads to N, so {0}",
                Outcome::Draw => return None,
            };
            return Some(named(language.say(reason, &[&outcome])));
        }
        let value =
            |position| if solution.is_misere() { solution.misere_value(position) } else { solution.nimber(position) };
        let values = graph.options(position).filter_map(value);
        let formula = if graph.is_split(position) {
            values.map(|part| part.to_string()).collect::<Vec<_>>().join(" ⊕ ")
        } else if solution.is_misere() && graph.is_end(position) {
            return Some(named(language.say("no move, so {0}", &[&1])));
        } else {
            format!("mex{{{}}}", listed(values.collect::<BTreeSet<_>>(), 12))
        };
        let subject = name.map_or_else(|| "g".to_owned(), |name| format!("g({name})"));
        Some(format!("{subject} = {formula} = {}", value(position)?))
    }
}
