//! Random DOT programs that use the whole grammar, except where versions of Graphviz disagree.

use fastrand::Rng;

const NAMES: &[&str] = &[
    "a",
    "b",
    "c",
    "d",
    "e",
    "f",
    "g",
    "n1",
    "_x",
    "1",
    "01",
    "-2",
    ".5",
    "3.",
    "\"a\"",
    "<h>",
    "\"x y\"",
    "\"q\\\"r\"",
    "\"s\\\\\"",
    "\"t\\nu\"",
    "\"\"",
    "\"c\" + \"d\"",
    "\"lo\\\nng\"",
    "\"two\nlines\"",
    "é",
    "\"开始\"",
    "node1",
    "\"node\"",
    "<<i>h</i>>",
    "\"x -> y;\nz\"",
    "\"/* w\"",
    "<v\\>",
    "\"]\"",
];
const ATTRIBUTES: &[&str] = &[
    "color=red",
    "color=\"\"",
    "style=invis",
    "style=\"bold, invis\"",
    "style=solid",
    "game=false",
    "game=true",
    "label=\"m\"",
    "label=<<b>n</b>>",
    "label=\"]; a -> b [\"",
    "dir=back",
    "shape=record",
    "w=-1.5",
];
const GAPS: &[&str] =
    &[" ", " ", " ", " ", " ", "\n", "\r\n", "\t", " /* a -> z\n z -> a;\n */ ", " // y -> z\n", "\n# 1 \"f\"\n"];

pub struct Generator {
    random: Rng,
    sign: &'static str,
    allows_keys: bool,
    pub text: String,
}

impl Generator {
    pub fn program(seed: u64) -> String {
        let mut random = Rng::with_seed(seed);
        let (is_strict, is_directed) = (random.u8(..5) == 0, random.u8(..6) > 0);
        let mut generator =
            Self { random, sign: if is_directed { "->" } else { "--" }, allows_keys: !is_strict, text: String::new() };
        generator.pick(if is_strict { &["strict", "STRICT"] } else { &[""] });
        generator.pick(if is_directed { &["digraph", "DiGraph"] } else { &["graph"] });
        generator.pick(&["", "G", "\"a name\""]);
        generator.body(0);
        generator.text
    }

    fn pick(&mut self, choices: &[&str]) {
        self.text += self.random.choice(choices).unwrap();
        self.text += self.random.choice(GAPS).unwrap();
    }

    fn body(&mut self, depth: usize) {
        self.pick(&["{"]);
        for _ in 0..self.random.usize(..if depth == 0 { 14 } else { 4 }) {
            self.statement(depth);
            self.pick(&["", ";", ";\n"]);
        }
        self.pick(&["}"]);
    }

    fn statement(&mut self, depth: usize) {
        match self.random.u8(..12) {
            0 => self.pick(&["rank=same", "label = \"t\"", "graph [rankdir=LR]"]),
            1 | 2 => {
                self.pick(&["node", "edge", "Node", "EDGE"]);
                self.attributes(false);
            }
            3..6 => {
                // What a large file is made of, and so what the fast path takes.
                let name = |generator: &mut Self| *generator.random.choice(&NAMES[..17]).unwrap();
                let (tail, head) = (name(self), name(self));
                self.text += &format!(
                    "{tail} {} {head}{}",
                    self.sign,
                    self.random.choice(["", "", " [color=red]", " [label=\"m\"]"]).unwrap()
                );
                self.pick(&[""]);
            }
            _ => {
                let links = self.random.usize(..4);
                self.operand(depth);
                for _ in 0..links {
                    self.pick(&[self.sign]);
                    self.operand(depth);
                }
                if self.random.bool() {
                    self.attributes(links > 0);
                }
            }
        }
    }

    fn operand(&mut self, depth: usize) {
        if depth < 3 && self.random.u8(..4) == 0 {
            self.pick(&["", "", "subgraph", "subgraph s", "subgraph t", "SUBGRAPH cluster_a"]);
            return self.body(depth + 1);
        }
        loop {
            let names = if self.random.bool() { &NAMES[..7] } else { NAMES };
            self.pick(names);
            self.pick(&["", "", "", "", "", ":n", ":p:se", ":\"p q\""]);
            if self.random.u8(..8) > 0 {
                return;
            }
            self.pick(&[","]);
        }
    }

    fn attributes(&mut self, is_edge: bool) {
        for _ in 0..self.random.usize(1..3) {
            self.pick(&["["]);
            for _ in 0..self.random.usize(..3) {
                let is_key = is_edge && self.allows_keys && self.random.u8(..6) == 0;
                self.pick(if is_key { &["key=k", "key=l"] } else { ATTRIBUTES });
                self.pick(&["", ",", ";"]);
            }
            self.pick(&["]"]);
        }
    }
}
