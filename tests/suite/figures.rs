//! Pictures, measured. Each check runs without Graphviz, and as an ignored test with it.

use grundy::write::diagram::DiagramFormat;
use grundy::{Game, Outcome, Rule};
use quick_xml::XmlVersion;
use quick_xml::events::Event;

use crate::support::picture::{Group, Picture, Text};
use crate::support::{Run, Sandbox, files_in, read, render, root};

/// A folder with the example drawings, in which commands run with Graphviz or without it.
struct Studio {
    sandbox: Sandbox,
    has_graphviz: bool,
}

impl Studio {
    fn new(has_graphviz: bool) -> Self {
        let sandbox = Sandbox::with(&[]);
        for file in files_in("tests/data/drawings").into_iter().chain(files_in("graphs")) {
            sandbox.write(file.file_name().unwrap().to_str().unwrap(), std::fs::read(&file).unwrap());
        }
        Self { sandbox, has_graphviz }
    }

    fn run(&self, arguments: &str) -> Run {
        let path = if self.has_graphviz { std::env::var("PATH").unwrap() } else { String::new() };
        Run::of(self.sandbox.command(arguments).env("PATH", path))
    }

    #[track_caller]
    fn draw(&self, arguments: &str) -> Picture {
        let run = self.run(&format!("{arguments} -T svg"));
        assert!(!run.err.contains("warning"), "{}", run.err);
        Picture::of(&run.ok())
    }

    /// The drawing as its author made it: by Graphviz itself if that is there.
    fn original(&self, file: &str) -> Picture {
        let engine = if file == "small-squares.dot" { "neato" } else { "dot" };
        if self.has_graphviz {
            Picture::of(&self.sandbox.shell(&format!("{engine} -Tsvg {file}")).ok())
        } else {
            self.draw(&format!("annotate {file} --style attributes"))
        }
    }
}

