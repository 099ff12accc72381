//! What each method of deciding a sum comes up with.

use std::fmt;

use super::token::Step;
use crate::base::text::counted;
use crate::theory::value::Outcome;

/// How a sum was decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// The XOR of the Grundy values.
    Xor,
    /// The XOR of the generalised Grundy values, for games with cycles.
    GeneralisedXor,
    /// There is only one game, solved by itself under misère play.
    OneGame,
    /// The rule of misère Nim, which holds when every component is tame.
    #[strum(serialize = "tame")]
    TameRule,
    /// A search of the sum's own positions under misère play.
    Search {
        /// How many were searched.
        positions: usize,
    },
    /// There is only one game. It has no Grundy value, and was solved backwards from its marked endings.
    Endings,
    /// The product of the components' elements in their [misère quotient](crate::Quotient).
    Quotient {
        /// The order of the quotient.
        order: usize,
    },
    /// There is only one game. A player can move twice running in it, so it was solved backwards from its ends.
    Turns,
    /// There is only one game, which is scored.
    Minimax,
}

impl Method {
    /// A word for the method in machine-readable output.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether the method is one for misère play.
    pub const fn is_misere(self) -> bool {
        !matches!(self, Self::Xor | Self::GeneralisedXor | Self::Endings | Self::Turns | Self::Minimax)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Xor => f.write_str("the XOR of the values"),
            Self::GeneralisedXor => f.write_str("the XOR of the generalised values"),
            Self::OneGame => f.write_str("solving the one game"),
            Self::Endings => f.write_str("working back from the marked endings"),
            Self::Turns => f.write_str("working back from the ends, turn by turn"),
            Self::Minimax => f.write_str("minimax"),
            Self::TameRule => f.write_str("the tame rule, since every component is tame"),
            Self::Quotient { order } => write!(f, "the misère quotient, of order {order}"),
            Self::Search { positions } => write!(f, "a search of {}", counted(*positions, "position")),
        }
    }
}

/// The outcome of a sum, and its good moves, each with the index of its component.
pub(super) struct Decision {
    pub(super) outcome: Outcome,
    pub(super) method: Method,
    pub(super) winning: Vec<(usize, Step)>,
    /// The moves that keep the win, but may let play go round a cycle.
    pub(super) waiting: Vec<(usize, Step)>,
    /// False if some winning moves were left out, because there are too many moves.
    pub(super) is_complete: bool,
}

impl Decision {
    pub(super) fn new(outcome: Outcome, method: Method) -> Self {
        Self { outcome, method, winning: Vec::new(), waiting: Vec::new(), is_complete: true }
    }

    /// Adds winning moves in one component, but at `most` so many.
    pub(super) fn add_winning(&mut self, component: usize, mut steps: impl Iterator<Item = Step>, most: usize) {
        self.winning.extend(steps.by_ref().take(most).map(|step| (component, step)));
        self.is_complete &= steps.next().is_none();
    }
}
