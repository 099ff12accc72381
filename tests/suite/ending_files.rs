//! Marked endings and results as files give them, and as the commands tell of them.

use grundy::read::game::{Keep, Meaning};
use grundy::{Game, ReadOptions};
use serde_json::json;

use crate::support::{Sandbox, notes, read, read_with};

fn endings(game: &Game) -> String {
    let graph = game.graph();
    let mut marks: Vec<_> =
        graph.positions().filter_map(|at| Some(format!("{} {}", graph.name(at), graph.ending(at)?))).collect();
    marks.sort();
    marks.join(", ")
}

fn results(key: &str, meanings: &[(&str, Meaning)]) -> ReadOptions {
    ReadOptions::new()
        .result_from(Some(key).filter(|key| !key.is_empty()))
        .results(meanings.iter().map(|&(value, meaning)| (value.to_owned(), meaning)).collect())
}

const X_O: &[(&str, Meaning)] = &[("X", Meaning::First), ("O", Meaning::Second), ("nobody", Meaning::Draw)];

/// One game in each format, with `KEY` given the values `ONE` and `TWO` at the ends `b` and `d`. Those are on `line`.
const FILES: &[(&str, &str, [usize; 2])] = &[
    ("g.dot", "digraph {\n a -> {b c}\n c -> d\n b [KEY=ONE]\n d [color=red]\n d [KEY=TWO]\n}", [4, 6]),
    ("g.csv", "from,to,KEY\na,b,\na,c,\nc,d,\nb,,ONE\nd,,TWO\n", [5, 6]),
    ("g.tsv", "Source\tTarget\ttarget_KEY\na\tb\tONE\na\tc\t\nc\td\tTWO\n", [2, 4]),
    (
        "g.txt",
        "a b\na c\nc d\n# grundy position: [\"b\", {\"KEY\": \"ONE\"}]\n# grundy position: [\"d\", {\"KEY\": \"TWO\"}]\n",
        [4, 5],
    ),
    ("g.lp", "move(a, b). move(a, c). move(c, d).\nKEY(b, 'ONE').\nKEY(d, 'TWO').\n", [2, 3]),
    (
        "g.json",
        "{\"links\": [[\"a\", \"b\"], [\"a\", \"c\"], [\"c\", \"d\"]], \"nodes\": [\"a\", \"c\",\n{\"id\": \"b\", \"KEY\": \"ONE\"},\n{\"data\": {\"id\": \"d\", \"KEY\": \"TWO\"}}]}",
        [2, 3],
    ),
    (
        "g.graphml",
        "<graphml><key id=\"k\" attr.name=\"KEY\"/><graph><node id=\"a\"/><node id=\"c\"/>\n<node id=\"b\"><data key=\"k\">ONE</data></node>\n<node id=\"d\"><data key=\"k\"> TWO </data></node>\n<edge source=\"a\" target=\"b\"/><edge source=\"a\" target=\"c\"/><edge source=\"c\" target=\"d\"/></graph></graphml>",
        [2, 3],
    ),
];

fn in_every_format(key: &str, [one, two]: [&str; 2], options: &ReadOptions) -> Vec<(grundy::Result<Game>, [usize; 2])> {
    let read = |&(name, text, lines): &(&str, &str, _)| {
        (read_with(name, text.replace("KEY", key).replace("ONE", one).replace("TWO", two), options), lines)
    };
    FILES.iter().map(read).collect()
}

#[test]
fn every_format_marks_endings_however_little_is_kept() {
    let cases = [
        ("terminal", ["Win", "tie"], "b terminal=win, d terminal=draw"),
        ("terminal", ["true", "loss"], "d terminal=loss"),
        ("nimber", ["5", "2.0"], "b nimber=5, d nimber=2"),
        ("nimber", ["NA", "0"], "d nimber=0"),
    ];
    for (keep, (key, values, expected)) in
        [Keep::Nothing, Keep::Attributes].into_iter().flat_map(|keep| cases.map(|case| (keep, case)))
    {
        for (game, _) in in_every_format(key, values, &ReadOptions::new().keep(keep)) {
            let game = game.unwrap();
            assert_eq!((&*endings(&game), &*notes(&game)), (expected, ""));
        }
    }
}

