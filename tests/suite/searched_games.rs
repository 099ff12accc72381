//! Cram, Euclid and the games on a graph, against their definitions and published values, and in every command.

use std::collections::{BTreeSet, HashMap};

use grundy::base::words::Words;
use grundy::theory::graph::BoardGraph;
use grundy::theory::value::Nimber;
use grundy::{GraphGame, Outcome, ReadOptions, Rule, SolveOptions, Source, Sum, Token};
use proptest::prelude::*;

use crate::support::deadline::before_deadline;
use crate::support::picture::Picture;
use crate::support::property::for_all;
use crate::support::{Sandbox, run};

/// A token's vertex and a set of bits: the vertices that are gone, or the edges that are used.
type State = (usize, u64);

/// A game from its definition, beside a Nim heap.
struct Brute<F>(F, HashMap<(State, u64, bool), u64>);

impl<F: Fn(State) -> Vec<(String, State)>> Brute<F> {
    fn value(&mut self, state: State, heap: u64, misere: bool) -> u64 {
        if let Some(&known) = self.1.get(&(state, heap, misere)) {
            return known;
        }
        let options = self.0(state).into_iter().map(|(_, to)| (to, heap)).chain((0..heap).map(|less| (state, less)));
        let values: Vec<_> = options.map(|(to, heap)| self.value(to, heap, misere)).collect();
        let value =
            if values.is_empty() { misere.into() } else { (0..).find(|value| !values.contains(value)).unwrap() };
        self.1.insert((state, heap, misere), value);
        value
    }

    /// Compares the value, the outcome and the winning moves, of the sum and of the built graph.
    fn assert_agrees(&mut self, start: State, rule: &Rule, position: &str, builds: bool) {
        for (misere, heap) in [(false, 0), (false, 3), (true, 0), (true, 2)] {
            let options = SolveOptions::new().misere(misere);
            let nim = Token::from_rule(&"nim".parse().unwrap(), &heap.to_string(), &options).unwrap();
            let answer = Sum::new([Token::from_rule(rule, position, &options).unwrap(), nim]).solve().unwrap();
            assert_eq!(answer.value, self.value(start, heap, false));
            assert_eq!(answer.outcome == Outcome::P, self.value(start, heap, misere) == 0);
            let moves = self.0(start).into_iter().filter(|&(_, to)| self.value(to, heap, misere) == 0);
            let found =
                answer.winning_moves.iter().filter(|step| step.component == 0).map(|step| step.label.clone().unwrap());
            assert_eq!(found.collect::<BTreeSet<_>>(), moves.map(|(label, _)| label).collect());
        }
        if builds {
            let graph = rule.graph(position, 100_000).unwrap();
            assert_eq!(graph.solve().unwrap().value(graph.start().unwrap()), self.value(start, 0, false));
        }
    }
}

