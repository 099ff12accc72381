//! Rules that fail: their error comes through, and what they have said meanwhile is never relied on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use grundy::base::error::ErrorKind;
use grundy::{Error, GameGraph, Result, Ruleset, Search, SolveOptions, Sum, Token};

/// Kayles on some rows of pins, whose methods fail from a chosen call on.
#[derive(Clone, Default)]
struct Flaky {
    calls: Arc<AtomicUsize>,
    first_failing_call: Arc<AtomicUsize>,
    has_failed: Arc<AtomicBool>,
}

impl Flaky {
    fn failing_at(call: usize) -> Self {
        let rules = Self::default();
        rules.fail_at(call);
        rules
    }

    /// Clears any failure, and counts the calls from 0 again.
    fn fail_at(&self, call: usize) {
        self.calls.store(0, SeqCst);
        self.first_failing_call.store(call, SeqCst);
        self.has_failed.store(false, SeqCst);
    }

    fn works(&self) -> bool {
        let works = self.calls.fetch_add(1, SeqCst) < self.first_failing_call.load(SeqCst);
        self.has_failed.fetch_or(!works, SeqCst);
        works
    }
}

fn failure() -> Error {
    Error::new(ErrorKind::Input, "the table of moves is gone")
}

impl Ruleset for Flaky {
    type Position = Vec<u8>;
    type Move = ();

    fn moves(&self, rows: &Vec<u8>) -> impl Iterator<Item = ((), Vec<u8>)> {
        let mut options = Vec::new();
        for (index, &row) in rows.iter().enumerate() {
            for rest in row.saturating_sub(2)..row {
                for left in 0..=rest / 2 {
                    let mut option = [&rows[..index], &[left, rest - left], &rows[index + 1..]].concat();
                    option.retain(|&row| row > 0);
                    option.sort_unstable();
                    options.push(((), option));
                }
            }
        }
        options.into_iter().take_while(|_| self.works())
    }

    fn position_name(&self, rows: &Vec<u8>) -> String {
        if self.works() { format!("{rows:?}") } else { String::new() }
    }

    fn parts(&self, rows: &Vec<u8>) -> Option<Vec<Vec<u8>>> {
        if !self.works() {
            return Some(Vec::new());
        }
        (rows.len() > 1).then(|| rows.iter().map(|&row| vec![row]).collect())
    }

    fn canonical(&self, rows: Vec<u8>) -> Vec<u8> {
        if self.works() { rows } else { vec![4] }
    }

    fn check_failure(&self) -> Result<()> {
        if self.has_failed.load(SeqCst) { Err(failure()) } else { Ok(()) }
    }
}

/// Makes the rules fail at each call in turn, until `work` needs no more calls. Returns what it then gives.
fn fail_at_each_call<T>(work: impl Fn(Flaky) -> Result<T>) -> T {
    for call in 0.. {
        let rules = Flaky::failing_at(call);
        let result = work(rules.clone());
        if rules.check_failure().is_ok() {
            assert!(call > 10);
            return result.unwrap();
        }
        assert_eq!(result.err(), Some(failure()), "at call {call}");
    }
    unreachable!()
}

#[test]
fn building_a_graph_ends_with_the_error() {
    let borrowed = fail_at_each_call(|rules| GameGraph::from_ruleset(&rules, vec![6], 1000));
    let shared = fail_at_each_call(|rules| GameGraph::from_shared_ruleset(rules, vec![6], 1000));
    for graph in [borrowed, shared] {
        assert_eq!(graph.solve().unwrap().value(graph.start().unwrap()), 3);
    }
}

#[test]
fn other_threads_end_with_the_error() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    pool.install(|| {
        let built = GameGraph::from_shared_ruleset(Flaky::failing_at(200_000), vec![60], 1_000_000);
        assert_eq!(built.err(), Some(failure()));
        let rules = Flaky::failing_at(50_000);
        let search = Search::new(rules.clone(), &SolveOptions::new());
        assert_eq!(search.value(&vec![250]), Err(failure()));
        rules.fail_at(usize::MAX);
        assert_eq!(search.value(&vec![250]).unwrap().get(), 2);
        // That value needs no pruning, and so no other threads. Misère play needs both.
        rules.fail_at(10_000);
        let search = Search::new(rules.clone(), &SolveOptions::new().misere(true));
        assert_eq!(search.outcome(&vec![20]), Err(failure()));
        rules.fail_at(usize::MAX);
        assert_eq!(search.outcome(&vec![20]).unwrap(), grundy::Outcome::P);
    });
}

#[test]
fn a_search_ends_with_the_error_and_can_go_on_afterwards() {
    for misere in [false, true] {
        let options = SolveOptions::new().misere(misere);
        let start = vec![6];
        let ask = |search: &Search<Flaky>| -> Result<_> {
            Ok((search.value(&start)?, search.outcome(&start)?, search.winning_moves(&start)?))
        };
        let expected = ask(&Search::new(Flaky::failing_at(usize::MAX), &options)).unwrap();
        assert_eq!(expected.0.get(), 3);
        fail_at_each_call(|rules| {
            let search = Search::new(rules.clone(), &options);
            let result = ask(&search);
            let had_failed = rules.has_failed.load(SeqCst);
            rules.fail_at(usize::MAX);
            assert_eq!((ask(&search).as_ref(), search.cycle()), (Ok(&expected), None));
            rules.has_failed.store(had_failed, SeqCst);
            result
        });
    }
}

#[test]
fn a_sum_ends_with_the_error() {
    for misere in [false, true] {
        let options = SolveOptions::new().misere(misere);
        fail_at_each_call(|rules| {
            let heap = Token::from_rule(&"nim".parse()?, "2", &options)?;
            let sum = Sum::new([Token::from_ruleset("pins", rules, vec![4], &options)?, heap]);
            sum.solve()?;
            sum.best_move(&options)?;
            sum.product(1000)?;
            let step = sum.moves(0).next();
            step.map_or(Err(failure()), |step| sum.after(&step))
        });
    }
}
