//! A file can state its play, and what annotation and exports write is read back, with no options, as the same game.

use std::collections::BTreeMap;

use grundy::base::words::Words;
use grundy::read::game::Keep;
use grundy::write::export::{ExportFormat, export_with_values};
use grundy::{Game, GameGraph, GraphBuilder, Play, Player, ReadOptions, Score, Source};

use crate::support::property::{Dice, for_all};
use crate::support::{Sandbox, assert_messages, notes, read, read_with, sketch};

const GRAPHML: &str = r#"<graphml><key id="p" for="graph" attr.name="play"/>
    <graph edgedefault="directed">HERE<node id="a"/><node id="b"/><edge source="a" target="b"/></graph></graphml>"#;

fn play_of(name: &str, text: &str) -> Option<Play> {
    let game = read(name, text).unwrap_or_else(|error| panic!("{text}: {error}"));
    game.graph().stated_play()
}

/// All that decides a game and its answers, by the names of its positions.
fn facts(graph: &GameGraph) -> String {
    let solution = graph.solve().unwrap();
    let of = |at| {
        let scores = Player::BOTH.map(|player| solution.score_with(at, graph.player(at).unwrap_or(player)));
        let turn = (graph.player(at), graph.either_can_move(at));
        (graph.name(at), format!("{:?} {turn:?} {scores:?} {:?}", graph.ending(at), solution.outcome(at)))
    };
    let positions: BTreeMap<_, _> = graph.positions().map(of).collect();
    let start = graph.start().map(|start| graph.name(start));
    let players = graph.has_players().then(|| Player::BOTH.map(|player| graph.player_name(player)));
    format!("{} {players:?} {start:?} {positions:#?}", graph.play())
}

