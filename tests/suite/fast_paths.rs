//! The shortcuts for large files must give what the general way gives.

use fastrand::Rng;
use grundy::read::Format;
use grundy::read::game::{Direction, Keep};
use grundy::{Game, GraphBuilder, ReadOptions};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::{Strategy, any, prop_oneof};
use proptest::sample::{Index, subsequence};

use crate::support::invariants::describe;
use crate::support::property::{Dice, for_all, one_of};
use crate::support::{Sandbox, annotate, notes, read, read_with};

/// Quoting a name takes its row off the fast path, so both paths and all piece sizes must agree.
#[test]
fn plain_rows_and_tiny_pieces_read_like_the_general_grammar() {
    let name = || {
        (one_of(&["", "", "p", "0", "a_rather_long_name_", "é", "x#"]), 0..40)
            .prop_map(|(stem, number)| format!("{stem}{number}"))
    };
    // A row without a source repeats the one before, and one without a target gets a name of several lines.
    let rows = vec((option::of(name()), option::weighted(0.975, name())), 1..800);
    for_all(60, (one_of(&[" ", ",", "\t"]), one_of(&["\n", "\r\n"]), rows), |(separator, line_end, rows)| {
        let (mut mixed, mut quoted, mut from) = (String::new(), String::new(), "p0".to_owned());
        for (source, target) in rows {
            from = source.unwrap_or(from);
            let to = target.unwrap_or_else(|| format!("\"in{line_end}a{separator}b{line_end}two\""));
            mixed += &format!("{from}{separator}{to}{line_end}");
            quoted += &format!("\"{from}\"{separator}{to}{line_end}");
        }
        let general = describe(read("input", quoted).unwrap().graph());
        for piece_bytes in [None, Some(1), Some(37), Some(900)] {
            let options = ReadOptions::new().piece_bytes(piece_bytes);
            assert_eq!(describe(read_with("input", &*mixed, &options).unwrap().graph()), general);
            let error =
                read_with("input", format!("{mixed}\"x\"y{separator}z{line_end}{mixed}"), &options).unwrap_err();
            assert_eq!(error.message().location.as_ref().unwrap().line, mixed.lines().count() + 1);
        }
    });
}

/// The fast path sizes each block by the rows before it, so a block may hold far more names than it has room for, or none.
#[test]
fn rows_read_alike_when_their_length_changes_suddenly() {
    let (mut text, mut expected) = (String::new(), GraphBuilder::new());
    for (width, rows) in [(60, 900), (1, 9_000), (20_000, 3), (14, 700), (1, 3_000)] {
        for row in 0..rows {
            let (from, to) = (format!("p{:0width$}", row / 3), format!("q{:0width$}", row % 7));
            text += &format!("{from} {to}\n");
            expected.add_move(&from, &to);
        }
    }
    let options = ReadOptions::new().format(Format::Edges).play(grundy::Play::Normal);
    assert!(describe(read_with("input", text, &options).unwrap().graph()) == describe(&expected.build().unwrap()));
}

/// The expected game is built name by name, without any reader.
#[test]
fn pairs_of_integers_read_as_the_names_that_they_spell() {
    const LOOKALIKES: [&str; 9] = ["00", "007", "12a", "1.5", "-3", "+3", "99999999", "123456789", "p1"];
    let name = || prop_oneof![30 => (0..60_u32).prop_map(|number| number.to_string()), 1 => one_of(&LOOKALIKES).prop_map(str::to_owned)];
    // A row without a source repeats the one before.
    let rows = vec((option::of(name()), name()), 1..1500);
    for_all(60, (one_of(&[" ", ",", "\t"]), one_of(&["\n", "\r\n"]), rows), |(separator, line_end, rows)| {
        let (mut text, mut expected, mut from) =
            (format!("1{separator}0{line_end}"), GraphBuilder::new(), "1".to_owned());
        expected.add_move("1", "0");
        for (source, to) in rows {
            from = source.unwrap_or(from);
            text += &format!("{from}{separator}{to}{line_end}");
            expected.add_move(&from, &to);
        }
        let expected = describe(&expected.build().unwrap());
        for piece_bytes in [None, Some(400)] {
            let options = ReadOptions::new().format(Format::Edges).play(grundy::Play::Normal).piece_bytes(piece_bytes);
            assert_eq!(describe(read_with("input", &*text, &options).unwrap().graph()), expected, "{text}");
        }
    });
}

