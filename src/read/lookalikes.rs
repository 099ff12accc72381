//! Finds two spellings of one name that cut a game in two: one is never reached, and the other is an end or a root too.
//!
//! Play then stops where the author meant it to go on. The first spelling is a root beside the start, so a game with one
//! root needs no search, and in any other only the roots and the ends are looked at. Names that differ only in how
//! Unicode writes them, or in the spaces after their commas, are never two on purpose, so those
//! are found wherever they stand.

use std::borrow::Cow;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::doubt::Doubt;
use crate::base::text::quoted;
use crate::theory::graph::{GameGraph, Position};

/// The doubt about two names that may be one. `place` finds the offset at which a position is written.
pub(super) fn doubt(graph: &GameGraph, place: impl Fn(Position) -> Option<usize>) -> Option<Doubt> {
    let ([one, other], how) = match two_encodings(graph) {
        Some(pair) => (pair, "; they differ only in how Unicode writes them"),
        None => (two_spacings(graph).or_else(|| cutting_pair(graph))?, ""),
    };
    let [first, second] = [one, other].map(|position| quoted(graph.name(position)));
    let text = format!("{first} and {second} could be one position, or two{how}");
    let advice = "if they are one, spell them the same";
    Some(match place(other) {
        Some(offset) => Doubt::at(offset, text, advice),
        None => Doubt::of_game(text, advice),
    })
}

/// A position, and one whose name is the same but for accents that are written apart from their letters.
fn two_encodings(graph: &GameGraph) -> Option<[Position; 2]> {
    // These bytes start the combining marks of Latin, Greek, Cyrillic, Korean and Japanese.
    if !graph.any_name_has(|byte| matches!(byte, 0xcc | 0xcd | 0xe1 | 0xe3)) {
        return None;
    }
    let mut decomposed = graph.positions().filter(|&position| !is_nfc(graph.name(position)));
    decomposed.find_map(|position| Some([graph.get(&graph.name(position).nfc().collect::<String>())?, position]))
}

/// A position such as `(1, 2)`, and one that is written without the spaces, as `(1,2)`.
fn two_spacings(graph: &GameGraph) -> Option<[Position; 2]> {
    if !graph.any_name_has(|byte| byte == b',') || !graph.any_name_has(|byte| byte == b' ') {
        return None;
    }
    let is_tight = |name: &str| name.contains(',') && !name.contains(' ');
    let mut tight = graph.positions().filter(|&position| is_tight(graph.name(position)));
    tight.find_map(|position| Some([graph.get(&graph.name(position).replace(',', ", "))?, position]))
}

/// An end or a root, and a root whose name looks like its own.
fn cutting_pair(graph: &GameGraph) -> Option<[Position; 2]> {
    let has_one_root = || graph.marked_start().is_none() && graph.start().is_some();
    if !graph.any_name_has(may_fold) || has_one_root() {
        return None;
    }
    let roots: Vec<Position> = graph.roots().collect();
    if roots.len() < 2 {
        return None;
    }
    let hasher = RandomState::default();
    let mut folded = String::new();
    let mut form = |position| {
        fold(graph.name(position), &mut folded);
        hasher.hash_one(&folded)
    };
    let mut roots_by_form = HashMap::with_capacity_and_hasher(roots.len(), RandomState::default());
    for &root in &roots {
        if let Some(earlier) = roots_by_form.insert(form(root), root)
            && are_one_word(graph.name(earlier), graph.name(root))
        {
            return Some([earlier, root]);
        }
    }
    let mut steps_left = 4 * (graph.position_count() + graph.move_count());
    for end in graph.positions().filter(|&position| graph.is_end(position)) {
        // As one position, the two ends of a line of play would make a cycle.
        if let Some(&root) = roots_by_form.get(&form(end))
            && roots.binary_search(&end).is_err()
            && !are_boards(graph.name(end), graph.name(root))
            && !leads_to(graph, root, end, &mut steps_left)
        {
            return Some([end, root]);
        }
    }
    None
}

/// Whether two names of one form differ as a typist's would. Letters and boards, such as `xOx`, differ by case on purpose.
fn are_one_word(one: &str, other: &str) -> bool {
    let letters = |name: &str| name.nfkc().filter(|c| c.is_alphabetic()).collect::<Vec<_>>();
    let is_word = |letters: &[char]| {
        letters.iter().collect::<HashSet<_>>().len() > 2
            && (letters.iter().all(|c| c.is_uppercase()) || letters[1..].iter().all(|c| c.is_lowercase()))
    };
    let [first, second] = [one, other].map(letters);
    !are_boards(one, other) && (first == second || (is_word(&first) && is_word(&second)))
}

/// Whether [`fold`] may change a name that has this byte.
fn may_fold(byte: u8) -> bool {
    byte <= b' ' || byte >= 0x80 || byte.is_ascii_uppercase() || matches!(byte, b'.' | b'\'' | b'+')
}

/// Writes into `folded` the form that `name` shares with its other spellings.
fn fold(name: &str, folded: &mut String) {
    folded.clear();
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        folded.push_str(name);
        folded.make_ascii_lowercase();
        return;
    }
    let is_invisible = |c: &char| matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}');
    let name: Cow<'_, str> =
        if name.is_ascii() { name.into() } else { name.nfkc().filter(|c| !is_invisible(c)).collect() };
    let name = name.trim();
    let name = name.strip_prefix('\'').and_then(|name| name.strip_suffix('\'')).unwrap_or(name);
    // A full stop after a word is a slip, but in a board it is an empty square.
    let is_word = |word: &&str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    let name = name.strip_suffix('.').filter(is_word).unwrap_or(name);
    // A spreadsheet writes a whole number as `2.0` or `2.00E+05`.
    if let Ok(number) = name.parse::<f64>()
        && name.contains(['.', '+'])
        && number.fract() == 0.0
    {
        folded.push_str(&number.to_string());
        return;
    }
    for word in name.split_whitespace() {
        // A space matters between digits, and between like signs: `1 2` is not `12`, and `II I` is not `III`.
        if let Some((last, next)) = folded.chars().next_back().zip(word.chars().next())
            && ((last.is_numeric() && next.is_numeric()) || next.to_lowercase().eq([last]))
        {
            folded.push(' ');
        }
        folded.extend(word.chars().flat_map(char::to_lowercase));
    }
}

/// Whether the names are boards of one size, with their blank squares in different places.
fn are_boards(one: &str, other: &str) -> bool {
    one.chars().count() == other.chars().count()
        && one.chars().zip(other.chars()).any(|(a, b)| a.is_whitespace() != b.is_whitespace())
}

/// Whether play from `root` is found to reach `end` within the steps that are left.
fn leads_to(graph: &GameGraph, root: Position, end: Position, steps_left: &mut usize) -> bool {
    let mut seen = HashSet::default();
    let mut stack = vec![root];
    while let Some(position) = stack.pop() {
        for option in graph.options(position) {
            if option == end {
                return true;
            } else if *steps_left == 0 {
                return false;
            }
            *steps_left -= 1;
            if seen.insert(option) {
                stack.push(option);
            }
        }
    }
    false
}
