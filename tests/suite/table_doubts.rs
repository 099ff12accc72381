//! Tables and facts as programs write them: each is read as it is meant, or asked about with advice that works.

use grundy::write::export::ExportFormat;
use grundy::{Game, GameGraph, GraphBuilder, ReadOptions};
use proptest::collection::vec;

use crate::support::property::{for_all, one_of};
use crate::support::{Sandbox, assert_readings, moves, read, read_with, sketch};

/// Checks that each text is refused by an error that names some flags, and that with those it is the sketched game.
#[track_caller]
fn assert_flags_settle(name: &str, cases: &[(&str, &str, &str)]) {
    let sandbox = Sandbox::with(&[]);
    for (text, flags, expected) in cases {
        sandbox.write(name, text);
        sandbox.run(&format!("solve {name}")).fails_with(flags);
        let exported = sandbox.run(&format!("export {name} -T edges {flags}")).ok();
        assert_eq!(sketch(read("out", exported).unwrap().graph()), *expected, "{text:?}");
    }
}

/// Checks that each text is refused with some advice, and that once it is edited as advised it is the sketched game.
#[track_caller]
fn assert_edits_settle(name: &str, cases: &[(&str, &str, [&str; 2], &str)]) {
    for (text, advice, [old, new], expected) in cases {
        let error = read(name, *text).err().unwrap_or_else(|| panic!("{text:?} is read")).to_string();
        assert!(error.contains(advice), "{text:?}: {error}");
        assert_readings(name, &ReadOptions::new(), &[(&text.replace(old, new), expected)]);
    }
}

#[test]
fn gaps_and_floats() {
    let cases = [
        ("source,target\n2,1.0\n1,0.0\n0,\n", "1>0 2>1"),
        (",from,to\n0,2,1.0\n1,1,\n", "2>1"),
        ("from to\n2 1.0\n1 NaN\n", "2>1"),
        ("from,to\n1,1.0\n1,1.1\n", "1>1.0 1>1.1"),
        ("from,to\n2.0,1.0\n", "2.0>1.0"),
        ("\"from\",\"to\",\"label\"\n\"b\",\"a\",\"x\"\n\"a\",NA,NA\n", "b>a"),
        ("b,a\na,null\n", "b>a"),
        ("position,moves\n1,0\n0,none\n", "1>0"),
        ("from,to\n1,0\n0,-\n", "1>0"),
        ("position,moves\n2,\"1,0\"\n1,0\n0,set()\n", "1>0 2>0 2>1"),
        ("position,moves\n2,\"1,0\"\n1,0\n0,∅\n", "1>0 2>0 2>1"),
        ("two -> one\none -> none\n", "one>none two>one"),
        ("source,target\nTwo,One\nOne,None\n", "One>None Two>One"),
        ("2 -> 1\n1 -> None\n", "2>1"),
        ("from,to\nb,a\na,\"NA\"\n", "a>NA b>a"),
        ("from,to\nNB,NA\nNA,MA\n", "NA>MA NB>NA"),
        ("from,to\nTwo,One\nTwo,None\nOne,None\n", "One>None Two>None Two>One"),
    ];
    assert_readings("g.csv", &ReadOptions::new(), &cases);
    assert_readings("g.adjlist", &ReadOptions::new(), &[("2 1 0\n1 0 NA\n0 NA NA\n", "1>0 2>0 2>1")]);
    assert_readings("g.csv", &ReadOptions::new().literal(true), &[("from,to\n2,1.0\n3,NA\n", "2>1.0 3>NA")]);
    let cases = [
        ("from,to\nTwo,One\nOne,None\n", "quotes", ["None", "\"None\""], "One>None Two>One"),
        ("source,target\ntop,mid\nmid,null\n", "remove it", ["null", ""], "top>mid"),
        ("from,to\na,b\na,NA\n", "the rows that have it", ["a,NA\n", ""], "a>b"),
        ("from,to\nNA,a\na,b\n", "the rows that have it", ["NA,a\n", ""], "a>b"),
    ];
    assert_edits_settle("g.csv", &cases);
}