#[test]
fn games_on_random_graphs() {
    let edges = prop::collection::vec((0..9usize, 0..9usize, prop::bool::weighted(0.3)), 0..14);
    for_all(150, (edges, any::<bool>()), |(edges, is_mixed)| {
        let edges: Vec<_> = edges.into_iter().map(|(a, b, is_directed)| (a, b, is_directed && is_mixed)).collect();
        let statement = |&(a, b, is_directed): &(usize, usize, bool)| {
            format!("{a} -> {b} [dir={}];", if is_directed { "forward" } else { "none" })
        };
        let text = format!("digraph {{ 0 1 2 3 4 5 6 7 8 {} }}", edges.iter().map(statement).collect::<String>());
        let board = Source::from_bytes("g.dot", text, &ReadOptions::default()).unwrap().read_board().unwrap().0;
        assert_eq!(board.edge_count(), edges.len());
        let exits = |at: usize| {
            let ways = edges.iter().enumerate().flat_map(|(index, &(a, b, one_way))| {
                [(index, a, b, one_way), (index, b, a, one_way)].into_iter().take(2 - usize::from(one_way))
            });
            ways.filter(move |way| way.1 == at)
        };
        for &game in GraphGame::ALL {
            let moves = |(at, gone): State| -> Vec<_> {
                let is_there = |bit: usize| gone >> bit & 1 == 0;
                let around = |v: usize| {
                    edges.iter().filter(|e| e.0 == v || e.1 == v).fold(1 << v, |set, e| set | 1 << e.0 | 1 << e.1)
                };
                match game {
                    GraphGame::NodeKayles => {
                        (0..9).filter(|&v| is_there(v)).map(|v| (v.to_string(), (0, gone | around(v)))).collect()
                    }
                    GraphGame::ArcKayles => edges
                        .iter()
                        .filter(|e| is_there(e.0) && is_there(e.1))
                        .map(|&(a, b, _)| (format!("{} -- {}", a.min(b), a.max(b)), (0, gone | 1 << a | 1 << b)))
                        .collect(),
                    GraphGame::Geography => exits(at)
                        .filter(|way| is_there(way.2) && way.2 != at)
                        .map(|way| (way.2.to_string(), (way.2, gone | 1 << at)))
                        .collect(),
                    _ => exits(at)
                        .filter(|way| is_there(way.0))
                        .map(|(index, _, to, one_way)| {
                            (format!("{at} {} {to}", if one_way { "->" } else { "--" }), (to, gone | 1 << index))
                        })
                        .collect(),
                }
            };
            let position = if game.word().ends_with("geography") { "0" } else { "" };
            let mut brute = Brute(moves, HashMap::new());
            let mut boards = vec![board.clone()];
            if edges.iter().all(|edge| edge.2 == edges[0].2) {
                let is_directed = edges.first().is_some_and(|edge| edge.2);
                let pairs = edges.iter().map(|&(a, b, _)| (a as u32, b as u32));
                boards.push(BoardGraph::numbered("g", 9, pairs, is_directed));
            }
            for board in boards {
                brute.assert_agrees((0, 0), &Rule::on_graph(game, &board), position, true);
                for misere in [false, true] {
                    let options = SolveOptions::new().misere(misere);
                    assert_eq!(game.value(&board, position, &options).unwrap().get(), brute.value((0, 0), 0, false));
                    let outcome = game.outcome(&board, position, &options).unwrap();
                    assert_eq!(outcome == Outcome::P, brute.value((0, 0), 0, misere) == 0);
                }
            }
        }
    });
}

#[test]
fn cram_on_random_boards() {
    for_all(
        200,
        (1..10usize, 1..10usize, any::<[u128; 2]>(), any::<bool>()),
        |(rows, columns, random, is_symmetric)| {
            // Large boards are mostly covered, so that brute force is quick.
            let (count, bit) = (rows * columns, |set: u128, at: usize| set >> at & 1 == 1);
            let is_free = |at| {
                if count > 20 {
                    bit(random[0], at) && (bit(random[1], at) || count < 40)
                } else {
                    bit(random[0] | random[1], at)
                }
            };
            let mut free: Vec<_> =
                (0..count).filter(|&at| is_free(if is_symmetric { at.min(count - 1 - at) } else { at })).collect();
            free.truncate(24);
            let row = |row: usize| {
                (0..columns)
                    .map(|column| if free.contains(&(row * columns + column)) { '.' } else { '#' })
                    .collect::<String>()
            };
            let name = |at: usize| format!("{},{}", free[at] / columns + 1, free[at] % columns + 1);
            let touch = |&(a, b): &(usize, usize)| {
                free[b] == free[a] + columns || (free[b] == free[a] + 1 && free[b] % columns > 0)
            };
            let places: Vec<_> = (0..free.len()).flat_map(|b| (0..b).map(move |a| (a, b))).filter(touch).collect();
            let moves = |(_, gone): State| {
                let open = places.iter().filter(|(a, b)| gone & (1 << a | 1 << b) == 0);
                open.map(|&(a, b)| (format!("{}-{}", name(a), name(b)), (0, gone | 1 << a | 1 << b))).collect()
            };
            let position = (0..rows).map(row).collect::<Vec<_>>().join("/");
            Brute(moves, HashMap::new()).assert_agrees((0, 0), &"cram".parse().unwrap(), &position, count <= 12);
        },
    );
}

