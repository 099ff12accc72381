//! What the text of a position says in words: who has won, and who is to move. It knows English and Chinese.
//!
//! A result that is missed gives a wrong winner, and one that is seen where there is none gives a needless question. So many
//! spellings count, but `drawer`, `no cards to draw` and `no winning move` say nothing.

use crate::read::game::attributes::is_among;
use crate::theory::graph::Player;

/// Who has won at an end, as its text says.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Winner<'a> {
    Nobody,
    /// The player who is to move there.
    Mover,
    /// The player who moved there.
    Previous,
    /// The first or the second player.
    Side(Player),
    /// Somebody has won or lost, but the text does not say who, as in "you win".
    Unsaid {
        has_won: bool,
    },
    /// A player with a name has won or lost.
    Named {
        name: &'a str,
        has_won: bool,
    },
}

/// The part of a text that says who has won.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Verdict<'a> {
    pub(super) winner: Winner<'a>,
    pub(super) phrase: &'a str,
}

/// The most words before a verb that are looked at.
const LONGEST_SUBJECT: usize = 6;
const DRAWS: &[&str] = &["draw", "drawn", "tie", "tied", "stalemate"];
const WINS: &[&str] = &["wins", "won", "win", "winner", "winning", "victory"];
const LOSSES: &[&str] = &["loses", "lost", "lose", "loss", "loser", "losing"];
/// The words that may stand between a subject and its verb, or that are no subject at all.
const FILLERS: &[&str] = &[
    "has", "have", "is", "already", "always", "now", "position", "state", "node", "terminal", "game", "the", "player",
    "end", "team", "side",
];
/// The words after which "draw" is something that a player does, or is denied.
const BEFORE_NO_DRAW: &[&str] = &["to", "no", "not", "never", "can", "cannot", "must", "last", "you"];
/// The names by which a text speaks of its reader and of its writer.
pub(super) const PRONOUNS: &[&str] = &["you", "I", "we", "你", "我"];
/// The longer come first, since they hold the shorter.
const CHINESE_DRAWS: &[&str] = &["平局", "和局", "和棋", "平手", "打平"];
const CHINESE_WINS: &[&str] = &["获胜", "獲勝", "胜利", "勝利", "必胜", "必勝", "胜", "勝", "赢", "贏"];
const CHINESE_LOSSES: &[&str] = &["失败", "失敗", "必败", "必敗", "败", "敗", "输", "輸", "负", "負"];
/// Common words that hold one of those signs, and say nothing of a result.
const CHINESE_OTHERS: &[&str] = &["输入", "输出", "輸入", "輸出", "负数", "負數"];

/// A word of a line, and where it starts.
#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    start: usize,
}

impl<'a> Word<'a> {
    fn is(self, known: &[&str]) -> bool {
        is_among(self.text.as_bytes(), known)
    }

    /// The word without a number at its end, as the names `draw1` and `max2` have.
    fn stem(self) -> Self {
        Self { text: self.text.trim_end_matches(|c: char| c.is_ascii_digit()), ..self }
    }

    fn end(self) -> usize {
        self.start + self.text.len()
    }

    fn is_number(self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }
}

/// The words of `line`. A capital that starts a new word ends the one before it, as in `XWins` and `isDraw`.
fn words(line: &str) -> Vec<Word<'_>> {
    let mut found = Vec::<Word<'_>>::new();
    // A player may be a sign such as ❌, which is then a word by itself.
    let is_sign = |c: char| matches!(c, '\u{25a0}'..='\u{2bff}' | '\u{1f300}'..='\u{1faff}');
    for (at, c) in line.char_indices().filter(|&(_, c)| c.is_alphanumeric() || is_sign(c)) {
        let next = at + c.len_utf8();
        let is_capital = c.is_uppercase()
            && (line[next..].starts_with(char::is_lowercase) || line[..at].ends_with(char::is_lowercase));
        match found.last_mut() {
            Some(word) if word.end() == at && !is_capital && !is_sign(c) && !word.text.ends_with(is_sign) => {
                word.text = &line[word.start..next]
            }
            _ => found.push(Word { text: &line[at..next], start: at }),
        }
    }
    found
}

