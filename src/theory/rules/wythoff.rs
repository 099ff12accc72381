//! Wythoff's game (Wythoff, 1907): take any number from one of two heaps, or the same number from both.

use super::Refusal;
use crate::base::text::{joined, numbers};
use crate::theory::graph::{GameGraph, OverCap, Ruleset, generate_shared};

/// The rules of Wythoff's game. A position is the sizes of the two heaps, and a move is what it takes from each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wythoff;

impl Ruleset for Wythoff {
    type Position = [u64; 2];
    type Move = [u64; 2];

    fn moves(&self, &[a, b]: &[u64; 2]) -> impl Iterator<Item = ([u64; 2], [u64; 2])> {
        let from_first = (1..=a).map(|count| [count, 0]);
        let from_second = (1..=b).map(|count| [0, count]);
        let from_both = (1..=a.min(b)).map(|count| [count, count]);
        from_first.chain(from_second).chain(from_both).map(move |taken| (taken, [a - taken[0], b - taken[1]]))
    }

    fn position_name(&self, heaps: &[u64; 2]) -> String {
        joined(heaps, ",")
    }

    fn move_name(&self, taken: &[u64; 2]) -> Option<String> {
        Some(match taken {
            [count, 0] => format!("take {count} from heap 1"),
            [0, count] => format!("take {count} from heap 2"),
            [count, _] => format!("take {count} from both"),
        })
    }

    fn always_ends(&self) -> bool {
        true
    }
}

/// The game from the position that `position` spells. One that is over the cap is refused before any work is done.
pub(super) fn graph(position: &str, cap: usize) -> Result<GameGraph, Refusal> {
    let start: [u64; 2] =
        numbers(position, &[',']).and_then(|heaps| heaps.try_into().ok()).ok_or(Refusal::Malformed)?;
    let [a, b] = start.map(u128::from);
    let positions = (a + 1).saturating_mul(b + 1);
    // Taking k from both heaps is a move wherever both have that many.
    let short = a.min(b);
    let gap = a.abs_diff(b);
    let from_both = short.saturating_mul(short + 1).saturating_mul(2 * short + 1 + 3 * gap) / 6;
    OverCap::check_size(cap, positions, (positions.saturating_mul(a + b) / 2).saturating_add(from_both))?;
    Ok(generate_shared(Wythoff, [start], cap)?)
}
