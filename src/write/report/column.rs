//! The things that can be asked of each position. Tables, figures and batches all choose from the same list.

use std::fmt;
use std::str::FromStr;

use strum::{IntoStaticStr, VariantArray};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::text::{listed, quoted};
use crate::base::words::Words;
use crate::read::game::Keep;
use crate::theory::solve::Solution;

/// Something that is known of each position. Its word is its heading, and its key in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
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
    /// The text that people know it by.
    Label,
    /// Its element in the game's misère quotient.
    Quotient,
    /// In a scored game, the first player's score with best play. Where either player can move, the first does.
    Score,
    /// The options that keep its score, or in any other game its win or its draw.
    BestMoves,
    /// Who is to move there, where that is known.
    Player,
    /// Where either player can be to move in a scored game, its score if the second is.
    ScoreIfSecondMoves,
    /// The options that keep that score.
    BestMovesIfSecondMoves,
}

impl Column {
    /// Whether a game with splits must be [expanded](crate::SolveOptions::expand_splits) for it.
    pub const fn needs_expansion(self) -> bool {
        matches!(self, Self::Remoteness | Self::MisereGrundy | Self::Genus | Self::Tame)
    }

    /// Whether it is a further fact about a position's play, which a figure or a sum can show beside the value.
    pub const fn is_fact(self) -> bool {
        self.needs_expansion() || matches!(self, Self::Quotient)
    }

    /// Whether its cells are lists of moves.
    pub(super) const fn lists_moves(self) -> bool {
        matches!(self, Self::Moves | Self::WinningMoves | Self::BestMoves | Self::BestMovesIfSecondMoves)
    }

    /// Whether its cells are scores.
    pub(super) const fn is_score(self) -> bool {
        matches!(self, Self::Score | Self::ScoreIfSecondMoves)
    }

    /// Fails if the column is not defined, or was not computed, for this solution.
    pub fn require(self, solution: &Solution) -> Result<()> {
        if self == Self::Quotient {
            return solution.quotient_elements().map(drop);
        } else if self.needs_expansion() && self != Self::Remoteness && solution.has_cycle() {
            return Err(Error::new(ErrorKind::Undefined, format!("{self} is not defined in a game with cycles"))
                .with_help("ask for outcome and remoteness, which are"));
        } else if self.needs_expansion() && !solution.is_expanded() {
            return Err(Error::new(ErrorKind::Undefined, format!("{self} needs the game's splits expanded"))
                .with_help("solve it with SolveOptions::expand_splits"));
        }
        Ok(())
    }
}

impl Solution {
    /// Fails if any of the columns is not defined, or was not computed, for this solution.
    pub(crate) fn require_columns(&self, columns: impl IntoIterator<Item = Column>) -> Result<()> {
        columns.into_iter().try_for_each(|column| column.require(self))
    }
}

/// A column of a table of positions: something that is known of each, or an attribute that its file gave it.
///
/// It is written as the name of a [`Column`], or as `attr:NAME`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableColumn {
    /// One of the fixed columns.
    Known(Column),
    /// The [attribute](crate::GameGraph::attribute) with this key.
    Attribute(String),
}

impl TableColumn {
    /// What a reader must keep for this column.
    pub fn needs(&self) -> Keep {
        match self {
            Self::Known(Column::Label) => Keep::Labels,
            Self::Known(_) => Keep::Nothing,
            Self::Attribute(_) => Keep::Attributes,
        }
    }

    /// The fixed column, if it is one.
    pub fn known(&self) -> Option<Column> {
        if let Self::Known(column) = self { Some(*column) } else { None }
    }
}

impl From<Column> for TableColumn {
    fn from(column: Column) -> Self {
        Self::Known(column)
    }
}

impl FromStr for TableColumn {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let attribute =
            text.strip_prefix("attr:").filter(|key| !key.is_empty()).map(|key| Self::Attribute(key.to_owned()));
        attribute.or_else(|| Column::from_word(text).map(Self::Known)).ok_or_else(|| {
            Error::input(format!("there is no column {}", quoted(text)))
                .with_help(format!("the columns are {} and attr:NAME", listed(Column::ALL, usize::MAX)))
        })
    }
}

impl fmt::Display for TableColumn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(column) => column.fmt(f),
            Self::Attribute(key) => f.pad(&format!("attr:{key}")),
        }
    }
}
