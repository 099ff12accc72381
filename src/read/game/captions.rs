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
        let phrase = title.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        if word.eq_ignore_ascii_case("legend") || matches!(word, "图例" | "圖例") {
            Self::Legend
        } else if matches!(&*phrase, "key" | "colour key" | "color key")
            || ["key to ", "key:", "legend ", "legend:"].iter().any(|start| phrase.starts_with(start))
        {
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
    /// What the reader knows the edge by.
    pub(crate) edge: usize,
    pub(crate) tail: usize,
    pub(crate) head: usize,
    pub(crate) has_arrowhead: bool,
}

/// A note that an edge joins to a position. It may be a position too, or only a remark on that one.
#[derive(Clone, Copy)]
pub(crate) struct JoinedNote {
    pub(crate) edge: usize,
    pub(crate) note: usize,
    pub(crate) position: usize,
}

/// The captions of a picture. Nodes are given by their indices among its figures.
#[derive(Default)]
pub(crate) struct Captions {
    pub(crate) nodes: Vec<usize>,
    /// The first note that may be a position. One with a single arrow into the game is a [pointer](super::Pointer).
    pub(crate) unclear: Option<JoinedNote>,
    /// Whether play passes mostly through bare text, so that such text is no sign of a caption.
    pub(crate) has_bare_positions: bool,
}

impl Captions {
    /// Finds those among `figures`. `text` gives what each figure shows.
    pub(crate) fn find(figures: &[Figure], joins: impl Iterator<Item = Join>, text: impl Fn(usize) -> String) -> Self {
        let picture = Picture::new(figures, joins);
        let components = picture.components(&text);
        let component = |node: usize| components[picture.roots[node]];
        let has_outlines = picture.joined().any(|node| figures[node].look != Look::Bare);
        let has_arrows = components.iter().any(|component| component.has_position && component.has_arrowhead);
        let inner =
            || picture.joined().filter(|&node| picture.edges[node].is_passed_through() && component(node).has_position);
        let has_bare_positions =
            2 * inner().filter(|&node| figures[node].look == Look::Bare).count() >= inner().count().max(1);

        let is_on_axis = |node: usize| {
            let chain = component(node);
            let lacks_arrows = has_arrows && !chain.has_arrowhead;
            let is_set_apart = lacks_arrows || (chain.is_beside_rank && !has_bare_positions);
            let is_axis = !chain.has_other_text || (is_set_apart && !chain.has_fork);
            has_outlines && !chain.has_position && is_axis
        };
        let played: Vec<usize> =
            picture.joined().filter(|&node| !is_on_axis(node) && !picture.edges[node].only_points()).collect();
        let is_foreign = |look| !played.is_empty() && played.iter().all(|&node| figures[node].look != look);
        let foreign_looks: Vec<Look> = [Look::Bare, Look::Note].into_iter().filter(|&look| is_foreign(look)).collect();

        // The levels of an axis have no visible edges if its lines only steer the layout.
        let is_level = |node: usize| {
            let is_set_apart = figures[node].is_beside_rank && !has_bare_positions;
            has_outlines && figures[node].look == Look::Bare && (is_set_apart || names_a_level(&text(node)))
        };
        let is_caption = |&node: &usize| match picture.edges[node].count {
            _ if picture.is_in_key(node) => true,
            0 => !figures[node].is_position && (foreign_looks.contains(&figures[node].look) || is_level(node)),
            _ => is_on_axis(node),
        };
        let nodes = picture.shown().filter(is_caption).collect();
        Self { nodes, unclear: picture.unclear_note(&played), has_bare_positions }
    }
}

/// The visible edges at one node.
#[derive(Clone, Copy, Default)]
struct Edges {
    /// How many there are, as far as a byte can count.
    count: u8,
    is_reached: bool,
    is_left: bool,
    /// Whether one that leaves it has an arrowhead.
    has_arrowhead: bool,
}

impl Edges {
    fn is_passed_through(self) -> bool {
        self.is_reached && self.is_left
    }

