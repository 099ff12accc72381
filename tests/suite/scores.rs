//! Scored games and extra turns, against the definitions.

use std::collections::HashMap;

use grundy::{Ending, GameGraph, GraphBuilder, Outcome, Play, Player, Score, SolveOptions};
use proptest::prelude::*;

use crate::support::property::{Dice, for_all};
use crate::support::read;

/// A game whose moves lead to higher numbers. Position 0 is the start, and reaches all.
#[derive(Debug)]
struct Tree {
    options: Vec<Vec<usize>>,
    scores: Vec<i64>,
    /// Whether each position names the second player, if it names one.
    names_second: Vec<Option<bool>>,
}

impl Tree {
    /// One in `naming` positions names its player.
    fn random(dice: &mut Dice, naming: usize) -> Self {
        let count = 2 + dice.below(12);
        let mut options = vec![Vec::new(); count];
        for to in 1..count {
            let (one, other) = (dice.below(to), dice.below(to));
            options[one].push(to);
            if one != other && dice.one_in(2) {
                options[other].push(to);
            }
        }
        let scores = (0..count).map(|_| dice.below(7) as i64 - 3).collect();
        let mut names_second: Vec<_> = (0..count).map(|_| dice.one_in(naming).then(|| dice.one_in(2))).collect();
        if names_second.iter().any(Option::is_some) {
            names_second[0] = Some(dice.one_in(2));
        }
        Self { options, scores, names_second }
    }

    /// The game in DOT. A score is a tenth of its number.
    fn dot(&self, has_scores: bool) -> String {
        let mut text = "digraph {\n".to_owned();
        for (at, options) in self.options.iter().enumerate() {
            let player = self.names_second[at].map_or("", |is_second| if is_second { "MIN" } else { "MAX" });
            let is_scored = has_scores && options.is_empty();
            let score = if is_scored { (self.scores[at] as f64 / 10.0).to_string() } else { String::new() };
            text += &format!("p{at} [player=\"{player}\", score=\"{score}\"]\n");
            text.extend(options.iter().map(|to| format!("p{at} -> p{to}\n")));
        }
        text + "}"
    }

    fn is_seconds_turn(&self, at: usize, by_alternation: bool) -> bool {
        self.names_second[at].unwrap_or(by_alternation)
    }

    /// Plays every line out. `at_end` is what an end is worth to the first player, given who is to move there.
    fn worth(&self, at: usize, by_alternation: bool, at_end: &dyn Fn(usize, bool) -> i64) -> i64 {
        let is_second = self.is_seconds_turn(at, by_alternation);
        let below = self.options[at].iter().map(|&to| self.worth(to, !is_second, at_end));
        if is_second { below.min() } else { below.max() }.unwrap_or_else(|| at_end(at, is_second))
    }

    /// Each position with each player whom some play leaves to move there.
    fn turns(&self) -> Vec<(usize, bool)> {
        let mut turns = vec![(0, self.is_seconds_turn(0, false))];
        let mut next = 0;
        while let Some(&(at, is_second)) = turns.get(next) {
            turns.extend(self.options[at].iter().map(|&to| (to, self.is_seconds_turn(to, !is_second))));
            next += 1;
        }
        turns.sort_unstable();
        turns.dedup();
        turns
    }
}

fn player(is_second: bool) -> Player {
    Player::BOTH[usize::from(is_second)]
}

