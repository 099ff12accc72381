//! Finds the nodes of a picture that only explain it: a title, a note, a key, or an axis beside the ranks.
//!
//! None of these is joined to the game by a visible edge, so leaving one out changes no value. But each would be
//! listed as a position, and would make the start unclear. The rules are the same in every format that draws.

use petgraph::unionfind::UnionFind;

use super::look::Look;

/// What the levels of an axis are called, apart from their numbers.
const LEVEL_WORDS: &[&str] = &[
    "max", "min", "move", "moves", "ply", "depth", "level", "turn", "round", "step", "player", "第步", "第层", "第層",
    "第轮", "第輪", "深度", "先手", "后手", "後手",
];

/// What the title of a group makes of the nodes in it. Of nested groups, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grouping {
    #[default]
    Plain,
    /// The word has other senses, so the nodes are left out only if no edge joins them to the rest.
    Key,
    Legend,
}

impl Grouping {
    /// That of a group with this name and this title, which may be empty.
    pub(crate) fn of(name: &str, title: &str) -> Self {
        match Self::titled(name) {
            Self::Key if !title.is_empty() => Self::titled(title),
            named => named.max(Self::titled(title)),
        }
    }

    /// That of a group with this title.
    pub(crate) fn titled(title: &str) -> Self {
        let word = title.trim_matches(|c: char| !c.is_alphabetic());
        if word.eq_ignore_ascii_case("legend") || matches!(word, "图例" | "圖例") {
            Self::Legend
        } else if title.trim_matches(|c: char| !c.is_alphanumeric()).eq_ignore_ascii_case("key") {
            Self::Key
        } else {
            Self::Plain
        }
    }
}

/// A node, as far as telling a caption from a position needs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Figure {
    pub(crate) look: Look,
    /// Whether it is already known to be decoration.
    pub(crate) is_left_out: bool,
    /// Whether its author has said that it is a position, however it looks.
    pub(crate) is_position: bool,
    pub(crate) is_in_key: bool,
    /// Whether it is set in one rank with a node that is more than text.
    pub(crate) is_beside_rank: bool,
}

/// A visible edge, from the node that its arrow leaves.
#[derive(Clone, Copy)]
pub(crate) struct Join {
    pub(crate) tail: usize,
    pub(crate) head: usize,
    pub(crate) has_arrowhead: bool,
}

/// What is known of the nodes that edges hold together.
#[derive(Clone, Copy, Default)]
struct Component {
    /// Whether one of them is more than text, or is said to be a position.
    has_position: bool,
    has_arrowhead: bool,
    has_fork: bool,
    is_beside_rank: bool,
    /// Whether the text of one of them is not that of a level.
    has_other_text: bool,
}

/// The indices of those `figures` that are captions. `text` gives what each shows.
pub(crate) fn find_captions(
    figures: &[Figure],
    joins: impl Iterator<Item = Join>,
    text: impl Fn(usize) -> String,
) -> Vec<usize> {
    let mut sets = UnionFind::<usize>::new(figures.len());
    let mut degrees = vec![0u8; figures.len()];
    let mut is_reached = vec![false; figures.len()];
    let mut has_arrowhead = vec![false; figures.len()];
    let mut is_key_joined = false;
    for join in joins.filter(|join| !figures[join.tail].is_left_out && !figures[join.head].is_left_out) {
        sets.union(join.tail, join.head);
        for end in [join.tail, join.head] {
            degrees[end] = degrees[end].saturating_add(1);
        }
        is_reached[join.head] = true;
        has_arrowhead[join.tail] |= join.has_arrowhead;
        is_key_joined |= figures[join.tail].is_in_key != figures[join.head].is_in_key;
    }
    let shown = || (0..figures.len()).filter(|&node| !figures[node].is_left_out);
    let has_key = !is_key_joined && shown().any(|node| !figures[node].is_in_key && degrees[node] > 0);
    let is_in_key = |node: usize| has_key && figures[node].is_in_key && !figures[node].is_position;
    let joined = || shown().filter(|&node| degrees[node] > 0 && !is_in_key(node));

    let roots = sets.into_labeling();
    let mut components = vec![Component::default(); figures.len()];
    for node in joined() {
        let component = &mut components[roots[node]];
        component.has_position |= figures[node].look != Look::Bare || figures[node].is_position;
        component.has_arrowhead |= has_arrowhead[node];
        component.has_fork |= degrees[node] > 2;
        component.is_beside_rank |= figures[node].is_beside_rank;
    }
    for node in joined() {
        let component = &mut components[roots[node]];
        component.has_other_text = component.has_other_text || component.has_position || !names_a_level(&text(node));
    }
    let has_outlines = joined().any(|node| figures[node].look != Look::Bare);
    let has_arrows = components.iter().any(|component| component.has_position && component.has_arrowhead);
    let is_on_axis = |node: usize| {
        let component = components[roots[node]];
        let is_set_apart = component.is_beside_rank || (has_arrows && !component.has_arrowhead);
        let is_axis = !component.has_other_text || (is_set_apart && !component.has_fork);
        has_outlines && !component.has_position && is_axis
    };

    // Text that only points into the game says nothing of how its positions are drawn.
    let played = || joined().filter(|&node| !is_on_axis(node) && (is_reached[node] || degrees[node] > 1));
    let is_foreign = |look| played().next().is_some() && played().all(|node| figures[node].look != look);
    let foreign_looks: Vec<Look> = [Look::Bare, Look::Note].into_iter().filter(|&look| is_foreign(look)).collect();
    // The levels of an axis have no visible edges if its lines only steer the layout.
    let is_level = |node: usize| {
        has_outlines && figures[node].look == Look::Bare && (figures[node].is_beside_rank || names_a_level(&text(node)))
    };
    let is_caption = |&node: &usize| match degrees[node] {
        _ if is_in_key(node) => true,
        0 => !figures[node].is_position && (foreign_looks.contains(&figures[node].look) || is_level(node)),
        _ => is_on_axis(node),
    };
    shown().filter(is_caption).collect()
}

/// Whether `text` is such as `MAX` or `Move 2`.
fn names_a_level(text: &str) -> bool {
    let letters: String = text.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect();
    LEVEL_WORDS.contains(&&*letters)
}