#[test]
fn euclid_from_its_definition() {
    let moves = |(a, b): State| {
        let (a, low) = (a as u64, b.min(a as u64));
        let taken = (1..).map(|times| times * low).take_while(|&taken| taken < a.max(b));
        taken
            .map(|taken| {
                (format!("take {taken}"), if a > b { ((a - taken) as usize, b) } else { (a as usize, b - taken) })
            })
            .collect()
    };
    let mut brute = Brute(moves, HashMap::new());
    (1..20).for_each(|a| {
        (1..30).for_each(|b| brute.assert_agrees((a, b), &"euclid".parse().unwrap(), &format!("{a},{b}"), true))
    });
    let huge = run("sum euclid@3,1000000000000 --format json").json();
    assert_eq!((&huge["grundy"], &huge["winning_moves"][0]["to"]), (&333_333_333_333u64.into(), &"3,4".into()));
    run("sum euclid@0,3").fails_with("above 0");
}

#[test]
fn a_winning_move_is_found_however_many_moves_come_before_it() {
    let winning = |games: &str| {
        let answer = run(&format!("sum {games} --format json")).json();
        let moves = answer["winning_moves"].as_array().unwrap().iter();
        (moves.map(|step| step["to"].as_str().unwrap()).collect::<Vec<_>>().join(" "), answer["truncated"] == true)
    };
    // Euclid from 1 and n, and Chomp on a row of n, are both a Nim heap of n - 1.
    assert_eq!(winning("euclid@1,1000000 nim@500000"), ("1,500001".to_owned(), false));
    assert_eq!(winning("euclid@1,1000000000000 nim@500000000000"), ("1,500000000001".to_owned(), false));
    assert_eq!(winning("chomp@1x200000 nim@150000"), ("150001".to_owned(), false));
    assert_eq!(winning("chomp@1x200000 nim@150000 --max-positions 1000"), ("150001".to_owned(), true));

    // Only the last of the hub's moves leads on. It wins under misère play, also beside a game with a cycle.
    let mut hub: String = (0..100_010).map(|leaf| format!("hub v{leaf}\n")).collect();
    hub.push_str("v100009 end\n");
    let sandbox = Sandbox::with(&[("g.txt", &hub), ("loop.txt", "a b\nb a\nb over\n")]);
    for beside in ["", " loop.txt@over --loopy"] {
        let answer = sandbox.run(&format!("sum geography:g.txt@hub{beside} --misere --format json")).json();
        assert_eq!(answer["winning_moves"][0]["label"], "v100009");
    }
}

fn board_of(edges: &[(usize, usize, bool)]) -> BoardGraph {
    let statement = |&(a, b, is_directed): &(usize, usize, bool)| {
        format!("{a} -> {b} [dir={}];", if is_directed { "forward" } else { "none" })
    };
    let text = format!("digraph {{ {} }}", edges.iter().map(statement).collect::<String>());
    Source::from_bytes("g.dot", text, &ReadOptions::default()).unwrap().read_board().unwrap().0
}

/// The positions of Geography from vertex 0, each with only those used places that the token can still run into.
fn geography_positions(edges: &[(usize, usize, bool)], uses_edges: bool) -> BTreeSet<(usize, BTreeSet<usize>)> {
    let exits = |at: usize| {
        let ways = edges.iter().enumerate().flat_map(|(index, &(a, b, one_way))| {
            [(index, a, b), (index, b, a)].into_iter().take(2 - usize::from(one_way))
        });
        ways.filter(move |way| way.1 == at).map(|(index, _, to)| (to, if uses_edges { index } else { to }))
    };
    let mut positions = BTreeSet::new();
    let mut pending = vec![(0, BTreeSet::new())];
    while let Some((at, used)) = pending.pop() {
        let mut reached = BTreeSet::from([at]);
        let mut met = BTreeSet::new();
        let mut frontier = vec![at];
        while let Some(vertex) = frontier.pop() {
            for (to, needed) in exits(vertex) {
                if used.contains(&needed) {
                    met.insert(needed);
                } else if reached.insert(to) {
                    frontier.push(to);
                }
            }
        }
        if positions.insert((at, met)) {
            for (to, needed) in exits(at).filter(|(_, needed)| !used.contains(needed)) {
                let mut used = used.clone();
                used.insert(if uses_edges { needed } else { at });
                pending.push((to, used));
            }
        }
    }
    positions
}

