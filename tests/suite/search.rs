//! The search engine, on rulesets that are written here, against brute force.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use grundy::base::error::ErrorKind;
use grundy::base::progress::{Progress, Reporter};
use grundy::theory::sum::SumMove;
use grundy::{Chomp, Ending, GameGraph, GraphBuilder, Outcome, Ruleset, Search, SolveOptions, Sum, Token, Wythoff};

use crate::support::brute::{Plain, add_nim};
use crate::support::property::for_all;
use crate::support::run;

/// Several tokens on a game, which fall apart into single ones.
#[derive(Clone)]
struct Tokens(Plain);

impl Ruleset for Tokens {
    type Position = Vec<usize>;
    type Move = (usize, usize);

    fn moves(&self, state: &Vec<usize>) -> impl Iterator<Item = ((usize, usize), Vec<usize>)> {
        let from = move |&from: &usize| {
            self.0.options[from].iter().map(move |&to| ((from, to), self.0.after(state, from, to)))
        };
        state.iter().flat_map(from)
    }

    fn position_name(&self, state: &Vec<usize>) -> String {
        format!("{state:?}")
    }

    fn parts(&self, state: &Vec<usize>) -> Option<Vec<Vec<usize>>> {
        (state.len() > 1).then(|| state.iter().map(|&part| vec![part]).collect())
    }
}

/// The same game with the sum of its numbers as the difficulty, and perhaps with the promise that it ends.
#[derive(Clone)]
struct Ranked {
    game: Tokens,
    always_ends: bool,
}

impl Ruleset for Ranked {
    type Position = Vec<usize>;
    type Move = (usize, usize);

    fn moves(&self, state: &Vec<usize>) -> impl Iterator<Item = ((usize, usize), Vec<usize>)> {
        self.game.moves(state)
    }

    fn position_name(&self, state: &Vec<usize>) -> String {
        self.game.position_name(state)
    }

    fn parts(&self, state: &Vec<usize>) -> Option<Vec<Vec<usize>>> {
        self.game.parts(state)
    }

    fn difficulty(&self, state: &Vec<usize>) -> u64 {
        state.iter().sum::<usize>() as u64
    }

    fn always_ends(&self) -> bool {
        self.always_ends
    }
}

impl Ranked {
    fn new(game: &Plain, always_ends: bool) -> Self {
        Self { game: Tokens(game.clone()), always_ends }
    }
}

/// A game on numbers, from a function.
struct Numbers(fn(u64) -> Vec<u64>);

impl Ruleset for Numbers {
    type Position = u64;
    type Move = ();

    fn moves(&self, &number: &u64) -> impl Iterator<Item = ((), u64)> {
        self.0(number).into_iter().map(|to| ((), to))
    }

    fn position_name(&self, number: &u64) -> String {
        number.to_string()
    }

    fn ending(&self, &number: &u64) -> Option<Ending> {
        [Ending::Draw, Ending::Nimber(70)].get((u64::MAX - number) as usize).copied()
    }
}

fn search(moves: fn(u64) -> Vec<u64>) -> Search<Numbers> {
    Search::new(Numbers(moves), &SolveOptions::new())
}

/// Heaps of Nim, which fall apart. The position `[1, 2]` is marked as lost, although it has parts.
struct MarkedHeaps;

impl Ruleset for MarkedHeaps {
    type Position = Vec<u64>;
    type Move = ();

    fn moves(&self, heaps: &Vec<u64>) -> impl Iterator<Item = ((), Vec<u64>)> {
        let options = match heaps[..] {
            [9] => vec![vec![1, 2]],
            [heap] => (0..heap).map(|left| vec![left]).collect(),
            _ => Vec::new(),
        };
        options.into_iter().map(|option| ((), option))
    }

    fn position_name(&self, heaps: &Vec<u64>) -> String {
        format!("{heaps:?}")
    }

    fn parts(&self, heaps: &Vec<u64>) -> Option<Vec<Vec<u64>>> {
        (heaps.len() > 1).then(|| heaps.iter().map(|&heap| vec![heap]).collect())
    }