/// Whether `text` could hold a word with one of these stems, or a Chinese one. This is far quicker than finding its
/// words, and a large game has millions of texts.
fn may_hold(text: &str, stems: &[&[u8; 3]]) -> bool {
    let is_stem = |three: &[u8; 3]| stems.contains(&&three.map(|byte| byte.to_ascii_lowercase()));
    !text.is_ascii() || text.as_bytes().array_windows().any(is_stem)
}

/// What `text` says of who has won, if it says anything.
pub(super) fn verdict(text: &str) -> Option<Verdict<'_>> {
    if !may_hold(text, &[b"win", b"won", b"los", b"dra", b"tie", b"vic", b"lem"]) {
        return None;
    }
    // A verb that has a line to itself belongs to the line before it.
    if text.lines().any(|line| line.trim().eq_ignore_ascii_case("wins")) {
        return english_verdict(text);
    }
    text.lines().find_map(|line| english_verdict(line).or_else(|| chinese_verdict(line)))
}

fn english_verdict(line: &str) -> Option<Verdict<'_>> {
    let words = words(line);
    let phrase = |first: usize, last: usize| &line[words[first].start..words[last].end()];
    let gap_after =
        |index: usize| &line[words[index].end()..words.get(index + 1).map_or(line.len(), |next| next.start)];
    let is_joined = |index: usize| {
        gap_after(index) == "-" || gap_after(index).trim_matches([' ', '_', '\n', '\'', '"', '(', ')']).is_empty()
    };
    for (index, word) in words.iter().enumerate() {
        // The words of the same clause, before and after this one.
        let first = (index.saturating_sub(LONGEST_SUBJECT)..index)
            .rev()
            .take_while(|&at| is_joined(at))
            .last()
            .unwrap_or(index);
        let before = &words[first..index];
        let following = words.get(index + 1).copied();
        let next = if is_joined(index) && !gap_after(index).contains('(') { following } else { None };
        let is_assigned = matches!(gap_after(index).trim(), ":" | "=");
        if is_assigned
            && following
                .is_some_and(|value| value.is(&["false", "no"]) || (value.text == "0" && gap_after(index) == "="))
        {
            continue;
        }
        if word.stem().is(DRAWS) && is_a_draw(before, *word, next) {
            return Some(Verdict { winner: Winner::Nobody, phrase: word.text });
        }
        if let Some(name) = word.text.strip_suffix("wins").filter(|name| name.len() == 1 && *name != "t") {
            return Some(Verdict { winner: Winner::Named { name, has_won: true }, phrase: word.text });
        }
        let has_won = word.stem().is(WINS);
        if !(has_won || word.stem().is(LOSSES)) || next.is_some_and(|next| next.is(&["move", "moves"])) {
            continue;
        }
        // In `X: win`, the heading is the subject. In `N (win)`, the word in brackets is only a remark.
        let has_heading =
            has_won && index > 0 && gap_after(index - 1).trim() == ":" && !words[index - 1].is(&["result", "outcome"]);
        let before = match index.checked_sub(1) {
            Some(last) if has_heading && following.is_none() => &words[last.saturating_sub(1)..index],
            Some(last) if gap_after(last).contains('(') => &[],
            _ => before,
        };
        if let Some((count, winner)) = subject_before(before, *word, has_won) {
            return Some(Verdict { winner, phrase: phrase(index - count, index) });
        }
        if let Some((count, winner)) = subject_after(&words[index + 1..], *word, has_won, is_assigned) {
            return Some(Verdict { winner, phrase: phrase(index, index + count) });
        }
        return Some(Verdict { winner: Winner::Unsaid { has_won }, phrase: word.text });
    }
    None
}

