//! The commands, sums and matches on games with scores, with players, and with a play that they state themselves.

use grundy::jobs::{Assembly, GameName, Loader};
use grundy::theory::graph::Position;
use grundy::{Game, GameGraph, Match, Outcome, Play, Player, Rule, Score, SolveOptions, Sum, Token};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::property::{Dice, for_all};

const TREE: &str = "digraph { r -> {a b}; a -> {p q}; p [score=3]; q [score=-1]; b [score=2] }";
const EXTRA_TURN: &str = "digraph { a [player=Ann]; b [player=Ann]; c [player=Bo]; a -> b -> c }";
const ALTERNATING: &str = "digraph { a [player=Ann]; b [player=Bo]; c [player=Ann]; a -> b -> c }";
/// Either player can be to move at `b`.
const TWO_MOVERS: &str = "digraph { r -> {a b}; a -> b; b -> {p q}; p [score=1.5]; q [score=-2] }";
const NAMES: [&str; 2] = ["Ann", "Bo"];

/// A small game, whose moves lead to higher numbers, and all of whose positions can be reached from 0.
#[derive(Debug)]
struct Sample {
    options: Vec<Vec<usize>>,
    /// It is empty if the players alternate.
    players: Vec<usize>,
    scores: Vec<i64>,
    play: Play,
}

impl Sample {
    fn strategy() -> impl Strategy<Value = Self> {
        Dice::with_rolls(100).prop_map(|mut dice| {
            let count = 3 + dice.below(6);
            let play = dice.pick(&[Play::Scored, Play::Scored, Play::Normal, Play::Misere]);
            let mut options = vec![Vec::new(); count];
            for to in 1..count {
                let parent = dice.below(to);
                for (from, own) in options.iter_mut().enumerate().take(to) {
                    if from == parent || dice.one_in(4) {
                        own.push(to);
                    }
                }
            }
            let mut players = Vec::new();
            if play != Play::Scored || dice.one_in(2) {
                players.extend((0..count).map(|_| dice.below(2)));
            }
            let scores = (0..count).map(|_| dice.below(9) as i64 - 4).collect();
            Self { options, players, scores, play }
        })
    }

    fn mover(&self, at: usize, otherwise: usize) -> usize {
        self.players.get(at).copied().unwrap_or(otherwise)
    }

    /// What the first player gets with best play: the score, or else 1 for a win and -1 for a loss.
    fn worth(&self, at: usize, otherwise: usize) -> i64 {
        let mover = self.mover(at, otherwise);
        let worths = self.options[at].iter().map(|&to| self.worth(to, 1 - mover));
        let best = if mover == 0 { worths.max() } else { worths.min() };
        best.unwrap_or(match self.play {
            Play::Scored => self.scores[at],
            play if (mover == 0) == (play == Play::Misere) => 1,
            _ => -1,
        })
    }

    fn best_moves(&self, at: usize, mover: usize) -> Vec<String> {
        let best = self.options[at].iter().filter(|&&to| self.worth(to, 1 - mover) == self.worth(at, mover));
        best.map(|to| format!("p{to}")).collect()
    }