    fn ending(&self, heaps: &Vec<u64>) -> Option<Ending> {
        (*heaps == [1, 2]).then_some(Ending::Loss)
    }
}

#[test]
fn an_ending_is_never_ignored() {
    let options = SolveOptions::new();
    let search = Search::new(MarkedHeaps, &options);
    assert_eq!([vec![1, 2], vec![9]].map(|start| search.value(&start).unwrap().get()), [0, 1]);
    let sum = Sum::new([Token::from_ruleset("game", MarkedHeaps, vec![9], &options).unwrap()]);
    assert_eq!(sum.solve().unwrap().outcome, Outcome::N);
    let error = sum.solve_with(&options.misere(true)).unwrap_err();
    assert!(error.to_string().contains("marked endings"), "{error}");
}

#[test]
fn random_games_with_parts() {
    for_all(300, Plain::with_tokens(Plain::that_ends(9)), |(game, tokens)| {
        let (start, product) = (game.state(&tokens), game.product(&tokens));
        for misere in [false, true] {
            let (options, outcomes) = (SolveOptions::new().misere(misere), product.outcomes(misere));
            let (rules, search) = (Tokens(game.clone()), Search::new(Tokens(game.clone()), &options));
            assert_eq!(search.outcome(&start).unwrap(), outcomes[&start].0);
            let winning: Vec<_> = rules.moves(&start).filter(|(_, to)| outcomes[to].0 == Outcome::P).collect();
            assert_eq!(search.winning_moves(&start).unwrap(), winning);
            assert_eq!(search.value(&start).unwrap().get(), product.values(0)[&start]);
            let promised = Search::new(Ranked::new(&game, true), &options);
            assert_eq!(promised.winning_moves(&start).unwrap(), winning);
            assert_eq!(promised.value(&start).unwrap().get(), product.values(0)[&start]);
            let answer =
                Sum::new([Token::from_ruleset("game", rules, start.clone(), &options).unwrap()]).solve().unwrap();
            assert!(
                answer
                    .winning_moves
                    .iter()
                    .map(|step| step.to.clone())
                    .eq(winning.iter().map(|(_, to)| format!("{to:?}")))
            );
        }
    });
}

#[test]
fn large_values_and_any_number_of_threads() {
    let graph = GameGraph::from_ruleset(&Wythoff, [50, 60], 10_000).unwrap();
    let (wythoff, chomp) =
        (graph.solve().unwrap(), GameGraph::from_ruleset(&Chomp, vec![7; 6], 10_000).unwrap().solve().unwrap());
    for threads in [1, 2, 7] {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let search = Search::new(Wythoff, &SolveOptions::new());
            for heaps in [[50, 60], [49, 57], [3, 60]] {
                let value = wythoff.value(graph.find(&format!("{},{}", heaps[0], heaps[1])).unwrap());
                assert_eq!(search.value(&heaps).ok(), value.finite());
            }
            let value = Search::new(Chomp, &SolveOptions::new()).value(&vec![7; 6]).ok();
            assert_eq!(value, chomp.value(chomp.graph().require_start().unwrap()).finite());
        });
    }
    let nim = Numbers(|heap| (0..heap).collect());
    let searched = grundy::Token::from_ruleset("nim", nim, 200, &SolveOptions::new()).unwrap();
    let heap = grundy::Token::from_rule(&"nim".parse().unwrap(), "150", &SolveOptions::new()).unwrap();
    let moves = grundy::Sum::new([searched, heap]).solve().unwrap().winning_moves;
    assert!(moves.iter().map(|step| (step.component, &*step.to)).eq([(0, "150")]));
    assert_eq!(run("sum cram@5x6 -j 1").ok(), run("sum cram@5x6 -j 5").ok());
}

#[test]
fn a_long_game_does_not_overflow_the_stack() {
    assert_eq!(search(|number| (number.saturating_sub(2)..number).collect()).value(&300_002).unwrap().get(), 2);
}