#[test]
fn geography_along_long_corridors() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..60 {
        let size = random.usize(20..70);
        let one_way = random.choice([0, 1, 100]).unwrap();
        let mut edges: Vec<_> = (0..size).map(|at| (at, (at + 1) % size, random.u8(..100) < one_way)).collect();
        for _ in 0..random.usize(..4) {
            // An end past the ring makes a side branch.
            let (a, b) = (random.usize(..size), random.usize(..size + 30));
            if a != b && !edges.iter().any(|edge| [(a, b), (b, a)].contains(&(edge.0, edge.1))) {
                edges.push((a, b, random.bool()));
            }
        }
        for (game, uses_edges) in [(GraphGame::Geography, false), (GraphGame::EdgeGeography, true)] {
            // Some edges are also listed the other way. Each of those multiplies the positions of Edge Geography.
            let count = if uses_edges { 2 } else { size };
            let ways_back = edges.iter().rev().step_by(random.usize(1..9)).take(count);
            let ways_back = ways_back.map(|&(a, b, _)| (b, a, uses_edges || random.bool()));
            for edges in [edges.clone(), edges.iter().copied().chain(ways_back).collect()] {
                let graph = Rule::on_graph(game, &board_of(&edges)).graph("0", 100_000).unwrap();
                assert_eq!(
                    graph.position_count(),
                    geography_positions(&edges, uses_edges).len(),
                    "{game} on {edges:?}"
                );
            }
        }
    }
}

#[test]
fn kayles_on_large_plain_boards_stays_within_the_cap() {
    // The cap counts the work on each move, so it would refuse these if every move were written out.
    const SIZE: usize = 40_001;
    let winning = |game: GraphGame, edges: &[(usize, usize, bool)]| {
        let rule = Rule::on_graph(game, &board_of(edges));
        let solve = move || Sum::new([Token::from_rule(&rule, "", &SolveOptions::new())?]).solve();
        let answer = before_deadline(solve).unwrap();
        assert!(answer.is_complete && answer.winning_moves.iter().all(|step| step.value == Some(Nimber::ZERO)));
        answer.winning_moves.len()
    };
    let star: Vec<_> = (1..SIZE).map(|leaf| (0, leaf, false)).collect();
    assert_eq!(winning(GraphGame::NodeKayles, &star), 1);
    assert_eq!(winning(GraphGame::ArcKayles, &star), SIZE - 1);
    let matching: Vec<_> = (0..SIZE).map(|pair| (2 * pair, 2 * pair + 1, false)).collect();
    assert_eq!(winning(GraphGame::ArcKayles, &matching), SIZE);

    for (game, rule, removed) in [(GraphGame::NodeKayles, "octal:0.137", 3), (GraphGame::ArcKayles, "octal:0.07", 2)] {
        let heaps = |sizes: String| Token::from_rule(&rule.parse().unwrap(), &sizes, &SolveOptions::new()).unwrap();
        // Both games have the period 34, from before the heap 70.
        let values: Vec<_> = (0..136).map(|size| heaps(size.to_string()).value()).collect();
        let value = |size: usize| &values[if size < 102 { size } else { 102 + size % 34 }];
        let reach = removed - 2;
        let wins = |&at: &usize| value(at.saturating_sub(reach)) == value((SIZE - 2).saturating_sub(at));
        let path: Vec<_> = (1..SIZE).map(|at| (at - 1, at, false)).collect();
        assert_eq!(winning(game, &path), (0..SIZE - 1 + reach).filter(wins).count());
        let ring: Vec<_> = (0..SIZE).map(|at| (at, (at + 1) % SIZE, false)).collect();
        assert_eq!(winning(game, &ring), if *value(SIZE - removed) == 0 { SIZE } else { 0 });
    }
}