#[test]
fn scores_and_best_moves_are_those_of_playing_every_line_out() {
    let options = grundy::ReadOptions::new().play(Play::Scored);
    let (mut meetings, mut extra_turns) = (0, 0);
    for_all(600, (Dice::with_rolls(120), prop::sample::select(&[1, 3, 200][..])), |(mut dice, naming)| {
        let tree = Tree::random(&mut dice, naming);
        let game = crate::support::read_with("g.dot", tree.dot(true), &options).unwrap();
        let (graph, solution) = (game.graph(), game.solve().unwrap());
        let position = |at| graph.find(&format!("p{at}")).unwrap();
        let worth = |at, is_second| tree.worth(at, is_second, &|end, _| tree.scores[end]);
        let score = |tenths: i64| format!("{tenths}e-1").parse::<Score>().ok();
        let turns = tree.turns();
        for &(at, is_second) in &turns {
            assert_eq!(solution.score_with(position(at), player(is_second)), score(worth(at, is_second)));
            let keeps = |to: &&usize| worth(**to, !is_second) == worth(at, is_second);
            let best: Vec<_> = tree.options[at].iter().filter(keeps).map(|&to| position(to)).collect();
            let found = solution.best_moves_with(position(at), player(is_second));
            assert_eq!(found.iter().map(|step| step.to).collect::<Vec<_>>(), best);
            let is_fixed = !turns.contains(&(at, !is_second));
            assert_eq!(graph.player(position(at)), is_fixed.then_some(player(is_second)));
            assert_eq!(solution.nimber(position(at)), None);
            meetings += usize::from(!is_fixed);
        }
        let line = solution.best_play(position(0));
        assert_eq!(graph.end_score(line[line.len() - 1][0]), solution.score(position(0)));
        let reduced = graph.reduce().unwrap().graph().solve().unwrap();
        assert_eq!(reduced.score(reduced.graph().start().unwrap()), solution.score(position(0)));
        extra_turns += usize::from(graph.has_extra_turns());
    });
    assert!(meetings > 300 && extra_turns > 200, "{meetings} {extra_turns}");
}

#[test]
fn outcomes_with_extra_turns_are_those_of_playing_every_line_out() {
    let (mut solved, mut refused) = (0, 0);
    for_all(900, (Dice::with_rolls(120), 1..3usize, any::<bool>()), |(mut dice, naming, is_misere)| {
        let tree = Tree::random(&mut dice, naming);
        let turns = tree.turns();
        let game = match read("g.dot", tree.dot(false)) {
            Ok(game) => game,
            Err(error) => {
                let meets = |&(at, is_second): &(usize, bool)| {
                    !tree.options[at].is_empty() && turns.contains(&(at, !is_second))
                };
                assert!(
                    error.to_string().contains("either player can be to move") && turns.iter().any(meets),
                    "{error}"
                );
                refused += 1;
                return;
            }
        };
        let graph = game.graph();
        let solution = game.solve_with(&SolveOptions::new().misere(is_misere)).unwrap();
        let position = |at| graph.find(&format!("p{at}")).unwrap();
        let first_wins =
            |at, is_second| tree.worth(at, is_second, &|_, is_second| i64::from(is_second != is_misere)) == 1;
        for &(at, is_second) in &turns {
            let wins = first_wins(at, is_second) != is_second;
            assert_eq!(solution.outcome(position(at)), if wins { Outcome::N } else { Outcome::P });
            let mut winning: Vec<_> = solution.winning_moves(position(at)).iter().map(|step| step.to).collect();
            winning.sort();
            let keeps_win = |to: &&usize| first_wins(**to, !is_second) != is_second;
            let mut expected: Vec<_> = tree.options[at].iter().filter(keeps_win).map(|&to| position(to)).collect();
            expected.sort();
            assert_eq!(winning, expected);
            assert_eq!(solution.nimber(position(at)).is_none(), graph.has_extra_turns());
        }
        solved += usize::from(graph.has_extra_turns());
    });
    assert!(solved > 400 && refused > 20, "{solved} {refused}");
}

