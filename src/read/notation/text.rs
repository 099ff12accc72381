//! Separates what a person has written on a position into its name and a claim, as in `5: 2`, `SG(5)=2`, `5 (N)` or `MAX: 5`.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::theory::check::words::{claimed_by, outcome_words};

/// The parts of a text. The value and the outcome are as they were written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::read) struct Parts {
    /// What the text calls the position. It is empty if the text is only a claim.
    pub(in crate::read) name: String,
    pub(in crate::read) value: Option<String>,
    pub(in crate::read) outcome: Option<String>,
    /// Whether the value is a plain number that nothing marks as one, and so may be the name instead.
    pub(in crate::read) is_unmarked: bool,
    /// Whether a word such as `g` says that the value is one.
    pub(in crate::read) is_named: bool,
}

const VALUE: &str = r"\*?\d+(?:\.0)?|\*|(?:infinity|inf|∞)(?:\([\d, ]*\))?";
/// What may stand between a name and a claim, or around a claim.
const PUNCTUATION: &str = ":;,/|=-–—→";

/// A value, an outcome or both, in either order, with nothing but brackets and punctuation around them.
static BARE: LazyLock<Regex> = LazyLock::new(|| {
    let gap = r"[\s,;:/|()\[\]【】]*";
    let words: Vec<_> = outcome_words().collect();
    let outcome = format!(r"({})(?:[- ]?(?:pos|position|state|态|態|点|點|局面|位置))?\b", words.join("|"));
    Regex::new(&format!("(?i)^{gap}(?:{outcome})?{gap}({VALUE})?{gap}(?:{outcome})?{gap}$"))
        .expect("the pattern is valid")
});

/// A value behind a word that says what it is, as in `g(a) = 2` or `mex{0, 1} = 2`.
static NAMED: LazyLock<Regex> = LazyLock::new(|| {
    let word = r"(?:sg|grundy|nimber|nim)(?:[- ]?(?:value|number)|值)?";
    let argument = r"(?:\((?<argument>(?:[^()]|\([^()]*\))*)\)|\[(?<index>[^\]]*)\])";
    let subject = format!(r"(?:{word}|value|g|f)\s*{argument}?|mex\s*(?:[({{][^=\n]*[)}}]|∅)?");
    // The value is the last term, as in `g = mex{0, 1} = 2` and `g = 1 ⊕ 2 = 3`.
    let working = r"(?:(?:[\d \t+*^⊕×(){},∅-]|xor|mex|s?g)+=)*";
    let start = format!(r"(?:{subject})\s*[=:]{working}|{word} ");
    Regex::new(&format!(r"(?i)(?-u:\b)(?:{start})\s*(?<value>{VALUE})(?<rest>$|[^\w.](?s:.*))"))
        .expect("the pattern is valid")
});

/// What `text` claims, if it is nothing but a claim.
fn bare(text: &str) -> Option<Parts> {
    let found = BARE.captures(text)?;
    let part = |group| found.get(group).map(|it| it.as_str().to_owned());
    let value = part(2);
    let has_two_outcomes = part(1).is_some() && part(3).is_some();
    let outcome = part(1).or(part(3));
    let is_unmarked = value.as_ref().is_some_and(|value| value.starts_with(|c: char| c.is_ascii_digit()));
    let is_claim = (value.is_some() || outcome.is_some()) && !has_two_outcomes;
    is_claim.then_some(Parts { name: String::new(), value, outcome, is_unmarked, is_named: false })
}

/// `text` without the punctuation that set a claim apart from it.
fn trimmed(text: &str) -> String {
    text.trim_end_matches(|c: char| c.is_whitespace() || PUNCTUATION.contains(c) || "([".contains(c)).trim().to_owned()
}

/// `text` with ordinary signs for full-width ones. A subscript is a value after a name.
fn normalised(text: &str) -> String {
    let (name, subscript) = text.split_at(text.find(|c| ('₀'..='₉').contains(&c)).unwrap_or(text.len()));
    let sign = if subscript.is_empty() { "" } else { ":" };
    format!("{name}{sign}{subscript}").trim().nfkc().collect()
}

