//! Ends of play that are marked with a result, or that stand for a Nim heap.
//!
//! A marked heap may hold a billion counters, so its moves are not edges of the graph. The smaller heaps that they reach
//! are *loose heaps*: positions that are not in the graph, and whose number spells out their size. They arise only while
//! a game is played or searched, and no public method returns one.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::{GameGraph, Position};
use crate::base::error::{Error, ErrorKind};
use crate::base::store::SparseColumn;
use crate::base::text::quoted;

/// The bit of a position's number that makes it a loose heap.
const LOOSE: u32 = 1 << 31;
/// The largest heap that an ending may stand for. Its size must fit beside [`LOOSE`].
pub(crate) const MAX_NIMBER: u64 = 2_000_000_000;

/// What a position with no moves is worth, if it is not an ordinary end.
///
/// A result is that of the player who is to move there. It is final: misère play turns round only the unmarked ends.
/// A position that can reach a win or a draw has an outcome, but no Grundy value.
///
/// ```
/// use grundy::{Ending, GraphBuilder, Outcome};
///
/// let mut builder = GraphBuilder::new();
/// builder.add_move("start", "tie").add_move("start", "blunder");
/// builder.set_ending("tie", Ending::Draw).set_ending("blunder", Ending::Win);
/// let graph = builder.build()?;
/// let solution = graph.solve()?;
/// let start = graph.find("start")?;
/// assert_eq!((solution.outcome(start), solution.nimber(start)), (Outcome::Draw, None));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The player to move has won.
    Win,
    /// The player to move has lost. Under normal play, that is an ordinary end.
    Loss,
    /// Nobody has won.
    Draw,
    /// Play goes on as in a Nim heap of this size, which may be up to two billion.
    Nimber(u64),
}

impl Ending {
    /// The result that `word` names, in any case: `win`, `loss`, `draw` or `tie`.
    pub(crate) fn from_word(word: &str) -> Option<Self> {
        let words = [("win", Self::Win), ("loss", Self::Loss), ("draw", Self::Draw), ("tie", Self::Draw)];
        words.into_iter().find(|(known, _)| word.trim().eq_ignore_ascii_case(known)).map(|(_, ending)| ending)
    }

    /// The attribute that marks this ending in a file, and its value.
    pub(crate) fn attribute(self) -> (&'static str, Cow<'static, str>) {
        match self {
            Self::Nimber(size) => ("nimber", size.to_string().into()),
            _ => ("terminal", self.word().into()),
        }
    }

    /// The kind of ending, in a word or two.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Nimber(_) => "Nim heap",
        }
    }
}

/// As it is marked in a file, such as `terminal=draw` or `nimber=5`.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (key, value) = self.attribute();
        write!(f, "{key}={value}")
    }
}

/// The marked endings of a graph.
#[derive(Default)]
pub(super) struct Endings {
    /// For each position, 0 if it has no mark, 1 to 3 for a win, a loss or a draw, and otherwise its heap's size plus 4.
    codes: SparseColumn,
    has_results: bool,
    largest_heap: Option<u32>,
    /// A marked loss that a split can reach, if there is one.
    loss_in_split: Option<Position>,
}

/// A mark that cannot stand, for the caller to find in its file.
pub(crate) struct BadMark {
    pub(crate) position: Position,
    pub(crate) error: Error,
}

impl Position {
    /// The loose heap of this size.
    pub(crate) fn loose_heap(size: u32) -> Self {
        Self(LOOSE | size)
    }

    /// The size of the heap, if this is a loose heap.
    #[inline]
    pub(crate) fn loose_size(self) -> Option<u32> {
        self.0.checked_sub(LOOSE)
    }
}

impl GameGraph {
    /// How `position` is marked to end, if it is.
    #[inline]
    pub fn ending(&self, position: Position) -> Option<Ending> {
        let endings = self.endings.as_ref()?;
        match (position.loose_size(), endings.codes.get(position.index())) {
            (Some(size), _) => Some(Ending::Nimber(size.into())),
            (_, 0) => None,
            (_, 1) => Some(Ending::Win),
            (_, 2) => Some(Ending::Loss),
            (_, 3) => Some(Ending::Draw),
            (_, code) => Some(Ending::Nimber(u64::from(code) - 4)),
        }
    }

    /// Whether any position has an [`Ending`].
    #[inline]
    pub fn has_endings(&self) -> bool {
        self.endings.is_some()
    }

