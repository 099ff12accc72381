//! Whose turn it is at each position.
//!
//! The solver assumes that the players take turns, and never needs to know which is which. A file that says "X has won"
//! does need it, and there it is the parity of the distance from the start. A file that names the player to move may
//! instead show that the assumption is wrong.

use std::collections::VecDeque;

use super::attributes::TURN_KEYS;
use crate::base::error::{Error, ErrorKind, Remedy, Result, Setting, remedy};
use crate::base::text::{counted, listed, printable, quoted};
use crate::read::doubt::Doubt;
use crate::theory::graph::{GameGraph, Position};

/// The most positions of a path that an error shows.
const PATH_SHOWN: usize = 16;

/// The positions that each player can be to move at.
pub(super) struct Turns<'a> {
    graph: &'a GameGraph,
    start: Position,
    /// For each position and each player, the position before it on a shortest path that gives that player the move.
    before: Vec<[Option<Position>; 2]>,
}

impl<'a> Turns<'a> {
    /// Searches breadth first from the start, or from `fallback_start` if the game has none. It takes linear time.
    pub(super) fn new(graph: &'a GameGraph, fallback_start: Option<&str>) -> Result<Self> {
        if graph.has_splits() {
            let text = "`first` and `second` need to know whose turn it is, and a game with splits does not tell";
            return Err(Error::new(ErrorKind::Undefined, text).with_remedy(use_win_or_loss()));
        }
        let start = match fallback_start {
            Some(text) if graph.start().is_none() => graph.find_by_name_or_label(text)?,
            _ => graph.require_start().map_err(|error| {
                error.with_details(vec!["`first` and `second` count the moves from the start".to_owned()])
            })?,
        };
        let mut before = vec![[None; 2]; graph.position_count()];
        let mut queue = VecDeque::from([(start, 0)]);
        before[start.index()][0] = Some(start);
        while let Some((from, player)) = queue.pop_front() {
            for to in graph.options(from) {
                if let slot @ None = &mut before[to.index()][1 - player] {
                    *slot = Some(from);
                    queue.push_back((to, 1 - player));
                }
            }
        }
        Ok(Self { graph, start, before })
    }

    /// Whether the first player is to move at `position`. Fails if that depends on the play, or play never gets there.
    pub(super) fn is_firsts_turn(&self, position: Position) -> Result<bool> {
        let name = || quoted(&self.graph.shown(position));
        let (text, details) = match self.before[position.index()] {
            [Some(_), None] => return Ok(true),
            [None, Some(_)] => return Ok(false),
            [None, None] => {
                let start = quoted(&self.graph.shown(self.start));
                (format!("no play from {start} reaches {}, so whose turn it is there is unknown", name()), Vec::new())
            }
            [Some(_), Some(_)] => (
                format!("either player can be to move at {}, so `first` and `second` have no meaning there", name()),
                vec![self.path(position, 0), self.path(position, 1)],
            ),
        };
        Err(Error::new(ErrorKind::Undefined, text).with_details(details).with_remedy(use_win_or_loss()))
    }

    /// A shortest play that leaves `player` to move at `end`, in words. The middle of a long one is left out.
    fn path(&self, end: Position, player: usize) -> String {
        let step_back = |&(at, player): &(Position, usize)| match player {
            0 if at == self.start => None,
            _ => Some((self.before[at.index()][player]?, 1 - player)),
        };
        let path: Vec<_> = std::iter::successors(Some((end, player)), step_back).collect();
        let mut names: Vec<_> =
            path.iter().rev().map(|&(at, _)| printable(&self.graph.shown(at)).into_owned()).collect();
        if path.len() > PATH_SHOWN {
            names.splice(PATH_SHOWN / 2..path.len() - PATH_SHOWN / 2, ["...".to_owned()]);
        }
        format!("in {}: {}", counted(path.len() - 1, "move"), names.join(" -> "))
    }
}

fn use_win_or_loss() -> Remedy {
    remedy!["give each result for the player to move, as win or loss in ", Setting::Results]
}

/// The doubt of a game whose attribute `player` or `turn` shows that two players do not take turns.
pub(super) fn doubt_alternation(graph: &GameGraph) -> Option<Doubt> {
    if !graph.has_attributes() {
        return None;
    }
    let text = TURN_KEYS.iter().find_map(|key| not_alternating(graph, key))?;
    let help = "the answer is for two players who take turns; draw each whole turn as one move, or put a forced pass between two";
    Some(Doubt::of_game(text, help))
}

fn not_alternating(graph: &GameGraph, key: &str) -> Option<String> {
    let values: Vec<_> = graph.positions().map(|position| graph.attribute(position, key).map(str::trim)).collect();
    let movers = || {
        let can_move = |&(at, _): &(Position, _)| graph.options(at).len() > 0 && !graph.is_split(at);
        graph.positions().zip(&values).filter(can_move).filter_map(|(at, value)| Some((at, (*value)?)))
    };
    let values = &values;
    let mut repeats = movers().flat_map(|(from, value)| {
        graph.options(from).filter(move |to| values[to.index()] == Some(value)).map(move |to| (from, to, value))
    });
    if let Some((from, to, value)) = repeats.next() {
        let step = format!("{} -> {}", printable(&graph.shown(from)), printable(&graph.shown(to)));
        let others = match repeats.count() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        return Some(format!("`{key}` does not alternate: it stays {} along the move {step}{others}", quoted(value)));
    }
    // `turn` may count the turns, so only `player` is held to two values.
    let players: indexmap::IndexSet<_, foldhash::fast::RandomState> = movers().map(|(_, value)| value).collect();
    (key == "player" && players.len() > 2).then(|| {
        format!("`player` does not alternate between two values: it has {}", listed(players.into_iter().map(quoted), 6))
    })
}
