//! How a game is played, as its file shows it: the table in `docs/own-games.md`, row by row.

use grundy::read::game::Keep;
use grundy::{Game, Outcome, Player, ReadOptions};

use crate::support::{Sandbox, notes, read, read_with};

/// What the start is worth: a score, or an outcome and any Grundy value.
fn worth(game: &Game) -> String {
    let solution = game.solve().unwrap();
    let start = game.graph().require_start().unwrap();
    match (solution.score(start), solution.nimber(start)) {
        (Some(score), _) => format!("score {score}"),
        (_, Some(value)) => format!("value {value}"),
        _ => solution.outcome(start).to_string(),
    }
}

/// The file for `text`. DOT is given without its braces.
fn file(text: &str) -> (&'static str, String) {
    match text {
        _ if text.starts_with("graph TD") => ("g.mmd", text.to_owned()),
        _ if text.starts_with("<graphml") => ("g.graphml", text.to_owned()),
        _ if text.starts_with("<mxfile") => ("g.drawio", text.to_owned()),
        _ if text.starts_with("from,") => ("g.csv", text.to_owned()),
        _ if text.starts_with("move(") => ("g.lp", text.to_owned()),
        _ if text.contains("\n#\n") => ("g.tgf", text.to_owned()),
        _ if text.starts_with(['[', '{']) || text.starts_with("root:") => ("g.txt", text.to_owned()),
        _ => ("g.dot", format!("digraph {{ {text} }}")),
    }
}

/// Reads `text` with the least kept, and with the most, which must agree.
fn read_both_ways(text: &str) -> grundy::Result<Game> {
    let (name, text) = file(text);
    let least = read_with(name, text.clone(), &ReadOptions::new().keep(Keep::Nothing).keep_move_labels(false));
    let most = read_with(name, text.clone(), &ReadOptions::new().keep(Keep::Attributes));
    assert_eq!(least.as_ref().ok().map(worth), most.as_ref().ok().map(worth), "{text}");
    least
}

/// `s` has the end `a`, and `m` has the ends `b` and `c`. Under normal play, `s` has the value 2.
fn tree(attributes: &str) -> String {
    format!("s -> {{a m}}; m -> {{b c}}; {attributes}")
}

