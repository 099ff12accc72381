//! The keys that programs use for the parts of a graph. In each list, an earlier key counts before a later one.

/// For the list of all nodes.
pub(super) const NODES: &[&str] = &["nodes", "positions", "vertices", "states", "nodeDataArray"];
/// For the list of all edges.
pub(super) const LINKS: &[&str] = &["links", "edges", "moves", "arcs", "transitions", "linkDataArray"];
/// Those of the two lists that are taken for a part of the document even where they could be the name of a position.
pub(super) const RESERVED: &[&str] = &["nodes", "positions", "links", "edges", "moves"];
/// For an object around the graph itself.
pub(super) const WRAPPERS: &[&str] = &["graph", "elements", "game", "tree", "root", "adjacency", "data"];
/// For an object around the attributes of a node or an edge.
pub(crate) const HOLDERS: &[&str] = &["data", "attributes", "metadata"];
/// For the identifier of a node.
pub(super) const IDS: &[&str] = &["id", "key"];
/// For the name of a node that has no identifier.
pub(super) const NAMES: &[&str] = &["name", "label", "state", "position", "board", "node", "v"];
/// For the options of one position.
pub(crate) const OPTIONS: &[&str] = &[
    "children", "moves", "next", "options", "successors", "next_states", "nextStates", "transitions", "edges", "links",
    "targets", "neighbors", "neighbours",
];
/// For where an option leads, if the option is an object.
pub(super) const TARGETS: &[&str] = &[
    "target", "to", "dst", "dest", "destination", "to_state", "toState", "next_state", "nextState", "next", "child",
    "successor", "node", "state", "position", "id", "result", "key", "name",
];
/// For where play has come from. A value under one of these is never taken for an option.
pub(super) const BACKWARD: &[&str] = &[
    "source", "from", "src", "from_state", "parent", "parents", "parent_id", "parentId", "prev", "previous",
    "predecessor",
];
/// Parts of an author's own key that say the same, as in `came_from`.
const BACKWARD_PARTS: &[&str] = &[
    "parent", "pred", "prev", "from", "source", "ancestor", "incoming", "inbound", "back", "before", "depend",
    "requir", "history", "path",
];
/// How the words of an author's own key start that say where play can go, as in `goes_to`.
const FORWARD_PARTS: &[&str] = &[
    "kid", "child", "daughter", "descend", "next", "succ", "follow", "after", "then", "continu", "option", "choice",
    "move", "play", "action", "repl", "respon", "branch", "sub", "target", "dest", "goes", "lead", "reachable", "out",
    "adj", "neighbo", "edge", "arc", "link", "transition", "子", "后继", "後繼", "下一", "走法",
];
/// The same for words that say that a list holds only some of the options, as in `best_moves`.
const CHOOSING_PARTS: &[&str] =
    &["win", "los", "best", "worst", "optim", "good", "bad", "safe", "illegal", "invalid", "forbid", "tried", "last"];
/// For what is said of a move, where a key could also be the name of a position.
pub(super) const MOVE_DATA: &[&str] =
    &["weight", "cost", "capacity", "length", "distance", "label", "move", "action", "color", "style"];
/// For the number of an end.
pub(super) const SCORES: &[&str] = &["value", "score", "payoff", "utility", "reward"];
/// For the name of a move.
pub(super) const MOVE_LABELS: &[&str] = &["label", "move", "action"];
/// For a word that says whether edges are directed, and for flags that say that they are, or are not.
pub(super) const DIRECTION_WORDS: &[&str] = &["type", "edge_property", "edgedefault", "defaultEdgeType", "direction"];
pub(super) const DIRECTED: &[&str] = &["directed", "isDirected", "is_directed"];
pub(super) const UNDIRECTED: &[&str] = &["undirected"];

/// Whether a `key` of the author's own seems to say where play has come from.
pub(super) fn seems_backward(key: &str) -> bool {
    let key = key.to_lowercase();
    BACKWARD_PARTS.iter().any(|part| key.contains(part))
}

/// Whether it seems to hold all the options of a position.
pub(super) fn seems_forward(key: &str) -> bool {
    // A capital after a small letter starts a word too, as in `legalMoves`.
    let mut spaced = String::new();
    for c in key.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    let spaced = spaced.to_lowercase();
    let words: Vec<&str> = spaced.split(|c: char| !c.is_alphabetic()).collect();
    let has_any = |starts: &[&str]| words.iter().any(|word| starts.iter().any(|start| word.starts_with(start)));
    let is_inverse =
        words.ends_with(&["of"]) || words.iter().any(|word| matches!(*word, "in" | "by" | "rev" | "reverse"));
    let is_forward = words.contains(&"to") || has_any(FORWARD_PARTS);
    is_forward && !has_any(CHOOSING_PARTS) && !has_any(&["player"]) && !is_inverse && !seems_backward(key)
}

/// Whether `key` stands for a comment, which JSON lacks.
pub(super) fn is_comment(key: &str) -> bool {
    matches!(key, "_comment" | "__comment" | "__comment__" | "$comment" | "//")
}
