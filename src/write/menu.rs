//! The moves that a player can choose from, and what a typed line means.
//!
//! A huge heap has too many moves to list or to search, so only the first few are numbered, and a move such as `take 5`
//! is worked out from its name.

use std::fmt;

use foldhash::HashSet;

use crate::base::text::{listed, numbers, printable};
use crate::theory::play::Match;
use crate::theory::sum::{Step, Sum, SumMove, Token};
use crate::write::output::{Tile, indented, tiled};

/// The most moves of one component that are numbered, and that are searched for a typed name.
const MOST_LISTED: usize = 40;
const MOST_SEARCHED: usize = 100_000;

/// The moves from one position of a sum. It is displayed as a numbered list for each component, or as
/// numbered boards where labels have several lines.
#[derive(Clone, Debug)]
pub struct MoveMenu {
    sum: Sum,
    listed: Vec<SumMove>,
}

impl Match {
    /// The moves that can be made now.
    pub fn menu(&self) -> MoveMenu {
        let sum = self.sum();
        let listed = (0..sum.tokens().len()).flat_map(|component| sum.moves(component).take(MOST_LISTED)).collect();
        MoveMenu { sum: sum.clone(), listed }
    }
}

impl MoveMenu {
    /// Whether there is no move, so that the game is over.
    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    /// The names and the targets of the numbered moves, for completing what is typed.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.listed.iter().flat_map(|step| step.label.as_deref().into_iter().chain([&step.to, step.shown_ends()[1]]))
    }

    /// The move that `typed` means, or what to tell the player.
    ///
    /// A move is typed as its number, its name, or the name or label of its target, perhaps after its component, as in `2: take 3`. A number
    /// in the list wins over a name, so a target called 4 is typed as `to 4`.
    pub fn find(&self, typed: &str) -> Result<SumMove, String> {
        if let Some(step) = typed.parse::<usize>().ok().and_then(|number| self.listed.get(number.checked_sub(1)?)) {
            return Ok(step.clone());
        }
        let count = self.sum.tokens().len();
        let mut found: Vec<SumMove> = (0..count).flat_map(|component| self.named(component, typed)).collect();
        if found.is_empty()
            && let Some((number, name)) = typed.trim_start_matches("in ").trim_start_matches('#').split_once([':', ' '])
            && let Ok(number) = number.parse()
            && (1..=count).contains(&number)
        {
            found = self.named(number - 1, name.trim());
        }
        let last = self.listed.len();
        match found.len() {
            0 => Err(format!(
                "`{typed}` is not a move here. Type a number from 1 to {last}, a name from the list, or help."
            )),
            1 => Ok(found.remove(0)),
            _ => Err(format!("That could be {}. Which one?", listed(found.iter().map(|step| self.numbered(step)), 6))),
        }
    }

    /// The name of a move, after its number if it has one.
    fn numbered(&self, step: &SumMove) -> String {
        let name = self.sum.name_move(step);
        match self.listed.iter().position(|listed| listed == step) {
            Some(index) => format!("{}) {name}", index + 1),
            None => name,
        }
    }

    /// The moves in one component that have `typed` as their name or their target.
    fn named(&self, component: usize, typed: &str) -> Vec<SumMove> {
        let target = typed.strip_prefix("to ").or_else(|| typed.strip_prefix("->")).map_or(typed, str::trim);
        let token = &self.sum.tokens()[component];
        let labelled: HashSet<&str> = [typed, target].into_iter().flat_map(|text| token.names_labelled(text)).collect();
        let fits = |step: &SumMove| {
            step.to == typed
                || step.to == target
                || labelled.contains(&*step.to)
                || typed.split_once(" -> ").is_some_and(|ends| <[_; 2]>::from(ends) == step.shown_ends())
                || step.label.as_ref().is_some_and(|label| label.trim().eq_ignore_ascii_case(typed) || label == target)
                || typed.split_once("->").is_some_and(|(from, to)| from.trim() == step.from && to.trim() == step.to)
        };
        // The name of a move spells out all the heaps of its token.
        let most = MOST_SEARCHED.min(MOST_SEARCHED * 50 / token.part_count().max(1)).max(MOST_LISTED);
        let mut found: Vec<_> = self.sum.moves(component).take(most).filter(fits).collect();
        if found.is_empty() {
            let steps = worked_out(token, typed, target, most);
            found.extend(self.sum.describe_all(component, steps.into_iter()).filter(fits));
        }
        if found.is_empty() {
            found.extend(self.sum.describe_all(component, token.steps_after(most)).filter(fits));
        }
        found
    }
}

/// Up to `most` moves that the numbers in `typed` could mean, since a huge heap's moves cannot all be looked through.
fn worked_out(token: &Token, typed: &str, target: &str, most: usize) -> Vec<Step> {
    let sizes = |position: &str| numbers(position, &[',', '+']).unwrap_or_default();
    let total = |sizes: &[u64]| sizes.iter().copied().map(u128::from).sum::<u128>();
    let mut left = sizes(target.rsplit_once("->").map_or(target, |(_, to)| to));
    let taken = match typed.strip_prefix("take ") {
        Some(rest) => rest.split(' ').next().and_then(|count| count.parse().ok()),
        None if left.is_empty() => None,
        None => total(&sizes(&token.position())).checked_sub(total(&left)).and_then(|count| count.try_into().ok()),
    };
    let Some(taken) = taken else { return Vec::new() };
    let number = typed.rsplit_once("from heap ").and_then(|(_, number)| number.parse::<usize>().ok());
    let is_meant = |step: &Step| !matches!(step, Step::Heap { slot, .. } if number.is_some_and(|it| it != slot + 1));
    left.dedup();
    let splits = left.into_iter().flat_map(|smaller| token.steps_splitting(taken, smaller));
    token.steps_taking(taken).into_iter().chain(splits).filter(is_meant).take(most).collect()
}

impl fmt::Display for MoveMenu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (component, token) in self.sum.tokens().iter().enumerate() {
            let number = if self.sum.tokens().len() > 1 { format!("#{} ", component + 1) } else { String::new() };
            match token.board() {
                Some(board) => writeln!(f, "{number}{} is at\n{}", printable(token.game()), indented(board))?,
                None => writeln!(f, "{number}{} is at {}", printable(token.game()), printable(&token.shown()))?,
            }
            let first = self.listed.partition_point(|step| step.component < component);
            let steps = || (first + 1..).zip(&self.listed[first..]).take_while(|(_, step)| step.component == component);
            if steps().any(|(_, step)| token.board_after(step.step).is_some()) {
                let tile = |(number, step): (usize, &SumMove)| Tile {
                    board: token.board_after(step.step).unwrap_or_else(|| step.shown_ends()[1].to_owned()),
                    captions: vec![format!("{number}) {}", step.label.as_deref().unwrap_or("")).trim_end().to_owned()],
                };
                write!(f, "Moves:\n{}", tiled(&steps().map(tile).collect::<Vec<_>>()))?;
            } else {
                for (number, step) in steps() {
                    writeln!(f, "{number:>5}) {step}")?;
                }
            }
            if self.sum.moves(component).nth(MOST_LISTED).is_some() {
                writeln!(f, "       and more, which can be typed by name")?;
            }
        }
        Ok(())
    }
}