    /// Whether any position is marked as a win, a loss or a draw.
    #[inline]
    pub(crate) fn has_results(&self) -> bool {
        self.endings.as_ref().is_some_and(|endings| endings.has_results)
    }

    /// The size of the largest marked heap, if there is any.
    #[inline]
    pub(crate) fn largest_heap(&self) -> Option<u32> {
        self.endings.as_ref()?.largest_heap
    }

    /// A marked loss that is a part of a sum, because a split can reach it. Misère play has no meaning there.
    pub(crate) fn loss_in_split(&self) -> Option<Position> {
        self.endings.as_ref()?.loss_in_split
    }

    /// The size of the Nim heap that `position` is, whether it is marked or loose.
    #[inline]
    pub(crate) fn heap_size(&self, position: Position) -> Option<u32> {
        match self.ending(position)? {
            Ending::Nimber(size) => Some(size as u32),
            _ => None,
        }
    }

    /// What one move from `position` reaches: its options, or from a heap the loose heaps, the largest first.
    pub(crate) fn successors(&self, position: Position) -> impl Iterator<Item = Position> + use<'_> {
        let size = self.heap_size(position);
        let options = if size.is_some() { &[] } else { self.rows().row(position.0) };
        options.iter().copied().map(Position).chain((0..size.unwrap_or(0)).rev().map(Position::loose_heap))
    }

    /// The name of a position or of a loose heap. A loose heap of 3 is `*3`, with primes after it if that name is taken.
    pub(crate) fn name_in_play(&self, position: Position) -> Cow<'_, str> {
        let Some(size) = position.loose_size() else { return self.name(position).into() };
        let mut name = format!("*{size}");
        while self.get(&name).is_some() {
            name.push('\'');
        }
        name.into()
    }

    /// The same graph with the given marks. It takes linear time.
    pub(crate) fn with_endings(self, marks: impl IntoIterator<Item = (Position, Ending)>) -> Result<Self, BadMark> {
        let mut endings = Endings::default();
        for (position, ending) in marks {
            let refuse = |kind, why: &str, help| {
                let text = format!("{} is marked {ending}, but {why}", quoted(&self.shown(position)));
                Err(BadMark { position, error: Error::new(kind, text).with_help(help) })
            };
            let code = match ending {
                _ if self.is_split(position) => {
                    return refuse(ErrorKind::Input, "it is a split", "remove one of the marks");
                }
                _ if let Some(to) = self.options(position).next() => {
                    let why = format!("it has a move, to {}", quoted(&self.shown(to)));
                    let help = "remove its moves, or mark the position where the game ends";
                    return refuse(ErrorKind::Input, &why, help);
                }
                Ending::Win => 1,
                Ending::Loss => 2,
                Ending::Draw => 3,
                Ending::Nimber(size @ ..=MAX_NIMBER) => {
                    endings.largest_heap = endings.largest_heap.max(Some(size as u32));
                    size as u32 + 4
                }
                Ending::Nimber(_) => {
                    let why = format!("a marked heap holds at most {MAX_NIMBER}");
                    let help = "use a smaller one; a heap of the rule nim may have any size";
                    return refuse(ErrorKind::TooLarge, &why, help);
                }
            };
            endings.has_results |= code < 4;
            endings.codes.set(position.index(), code);
        }
        if endings.codes.is_blank() {
            return Ok(self);
        }
        if endings.has_results && self.has_splits() {
            endings.loss_in_split = self.results_in_splits(&endings.codes)?;
        }
        Ok(Self { endings: Some(Arc::new(endings)), ..self })
    }

    /// Refuses a win or a draw that a split can reach, since no sum with it is defined. Returns any loss that one can.
    fn results_in_splits(&self, codes: &SparseColumn) -> Result<Option<Position>, BadMark> {
        let splits = self.positions().filter(|&position| self.is_split(position));
        let below = self.reach(splits, usize::MAX, |from| self.options(from));
        let first = |wanted: &[u32]| below.iter().map(|&(at, _)| at).find(|at| wanted.contains(&codes.get(at.index())));
        let Some(position) = first(&[1, 3]) else { return Ok(first(&[2])) };
        let text = format!(
            "a split can reach {}, which is marked as a win or a draw, and no sum with such an ending is defined",
            quoted(&self.shown(position))
        );
        let help = "draw the game without sum=true, or remove the mark";
        Err(BadMark { position, error: Error::new(ErrorKind::Undefined, text).with_help(help) })
    }
}
