//! The attributes that mean something to a game.
//!
//! Labels and other attributes can take more memory than the game itself, so a reader keeps only those that decide the
//! game, unless it is asked for more. The readers know few attributes by name, and are told here which to keep.

use super::marks::MARKS;
use crate::base::text::utf8_or_latin1;
use crate::read::dot::{Attribute, Attributes, Detail, ParseOptions};
use crate::theory::graph::{Entry, Syntax};

/// The attributes that mark an ending.
pub(crate) const ENDING_KEYS: &[&str] = &["terminal", "nimber"];
/// The attributes in which files usually give the score of an end.
pub(crate) const SCORE_KEYS: &[&str] = &["score", "payoff", "payoffs", "utility", "reward"];
/// The attributes in which they give any other result.
pub(crate) const RESULT_KEYS: &[&str] = &["result", "winner", "outcome"];
/// The attributes in which they say whose turn it is.
pub(crate) const TURN_KEYS: &[&str] = &["player", "to_move", "mover", "current_player", "to_play", "turn"];
/// The attributes by which a position is drawn, and so may show a result or a player.
pub(crate) const LOOK_KEYS: &[&str] = &["color", "fillcolor", "shape"];
/// The attributes that may hold a score, but may as well hold a heap or a Grundy value.
pub(super) const VALUE_KEYS: &[&str] = &["value", "val", "minimax", "eval", "heuristic", "xlabel"];
/// The attributes that may say MAX, MIN or chance.
pub(super) const KIND_KEYS: &[&str] = &["type", "kind", "node_type", "class"];
/// The attributes that may say who has won, but as often say something else.
pub(super) const REMARK_KEYS: &[&str] = &["xlabel", "status"];
/// The flags that are true where MAX is to move.
pub(super) const MAXIMISING_KEYS: &[&str] = &["is_max", "isMax", "maximizing", "is_maximizing", "isMaximizing"];
/// The attributes in which a search counts how often it came to a position.
pub(super) const VISIT_KEYS: &[&str] = &["visits", "visit_count", "n_visits", "num_visits"];
/// The attributes that give the probability of a move.
pub(super) const PROBABILITY_KEYS: &[&str] = &["probability", "prob", "chance"];

/// The comment by which an edge list describes a position. A JSON list of its name and its attributes follows.
pub(crate) const POSITION_COMMENT: &str = "# grundy position: ";

/// The attributes by which a graph states how it is played.
pub(super) const STATED_KEYS: [&str; 7] =
    ["play", "score_from", "result_from", "results", "player_from", "players", "first_moves_at"];
/// What makes one of those ours beyond doubt, when it stands before its key.
pub(super) const STATED_PREFIX: &str = "grundy_";

/// The one of [`STATED_KEYS`] that the attribute `written` is, if it is one.
#[inline]
pub(crate) fn stated_key(written: &[u8]) -> Option<&'static str> {
    let bare = written.strip_prefix(STATED_PREFIX.as_bytes()).unwrap_or(written);
    STATED_KEYS.into_iter().find(|key| bare.eq_ignore_ascii_case(key.as_bytes()))
}

/// Whether `key` is one of `keys`, in any case.
#[inline]
pub(crate) fn is_among(key: &[u8], keys: &[&str]) -> bool {
    keys.iter().any(|known| key.eq_ignore_ascii_case(known.as_bytes()))
}

/// How much a reader keeps beyond the game itself. Each level includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Keep {
    /// Only what decides the game, and the [names of its moves](crate::ReadOptions::keep_move_labels). This is the fastest.
    /// Labels may show results, so they are among that unless the [play](crate::ReadOptions::play) is given.
    Nothing,
    /// The [label](crate::GameGraph::label) of each position.
    #[default]
    Labels,
    /// Every [attribute](crate::GameGraph::attribute) of positions and moves, so that an export can keep them too.
    Attributes,
}

/// Which attributes a reader is to keep.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted<'a> {
    pub(crate) keep: Keep,
    /// The attributes that the user has said hold the scores, the results and the players.
    pub(crate) named: [Option<&'a str>; 3],
}