fn grid(rows: usize, columns: usize) -> String {
    let edges = |at: usize| {
        let right = (at % columns + 1 < columns).then(|| format!("v{at} -- v{};", at + 1));
        format!(
            "v{at};{}{}",
            right.unwrap_or_default(),
            if at / columns + 1 < rows { format!("v{at} -- v{};", at + columns) } else { String::new() }
        )
    };
    format!("graph {{ {} }}", (0..rows * columns).map(edges).collect::<String>())
}

/// A poor order of moves stores more than 30,000 positions here.
#[test]
fn a_long_strip_of_cram_needs_few_positions() {
    let answer = Sandbox::with(&[]).run("sum cram@2x31 --value-only --format json -j 1 --max-positions 5000").json();
    assert_eq!(answer["grundy"], 1);
}

#[test]
fn published_values() {
    let value = |game: &str, text: &str| {
        Sandbox::with(&[("g.dot", text)]).run(&format!("sum {game} --value-only --format json")).json()["grundy"]
            .to_string()
    };
    // From Piotr Beling's igs.
    for (rows, values) in [(3, "0 1 1 4 1 3 1"), (4, "0 2 0 3 0 1"), (5, "0 2 1")] {
        for (columns, expected) in (rows..).zip(values.split(' ')) {
            assert_eq!(value(&format!("cram@{rows}x{columns}"), ""), expected);
        }
    }
    assert_eq!(value("arc-kayles:g.dot", &grid(3, 6)), "4");
    // OEIS A002187 and A316632.
    for (rows, values) in [(1, "1 1 2 0 3 1 1 0 3 3 2 2 4 0 5 2 2 3 3 0"), (3, "2 1 1 0 3 3 2 2 2 3")] {
        for (columns, expected) in (1..).zip(values.split(' ')) {
            assert_eq!(value("node-kayles:g.dot", &grid(rows, columns)), expected);
        }
    }
    assert_eq!(value("node-kayles:g.dot", &grid(1, 200)), value("dawson@200", ""));
    assert_eq!(value("cram@2x33", ""), "1");
    assert_eq!(value("geography:g.dot@v0", &grid(1, 30_000)), "1");
    // Either way round a ring, all the moves are forced, and there is an odd number of them.
    let ring = grid(1, 100_000).replace('}', "v99999 -- v0 }");
    assert_eq!(value("geography:g.dot@v0", &ring), "1");
    for (kind, edge) in [("digraph", "->"), ("graph", "--")] {
        let both_ways = (0..100_000).map(|at| format!("v{at} {edge} v{} {edge} v{at}\n", (at + 1) % 100_000));
        assert_eq!(value("geography:g.dot@v0", &format!("{kind} {{ {} }}", both_ways.collect::<String>())), "1");
    }
}

#[test]
fn chomp_is_searched_over_the_cap() {
    let [built, searched] = ["1M", "600"]
        .map(|cap| run(&format!("sum chomp@6x6 chomp@5,3,3,1 --format json --max-positions {cap}")).json());
    assert_eq!(built, searched);
    run("solve chomp@6x6 --max-positions 600").fails_with("grundy sum");
}