#[test]
fn one_odd_cell_at_the_end_of_a_long_table() {
    let chain = |suffix: &str| (1..12_000).rev().map(|n| format!("{n},{}{suffix}\n", n - 1)).collect::<String>();
    let expected = moves(read("g.csv", chain("")).unwrap().graph());
    let texts = [
        format!("from,to\n{}0,\n", chain(".0")),
        format!("from,to\n{}0,NA\n", chain("")),
        format!("position,options\n{}0,[]\n", chain("")),
    ];
    for piece_bytes in [None, Some(5000)] {
        let options = ReadOptions::new().piece_bytes(piece_bytes);
        for text in &texts {
            assert!(moves(read_with("g.csv", &**text, &options).unwrap().graph()) == expected, "{}", &text[..40]);
        }
        let cut = format!("{}0,Last\nlast,end\n", chain(""));
        assert!(
            read_with("g.csv", cut, &options).unwrap_err().to_string().contains("g.csv:12001:1: `Last` and `last`")
        );
    }
}

#[test]
fn lists_in_cells() {
    let nim = "1>0 2>0 2>1";
    let pairs = "(1, 0)>(0, 0) (1, 1)>(0, 1) (1, 1)>(1, 0)";
    let cases = [
        ("position,moves\n2,\"1, 0\"\n1,0\n0,\n", nim),
        ("state,children\n2,1;0\n1,0\n0,NA\n", nim),
        ("position,moves\n2,1、0\n1,0\n", nim),
        ("position,moves\n2,1 or 0\n1,0\n", nim),
        ("position,moves\n2,\"1\n0\"\n1,0\n", nim),
        ("Position;Moves to\n0;\n1;0\n2;1 0\n", nim),
        ("位置,后继,SG值\n2,1,2\n2,0,2\n1,0,1\n", nim),
        ("position\toptions\n2\t1 0\n1\t0\n", nim),
        ("from,to\n2,\"[1, 0]\"\n1,[0]\n0,[]\n", nim),
        ("node,successors\nb,\"['a', 'c']\"\na,[]\n", "b>a b>c"),
        ("position,options\n\"(1, 1)\",\"[(1, 0), (0, 1)]\"\n\"(1, 0)\",\"[(0, 0)]\"\n", pairs),
        ("position,options\n\"(1, 1)\",\"(1, 0), (0, 1)\"\n\"(1, 0)\",\"(0, 0)\"\n", pairs),
        ("position,options\n\"1,1\",\"1,0 0,1\"\n\"1,0\",\"0,0\"\n", "1,0>0,0 1,1>0,1 1,1>1,0"),
        ("position,options\n\"1,1\",\"1,0\"\n\"1,0\",\"0,0\"\n", "1,0>0,0 1,1>1,0"),
        ("position,options\n\"1,1\",\"1,0\"\n", "1,1>1,0"),
        ("position,moves\n\"[1, 1]\",\"[1, 0]\"\n", "[1, 1]>[1, 0]"),
        ("position,moves\nstart,\"(1, 0)\"\n\"(1, 0)\",\"(0, 0)\"\n", "(1, 0)>(0, 0) start>(1, 0)"),
        ("id,state,moves\n7,2,\"1,0\"\n8,1,0\n", nim),
        ("state,moves,previous\n2,\"1,0\",\n1,0,2\n0,,2\n", nim),
        ("from,to\n1,1/2\n1,0\n", "1>0 1>1/2"),
        ("from,to\nab,a\na,∅\n", "a>∅ ab>a"),
        ("position,moves\nstart,game over\n", "start>game over"),
        ("from,to\na,b\nb,a wins\n", "a>b b>a wins"),
    ];
    assert_readings("g.csv", &ReadOptions::new(), &cases);
    let unclear = "from,to\n2,\"1,0\"\n1,0\n";
    let tuples = "position,next\n\"(1, 1)\",\"(1, 0), (0, 1)\"\n\"(1, 0)\",\"(0, 0)\"\n";
    assert_edits_settle("g.csv", &[(tuples, "`options`", ["next", "options"], pairs)]);
    assert_flags_settle("g.csv", &[(unclear, "--from edges", "1>0 2>1,0")]);
    assert_edits_settle("g.csv", &[(unclear, "`options`", ["from,to", "position,options"], nim)]);
    assert_readings("g.csv", &ReadOptions::new().format(grundy::read::Format::Adjacency), &[(unclear, nim)]);
}

