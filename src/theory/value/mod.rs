//! What a position can be worth: a nimber, an outcome, a score, or an infinite value in a game with cycles.
//!
//! These types know how values add and how they are written. They know nothing of graphs.

mod genus;
mod mex;
mod score;

use std::fmt;
use std::ops::BitXor;

pub use genus::Genus;
pub(crate) use mex::MexSet;
pub use mex::mex;
pub use score::Score;

/// A Sprague-Grundy value: the size of the Nim heap that a game is equivalent to. Nimbers add by XOR.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(u64);

impl Nimber {
    /// The value of a game that the player to move loses.
    pub const ZERO: Self = Self(0);

    /// The value of a Nim heap of `size`.
    pub const fn new(size: u64) -> Self {
        Self(size)
    }

    /// The value as a number.
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl From<u32> for Nimber {
    fn from(size: u32) -> Self {
        Self(size.into())
    }
}

impl BitXor for Nimber {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Who wins under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The previous player wins: the player to move loses.
    P,
    /// The next player, who is to move, wins.
    N,
    /// Neither player can force a win.
    Draw,
}

impl Outcome {
    /// `P`, `N` or `D`.
    pub const fn letter(self) -> &'static str {
        match self {
            Self::P => "P",
            Self::N => "N",
            Self::Draw => "D",
        }
    }

    /// The outcome in words, such as "the first player wins".
    pub const fn verdict(self) -> &'static str {
        match self {
            Self::P => "the second player wins",
            Self::N => "the first player wins",
            Self::Draw => "the game is a draw",
        }
    }

    /// The outcome for the other player.
    pub(crate) const fn opposite(self) -> Self {
        match self {
            Self::P => Self::N,
            Self::N => Self::P,
            Self::Draw => Self::Draw,
        }
    }

    pub(crate) const fn lost_if(is_lost: bool) -> Self {
        if is_lost { Self::P } else { Self::N }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.letter())
    }
}

/// The normal-play value of a position, in a game that may have cycles (Smith; Fraenkel and Yesha).
///
/// `^` gives the value of a sum. An infinite value is displayed as `inf(0,2)`, or with `{:#}` as `∞(0,2)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// Equivalent to a Nim heap.
    Finite(Nimber),
    /// Equivalent to no Nim heap. Holds the exits: the finite values among the options, ascending.
    Infinite(Vec<Nimber>),
    /// No value at all, because play can reach an [ending](crate::Ending) that is marked as a win or a draw, or because
    /// the game has scores or extra turns. Holds the outcome under normal play. No sum with such a game is defined, so `^`
    /// just gives this value back.
    Undefined(Outcome),
}

impl Value {
    /// The nimber, if the value is finite.
    pub fn finite(&self) -> Option<Nimber> {
        match self {
            Self::Finite(nimber) => Some(*nimber),
            Self::Infinite(_) | Self::Undefined(_) => None,
        }
    }

    /// Who wins under normal play.
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Finite(nimber) => Outcome::lost_if(*nimber == Nimber::ZERO),
            Self::Infinite(exits) if exits.contains(&Nimber::ZERO) => Outcome::N,
            Self::Infinite(_) => Outcome::Draw,
            Self::Undefined(outcome) => *outcome,
        }
    }

    pub(crate) fn infinite(exits: impl IntoIterator<Item = Nimber>) -> Self {
        let mut exits: Vec<_> = exits.into_iter().collect();
        exits.sort_unstable();
        exits.dedup();
        Self::Infinite(exits)
    }

    pub(crate) fn total(values: impl IntoIterator<Item = Self>) -> Self {
        values.into_iter().fold(Self::Finite(Nimber::ZERO), BitXor::bitxor)
    }
}

impl BitXor for Value {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        match (self, other) {
            (undefined @ Self::Undefined(_), _) | (_, undefined @ Self::Undefined(_)) => undefined,
            (Self::Finite(a), Self::Finite(b)) => Self::Finite(a ^ b),
            (Self::Infinite(exits), Self::Finite(a)) | (Self::Finite(a), Self::Infinite(exits)) => {
                Self::infinite(exits.into_iter().map(|exit| exit ^ a))
            }
            (Self::Infinite(_), Self::Infinite(_)) => Self::Infinite(Vec::new()),
        }
    }
}

impl PartialEq<u64> for Value {
    fn eq(&self, number: &u64) -> bool {
        self.finite() == Some(Nimber(*number))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(nimber) => nimber.fmt(f),
            Self::Undefined(_) => f.write_str("none"),
            Self::Infinite(exits) => {
                let exits: Vec<_> = exits.iter().map(Nimber::to_string).collect();
                write!(f, "{}({})", if f.alternate() { "∞" } else { "inf" }, exits.join(","))
            }
        }
    }
}

/// How a game behaves in misère sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Temper {
    /// Tame, like Nim heaps of at most 1: the misère value is the normal one xor 1.
    Fickle,
    /// Tame, like Nim with a larger heap: the two values agree.
    Firm,
    /// Not tame.
    Wild,
}

impl Temper {
    /// Judges one position by its two values. It is tame only if every position below it is too.
    pub(crate) fn of(normal: u64, misere: u64) -> Self {
        match (normal, misere) {
            (0, 1) | (1, 0) => Self::Fickle,
            _ if normal == misere => Self::Firm,
            _ => Self::Wild,
        }
    }

    pub(crate) fn of_nim_heap(size: u64) -> Self {
        if size < 2 { Self::Fickle } else { Self::Firm }
    }

    /// The temper of a sum: that of its wildest part.
    pub(crate) fn total(parts: impl IntoIterator<Item = Self>) -> Self {
        parts.into_iter().max().unwrap_or(Self::Fickle)
    }

    /// The tame rule: the misère value of a game with this temper and the given normal value.
    pub(crate) fn misere_value(self, normal: u64) -> Option<u64> {
        match self {
            Self::Fickle => Some(normal ^ 1),
            Self::Firm => Some(normal),
            Self::Wild => None,
        }
    }
}