#[test]
fn boards_are_read_from_any_format() {
    let files = [
        ("g.dot", "strict graph { a -- b -- c -- a; b -- a; c -- d }"),
        ("g.txt", "a -- b\nb -- c\nc -- a\nc -- d\n"),
        ("g.mmd", "graph TD\na --- b --- c --- a\nc --- d\n"),
        (
            "g.json",
            r#"{"directed": false, "nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}, {"id": "d"}], "links": [{"source": "a", "target": "b"}, {"source": "b", "target": "c"}, {"source": "c", "target": "a"}, {"source": "c", "target": "d"}]}"#,
        ),
        (
            "g.graphml",
            r#"<graphml><graph edgedefault="undirected"><node id="a"/><node id="b"/><node id="c"/><node id="d"/><edge source="a" target="b"/><edge source="b" target="c"/><edge source="c" target="a"/><edge source="c" target="d"/></graph></graphml>"#,
        ),
    ];
    let sandbox = Sandbox::with(&files);
    let rows = sandbox.run("batch --game edge-geography@d . --format csv").ok();
    assert!(
        rows.starts_with("schema,file,status,vertices,edges,start,grundy,outcome,error,graph,score,warnings\n"),
        "{rows}"
    );
    assert_eq!(rows.matches(",ok,4,4,d,0,P,,").count(), files.len(), "{rows}");
    // With directions, the token cannot leave d.
    let moves = |flags: &str| sandbox.pipe("a b\nb c\nc a\nc d\n", &format!("explain geography:-@d{flags}")).ok();
    assert!(moves("").contains("has 0 moves") && moves(" --direction both").contains("has 1 move"));
    sandbox.run("sum geography:g.dot").fails_with("geography:g.dot@a");
    sandbox.run("sum node-kayles:g.dot@a").fails_with("whole graph");
    sandbox.run("sum node-kayles:h.dot").fails_with("no such file");
    sandbox.run("sum node-kayles:g.dot -o g.dot").fails_with("input");
    assert_eq!(sandbox.run("batch --game geography g.dot --format jsonl").status, 2);
}

#[test]
fn they_work_in_every_command() {
    let sandbox = Sandbox::with(&[("g.dot", &grid(2, 3)), ("moves.txt", "b a\n"), ("sums", "v0 v1\nv2\n")]);
    let sum = sandbox.run("sum node-kayles:g.dot geography:g.dot@v0 @v1 moves.txt nim@2 cram@2x3 --format json").json();
    assert_eq!(sum["components"].as_array().unwrap().len(), 6);
    assert!(sandbox.run("sum cram@3x4 --value-only --format json").json().get("winning_moves").is_none());
    assert!(sandbox.run("explain node-kayles:g.dot").ok().contains("The options' values are {0, 2}"));
    assert!(sandbox.run("explain cram@2x3 --misere").ok().contains("##."));
    assert_eq!(sandbox.run("solve cram@2x2 --summary --format json").json()["positions"], 6);
    assert!(sandbox.run("export arc-kayles:g.dot nim@1 -T edges").ok().contains("v0 -- v1"));
    assert_eq!(sandbox.run("sum geography:g.dot --queries sums").ok().lines().count(), 2);
    let game = sandbox.pipe("1,1-1,2\n", "play cram@2x2").ok();
    assert!(
        game.contains("##") && game.contains("I play ##/.. -> ##/## (2,1-2,2)") && game.ends_with("I win.\n"),
        "{game}"
    );
    for games in [
        "cram@3x4",
        "cram@2x5 --misere",
        "node-kayles:g.dot arc-kayles:g.dot nim@2",
        "euclid@7,30 edge-geography:g.dot@v0",
    ] {
        let ending = sandbox.pipe(&"1\nhint\n".repeat(20), &format!("play {games}")).ok();
        assert!(ending.contains("no move."), "{ending}");
    }
    for game in ["cram@2x2", "cram@4x5", "euclid@3,11", "arc-kayles:g.dot nim@2", "edge-geography:g.dot@v1 --misere"] {
        sandbox.run(&format!("sum {game} -o sum.svg")).ok();
    }
    assert!(sandbox.run("sum node-kayles:g.dot -T html").ok().contains("{v2,v4,v5}"));
}

#[test]
fn the_figure_is_the_users_graph_with_what_each_move_leaves() {
    let sandbox = Sandbox::with(&[("g.dot", &grid(1, 5))]);
    sandbox.run("sum node-kayles:g.dot -o g.svg").ok();
    let picture = Picture::of(&sandbox.text("g.svg"));
    assert!(
        picture.nodes.values().filter_map(|node| node.value()).map(|text| &*text.words).eq(["2", "1", "0", "1", "2"])
    );
    let is_heavy = |name: &str| picture.nodes[name].pen.as_ref().unwrap()[1].starts_with('2');
    assert!(is_heavy("v2") && !is_heavy("v1") && picture.says("leaves"));
}