#[test]
fn parents_and_matrices() {
    let tree = "a>b a>c b>c";
    let cases = [
        ("id,parent\nb,a\nc,b\na,\n", "a>b b>c"),
        ("id,parent_id\n1,\n2,1.0\n3,2.0\n", "1>2 2>3"),
        ("id,parent\n0,-1\n1,0\n", "0>1"),
        ("id,parents\n1,\n2,1\n", "1>2"),
        ("id,pid\n1,\n2,1\n", "1>2"),
        ("position,reached_from\nb,a\nc,b\n", "a>b b>c"),
        ("child,parent\na,-1\nb,a\n", "a>b"),
        ("node,parent\na,a\nb,a\n", "a>b"),
        ("parent,child\nNA,a\na,b\n", "a>b"),
        ("id,name,parent\n1,a,\n2,b,a\n", "a>b"),
        ("from\\to,a,b,c\na,,1,1\nb,,,1\nc,,,\n", tree),
        ("to \\ from;a;b;c\na;;;\nb;x;;\nc;x;x;\n", tree),
        ("position,a,b,c\na,,1,1\nb,,,1\nc,,,\n", tree),
        ("heap,2,1,0\n2,,1,1\n1,,,1\n0,,,\n", "1>0 2>0 2>1"),
    ];
    assert_readings("g.csv", &ReadOptions::new(), &cases);
    let cases = [
        ("id,parent\n1,0\n2,1\n", "leave the cell empty", ["1,0", "1,"], "1>2"),
        ("id,parent\n2,1\n1,0\n", "leave the cell empty", ["1,0", "1,"], "1>2"),
        ("id,parents\na,\nb,a\nc,\"a,b\"\n", "a row for each", ["\"a,b\"", "a\nc,b"], tree),
    ];
    assert_edits_settle("g.csv", &cases);
    let game = read("g.csv", "id,parent,label,terminal\n1,,top,\n2,1,leaf,draw\n").unwrap();
    let leaf = game.graph().find("2").unwrap();
    assert_eq!(game.graph().label(leaf), "leaf");
    assert!(game.graph().ending(leaf).is_some());
}

#[test]
fn two_spellings_that_cut_the_game() {
    let spellings =
        [("Mid", "mid"), ("(0,1)", "(0, 1)"), ("caf\u{e9}", "cafe\u{301}"), ("heap 1", "heap1"), ("b ", "b")];
    for (reached, left) in spellings {
        let texts = [
            ("g.txt", format!("top -> \"{reached}\"\n\"{left}\" -> end\n")),
            ("g.dot", format!("digraph {{ top -> \"{reached}\"; \"{left}\" -> end }}")),
            ("g.json", format!("{{\"top\": [\"{reached}\"], \"{left}\": [\"end\"]}}")),
            ("g.lp", format!("move(top, \"{reached}\"). move(\"{left}\", end).")),
        ];
        for (name, text) in texts {
            assert!(read(name, &*text).unwrap_err().to_string().contains("spell them the same"), "{text}");
            assert_eq!(read(name, text.replace(reached, left)).unwrap().graph().position_count(), 3);
            let written = read_with(name, text, &ReadOptions::new().as_written(true)).unwrap();
            assert_eq!(written.graph().position_count(), 4);
        }
        let mut builder = GraphBuilder::new();
        builder.add_move("top", reached).add_move(left, "end");
        assert!(Game::from_attributes(builder, &ReadOptions::new()).is_err());
    }
    let both_reached = "top -> (1, 1)\ntop -> mid\nmid -> (1,1)\n(1, 1) -> end\n";
    for text in
        [both_reached, "four -> a\nFOUR -> b\n", "four -> a\nfour. -> b\n", "a -> \u{e9}, e\u{301}\n\u{e9} -> b\n"]
    {
        assert!(read("g.txt", text).unwrap_err().to_string().contains("spell them the same"), "{text}");
    }
    let cases = [
        ("xOx -> a\nXox -> b\n", "Xox>b xOx>a"),
        ("A -> a\nB -> b\n", "A>a B>b"),
        ("\"3 3\" -> \"1 2\"\n12 -> 0\n", "12>0 3 3>1 2"),
        ("\"xo \" -> \"x o\"\n\" xo\" -> \"o\"\n", " xo>o xo >x o"),
        ("a -> 5\n05 -> b\n", "05>b a>5"),
    ];
    assert_readings("g.txt", &ReadOptions::new(), &cases);
}