    fn outcome(&self, at: usize) -> &'static str {
        if (self.worth(at, 0) > 0) == (self.players[at] == 0) { "N" } else { "P" }
    }

    /// Each player whom some play from the start leaves to move at `at`.
    fn movers(&self, at: usize) -> Vec<usize> {
        let mut movers = if at == 0 { vec![self.mover(0, 0)] } else { Vec::new() };
        for from in (0..at).filter(|&from| self.options[from].contains(&at)) {
            movers.extend(self.movers(from).into_iter().map(|mover| self.mover(at, 1 - mover)));
        }
        movers.sort_unstable();
        movers.dedup();
        movers
    }

    fn dot(&self) -> String {
        let mut text = "digraph {\n".to_owned();
        for (at, options) in self.options.iter().enumerate() {
            text += &format!("p{at};\n");
            if let Some(&player) = self.players.get(at) {
                text += &format!("p{at} [player={}];\n", NAMES[player]);
            }
            if options.is_empty() && self.play == Play::Scored {
                text += &format!("p{at} [score={}];\n", self.scores[at]);
            }
        }
        for (at, options) in self.options.iter().enumerate() {
            text.extend(options.iter().map(|to| format!("p{at} -> p{to};\n")));
        }
        text + "}\n"
    }

    fn flags(&self) -> String {
        let key = if self.players.is_empty() { "none" } else { "player" };
        format!("-q --play {} --player-from {key} --players Ann,Bo", self.play)
    }

    fn graph(&self) -> GameGraph {
        let moves = self.options.iter().enumerate().flat_map(|(at, options)| options.iter().map(move |&to| (at, to)));
        let graph = GameGraph::from_moves(moves.map(|(from, to)| (format!("p{from}"), format!("p{to}")))).unwrap();
        let all: Vec<Position> = (0..self.options.len()).map(|at| graph.find(&format!("p{at}")).unwrap()).collect();
        let graph = graph.with_players(NAMES, all.iter().zip(&self.players).map(|(&at, &it)| (at, Player::BOTH[it])));
        if self.play != Play::Scored {
            return graph.with_play(self.play).unwrap();
        }
        let ends = (0..all.len()).filter(|&at| self.options[at].is_empty());
        graph.with_scores(ends.map(|at| (all[at], Score::from(self.scores[at])))).unwrap()
    }
}

fn number_of(name: &str) -> usize {
    name[1..].parse().unwrap()
}

fn token(name: &str, graph: &GameGraph) -> Token {
    Token::new(name, &graph.solve().unwrap(), graph.require_start().unwrap())
}

