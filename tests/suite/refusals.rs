//! Files that must not be read as a game without a word: other formats, and facts or DOT that mean something else.

use grundy::ReadOptions;
use grundy::read::game::Direction;

use crate::support::{Sandbox, assert_messages, assert_readings, read, sketch};

/// Each of these holds the game `1>2 1>3 2>3`.
const SIF: &str = "1 pp 2 3\n2 pp 3\n";
const DIMACS: &str = "c a game\np sp 3 3\na 1 2 1\na 1 3 1\na 2 3 1\n";
const PARITY: &str = "parity 3;\n1 0 0 2,3 \"x\";\n2 1 1 3;\n";
const GML: &str = "graph [\n directed 1\n node [ id 1 ]\n node [ id 2 ]\n node [ id 3 ]\n edge [ source 1 target 2 ]\n \
                   edge [ source 1 target 3 ]\n edge [ source 2 target 3 ]\n]\n";
const MARKET: &str = "%%MatrixMarket matrix coordinate pattern general\n% a game\n3 3 3\n1 2\n1 3\n2 3\n";

#[test]
fn other_formats_are_refused_by_name() {
    let cases = [
        (GML, "GML"),
        ("Creator \"yFiles\"\nVersion \"2\"\ngraph\n[\n node\n [\n id 0\n ]\n]\n", "GML"),
        ("<?xml version=\"1.0\"?>\n<gexf><graph/></gexf>", "GEXF"),
        ("% a remark\n*vertices 2\n1 \"a\"\n2 \"b\"\n*arcs\n1 2\n", "Pajek"),
        (SIF, "SIF"),
        (DIMACS, "DIMACS"),
        ("# networkx\na 2\nb {}\nc {}\nb 0\n", "multiline"),
        ("@startuml\na --> b\n@enduml\n", "PlantUML"),
        (PARITY, "parity"),
        ("EFG 2 R \"x\" { \"1\" \"2\" }\np \"\" 1 1 \"\" { \"a\" } 0\n", "Gambit"),
        ("3\n0 u 2\n1 2\n1 l 0\n2 w 0\n", "Gamesman"),
        (MARKET, "Matrix Market"),
        ("a:\n- b\n- c\n", "YAML"),
        ("<!DOCTYPE html>\n<html><body></body></html>", "web page"),
    ];
    for name in ["input", "input.txt"] {
        assert_messages(name, &ReadOptions::default(), &cases);
    }
    let lookalikes =
        [("p q\nc d\n", "c>d p>q"), ("graph node\nnode edge\n", "graph>node node>edge"), ("a pp\n", "a>pp")];
    assert_readings("input", &ReadOptions::default(), &lookalikes);
}

/// The advice in the refusal of `text`, from after `lead` on.
fn advice(sandbox: &Sandbox, text: &str, lead: &str) -> String {
    sandbox.write("FILE", text);
    let said = sandbox.run("solve FILE").err;
    said.split_once(lead).unwrap_or_else(|| panic!("{said}")).1.lines().next().unwrap().to_owned()
}

#[test]
#[ignore = "needs awk and Graphviz"]
fn the_advice_works() {
    let sandbox = Sandbox::with(&[]);
    let game = |script: &str| sketch(read("out.json", sandbox.shell(script).ok()).unwrap().graph());
    for text in [SIF, &SIF.replace(' ', "\t"), DIMACS, PARITY] {
        let advice = advice(&sandbox, text, "read what this prints, with ");
        let (flag, filter) = advice.split_once(": ").unwrap();
        assert_eq!(game(&format!("{filter} | grundy export - -T json {flag}")), "1>2 1>3 2>3", "{text}");
    }
    let command = advice(&sandbox, GML, "with Graphviz: ");
    assert_eq!(game(&format!("{command} && grundy export game.dot -T json")), "1>2 1>3 2>3");
    let flags = advice(&sandbox, MARKET, "pass ");
    assert_eq!(game(&format!("grundy export FILE -T json {flags}")), "1>2 1>3 2>3");
}

#[test]
fn facts_are_ground() {
    let cases = [
        ("move(a,b).\nmove(X,c).\n", "g.lp:2:"),
        ("move(a,_).\n", "variable"),
        ("move(3,3-1).\n", "arithmetic"),
        ("move(1..3,0).\n", "`1..3`"),
        ("move(f(X),0).\n", "variable"),
    ];
    assert_messages("g.lp", &ReadOptions::default(), &cases);
    let cases = [
        ("arg(a). arg(b). arg(z). beats(a,b).", "a>b z"),
        ("move('X', \"Y\"). move(-1, 0).", "-1>0 X>Y"),
        ("%* move(x,y).\n*% move(a,b). /* move(y,z). */", "a>b"),
    ];
    assert_readings("g.lp", &ReadOptions::default(), &cases);
}

#[test]
fn dot_that_means_something_else() {
    let cases =
        [("digraph { heap:2 -> heap:1 }", "heap:2"), ("digraph { a [shape=record, label=\"x|y\"]; a:y -> b }", "a:y")];
    assert_messages("g.dot", &ReadOptions::default(), &cases);
    let cases = [
        ("digraph { a:ne -> b:s }", "a>b"),
        ("digraph { a [shape=record, label=\"<x>\"]; a:y -> b }", "a>b"),
        ("digraph { a -> b [label=取一，取二]; a [xlabel = x→y]; b [label=“none”] }", "a>b"),
        ("digraph { a:x:n -> b; a [shape=record, label=\"<x> 1|2\"] }", "a>b"),
        ("digraph { a [label=<<table><tr><td PORT='x'>1</td></tr></table>>]; a:x -> b }", "a>b"),
        ("strict digraph { a -> b [key=1]; a -> b [key=1, style=invis] }", "a b"),
    ];
    assert_readings("g.dot", &ReadOptions::default(), &cases);
    let cases = [
        ("digraph { a -> b [arrowhead=none] }", "a>b b>a"),
        ("digraph { a -> b [dir=both, arrowhead=none] }", "b>a"),
        ("digraph { a -> b [dir=both, arrowtail=none] }", "a>b"),
        ("digraph { a -> b [arrowtail=normal] }", "a>b"),
    ];
    assert_readings("g.dot", &ReadOptions::new().direction(Direction::Drawn), &cases);
}