/// The name and any outcome in the text that stands `before` a value.
fn name_and_outcome(before: &str) -> Parts {
    match after_sign(before).or_else(|| bare(before)) {
        Some(Parts { name, value: None, outcome, .. }) => Parts { name, outcome, ..Parts::default() },
        Some(Parts { value: Some(heap), outcome: outcome @ Some(_), is_unmarked: true, .. }) => {
            Parts { name: heap, outcome, ..Parts::default() }
        }
        _ => Parts { name: before.to_owned(), ..Parts::default() },
    }
}

/// The outcome among the words of `text`, as in `, so P`. In `n=3`, the letter is another quantity.
fn outcome_among(text: &str) -> Option<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"=-".contains(c));
    words
        .filter_map(|word| bare(word.trim_matches('-')))
        .find_map(|parts| parts.outcome.filter(|_| parts.value.is_none()))
}

/// The parts of a text that has a word for its value.
fn around_named_value(text: &str) -> Option<Parts> {
    let found = NAMED.captures(text)?;
    let mut parts = name_and_outcome(&trimmed(&text[..found.get(0)?.start()]));
    if let Some(argument) = found.name("argument").or(found.name("index")).filter(|_| parts.name.is_empty()) {
        argument.as_str().trim().clone_into(&mut parts.name);
    }
    let rest = &found["rest"];
    // Working that has no result, such as `g = 1 + 2`, is a claim that cannot be right.
    let is_unfinished = rest.trim_start_matches(' ').starts_with(['+', '^', '⊕', '×']) || rest.starts_with(" xor");
    let working = if is_unfinished { rest.lines().next().unwrap_or_default() } else { "" };
    parts.outcome = parts.outcome.or_else(|| outcome_among(rest));
    Some(Parts { value: Some(format!("{}{working}", &found["value"])), is_named: true, ..parts })
}

/// The parts of a text in which a claim follows the name after some sign.
fn after_sign(text: &str) -> Option<Parts> {
    let split_at = |(at, sign): (usize, char)| {
        let name = trimmed(&text[..at]);
        let after = &text[at + sign.len_utf8()..];
        let parts = match sign {
            '(' | '[' | '【' | '*' => bare(&text[at..])?,
            ':' | '\n' | '|' | '→' => bare(after)?,
            '/' | '-' | '–' | '—' | '=' if text[..at].ends_with(' ') && after.starts_with(' ') => bare(after)?,
            // `1, 2` and `heap 3` are names, and `X wins` is a result.
            ',' | '/' | '-' | '=' | ' ' => bare(after).filter(|parts| {
                let is_short = |word: &String| !word.contains(|c: char| c.is_ascii_lowercase());
                parts.value.is_none() && parts.outcome.as_ref().is_some_and(is_short)
            })?,
            _ => return None,
        };
        (!name.is_empty()).then_some(Parts { name, is_unmarked: false, ..parts })
    };
    text.char_indices().take(1000).find_map(split_at)
}

/// The parts of a text that starts with the position's own `name`.
fn after_name(text: &str, name: &str) -> Option<Parts> {
    let is_boundary = |c: char| c.is_whitespace() || ":=,(/|[".contains(c);
    let rest = text.strip_prefix(name).filter(|rest| rest.starts_with(is_boundary))?;
    let parts = bare(rest.trim_start_matches([' ', ':', '=']))?;
    // `1, 2` is a pair of heaps, even at a node that is called 1.
    let is_pair = rest.starts_with(',') && parts.outcome.is_none() && name.parse::<u64>().is_ok();
    (!is_pair).then(|| Parts { name: name.to_owned(), is_unmarked: false, ..parts })
}

/// The parts of a `text` that is there for a claim about the position called `name`. In `3 (P)`, the 3 is a value.
pub(in crate::read) fn claim_in(text: &str, name: &str) -> Option<Parts> {
    // A file may have millions of these.
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        let value = Some(text.to_owned()).filter(|_| !text.is_empty())?;
        return Some(Parts { value: Some(value), is_unmarked: true, ..Parts::default() });
    } else if claimed_by(text).is_some() {
        return Some(Parts { outcome: Some(text.to_owned()), ..Parts::default() });
    }
    let text = normalised(text);
    around_named_value(&text).or_else(|| bare(&text)).or_else(|| after_name(&text, name)).or_else(|| after_sign(&text))
}