#[test]
fn cycles_and_draws_are_errors() {
    for moves in [
        |number| vec![(number + 1) % 500],
        |number| vec![number],
        |number| if number > 0 { vec![number + 1 - number % 2 * 2] } else { vec![1] },
    ] {
        assert_eq!(search(moves).value(&0).unwrap_err().kind(), ErrorKind::Cycle);
    }
    assert_eq!(search(|_| vec![u64::MAX]).value(&0).unwrap_err().kind(), ErrorKind::Undefined);
    assert_eq!(search(|_| vec![]).value(&(u64::MAX - 1)).unwrap().get(), 70);
}

/// A game whose moves lead to lower numbers, but for a few. A search can pass over many of its cycles.
fn with_few_cycles(random: &mut fastrand::Rng, size: usize) -> Plain {
    let mut options = vec![Vec::new(); size];
    for (from, options) in options.iter_mut().enumerate().skip(1) {
        options.extend((0..random.usize(1..5)).map(|_| random.usize(from.saturating_sub(30)..from)));
    }
    for _ in 0..random.usize(1..4) {
        let from = random.usize(1..size);
        options[from].push(random.usize(from..size));
    }
    for options in &mut options {
        options.sort_unstable();
        options.dedup();
        random.shuffle(options);
    }
    Plain { options, splits: BTreeSet::new() }
}

/// The answer, or `None` if a cycle has been reported in its place.
fn unless_cycle<T>(answer: grundy::Result<T>) -> Option<T> {
    answer.inspect_err(|error| assert_eq!(error.kind(), ErrorKind::Cycle, "{error}")).ok()
}

#[test]
fn a_cycle_that_is_passed_over_gives_no_wrong_value() {
    let game = |number| match number {
        6 => vec![0, 3, 5],
        3 => vec![0],
        5 => vec![1],
        1 => vec![5],
        _ => vec![],
    };
    assert_eq!(search(game).outcome(&6).unwrap(), Outcome::N);
    assert_eq!(search(game).value(&6).unwrap_err().kind(), ErrorKind::Cycle);
}

#[test]
fn values_beside_cycles_are_those_of_the_loopy_solver() {
    let mut random = fastrand::Rng::with_seed(8);
    for (threads, size, games) in [(1, 8, 1500), (1, 60, 100), (4, 1500, 30)] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut answered = 0;
        for round in 0..games {
            let game = with_few_cycles(&mut random, size);
            let options = SolveOptions::new().misere(round % 3 == 0);
            let graph = game.graph();
            let solution = graph.solve_with(&options.clone().loopy(true)).unwrap();
            let position = |number: usize| graph.find(&number.to_string()).unwrap();
            // One search takes all the questions, so what a failed one leaves behind is tested too.
            let search = Search::new(Tokens(game.clone()), &options);
            for _ in 0..8 {
                let [a, b] = [(); 2].map(|()| random.usize(..size));
                if let Some(outcome) = unless_cycle(pool.install(|| search.outcome(&vec![a]))) {
                    assert_eq!(outcome, solution.outcome(position(a)), "{a} in {game:?}");
                }
                for state in [vec![a, a], vec![a], vec![a.min(b), a.max(b)]] {
                    if let Some(value) = unless_cycle(pool.install(|| search.value(&state))) {
                        let values = state.iter().map(|&number| solution.value(position(number)));
                        assert_eq!(values.reduce(|a, b| a ^ b).unwrap().finite(), Some(value), "{state:?} in {game:?}");
                        answered += 1;
                    }
                }
            }
        }
        assert!((games..23 * games).contains(&answered), "{answered} of {} are answered", 24 * games);
    }
}

/// Checks the winning moves that `ask` gives in each state of `tokens`: they are those to a P-position, and whatever the
/// opponent replies, following them never comes back to a state. Returns the number of states that have an answer.
fn assert_moves_win(
    game: &Plain,
    tokens: &[usize],
    misere: bool,
    ask: impl Fn(&Vec<usize>) -> Option<BTreeSet<Vec<usize>>>,
) -> usize {
    let product = game.product(tokens);
    let outcomes = product.outcomes(misere);
    let is_lost = |state: &Vec<usize>| outcomes.get(state).is_some_and(|found| found.0 == Outcome::P);
    let mut play = GraphBuilder::new();
    play.add_position("nowhere");
    let mut answered = 0;
    for (state, options) in &product.options {
        let Some(winning) = ask(state) else { continue };
        answered += 1;
        assert_eq!(winning, options.iter().filter(|&to| is_lost(to)).cloned().collect(), "{state:?} in {game:?}");
        for reply in winning.iter().flat_map(|to| &product.options[to]) {
            play.add_move(&format!("{state:?}"), &format!("{reply:?}"));
        }
    }
    assert!(play.build().unwrap().solve().is_ok(), "play can go round in {game:?}");
    answered
}

