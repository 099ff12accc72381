//! Tables with a header, adjacency matrices, and the input of programming contests.

use grundy::ReadOptions;
use grundy::read::Format;

use crate::support::{Sandbox, assert_messages, assert_readings};

fn from(format: Format) -> ReadOptions {
    ReadOptions::new().format(format)
}

#[test]
fn under_a_header_signs_are_data() {
    let cases = [
        ("from,to\n#1,#2\n#2,#3\n", "#1>#2 #2>#3"),
        ("from,to\n//a,//b\n//b,c\n", "//a>//b //b>c"),
        ("from\tto\n'a\tb'\n", "'a>b'"),
        ("from;to\n(a;b)\n[c;d\n", "(a>b) [c>d"),
        ("from,to\na,b\n# first, the easy ones\nb,c\n", "a>b b>c"),
        ("from,to\n# a remark\na,b\n", "a>b"),
        ("# made by hand, in May\nfrom,to\na,b\n", "a>b"),
        ("from,to,Type\na,b,Directed\n", "a>b"),
    ];
    assert_readings("input.csv", &ReadOptions::default(), &cases);
    let cases = [
        ("from,to\na,b\n#c,b\n", "input.csv:3:1"),
        ("from,to,Type\na,b,Ungerichtet\n", "--direction"),
        ("from,to,Type\na,b,Mutual\n", "--direction"),
    ];
    assert_messages("input.csv", &ReadOptions::default(), &cases);
}

#[test]
fn matrices_with_and_without_names() {
    let named =
        [",a,b,c\na,0,1,1\nb,0,0,1\nc,0,0,0\n", "\"\",\"a\",\"b\",\"c\"\n\"a\",0,1,1\n\"b\",0,0,1\n\"c\",0,0,0\n"];
    assert_readings("input.csv", &ReadOptions::default(), &named.map(|text| (text, "a>b a>c b>c")));
    let (by_name, by_number) = ("a>b a>c b>c", "0>1 0>2 1>2");
    let cases = [
        ("  a b c\na 0 1 1\nb 0 0 1\nc 0 0 0\n", by_name),
        ("a,b,c\n0,1,1\n0,0,1\n0,0,0\n", by_name),
        ("a 0 1 1\nb 0 0 1\nc 0 0 0\n", by_name),
        (";c;b;a\na;1;1;\nb;1;;\nc;;;\n", by_name),
        ("0 1 1\n0 0 1\n0 0 0\n", by_number),
        ("3\n011\n001\n000\n", by_number),
        ("[[0. 1. 1.]\n [0. 0. 1.]\n [0. 0. 0.]]\n", by_number),
        ("[[0, 1, 1], [0, 0, 1], [0, 0, 0]]", by_number),
        ("0.0e+00 1.0e+00 1.0e+00\n0.0e+00 0.0e+00 1.0e+00\n0.0e+00 0.0e+00 0.0e+00\n", by_number),
    ];
    assert_readings("input", &from(Format::Matrix), &cases);
    assert_messages("input", &from(Format::Matrix), &[("0 1 1\n0 0\n0 0 0\n", "input:2:1"), ("0 1\n0 q\n", "`q`")]);
    let bare = ["0 1 1\n0 0 1\n0 0 0\n", "0,1,1\n0,0,1\n0,0,0\n"];
    assert_messages("input", &ReadOptions::default(), &bare.map(|text| (text, "--from matrix")));
}

#[test]
fn rows_of_degrees() {
    assert_readings(
        "input",
        &from(Format::Degrees),
        &[("3\n2 1 2\n1 2\n0\n", "0>1 0>2 1>2"), ("3\n2 2 3\n1 3\n0\n", "1>2 1>3 2>3")],
    );
    let cases = [("3\n2 1 2\n1 7\n0\n", "input:3:1: `7`"), ("3\n2 1 2\n", "3"), ("4000000000\n0\n", "4000000000")];
    assert_messages("input", &from(Format::Degrees), &cases);
    assert_messages("input", &ReadOptions::default(), &[("3\n2 1 2\n1 2\n0\n", "--from degrees")]);
}

#[test]
fn the_tokens_of_a_contest_are_a_sum() {
    let sandbox = Sandbox::with(&[("g.in", "3 3 2\n1 2\n1 3\n2 3\n1 2\n"), ("short.in", "3 1 2\n1 2\n1\n")]);
    assert_eq!(sandbox.run("sum g.in --from counted --format json").json()["grundy"], 3);
    assert_eq!(sandbox.run("sum g.in@2 --from counted --format json").json()["grundy"], 1);
    assert!(sandbox.run("sum g.in").err.contains("--from counted"));
    sandbox.run("sum short.in --from counted").fails_with("token");
}

const FORMULAS: &str = r#"digraph { "=1+1" -> "'=1+1" -> -2 -> "a;@b" -> "@c"; "@c" [label="+1"]; "=1+1" -> "@c" }"#;

#[test]
fn tsv_for_excel_runs_no_formula() {
    let sandbox = Sandbox::with(&[("g.dot", FORMULAS)]);
    let table = sandbox.run("solve g.dot --format tsv --bom --columns name,label,moves").ok();
    let rows = [
        "\u{feff}name\tlabel\tmoves",
        "'=1+1\t'=1+1\t''=1+1 @c",
        "''=1+1\t''=1+1\t-2",
        "-2\t-2\t\"a;@b\"",
        "\"a;@b\"\t\"a;@b\"\t'@c",
        "'@c\t'+1\t",
    ];
    assert_eq!(table.lines().collect::<Vec<_>>(), rows);
    assert!(sandbox.run("solve g.dot --format tsv --bom --summary").ok().starts_with("\u{feff}positions\tmoves\t"));
}

#[test]
fn tables_of_formulas_read_back() {
    let sandbox = Sandbox::with(&[("g.dot", FORMULAS)]);
    for format in ["csv", "tsv", "tsv --bom"] {
        for column in ["name", "label"] {
            let table = sandbox.run(&format!("solve g.dot --format {format} --columns {column},grundy")).ok();
            let verdict = sandbox.pipe(&table, "check g.dot --values -").ok();
            assert_eq!(verdict, "No wrong label in 5 labelled positions.\n", "{table}");
        }
    }
}