impl Wanted<'_> {
    pub(crate) const NOTHING: Self = Self { keep: Keep::Nothing, named: [None; 3] };

    pub(crate) fn labels(self) -> bool {
        self.keep >= Keep::Labels
    }

    /// Whether the user has named this attribute.
    pub(crate) fn is_named(self, key: &[u8]) -> bool {
        self.named.iter().any(|named| is_among(key, named.as_slice()))
    }

    /// Whether a move keeps this attribute. A table may give a result on the row of the move that ends the game.
    pub(crate) fn of_move(self, key: &[u8]) -> bool {
        let usual = [SCORE_KEYS, RESULT_KEYS, TURN_KEYS, PROBABILITY_KEYS];
        self.keep == Keep::Attributes || usual.iter().any(|keys| is_among(key, keys)) || self.is_named(key)
    }

    /// Whether a position keeps this attribute.
    pub(crate) fn of_position(self, key: &[u8]) -> bool {
        let shown = [LOOK_KEYS, VALUE_KEYS, REMARK_KEYS, KIND_KEYS, MAXIMISING_KEYS, VISIT_KEYS];
        self.of_move(key)
            || is_among(key, ENDING_KEYS)
            || (self.labels() && shown.iter().any(|keys| is_among(key, keys)))
    }

    /// Like [`Self::of_position`], for a format in which a position's label is one of its attributes.
    pub(crate) fn describes_position(self, key: &str) -> bool {
        self.of_position(key.as_bytes()) || (key == "label" && self.labels())
    }

    /// The test of which attributes of a drawing to keep, given the key of one and whether it is for nodes.
    pub(crate) fn in_dot(self) -> fn(&[u8], bool) -> bool {
        match self.keep {
            Keep::Nothing if self.named == [None; 3] => decides_game,
            Keep::Labels if self.named == [None; 3] => decides_game_or_text,
            _ => |_, _| true,
        }
    }
}

/// Whether an attribute of DOT can change the game. A label names a move, and can make a cluster a legend.
fn decides_game(key: &[u8], is_for_nodes: bool) -> bool {
    match key {
        b"style" | b"game" | b"dir" | b"key" | b"start" | b"sum" | b"cluster" | b"shape" | b"image" => true,
        b"peripheries" | b"penwidth" | b"color" | b"fontcolor" if is_for_nodes => true,
        b"label" | b"arrowhead" | b"arrowtail" | b"rank" => !is_for_nodes,
        _ => Wanted::NOTHING.of_position(key) || (!is_for_nodes && stated_key(key).is_some()),
    }
}

/// Whether an attribute of DOT can change the game, or what a node shows.
fn decides_game_or_text(key: &[u8], is_for_nodes: bool) -> bool {
    let is_shown = || is_for_nodes && Wanted { keep: Keep::Labels, ..Wanted::NOTHING }.of_position(key);
    let is_text = matches!(key, b"label" | b"xlabel" | b"rankdir") || key.starts_with(b"grundy");
    is_text || decides_game(key, is_for_nodes) || is_shown()
}

/// How to parse a drawing of a game, passing over the marks of annotation.
pub(crate) fn parse_options(detail: Detail) -> ParseOptions {
    let placing_keys = &["grundy", "outcome"];
    ParseOptions { detail, marks: Some(&MARKS), keeps: decides_game, keeps_edge_labels: true, placing_keys }
}

/// Appends those of some DOT attributes that are set and wanted to a packed list.
pub(super) fn pack(attributes: Attributes<'_>, is_wanted: impl Fn(&[u8]) -> bool, list: &mut Vec<u8>) {
    for (key, Attribute { value, is_html }) in attributes.in_force(is_wanted) {
        let syntax = if is_html { Syntax::DotHtml } else { Syntax::DotString };
        if !value.is_empty() {
            Entry { key: &utf8_or_latin1(key), value: &utf8_or_latin1(value), syntax }.push_to(list);
        }
    }
}
