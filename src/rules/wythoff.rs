//! Wythoff's game: take any number from one of two heaps, or the same number from both.

use super::{Entry, Kind, Refusal, joined, numbers, require_within};
use crate::GameGraph;
use crate::graph::{Blueprint, explore};

pub(super) const ENTRY: Entry = Entry {
    name: "wythoff",
    form: "wythoff@10,20",
    parse: |parameters| parameters.is_none().then_some(Kind::Board(build)),
};

fn build(position: &str, cap: usize, plan: Blueprint) -> Result<GameGraph, Refusal> {
    let start: [u64; 2] =
        numbers(position, &[',']).and_then(|heaps| heaps.try_into().ok()).ok_or(Refusal::Malformed)?;
    let [a, b] = start.map(u128::from);
    let positions = (a + 1).saturating_mul(b + 1);
    require_within(cap, positions, positions.saturating_mul(a + b) / 2)?;
    let labels = |heaps: &str| {
        (0..=start[0].max(start[1])).map(|count| format!("take {count} from {heaps}")).collect::<Vec<_>>()
    };
    let (first, second, both) = (labels("heap 1"), labels("heap 2"), labels("both"));
    let explored = explore([start], cap, |&[a, b], found| {
        (1..=a).try_for_each(|count| found.add([a - count, b], &first[count as usize]))?;
        (1..=b).try_for_each(|count| found.add([a, b - count], &second[count as usize]))?;
        (1..=a.min(b)).try_for_each(|count| found.add([a - count, b - count], &both[count as usize]))
    })?;
    Ok(explored.build(plan, |heaps| joined(heaps, ","))?)
}
