//! What must be written of a game, beside its positions and moves, for it to be played in the same way when it is read back.

use crate::read::dot::ListBuffer;
use crate::read::game::{PlayOptions, PlayStatement, is_among};
use crate::theory::graph::{AttributeList, GameGraph, Play, Player, Position};
use crate::theory::value::Score;

/// The keys for a score and for a player, and those that serve where an author has given the first another meaning.
const SCORE_KEYS: [&str; 2] = ["score", "grundy_end_score"];
const PLAYER_KEYS: [&str; 2] = ["player", "grundy_mover"];

/// The play of a game as attributes: some of the graph, the score of each end, and the player at some positions.
///
/// ```
/// use grundy::{GameGraph, Play, write::StoredPlay};
///
/// let graph = GameGraph::from_moves([("a", "b")])?;
/// assert_eq!(StoredPlay::new(&graph, Play::Misere).of_graph(), [("play", "misere".to_owned())]);
/// assert_eq!(StoredPlay::new(&graph, Play::Normal).of_graph(), []);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct StoredPlay {
    graph: GameGraph,
    play: Play,
    /// The value that stands for each player.
    names: [String; 2],
    score_key: &'static str,
    player_key: &'static str,
}

impl StoredPlay {
    /// The attributes of `graph` under `play`. Their keys are none that the graph has with another meaning.
    pub fn new(graph: &GameGraph, play: Play) -> Self {
        let mut stored = Self::of_bare(&with_turns_kept(graph), play);
        let graph = &stored.graph;
        let has_other_score =
            |at| graph.end_score(at).is_some_and(|score| differs(graph.attribute_list(at), "score", score));
        let has_other_player = |at| {
            let name = graph.named_player(at).map(|player| &*stored.names[player.index()]);
            let is_other = |list: AttributeList<'_>| list.all("player").any(|entry| Some(entry.value) != name);
            let mut moves = 0..graph.options(at).len() as u32;
            is_other(graph.attribute_list(at)) || moves.any(|option| is_other(graph.option_attributes(at, option)))
        };
        // Once the ends have `score`, one on an inner position would be taken for a claim about that position.
        let has_score = |at| graph.attribute_list(at).get("score").is_some();
        let is_only_inner = || {
            graph.positions().any(|at| !graph.is_end(at) && has_score(at))
                && graph.positions().any(|at| graph.is_end(at) && !has_score(at))
        };
        let is_score_taken = graph.is_scored() && (graph.positions().any(has_other_score) || is_only_inner());
        let is_player_taken = graph.names_movers() && graph.positions().any(has_other_player);
        stored.score_key = SCORE_KEYS[usize::from(is_score_taken)];
        stored.player_key = PLAYER_KEYS[usize::from(is_player_taken)];
        stored
    }

    /// Like [`Self::new`], for a text that has none of the graph's own attributes.
    pub(crate) fn of_bare(graph: &GameGraph, play: Play) -> Self {
        let names = Player::BOTH.map(|player| stored_name(graph, player).to_owned());
        Self { graph: graph.clone(), play, names, score_key: SCORE_KEYS[0], player_key: PLAYER_KEYS[0] }
    }

    /// The attributes of the graph itself. An ordinary game that says nothing of its play has none.
    pub fn of_graph(&self) -> Vec<(&'static str, String)> {
        self.statement().entries()
    }

    /// The key and the value of the score, if `position` is an end of a scored game.
    pub fn score(&self, position: Position) -> Option<(&'static str, Score)> {
        Some((self.score_key, self.graph.end_score(position)?))
    }

    /// The key and the value of the player, if `position` names one.
    pub fn player(&self, position: Position) -> Option<(&'static str, &str)> {
        Some((self.player_key, &self.names[self.graph.named_player(position)?.index()]))
    }

    /// Adds the score and the player of `position` to the attributes of its node.
    #[inline]
    pub(crate) fn add_to_node(&self, position: Position, list: &mut ListBuffer) {
        if let Some((key, score)) = self.score(position) {
            list.set(key, &score.to_string());
        }
        if let Some((key, name)) = self.player(position) {
            list.set(key, name);
        }
    }

    /// Whether some position names its player.
    pub(crate) fn names_movers(&self) -> bool {
        self.graph.names_movers()
    }

    /// Whether `key` is one under which only this program stores a score or a player.
    pub(crate) fn is_own_key(key: &str) -> bool {
        key == SCORE_KEYS[1] || key == PLAYER_KEYS[1]
    }

    pub(crate) fn statement(&self) -> PlayStatement {
        let graph = &self.graph;
        if self.play == Play::Normal && graph.stated_play().is_none() && !graph.has_players() {
            return PlayStatement::default();
        }
        let mut options = PlayOptions::of(self.play);
        let mut origin = None;
        options.score_from = graph.is_scored().then(|| self.score_key.to_owned());
        if graph.has_players() {
            options.player_from = Some(if graph.names_movers() { self.player_key } else { "none" }.to_owned());
            options.players = Some(self.names.clone());
        }
        if graph.has_players() && !graph.names_movers() {
            origin = graph.turn_origin().filter(|&origin| Some(origin) != graph.start());
            options.players.take_if(|names| graph.is_scored() && *names == Player::BOTH.map(Player::word));
        }
        PlayStatement { options, origin: origin.map(|origin| graph.name(origin).to_owned()) }
    }
}

/// Whether `list` has anything but `score` for `key`.
fn differs(list: AttributeList<'_>, key: &str, score: Score) -> bool {
    list.all(key).any(|entry| Score::from_text(entry.value) != Some(score))
}

/// The value that stands for `player` in a file: their name if both names would be read back, else `first` or `second`.
fn stored_name(graph: &GameGraph, player: Player) -> &str {
    let names = Player::BOTH.map(|player| graph.player_name(player).unwrap_or(player.word()));
    let is_readable = |name: &str| {
        let is_missing = is_among(name.as_bytes(), &["-", "na", "nan", "null", "none"]);
        !is_missing && name.trim() == name && !name.contains(char::is_control)
    };
    let [one, other] = names.map(Score::from_text);
    let are_alike = names[0].eq_ignore_ascii_case(names[1]) || (one.is_some() && one == other);
    if !are_alike && (!graph.names_movers() || names.into_iter().all(is_readable)) {
        names[player.index()]
    } else {
        player.word()
    }
}

/// `graph`, with the player named at each root where a reader could otherwise take the other one to move.
///
/// That is so if the player is told only from the positions below, whose order a format may change, or if play began at
/// all roots before the game was given a start.
fn with_turns_kept(graph: &GameGraph) -> GameGraph {
    let begins_at_roots =
        || graph.turn_origin().is_none() && graph.start().is_some_and(|start| !graph.roots().eq([start]));
    if !graph.has_players() || !(graph.names_movers() || begins_at_roots()) {
        return graph.clone();
    }
    let names = Player::BOTH.map(|player| graph.player_name(player).unwrap_or(""));
    let named = graph.positions().filter_map(|at| Some((at, graph.named_player(at)?)));
    graph.clone().with_players(names, named.chain(graph.roots().map(|root| (root, graph.opener(root)))))
}