#[test]
fn rows_that_need_no_question() {
    let cases = [
        ("a b take1\nb c take2\n", "a>b b>c"),
        ("1 2 0.5\n2 3 1\n", "1>2 2>3"),
        ("0 1 1\n1 2 1\n", "0>1 1>2"),
        ("3 2 1\n3 1 2\n2 1 1\n2 0 2\n1 0 1\n", "1>0 2>0 2>1 3>1 3>2"),
        ("start,end\na,b\n", "a>b"),
        ("start end\nstart mid\nmid end\n", "mid>end start>end start>mid"),
        ("Vorher,Nachher\n2,1\n1,0\n", "1>0 2>1"),
        ("1,2\n3,4\n", "1>2 3>4"),
        ("My game\nfrom to\na b\n", "a>b"),
        ("from,to\na,b\nfrom,to\nb,c\n", "a>b b>c"),
        ("#my game\na b\n#a c\nb c\n", "a>b b>c"),
        ("a,b # why\nb,c\n", "a>b b>c"),
        ("a -> b\nb -> game over\n", "a>b b>game over"),
        ("1 a\n2 b\n#\n1 2\n", "a>b"),
        ("a: b c\nb: c\nc: none\n", "a>b a>c b>c"),
        ("two: one none\none: none\n", "one>none two>none two>one"),
        ("  1  2\n  1  3\n  1  4\n", "1>2 1>3 1>4"),
        ("  from to\n1    a  b\n2    b  c\n", "a>b b>c"),
        ("a b\n  b c\n    c d\n", "a>b b>c c>d"),
    ];
    assert_readings("input", &ReadOptions::new(), &cases);
}