#[test]
fn every_format_gives_its_results_and_none_ignores_them() {
    for key in ["winner", "who"] {
        for (game, _) in in_every_format(key, ["X", "O"], &results(key, X_O)) {
            let game = game.unwrap();
            assert_eq!((&*endings(&game), &*notes(&game)), ("b terminal=loss, d terminal=loss", ""));
        }
    }
    for (game, _) in in_every_format("winner", ["O", "nobody"], &results("", X_O)) {
        assert_eq!(endings(&game.unwrap()), "b terminal=win, d terminal=draw");
    }
    for (game, _) in in_every_format("result", ["draw", "first"], &results("result", &[])) {
        assert_eq!(endings(&game.unwrap()), "b terminal=draw, d terminal=win");
    }
    let least = ReadOptions::new().keep(Keep::Nothing);
    for key in ["result", "winner"] {
        for (game, _) in in_every_format(key, ["1", "-1"], &least) {
            let error = game.unwrap_err().to_string();
            assert!(error.contains(&format!("--result-from {key} --results 1=first,-1=second")), "{error}");
        }
    }
    for key in ["payoff", "utility", "score"] {
        for (game, _) in in_every_format(key, ["1", "-1"], &least) {
            let game = game.unwrap();
            assert_eq!(game.solve().unwrap().score(game.graph().find("a").unwrap()), Some(1.into()));
        }
    }
}

#[test]
fn a_bad_value_gets_its_line_in_every_format() {
    let cases = [
        ("nimber", ["3", "many"], ReadOptions::new(), "the nimber of `d` is `many`"),
        (
            "winner",
            ["X", "Z"],
            results("winner", X_O),
            "no meaning is given for `Z`; the ends have `winner` (`X`, `Z`)",
        ),
    ];
    for (key, values, options, text) in cases {
        for (game, lines) in in_every_format(key, values, &options) {
            let error = game.unwrap_err();
            assert!(
                error.to_string().contains(text) && error.message().location.as_ref().unwrap().line == lines[1],
                "{error}"
            );
        }
    }
}

#[test]
fn a_mark_on_a_position_with_moves_is_an_error_with_its_line() {
    let files = [
        ("g.dot", "digraph {\n a -> b\n a [color=red]\n a [terminal=win]\n a [color=blue] }", 4),
        ("g.dot", "digraph {\n b\n node [nimber=2]\n a -> b }", 4),
        ("g.csv", "from,to,terminal\nc,a,\na,b,draw\n", 3),
        ("g.lp", "move(a, b).\n\nnimber(a, 1).", 3),
        ("g.json", "{\"nodes\": [\n{\"id\": \"a\", \"nimber\": 4}, {\"id\": \"b\"}],\n\"links\": [[\"a\", \"b\"]]}", 2),
    ];
    for (name, text, line) in files {
        let error = read(name, text).unwrap_err();
        assert!(error.to_string().contains("but it has a move, to `b`"), "{error}");
        assert_eq!(error.message().location.as_ref().unwrap().line, line, "{error}");
    }
    let twice = read("g.csv", "from,to,terminal\na,b,\nb,,win\nb,,loss\n").unwrap_err();
    assert!(twice.to_string().contains("g.csv:4:1: `b` is marked both terminal=win and terminal=loss"), "{twice}");
    assert!(read("g.dot", "digraph { a [terminal=draw, nimber=1] }").unwrap_err().to_string().contains("marked both"));
}