/// Makes two tests of a check.
macro_rules! with_and_without_graphviz {
    ($($check:ident),*) => {
        mod without_graphviz {
            $(#[test] fn $check() { super::$check(&super::Studio::new(false)) })*
        }
        mod with_graphviz {
            $(#[test] #[ignore = "needs Graphviz"] fn $check() { super::$check(&super::Studio::new(true)) })*
        }
    };
}

with_and_without_graphviz!(
    fixed_geometry_stays_and_every_value_is_legible,
    the_legend_says_only_what_is_true,
    values_go_where_they_are_asked_to,
    a_sum_is_tokens_on_each_drawing,
    nim_is_heaps_beside_the_binary_table,
    generated_games_fit_a_page,
    layouts_can_be_chosen,
    an_exercise_holds_no_answer,
    steps_add_a_level_each_and_nothing_moves,
    attributes_from_the_command_line_apply,
    a_drawing_puts_no_script_into_its_picture
);

fn assert_values_are_those_of(picture: &Picture, game: &Game) {
    let (graph, solution) = (game.graph(), game.solve().unwrap());
    assert_eq!(picture.nodes.len(), graph.position_count());
    for position in graph.positions() {
        assert_eq!(picture.nodes[graph.name(position)].value().unwrap().words, solution.value(position).to_string());
    }
}

fn fixed_geometry_stays_and_every_value_is_legible(studio: &Studio) {
    for file in ["ring.dot", "board.dot", "titled.dot", "dots.dot", "small-squares.dot"] {
        let picture = studio.draw(&format!("annotate {file}"));
        picture.assert_keeps(&studio.original(file), "");
        picture.assert_is_legible();
        assert_values_are_those_of(&picture, &grundy::read(studio.sandbox.path(file)).unwrap());
    }
    // These places are the file's own, in inches.
    let titled = studio.draw("annotate titled.dot");
    let [quay, buoy] = ["n1", "n2"].map(|name| titled.nodes[name].frame().center());
    assert!((buoy[0] - quay[0] - 86.4).abs() < 0.5 && (quay[1] - buoy[1] - 72.0).abs() < 0.5);
    assert!(titled.says("Figure 2: the ferry game") && titled.says("From Quay"));
}

fn the_legend_says_only_what_is_true(studio: &Studio) {
    let coloured = studio.draw("annotate coloured-moves.dot");
    assert_eq!(coloured.heavy_edges(), ["1->0", "2->0", "4->3", "5->3"]);
    let pens =
        coloured.edges.iter().map(|(_, edge)| edge).chain(&coloured.others).filter_map(|group| group.pen.clone());
    assert!(pens.flatten().all(|color| color != "#cc3311"));
    // Dots have no outline to be heavy, and a game with no move has none that wins.
    assert!(!studio.draw("annotate dots.dot").says("loses") && studio.draw("annotate ring.dot").says("loses"));
    assert!(!studio.draw("annotate nim@0").says("winning move") && studio.draw("annotate nim@1").says("winning move"));
    assert!(!studio.draw("annotate board.dot").says("start"));

    studio.sandbox.write("bold.dot", "digraph { a -> b [penwidth=3]; b -> c }");
    let bold = studio.draw("annotate bold.dot");
    let width = |edge: usize| bold.edges[edge].1.pen.as_ref().unwrap()[1].parse::<f64>().unwrap();
    assert!(width(1) > width(0) + 1.5);
}

fn values_go_where_they_are_asked_to(studio: &Studio) {
    let is_inside = |arguments: &str| {
        let picture = studio.draw(&format!("annotate {arguments}"));
        let is_inside = |node: &Group| {
            let ([x, y], frame) = (node.value().unwrap().frame.center(), node.frame());
            ((x - frame.center()[0]) / frame.size()[0]).hypot((y - frame.center()[1]) / frame.size()[1]) < 0.5
        };
        picture.nodes.values().filter(|node| is_inside(node)).count()
    };
    assert_eq!([is_inside("ring.dot"), is_inside("ring.dot --values inside")], [0, 12]);
    assert_eq!([is_inside("first.dot"), is_inside("first.dot --values beside")], [5, 0]);
    assert_eq!([is_inside("dots.dot"), is_inside("dots.dot --values inside")], [0, 9]);
    let only = studio.draw("annotate ring.dot --values only");
    only.assert_keeps(&studio.original("ring.dot"), "");
    assert!(only.nodes.values().all(|node| node.texts.len() == 1));
}

fn a_sum_is_tokens_on_each_drawing(studio: &Studio) {
    let river = studio.draw("sum river.dot @falls");
    assert_eq!((river.nodes.len(), river.heavy_edges()), (6, vec!["falls->mill", "spring->falls"]));
    assert!(river.says("Hills") && river.says("XOR 3: the first player wins."));
    for (number, name) in [("1", "spring"), ("2", "falls")] {
        let is_token = |text: &&Text| text.words == number && text.is_bold;
        assert!(
            river
                .other_texts()
                .filter(is_token)
                .any(|text| river.nodes[name].frame().distance(text.frame.center()) < 8.0)
        );
    }
    let two = studio.draw("sum ring.dot@7 dots.dot ring.dot@5");
    two.assert_keeps(&studio.original("ring.dot"), "1:");
    two.assert_keeps(&studio.original("dots.dot"), "2:");
    two.assert_is_legible();
    assert_eq!(two.nodes.len(), 12 + 9);
}

fn nim_is_heaps_beside_the_binary_table(studio: &Studio) {
    let svg = studio.run("sum nim@7 @9 @12 @15 -T svg --no-legend").ok();
    // The moves leave 7, 4, 1 and 2 counters, and the others are hollow.
    assert_eq!((svg.matches("fill=\"#c9ccd1\"").count(), svg.matches("stroke=\"#cc3311\"").count()), (14, 5 + 11 + 13));
    let picture = Picture::of(&svg);
    let table: String = picture.other_texts().map(|text| text.words.trim()).collect();
    assert!(table.contains("Heap 29 =1001") && table.contains("XOR13 =1101") && picture.says("take 11"), "{table}");
    assert!(studio.draw("sum nim@1000000 @3,4").size[1] < 400.0);
}

fn generated_games_fit_a_page(studio: &Studio) {
    for (rule, start) in
        [("nim", "1,2,3"), ("wythoff", "5,5"), ("subtract:1,3,4", "20"), ("chomp", "3x3"), ("subtract:1,3,4", "70")]
    {
        let picture = studio.draw(&format!("annotate {rule}@{start}"));
        assert!(picture.size[0] < 820.0 && picture.size[1] < 1000.0, "{rule}: {:?}", picture.size);
        picture.assert_is_legible();
        let game = Game::from(rule.parse::<Rule>().unwrap().graph(start, 1000).unwrap());
        assert_values_are_those_of(&picture, &game);
        assert!(picture.edges.iter().all(|(_, edge)| edge.texts.is_empty()));
        assert_eq!(picture.says("Only the winning moves"), picture.edges.len() < game.graph().move_count());
    }
    let (grid, line) = (studio.draw("annotate wythoff@8,8"), studio.draw("annotate subtract:1,3,4@20"));
    let lost: Vec<_> = grid.nodes.iter().filter(|(_, node)| node.is_heavy()).map(|(name, _)| name.as_str()).collect();
    assert_eq!(lost, ["0,0", "1,2", "2,1", "3,5", "4,7", "5,3", "7,4"]);
    let center = |picture: &Picture, name: &str| picture.nodes[name].frame().center();
    assert!(center(&grid, "3,5")[1] == center(&grid, "3,0")[1] && center(&grid, "3,5")[0] == center(&grid, "0,5")[0]);
    let places: Vec<_> = (0..=20).map(|heap| center(&line, &heap.to_string())).collect();
    assert!(places.windows(2).all(|pair| pair[0][0] < pair[1][0] && pair[0][1] == pair[1][1]));
    let game = "subtract:1,3,4".parse::<Rule>().unwrap().graph("20", 100).unwrap();
    let solution = game.solve().unwrap();
    let winning = game.positions().flat_map(|from| game.options(from)).filter(|&to| solution.outcome(to) == Outcome::P);
    assert_eq!(line.heavy_edges().len(), winning.count());
}

fn layouts_can_be_chosen(studio: &Studio) {
    // The plays of one or two from four are counted by the Fibonacci numbers: 1 + 1 + 2 + 3 + 5.
    let tree = studio.draw("annotate first.dot --layout tree");
    assert_eq!((tree.nodes.len(), tree.edges.len()), (12, 11));
    tree.assert_is_legible();
    assert!(studio.draw("annotate roundabout.dot --loopy --layout tree").says("has more moves"));
    let line = studio.draw("annotate river.dot --layout line");
    assert!(line.nodes.values().all(|node| node.frame().center()[1] == line.nodes["sea"].frame().center()[1]));
    assert_eq!(
        studio.draw("annotate wythoff@2,2 --layout levels --all-moves").edges.iter().flat_map(|it| &it.1.texts).count(),
        23
    );
    studio.run("annotate river.dot --layout grid -T svg").fails_with("two numbers");
    studio.run("annotate nim@30 --layout tree -T svg").fails_with("--depth");
}

fn an_exercise_holds_no_answer(studio: &Studio) {
    studio.sandbox.write("solved.dot", studio.run("annotate river.dot").ok().replace("/*grundy", "/*"));
    let games = [
        "annotate river.dot", "annotate solved.dot", "annotate dots.dot", "annotate wythoff@4,4", "sum river.dot nim@3",
    ];
    for (game, kind) in games.into_iter().flat_map(|game| ["svg", "dot", "tikz"].map(|kind| (game, kind))) {
        let text = studio.run(&format!("{game} --blank -T {kind}")).ok().to_lowercase();
        for answer in [
            "grundy=", "outcome", "winning", "wins", "loses", "cc3311", "eedd88", "99ddff", "xor", "take ",
            "lost position",
        ] {
            let is_there = text
                .lines()
                .any(|line| line.contains(answer) && !line.contains("transparent") && !line.contains("label=\"take"));
            assert!(!is_there, "{game} as {kind} has {answer}");
        }
    }
    let blank = studio.draw("annotate river.dot --blank");
    assert!(
        blank.heavy_edges().is_empty()
            && blank.nodes.values().all(|node| !node.is_heavy() && node.value().unwrap().words == "__")
    );
    studio.sandbox.write("blank.dot", studio.run("annotate river.dot --blank").ok());
    let sorted = |file: &str| studio.sandbox.shell(&format!("grundy solve {file} | sort")).ok();
    assert_eq!(sorted("blank.dot"), sorted("river.dot"));
    studio.run("annotate river.dot --blank -o river.dot").fails_with("river.dot");
    studio.run("annotate river.dot --blank -T html").fails_with("quiz");
}

fn steps_add_a_level_each_and_nothing_moves(studio: &Studio) {
    for (file, labelled) in [("river.dot", &[1, 2, 4, 5, 6][..]), ("dots.dot", &[1, 2, 4, 6, 8, 9])] {
        studio.run(&format!("annotate {file} --steps -o s.svg")).ok();
        let steps: Vec<_> =
            (1..=labelled.len()).map(|step| Picture::of(&studio.sandbox.text(&format!("s-{step}.svg")))).collect();
        assert!(!studio.sandbox.path(&format!("s-{}.svg", labelled.len() + 1)).exists());
        let last = steps.last().unwrap();
        for (step, &count) in steps.iter().zip(labelled) {
            assert_eq!(step.nodes.values().filter(|node| node.value().is_some()).count(), count);
            assert_eq!((step.size, step.says("player wins")), (last.size, std::ptr::eq(step, last)));
            assert!(step.nodes.iter().all(|(name, node)| node.frame().center() == last.nodes[name].frame().center()));
            assert!(
                step.heavy_edges().iter().all(|edge| step.nodes[edge.split_once("->").unwrap().0].value().is_some())
            );
        }
    }
    studio.run("annotate river.dot --misere --show remoteness --steps -o more.svg").ok();
    let [first, last] = [1, 5].map(|step| Picture::of(&studio.sandbox.text(&format!("more-{step}.svg"))));
    first.assert_keeps(&last, "");
    studio.run("sum nim@3 @5 --steps -o heaps.svg").ok();
    assert!(!studio.sandbox.text("heaps-1.svg").contains("XOR") && studio.sandbox.text("heaps-2.svg").contains("XOR"));
    studio.run("annotate river.dot --steps").fails_with("-o");
}

fn attributes_from_the_command_line_apply(studio: &Studio) {
    studio.sandbox.write("g.dot", "digraph { rankdir=TB; edge [color=gray]; a -> b; b -> c [color=\"#0000ff\"] }");
    let picture = studio.draw("annotate g.dot -Grankdir=LR -N width=2 -Ecolor=#00ff00");
    let [a, c] = ["a", "c"].map(|name| picture.nodes[name].frame());
    assert!((a.center()[1] - c.center()[1]).abs() < 1.0 && (a.size()[0] - 144.0).abs() < 1.0);
    assert!(picture.edges.iter().map(|(_, edge)| edge.pen.as_ref().unwrap()[0].as_str()).eq(["#00ff00", "#0000ff"]));
    // The engine on the command line wins over the file's, and dot ignores pins.
    let ring = studio.draw("annotate ring.dot -K dot");
    assert!(
        (1..12).all(|heap| ring.nodes[&heap.to_string()].frame().center()[1] < ring.nodes["0"].frame().center()[1])
    );
}

#[test]
fn a_thousand_positions_are_drawn_without_graphviz() {
    let studio = Studio::new(false);
    studio.sandbox.write(
        "g.txt",
        (1..1000).map(|node| format!("p{} p{node}\np{} p{node}\n", node / 2, node / 3)).collect::<String>(),
    );
    assert_eq!(studio.draw("annotate g.txt --force").nodes.len(), 1000);
    assert_eq!(studio.draw("annotate subtract-1-2-4-8.dot").nodes.len(), 101);
}

#[test]
#[ignore = "needs Graphviz"]
fn annotated_dot_keeps_fixed_geometry_too() {
    let studio = Studio::new(true);
    for file in ["ring.dot", "board.dot", "titled.dot", "small-squares.dot"] {
        let drawn = studio.sandbox.shell(&format!("grundy annotate -q {file} | neato -Tsvg"));
        assert_eq!(drawn.err, "");
        // The second outline of the start lies 4 points around its own.
        let doubled =
            studio.sandbox.shell(&format!("grundy annotate -q {file} | gvpr 'N[peripheries==\"2\"]{{print(name)}}'"));
        let mut original = studio.original(file);
        if let Some(start) = original.nodes.get_mut(doubled.ok().trim()) {
            let (center, size) = (start.frame().center(), start.frame().size());
            let corner = |side: f64| [0, 1].map(|axis| center[axis] + side * (size[axis] / 2.0 + 4.0));
            start.points = vec![corner(-1.0), corner(1.0)];
        }
        Picture::of(&drawn.out).assert_keeps(&original, "");
    }
}

#[test]
#[ignore = "needs Graphviz"]
fn the_authors_fills_records_resolution_and_encoding_are_respected() {
    let studio = Studio::new(true);
    for (command, value) in
        [("grundy annotate night.dot -T svg", "0"), ("grundy annotate night.dot | dot -Tsvg", "g=0")]
    {
        let run = studio.sandbox.shell(command);
        assert!(
            run.err.is_empty()
                && ["red", "blue", "purple", "darkgreen"].iter().all(|it| run.out.contains(&format!("fill=\"{it}\""))),
            "{run:?}"
        );
        assert!(
            Picture::of(&run.out).nodes["a"]
                .texts
                .iter()
                .map(|text| text.words.trim_end_matches(" (start)"))
                .eq(["x", "y", value])
        );
    }
    let width = |text: &str| {
        studio.sandbox.write("g.dot", text);
        studio.run("annotate g.dot -o g.png").ok();
        u32::from_be_bytes(std::fs::read(studio.sandbox.path("g.png")).unwrap()[16..20].try_into().unwrap())
    };
    assert!(width("digraph { dpi=288; a -> b }").abs_diff(2 * width("digraph { a -> b }")) < 4);
    studio.sandbox.write("latin.dot", b"digraph { charset=latin1; label=\"\xe9t\xe9\"; caf\xe9 -> th\xe9 }");
    for command in [
        "grundy annotate latin.dot -T svg",
        "grundy annotate latin.dot | dot -Tsvg",
        "grundy annotate latin.dot --flat | dot -Tsvg",
    ] {
        let picture = Picture::of(&studio.sandbox.shell(command).ok());
        assert!(picture.nodes.values().any(|node| node.texts[0].words == "café"), "{command}");
    }
}

#[test]
#[ignore = "needs Graphviz"]
fn a_rewritten_file_shows_only_its_new_values() {
    let studio = Studio::new(true);
    let original = "digraph { label=Title; a [shape=point, game=true]; b [label=<<b>B</b>>]; c [label=<<table><tr><td>C</td></tr></table>>]
        d [shape=record, label=\"x|{y|z}\"]; e [label=\"\"]; f [xlabel=mine, fixedsize=true, width=0.3, height=0.3]; a -> b -> c -> d -> e -> f -> g; z; }";
    studio.sandbox.write("g.dot", original);
    studio.sandbox.write("edited.dot", original.replace("z; }", "z; g -> z }"));
    let shown = |script: &str| {
        let picture = Picture::of(&studio.sandbox.shell(script).ok());
        let words = |texts: &[Text]| texts.iter().map(|text| text.words.clone()).collect::<Vec<_>>();
        let mut heavy: Vec<_> = picture.heavy_edges().into_iter().map(str::to_owned).collect();
        heavy.extend(
            picture.nodes.iter().map(|(name, node)| format!("{name} {:?} {:?}", words(&node.texts), node.is_heavy())),
        );
        heavy
    };
    for (first, last) in [
        ("", "-T svg"),
        ("", "| dot -Tsvg"),
        ("--values only", "| dot -Tsvg"),
        ("--values beside", "-T svg"),
        ("--flat", "-T svg"),
    ] {
        let edit = "dot -Tcanon | sed '$s/}/g -> z }/'";
        let again = shown(&format!("grundy annotate g.dot {first} | {edit} | grundy annotate - {last}"));
        assert_eq!(again, shown(&format!("grundy annotate edited.dot {last}")), "{first} {last}");
    }
    // What the first release wrote is undone too.
    for file in files_in("tests/data/released/format-1/annotated")
        .into_iter()
        .filter(|file| file.ends_with("boards.dot") || file.ends_with("river.dot"))
    {
        let svg =
            studio.sandbox.shell(&format!("dot -Tcanon '{}' | grundy annotate - | dot -Tsvg", file.display())).ok();
        assert!(
            !svg.contains("g = ") && svg.matches("player wins").count() == 1,
            "{}",
            file.strip_prefix(root()).unwrap().display()
        );
    }
}

/// What an XML parser finds in `svg`: each tag, attribute, instruction and run of text, in order.
fn markup(svg: &str) -> Vec<String> {
    let mut reader = quick_xml::Reader::from_str(svg);
    reader.config_mut().expand_empty_elements = true;
    let mut found = Vec::new();
    let mut text = String::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(element) => {
                found.push(format!("<{}", element.name().0));
                for attribute in element.attributes().map(Result::unwrap) {
                    let value = attribute.normalized_value(XmlVersion::Implicit1_0).unwrap();
                    found.push(format!("{}={value}", attribute.key.0));
                }
            }
            Event::Text(run) => text += &run.xml10_content(),
            Event::GeneralRef(name) => {
                text += &quick_xml::escape::unescape(&format!("&{};", name.xml10_content())).unwrap();
            }
            Event::End(_) => found.push(format!("text: {}", std::mem::take(&mut text).trim())),
            Event::PI(instruction) => found.push(format!("<?{}{}", instruction.target(), instruction.content())),
            Event::Eof => return found,
            _ => {}
        }
    }
}

/// The markup of `svg` that is a script, or that holds one of the addresses or calls that the tests plant.
fn planted(svg: &str) -> Vec<String> {
    let is_planted = |item: &String| {
        !item.starts_with("text: ") && ["<script", "<foreignObject", "planted"].iter().any(|it| item.contains(it))
    };
    markup(svg).into_iter().filter(is_planted).collect()
}

fn a_drawing_puts_no_script_into_its_picture(studio: &Studio) {
    let statements = [
        r#"a [fontname="x\" onload=\"planted()"]"#,
        r#"a [label=<<font face='x" onclick="planted()'>A</font>>]"#,
        r#"a [fontname="x\"><script>planted()</script></text><text font-family=\"x"]"#,
        r#"a [URL="javascript:planted()"]"#,
        r#"a [label=<<table><tr><td href="javascript:planted()">A</td></tr></table>>]"#,
        r#"a -> b [href=" JaVa&#9;Script:planted()"]"#,
        r#"subgraph cluster { URL="data:text/html,planted"; a }"#,
        r#"stylesheet="https://planted.invalid/a.css""#,
    ];
    let mut passed_on_by_graphviz = 0;
    for statement in statements {
        studio.sandbox.write("g.dot", format!("digraph {{ a -> b; {statement} }}"));
        for command in ["annotate g.dot", "sum g.dot nim@2", "diff g.dot g.dot"] {
            let svg = studio.run(&format!("{command} -T svg")).ok();
            assert_eq!(planted(&svg), [""; 0], "{command}: {statement}");
            assert!(markup(&svg).contains(&"text: b".to_owned()), "{command}: {statement}");
        }
        if studio.has_graphviz && !planted(&studio.sandbox.shell("dot -Tsvg g.dot").ok()).is_empty() {
            passed_on_by_graphviz += 1;
        }
    }
    // Versions of Graphviz differ in what they escape, but all of them pass on links.
    assert!(!studio.has_graphviz || passed_on_by_graphviz >= 4);
}

#[test]
fn only_known_markup_of_a_layout_engine_is_kept() {
    // A line needs no layout engine, so the engine is asked only to draw.
    let game = Game::from("nim".parse::<Rule>().unwrap().graph("1", 10).unwrap());
    let cleaned = |inside: &str| {
        render(&game, DiagramFormat::Svg, Some(&mut |_, _| Ok(format!("<svg>{inside}</svg>").into_bytes())))
    };
    for inside in [
        r#"<g onload="planted()" style="background:url(planted)"/>"#,
        r#"<script href="planted.js"/><foreignObject><iframe src="planted"/></foreignObject>"#,
        r#"<a href="&#106;ava&#10;script:planted()"><set attributeName="href" to="javascript:planted()"/></a>"#,
        r#"<a xmlns:x="http://www.w3.org/1999/xlink" x:href="javascript:planted()" xmlns="planted"/>"#,
        r#"<image href="https://planted.invalid/a.png"/><image xlink:href=" /&#9;\planted.invalid/a.png"/>"#,
        r#"<path fill="url(//planted.invalid/a.svg#b)"/>"#,
        r#"<?xml-stylesheet href="a.xsl" type="text/xsl" title="planted"?>"#,
        "<!--><script>planted()</script>--><![CDATA[><script>planted()</script>]]>",
    ] {
        let svg = cleaned(inside).unwrap();
        assert!(!svg.contains("planted") && !svg.contains("text/xsl"), "{svg}");
    }
    for address in ["HTTPS://example.org/?a=1&amp;b=2", "mailto:a@example.org", "notes/a:b.html", "#a", r"C:\a.pdf"] {
        let link = format!(r#"<a xlink:href="{address}" xlink:title="tip"><image href="../a.png"/></a>"#);
        assert_eq!(cleaned(&link).unwrap(), format!("<svg>{link}</svg>"));
    }
    assert!(cleaned("<g></text>").unwrap_err().to_string().contains("not well-formed"));
}

#[test]
#[ignore = "needs Graphviz"]
fn cleaning_takes_nothing_from_an_ordinary_drawing() {
    let sandbox =
        Sandbox::with(&[("icon.svg", "<?xml version=\"1.0\"?>\n<svg width=\"9pt\" height=\"9pt\">\n</svg>\n")]);
    let rich = r#"digraph "A & B" {
        stylesheet="look.css"; bgcolor="white:azure"; URL="index.html"; comment="by a student"
        subgraph cluster { label=Ends; style="radial,rounded"; fillcolor="red:#00ff0080"; tooltip="the ends"; c d }
        a [URL="https://example.org/?a=1&b=2", target=_blank, tooltip="it's <a>\nand more", id=g0p1, class="big one"]
        b [label=<<table><tr><td href="b.html"><i>i</i><u>u</u><s>s</s><o>o</o><sub>2</sub></td></tr></table>>]
        c [image="icon.svg", fontname="Helvetica-Narrow-BoldOblique", label="two  spaces"]
        d [shape=box, style=striped, fillcolor="red:blue"]
        a -> b [label=along, labelaligned=true, style=dashed, edgeURL="mailto:a@example.org"]
        b -> {c d} [style=tapered, penwidth=5, color="red:blue"]
    }"#;
    let mut games = vec![read("rich.dot", rich).unwrap()];
    games.extend(
        files_in("tests/data/drawings").iter().map(|file| read("g.dot", std::fs::read(file).unwrap()).unwrap()),
    );
    for (index, game) in games.iter().enumerate() {
        let mut raw = String::new();
        let mut graphviz = |dot: &[u8], arguments: &[&str]| {
            sandbox.write("in.dot", dot);
            raw = sandbox.shell(&format!("dot {} in.dot", arguments.join(" "))).ok();
            Ok(raw.clone().into_bytes())
        };
        let kept = markup(&render(game, DiagramFormat::Svg, Some(&mut graphviz)).unwrap());
        // Graphviz leaves the ampersand of a link bare.
        assert_eq!(kept, markup(&raw.replace("&b=", "&amp;b=")));
        if index == 0 {
            for item in ["<image", "<radialGradient", "xlink:href=https://example.org/?a=1&b=2", "xlink:title=the ends"]
            {
                assert!(kept.iter().any(|it| it == item), "{item}");
            }
        }
    }
}