/// In pieces of one byte, each row is the first of its piece, which only the general grammar reads.
#[test]
fn further_cells_read_alike_once_the_fast_path_knows_them() {
    const ODD_NAMES: [&str; 7] = ["(a", "{b}", "```", "source", "target", "'c'", "é"];
    let tables: [(&str, char, &[&str]); 5] = [
        ("", ' ', &["", " ", " {}", " {'label': 'take 1'}", " {'weight': 2}", " # why", " ;"]),
        ("", ' ', &["", " 1", " x", " [y z]", " \"two\nlines\"", " \"\""]),
        (
            "source,target,label\n",
            ',',
            &["", ",", ",x", ", y ", ",\"a,b\"", ",'=1", ",é", ",x,more", ",x # why", ",(a,b)"],
        ),
        ("from,to,type,start,sum\n", ',', &[",Directed", ",Undirected", ",,true", ",,,true", ",,false"]),
        ("source\ttarget\tmove\n", '\t', &["", "\t", "\tleft", "\tmove", "\t\tz"]),
    ];
    let name = || prop_oneof![113 => (0..30).prop_map(|number| format!("p{number}")), 7 => one_of(&ODD_NAMES).prop_map(str::to_owned)];
    let texts = one_of(&tables).prop_flat_map(move |(header, separator, endings)| {
        let rows = vec((name(), name(), any::<Index>()), 0..240);
        (subsequence(endings, 1..=4), one_of(&["\n", "\r\n"]), rows).prop_map(move |(endings, line_end, rows)| {
            let row = |(from, to, ending): (String, String, Index)| {
                format!("{from}{separator}{to}{}{line_end}", ending.get(&endings))
            };
            header.to_owned() + &rows.into_iter().map(row).collect::<String>()
        })
    });
    let mut labels = 0;
    for_all(400, (texts, 0..8, 1..4usize), |(text, choice, column)| {
        let options = ReadOptions::new();
        let whole = match choice {
            7 => options.label_column(column.to_string().as_str()),
            6 => options.format(Format::Adjacency),
            5 => options.direction(Direction::Drawn),
            4 => options.direction(Direction::Written),
            2 | 3 => options.format(Format::Edges),
            _ => options,
        };
        let by_rows = whole.clone().piece_bytes(1);
        let summary = |options: &ReadOptions| {
            read_with("input", &*text, options).map(|game| (describe(game.graph()), notes(&game)))
        };
        let expected = summary(&by_rows);
        assert_eq!(summary(&whole), expected, "{text}");
        labels +=
            expected.iter().flat_map(|((rows, _), _)| rows).flat_map(|row| &row.2).filter(|to| to.1.is_some()).count();
    });
    assert!(labels > 5_000, "{labels}");
}

/// A comment inside a list takes it off the fast path. The lists are mostly well formed, and the others must fail alike.
#[test]
fn plain_lists_read_like_the_general_grammar() {
    const KEYS: &[&str] = &["label", "color", "weight", "style", "\"label\"", "dir", "score", "a_key_that_is_long"];
    const VALUES: &[&str] = &[
        "x", "\"two words\"", "1", "1.25", "-3", "7.", ".5", "invis", "back", "\"\"", r#""a\nb""#, r#""a\\""#,
        r#""a\"b""#, "\"a\\\nb\"", "\"a\nb\"", "\"é]\"", "é", "<<b>x</b>>", r#""a" + "b""#,
    ];
    const ODD_VALUES: &[&str] = &["1a", "x-1", "1.2.3", "node", "-", "\"x\"y=1", "x y", ""];
    const BETWEEN: &[&str] = &[", ", ",\n\t\t", " ", ";", " , ", "]["];
    let mut read_ones = 0;
    for_all(400, Dice::with_rolls(400), |mut dice| {
        let mut text = "digraph {\n".to_owned();
        for index in 0..1 + dice.below(8) {
            text += &if dice.one_in(3) { format!("p{index}") } else { format!("p{} -> p{index}", index + 1) };
            text += dice.pick(&[" [@", "\t[@", "[@ "]);
            for entry in 0..dice.below(4) {
                text += if entry == 0 { "" } else { dice.pick(BETWEEN) };
                let values = if dice.one_in(40) { ODD_VALUES } else { VALUES };
                text += &[dice.pick(KEYS), dice.pick(&["=", " = "]), dice.pick(values)].concat();
            }
            text += dice.pick(&["];\n", "]\n", " ];", ",];"]);
        }
        text += "\n// The fast paths stop short of the end of a text.\n}";
        for keep in [Keep::Nothing, Keep::Labels, Keep::Attributes] {
            let options = ReadOptions::new().keep(keep).play(grundy::Play::Normal);
            let summary = |filler: &str| {
                let text = text.replace("][", "][@").replace('@', filler);
                let game = read_with("g.dot", text, &options).map_err(|error| error.message().text.clone())?;
                let graph = game.graph();
                let texts = |at| {
                    (
                        graph.label(at).to_owned(),
                        KEYS.iter().map(|key| graph.attribute(at, key).map(String::from)).collect::<Vec<_>>(),
                    )
                };
                Ok::<_, String>((describe(graph), graph.positions().map(texts).collect::<Vec<_>>()))
            };
            let expected = summary("/**/");
            assert_eq!(summary("    "), expected, "{text}");
            read_ones += usize::from(expected.is_ok());
        }
    });
    assert!(read_ones > 600, "{read_ones}");
}