fn labelled([s, m, a, b, c]: [&str; 5]) -> String {
    tree(&format!(r#"s [label="{s}"] m [label="{m}"] a [label="{a}"] b [label="{b}"] c [label="{c}"]"#))
}

#[test]
fn an_ordinary_game_is_never_asked_about() {
    let texts = [
        labelled(["5", "3", "2", "1", "0"]),
        labelled(["5 stones", "3 stones", "2 stones", "1 stone", "0 stones"]),
        labelled(["Start: 5 left", "3 left", "0 left (you win)", "1 left", "2 left"]),
        labelled(["(2, 2)", "(2, 1)", "(0, 2)", "(0, 1)", "(1, 0)"]),
        labelled(["1.5, 2.0", "1.0, 2.0", "0.0, 2.0", "0.5, 0.0", "0.0, 1.0"]),
        labelled(["start", "on", "1 2 3", "0 0 1", "3 1 0"]),
        labelled(["start", "middle", "end 1", "end 3", "end 2"]),
        labelled(["start", "middle", "t1", "leaf_7", "end-2"]),
        labelled(["WIN", "WIN", "LOSE", "lost", "player to move loses"]),
        labelled(["5 MAX", "3 MIN", "0 MIN", "0 MAX", "1 MAX"]),
        labelled(["7 (MIN)", "4, 3 (MAX)", "2, 2, 2, 1", "2, 1, 1, 1, 2", "1, 1, 2"]),
        labelled(["2", "1", "0", "-1", "-2"]),
        labelled(["A", "B", "W", "L", "X"]),
        labelled(["3 left (max 2)", "2 left (max 2)", "0 left", "1 left", "0 left"]),
        labelled(["5", "3", "No cards to draw", "All lines drawn", "the last player to move wins"]),
        labelled(["", "", "you win", "you win", "you win"]),
        labelled(["", "", "先手必败", "必败", "previous player wins"]),
        labelled(["2-1", "1-1", "1-0", "0-1", "1-0"]),
        "5 -> {0 3}; 3 -> {0 1}; 0 [label=\"0 (P)\"] 1 [label=\"1 (P)\"]".to_owned(),
        "from,to,value\ns,a,1\ns,m,2\nm,b,3\nm,c,4\n".to_owned(),
        labelled(["G=2", "G=1", "G=0", "G=0", "G=0"]),
        labelled(["N", "N", "P", "P", "P"]),
        labelled(["n=5 必胜", "n=3 必胜", "n=0 必败", "n=1 必败", "n=2 先手必败"]).replace("先手必败", "必败态"),
        labelled(["5", "3", "heap 0 loses", "heap 1 loses", "heap 2 loses"]).replace(r#""5""#, r#""heap 5""#),
        labelled(["hall", "Max", "drawer", "window", "draw a card"]),
        labelled(["last chance", "twins", "closed", "tier", "no winning move"]),
        labelled(["heap 5, max 2", "heap 3, max 2", "heap 0, max 2", "heap 0, max 1", "heap 1, max 0"]),
        labelled(["Ann to move", "Ann to move", "over", "over", "over"]),
        labelled(["X.\\n..", "XO\\n..", "XO\\nOX", "XX\\nOO", "OX\\nXO"]),
        tree(
            "node [style=filled]; s [fillcolor=blue] m [fillcolor=red] a [fillcolor=red] b [fillcolor=blue] c [fillcolor=blue]",
        ),
        tree("a [color=red] b [color=red] c [color=red] s [color=green]"),
        tree("s [color=red] m [color=red] b [color=red]"),
        tree("a [fillcolor=gold]"),
        tree("a [shape=box] b [shape=diamond]"),
        tree("s [value=5] m [value=3] a [value=0] b [value=1] c [value=2]"),
        tree("s [turn=1] m [turn=2] a [turn=2] b [turn=3] c [turn=3]"),
        tree("s [outcome=win] m [outcome=win] a [outcome=lose] b [outcome=lose] c [outcome=lose]"),
        tree("a [terminal=true] b [terminal=1] c [terminal=True] s [terminal=false]"),
        r#"s -> a [label="1/2"]; s -> m [label="1/3"]; m -> b [label="1/3"]; m -> c [label="2/3"]"#.to_owned(),
        "graph TD\n s[2] --> a[0]:::p & m[1]\n m --> a\n classDef p fill:#f99".to_owned(),
        "[[2, 1], [2, 0], [1, 0]]".to_owned(),
        "[[[2, 0], [1, 0]], [[2, 0], [0, 0]], [[1, 0], [0, 0]]]".to_owned(),
        "[[2, [1, 0]], [1, [0]]]".to_owned(),
    ];
    for text in texts {
        let game = read_both_ways(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(
            (worth(&game), notes(&game), game.graph().has_players()),
            ("value 2".into(), String::new(), false),
            "{text}"
        );
    }
    let titled = read("g.dot", file(&tree(r#"s [start=true] title [label="Ann wins", color=blue]"#)).1).unwrap();
    assert_eq!(worth(&titled), "value 2");
}

#[test]
fn a_file_with_one_meaning_is_read_by_it() {
    let cases = [
        (tree("a [score=2] b [score=7] c [score=4]"), "score 4"),
        (tree("a [Utility=-2.5] b [Utility=\"-1e0\"] c [Utility=4]"), "score -1"),
        (tree("a [reward=2] b [reward=7] c [reward=4] s [reward=4] m [reward=4]"), "score 4"),
        (tree(r#"a [payoff="(0.1, 0.9)"] b [payoff="[0.7, 0.3]"] c [payoff="0.3 0.7"]"#), "score 0.3"),
        (tree("a [score=2] b [score=7] c [score=4] s [player=min] m [player=max]"), "score 2"),
        (tree("a [score=2] b [score=7] c [score=4] s [player=O] m [player=O]"), "score 7"),
        (labelled(["MAX", "MIN", "2", "7", "4"]), "score 4"),
        (labelled(["A (Min)", "B (Max)", "v = 9", "v = 7", "v = −4"]), "score 7"),
        (labelled(["MAX", "MIN", "Leaf 1\\nValue: 9", "Leaf 2: 4", "Leaf 3\\n-$12"]), "score 9"),
        ("s -> {a b}; s [xlabel=MIN] a [score=1] b [score=2]".into(), "score 1"),
        ("s -> a; a [status=draw]".into(), "D"),
        ("s -> a; a [label=\"the last player to move loses\"]".into(), "P"),
        (labelled(["MAX", "MIN", "MIN wins", "MIN wins", "MIN wins"]), "P"),
        (labelled(["MAX", "MAX", "2", "7", "4"]), "score 7"),
        (labelled(["极大", "极小", "值2", "值7", "值4"]), "score 4"),
        (labelled(["", "x", "0.0, 0.0", "1.0, -1.0", "-1.0, 1.0"]), "score 0"),
        (r#"{"type": "min", "children": [{"value": 3}, {"type": "max", "children": [{"value": 1}, {"value": 2}]}]}"#.into(), "score 2"),
        ("graph TD\n s:::minNode --> a[3] & m:::maxNode\n m --> b[1] & c[2]".into(), "score 2"),
        ("['top', ['west', ('p', 4), ('q', 9)], ('r', -3)]".into(), "score 4"),
        ("move(s, a). move(s, b). score(a, 1). score(b, 2).".into(), "score 2"),
        ("from,to,score\ns,a,\ns,b,\na,,1\nb,,2\n".into(), "score 2"),
        ("s -> {a b}; a [result=tie] b [result=Draw]".into(), "D"),
        ("s -> {a m}; m -> b; a [label=\"Draw!\"]".into(), "D"),
        ("s -> {a m}; m -> b; a [label=平局]".into(), "D"),
        (labelled(["", "", "后手胜", "先手胜", "和棋"]), "D"),
        (labelled(["X to move", "O to move", "O wins", "O wins", "X wins"]), "P"),
        (labelled(["Player 1", "Player 2", "Player 2 wins", "Player 1 wins", "Player 1 wins"]), "N"),
        ("s -> a; s [label=\"Ann to move\"] a [label=\"Ann loses\"]".into(), "P"),
        (tree("s [player=1] m [player=2] a [winner=\"2.0\"] b [winner=1] c [winner=draw]"), "D"),
        ("a -> b -> c; a [to_move=X] b [to_move=X]".into(), "N"),
        ("from,to,to_move\na,b,X\nb,c,X\n".into(), "N"),
        ("a -> b [mover=X]; b -> c [mover=X]; c [mover=\"-4\"]".into(), "N"),
        // The colours are the outcomes, and no players.
        ("s -> m -> a; s -> n -> {m d}; n -> a; d [terminal=draw]; a [terminal=loss] s [color=red] m [color=blue] n [color=blue]".into(), "P"),
    ];
    for (text, expected) in cases {
        let game = read_both_ways(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(worth(&game), expected, "{text}");
        assert!(game.notes().iter().all(|note| !note.is_warning), "{text}");
        assert!(notes(&game).contains("read as a scored game") == game.graph().is_scored(), "{text}");
    }
}

const YED: &str = r##"<graphml><graph>
<node id="n0"/><node id="n1"/>
<node id="n2"><data key="d"><y:ShapeNode><y:Fill color="#FF0000"/></y:ShapeNode></data></node>
<node id="n3"><data key="d"><y:ShapeNode><y:Fill color="#0000FF"/></y:ShapeNode></data></node>
<edge source="n0" target="n1"/><edge source="n0" target="n2"/><edge source="n1" target="n3"/></graph></graphml>"##;

/// A draw.io file with the moves s -> a, s -> m -> b, in which the ends have these values and styles.
fn drawio([a, b]: [(&str, &str); 2]) -> String {
    let shape = |(id, (value, style)): (&str, (&str, &str))| {
        format!(r#"<mxCell id="{id}" value="{value}" style="{style}" vertex="1"/>"#)
    };
    let arrow = |(from, to)| format!(r#"<mxCell id="{from}{to}" source="{from}" target="{to}" edge="1"/>"#);
    let shapes = [("s", ("s", "")), ("m", ("m", "")), ("a", a), ("b", b)].map(shape).concat();
    let arrows = [("s", "a"), ("s", "m"), ("m", "b")].map(arrow).concat();
    format!("<mxfile><diagram><mxGraphModel><root>{shapes}{arrows}</root></mxGraphModel></diagram></mxfile>")
}

/// Each text that has several readings, with options that must be among its advice.
fn doubts() -> Vec<(String, &'static str)> {
    let many: String = (0..30).map(|end| format!("s -> e{end}; e{end} [result=how{end}] ")).collect();
    let boards: String = (0..30)
        .map(|end| format!("s -> e{end}; e{end} [label=\"board x{end}\\n{} wins\"] ", ["X", "O"][end % 2]))
        .collect();
    let graphml = "<graphml><graph><node id='s'/><node id='a'><data key='label'>X wins</data></node>\
        <node id='b'><data key='label'>O wins</data></node><edge source='s' target='a'/><edge source='s' target='b'/></graph></graphml>";
    let by_label = "--result-from label --results 'X wins=first,O wins=second'";
    vec![
        (tree("a [score=-1] b [score=-1] c [score=-1]"), "--result-from score --results -1=loss"),
        (tree("a [score=1] b [score=-1] c [score=1] m [score=1] s [score=1]"), "--play scored --score-from score"),
        (tree("a [score=1] b [score=2] c [score=3] a [reward=3] b [reward=2] c [reward=1]"), "--score-from reward"),
        ("from,to,reward\ns,a,1\ns,m,0\nm,b,-1\n".into(), "--result-from reward --results 1=loss,-1=win"),
        (tree("a [winner=O] b [winner=O] c [winner=O]"), "--results O=second"),
        (tree("a [winner=second] b [winner=second] c [winner=second]"), "--results second=loss"),
        (tree("a [winner=1] b [winner=2] c [winner=0]"), "--results 1=first,2=second,0=draw"),
        (tree("a [winner=X] b [winner=O]"), "--results X=first,O=second,=draw"),
        (tree("a [result=win] b [result=loss] c [result=draw]"), "--results win=first,loss=second,draw=draw"),
        (
            tree(r#"a [result="1-0"] b [result="0-1"] c [result="1/2-1/2"]"#),
            "--results 1-0=first,0-1=second,1/2-1/2=draw",
        ),
        (
            tree("a [result=\"it's\nover, a=b\"] b [result=\"\tx\ty\"] c [result=\"$(z)\"]"),
            r"'it'\''s\nover, a=b=first,",
        ),
        (many, "how29=loss"),
        (boards, by_label),
        (labelled(["", "", "Game over\nX wins", "Game over\nO wins", "Game over\nX wins"]), by_label),
        (labelled(["", "", "X wins", "X wins", "X wins"]), "--results 'X wins=first'"),
        (labelled(["", "", "you win", "you lose", "you win"]), "--results 'you win=first,you lose=second'"),
        (labelled(["", "", "甲胜", "乙胜", "平局"]), "甲胜=first,乙胜=second,平局=draw"),
        (labelled(["", "", "draw", "+1", "-1"]), "--results draw=draw,+1=first,-1=second"),
        (labelled(["", "", "3", "5", "2"]), "--play scored"),
        (labelled(["A", "B", "C\\n3", "D\\n5", "E\\n2"]), "--play scored"),
        (labelled(["3", "1", "+1", "-1", "+1"]), "--result-from label --results 1=win,-1=loss"),
        (labelled(["3 | v=1", "1 | v=1", "0 | v=-1", "0 | v=-1", "0 | v=1"]), "--play scored"),
        ("s -> a; a [label=\"Player 2 wins\"]".into(), "--results 'Player 2 wins=second'"),
        ("s -> a; s [label=\"X to move\"] a [label=\"Bo wins\"]".into(), "--results 'Bo wins=second'"),
        (labelled(["", "", "I win", "You win", "I win"]), "--results 'I win=first,You win=second'"),
        (labelled(["", "", "1-0", "0-1", "1/2-1/2"]), "--results 1-0=first,0-1=second,1/2-1/2=draw"),
        ("s -> {a b}; s [player=O] a [score=1, winner=X] b [score=-1, winner=O]".into(), "--players X,O"),
        (tree("s [player=0] m [player=1] a [result=1] b [result=1] c [result=1]"), "--results 1=first"),
        ("1 -> {2 3}; 3 -> {4 5}; 2 [label=3] 4 [label=12] 5 [label=2]".into(), "--play scored"),
        (tree("s [value=0] m [value=0] a [value=3] b [value=5] c [value=2]"), "--play scored"),
        ("from,to,value\ns,a,1\ns,m,\nm,b,3\nm,c,4\n".into(), "--play scored"),
        (labelled(["", "", "W", "L", "W"]), "--results W=first,L=second"),
        (tree("a [xlabel=4] b [xlabel=2] c [xlabel=2]"), "--play scored"),
        (labelled(["", "", "3", "5", "2"]) + " a [value=0] b [value=0] c [value=0]", "--score-from label"),
        (labelled(["3", "2", "3", "5", "2"]), "--play scored"),
        (labelled(["score: 0", "score: 0", "score: 3", "score: 5", "score: 2"]), "--play scored"),
        (labelled(["", "", "(1, -1)", "(-1, 1)", "(0, 0)"]), "--play scored"),
        (tree("a [value=1] b [value=2] c [value=2]"), "--play scored"),
        (r#"{"A": ["B", 4], "B": [3, 5]}"#.into(), "--play scored"),
        (r#"{"A": ["B", "C"], "B": 3, "C": 5}"#.into(), "--play scored"),
        ("[[3, 12, 8], [2, 4, 6], [14, 5, 2]]".into(), "--play scored"),
        ("[[[3, 5], [6, 9]], [[1, 2], [0, -1]]]".into(), "--play scored"),
        ("[3, [5, 2]]".into(), "--play scored"),
        (
            tree("a [color=red] b [color=blue] c [color=gray]"),
            "--result-from color --results red=second,blue=first,gray=draw",
        ),
        (tree("a [fillcolor=green] b [fillcolor=green]"), "--result-from fillcolor --results green=first,none=second"),
        (tree("a [label=draw] b [color=red] c [color=blue]"), "--result-from color"),
        (
            "graph TD\n s --> a & m\n m --> b\n style a fill:#f00\n class b blue\n classDef blue fill:#00f".into(),
            "--result-from fillcolor",
        ),
        (YED.into(), "--result-from fillcolor --results '#FF0000=first,#0000FF=second'"),
        (drawio([("a", "fillColor=#f00"), ("b", "fillColor=#00f")]), "--result-from fillcolor"),
        ("graph TD\n s --> a[X wins] & b[O wins]".into(), by_label),
        (drawio([("X wins", ""), ("O wins", "")]), by_label),
        (graphml.into(), by_label),
        ("1 the start\n2 X wins\n3 O wins\n#\n1 2\n1 3\n".into(), by_label),
        (tree("a [terminal=mate] b [terminal=stalemate] c [terminal=win]"), "--result-from terminal"),
        (
            format!("t -> s; {}", tree("a [score=1] b [score=2] c [score=3] t [shape=box] s [shape=box]")),
            "--player-from shape",
        ),
        (labelled(["X to move", "X to move", "X wins", "O wins", "draw"]), "--player-from label"),
        (
            format!("t -> s; {}", tree("a [winner=X] b [winner=O] c [winner=O] t [color=red] s [color=red]")),
            "X=first,O=second --player-from color",
        ),
        (
            tree("s [shape=invtriangle] m [shape=triangle] a [label=1] b [label=2] c [label=3]"),
            "--players triangle,invtriangle",
        ),
        (tree(r#"s [player=1] m [player=0] a [payoff="1,-1"] b [payoff="0,0"] c [payoff="-1,1"]"#), "--players 0,1"),
    ]
}

#[test]
fn a_file_with_several_meanings_gets_options_for_each_and_all_of_them_work() {
    for (text, expected) in doubts() {
        let (name, text) = file(&text);
        let sandbox = Sandbox::with(&[(name, &text)]);
        let asked = sandbox.run(&format!("solve {name} --format csv"));
        assert!(asked.status == 2 && asked.err.contains(expected), "{text}: expected {expected:?}: {}", asked.err);
        assert!(asked.err.contains(&format!("{name}:")) && asked.err.contains(" | "), "no place: {}", asked.err);
        let advice = asked
            .err
            .lines()
            .filter(|line| line.contains("help: if "))
            .map(|line| &line[line.find(": --").unwrap() + 2..]);
        for options in advice {
            let run = sandbox.shell(&format!("grundy solve {name} --format csv {options}"));
            assert!(run.status == 0 && !run.err.contains("warning"), "{text} with {options}: {}", run.err);
        }
    }
}

#[test]
fn marks_that_agree_with_normal_or_misere_play_say_so() {
    let advice = |text: &str| read_both_ways(text).unwrap_err().to_string();
    let agreeing = advice(&labelled(["", "", "X wins", "O wins", "O wins"]));
    assert!(agreeing.contains("loses, as the marks can be read to say: --play normal"), "{agreeing}");
    assert!(agreeing.contains("--play misere"), "{agreeing}");
    let other = advice(&labelled(["", "", "X wins", "O wins", "X wins"]));
    assert!(!other.contains("can be read to say") && !other.contains("--play misere"), "{other}");
}

#[test]
fn an_extra_turn_that_the_play_sets_aside_gets_a_note() {
    let text = "digraph { play=misere; a [player=Ann] b [player=Ann] a -> b -> c }";
    assert!(notes(&read("g.dot", text).unwrap()).contains("to follow it, add --player-from player"));
    let followed = read_with("g.dot", text, &ReadOptions::new().player_from("player")).unwrap();
    assert_eq!(worth(&followed), "P");
}

#[test]
fn games_of_other_theories_are_refused_by_name() {
    let scores = "a [score=1] b [score=2] c [score=3]";
    let cases = [
        (labelled(["MAX", "Chance", "1", "2", "3"]), "chance moves at `Chance`"),
        (tree(&format!("{scores} s [player=1] m [player=nature]")), "chance moves at `m`"),
        (format!("s -> {{a m}}; m -> b [prob=0.5]; m -> c [prob=0.5]; {scores}"), "chance moves at `m`"),
        (format!(r#"s -> {{a m}}; m -> b [label="heads (1/3)"]; m -> c [label="67%"]; {scores}"#), "Gambit"),
        ("graph TD\n s -->|0.5| a\n s -->|0.5| b".into(), "chance moves at `s`"),
        (labelled(["", "", "1.0, -1.0", "-1.0, 1.0", "0.0, 0.0"]) + " s [shape=point]", "chance moves"),
        (labelled(["visits: 9", "visits: 4", "visits: 4", "visits: 2", "visits: 1"]), "dump of a search"),
        (r#"{"visits": 2, "children": [{"visits": 1}]}"#.into(), "dump of a search"),
        (
            tree(r#"a [payoff="2,2"] b [payoff="0,0"] c [payoff="3,1"]"#),
            "the payoffs add up to 4 at `a` and to 0 at `b`",
        ),
        (labelled(["", "", "(2, 2)", "(0, 0)", "(3, 1)"]), "Gambit"),
        (labelled(["", "", "1.0, 0.0, -1.0", "0.0, 1.0, -1.0", "0.0, 0.0, 0.0"]), "payoffs for 3 players"),
        ("a -> b -> c -> d; a [player=1] b [player=2] c [player=3]".into(), "a game here has two players"),
        ("s -> a [player=Left]; s -> b [player=Right]".into(), "partizan"),
        ("from,to,player\ns,a,L\ns,b,R\n".into(), "CGSuite"),
        (tree("a [score=1] b [score=2]"), "the end `c` has no score"),
        (labelled(["MAX", "MIN", "1", "2", "?"]), "the end `?` has no score"),
        ("root: [p, q]\np=6\nq=4\n".into(), r#"# grundy position: ["p", {"score": 6}]"#),
    ];
    for (text, expected) in cases {
        let error = read_both_ways(&text).map(|game| worth(&game)).unwrap_err().to_string();
        assert!(error.contains(expected), "{text}: {error}");
        let (name, text) = file(&text);
        assert!(
            read_with(name, text, &ReadOptions::new().play(grundy::Play::Normal)).is_ok()
                && error.contains("--play normal")
        );
    }
}

#[test]
fn the_options_say_where_scores_and_players_are() {
    let worth_with = |text: &str, options: ReadOptions| {
        let (name, text) = file(text);
        read_with(name, text, &options).map_or_else(|error| error.to_string(), |game| worth(&game))
    };
    let new = ReadOptions::new;
    let players = |first: &str, second: &str| [first, second].map(str::to_owned);
    let text = labelled(["Ann", "Bo", "2", "7", "4"]) + " a [h=9] b [h=1] c [h=0] s [side=w] m [side=w]";
    assert_eq!(worth_with(&text, new().score_from("label")), "score 4");
    assert_eq!(worth_with(&text, new().score_from("h")), "score 9");
    assert_eq!(worth_with(&text, new().score_from("label").player_from("side")), "score 7");
    assert_eq!(worth_with(&text, new().score_from("label").players(players("Bo", "Ann"))), "score 2");
    assert_eq!(worth_with(&text, new().score_from("label").player_from("side").players(players("b", "w"))), "score 2");
    assert_eq!(worth_with(&labelled(["MAX", "MIN", "2", "7", "4"]), new().players(players("MIN", "MAX"))), "score 2");
    assert_eq!(worth_with("[[3, 12, 8], [2, 4, 6], 1]", new().play(grundy::Play::Scored)), "score 3");
    assert!(worth_with(&text, new().score_from("hh")).contains("no end of the game has the attribute `hh`"));
    assert!(worth_with(&text, new().player_from("sid")).contains("no position shows a player in `sid`"));
    assert!(worth_with(&text, new().score_from("h").play(grundy::Play::Misere)).contains("scores and for misere play"));
}

#[test]
fn either_player_may_move_to_an_end_that_names_the_winner() {
    let text = "digraph { s -> {m o}; m -> {x o}; x [winner=X] o [winner=O] }";
    let results = grundy::read::game::Meaning::parse_list("X=first,O=second").unwrap();
    let game = read_with("g.dot", text, &ReadOptions::new().results(results)).unwrap();
    let (graph, solution) = (game.graph(), game.solve().unwrap());
    let [s, m, o] = ["s", "m", "o"].map(|name| graph.find(name).unwrap());
    assert_eq!([solution.outcome(s), solution.outcome(m)], [Outcome::P, Outcome::N]);
    assert_eq!((solution.winning_moves(m)[0].to, graph.player_name(Player::Second)), (o, Some("O")));
}