/// Whether a `word` such as "draw" is a result, given the words `before` it in its clause and the `next`.
fn is_a_draw(before: &[Word<'_>], word: Word<'_>, next: Option<Word<'_>>) -> bool {
    let is_done_to_something =
        word.is(&["drawn", "tied"]) && before.iter().any(|word| word.text.ends_with('s') && !word.is(&["is", "s"]));
    let ends_clause = next.is_none_or(|next| next.is_number() || next.is(&["game", "state", "end", "by"]));
    ends_clause && !is_done_to_something && !before.iter().any(|word| word.is(BEFORE_NO_DRAW))
}

/// The winner that the words `before` a verb give, and how many of them it takes.
fn subject_before<'a>(before: &[Word<'a>], verb: Word<'_>, has_won: bool) -> Option<(usize, Winner<'a>)> {
    let index = before.iter().rposition(|word| !word.is(FILLERS))?;
    let subject = before[index];
    let earlier = index.checked_sub(1).map(|earlier| before[earlier]);
    let is_numbered_player = earlier.is_some_and(|word| word.is(&["player", "p"]));
    let count = before.len() - index + usize::from(is_numbered_player);
    if subject.is(&["move", "mover"])
        && let Some(last) = before.iter().position(|word| word.is(&["last", "final", "previous"]))
    {
        return Some((before.len() - last, by_role(Winner::Previous, has_won)));
    }
    if subject.is(&["one"]) && earlier.is_some_and(|word| word.is(&["no"])) {
        return Some((count + 1, Winner::Nobody));
    }
    // A position such as `heap 0` or `A1` is often said to lose, but only a player is said to have lost.
    let is_a_verb_of_players = verb.is(&["wins", "won", "loses", "lost"]);
    let is_name = if subject.is_number() {
        is_numbered_player || (before.len() == 1 && has_won && is_a_verb_of_players)
    } else {
        let is_alone = before.len() == 1 && (has_won || subject.text.len() == 1);
        is_numbered_player
            || is_alone
            || (is_a_verb_of_players && (has_won || subject.text.starts_with(char::is_uppercase)))
    };
    Some((count, of_subject(subject, has_won, is_name)?))
}

/// The winner that the words `after` a noun give, as in `winner: X` and `win for player 2`, and how many it takes.
fn subject_after<'a>(
    after: &[Word<'a>],
    noun: Word<'_>,
    has_won: bool,
    is_heading: bool,
) -> Option<(usize, Winner<'a>)> {
    let index = after.iter().position(|word| !word.is(&["for", "by", "is", "the", "player"]))?;
    let is_one_letter = after.len() == 1 && after[0].text.len() == 1 && after[0].is(&["x", "o", "a", "b"]);
    let is_headed_name =
        is_heading && has_won && after[0].text.starts_with(char::is_uppercase) && !after[0].is(&["true", "yes"]);
    if index == 0 && !is_one_letter && !is_headed_name && !noun.is(&["winner", "loser"]) {
        return None;
    }
    let is_number_alone =
        after[index].is_number() && !noun.is(&["winner", "loser"]) && !after[index - 1].is(&["player"]);
    Some((index + 1, of_subject(after[index], has_won, !is_number_alone)?))
}

