//! Reading everything but DOT, and exporting.

use std::io::Write;

use grundy::base::error::ErrorKind;
use grundy::read::Format;
use grundy::{GraphBuilder, ReadOptions};
use proptest::collection::vec;

use crate::support::invariants::{self, describe};
use crate::support::property::{for_all, one_of};
use crate::support::{Run, Sandbox, files_in, notes, read, read_with, root, sketch};

/// Compares each file of `folder` with what its `expected.json` says.
fn check_readings(folder: &str) {
    let folder = root().join(folder);
    let expected: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    for (file, case) in expected.as_object().unwrap() {
        let list = |key: &str| case[key].as_array().cloned().unwrap_or_default();
        let run = |command| {
            let flags = list("args").into_iter().map(|flag| flag.as_str().unwrap().to_owned());
            Run::of(Sandbox::with(&[]).command(command).arg(folder.join(file)).args(flags))
        };
        let solved = run("solve --format json");
        if let Some(error) = case["error"].as_str() {
            solved.fails_with(error);
            continue;
        }
        let warns = |warning| solved.err.contains(warning);
        assert!(case["warning"].as_str().map_or(!warns("warning"), warns), "{file}: {solved:?}");
        let mut builder = GraphBuilder::new();
        list("moves")
            .iter()
            .for_each(|pair| _ = builder.add_move(pair[0].as_str().unwrap(), pair[1].as_str().unwrap()));
        list("alone").iter().for_each(|name| _ = builder.add_position(name.as_str().unwrap()));
        let game = read("solved.json", solved.ok()).unwrap();
        let (graph, solution) = (game.graph(), game.solve().unwrap());
        assert_eq!(sketch(graph), sketch(&builder.build().unwrap()), "{file}");
        if let Some(start) = case["start"].as_str() {
            assert_eq!(graph.start(), graph.find(start).ok(), "{file}");
        }
        for (name, label) in case["labels"].as_object().into_iter().flatten() {
            assert_eq!(graph.label(graph.find(name).unwrap()), label, "{file}");
        }
        for (name, value) in case["grundy"].as_object().into_iter().flatten() {
            assert_eq!(solution.value(graph.find(name).unwrap()).to_string(), value.to_string(), "{file}");
        }
        if !case["sum"].is_null() {
            assert_eq!(run("sum --format json").json()["grundy"], case["sum"], "{file}");
        }
    }
}

#[test]
fn saved_edge_lists_read_as_expected() {
    check_readings("tests/data/edge-lists");
}

#[test]
fn files_of_other_programs_read_as_expected() {
    check_readings("tests/data/readings");
}