#[test]
fn every_format_can_state_its_play() {
    let files = [
        ("g.dot", "digraph { play=misere; a -> b }"),
        ("g.dot", "digraph { graph [Play=\"MISÈRE\"] a -> b }"),
        ("g.dot", "// grundy play: misere\ndigraph { a -> b }"),
        ("g.dot", "digraph { a -> b /* A game.\n * Grundy play = Misère\n */ }"),
        ("g.dot", "digraph { play=misere; a -> b }\n# grundy play: misere"),
        ("g.txt", "# grundy play: misere\na b"),
        ("g.txt", "a b # grundy play: misere"),
        ("g.txt", "a -> b\n// grundy play: misere\n"),
        ("g.csv", "# grundy play: misere\nsource,target\na,b"),
        ("g.csv", "source,target,play\na,b,misere"),
        ("g.csv", "# grundy play: misere\n,a,b\na,0,1\nb,0,0"),
        ("g.json", r#"{"play": "misere", "a": ["b"]}"#),
        ("g.json", r#"{"play": "misere", "players": 2, "edges": [["a", "b"]]}"#),
        ("g.json", r#"{"graph": {"play": "misere"}, "nodes": [{"id": "a"}, {"id": "b"}], "links": [["a", "b"]]}"#),
        ("g.py", "# grundy play: misere\ngame = {'a': ['b']}"),
        ("g.graphml", &GRAPHML.replace("HERE", r#"<data key="p">misere</data>"#)),
        ("g.graphml", &GRAPHML.replace("HERE", "<!-- grundy play: misere -->")),
        ("g.mmd", "%% grundy play: misere\nflowchart TD\n a --> b"),
        ("g.mmd", "flowchart TD\n a --> b\n %% grundy play: misere"),
        ("g.lp", "move(a, b). % grundy play: misere"),
    ];
    for (name, text) in files {
        for piece_bytes in [None, Some(8)] {
            let game = read_with(name, text, &ReadOptions::new().piece_bytes(piece_bytes));
            let game = game.unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!((game.graph().play(), &*sketch(game.graph())), (Play::Misere, "a>b"), "{text}");
            assert!(notes(&game).contains("the file states misère play"), "{text}");
        }
    }
    assert_eq!(play_of("g.txt", "# grundy play: scored\n[[3, 12], [2, 4]]"), Some(Play::Scored));
    assert_eq!(play_of("g.json", r#"{"play": "scored", "tree": [[3, 12], [2, 4]]}"#), Some(Play::Scored));
}

#[test]
fn other_text_is_no_statement() {
    let files = [
        ("g.dot", "digraph { play=Hamlet; players=2; score_from=x; a -> b }"),
        ("g.dot", "digraph { a -> b [play=misere]; subgraph { play=misere; a } }"),
        ("g.dot", "digraph { a -> b; a [label=\"\\\"\n// grundy play: misere\n\"] }"),
        ("g.dot", "digraph { a -> b; a [label=<<b>\n# grundy play: misere\n</b>>] }"),
        ("g.dot", "// Run it with: grundy play g.dot\n// grundy play g.dot --loopy\ndigraph { a -> b }"),
        ("g.csv", "source,target,label\na,b,\"x\n# grundy play: misere\n\""),
        ("g.csv", "source,target,play\na,b,normal\na,c,bluff"),
        ("g.json", r##"{"a": ["# grundy play: misere"], "play": ["a"]}"##),
        ("g.graphml", &GRAPHML.replace("HERE", "<desc><![CDATA[<!-- grundy play: misere -->]]></desc>")),
        ("g.mmd", "flowchart TD\n a[\"%% grundy play: misere\"] --> b"),
    ];
    for (name, text) in files {
        assert_eq!(play_of(name, text), None, "{text}");
    }
}

#[test]
fn a_statement_that_is_unclear_is_refused_unless_the_options_replace_it() {
    let cases = [
        ("// grundy play: last\ndigraph { a -> b }", "normal, misere or scored"),
        ("digraph { play=miser; a -> b }", "normal, misere or scored"),
        ("digraph { play=scores; a -> b }", "normal, misere or scored"),
        ("digraph { play=normal; a -> b } // grundy play: misere", "both `normal` and `misere`"),
        ("digraph { play=normal; players=Ann; a -> b }", "two different names"),
        ("digraph { play=misere; score_from=x; a -> b }", "scores and another play"),
        ("source,target,play\na,b,normal\nb,c,misere", "both `normal` and `misere`"),
    ];
    assert_messages("g", &ReadOptions::new(), &cases);
    for (text, _) in cases {
        assert_eq!(read_with("g", text, &ReadOptions::new().play(Play::Normal)).unwrap().graph().play(), Play::Normal);
    }
}

#[test]
fn each_graph_of_a_file_has_its_own_statement() {
    let graph = r#"<graph edgedefault="directed">HERE<node id="a"/></graph>"#;
    let inside = ["", "<!-- grundy play: misere -->", ""].map(|comment| graph.replace("HERE", comment));
    let files = [
        "digraph { a }\n// grundy play: misere\ndigraph { a }\ndigraph { a }".to_owned(),
        format!("<graphml>{}</graphml>", inside.concat()),
        ["", "%% grundy play: misere", ""].map(|line| format!("```mermaid\ngraph TD\n{line}\na --> b\n```\n")).concat(),
    ];
    for text in files {
        let games = Source::from_bytes("g", &*text, &ReadOptions::new()).unwrap().read_all().unwrap();
        let plays: Vec<_> = games.iter().map(|game| game.graph().play()).collect();
        assert_eq!(plays, [Play::Normal, Play::Misere, Play::Normal], "{text}");
    }
}

#[test]
fn a_long_file_states_its_play_at_either_end() {
    let moves: String = (0..40_000).map(|number| format!("position{number} -> end;\n")).collect();
    assert_eq!(play_of("g.dot", &format!("// grundy play: misere\ndigraph {{ {moves} }}")), Some(Play::Misere));
    assert_eq!(play_of("g.dot", &format!("digraph {{ {moves} }}\n// grundy play: misere")), Some(Play::Misere));
    assert_eq!(play_of("g.dot", &format!("digraph {{ a [tooltip=\"{moves}// grundy play: misere\n\"] }}")), None);
}

/// A tree in which `gain` and `cost` give different scores, and `side` shows a player who moves twice.
const TREE: &str = "r [side=Ann]; a [side=Ann]; r -> {a b}; a -> {p q};
    p [gain=3, cost=0, won=Ann]; q [gain=-1, cost=5, won=Bo]; b [gain=2, cost=1, won=Bo]";

fn score_at_start(game: &Game) -> Option<Score> {
    game.solve().unwrap().score(game.graph().require_start().unwrap())
}

#[test]
fn the_options_win_key_by_key() {
    let text = format!("digraph {{ play=scored; score_from=gain; player_from=side; players=\"Ann,Bo\"; {TREE} }}");
    let with = |options: ReadOptions| read_with("g.dot", &*text, &options).unwrap();
    assert_eq!(score_at_start(&with(ReadOptions::new())), Some(3.into()));
    assert_eq!(score_at_start(&with(ReadOptions::new().score_from("cost"))), Some(5.into()));
    assert_eq!(score_at_start(&with(ReadOptions::new().player_from("none"))), Some(2.into()));
    assert_eq!(score_at_start(&with(ReadOptions::new().players(["Bo", "Ann"].map(String::from)))), Some((-1).into()));
    assert!(!with(ReadOptions::new().play(Play::Misere)).graph().has_players());
    let results = grundy::read::game::Meaning::parse_list("Ann=first,Bo=second").unwrap();
    let game = with(ReadOptions::new().result_from("won").results(results));
    assert_eq!((game.graph().play(), game.graph().has_extra_turns()), (Play::Normal, true));
}

#[test]
fn advice_works_beside_a_statement() {
    let wrong_players =
        format!("digraph {{ play=scored; score_from=gain; player_from=side; players=\"X,O\"; {TREE} }}");
    let open_results = format!("// grundy result_from: won\ndigraph {{ {TREE} }}");
    for text in [wrong_players, open_results] {
        let sandbox = Sandbox::with(&[("g.dot", &text)]);
        let refusal = sandbox.run("solve g.dot");
        let advice: Vec<_> =
            refusal.err.lines().filter_map(|line| Some(&line[line.find(" --p").or(line.find(" --r"))?..])).collect();
        assert!(refusal.status == 2 && !advice.is_empty(), "{refusal:?}");
        for flags in advice {
            sandbox.shell(&format!("grundy solve g.dot {}", &flags[flags.find("--").unwrap()..])).ok();
        }
    }
}

#[test]
fn annotation_records_how_the_game_was_read() {
    let tree = format!("digraph {{\n{TREE}\n}}\n");
    let named = tree.replace("side", "player");
    let stating = tree.replace("{\nr", "{\nplay=scored; score_from=cost; player_from=side\nr");
    let commented = format!("// grundy play: misere\n{tree}");
    let cases = [
        (&tree, "--misere"),
        (&tree, "--play normal"),
        (&tree, "--score-from gain"),
        (&tree, "--score-from gain --player-from side --players Bo,Ann"),
        (&tree, "--result-from won --results Ann=first,Bo=second"),
        (&tree, "--player-from side"),
        (&tree, "--misere --player-from side"),
        (&named, "--play normal"),
        (&named, "--player-from none"),
        (&named, "--players Bo,Ann"),
        (&named, "--result-from won --results Ann=first,Bo=second"),
        (&tree.replace("gain", "value"), "--play scored"),
        (&tree.replace("gain", "score"), "--quiet"),
        (&stating, "--misere"),
        (&stating, "--score-from gain"),
        (&stating, "--result-from won --results Ann=first,Bo=second"),
        (&commented, "--play normal"),
    ];
    for (text, flags) in cases {
        let sandbox = Sandbox::with(&[("g.dot", text)]);
        let table = "--format csv --columns name,outcome,score,player";
        let expected = sandbox.run(&format!("solve g.dot {flags} {table}")).ok();
        sandbox.run(&format!("annotate g.dot {flags} -o g.dot")).ok();
        let annotated = sandbox.text("g.dot");
        assert_eq!(sandbox.run(&format!("solve g.dot {table}")).ok(), expected, "{annotated}");
        sandbox.run("check g.dot").ok();
        assert_eq!(sandbox.run("annotate g.dot").ok(), annotated);
        assert_eq!(sandbox.run("annotate g.dot --strip").ok(), *text);
        // Another tool may drop the comments, and a figure may be written afresh.
        let untagged = annotated.replace("/*grundy*/", "").replace("// grundy play: misere", "");
        for rewritten in [untagged, sandbox.run("annotate g.dot --flat").ok()] {
            assert_eq!(sandbox.pipe(&rewritten, &format!("solve - {table}")).ok(), expected, "{rewritten}");
        }
    }
}

#[test]
#[ignore = "needs Graphviz"]
fn the_statement_of_annotation_survives_graphviz() {
    let drawing = "digraph { r -> {a full}; a -> {won lost}; won [gain=1]; lost [gain=-1]; full [gain=0] }";
    let sandbox = Sandbox::with(&[("g.dot", drawing)]);
    let table = "--format csv --columns name,outcome,score | sort";
    for flags in ["--misere", "--score-from gain", "--result-from label --results won=first,lost=second,=draw"] {
        let rewritten = sandbox.shell(&format!("grundy annotate g.dot {flags} | dot -Tcanon | grundy solve - {table}"));
        assert_eq!(
            rewritten.ok(),
            sandbox.shell(&format!("grundy solve g.dot {flags} {table} | grep .")).ok(),
            "{flags}"
        );
    }
}

#[test]
fn annotation_states_nothing_that_goes_without_saying() {
    let sandbox = Sandbox::with(&[("plain.dot", "digraph { a -> b }"), ("own.dot", "digraph { play=misere; a -> b }")]);
    assert!(!sandbox.run("annotate plain.dot").ok().contains("play="));
    assert_eq!(sandbox.run("annotate own.dot --misere").ok().matches("play=").count(), 1);
}

#[test]
fn a_game_with_no_drawing_states_its_play() {
    let sandbox = Sandbox::with(&[("g.txt", "a b\nb c")]);
    for command in ["annotate g.txt", "annotate nim@2,2", "export g.txt", "export nim@2", "export nim@1 nim@2"] {
        let text = sandbox.run(&format!("{command} --misere")).ok();
        assert_eq!(play_of("g.dot", &text), Some(Play::Misere), "{command}");
        if command == "annotate g.txt" {
            assert_eq!(sandbox.pipe(&text, "annotate -").ok(), text);
        }
    }
}

/// A random game with scores, players or both, whose labels and attributes suggest other scores and players.
fn random_game(dice: &mut Dice) -> GameGraph {
    let count = 2 + dice.below(7);
    let mut builder = GraphBuilder::new();
    let all: Vec<_> = (0..count).map(|number| builder.add_position(&format!("n{number}"))).collect();
    for to in 1..count {
        for from in 0..to {
            if dice.one_in(2) {
                builder.add_move_between(all[from], all[to], "");
            }
        }
        let name = &format!("n{to}");
        builder.set_label(name, dice.pick(&[name, name, "MAX", "MIN", "7", "X wins", "draw"]));
        if dice.one_in(4) {
            builder.add_attribute(name, dice.pick(&["score", "payoff", "player", "winner"]), dice.pick(&["1", "X"]));
        }
    }
    let mut graph = builder.build().unwrap();
    if dice.one_in(3) {
        graph = graph.with_start(dice.pick(&all));
    }
    let names = [["", ""], ["X", "O"], ["MIN", "MAX"], ["1", "0"], ["", "Bo"], ["a, (b", "=\"%%{\\"], ["-1", "+"]];
    let names = dice.pick(&names);
    let play = dice.pick(&[Play::Scored, Play::Scored, Play::Normal, Play::Misere]);
    let named: &[_] = if dice.one_in(3) { &[] } else { &all };
    let movers: Vec<_> = named.iter().map(|&at| (at, dice.pick(&Player::BOTH))).collect();
    graph = graph.with_players(names, movers.into_iter().filter(|_| play != Play::Scored || !dice.one_in(3)));
    if play == Play::Scored {
        let scores = ["0", "0", "-1", "2.5", "1e30", "0.10000000000000001"];
        let ends = all.iter().filter(|&&at| graph.options(at).len() == 0);
        let scores: Vec<_> = ends.map(|&end| (end, dice.pick(&scores).parse().unwrap())).collect();
        graph = graph.with_scores(scores).unwrap();
    }
    if dice.one_in(3) {
        graph = graph.with_start(dice.pick(&all));
    }
    graph = graph.with_play(play).unwrap();
    if dice.one_in(4) { graph.reduce().unwrap().graph().clone() } else { graph }
}

#[test]
fn every_export_reads_back_as_the_same_game() {
    let mut with_extra_turns = 0;
    for_all(300, Dice::with_rolls(140), |mut dice| {
        let graph = random_game(&mut dice);
        let solution = graph.solve().unwrap();
        with_extra_turns += usize::from(graph.has_extra_turns());
        for &format in ExportFormat::ALL {
            let [mut plain, mut solved] = [Vec::new(), Vec::new()];
            grundy::export(&graph, format, &mut plain).unwrap();
            export_with_values(&solution, format, &mut solved).unwrap();
            for (text, keep) in [(plain, Keep::Nothing), (solved, Keep::Attributes)] {
                let shown = String::from_utf8(text.clone()).unwrap();
                let again = read_with("export", text, &ReadOptions::new().keep(keep));
                let again = again.unwrap_or_else(|error| panic!("{error}\n{shown}"));
                assert_eq!((facts(again.graph()), sketch(again.graph())), (facts(&graph), sketch(&graph)), "{shown}");
                // A table with no move at all is always doubted.
                let is_sure = again.notes().iter().all(|note| !note.is_warning);
                assert!(is_sure || graph.move_count() == 0, "{}{shown}", notes(&again));
            }
        }
    });
    assert!(with_extra_turns > 50);
}

#[test]
fn a_report_and_a_figure_written_afresh_read_back_as_the_same_game() {
    let sandbox = Sandbox::with(&[("g.dot", &format!("digraph {{ {TREE} }}"))]);
    let table = "--format csv --columns name,outcome,score,player";
    let readings = [
        "g.dot --misere",
        "g.dot --score-from gain",
        "g.dot@a --score-from gain",
        "g.dot --score-from gain --player-from side --players Bo,Ann",
        "g.dot --player-from side",
    ];
    for reading in readings {
        let expected = sandbox.run(&format!("solve {reading} {table}")).ok();
        for command in ["solve --format json", "annotate --reduce", "annotate --layout levels"] {
            if reading.contains("score") || !command.ends_with("--reduce") {
                let text = sandbox.run(&format!("{command} {reading}")).ok();
                assert_eq!(sandbox.pipe(&text, &format!("solve - {table}")).ok(), expected, "{text}");
            }
        }
    }
}

#[test]
fn a_table_of_a_scored_game_has_columns_and_no_comments() {
    let sandbox = Sandbox::with(&[("g.dot", "digraph { r -> {a b}; a [label=3, score=x]; b [label=-1] }")]);
    let expected = "source,target,grundy_score,source_label,source_grundy_end_score,source_score,grundy_best,play,score_from,player_from\n\
                    r,a,3,,,,true,scored,grundy_end_score,none\nr,b,3,,,,false,scored,grundy_end_score,none\n\
                    a,,3,3,3,x,,scored,grundy_end_score,none\nb,,-1,-1,-1,,,scored,grundy_end_score,none\n";
    let table = sandbox.run("export g.dot --score-from label --values -T csv").ok();
    assert_eq!(table, expected);
    assert!(!sandbox.pipe(&table, "export - -T json").ok().contains("outcome"));
}