#[test]
fn winning_moves_beside_cycles_really_win() {
    let mut random = fastrand::Rng::with_seed(9);
    let mut answered = [0, 0];
    for round in 0..600 {
        let mut game = with_few_cycles(&mut random, 7);
        let misere = round % 3 == 0;
        let options = SolveOptions::new().misere(misere);
        let tokens = &[6, random.usize(..7)][..1 + round % 2];
        answered[0] += assert_moves_win(&game, tokens, misere, |state| {
            let moves = unless_cycle(Search::new(Ranked::new(&game, false), &options).winning_moves(state))?;
            Some(moves.into_iter().map(|(_, to)| to).collect())
        });

        let empty_heap = add_nim(&mut game, 3);
        answered[1] += assert_moves_win(&game, &[6, empty_heap + 3], misere, |state| {
            let searched = Token::from_ruleset("game", Ranked::new(&game, false), vec![state[0]], &options);
            let heap = Token::from_rule(&"nim".parse().unwrap(), &(state[1] - empty_heap).to_string(), &options);
            let answer = unless_cycle(Sum::new([unless_cycle(searched)?, heap.unwrap()]).solve())?;
            let reached = |step: &SumMove| {
                let mut reached = state.clone();
                let number: usize = step.to.trim_matches(['[', ']']).parse().unwrap();
                reached[step.component] = number + step.component * empty_heap;
                reached
            };
            Some(answer.winning_moves.iter().map(reached).collect())
        });
    }
    assert!(answered.iter().all(|&count| count > 1000), "{answered:?}");
}

#[test]
fn a_game_that_ends_is_still_pruned() {
    /// A move clears one bit or all of them, so the first player wins at once, however large the game is.
    struct Bits {
        has_difficulty: bool,
    }
    impl Ruleset for Bits {
        type Position = u64;
        type Move = ();
        fn moves(&self, &number: &u64) -> impl Iterator<Item = ((), u64)> {
            let options = (0..40).map(move |bit| number & !(1 << bit)).chain([0]);
            options.filter(move |&to| to != number).map(|to| ((), to))
        }
        fn position_name(&self, number: &u64) -> String {
            number.to_string()
        }
        fn difficulty(&self, &number: &u64) -> u64 {
            if self.has_difficulty { number } else { 0 }
        }
    }
    let options = SolveOptions::new().max_positions(1000);
    let start = (1 << 40) - 1;
    assert_eq!(Search::new(Bits { has_difficulty: true }, &options).winning_moves(&start).unwrap(), [((), 0)]);
    let unranked = Search::new(Bits { has_difficulty: false }, &options);
    assert_eq!(unranked.outcome(&start).unwrap(), Outcome::N);
    assert!(unranked.winning_moves(&start).unwrap_err().to_string().contains("always_ends"));
}