/// A comment inside a statement takes it off the fast path.
#[test]
fn runs_of_plain_edges_read_like_the_general_grammar_in_every_scope() {
    const LISTS: &[&str] =
        &["", "", "", " [label=x]", " [label=\"y z\", color=red]", " [style=invis]", " [dir=back]", " [key=k]"];
    const SETTINGS: &[&str] =
        &["node [style=invis]", "node [style=solid]", "node [sum=false]", "edge [label=d]", "edge [label=\"\"]", "p3"];
    const OPENINGS: &[&str] = &["{", "subgraph s {", "subgraph cluster_legend {", "subgraph legend {", "p99 -> {"];
    let texts = Dice::with_rolls(1000).prop_map(|mut dice| {
        let (mut text, mut depth, mut from) = (dice.pick(&["digraph {\n", "strict digraph {\n"]).to_owned(), 0, 50);
        let (lists, richness) = (&LISTS[..=dice.below(LISTS.len())], dice.below(3));
        for _ in 0..dice.below(256) {
            match dice.below(50) {
                49 if richness > 0 => text += dice.pick(SETTINGS),
                48 if richness > 1 => (text, depth) = (text + dice.pick(OPENINGS), depth + 1),
                42..48 if depth > 0 => (text, depth) = (text + "}", depth - 1),
                _ => {
                    from = if dice.one_in(2) { 1 + dice.below(89) } else { from };
                    text +=
                        &format!("p{from} -> \"p{}\"{}{}", dice.below(from), dice.pick(lists), dice.pick(&[";", ""]));
                }
            }
            text += "\n";
        }
        text + &"}".repeat(depth + 1)
    });
    for_all(240, texts, |text| {
        let summary = |game: Game| (describe(game.graph()), notes(&game), annotate(&game).replace("/* */", ""));
        let expected = summary(read("g.dot", text.replace("->", "->/* */")).unwrap());
        for piece_bytes in [None, Some(1), Some(300)] {
            let options = ReadOptions::new().piece_bytes(piece_bytes);
            assert_eq!(summary(read_with("g.dot", &*text, &options).unwrap()), expected, "{text}");
        }
    });
}

#[test]
fn a_short_row_among_known_long_ones_is_still_refused() {
    let long_rows: String = (1..50).map(|from| format!("p{from} p{} x\n", from - 1)).collect();
    let error = read("input", format!("{long_rows}p1 p2\n{long_rows}")).unwrap_err();
    assert_eq!(error.message().text, "this row has 2 cells, but an earlier one has 3");
    assert_eq!(error.message().location.as_ref().unwrap().line, 50);
}

#[test]
fn a_large_drawing_keeps_the_label_of_every_move() {
    let (mut text, mut expected) = ("strict digraph {\n".to_owned(), GraphBuilder::new());
    for edge in 0..80_000 {
        let (from, to) = (format!("p{}", edge * 7 % 9001), format!("q{}", edge % 997));
        if edge % 1000 == 0 {
            text += &format!("edge [label=usual{}]\n", edge / 1000);
        }
        let (list, label) = match edge % 10 {
            0 => ("[color=red]".to_owned(), format!("usual{}", edge / 1000)),
            _ => (format!("[label=own{edge}]"), format!("own{edge}")),
        };
        text += &format!("{from} -> {to} {list}\n");
        expected.add_labelled_move(&from, &to, &label);
    }
    let found = describe(read("g.dot", text + "}").unwrap().graph());
    assert!(found == describe(&expected.build().unwrap()));
}

#[test]
fn repeats_are_dropped_from_rows_of_any_length() {
    [300, 70_000].into_iter().for_each(compare_with_a_search_for_repeats);
}

fn compare_with_a_search_for_repeats(positions: usize) {
    let (mut random, mut builder) = (Rng::with_seed(6), GraphBuilder::new());
    let mut expected = vec![Vec::<(String, Option<String>)>::new(); 300];
    (0..positions).for_each(|from| _ = builder.add_position(&format!("p{from}")));
    for (from, row) in expected.iter_mut().enumerate() {
        let (len, is_split) = (if from == 150 { 6000 } else { 1 << random.usize(..10) }, from % 17 == 0);
        if is_split {
            builder.set_split(&format!("p{from}"));
        }
        for _ in 0..len {
            let (to, label) =
                (format!("q{}", random.usize(..4 * len)), random.bool().then(|| random.u8(..).to_string()));
            builder.add_labelled_move(&format!("p{from}"), &to, label.as_deref().unwrap_or(""));
            match row.iter_mut().find(|(known, _)| *known == to && !is_split) {
                Some((_, first)) => *first = first.take().or(label),
                None => row.push((to, label)),
            }
        }
    }
    let graph = builder.build().unwrap();
    assert!(graph.move_count() > 32_000);
    assert!(describe(&graph).0.into_iter().map(|row| row.2).take(expected.len()).eq(expected));
}

#[test]
fn a_long_table_is_aligned_by_its_widest_name_wherever_that_is() {
    let moves: String = (1..40_000).map(|from| format!("{from} {}\n", from - 1)).collect();
    let table = Sandbox::with(&[("g.txt", &(moves + "终点终点终点 39999\n"))]).run("solve g.txt").ok();
    let lines: Vec<&str> = table.lines().collect();
    assert_eq!(lines[..2], ["name          grundy  outcome", "1             1       N"]);
    assert_eq!(lines[40_001], "终点终点终点  0       P");
}