#[test]
fn the_flags_of_each_doubt_settle_it() {
    let cases = [
        ("1 2 3\n2 4 5\n", "--from adjacency", "1>2 1>3 2>4 2>5"),
        ("1 2 3\n2 4 5\n", "--from edges", "1>2 2>4"),
        ("a take1 b\nb take1 c\n", "--target-column 3", "a>b b>c"),
        ("a take1 b\nb take1 c\n", "--target-column 2", "a>take1 b>take1"),
        ("3 2\n2 1\n1 0\n", "--from counted", "1>0 2>1"),
        ("3 2\n2 1\n1 0\n", "--from edges", "1>0 2>1 3>2"),
        ("# by hand\n4\n0 1\n1 2\n2 3\n", "--skip-lines 2", "0>1 1>2 2>3"),
        ("x,y\na,b\nb,c\n", "--header yes", "a>b b>c"),
        ("u v\na b\n", "--header no", "a>b u>v"),
        ("a,b\nfrom,to\nb,c\n", "--header yes", "b>c"),
        ("a,b\nfrom,to\nb,c\n", "--header no", "a>b b>c from>to"),
        ("eins,zwei,drei\n2,1,7\n1,0,7\n", "--header yes", "1>0 2>1"),
        ("position,move1,move2\n2,1,0\n1,0,\n0,,\n", "--from adjacency --header yes", "1>0 2>0 2>1"),
        (",position,m1,m2\n0,2,1,0\n1,1,0,\n", "--header yes", "1>0 2>1"),
        ("X,a,b\nO,b,c\nX,c,d\n", "--source-column 2 --target-column 3", "a>b b>c c>d"),
        ("position,moves\n2,1/0\n1,0\n", "--from edges", "1>0 2>1/0"),
        ("from to\n1 a b\n2 c 1\n", "--from adjacency", "1>a 1>b 2>1 2>c"),
        ("from,to\na,b,c\n", "--from adjacency", "a>b a>c"),
        ("a -> b c\nb -> c\n", "--from adjacency", "a>b a>c b>c"),
        ("a b\nb c\n#\na b\n", "--from edges", "a>b b>c"),
        ("move(3,1,2). move(2,1,1). move(1,1,0).", "--target-column 3", "1>0 2>1 3>2"),
        ("move(a,l,b). move(b,r,c).", "--target-column 2", "a>l b>r"),
        ("att(p,q).", "--direction reversed", "q>p"),
        ("att(p,q).", "--direction written", "p>q"),
        ("move(a,b). jump(b,c).", "--as-written", "a>b"),
    ];
    assert_flags_settle("input", &cases);
    assert_flags_settle("g.adjlist", &[("node left right\na b c\nb d\n", "--header yes", "a>b a>c b>d")]);
    let cases = [
        ("#1 a\na b\n", "double quotes", ["#1", "\"#1\""], "#1>a a>b"),
        ("from,to\na,b # why\n", "line of its own", [" #", "\n#"], "a>b"),
        ("a,b\nb,c\nc d\n", "double quotes", ["c d", "\"c d\""], "a>b b>c c d"),
        ("move(a,b). jump(b,c).", "write them as move(a, b)", ["jump", "move"], "a>b b>c"),
        ("move(top,mid). jump(mid,s1).", "write them as", ["jump", "move"], "mid>s1 top>mid"),
        ("edge(1,a,b). edge(2,b,c).", "first argument last", ["1,a,b). edge(2,b,c", "a,b,1). edge(b,c,2"], "a>b b>c"),
        ("move(a,b). draw(b).", "terminal(a, win)", ["draw(b)", "terminal(b,draw)"], "a>b"),
    ];
    assert_edits_settle("input", &cases);
}

#[test]
fn facts_in_other_forms() {
    let cases = [
        ("move(a,take1,b). move(b,take1,c).", "a>b b>c"),
        ("move(a,b,take1). move(b,c,take1).", "a>b b>c"),
        ("move(2,1,1). move(2,0,2). move(1,0,1).", "1>0 2>0 2>1"),
        ("moves(a,[b,'C d']). moves(b,[]). moves(z,[]).", "a>C d a>b z"),
        ("move(a,[b,c]). move(b,c).", "a>b a>c b>c"),
        ("moves([1,2],[[2],[1]]). moves([2],[[]]).", "[1,2]>[1] [1,2]>[2] [2]>[]"),
        ("move(start,[1,2]). move([1,2],[]).", "[1,2]>[] start>[1,2]"),
        ("move(a,b).\nwin(X) :- move(X,Y), not win(Y).\n#show win/1.", "a>b"),
        ("edge(a,b).\nmove(X, Y) :- edge(X, Y).\npos(X) :- edge(X,_).", "a>b"),
        ("move(a,b).\n{ pick(X) : move(a,X) }.", "a>b"),
        ("move(2,1). weight(2,1). kind(2,even).", "2>1"),
    ];
    assert_readings("g.lp", &ReadOptions::new(), &cases);
    let rules = [
        "move(X,Y) :- jump(X,Y).",
        "edge(Y,X) :- edge(X,Y).",
        "move(X,Y) :- edge(Y,X).",
        "option(X,c) :- edge(a,X).",
        "draw(X) :- edge(a,X).",
        "{ edge(b,c) }.",
        "terminal(X,draw) :- full(X).",
        ":- assertz(edge(b,c)).",
        "#include \"more.lp\".",
    ];
    for rule in rules {
        let error = read("g.lp", format!("edge(a,b).\n{rule}\n")).unwrap_err().to_string();
        assert!(error.contains("g.lp:2:1") && error.contains("ground"), "{error}");
    }
    let long: String = (1..6000).rev().map(|n| format!("move(s{n},take,s{}).\n", n - 1)).collect();
    let expected = (1..6000).map(|n| (format!("s{n}"), format!("s{}", n - 1))).collect();
    assert!(moves(read_with("g.lp", long, &ReadOptions::new().piece_bytes(9000)).unwrap().graph()) == expected);
}