#[test]
fn first_and_second_need_to_know_whose_turn_it_is() {
    let sandbox = Sandbox::with(&[
        ("both.dot", "digraph { s -> a -> b -> e; s -> b; e [winner=X] }"),
        ("roots.dot", "digraph { {s t} -> a -> e; e [winner=X] }"),
        ("apart.dot", "digraph { s [start=true] s -> a; t -> e; {a e} [winner=X] a [winner=X] e [winner=O] }"),
        ("line.dot", "digraph { s -> a -> b -> e; e [winner=X] }"),
    ]);
    let run = |command: &str| sandbox.run(&format!("{command} --result-from winner --results X=first,O=second"));
    let both = run("solve both.dot");
    assert!(
        both.err.contains("in 3 moves: s -> a -> b -> e") && both.err.contains("in 2 moves: s -> b -> e"),
        "{both:?}"
    );
    both.fails_with("either player can be to move at `e`");
    run("solve apart.dot").fails_with("no play from the start reaches `e`");
    run("solve roots.dot").fails_with("the start is unclear");
    assert_eq!(run("sum roots.dot@t --format json").json()["outcome"], "N");
    // Moving the token does not change who the first player is. X has won, and O is to move at `a`.
    assert_eq!(run("sum line.dot --format json").json()["outcome"], "N");
    assert_eq!(run("sum line.dot@a --format json").json()["outcome"], "P");
}

#[test]
fn results_are_taken_as_people_write_them() {
    let sandbox = Sandbox::with(&[
        ("moves.csv", "state,next,reward\ns,a,0\ns,b,-1.0\na,c,1.0\n"),
        ("pairs.dot", "digraph { s -> {a b c}; a [payoff=\"(1, -1)\"] b [payoff=\"it's = 0,0\"] }"),
        ("two.dot", "digraph { s -> a; a [winner=X, score=3] }"),
    ]);
    let outcomes = |file: &str, key: &str, results: &str| {
        let mut command =
            sandbox.command(&format!("solve {file} --format csv --columns outcome --no-header --result-from {key}"));
        crate::support::Run::of(command.args(["--results", results]))
    };
    let moves = outcomes("moves.csv", "reward", "-1=second,1=first");
    assert!(moves.out == "N\nP\nN\nN\n" && moves.err.contains("from the moves that lead to it"), "{moves:?}");
    let pairs = outcomes("pairs.dot", "payoff", "(1, -1)=second,it's = 0,0=draw");
    pairs.fails_with("there is no result in `payoff` for 1 end (`c`)");
    assert_eq!(outcomes("pairs.dot", "payoff", "(1, -1)=second,it's = 0,0=draw,=draw").ok(), "D\nN\nD\nD\n");
    outcomes("pairs.dot", "payof", "a=win").fails_with("no end of the game has the attribute `payof`");
    outcomes("pairs.dot", "payoff", "a=victory").fails_with("a meaning is win, loss, draw, first or second");
    sandbox.run("solve two.dot --results X=first").fails_with("could be in any of `winner`, `score`");
    sandbox.run("solve moves.csv --result-from reward").fails_with("--results -1.0=second,1.0=first");
}

#[test]
fn every_format_says_who_moves() {
    for key in ["player", "turn", "to_move", "mover"] {
        let filled = |text: &str| text.replace("KEY", key).replace("ONE", "O").replace("TWO", "X");
        for (name, text, _) in FILES {
            let options = ReadOptions::new().keep(Keep::Nothing).player_from(key);
            let game = read_with(name, filled(text), &options).unwrap();
            let graph = game.graph();
            let movers = ["b", "d"].map(|end| graph.player_name(graph.player(graph.find(end).unwrap()).unwrap()));
            assert_eq!(movers, [Some("O"), Some("X")], "{name}");
        }
    }
}

const MARKED: &str = "digraph { top -> {safe bomb heap}; safe -> tie; tie [terminal=draw] bomb [terminal=win] heap [nimber=3] gift [terminal=loss] top [start=true] }";

