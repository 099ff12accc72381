//! The names of the built-in rules, and how each is written.

use std::sync::Arc;

use super::heaps::HeapRule;
use super::octal::Octal;
use super::on_graph::GraphGame;
use super::subtract::Subtraction;
use crate::base::words::Words;
use crate::theory::graph::BoardGraph;

/// How each rule is written, for the error when it is not. Each starts with the rule's name.
const FORMS: &[&str] = &[
    "nim@7, or nim@3,4,5 for several heaps",
    "subtract:2,4,8@100, with numbers from 1, ranges such as 1-3 of up to a million in all, or one of the sets squares, triangles, fibonacci and primes",
    "octal:0.77@20, with 0 or 4 before the point and digits from 0 to 7 after it",
    "unequal-split@20",
    "wythoff@10,20",
    "chomp@3x4 for 3 rows of 4, or the lengths of the rows from the longest down, as in chomp@4,2,1",
    "cram@4x5 for 4 rows of 5, or the rows with # for a covered square, as in cram@..#/.../#..",
    "euclid@12,34, with two numbers above 0",
    "node-kayles:FILE",
    "arc-kayles:FILE",
    "geography:FILE@VERTEX",
    "edge-geography:FILE@VERTEX",
];

/// The names by which people know some rules, and how those are written in full.
const NICKNAMES: &[(&str, &str)] = &[
    ("kayles", "octal:0.77"),
    ("dawson", "octal:0.137"),
    ("dawson-chess", "octal:0.137"),
    ("dawson-kayles", "octal:0.07"),
    ("grundy", "unequal-split"),
];

/// A built-in game.
#[derive(Clone, Debug)]
pub(super) enum Classic {
    Heaps(Arc<dyn HeapRule>),
    Wythoff,
    Chomp,
    Cram,
    Euclid,
    /// Parsing reads no file, so a game on a graph has no board at first.
    OnGraph(GraphGame, Option<BoardGraph>),
}

impl Classic {
    /// The game that `text` spells, unless it is malformed.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let text = in_full(text);
        Some(match text.split_once(':') {
            _ if text.contains('@') => return None,
            None => match text {
                "nim" => Self::Heaps(Arc::new(Subtraction::Nim)),
                "unequal-split" => Self::Heaps(Arc::new(Octal::unequal_split())),
                "wythoff" => Self::Wythoff,
                "chomp" => Self::Chomp,
                "cram" => Self::Cram,
                "euclid" => Self::Euclid,
                _ => return None,
            },
            Some((_, "")) => return None,
            Some(("subtract", set)) => Self::Heaps(Arc::new(Subtraction::parse(set)?)),
            Some(("octal", code)) => Self::Heaps(Arc::new(Octal::parse(code)?)),
            Some((name, _)) => Self::OnGraph(GraphGame::from_word(name)?, None),
        })
    }
}

/// `text` in full, if it is a nickname.
fn in_full(text: &str) -> &str {
    NICKNAMES.iter().find(|(nickname, _)| *nickname == text).map_or(text, |(_, full)| full)
}

/// What comes before a rule's parameters and its position.
fn name_in(text: &str) -> &str {
    text.split([':', '@']).next().unwrap_or(text)
}

/// How the rule is written whose name `text` starts with, however malformed the rest.
pub(super) fn form_of(text: &str) -> Option<&'static str> {
    let name = name_in(in_full(text.split('@').next()?));
    FORMS.iter().copied().find(|form| name_in(form) == name)
}

/// The form of each rule, and then the nicknames.
fn spellings() -> impl Iterator<Item = &'static str> {
    FORMS.iter().copied().chain(NICKNAMES.iter().map(|&(nickname, _)| nickname))
}

/// The names of all rules, with commas between them.
pub(crate) fn rule_names() -> String {
    spellings().map(name_in).collect::<Vec<_>>().join(", ")
}

/// How the rule is written whose name `text` may be a slip for.
pub(crate) fn nearest_rule(text: &str) -> Option<&'static str> {
    let word = text.split(|c: char| !c.is_alphabetic() && c != '-').next()?.to_lowercase();
    let is_near = |name: &str| word.starts_with(name) || strsim::osa_distance(&word, name) <= name.len() / 3;
    spellings().find(|form| is_near(name_in(form)))
}
