//! Recognises a tree that is written with a node on each line, and its children indented below it.
//!
//! People indent lists of moves too. But there the names recur from line to line, as sources and as targets.

use foldhash::HashSet;

/// A command that prints such a tree as TGF, in which two nodes may have the same name.
pub(super) const TO_TGF: &str = concat!(
    r#"awk '{ sub(/\r$/, ""); gsub(/│|├|└|╰|─|\302\240/, " "); match($0, /^([ \t|]|[|`+]-+|[-*] )*/) } "#,
    r#"RLENGTH < length($0) { while (n && depth[n] >= RLENGTH) n--; if (n) edges = edges "\n" id[n] " " NR; "#,
    r#"depth[++n] = RLENGTH; id[n] = NR; print NR, substr($0, RLENGTH + 1) } END { print "\043" edges }'"#,
);

/// Whether `lines`, none of which is blank, are a tree.
pub(super) fn is_tree(lines: &[&str]) -> bool {
    let is_comment = |line: &&str| line.trim_start().starts_with(['#', '%']) || line.starts_with("```");
    let lines: Vec<&str> = lines.iter().copied().filter(|line| !is_comment(line)).collect();
    lines.iter().any(|line| is_branch(line)) || (is_indented(&lines) && !could_be_moves(&lines))
}

/// Whether `line` starts with a branch, as `tree`, anytree and treelib draw one.
fn is_branch(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\u{a0}', '│']);
    let drawn = line.strip_prefix(['├', '└', '╰']).and_then(|rest| rest.strip_prefix('─'));
    let typed = line.strip_prefix(['|', '`', '+']).and_then(|rest| rest.strip_prefix("--"));
    // The rule of a table has no name after it.
    drawn.or(typed).is_some_and(|rest| rest.contains(char::is_alphanumeric))
}

/// Whether some lines are indented, and the indentation grows by one step at a time.
fn is_indented(lines: &[&str]) -> bool {
    let width = |line: &&str| line.chars().map_while(|c| " \t".find(c)).map(|kind| 1 + 3 * kind).sum::<usize>();
    let widths: Vec<usize> = lines.iter().map(width).collect();
    let Some(&step) = widths.iter().find(|&&width| width > 0) else { return false };
    let has_one_word_each = lines.iter().all(|line| words(line).count() == 1);
    // Numbers that are lined up on the right differ by single spaces.
    let is_deliberate = step > 1 && widths.iter().filter(|&&width| width > 0).count() > 1;
    (has_one_word_each || is_deliberate)
        && widths.iter().all(|width| width % step == 0)
        && widths.windows(2).all(|pair| pair[1] <= pair[0] + step)
}

/// The words of a line, after any bullet.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let line = line.trim_start();
    let line = ["- ", "* "].iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(line);
    line.split([' ', '\t', ',', ';', '|', ':']).filter(|word| !word.is_empty())
}

/// Whether the lines are pairs of numbers or have arrows, or the first word of one is a later word of another.
fn could_be_moves(lines: &[&str]) -> bool {
    let sources: HashSet<&str> = lines.iter().filter_map(|line| words(line).next()).collect();
    let has_arrow = |line: &str| ["->", "=>", "<-", "→"].iter().any(|arrow| line.contains(arrow));
    let is_pair = |line: &&str| words(line).count() == 2 && words(line).all(|word| word.parse::<u64>().is_ok());
    lines.iter().all(is_pair)
        || lines.iter().any(|line| has_arrow(line) || words(line).skip(1).any(|word| sources.contains(word)))
}