#[test]
fn extra_turns_in_a_game_with_cycles_agree_with_a_forced_pass() {
    let edges = prop::collection::vec((0..8usize, 0..8usize), 1..16);
    let mut draws = 0;
    for_all(400, (edges, any::<[bool; 8]>()), |(edges, is_second)| {
        let graph = GameGraph::from_moves(edges.iter().map(|(from, to)| (from.to_string(), to.to_string()))).unwrap();
        let mover = |at| player(is_second[graph.name(at).parse::<usize>().unwrap()]);
        let with_players = graph.clone().with_players(["", ""], graph.positions().map(|at| (at, mover(at))));
        let mut with_passes = GraphBuilder::new();
        for &(from, to) in &edges {
            let (from_name, to_name, pass) = (from.to_string(), to.to_string(), format!("pass to {to}"));
            if is_second[from] == is_second[to] {
                with_passes.add_move(&from_name, &pass).add_move(&pass, &to_name);
            } else {
                with_passes.add_move(&from_name, &to_name);
            }
        }
        let solve = |graph: &GameGraph| graph.solve_with(&SolveOptions::new().loopy(true)).unwrap();
        let (ours, theirs) = (solve(&with_players), solve(&with_passes.build().unwrap()));
        for at in graph.positions() {
            assert_eq!(ours.outcome(at), theirs.outcome(theirs.graph().find(graph.name(at)).unwrap()));
            draws += usize::from(ours.outcome(at) == Outcome::Draw);
        }
    });
    assert!(draws > 100, "{draws}");
}

#[test]
fn a_graph_that_is_scored_on_all_threads_has_the_scores_of_a_plain_pass() {
    const WIDTH: usize = 20_000;
    // Few scores are kept in bytes, and many in words.
    for different in [200, 5_000] {
        let scatter = |number: usize| number.wrapping_mul(2_654_435_761) >> 7;
        let options = |at: usize| (0..4).map(move |option| (at / WIDTH + 1) * WIDTH + scatter(4 * at + option) % WIDTH);
        let score = |at: usize| (scatter(at) % different) as i64;
        let mut builder = GraphBuilder::new();
        let shuffled = (0..5 * WIDTH).map(|index| index * 7919 % (5 * WIDTH));
        let positions: HashMap<_, _> = shuffled.map(|at| (at, builder.add_position(&at.to_string()))).collect();
        let mut expected = vec![[0; 2]; 5 * WIDTH];
        for at in (0..5 * WIDTH).rev() {
            if at >= 4 * WIDTH {
                expected[at] = [score(at); 2];
                continue;
            }
            expected[at] = [
                options(at).map(|to| expected[to][1]).max().unwrap(),
                options(at).map(|to| expected[to][0]).min().unwrap(),
            ];
            for to in options(at) {
                builder.add_move_between(positions[&at], positions[&to], "");
            }
        }
        let scores = (4 * WIDTH..5 * WIDTH).map(|at| (positions[&at], Score::from(score(at))));
        let solution = builder.build().unwrap().with_scores(scores).unwrap().solve().unwrap();
        for (at, expected) in expected.into_iter().enumerate() {
            let found = Player::BOTH.map(|mover| solution.score_with(positions[&at], mover).unwrap());
            assert_eq!(found, expected.map(Score::from));
        }
    }
}

#[test]
fn a_scored_game_has_no_cycles_splits_or_misere_play() {
    let error = |text: &str, options: SolveOptions| {
        read("g.dot", text).and_then(|game| game.solve_with(&options)).unwrap_err().to_string()
    };
    let ends = "a [score=1] b [score=2]";
    let cycle = format!("digraph {{ r -> {{a b s}}; s -> r; {ends} }}");
    assert!(error(&cycle, SolveOptions::new().loopy(true)).contains("cycles are not defined in a scored game"));
    assert!(
        error(&format!("digraph {{ r [sum=true] r -> {{a b}}; {ends} }}"), SolveOptions::new())
            .contains("cannot have splits")
    );
    assert!(
        error(&format!("digraph {{ r -> {{a b}}; {ends} }}"), SolveOptions::new().misere(true))
            .contains("no misère play")
    );

    let mut builder = GraphBuilder::new();
    builder.add_move("r", "a").add_move("r", "b").set_ending("b", Ending::Draw);
    let graph = builder.build().unwrap();
    let scored =
        |name| graph.clone().with_scores([(graph.find(name).unwrap(), Score::from(1))]).unwrap_err().to_string();
    assert!(scored("a").contains("the end `b` has no score"));
    assert!(scored("r").contains("`r` is given a score, but it has moves"));
}
