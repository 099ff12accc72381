//! Whose turn it is at each position.
//!
//! An impartial game never needs to know. But a score is for one player, and a file may say who moves at a position,
//! so that a player can move twice running. One rule covers both: the player to move is the one whom the position
//! names, and otherwise the opponent of the one who moved there.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use super::{GameGraph, Position};
use crate::base::error::{Error, ErrorKind, Result, Setting, remedy};
use crate::base::text::{counted, printable, quoted};
use crate::theory::value::{Outcome, Score};

/// The most positions of a path that an error shows.
const PATH_SHOWN: usize = 16;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// The player who wants a high score. As a rule, this one moves at the start.
    First,
    /// The player who wants a low score.
    Second,
}

impl Player {
    /// The first player and the second.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The other player.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// 0 for the first player, and 1 for the second.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `score` as an outcome for this player, where a score above 0 is a win of the first.
    pub(crate) fn outcome_of(self, score: Score) -> Outcome {
        let winner = if score > Score::default() { Self::First } else { Self::Second };
        if score == Score::default() { Outcome::Draw } else { Outcome::lost_if(self != winner) }
    }

    /// `first` or `second`.
    pub const fn word(self) -> &'static str {
        ["first", "second"][self.index()]
    }
}

/// What a game says of its players.
pub(super) struct Players {
    /// The name of each. An empty one is none.
    names: [String; 2],
    /// The player whom each position names. It is empty if none does.
    named: Vec<Option<Player>>,
    /// Where the first player moves if no position names one. It stays when the token is put elsewhere.
    pub(super) origin: Option<Position>,
    turns: OnceLock<Turns>,
}

/// What follows from that for every position.
struct Turns {
    /// For each position and each player, whether some play leaves that player to move there.
    can_move: Vec<[bool; 2]>,
    /// A move after which the same player may be to move.
    extra_turn: Option<(Position, Position)>,
}

impl GameGraph {
    /// The same game with two players. `names` are those of the first and the second, and may be empty. `movers` says who
    /// is to move at some positions; at any other, it is the opponent of the player who moved there.
    ///
    /// Once a player moves twice running, there are no Grundy values. No sum with a game that has players is defined.
    ///
    /// ```
    /// use grundy::{GameGraph, Outcome, Player};
    ///
    /// let graph = GameGraph::from_moves([("a", "b"), ("b", "c")])?;
    /// let [a, b] = [graph.find("a")?, graph.find("b")?];
    /// let graph = graph.with_players(["Ann", "Bo"], [(a, Player::First), (b, Player::First)]);
    /// assert_eq!(graph.solve()?.outcome(a), Outcome::N);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[must_use]
    pub fn with_players(self, names: [&str; 2], movers: impl IntoIterator<Item = (Position, Player)>) -> Self {
        let origin = self.start();
        self.with_players_from(origin, names, movers)
    }

    /// Like [`Self::with_players`], but the first player moves at `origin` if no position names a player.
    pub(crate) fn with_players_from(
        self,
        origin: Option<Position>,
        names: [&str; 2],
        movers: impl IntoIterator<Item = (Position, Player)>,
    ) -> Self {
        let mut named = Vec::new();
        for (position, player) in movers {
            named.resize(self.position_count(), None);
            named[position.index()] = Some(player);
        }
        let players = Players { names: names.map(str::to_owned), named, origin, turns: OnceLock::new() };
        Self { players: Some(Arc::new(players)), ..self }
    }

    /// Whether the game tells its two players apart, as a scored game always does.
    #[inline]
    pub fn has_players(&self) -> bool {
        self.players.is_some()
    }

    /// The name that the game gives to `player`, if it gives one.
    pub fn player_name(&self, player: Player) -> Option<&str> {
        Some(self.players.as_ref()?.names[player.index()].as_str()).filter(|name| !name.is_empty())
    }

    /// `player` as a sentence names them: `Ann`, `player 2`, or without a name `the first player`.
    pub fn shown_player(&self, player: Player) -> String {
        match (self.player_name(player), self.player_name(player.opponent())) {
            (Some(name), _) if name.parse::<f64>().is_ok() => format!("player {name}"),
            (Some(name), _) => printable(name).into_owned(),
            (None, Some(_)) => "the other player".to_owned(),
            (None, None) => format!("the {} player", player.word()),
        }
    }