fn sandbox() -> Sandbox {
    Sandbox::with(&[("tree.dot", TREE), ("extra.dot", EXTRA_TURN), ("turns.dot", ALTERNATING), ("two.dot", TWO_MOVERS)])
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[test]
fn tables_sums_and_checks_agree_with_brute_force() {
    for_all(60, Sample::strategy(), |sample| {
        let sandbox = Sandbox::with(&[("g.dot", &sample.dot())]);
        let run = |command: &str| sandbox.run(&format!("{command} {}", sample.flags()));
        let table = run("solve g.dot --format json").json();
        assert_eq!(table["play"], sample.play.to_string());
        for (at, row) in table["positions"].as_array().unwrap().iter().enumerate() {
            let movers = sample.movers(at);
            assert_eq!(row["player"], if let [mover] = movers[..] { json!(NAMES[mover]) } else { Value::Null });
            if sample.play != Play::Scored {
                assert_eq!(row["outcome"], sample.outcome(at));
                continue;
            }
            assert!(row["grundy"].is_null() && row["outcome"].is_null());
            assert_eq!(row["score"], sample.worth(at, movers[0]));
            assert_eq!(row["best_moves"], json!(sample.best_moves(at, movers[0])));
            if movers.len() == 2 && !sample.options[at].is_empty() {
                assert_eq!(row["score_if_second_moves"], sample.worth(at, 1));
            }
        }

        let sum = run("sum g.dot --format json").json();
        assert_eq!([&sum["score"], &sum["outcome"]], ["score", "outcome"].map(|key| &table["positions"][0][key]));
        let worth = sample.worth(0, 0);
        let verdict = match sample.play {
            Play::Scored => format!("best play scores {worth} for Ann"),
            _ => format!("to move, {} wins", NAMES[usize::from(worth < 0)]),
        };
        assert_has(&run("explain g.dot").ok(), &[&verdict]);

        sandbox.write("right.csv", run("solve g.dot --format csv").ok());
        assert_has(&run("check g.dot --values right.csv").ok(), &["No wrong label"]);
        let wrong = match sample.play {
            Play::Scored => format!("name,score\np0,{}\n", worth + 1),
            _ => format!("name,outcome\np0,{}\n", if sample.outcome(0) == "P" { "N" } else { "P" }),
        };
        sandbox.write("wrong.csv", wrong);
        assert_eq!(run("check g.dot --values wrong.csv").status, 1);
    });
}

#[test]
fn a_match_follows_the_turns_and_gives_nothing_away() {
    let mut extra_turns = 0;
    for_all(500, (Sample::strategy(), Dice::with_rolls(10), any::<bool>()), |(sample, mut dice, computer_begins)| {
        let sum = Sum::new([token("g", &sample.graph())]);
        let mut game = Match::new(sum, SolveOptions::new()).unwrap().computer_begins(computer_begins);
        assert_eq!(game.is_misere(), sample.play == Play::Misere);
        let mut at = 0;
        let mut mover = sample.mover(0, 0);
        let side = mover ^ usize::from(computer_begins);
        loop {
            let worth = sample.worth(at, mover);
            assert_eq!((game.side(), game.is_players_turn()), (Some(Player::BOTH[side]), mover == side));
            assert_eq!(game.score(), (sample.play == Play::Scored).then(|| Score::from(worth)));
            if sample.play != Play::Scored {
                assert_eq!(game.outcome().unwrap().letter(), sample.outcome(at));
            }
            let Some(hint) = game.hint().unwrap().1 else { break };
            assert!(sample.best_moves(at, mover).contains(&hint.to));
            let step = if mover == side {
                let step = game.sum().moves(0).nth(dice.below(sample.options[at].len())).unwrap();
                game.play(&step).unwrap();
                game.reply().unwrap();
                assert!(game.undo() && game.is_players_turn());
                game.play(&step).unwrap();
                step
            } else {
                assert_eq!(game.reply().unwrap().as_ref(), Some(&hint));
                hint
            };
            at = number_of(&step.to);
            extra_turns += usize::from(sample.mover(at, 1 - mover) == mover);
            mover = sample.mover(at, 1 - mover);
        }
        assert!(sample.options[at].is_empty());
    });
    assert!(extra_turns > 100);
}

#[test]
fn the_product_of_one_game_keeps_its_players_and_scores() {
    for_all(200, Sample::strategy(), |sample| {
        let product = Sum::new([token("g", &sample.graph())]).product(100).unwrap();
        let solution = product.solve().unwrap();
        for position in product.positions() {
            let at = number_of(product.name(position));
            match sample.play {
                Play::Scored => {
                    assert_eq!(solution.score(position), Some(sample.worth(at, sample.movers(at)[0]).into()))
                }
                _ => assert_eq!(solution.outcome(position).letter(), sample.outcome(at)),
            }
        }
    });
}

#[test]
fn no_report_on_a_scored_game_names_a_winner() {
    let sandbox = sandbox();
    sandbox.write("queries", "r\nb\n");
    let commands =
        ["solve", "solve --summary", "solve --format latex", "sum", "sum --queries queries", "explain", "batch"];
    let verdict = regex::Regex::new(r"\b([PN]|[Ww]ins?|Winning|draw)\b").unwrap();
    for command in commands {
        for file in ["tree.dot", "two.dot"] {
            let text = sandbox.run(&format!("{command} {file}")).ok();
            assert!(text.contains("score") && !verdict.is_match(&text), "{command}: {text}");
        }
    }
}

#[test]
fn people_see_both_scores_where_either_player_can_move() {
    let sandbox = sandbox();
    assert_has(&sandbox.run("solve two.dot").ok(), &["1.5 (first to move), -2 (second)"]);
    for command in ["solve", "sum", "explain"] {
        let parts = ["first player to move, best play scores 1.5", "second player to move, best play scores -2"];
        assert_has(&sandbox.run(&format!("{command} two.dot@b")).ok(), &parts);
    }
}

#[test]
fn scores_are_selected_and_sorted_exactly() {
    let game = "digraph { r -> {a b c}; a [score=\"0.10000000000000001\"]; b [score=0.1]; c [score=-7] }";
    let rows =
        |flags: &str| sandbox().pipe(game, &format!("solve - --format tsv --no-header --columns name {flags}")).ok();
    assert_eq!(rows("--where score>0.1"), "r\na\n");
    assert_eq!(rows("--where score=0.10"), "b\n");
    assert_eq!(rows("--sort score"), "c\nb\nr\na\n");
    assert_eq!(rows("--where best_moves=a --where player=first"), "r\n");
}

#[test]
fn a_blank_name_is_shown_in_quotes() {
    let text = sandbox().pipe("digraph { \" \" -> {a b}; a [score=1]; b [score=2] }", "sum -").ok();
    assert_has(&text, &["From \" \", with", "Best move: \" \" -> b"]);
}

#[test]
fn a_game_with_players_is_in_no_sum_until_it_is_read_as_impartial() {
    let sandbox = sandbox();
    sandbox.write("queries", "a a\n");
    for file in ["tree.dot", "extra.dot", "turns.dot"] {
        let commands =
            ["sum _ nim@1", "sum _ _", "sum _ --queries queries", "explain _ nim@1", "play _ nim@1", "export _ nim@1"];
        for command in commands.map(|command| command.replace('_', file)) {
            sandbox.run(&command).fails_with("--play normal");
            sandbox.run(&format!("{command} --play normal")).ok();
        }
        sandbox.run(&format!("quotient {file}")).fails_with("--play misere");
        sandbox.run(&format!("quotient {file} --play misere")).ok();
        sandbox.run(&format!("sum {file} --show remoteness")).ok();
    }
}

#[test]
fn a_rule_has_no_scores() {
    let commands = ["solve nim@3", "sum nim@3", "sequence nim", "quotient nim", "batch tree.dot --game node-kayles"];
    for command in commands {
        sandbox().run(&format!("{command} --play scored")).fails_with("has no scores");
    }
}

#[test]
fn a_sum_has_the_play_that_its_games_state() {
    let heap = GameGraph::from_moves([("1", "0")]).unwrap();
    let [normal, misere] = [Play::Normal, Play::Misere].map(|play| token("g", &heap.clone().with_play(play).unwrap()));
    let nim = Token::from_rule(&"nim".parse::<Rule>().unwrap(), "1", &SolveOptions::new()).unwrap();
    let sum = Sum::new([nim, misere.clone()]);
    assert_eq!(sum.solve().unwrap().outcome, Outcome::N);
    assert_eq!(sum.solve_with(&SolveOptions::new()).unwrap().outcome, Outcome::N);
    assert_eq!(sum.product(10).unwrap().play(), Play::Misere);
    assert!(Match::new(sum, SolveOptions::new()).unwrap().is_misere());

    let mixed = Sum::new([normal, misere]);
    assert_has(&mixed.solve().unwrap_err().to_string(), &["states misère play"]);
    assert!(mixed.product(10).is_err());
    assert_eq!(mixed.solve_with(&SolveOptions::new().misere(true)).unwrap().outcome, Outcome::N);
}

#[test]
fn a_game_that_takes_the_play_of_another_gets_a_note() {
    let graph = GameGraph::from_moves([("1", "0")]).unwrap().with_play(Play::Misere).unwrap();
    let notes = std::cell::RefCell::new(String::new());
    let loader = Loader::new(|note| *notes.borrow_mut() += &note.to_string());
    let mut assembly = Assembly::new(&loader);
    assembly.add(&GameName::parse("nim@1").unwrap()).unwrap();
    assembly.add_solved("g", &Game::from(graph.clone()), &graph.solve().unwrap(), graph.find("1").unwrap());
    assert_eq!(assembly.finish().0.solve().unwrap().outcome, Outcome::N);
    assert_has(&notes.borrow(), &["g states misère play", "nim"]);
}

#[test]
fn every_command_follows_the_play_that_a_file_states() {
    let stating = |play: &str| format!("digraph {{ play={play}; 1 -> 0; 1 [outcome=P]; 0 [outcome=N] }}");
    let sandbox = Sandbox::with(&[("misere.dot", &stating("misere")), ("normal.dot", &stating("normal"))]);
    let run = sandbox.run("sum nim@1 misere.dot --format json --show remoteness");
    assert_has(&run.err, &["misere.dot states misère play"]);
    assert_eq!(run.json(), sandbox.run("sum nim@1 misere.dot --format json --show remoteness --misere").json());
    for command in ["explain", "play --second", "export --values", "sum -T dot"] {
        let [stated, told] =
            ["", " --misere"].map(|flag| sandbox.run(&format!("{command} chomp@2x2 misere.dot{flag}")).ok());
        assert_eq!(stated, told, "{command}");
        sandbox.run(&format!("{command} normal.dot misere.dot")).fails_with("--play misere");
        sandbox.run(&format!("{command} normal.dot misere.dot --play misere")).ok();
    }
    assert_eq!(sandbox.pipe("1 1\n", "sum misere.dot --queries -").ok(), "1 + 1: N; winning: 1 -> 0, 1 -> 0\n");
    assert_eq!(["misere", "normal"].map(|play| sandbox.run(&format!("check {play}.dot")).status), [0, 1]);
    assert_has(&sandbox.run("diff normal.dot misere.dot").out, &["The play changed from normal to misère."]);
}

#[test]
fn the_dialogue_lets_either_side_move_again() {
    let sandbox = sandbox();
    let text = sandbox.pipe("hint\nb\nundo\nb\nc\n", "play extra.dot").ok();
    assert_has(&text, &["You are Ann.", "You can win: play a -> b.", "You move again.", "I have no move. You win!"]);
    let text = sandbox.run("play extra.dot --second").ok();
    assert_has(&text, &["You are Bo.", "I play a -> b.\nI move again.\nI play b -> c.", "You have no move. I win."]);
    let endless = "digraph { a [player=Ann, start=true]; b [player=Ann]; c [player=Bo]; d [player=Ann]; a -> b -> {a c}; c -> d }";
    sandbox.write("endless.dot", endless);
    assert_has(&sandbox.run("play endless.dot --loopy --second").ok(), &["It is a draw."]);

    let text = sandbox.pipe("hint\na\n", "play tree.dot").ok();
    assert_has(&text, &["want a high score", "scores 2 for the first player: play r -> b", "a score of -1 for"]);
}

#[test]
fn check_finds_the_first_wrong_score() {
    let sandbox = sandbox();
    let with =
        |claims: &str| sandbox.write("g.dot", TREE.replace("; b [score=2]", &format!("; b [score=2]\n{claims}")));
    let cases = [
        ("r [score=3]; a [score=3]", "--play scored"),
        ("r [grundy_score=3]; a [grundy_score=3]", "-q"),
        ("r [label=\"MAX: 3\"]; a [label=\"MIN: 3\"]", "--values-from label"),
        ("r [mine=3]; a [mine=3]", "--values-from mine"),
    ];
    for (claims, flags) in cases {
        with(claims);
        let run = sandbox.run(&format!("check g.dot {flags}"));
        assert_eq!(run.status, 1, "{run:?}");
        let first = "should be -1: @ takes the least of its options' scores 3, -1 (first mistake)";
        assert_has(&run.out, &first.split('@').chain(["should be 2", "(follows from"]).collect::<Vec<_>>());
        with(&claims.replacen('3', "2", 1).replace('3', "-1"));
        assert_eq!(
            sandbox.run(&format!("check g.dot --require-all {flags}")).ok(),
            "No wrong label in 2 labelled positions.\n"
        );
    }
    sandbox.run("check tree.dot").fails_with("nothing was checked");
}

#[test]
fn diff_compares_scores_players_and_play() {
    let sandbox = sandbox();
    let diff = |old: &str, new: String| {
        sandbox.write("new.dot", new);
        let run = sandbox.run(&format!("diff {old} new.dot --format json"));
        assert_eq!(run.status, 1, "{run:?}");
        serde_json::from_str::<Value>(&run.out).unwrap()
    };
    let found = diff("tree.dot", TREE.replace("score=2", "score=4"));
    assert_eq!((&found["scored_otherwise"], &found["score"]), (&json!(["b"]), &json!([2, 4])));
    assert_eq!(
        found["changed"][0],
        json!({"name": "r", "grundy": [null, null], "outcome": [null, null], "score": [2, 4]})
    );
    assert_eq!((&found["score_changed"], &found["winner_changed"]), (&json!(true), &Value::Null));
    assert_has(
        &sandbox.run("diff tree.dot new.dot").out,
        &["1 end with another score: b", "2 -> 4", "The score changed."],
    );

    let found = diff("tree.dot", "digraph { r -> {a b}; a -> {p q} }".to_owned());
    assert_eq!(found["play"], json!(["scored", "normal"]));
    // The outcome at the start stays N, but it is Bo's turn there now.
    let found = diff("extra.dot", EXTRA_TURN.replace("Ann", "Al").replace("Bo", "Ann").replace("Al", "Bo"));
    assert_eq!((&found["moved_otherwise"], &found["winner_changed"]), (&json!(["a", "b", "c"]), &json!(true)));
    assert_eq!(sandbox.run("diff two.dot two.dot").ok(), "The games are the same.\n");
}

#[test]
fn the_rows_of_a_batch_have_scores_and_warnings() {
    let sandbox = sandbox();
    sandbox.write("doubt.dot", "digraph { r -> {a b}; a [label=\"Ann wins\"]; b [label=\"Bo wins\"] }");
    let row = |arguments: &str| {
        serde_json::from_str::<Value>(&sandbox.run(&format!("batch {arguments} --format jsonl")).out).unwrap()
    };
    let tree = row("tree.dot turns.dot two.dot --where score>=2");
    assert_eq!([&tree["file"], &tree["score"], &tree["outcome"]], [&json!("tree.dot"), &json!(2), &Value::Null]);
    assert_eq!(row("tree.dot turns.dot --where score=null --where positions=3")["outcome"], "P");
    assert!(row("doubt.dot --where score>0")["help_lines"].as_array().unwrap().len() > 2);
    assert_has(&sandbox.run("batch doubt.dot").out, &["  help: if "]);
    assert_eq!(sandbox.run("batch tree.dot --format csv").ok().lines().nth(1), Some("1,tree.dot,ok,5,4,r,,,,,2,"));
    assert_has(
        &sandbox.run("batch tree.dot --positions --format csv").ok(),
        &["error,graph,score,score_if_second_moves\ntree.dot,r,,,,,2,\n"],
    );
    sandbox.run("solve tree.dot --where warnings>0").fails_with("summary of a batch");

    sandbox.write("warned.dot", "digraph { {a b} -> c; a, b [start=true] }");
    assert_eq!(row("warned.dot tree.dot --where warnings>0")["warnings"].as_array().unwrap().len(), 1);
}

#[test]
fn resuming_notices_another_reading() {
    let sandbox = sandbox();
    for flags in ["--play normal", "--play scored", "--score-from score", "--player-from none", "--players X,O"] {
        for kept in [0, 1] {
            let run = sandbox.run(&format!("batch tree.dot --out-dir out --resume {flags}"));
            assert_has(&run.err, &[&format!("1 ok ({kept} already up to date)")]);
        }
    }
}