const GDF: &str = "nodedef>name VARCHAR,label VARCHAR\na,x\nb,y\nz,z\nedgedef>node1 VARCHAR,node2 VARCHAR\na,b\n";
/// Each of these has the same tree.
const TREES: [&str; 5] = [
    "top\n├── a b\n│   └── end\n└── c\n    └── end\n",
    "top\r\n|-- a b\r\n|   +-- end\r\n`-- c\r\n    `-- end\r\n",
    "top\n  a b\n    end\n  c\n    end\n",
    "top\n\ta b\n\t\tend\n\tc\n\t\tend\n",
    "- top\n  - a b\n    - end\n  - c\n    - end\n",
];

#[test]
fn trees_and_gdf_are_refused_by_name() {
    let others = [(GDF, "GDF"), ("\\begin{forest}\n[a [b]]\n\\end{forest}\n", "forest"), ("[a [b] [c]]\n", "forest")];
    for (text, name) in TREES.map(|text| (text, "indented tree")).into_iter().chain(others) {
        let error = read_with("g.txt", text, &ReadOptions::new().as_written(true)).unwrap_err().to_string();
        assert!(error.contains(name), "{text}: {error}");
    }
    let error = read("g.txt", "[a [b] [c]]").unwrap_err().to_string();
    let json = &error[error.find('{').unwrap()..=error.rfind('}').unwrap()];
    assert_eq!(sketch(read("g.json", json).unwrap().graph()), "a>b a>c");
}

#[test]
#[ignore = "needs awk"]
fn the_filters_for_trees_and_gdf_work() {
    let sandbox = Sandbox::with(&[]);
    let tree = "a b>end (3) c>end (5) top>a b top>c";
    for (text, expected) in TREES.map(|text| (text, tree)).into_iter().chain([(GDF, "a>b z")]) {
        sandbox.write("FILE", text);
        let said = sandbox.run("solve FILE").err;
        let advice = said.split_once("read what this prints, with ").unwrap().1.lines().next().unwrap();
        let (flag, filter) = advice.split_once(": ").unwrap();
        let exported = sandbox.shell(&format!("{filter} | grundy export - -T json {flag}")).ok();
        assert_eq!(sketch(read("out.json", exported).unwrap().graph()), expected, "{text}");
    }
}

#[test]
fn exported_tables_raise_no_doubt() {
    let names: [&[&str]; 3] = [
        &["a", "NA", "None", "target", "source", "b c", "x", "y"],
        &["1", "2", "3.0", "4.0", "nan"],
        &["1", "2", "1,2", "2 1", "[1]", "1;3", "(2, 2)"],
    ];
    for names in names {
        for_all(200, (vec((one_of(names), one_of(names)), 0..5), one_of(names)), |(pairs, lone)| {
            let mut builder = GraphBuilder::new();
            for (from, to) in pairs {
                builder.add_move(from, to);
            }
            builder.add_position(lone);
            let graph: GameGraph = builder.build().unwrap();
            let mut text = Vec::new();
            grundy::export(&graph, ExportFormat::Csv, &mut text).unwrap();
            assert_readings(
                "g.csv",
                &ReadOptions::new().play(grundy::Play::Normal),
                &[(&String::from_utf8(text).unwrap(), &sketch(&graph))],
            );
        });
    }
}