#[test]
fn the_cap_tells_what_is_ruled_out_and_the_search_can_go_on() {
    let search = Search::new(Wythoff, &SolveOptions::new().max_positions(400));
    let error = search.value(&[3, 200]).unwrap_err();
    assert!(
        error.kind() == ErrorKind::TooLarge && error.message().details[0].contains("ruled out so far: 0"),
        "{error:?}"
    );
    let value = (0..10).find_map(|_| search.value(&[3, 200]).ok());
    assert_eq!(value, Search::new(Wythoff, &SolveOptions::new()).value(&[3, 200]).ok());
    let refusal = run("sum cram@5x7 --max-positions 3000");
    assert!(refusal.err.contains("ruled out so far"), "{refusal:?}");
    refusal.fails_with("--max-positions");
    assert_eq!(self::search(|number| vec![number + 1]).value(&0).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn large_positions_stop_at_the_cap_on_memory() {
    /// Each position claims to hold 8 MB, and the rules count the options that they make.
    struct Heavy(AtomicUsize);
    impl Ruleset for Heavy {
        type Position = u64;
        type Move = ();
        fn moves(&self, &number: &u64) -> impl Iterator<Item = ((), u64)> {
            (0..number).map(|to| ((), to)).inspect(|_| _ = self.0.fetch_add(1, Ordering::Relaxed))
        }
        fn position_name(&self, number: &u64) -> String {
            number.to_string()
        }
        fn position_size(&self, _: &u64) -> usize {
            1_000_000
        }
    }
    let search = Search::new(Heavy(AtomicUsize::new(0)), &SolveOptions::new());
    assert!(search.value(&1000).unwrap_err().to_string().contains("400 MB"));
    assert!(search.rules().0.load(Ordering::Relaxed) <= 400 / 8 + 1);
}

#[test]
fn progress_is_reported_and_can_cancel() {
    struct Watcher(AtomicUsize);
    impl Progress for Watcher {
        fn phase(&self, _: &'static str, _: Option<u64>) {}
        fn advance(&self, _: u64) {}
        fn status(&self, words: &str) {
            self.0.store(words.split(' ').next().unwrap().parse().unwrap(), Ordering::Relaxed);
        }
        fn is_cancelled(&self) -> bool {
            self.0.load(Ordering::Relaxed) > 10_000
        }
    }
    let mut options = SolveOptions::new();
    options.progress = Reporter::new(Arc::new(Watcher(AtomicUsize::new(0))));
    let search = Search::new(Numbers(|number| vec![number + 1]), &options);
    assert_eq!(search.value(&0).unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(search.positions_stored() < 50_000);
}

/// Grundy's game on lists of heaps, which counts how often it lists moves. With a `way_back`, the heap of 3 can also become that.
#[derive(Default)]
struct UnequalSplits {
    way_back: Option<u64>,
    listings: AtomicUsize,
}

impl Ruleset for UnequalSplits {
    type Position = Vec<u64>;
    type Move = ();

    fn moves(&self, heaps: &Vec<u64>) -> impl Iterator<Item = ((), Vec<u64>)> {
        self.listings.fetch_add(1, Ordering::Relaxed);
        let heap = heaps[0];
        let back = self.way_back.filter(|_| heap == 3).map(|larger| vec![larger]);
        (1..heap.div_ceil(2)).map(move |small| vec![small, heap - small]).chain(back).map(|option| ((), option))
    }

    fn position_name(&self, heaps: &Vec<u64>) -> String {
        format!("{heaps:?}")
    }

    fn parts(&self, heaps: &Vec<u64>) -> Option<Vec<Vec<u64>>> {
        (heaps.len() > 1).then(|| heaps.iter().map(|&heap| vec![heap]).collect())
    }
}

#[test]
fn the_moves_of_a_game_that_splits_heaps_are_listed_about_once() {
    let search = Search::new(UnequalSplits::default(), &SolveOptions::new());
    let expected = "grundy".parse::<grundy::Rule>().unwrap().sequence(400, 1000).unwrap();
    let values: Vec<_> = (1..=400).rev().map(|heap| search.value(&vec![heap]).unwrap()).collect();
    assert!(expected.values().skip(1).eq(values.into_iter().rev()));
    let token = Token::from_search("splits", &search, vec![399]).unwrap();
    assert_eq!(token.value().finite(), expected.values().nth(399));
    assert_eq!(search.rules().listings.load(Ordering::Relaxed), 401);
}

#[test]
fn a_game_that_splits_heaps_still_stops_at_a_cycle_and_at_the_cap() {
    let with_cycle = UnequalSplits { way_back: Some(5), ..UnequalSplits::default() };
    let error = Search::new(with_cycle, &SolveOptions::new()).value(&vec![40]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cycle);
    let capped = Search::new(UnequalSplits::default(), &SolveOptions::new().max_positions(100));
    assert_eq!(capped.value(&vec![400]).unwrap_err().kind(), ErrorKind::TooLarge);
}
