//! What is written of a game with a play of its own reads back as that game, and passes its own check.

use crate::support::Sandbox;
use crate::support::picture::Picture;

/// Plays of one and of two moves meet at `b`.
const MEETING: &str = "digraph { r -> {a b}; a -> b; b -> {p q}; p [score=3]; q [score=-1] }";
/// A strategy for the first player reaches `b` with either player to move.
const MEETING_IN_STRATEGY: &str =
    "digraph { r -> s -> {a b}; a -> b; b -> {c d}; d -> {p q}; c [score=0]; p [score=3]; q [score=-1] }";
const NAMED: &str = "digraph { r [player=Bo]; r -> {p q}; p [score=3]; q [score=-1] }";

/// The cells of `columns` for the position `name` of the game in `text`, which is read with no options.
fn row(text: &str, name: &str, columns: &str) -> String {
    let table = Sandbox::with(&[]).pipe(text, &format!("solve - --format csv --where name={name} --columns {columns}"));
    table.ok().lines().nth(1).unwrap_or_else(|| panic!("no {name} in {text}")).to_owned()
}

/// The DOT that `command` writes of `g.dot`, which `check` must accept.
fn checked(text: &str, command: &str) -> String {
    let sandbox = Sandbox::with(&[("g.dot", text), ("o.dot", "digraph { x -> y }")]);
    sandbox.run(&format!("{command} -o out.dot"));
    let figure = sandbox.text("out.dot");
    let check = sandbox.run("check out.dot");
    assert_eq!(check.status, 0, "{command}: {check:?}\n{figure}");
    figure
}

#[test]
fn the_figure_of_a_sum_states_its_play() {
    let stating = "digraph { play=misere; a -> b -> c }";
    for (text, command) in
        [("digraph { a -> b -> c }", "sum g.dot --misere"), (stating, "sum g.dot nim@1"), (stating, "sum g.dot o.dot")]
    {
        assert_eq!(row(&checked(text, command), "1:a", "outcome"), "N", "{command}");
    }
    assert_eq!(row(&checked(stating, "sum g.dot --play normal"), "1:a", "outcome"), "P");
    assert_eq!(row(&checked(NAMED, "sum g.dot --players Ann,Bo"), "1:r", "score,player"), "-1,Bo");
    assert_eq!(row(&checked(MEETING, "sum g.dot@a"), "1:a", "score,player"), "3,second");
}

#[test]
fn a_flat_figure_keeps_the_authors_score_and_player() {
    let text = "digraph { r [side=A, player=Carlsen]; r -> {p q}; p [pts=3, score=10]; q [pts=-1] }";
    let flat = checked(text, "annotate g.dot --flat --score-from pts --player-from side");
    assert!(flat.contains("score=10") && flat.contains("player=Carlsen"), "{flat}");
    assert_eq!(row(&flat, "r", "score,player"), "3,A");
}

#[test]
fn a_flat_figure_keeps_where_the_first_player_moves() {
    assert_eq!(row(&checked(MEETING, "annotate g.dot@a --flat"), "a", "score,player"), "3,second");
}

#[test]
fn trees_and_strategies_pass_the_check() {
    for text in [MEETING, MEETING_IN_STRATEGY] {
        for game in ["annotate g.dot", "annotate g.dot@a", "sum g.dot@a", "sum g.dot@b"] {
            for flags in ["--layout tree", "--strategy", "--strategy --layout tree", "--layout levels"] {
                checked(text, &format!("{game} {flags}"));
            }
        }
    }
}

#[test]
fn each_node_of_a_tree_has_its_own_mover() {
    let sandbox = Sandbox::with(&[("g.dot", MEETING)]);
    let picture = Picture::of(&sandbox.run("annotate g.dot --layout tree -T svg").ok());
    let score = |node: &str| &*picture.nodes[node].value().unwrap().words;
    assert_eq!([score("b#2"), score("b#3")], ["-1", "3"]);
    let tree = checked(MEETING, "annotate g.dot --layout tree");
    let is_best_from_b = |line: &&str| line.trim().starts_with("\"b#") && line.contains("grundy_best");
    let best: Vec<_> = tree.lines().filter(is_best_from_b).filter_map(|line| line.trim().split(" [").next()).collect();
    assert_eq!(best, [r#""b#2" -> "q#5""#, r#""b#3" -> "p#6""#]);
    assert!(!checked(MEETING, "annotate g.dot --strategy").contains("grundy_score_second"));
}

#[test]
fn a_score_for_the_second_player_is_judged_for_that_player() {
    let check = |claims: &str| {
        let text = format!("digraph {{ r [{claims}]; r -> {{p q}}; p [score=3]; q [score=-1] }}");
        Sandbox::with(&[("g.dot", &text)]).run("check g.dot").status
    };
    assert_eq!(check("grundy_score=3, grundy_score_second=-1"), 0);
    assert_eq!(check("grundy_score=3, grundy_score_second=3"), 1);
}

#[test]
fn stripping_leaves_the_play_that_the_source_stated() {
    let sandbox = Sandbox::with(&[("own.txt", "# grundy play: misere\na b\nb c"), ("plain.txt", "a b\nb c")]);
    for (game, outcome) in [("own.txt", "N"), ("own.txt --misere", "N"), ("plain.txt --misere", "P")] {
        let annotated = sandbox.run(&format!("annotate {game}")).ok();
        assert_eq!(row(&sandbox.pipe(&annotated, "annotate - --strip").ok(), "a", "outcome"), outcome, "{game}");
    }
}

#[test]
fn an_unrelated_inner_score_is_no_claim() {
    let text = "digraph { r [score=99]; r -> {p q}; p [pts=3]; q [pts=-1] }";
    for flags in ["--score-from pts", "--score-from pts --flat"] {
        assert!(checked(text, &format!("annotate g.dot {flags}")).contains("score=99"));
    }
    let related = "digraph { play=scored; r [score=99, grundy_score=3]; r -> {p q}; p [score=3]; q [score=-1] }";
    assert_eq!(Sandbox::with(&[("g.dot", related)]).run("check g.dot").status, 1);
}

#[test]
fn an_end_has_one_score() {
    let sandbox = Sandbox::with(&[("g.dot", MEETING)]);
    assert_eq!(sandbox.run("export g.dot --values -T json").ok().matches("grundy_score_second").count(), 1);
    assert!(!sandbox.run("export g.dot --values -T mermaid").ok().contains("3 / 3"));
}

#[test]
fn a_batch_refuses_a_condition_that_no_row_can_meet() {
    let sandbox = Sandbox::with(&[("g.dot", MEETING), ("board.dot", "graph { a -- b }")]);
    sandbox.run("batch g.dot --where vertices>0").fails_with("only the board");
    sandbox.run("batch g.dot --where moves=a").fails_with("compared with a number");
    sandbox.run("batch board.dot --game node-kayles --where positions>0").fails_with("has no column");
    assert!(sandbox.run("batch g.dot --where moves=5").ok().contains("g.dot"));
}

#[test]
fn a_batch_by_position_has_the_score_for_each_mover() {
    let table = Sandbox::with(&[("g.dot", MEETING)]).run("batch g.dot --positions --format csv").ok();
    let rows: Vec<_> = table.lines().collect();
    assert!(rows[0].ends_with(",score,score_if_second_moves"), "{table}");
    assert!(rows.contains(&"g.dot,b,,,,,3,-1") && rows.contains(&"g.dot,p,,,,,3,"), "{table}");
}