#[test]
fn one_game_in_many_spellings_with_no_warning() {
    let texts = [
        "a b\rb c",
        "a\tb\nb c\n",
        "a, b\nb, c\n",
        "a b;\nb c; # end\n",
        "a\t\tb\nb\tc\n",
        "a->b;b->c\n",
        "a to b\nb to c\n",
        "position,move,result\na,x,b\nb,y,c\n",
        "a|b\nb|c\n",
        "a ; b\nb ; c\n",
        "a => b\nb --> c;\n",
        "b <- a\nc <- b\n",
        "a -> b: take 1\nb -> c # why\n",
        "a:b\nb:c\n",
        "a: [b]\nb: [c]\nc: []\n",
        "'a' 'b'\n“b” \"c\"\n",
        "% konect\n// c++\na\u{a0}b\nb\u{3000}c\n",
        "sep=;\r\nSOURCE;TARGET;WEIGHT\r\na;b;1,5\r\nb;c;2,5\r\n",
        "Moves from one position to another\n\nfrom to\na b\nb c\n",
        "Report,,\nExported 2024,,\n,,\n id , To Node , From Node \n1,b,a\n,,\n2,c,b\n",
        ",source,target,weight\n0,a,b,1.0\n1,b,c,2.0\n",
        ",0,1\n0,a,b\n1,b,c\n",
        "\"\",\"V1\",\"V2\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"\n",
        "\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n",
        "Source,Target,Type,Id,Label,timeset,Weight\na,b,Directed,0,,,1\nb,c,Directed,1,,,1\n",
        "a,b,{'weight': 1, 'label': 'x'}\nb,c,{}\n",
        "a,b,take 1\nb,c,take 2\n",
        "from,to\na,b\nb,c\nc,\n",
        "```csv\na,b\nb,c\n```\n",
        "(a, b)\n(b, c)\n",
        "('a', 'b'),\n('b', 'c'),\n",
        "[('a', 'b'), ('b', 'c'), ('a', 'b')]",
        "a:b:{}\nb:c:{}\n",
        "edge(a,b).\nedge(b,c).",
        "{\"edges\": [{\"from\": \"a\", \"to\": \"b\"}, [\"b\", \"c\"]]}",
    ];
    for text in texts {
        let game = read("input", text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(sketch(game.graph()), "a>b b>c", "{text:?}");
        assert!(game.notes().iter().all(|note| !note.is_warning), "{text:?}: {}", notes(&game));
    }
}

#[test]
fn separators_inside_names() {
    let cases = [
        ("1,2 0,2\n0,2 0,0\n", "0,2>0,0 1,2>0,2"),
        ("1,2 -> 0,2\n0,2 -> 0,0, 0,1\n", "0,2>0,0 0,2>0,1 1,2>0,2"),
        ("1,2: 0,2 1,1\n0,2: 0,0\n", "0,2>0,0 1,2>0,2 1,2>1,1"),
        ("heap 2,heap 1\nheap 1,heap 0\n", "heap 1>heap 0 heap 2>heap 1"),
        ("[1, 2],[0, 2]\n[0, 2],[0, 0]\n", "[0, 2]>[0, 0] [1, 2]>[0, 2]"),
        ("{1, 2} {1} {}\n{1} {} {}\n", "{1, 2}>{1} {1}>{}"),
        ("from,to\n\"two\nlines\",\"say \"\"hi\"\"\"\n", "two\nlines>say \"hi\""),
        ("from,to\nheap #2,heap #1\n", "heap #2>heap #1"),
        ("x:1 x:0\n-1 x:1\n", "-1>x:1 x:1>x:0"),
        ("source target\ntarget sink\n", "source>target target>sink"),
        ("start end\n", "start>end"),
        ("a to {}\nb - {}\n", "a>to b>-"),
        ("a - {'label': 'x'}\n", "a>-"),
        ("graph b {}\nb c {}\n", "b>c graph>b"),
    ];
    for (text, expected) in cases {
        assert_eq!(sketch(read("input", text).unwrap().graph()), expected, "{text:?}");
    }
}

#[test]
fn where_two_readings_fit_the_flag_is_named() {
    let cases = [
        ("Vorher,Nachher\na,b\nb,c\n", "--header yes"),
        ("u v\na b\n", "--header no"),
        ("My game\na b\nb c\n", "--header yes"),
        ("a b c\nb c d\n", "--from adjacency"),
        ("a -> b c\nb -> c\n", "--from adjacency"),
        ("from,to\na,b,c\n", "--from adjacency"),
        ("a,b\nb,c\nc d\n", "--delimiter"),
        ("#1,a\na,b\n", "quotes"),
        ("a,b\nb,c\n\u{20}\nfrom,to\nc,d\n", "--header"),
        ("a b\nb c\n#\na b\n", "--from edges"),
        ("from,to\na,2.0\n2,b\n", "spell them the same"),
        ("Start,mid\nstart,end\nmid,end\n", "spell them the same"),
        ("[(1, 2), (2, 3)]", "--from json"),
        ("a -- b\n", "--direction"),
        ("a - b\n", "--direction"),
        ("a -> b, c -> d\n", "put `;`"),
        ("1,2\n2,,3\n", "no target"),
        ("graph [\n node [ id 1 ]\n]\n", "GML"),
        ("*Vertices 2\n", "Pajek"),
        ("digraph\n a -> b\n", "expected `{`"),
        ("Source,Target,Type\na,b,Undirected\n", "--direction"),
        ("{\"directed\": false, \"links\": [[1, 2]]}", "--direction"),
    ];
    for (text, flag) in cases {
        let said = read("input", text).map_or_else(|error| error.to_string(), |game| notes(&game));
        assert!(said.contains(flag), "{text:?}: {said}");
    }
}

#[test]
fn flags_override_the_guesses() {
    let cases: [(&[u8], ReadOptions, &str); 8] = [
        (b"from,to\na,b\n", ReadOptions::new().header(false), "a>b from>to"),
        (b"x,y\na,b\n", ReadOptions::new().header(true), "a>b"),
        (b"n,Ziel,Start\n1,b,a\n", ReadOptions::new().source_column("start").target_column("2"), "a>b"),
        (b"a title\na b\n", ReadOptions::new().skip_lines(1), "a>b"),
        (b"a b,c d\n", ReadOptions::new().delimiter(','), "a b>c d"),
        (b"a b c\nb c\n", ReadOptions::new().format(Format::Adjacency), "a>b a>c b>c"),
        (b"3 1\n1 2\n", ReadOptions::new().format(Format::Counted).first_index(0), "1>2 0"),
        (b"\xbf\xaa\xca\xbc b\n", ReadOptions::new().encoding("gbk"), "开始>b"),
    ];
    for (text, options, expected) in cases {
        let game = read_with("input", text, &options).unwrap();
        assert_eq!((sketch(game.graph()).as_str(), notes(&game).as_str()), (expected, ""));
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn other_formats_by_extension_by_content_and_packed() {
    for file in files_in("tests/data/formats") {
        let (name, bytes) = (file.to_str().unwrap(), std::fs::read(&file).unwrap());
        for game in [read(name, &*bytes), read("input", &*bytes), read(&format!("{name}.gz"), gzip(&bytes))] {
            assert_eq!(sketch(game.unwrap().graph()), "a>b b>c z", "{name}");
        }
    }
    assert_eq!(sketch(read("g.tgf", "1 x\n2 x\n#\n1 2\n").unwrap().graph()), "x (1)>x (2)");
}

#[test]
fn bad_files_get_their_line_and_cause() {
    let cases: [(&str, &[u8], &str); 11] = [
        ("g", b" \n", "empty"),
        ("g", b"# only a comment\n", "no positions"),
        ("g", b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        ("g.xlsx", b"PK\x03\x04", "spreadsheet"),
        ("g.gz", b"\x1f\x8b\x08\0", "damaged"),
        ("g.csv", b"a,b\n\"c,d\n", ":2:1: this quote is never closed"),
        ("g.csv", "é,è\nà,".as_bytes().iter().chain(b"\xff").copied().collect::<Vec<_>>().leak(), "not valid UTF-8"),
        ("g.tgf", b"1 a\n#\n1 2\n", ":3:1: no node has the identifier `2`"),
        ("g.lp", b"move(a,b)\nmove(b,c).", ":1:9: this fact has no full stop"),
        ("g.json", b"{\"links\": [\n{\"source\": 1}]}", ":2:1: an edge needs"),
        ("g.graphml", b"<graphml><graph>\n<node id='a'></graph>", ":2:14: this is not well-formed"),
    ];
    for (name, text, expected) in cases {
        let error = read(name, text).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn counts_and_unpacked_sizes_are_checked() {
    let counted = |text| read_with("g", text, &ReadOptions::new().format(Format::Counted));
    assert_eq!(counted("4000000000 1\n1 2\n").unwrap_err().kind(), ErrorKind::TooLarge);
    assert!(counted("3 2\n1 2\n").unwrap_err().to_string().contains("promises 2 moves"));
    assert!(counted("3 2\n0 1\n1 3\n").unwrap_err().to_string().contains("g:3:1: `3` is not a position"));
    let packed = gzip("a b\n".repeat(100_000).as_bytes());
    assert!(
        read_with("g.gz", &*packed, &ReadOptions::new().max_unpacked(399_999))
            .unwrap_err()
            .to_string()
            .contains("--max-unpacked")
    );
    assert_eq!(read_with("g.gz", packed, &ReadOptions::new().max_unpacked(400_000)).unwrap().graph().move_count(), 1);
}

#[test]
fn every_export_reads_back_as_the_same_game() {
    let names = [
        "a", "b c", "1,2", "3,", "(x", "#y", "source", "target", "\"q\"", "'=r", "=1+1", "-2", "s\\", "t\nu", " v ",
        "开始", "->", "node", "{}", "3", "%p", "<&>", "n0", "sep=;", "end", "_0", "%%{x}%%",
    ];
    let (name, label) = (one_of(&names), one_of(&["", "take 1", "it's \"x\", {y}", "=z \\ &amp;"]));
    let moves = vec((name.clone(), name.clone(), label), 1..7);
    let marks = proptest::option::weighted(0.3, (name.clone(), name.clone()));
    for_all(150, (moves, name, marks), |(moves, lone, marks)| {
        let mut builder = GraphBuilder::new();
        moves.into_iter().for_each(|(from, to, label)| _ = builder.add_labelled_move(from, to, label));
        builder.add_position(lone);
        if let Some((start, split)) = marks {
            builder.set_start(start).set_split(split);
        }
        let graph = builder.build().unwrap();
        let sorted = |(rows, start): (Vec<invariants::Row>, _)| (std::collections::BTreeSet::from_iter(rows), start);
        for format in invariants::EXPORT_FORMATS {
            let mut text = Vec::new();
            grundy::export(&graph, format, &mut text).unwrap();
            assert_eq!(
                sorted(describe(read("input", &*text).unwrap().graph())),
                sorted(describe(&graph)),
                "{}",
                String::from_utf8_lossy(&text)
            );
        }
    });
}
