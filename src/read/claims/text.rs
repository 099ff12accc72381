//! Finds a claimed value in the text that a person has written on a position, such as `a: 2`, `g=2`, `*2` or `P`, or
//! a score such as `MAX: 5`.

use std::sync::LazyLock;

use regex::Regex;

/// A value and an outcome, as they were written.
pub(super) type Parts = (Option<String>, Option<String>);

const VALUE: &str = r"\*?\d+(?:\.0)?|\*|(?:infinity|inf|∞)(?:\([\d, ]*\))?";
const OUTCOME: &str = r"[PND]";

/// A value, an outcome or both, in either order, with nothing but brackets and punctuation around them.
static BARE: LazyLock<Regex> = LazyLock::new(|| {
    let gap = r"[\s,;/|()\[\]]*";
    let outcome = format!(r"({OUTCOME})(?:[- ]?pos(?:ition)?)?\b");
    Regex::new(&format!("(?i)^{gap}(?:{outcome})?{gap}({VALUE})?{gap}(?:{outcome})?{gap}$"))
        .expect("the pattern is valid")
});

/// A value behind a word that says what it is, as in `g(a) = 2` or `mex{0, 1} = 2`, and perhaps an outcome after it.
static NAMED: LazyLock<Regex> = LazyLock::new(|| {
    let word = r"\b(?:g|sg|grundy|nimber|nim-value|value|mex)\s*(?:\([^)]*\)|\{[^}]*\})?\s*[=:]\s*";
    // In `n=3`, the letter is another quantity and no outcome.
    let outcome = format!(r"[\s,;/|(\[]+({OUTCOME})\b\s*(?:$|[^=:\s])");
    Regex::new(&format!(r"(?i){word}({VALUE})(?:{outcome}|$|[^\w.])")).expect("the pattern is valid")
});

fn bare(text: &str) -> Option<Parts> {
    let found = BARE.captures(text)?;
    let part = |group| found.get(group).map(|it| it.as_str().to_owned());
    let has_two_outcomes = part(1).is_some() && part(3).is_some();
    Some((part(2), part(1).or(part(3)))).filter(|parts| *parts != (None, None) && !has_two_outcomes)
}

/// What `text` claims of the position called `name`; `None` if it says nothing that can be read as a claim.
pub(super) fn claim_in(text: &str, name: &str) -> Option<Parts> {
    // A subscript is a value after a name.
    let digit = |c: char| char::from_digit(u32::from(c).checked_sub(u32::from('₀'))?, 10);
    let text = match text.split_at_checked(text.find(|c| digit(c).is_some()).unwrap_or(usize::MAX)) {
        Some((before, after)) => {
            format!("{before}:{}", after.chars().map(|c| digit(c).unwrap_or(c)).collect::<String>())
        }
        None => text.to_owned(),
    };
    let is_boundary = |c: char| c.is_whitespace() || ":=,(/|[".contains(c);
    let after_name = text.trim().strip_prefix(name).filter(|rest| rest.starts_with(is_boundary));
    let named = || {
        let found = NAMED.captures_iter(&text).last()?;
        Some((Some(found[1].to_owned()), found.get(2).map(|it| it.as_str().to_owned())))
    };
    // What comes before the first sign that a claim can follow is the position's own description.
    let after_sign = || {
        let signs = text.match_indices([':', '\n', '|', '(', '[', '*']).take(100);
        signs.into_iter().find_map(|(at, sign)| bare(&text[at + usize::from(sign == ":")..]))
    };
    after_name
        .and_then(|rest| bare(rest.trim_start_matches([' ', ':', '='])))
        .or_else(named)
        .or_else(|| bare(&text))
        .or_else(after_sign)
}

/// A score at the end of a text or of a line, and perhaps another for the second player to move, as in `3 / -1`.
///
/// It must stand alone, or after a sign or a word that sets it apart, since the 3 of `Node 3` is no score.
static SCORE: LazyLock<Regex> = LazyLock::new(|| {
    let number = r"[-+−–]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?";
    let word = r"\b(?:score|minimax|value|val|v|utility|payoff|max|min)";
    let scores = format!(r"({number})(?:\s*/\s*({number}))?");
    let named = format!(r"{word}\s*(?:\([^)]*\)\s*)?[=:]\s*{scores}(?:$|[^\w.])");
    let set_apart = format!(r"(?:^|[:|(\[]|{word}\s)\s*{scores}\s*[)\]]?\s*$");
    Regex::new(&format!("(?im){named}|{set_apart}")).expect("the pattern is valid")
});

/// The scores that `text` claims of the position called `name`: one, or one for each player to move.
pub(super) fn scores_in(text: &str, name: &str) -> Option<Vec<String>> {
    let after_name = text.trim().strip_prefix(name).filter(|rest| rest.starts_with([' ', '=']));
    let scores = |text| {
        let found = SCORE.captures_iter(text).last()?;
        Some(found.iter().skip(1).flatten().map(|score| score.as_str().to_owned()).collect())
    };
    after_name.and_then(|rest| scores(rest.trim_start_matches([' ', '=']))).or_else(|| scores(text))
}

#[cfg(test)]
mod tests {
    use super::{claim_in, scores_in};

    #[test]
    fn scores_are_found_as_people_write_them() {
        let cases = [
            ("-2.5", "-2.5"),
            ("MAX: 5", "5"),
            ("MIN −3", "−3"),
            ("MAX\n+4", "+4"),
            ("a = 2", "2"),
            ("B (7)", "7"),
            ("v(a) = 1, depth=2", "1"),
            ("3 / -1", "3 -1"),
            ("Node 3", ""),
            ("depth=2", ""),
            ("(1,2)", ""),
            ("MAX", ""),
        ];
        for (text, expected) in cases {
            assert_eq!(scores_in(text, "a").unwrap_or_default().join(" "), expected, "{text:?}");
        }
    }

    #[test]
    fn claims_are_found_as_people_write_them() {
        let cases = [
            ("2", "2 -"),
            ("a: 2", "2 -"),
            ("g=2", "2 -"),
            ("*2", "*2 -"),
            ("P", "- P"),
            ("a\n2", "2 -"),
            ("a (2, N)", "2 N"),
            ("g(a) = 2", "2 -"),
            ("mex{0, 1} = 2", "2 -"),
            ("a₁₂", "12 -"),
            ("heap 3\n0", "0 -"),
            ("3\n2", "2 -"),
            ("a = 2", "2 -"),
            ("g=2\nn=3", "2 -"),
            ("pile *2", "*2 -"),
            ("Start: P-position", "- P"),
            ("p, 0", "0 p"),
            ("(1,2): 3", "3 -"),
            ("a: ∞(0)", "∞(0) -"),
            ("g = 1, N", "1 N"),
            ("heap 3", ""),
            ("(1,2)", ""),
            ("n=3", ""),
            ("Pile", ""),
            ("n1", ""),
            ("a: ?", ""),
            ("g=2.5", ""),
            ("", ""),
        ];
        for (text, expected) in cases {
            let found =
                claim_in(text, "a").map(|parts| <[_; 2]>::from(parts).map(|it| it.unwrap_or("-".into())).join(" "));
            assert_eq!(found.unwrap_or_default(), expected, "{text:?}");
        }
        assert_eq!(claim_in("P: 2", "P"), Some((Some("2".into()), None)));
    }
}
