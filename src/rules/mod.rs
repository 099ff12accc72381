//! Classic games, given by rule. A new rule is one file, and one line in [`RULES`].

mod chomp;
mod heaps;
mod nim;
mod octal;
mod sequence;
mod sparse;
mod subtract;
mod unequal_split;
mod wythoff;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub(crate) use heaps::{HeapMove, HeapRule, Heaps};
pub(crate) use sequence::HeapValues;
pub use sequence::{Period, Sequence};

use crate::graph::{Blueprint, OverCap};
use crate::text::quoted;
use crate::{Error, ErrorKind, GameGraph, Result};

const RULES: &[Entry] =
    &[nim::ENTRY, subtract::ENTRY, octal::ENTRY, unequal_split::ENTRY, wythoff::ENTRY, chomp::ENTRY];

#[derive(Debug)]
struct Entry {
    name: &'static str,
    /// How the rule is written, for the error when it is not.
    form: &'static str,
    /// Takes the text after the colon, if there is one.
    parse: fn(Option<&str>) -> Option<Kind>,
}

#[derive(Clone, Debug)]
enum Kind {
    Heaps(Arc<dyn HeapRule>),
    /// Builds the game from a position, under a cap, onto a blueprint.
    Board(fn(&str, usize, Blueprint) -> Result<GameGraph, Refusal>),
}

/// Why a rule did not build a game.
enum Refusal {
    Malformed,
    OverCap,
    Other(Error),
}

impl From<OverCap> for Refusal {
    fn from(_: OverCap) -> Self {
        Self::OverCap
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

/// The rules of a classic game: `nim`, `subtract:2,4,8`, `octal:0.77`, `unequal-split`, `wythoff` or `chomp`.
///
/// ```
/// let rule: grundy::Rule = "subtract:2,4,8".parse()?;
/// let graph = rule.graph("100", grundy::DEFAULT_MAX_POSITIONS)?;
/// assert_eq!(graph.solve()?.value(graph.require_start()?), 2);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rule {
    text: String,
    entry: &'static Entry,
    kind: Kind,
}

fn entry_for(text: &str) -> Option<&'static Entry> {
    RULES.iter().find(|entry| text.split([':', '@']).next() == Some(entry.name))
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let entry = entry_for(text).ok_or_else(|| {
            let names: Vec<_> = RULES.iter().map(|entry| entry.name).collect();
            let help = Self::nearest_form(text)
                .map_or_else(|| format!("the rules are {}", names.join(", ")), |form| format!("write {form}"));
            Error::input(format!("there is no rule {}", quoted(text))).with_help(help)
        })?;
        let kind =
            (entry.parse)(text.split_once(':').map(|(_, parameters)| parameters)).filter(|_| !text.contains('@'));
        let kind = kind.ok_or_else(|| {
            Error::input(format!("the rule {} is malformed", quoted(text))).with_help(format!("write {}", entry.form))
        })?;
        Ok(Self { text: text.to_owned(), entry, kind })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Rule {
    /// Whether `text` starts with the name of a rule, however malformed the rest.
    pub fn is_named_by(text: &str) -> bool {
        entry_for(text).is_some()
    }

    /// How the rule is written whose name `text` may be a slip for.
    pub fn nearest_form(text: &str) -> Option<&'static str> {
        let word = text.split(|c: char| !c.is_alphabetic() && c != '-').next()?.to_lowercase();
        let is_near = |name: &str| word.starts_with(name) || strsim::osa_distance(&word, name) <= name.len() / 3;
        RULES.iter().find(|entry| is_near(entry.name)).map(|entry| entry.form)
    }

    /// The positions reachable from `position`, such as `100`, `3,4,5`, `3+5` or `3x4`, with labelled moves.
    pub fn graph(&self, position: &str, max_positions: usize) -> Result<GameGraph> {
        self.build(position, max_positions, false)
    }

    /// Like [`Self::graph`], but several heaps are a split of single heaps, which makes the graph far smaller.
    pub fn graph_with_splits(&self, position: &str, max_positions: usize) -> Result<GameGraph> {
        self.build(position, max_positions, true)
    }

    fn build(&self, position: &str, cap: usize, with_splits: bool) -> Result<GameGraph> {
        let recipe = format!("{self}@{position}");
        let plan = Blueprint { recipe: Some(recipe.clone()), ..Blueprint::default() };
        let built = match &self.kind {
            Kind::Heaps(rule) => self.heaps(&**rule, position)?.graph(&**rule, cap, with_splits, plan),
            Kind::Board(build) => build(position, cap, plan),
        };
        built.map_err(|refusal| match refusal {
            Refusal::Malformed => self.malformed(position),
            Refusal::Other(error) => error,
            Refusal::OverCap => {
                let error = Error::over_cap(format!("{recipe} is too large to build"), cap);
                match self.heap_rule() {
                    Some(rule) => {
                        let smaller =
                            if rule.splits() && !with_splits { "pass --splits for a smaller graph, " } else { "" };
                        error.with_help(format!(
                            "{smaller}ask `grundy sum`, which needs no graph, or raise the cap with --max-positions N"
                        ))
                    }
                    None => error,
                }
            }
        })
    }

    /// The values of the heaps from 0 to `up_to`, and their period. It may hold 100 values for each of `max_positions`.
    pub fn sequence(&self, up_to: u64, max_positions: usize) -> Result<Sequence> {
        let rule = self.heap_rule().ok_or_else(|| {
            Error::new(ErrorKind::Undefined, format!("{self} is not played on one heap, so it has no sequence"))
                .with_help(format!("solve one game instead: {}", self.entry.form))
        })?;
        if up_to > (max_positions as u64).saturating_mul(100).min(u32::MAX as u64 / 2) {
            return Err(Error::new(ErrorKind::TooLarge, format!("{up_to} values are too many to hold"))
                .with_help("ask `grundy sum` about one large heap, or raise the cap with --max-positions N, which allows 100 N values"));
        }
        Ok(Sequence::new(self.to_string(), &**rule, up_to as usize + 1))
    }

    pub(crate) fn heap_rule(&self) -> Option<&Arc<dyn HeapRule>> {
        match &self.kind {
            Kind::Heaps(rule) => Some(rule),
            Kind::Board(_) => None,
        }
    }

    pub(crate) fn heaps(&self, rule: &dyn HeapRule, position: &str) -> Result<Heaps> {
        Heaps::parse(position, rule).ok_or_else(|| self.malformed(position))
    }

    fn malformed(&self, position: &str) -> Error {
        let text = match position {
            "" => format!("{self} needs a position"),
            _ => format!("{} is not a position of {self}", quoted(position)),
        };
        Error::new(ErrorKind::Position, text).with_help(format!("write {}", self.entry.form))
    }
}

/// Whole numbers below 2^64, with one of `separators` between them.
fn numbers(text: &str, separators: &[char]) -> Option<Vec<u64>> {
    let number =
        |item: &str| item.trim().bytes().all(|byte| byte.is_ascii_digit()).then(|| item.trim().parse().ok()).flatten();
    text.split(separators).map(number).collect()
}

fn joined(numbers: &[u64], separator: &str) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(separator)
}

/// Refuses at once a game that is known to be too large.
fn require_within(cap: usize, positions: u128, moves: u128) -> Result<(), OverCap> {
    if positions > cap as u128 || moves > cap as u128 * crate::graph::MOVES_PER_POSITION as u128 {
        Err(OverCap)
    } else {
        Ok(())
    }
}