    /// Who is to move at `position`. It is `None` in a game without players, and where that depends on the play.
    ///
    /// The first call takes linear time.
    pub fn player(&self, position: Position) -> Option<Player> {
        match self.turns()?.can_move.get(position.index())? {
            [true, false] => Some(Player::First),
            [false, true] => Some(Player::Second),
            _ => None,
        }
    }

    /// Whether plays that leave either player to move meet at `position`.
    pub fn either_can_move(&self, position: Position) -> bool {
        self.turns().is_some_and(|turns| turns.can_move.get(position.index()) == Some(&[true; 2]))
    }

    /// Whether `position` has a score for each player to move: it has moves in a scored game, and no one
    /// [player](Self::player).
    #[inline]
    pub fn depends_on_mover(&self, position: Position) -> bool {
        self.is_scored() && self.player(position).is_none() && !self.is_end(position)
    }

    /// Who is to move when play begins at `position`: its [player](Self::player), and else the first.
    pub fn opener(&self, position: Position) -> Player {
        self.player(position).unwrap_or(Player::First)
    }

    /// Who is to move once `mover` has moved to `to`.
    #[inline]
    pub fn player_after(&self, mover: Player, to: Position) -> Player {
        self.named_player(to).unwrap_or(mover.opponent())
    }

    /// The player whom `position` itself names.
    #[inline]
    pub(crate) fn named_player(&self, position: Position) -> Option<Player> {
        *self.players.as_ref()?.named.get(position.index())?
    }

    /// Where the first player moves if no position names a player. With none, that is at every root.
    pub(crate) fn turn_origin(&self) -> Option<Position> {
        self.players.as_ref()?.origin
    }

    /// Whether some position names its player.
    pub(crate) fn names_movers(&self) -> bool {
        self.players.as_ref().is_some_and(|players| !players.named.is_empty())
    }

    /// Whether the player who moves from `from` to `to` is to move again.
    #[inline]
    pub fn keeps_turn(&self, from: Position, to: Position) -> bool {
        self.named_player(to).is_some_and(|next| self.player(from) == Some(next))
    }

    /// Whether some player can move twice running.
    #[inline]
    pub fn has_extra_turns(&self) -> bool {
        self.extra_turn().is_some()
    }

    /// A move after which the same player may be to move, if there is one.
    #[inline]
    pub(crate) fn extra_turn(&self) -> Option<(Position, Position)> {
        if self.names_movers() { self.turns()?.extra_turn } else { None }
    }

    /// Fails if some position has no one outcome, because that depends on who moves there, and either player can.
    /// It also fails if a game with players has splits.
    ///
    /// A scored game never fails, since it is solved for both players at every position.
    pub(crate) fn require_known_turns(&self) -> Result<()> {
        if self.has_players() && self.has_splits() {
            let error = Error::new(
                ErrorKind::Undefined,
                "a game that names its players has no sums, and so cannot have splits",
            );
            let remedy = remedy!["draw it without sum=true, or ignore the players with ", Setting::Play.to("normal")];
            return Err(error.with_remedy(remedy));
        } else if self.is_scored() || !self.has_extra_turns() {
            return Ok(());
        }
        let leads_to_named = |from| self.options(from).any(|to| self.named_player(to).is_some());
        match self.positions().find(|&from| self.player(from).is_none() && leads_to_named(from)) {
            Some(position) => Err(self.unknown_turn(position).with_help("say who moves there")),
            None => Ok(()),
        }
    }

    /// The error for a game with players, which `therefore` lacks what only an impartial game has. `play` is the word for
    /// the play under which it would be read as one.
    pub(crate) fn not_impartial(&self, therefore: &str, play: &'static str) -> Error {
        let cause = if self.is_scored() { "is played for a score" } else { "tells its two players apart" };
        let text = format!("this game {cause}, so it is not impartial, and {therefore}");
        let help = "play it by itself; or, to take its moves as an impartial game, read it with ";
        let remedy = remedy![help, Setting::Play.to(play), " and no option for scores or players"];
        Error::new(ErrorKind::Undefined, text).with_remedy(remedy)
    }

