//! The cap on work whose size is not known beforehand: building a game from rules, expanding splits, and searching.
//!
//! The user sets one number, of positions. Time goes by moves and memory by bytes, so each of those has a limit in
//! proportion to it, and a refusal says which of the three was passed.

use std::fmt::Display;

use crate::base::error::{Choice, Error, ErrorKind, Remedy, Setting, remedy};
use crate::base::store::{MAX_EDGES, MAX_NODES};

/// The default cap on the positions that are generated from rules, expanded from splits or searched.
pub const DEFAULT_MAX_POSITIONS: usize = 1_000_000;

/// A cap of `n` positions also allows a graph with `n` times this many moves.
const BUILT_MOVES: usize = 100;
/// A move takes longer in a search or an expansion of sums, which may try only `n` times this many.
const TRIED_MOVES: usize = 50;
/// It allows `n` times this many bytes too, for what the positions hold.
const BYTES_PER_POSITION: usize = 400;
/// A small cap still allows this many bytes, so that it is about positions only.
const LEAST_BYTES: usize = 16 << 20;

/// The work has passed its cap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OverCap {
    limit: Limit,
    /// The least cap that would do, if that is known.
    enough: Option<u64>,
}

#[derive(Clone, Copy, Debug)]
enum Limit {
    Positions,
    /// This many moves for each position.
    Moves(usize),
    Bytes,
}

impl OverCap {
    pub(crate) const POSITIONS: Self = Self { limit: Limit::Positions, enough: None };

    /// Refuses at once a game that is known to have at least this many positions and moves, if that is over the cap.
    pub(crate) fn check_bounds(cap: usize, positions: u128, moves: u128) -> Result<(), Self> {
        Self::check_size(cap, positions, moves).map_err(|over| Self { enough: None, ..over })
    }

    /// Like [`Self::check_bounds`] for a game of exactly this size, so that the refusal can tell a cap that would do.
    pub(crate) fn check_size(cap: usize, positions: u128, moves: u128) -> Result<(), Self> {
        let enough = positions.max(moves.div_ceil(BUILT_MOVES as u128));
        let limit = if positions > cap as u128 { Limit::Positions } else { Limit::Moves(BUILT_MOVES) };
        let over = Self { limit, enough: (enough <= MAX_NODES as u128).then_some(enough as u64) };
        if enough > cap as u128 { Err(over) } else { Ok(()) }
    }

    /// The advice to raise `cap`: to a value that would do, or else to one that is worth a try.
    pub(crate) fn remedy(self, cap: usize) -> Remedy {
        let higher = Setting::MaxPositions.to(self.enough.map_or(Choice::AnyNumber, Choice::Number));
        let example =
            if self.enough.is_some() { String::new() } else { format!(", such as {}", cap.max(1).saturating_mul(10)) };
        remedy!["raise the cap with ", higher, example]
    }

    /// The error for work that passed `cap`. `what` says what could not be done.
    pub(crate) fn error(self, what: impl Display, cap: usize) -> Error {
        let each = "for each position that is allowed";
        let limit = match self.limit {
            Limit::Positions => format!("{cap} positions"),
            Limit::Moves(moves) => format!("{} moves, which is {moves} {each}", cap.saturating_mul(moves)),
            Limit::Bytes => format!("{} MB, which is {BYTES_PER_POSITION} bytes {each}", most_bytes(cap) / 1_000_000),
        };
        Error::new(ErrorKind::TooLarge, format!("{what}: it exceeds the cap of {limit}")).with_remedy(self.remedy(cap))
    }
}

/// Why work under a cap has ended early. Passing the cap is kept apart, since only the caller can say what was too large.
#[derive(Clone, Debug)]
pub(crate) enum Stop {
    OverCap(OverCap),
    Failed(Error),
}

impl Stop {
    /// The error for work under `cap`. `what` says what could not be done, in case that was passed.
    pub(crate) fn error(self, what: impl Display, cap: usize) -> Error {
        match self {
            Self::OverCap(over) => over.error(what, cap),
            Self::Failed(error) => error,
        }
    }

    /// Like [`Self::error`], for work under [`Budget::for_search`].
    pub(crate) fn search_error(self, what: impl Display, cap: usize) -> Error {
        let is_positions = matches!(self, Self::OverCap(OverCap { limit: Limit::Positions, .. }));
        self.error(what, if is_positions { cap } else { cap.max(DEFAULT_MAX_POSITIONS) })
    }
}

impl From<OverCap> for Stop {
    fn from(over: OverCap) -> Self {
        Self::OverCap(over)
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

fn most_bytes(cap: usize) -> usize {
    cap.saturating_mul(BYTES_PER_POSITION).max(LEAST_BYTES)
}

/// What is left of a cap.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    positions: usize,
    moves: usize,
    moves_per_position: usize,
    bytes: usize,
}

impl Budget {
    /// The budget of a search or an expansion of sums.
    pub(crate) fn new(cap: usize) -> Self {
        let moves = cap.saturating_mul(TRIED_MOVES);
        Self { positions: cap.min(MAX_NODES), moves, moves_per_position: TRIED_MOVES, bytes: most_bytes(cap) }
    }

    /// The budget for building a graph.
    pub(crate) fn for_building(cap: usize) -> Self {
        let moves = cap.saturating_mul(BUILT_MOVES).min(MAX_EDGES);
        Self { moves, moves_per_position: BUILT_MOVES, ..Self::new(cap) }
    }

    /// The same budget for moves and bytes, with room for this many positions.
    pub(super) fn with_positions(self, positions: usize) -> Self {
        Self { positions: positions.min(MAX_NODES), ..self }
    }

    /// The budget of a pruned search. It looks at a position's moves again and again, so however few positions it may store,
    /// it may take the time and the memory of the default cap.
    pub(crate) fn for_search(cap: usize) -> Self {
        Self { positions: cap, ..Self::new(cap.max(DEFAULT_MAX_POSITIONS)) }
    }

    /// Counts moves that have been tried.
    #[inline]
    pub(crate) fn spend(&mut self, moves: usize) -> Result<(), OverCap> {
        let over = OverCap { limit: Limit::Moves(self.moves_per_position), enough: None };
        self.moves = self.moves.checked_sub(moves).ok_or(over)?;
        Ok(())
    }

    /// Counts a position that holds `bytes`, with which there are `positions` in memory.
    #[inline]
    pub(crate) fn store(&mut self, positions: usize, bytes: usize) -> Result<(), OverCap> {
        self.bytes = self.bytes.checked_sub(bytes).ok_or(OverCap { limit: Limit::Bytes, enough: None })?;
        if positions > self.positions { Err(OverCap::POSITIONS) } else { Ok(()) }
    }
}