    /// Whether the node only points into the game. Then it says nothing of how positions are drawn.
    fn only_points(self) -> bool {
        self.count == 1 && self.is_left
    }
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

/// The figures of a picture, and how they are joined.
struct Picture<'a> {
    figures: &'a [Figure],
    edges: Vec<Edges>,
    /// For each node, the one that stands for its component.
    roots: Vec<usize>,
    /// The edges between a note and a node that is none.
    joined_notes: Vec<JoinedNote>,
    /// Whether the groups that are called a key stand apart from a game.
    has_key: bool,
}

impl<'a> Picture<'a> {
    fn new(figures: &'a [Figure], joins: impl Iterator<Item = Join>) -> Self {
        let mut sets = UnionFind::new(figures.len());
        let mut edges = vec![Edges::default(); figures.len()];
        let mut joined_notes = Vec::new();
        let mut is_key_joined = false;
        for Join { edge, tail, head, has_arrowhead } in joins {
            if figures[tail].is_left_out || figures[head].is_left_out {
                continue;
            }
            sets.union(tail, head);
            for (node, other) in [(tail, head), (head, tail)] {
                edges[node].count = edges[node].count.saturating_add(1);
                if figures[node].look == Look::Note && figures[other].look != Look::Note {
                    joined_notes.push(JoinedNote { edge, note: node, position: other });
                }
            }
            edges[head].is_reached = true;
            edges[tail].is_left = true;
            edges[tail].has_arrowhead |= has_arrowhead;
            is_key_joined |= figures[tail].is_in_key != figures[head].is_in_key;
        }
        let has_game = figures.iter().zip(&edges).any(|(figure, edges)| !figure.is_in_key && edges.count > 0);
        Self { figures, edges, roots: sets.into_labeling(), joined_notes, has_key: has_game && !is_key_joined }
    }

    fn shown(&self) -> impl Iterator<Item = usize> {
        (0..self.figures.len()).filter(|&node| !self.figures[node].is_left_out)
    }

    fn is_in_key(&self, node: usize) -> bool {
        self.has_key && self.figures[node].is_in_key && !self.figures[node].is_position
    }

    /// The nodes that have edges, outside any key.
    fn joined(&self) -> impl Iterator<Item = usize> {
        self.shown().filter(|&node| self.edges[node].count > 0 && !self.is_in_key(node))
    }

    /// The components, each at the index of its root.
    fn components(&self, text: impl Fn(usize) -> String) -> Vec<Component> {
        let mut components = vec![Component::default(); self.figures.len()];
        for node in self.joined() {
            let figure = self.figures[node];
            let component = &mut components[self.roots[node]];
            component.has_position |= figure.look != Look::Bare || figure.is_position;
            component.has_arrowhead |= self.edges[node].has_arrowhead;
            component.has_fork |= self.edges[node].count > 2;
            component.is_beside_rank |= figure.is_beside_rank;
        }
        // Texts are slow to get, so only those that can matter are looked at.
        for node in self.joined() {
            let component = &mut components[self.roots[node]];
            if !component.has_other_text {
                component.has_other_text = component.has_position || !names_a_level(&text(node));
            }
        }
        components
    }

    /// The first note that may be only a remark on the nodes that are `played`.
    ///
    /// Notes are positions if play passes through one, or if there are several ends and all are notes.
    fn unclear_note(&self, played: &[usize]) -> Option<JoinedNote> {
        let is_note = |&node: &usize| self.figures[node].look == Look::Note;
        let ends: Vec<usize> = played.iter().copied().filter(|&node| !self.edges[node].is_left).collect();
        let are_positions = played.iter().any(|node| is_note(node) && self.edges[*node].is_passed_through())
            || (ends.len() > 1 && ends.iter().all(is_note));
        let is_unclear = |&JoinedNote { note, .. }: &JoinedNote| {
            !self.figures[note].is_position && !self.is_in_key(note) && !self.edges[note].only_points()
        };
        self.joined_notes.iter().copied().find(is_unclear).filter(|_| !are_positions)
    }
}

/// Whether `text` is such as `MAX` or `Move 2`.
fn names_a_level(text: &str) -> bool {
    let letters: String = text.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect();
    LEVEL_WORDS.contains(&&*letters)
}