    /// The error for a position at which no one [player](Self::player) is to move. It shows a play for each who can be.
    pub(crate) fn unknown_turn(&self, position: Position) -> Error {
        let name = quoted(&self.shown(position));
        let plays: Vec<_> = Player::BOTH.into_iter().filter_map(|player| self.play_to(position, player)).collect();
        let text = if plays.is_empty() {
            format!("no play from the start reaches {name}, so whose turn it is there is unknown")
        } else {
            format!("either player can be to move at {name}")
        };
        Error::new(ErrorKind::Undefined, text).with_details(plays)
    }

    /// A shortest play that leaves `player` to move at `end`, in words. The middle of a long one is left out.
    fn play_to(&self, end: Position, player: Player) -> Option<String> {
        let mut before = vec![[None; 2]; self.position_count()];
        let can_move = self.follow_turns(|from, (to, next)| before[to.index()][next.index()] = Some(from));
        if !can_move[end.index()][player.index()] {
            return None;
        }
        let path = std::iter::successors(Some((end, player)), |&(at, mover)| before[at.index()][mover.index()]);
        let mut names: Vec<_> = path.map(|(at, _)| printable(&self.shown(at)).into_owned()).collect();
        names.reverse();
        let length = names.len();
        if length > PATH_SHOWN {
            names.splice(PATH_SHOWN / 2..length - PATH_SHOWN / 2, ["...".to_owned()]);
        }
        Some(format!("in {}: {}", counted(length - 1, "move"), names.join(" -> ")))
    }

    fn turns(&self) -> Option<&Turns> {
        let find = || {
            let can_move = self.follow_turns(|_, _| {});
            // A position that no play reaches may have either player to move.
            let may_move = |from: Position, player: Player| {
                can_move[from.index()][player.index()] || can_move[from.index()] == [false; 2]
            };
            let is_extra = |&(from, to): &_| self.named_player(to).is_some_and(|next| may_move(from, next));
            let mut moves = self.positions().flat_map(|from| self.options(from).map(move |to| (from, to)));
            let extra_turn = if self.names_movers() { moves.find(is_extra) } else { None };
            Turns { can_move, extra_turn }
        };
        Some(self.players.as_ref()?.turns.get_or_init(find))
    }

    /// Finds who can be to move at each position, breadth first. `reached` is told the move by which each turn is first
    /// reached.
    fn follow_turns(&self, mut reached: impl FnMut((Position, Player), (Position, Player))) -> Vec<[bool; 2]> {
        let mut can_move = vec![[false; 2]; self.position_count()];
        let mut queue = VecDeque::from(self.known_turns());
        for &(position, player) in &queue {
            can_move[position.index()][player.index()] = true;
        }
        while let Some((from, mover)) = queue.pop_front() {
            for to in self.options(from) {
                let next = self.player_after(mover, to);
                if !std::mem::replace(&mut can_move[to.index()][next.index()], true) {
                    reached((from, mover), (to, next));
                    queue.push_back((to, next));
                }
            }
        }
        can_move
    }

    /// The turns that all others follow from: those that are named, and those where play begins.
    fn known_turns(&self) -> Vec<(Position, Player)> {
        let mut known: Vec<_> = self.positions().filter_map(|at| Some((at, self.named_player(at)?))).collect();
        if known.is_empty() {
            let origin = self.players.as_ref().and_then(|players| players.origin);
            let starts = origin.map_or_else(|| self.roots().collect(), |origin| vec![origin]);
            return starts.into_iter().map(|start| (start, Player::First)).collect();
        }
        let roots: Vec<_> = self.roots().filter(|&root| self.named_player(root).is_none()).collect();
        if !roots.is_empty() {
            let above = self.turns_above(&known);
            known.extend(roots.into_iter().map(|root| (root, above[root.index()].unwrap_or(Player::First))));
        }
        known
    }

    /// Who moves at each position from which a `named` turn can be reached, if the players alternate on the way there.
    fn turns_above(&self, named: &[(Position, Player)]) -> Vec<Option<Player>> {
        let mut above: Vec<_> = self.positions().map(|position| self.named_player(position)).collect();
        let mut queue: VecDeque<_> = named.iter().copied().collect();
        while let Some((to, next)) = queue.pop_front() {
            for &from in self.predecessors().row(to.0) {
                if above[from as usize].is_none() {
                    above[from as usize] = Some(next.opponent());
                    queue.push_back((Position(from), next.opponent()));
                }
            }
        }
        above
    }
}