/// The winner, if `subject` has won or lost. A word with no meaning of its own counts only if it `is_name`.
fn of_subject(subject: Word<'_>, has_won: bool, is_name: bool) -> Option<Winner<'_>> {
    let role = match subject.text.to_lowercase().as_str() {
        "it" | "玩家" => return None,
        _ if subject.is(PRONOUNS) => return Some(Winner::Named { name: subject.text, has_won }),
        "no" | "nobody" | "none" | "neither" if has_won => Winner::Nobody,
        "first" | "1st" | "先手" => Winner::Side(Player::First),
        "second" | "2nd" | "后手" | "後手" => Winner::Side(Player::Second),
        "move" | "mover" | "next" | "current" | "当前" | "當前" => Winner::Mover,
        "previous" | "last" | "opponent" | "other" | "对手" | "對手" => Winner::Previous,
        _ => return is_name.then_some(Winner::Named { name: subject.text, has_won }),
    };
    Some(by_role(role, has_won))
}

/// The winner, if the player in this role has won or lost.
fn by_role(role: Winner<'_>, has_won: bool) -> Winner<'_> {
    match role {
        Winner::Mover if !has_won => Winner::Previous,
        Winner::Previous if !has_won => Winner::Mover,
        Winner::Side(player) if !has_won => Winner::Side(player.opponent()),
        _ => role,
    }
}

fn chinese_verdict(line: &str) -> Option<Verdict<'_>> {
    if matches!(line.trim(), "和" | "平") {
        return Some(Verdict { winner: Winner::Nobody, phrase: line.trim() });
    } else if let Some(phrase) = CHINESE_DRAWS.iter().find(|draw| line.contains(**draw)) {
        return Some(Verdict { winner: Winner::Nobody, phrase });
    } else if CHINESE_OTHERS.iter().any(|other| line.contains(other)) {
        return None;
    }
    if let Some((_, rest)) =
        ["胜者", "勝者", "赢家", "贏家", "胜方", "勝方"].iter().find_map(|noun| line.split_once(noun))
        && let Some(&name) = words(rest).first()
    {
        return Some(Verdict { winner: of_subject(name, true, true)?, phrase: line.trim() });
    }
    let verbs = CHINESE_WINS.iter().map(|verb| (verb, true)).chain(CHINESE_LOSSES.iter().map(|verb| (verb, false)));
    let (at, verb, has_won) =
        verbs.filter_map(|(verb, has_won)| Some((line.find(verb)?, verb, has_won))).min_by_key(|found| found.0)?;
    let end = at + verb.len();
    // The subject stands right before the verb. Only a name in Latin letters may have a space after it.
    let before = line[..at].trim_end();
    let start = before.trim_end_matches(char::is_alphanumeric).len();
    let subject = Word { text: &before[start..], start };
    let is_spaced = before.len() < at && !subject.text.ends_with(|c: char| c.is_ascii_alphabetic());
    let is_name = subject.text.starts_with("玩家")
        || (!is_spaced && (has_won || !subject.text.contains(|c: char| c.is_ascii_digit())));
    match of_subject(subject, has_won, is_name) {
        Some(winner) if !subject.text.is_empty() => Some(Verdict { winner, phrase: &line[start..end] }),
        _ => Some(Verdict { winner: Winner::Unsaid { has_won }, phrase: &line[at..end] }),
    }
}

/// The first player if `text` says MAX, and the second if it says MIN. A text with both says neither.
pub(super) fn max_or_min(text: &str) -> Option<Player> {
    if !may_hold(text, &[b"max", b"min"]) {
        return None;
    }
    let says = |english: &[&str], chinese: [&str; 2]| {
        chinese.iter().any(|word| text.contains(word)) || words(text).iter().any(|word| word.stem().is(english))
    };
    let is_max = says(&["max", "maximizer", "maximiser", "maximizing", "maximising"], ["极大", "極大"]);
    let is_min = says(&["min", "minimizer", "minimiser", "minimizing", "minimising"], ["极小", "極小"]);
    (is_max != is_min).then_some(if is_max { Player::First } else { Player::Second })
}

/// The name of the player whom `text` says is to move, as in `Ann to move`, `X's turn`, `turn: O` or `player 2`.
pub(super) fn mover(text: &str) -> Option<&str> {
    text.lines().find_map(|line| english_mover(line).or_else(|| chinese_mover(line)))
}

fn english_mover(line: &str) -> Option<&str> {
    let words = words(line);
    let is_at = |index: usize, known: &[&str]| words.get(index).is_some_and(|word| word.is(known));
    let name_at =
        |index: usize| words.get(index).filter(|word| !word.is(&["player", "to", "s", "the"])).map(|word| word.text);
    let found_at = |index: usize| {
        let is_to_move = is_at(index + 1, &["to"]) && is_at(index + 2, &["move", "play"]);
        let is_turn_of = is_at(index + 1, &["s"]) && is_at(index + 2, &["turn", "move"]);
        let has_colon = line[words[index].end()..].trim_start().starts_with([':', '=']);
        let is_heading = is_at(index, &["player"]) || (has_colon && is_at(index, &["turn", "mover", "next"]));
        if is_to_move
            || is_turn_of
            || (is_at(index + 1, &["moves", "plays", "turn"]) && index + 2 == words.len() && !words[index].is_number())
        {
            name_at(index)
        } else if is_heading || (has_colon && index > 0 && is_at(index - 1, &["to"]) && is_at(index, &["move", "play"]))
        {
            name_at(index + 1)
        } else {
            matches!(words[index].text, "P0" | "P1" | "P2").then_some(words[index].text)
        }
    };
    (0..words.len()).find_map(found_at)
}

fn chinese_mover(line: &str) -> Option<&str> {
    let (_, rest) = line.split_once("轮到").or_else(|| line.split_once("輪到"))?;
    let name = rest.trim_start().split(|c: char| !c.is_alphanumeric()).next()?;
    Some(name.trim_end_matches(['走', '下', '了'])).filter(|name| !name.is_empty())
}

/// Whether `phrase` stands in `text`, and not as a part of a longer word or number.
pub(super) fn has_phrase(text: &str, phrase: &str) -> bool {
    let runs_on = |outside: Option<char>, inside: Option<char>| {
        let is_part = |c: char| c.is_ascii_alphanumeric();
        let starts_word = |before: char, after: char| after.is_ascii_uppercase() && before.is_ascii_lowercase();
        outside.zip(inside).is_some_and(|(a, b)| is_part(a) && is_part(b) && !starts_word(a, b))
    };
    let is_whole = |(at, _): (usize, &str)| {
        let before = text[..at].chars().next_back();
        let is_signed = matches!(before, Some('-' | '.')) && phrase.starts_with(|c: char| c.is_ascii_digit());
        !is_signed
            && !runs_on(before, phrase.chars().next())
            && !runs_on(phrase.chars().next_back(), text[at + phrase.len()..].chars().next())
    };
    !phrase.is_empty() && text.match_indices(phrase).any(is_whole)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_is_read_from_the_ways_that_people_write_one() {
        let named = |name, has_won| Some(Winner::Named { name, has_won });
        let unsaid = |has_won| Some(Winner::Unsaid { has_won });
        let cases = [
            ("XXX\nOO.\nX wins", named("X", true)),
            ("Player 2 has won!", named("2", true)),
            ("winner: O", named("O", true)),
            ("Win for Bo", named("Bo", true)),
            ("x_wins", named("x", true)),
            ("OWins", named("O", true)),
            ("Xwins", named("X", true)),
            ("win_X", named("X", true)),
            ("Ann loses", named("Ann", false)),
            ("甲胜", named("甲", true)),
            ("玩家1获胜", named("玩家1", true)),
            ("先手必败", Some(Winner::Side(Player::Second))),
            ("the first player wins", Some(Winner::Side(Player::First))),
            ("player to move loses", Some(Winner::Previous)),
            ("last move wins", Some(Winner::Previous)),
            ("the last player to move wins", Some(Winner::Previous)),
            ("the last player to move loses", Some(Winner::Mover)),
            ("X: win", named("X", true)),
            ("Win: Alice", named("Alice", true)),
            ("X\nwins", named("X", true)),
            ("Player (X) wins", named("X", true)),
            ("Red team wins", named("Red", true)),
            ("❌ wins", named("❌", true)),
            ("玩家1 获胜", named("玩家1", true)),
            ("胜者: X", named("X", true)),
            ("draw=False\nwinner=X", named("X", true)),
            ("Draw - board full", Some(Winner::Nobody)),
            ("No cards to draw", None),
            ("All lines drawn", None),
            ("It is not a draw", None),
            ("P (LOSE)", unsaid(false)),
            ("0 left (you win)", named("you", true)),
            ("terminal: already lost", unsaid(false)),
            ("heap 0 loses", unsaid(false)),
            ("A1 lose", unsaid(false)),
            ("0 stones lost", unsaid(false)),
            ("剩0个 必败", unsaid(false)),
            ("Draw (0)", Some(Winner::Nobody)),
            ("tie2", Some(Winner::Nobody)),
            ("no one wins", Some(Winner::Nobody)),
            ("no winner", Some(Winner::Nobody)),
            ("平局", Some(Winner::Nobody)),
            ("drawer", None),
            ("draw a card", None),
            ("window", None),
            ("twins", None),
            ("closed", None),
            ("no winning move", None),
            ("输出", None),
        ];
        for (text, winner) in cases {
            let found = verdict(text);
            assert_eq!(found.as_ref().map(|verdict| verdict.winner.clone()), winner, "{text}");
            assert!(found.is_none_or(|verdict| has_phrase(text, verdict.phrase)), "{text}");
        }
    }

    #[test]
    fn the_player_to_move_is_read_from_the_ways_that_people_write_it() {
        for text in ["3 sticks\nX to move", "X's turn", "turn: X", "Player X", "(to move: X)", "X moves", "轮到X走"]
        {
            assert_eq!(mover(text), Some("X"), "{text}");
        }
        for text in ["3 moves", "player to move", "turn left", "next room"] {
            assert_eq!(mover(text), None, "{text}");
        }
    }
}