#[test]
fn the_commands_show_the_outcome_where_there_is_no_value() {
    let sandbox = Sandbox::with(&[("g.dot", MARKED)]);
    let rows = &sandbox.run("solve g.dot --format json").json()["positions"];
    assert_eq!(
        rows[2],
        json!({"name": "bomb", "grundy": null, "outcome": "N", "level": 0, "moves": [], "winning_moves": [], "terminal": "win"})
    );
    assert_eq!(
        rows[3],
        json!({"name": "heap", "grundy": 3, "outcome": "N", "level": 3, "moves": [], "winning_moves": ["*0"], "nimber": 3})
    );
    assert!(sandbox.run("solve g.dot --format csv").ok().contains("top,,D\n"));
    assert!(sandbox.run("solve g.dot").ok().ends_with("From top, the game is a draw.\nDrawing move: top -> safe\n"));
    assert!(sandbox.run("batch g.dot --format jsonl").ok().contains(r#""grundy": null, "outcome": "D""#));
    let sum = sandbox.run("sum g.dot --show remoteness --format json").json();
    assert_eq!(
        [&sum["grundy"], &sum["outcome"], &sum["method"], &sum["remoteness"]],
        [&json!(null), &json!("D"), &json!("endings"), &json!(null)]
    );
    assert!(sandbox.run("explain g.dot").ok().contains("there is no Grundy value"));
    assert!(
        sandbox
            .run("explain g.dot@bomb --misere")
            .ok()
            .contains("marked as a win for the player to move.\nSo bomb is an N-position")
    );
    assert!(sandbox.run("explain g.dot@heap --misere").ok().contains("Winning moves:\n  heap -> *1 (take 2)"));
    let figure = sandbox.run("annotate g.dot").ok();
    assert!(
        figure.contains(r#"tie [grundy="", outcome=D, label="\N\E\n(D)\n(draw)""#) && figure.contains("D: a draw"),
        "{figure}"
    );
    let again = sandbox.pipe(&sandbox.run("annotate g.dot --depth 5").ok(), "annotate -").ok();
    assert!(again.contains(r#"/*grundy*/ tie [grundy="", outcome=D, label="\N\E\n(D)\n(draw)""#), "{again}");
    let wrong = sandbox.pipe("top,1,D\nheap,0\ntie,-,P\n", "check g.dot --values -");
    for text in [
        "top has grundy=1, but it should be none",
        "should be 3: it is marked nimber=3",
        "should be D: it is marked terminal=draw",
    ] {
        assert!(wrong.status == 1 && wrong.out.contains(text), "{wrong:?}");
    }
}

#[test]
fn a_sum_that_is_not_defined_is_refused_with_the_reason() {
    let sandbox = Sandbox::with(&[("g.dot", MARKED)]);
    for command in ["sum", "explain", "play", "export"] {
        sandbox
            .run(&format!("{command} g.dot nim@1"))
            .fails_with("from `top`, play can reach an ending that is marked as a win or a draw");
        sandbox.run(&format!("{command} g.dot@gift nim@1 --misere")).fails_with("no misère sum with it is defined");
    }
    sandbox.run("sum g.dot@gift nim@1 --show genus").fails_with("no misère sum");
    assert!(sandbox.run("sum g.dot@heap nim@1 -T dot").ok().contains("Winning move in #1: heap -> *1 (take 2)"));
    assert!(sandbox.run("sum g.dot@heap @gift nim@1").ok().contains("in #1: heap -> *1 (take 2)"));
}

#[test]
fn play_ends_as_it_is_marked_and_the_opponent_takes_a_draw_over_a_loss() {
    let sandbox = Sandbox::with(&[("g.dot", MARKED)]);
    let ending =
        |input, arguments| sandbox.pipe(input, &format!("play {arguments}")).ok().lines().last().unwrap().to_owned();
    assert_eq!(ending("tie\n", "g.dot --second"), "I have no move. It is a draw.");
    assert_eq!(ending("bomb\n", "g.dot"), "I have no move. I win.");
    assert_eq!(ending("", "g.dot@bomb"), "You have no move. You win!");
    assert_eq!(ending("", "g.dot@gift --misere"), "You have no move. I win.");
    assert_eq!(ending("take 3\n", "g.dot@heap"), "I have no move. You win!");
}

#[test]
fn a_resumed_batch_does_again_what_other_results_would_change() {
    let sandbox = Sandbox::with(&[("in/g.dot", "digraph { a -> b; b [winner=X] }")]);
    let run = |flags: &str| sandbox.run(&format!("batch in --out-dir out --resume --results {flags}")).err;
    assert!(
        run("X=first").contains("(0 already")
            && run("X=first").contains("(1 already")
            && run("X=draw").contains("(0 already")
    );
}