/// The parts of the `label` of the position called `name`. In `3 (P)`, the 3 is the heap.
pub(in crate::read) fn claim_in_label(label: &str, name: &str) -> Option<Parts> {
    let text = normalised(label);
    let has_name_first = |parts: &Parts| claimed_by(&parts.name).is_none();
    let parts = around_named_value(&text)
        .or_else(|| after_name(&text, name))
        .or_else(|| after_sign(&text).filter(has_name_first))
        .or_else(|| bare(&text))?;
    Some(match parts {
        // The outcome stands before the heap, as in `N: 5`.
        Parts { value: Some(number), outcome: outcome @ Some(_), is_unmarked: true, .. } => {
            Parts { name: number, outcome, ..Parts::default() }
        }
        _ => parts,
    })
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

/// What `text` calls the position whose identifier is `name`, and the scores that it claims: one, or one for each mover.
pub(in crate::read) fn scores_in(text: &str, name: &str) -> Option<(String, Vec<String>)> {
    let after_name = text.trim().strip_prefix(name).filter(|rest| rest.starts_with([' ', '=']));
    let split = |text: &str| {
        let found = SCORE.captures_iter(text).last()?;
        let scores: Vec<_> = found.iter().skip(1).flatten().collect();
        let whole = found.get(0)?;
        // MAX and MIN say whose turn it is, so they stay with the name.
        let keeps_word = whole.as_str().get(..3).is_some_and(|word| ["max", "min"].contains(&&*word.to_lowercase()))
            && !whole.as_str().to_lowercase().starts_with("minimax");
        let end = if keeps_word { scores.first()?.start() } else { whole.start() };
        Some((trimmed(&text[..end]), scores.iter().map(|score| score.as_str().to_owned()).collect()))
    };
    let own = after_name.and_then(|rest| split(rest.trim_start_matches([' ', '='])));
    own.map(|(rest, scores)| (format!("{name} {rest}").trim().to_owned(), scores)).or_else(|| split(text))
}

#[cfg(test)]
mod tests {
    use super::{Parts, claim_in, claim_in_label, scores_in};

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
            assert_eq!(scores_in(text, "a").unwrap_or_default().1.join(" "), expected, "{text:?}");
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
        let claim = |parts: Parts| [parts.value, parts.outcome].map(|it| it.unwrap_or("-".into())).join(" ");
        for (text, expected) in cases {
            assert_eq!(claim_in(text, "a").map(claim).unwrap_or_default(), expected, "{text:?}");
        }
    }

    #[test]
    fn a_label_starts_with_a_name() {
        let cases = [
            ("SG(5)=2", "5|2|"),
            ("g((1, 2)) = mex{0, 1, 2} = 3", "(1, 2)|3|"),
            ("sg[4] = 1 (N)", "4|1|N"),
            ("5\nGrundy value: 2\nN-position", "5|2|N"),
            ("5 (N)\ng=2", "5|2|N"),
            ("5 (g=2)", "5|2|"),
            ("g(1,2) = 1⊕2 = 3", "1,2|3|"),
            ("g = g(1) xor g(2) = 3", "|3|"),
            ("g = 1 + 2", "|1 + 2|"),
            ("7: g=0, so N", "7|0|N"),
            ("6: g=2 (先手败)", "6|2|先手败"),
            ("f(2)=2 N", "2|2|N"),
            ("剩7个SG=0", "剩7个|0|"),
            ("3 (P)", "3||P"),
            ("3, L", "3||L"),
            ("heap 3 P", "heap 3||P"),
            ("N: 5", "5||N"),
            ("5\n2", "5|2|"),
            ("5 / 2", "5|2|"),
            ("5：必胜", "5||必胜"),
            ("３（先手必败）", "3||先手必败"),
            ("4 SG值=1", "4|1|"),
            ("(1,2)\nwin", "(1,2)||win"),
            ("xo\nox\n*2", "xo\nox|*2|"),
            ("W", "||W"),
            ("2", "|2|"),
            ("X wins", ""),
            ("1, 2", ""),
            ("3/2", ""),
            // A slash with no spaces parts only the name of the node itself from a claim.
            ("1/2", "1|2|"),
        ];
        let all =
            |parts: Parts| [Some(parts.name), parts.value, parts.outcome].map(Option::unwrap_or_default).join("|");
        for (text, expected) in cases {
            assert_eq!(claim_in_label(text, "1").map(all).unwrap_or_default(), expected, "{text:?}");
        }
    }
}
