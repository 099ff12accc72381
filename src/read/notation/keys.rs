//! The keys of attributes, and the headings of columns, under which people write their claims.

use super::text::claim_in;
use crate::base::text::word;

/// The attribute that holds the texts which stand beside a shape, the nearest first.
pub(in crate::read) const BESIDE: &str = "text beside";

/// What a key says that its attribute holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Holds {
    Values,
    Outcomes,
    /// Yes for a position that is won, and no for one that is lost. If the flag is false, it is the other way round.
    YesFor(bool),
    /// It may hold claims, but as well the size of a heap or something else.
    Anything,
}

impl Holds {
    /// Like [`Self::of`], given the `cells` under the key. Beside a P, an N is an outcome and does not say no.
    pub(in crate::read) fn of_cells<'a>(key: &str, mut cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        match Self::of(key)? {
            Self::YesFor(_) if cells.any(|cell| cell.eq_ignore_ascii_case("p")) => Some(Self::Outcomes),
            holds => Some(holds),
        }
    }

    /// `None` if `key` does not suggest claims.
    pub(in crate::read) fn of(key: &str) -> Option<Self> {
        // `g(n)` and `Outcome (P/N)` say no more than `g` and `outcome`.
        let word = word(key.split(['(', '（', '[']).next().unwrap_or(key));
        let suffixes = ["values", "value", "number", "function", "position", "class", "函数", "函數", "值"];
        let stem = suffixes.iter().fold(&*word, |word, suffix| word.strip_suffix(suffix).unwrap_or(word));
        Some(match stem.strip_prefix("is").unwrap_or(stem) {
            "grundy" | "spraguegrundy" | "sg" | "g" | "nimber" | "nim" | "mex" => Self::Values,
            "outcome" | "pn" | "np" | "porn" | "norp" | "wl" | "winlose" | "winloss" | "胜负" | "勝負" => {
                Self::Outcomes
            }
            "win" | "wins" | "winning" | "必胜" | "必勝" | "先手必胜" | "是否必胜" => Self::YesFor(true),
            "lose" | "losing" | "必败" | "必敗" => Self::YesFor(false),
            "val" | "result" | "status" | "answer" | "结果" | "結果" => Self::Anything,
            // Those are our own keys for other things.
            _ if key.starts_with("grundy_") || word.starts_with("misere") => return None,
            _ if word.starts_with("grundy") || word.starts_with("格兰迪") => Self::Values,
            _ if ["value", "values", "值"].iter().any(|end| word.ends_with(end)) => Self::Anything,
            _ => return None,
        })
    }
}

/// Whether a heading such as `g(to)` speaks of where a move leads. `target` is the heading of that column.
pub(in crate::read) fn is_about_target(heading: &str, target: &str) -> bool {
    let argument = heading.split_once(['(', '（']).map(|(_, argument)| word(argument));
    argument.is_some_and(|argument| argument == word(target) || matches!(&*argument, "to" | "target" | "next"))
}

/// Whether a column with this heading and these cells holds claims, which are then about the source of each row.
pub(in crate::read) fn is_column_of_claims<'a>(heading: &str, cells: impl Iterator<Item = &'a str>) -> bool {
    let claims: Vec<_> = cells.filter(|cell| !cell.is_empty()).map(|cell| claim_in(cell, "")).collect();
    match Holds::of(heading) {
        Some(Holds::Anything) => claims.iter().any(Option::is_some),
        Some(_) => true,
        None => !claims.is_empty() && claims.iter().all(|parts| parts.as_ref().is_some_and(|it| it.outcome.is_some())),
    }
}
