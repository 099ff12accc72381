//! The things that can be asked of each position. Tables, figures and batches all choose from the same list.

use std::fmt;

use crate::error::{Error, ErrorKind, Result};
use crate::solve::Solution;

/// Something that is known of each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Column {
    /// Its name.
    Name,
    /// Its normal-play value.
    Grundy,
    /// `P`, `N` or `D`.
    Outcome,
    /// The length of the longest play.
    Level,
    /// Its options.
    Moves,
    /// The options that win.
    WinningMoves,
    /// The length of best play.
    Remoteness,
    /// Its misère value.
    MisereGrundy,
    /// Its genus.
    Genus,
    /// Whether it is tame.
    Tame,
}

impl Column {
    /// Every column.
    pub const ALL: &[Self] = &[
        Self::Name,
        Self::Grundy,
        Self::Outcome,
        Self::Level,
        Self::Moves,
        Self::WinningMoves,
        Self::Remoteness,
        Self::MisereGrundy,
        Self::Genus,
        Self::Tame,
    ];

    /// The heading, which is also the key in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Grundy => "grundy",
            Self::Outcome => "outcome",
            Self::Level => "level",
            Self::Moves => "moves",
            Self::WinningMoves => "winning_moves",
            Self::Remoteness => "remoteness",
            Self::MisereGrundy => "misere_grundy",
            Self::Genus => "genus",
            Self::Tame => "tame",
        }
    }

    /// Whether a game with splits must be [expanded](crate::SolveOptions::expand_splits) for it.
    pub const fn needs_expansion(self) -> bool {
        matches!(self, Self::Remoteness | Self::MisereGrundy | Self::Genus | Self::Tame)
    }

    /// Fails if the column is not defined, or was not computed, for this solution.
    pub fn require(self, solution: &Solution) -> Result<()> {
        if self.needs_expansion() && self != Self::Remoteness && solution.has_cycle() {
            return Err(Error::new(ErrorKind::Undefined, format!("{self} is not defined in a game with cycles"))
                .with_help("ask for outcome and remoteness, which are"));
        } else if self.needs_expansion() && !solution.is_expanded() {
            return Err(Error::new(ErrorKind::Undefined, format!("{self} needs the game's splits expanded"))
                .with_help("solve it with SolveOptions::expand_splits"));
        }
        Ok(())
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
