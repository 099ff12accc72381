//! Random DOT programs that use the whole grammar, except where versions of Graphviz disagree.

use proptest::prelude::*;

use super::property::Dice;

const NAMES: &[&str] = &[
    "a", "b", "c", "d", "e", "f", "g", "n1", "_x", "1", "01", "-2", ".5", "3.", "\"a\"", "<h>", "\"x y\"",
    "\"q\\\"r\"", "\"s\\\\\"", "\"t\\nu\"", "\"\"", "\"c\" + \"d\"", "\"lo\\\nng\"", "\"two\nlines\"", "é", "\"开始\"",
    "node1", "\"node\"", "<<i>h</i>>", "\"x -> y;\nz\"", "\"/* w\"", "<v\\>", "\"]\"",
];
const ATTRIBUTES: &[&str] = &[
    "color=red", "color=\"\"", "style=invis", "style=\"bold, invis\"", "style=solid", "game=false", "game=true",
    "label=\"m\"", "label=<<b>n</b>>", "label=\"]; a -> b [\"", "dir=back", "shape=record", "w=-1.5",
];
const GAPS: &[&str] =
    &[" ", " ", " ", " ", " ", "\n", "\r\n", "\t", " /* a -> z\n z -> a;\n */ ", " // y -> z\n", "\n# 1 \"f\"\n"];

/// Programs of up to 13 statements. They shrink towards fewer and plainer ones.
pub fn programs() -> impl Strategy<Value = String> {
    Dice::with_rolls(3000).prop_map(Generator::program)
}

struct Generator {
    dice: Dice,
    sign: &'static str,
    allows_keys: bool,
    text: String,
}

impl Generator {
    fn program(mut dice: Dice) -> String {
        let (is_strict, is_directed) = (dice.one_in(5), !dice.one_in(6));
        let mut generator =
            Self { dice, sign: if is_directed { "->" } else { "--" }, allows_keys: !is_strict, text: String::new() };
        generator.pick(if is_strict { &["strict", "STRICT"] } else { &[""] });
        generator.pick(if is_directed { &["digraph", "DiGraph"] } else { &["graph"] });
        generator.pick(&["", "G", "\"a name\""]);
        generator.body(0);
        generator.text
    }

    fn pick(&mut self, choices: &[&str]) {
        self.text += self.dice.pick(choices);
        self.text += self.dice.pick(GAPS);
    }

    fn body(&mut self, depth: usize) {
        self.pick(&["{"]);
        for _ in 0..self.dice.below(if depth == 0 { 14 } else { 4 }) {
            self.statement(depth);
            self.pick(&["", ";", ";\n"]);
        }
        self.pick(&["}"]);
    }

    fn statement(&mut self, depth: usize) {
        match self.dice.below(12) {
            0 => self.pick(&["rank=same", "label = \"t\"", "graph [rankdir=LR]"]),
            1 | 2 => {
                self.pick(&["node", "edge", "Node", "EDGE"]);
                self.attributes(false);
            }
            3..6 => {
                // What a large file is made of, and so what the fast path takes.
                let name = |generator: &mut Self| generator.dice.pick(&NAMES[..17]);
                let (tail, head) = (name(self), name(self));
                self.text += &format!(
                    "{tail} {} {head}{}",
                    self.sign,
                    self.dice.pick(&["", "", " [color=red]", " [label=\"m\"]"])
                );
                self.pick(&[""]);
            }
            _ => {
                let links = self.dice.below(4);
                self.operand(depth);
                for _ in 0..links {
                    self.pick(&[self.sign]);
                    self.operand(depth);
                }
                if self.dice.one_in(2) {
                    self.attributes(links > 0);
                }
            }
        }
    }

    fn operand(&mut self, depth: usize) {
        if depth < 3 && self.dice.one_in(4) {
            self.pick(&["", "", "subgraph", "subgraph s", "subgraph t", "SUBGRAPH cluster_a"]);
            return self.body(depth + 1);
        }
        loop {
            let names = if self.dice.one_in(2) { NAMES } else { &NAMES[..7] };
            self.pick(names);
            self.pick(&["", "", "", "", "", ":n", ":p:se", ":\"p q\""]);
            if !self.dice.one_in(8) {
                return;
            }
            self.pick(&[","]);
        }
    }

    fn attributes(&mut self, is_edge: bool) {
        for _ in 0..=self.dice.below(2) {
            self.pick(&["["]);
            for _ in 0..self.dice.below(3) {
                let is_key = is_edge && self.allows_keys && self.dice.one_in(6);
                self.pick(if is_key { &["key=k", "key=l"] } else { ATTRIBUTES });
                self.pick(&["", ",", ";"]);
            }
            self.pick(&["]"]);
        }
    }
}
