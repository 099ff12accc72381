//! Figures for an audience: their marks, words and sizes, and what LaTeX makes of them.

use crate::support::picture::Picture;
use crate::support::{Run, Sandbox, files_in, root};

/// What a command prints where there is no Graphviz.
#[track_caller]
fn drawn(sandbox: &Sandbox, arguments: &str) -> String {
    Run::of(sandbox.command(arguments).env("PATH", "")).ok()
}

fn picture(arguments: &str) -> Picture {
    Picture::of(&drawn(&Sandbox::with(&[]), &format!("{arguments} -T svg")))
}

fn marks(picture: &Picture, heaps: std::ops::RangeInclusive<u32>) -> String {
    heaps.map(|heap| picture.nodes[&heap.to_string()].value().unwrap().words.clone()).collect()
}

#[test]
fn outcomes_can_stand_alone_and_do_under_misere_play() {
    assert_eq!(marks(&picture("annotate subtract:1,2@5"), 0..=5), "012012");
    assert_eq!(marks(&picture("annotate subtract:1,2@5 --mark outcome"), 0..=5), "PNNPNN");
    assert_eq!(marks(&picture("annotate subtract:1,2@5 --misere"), 0..=5), "NPNNPN");
    assert_eq!(marks(&picture("annotate subtract:1,2@5 --misere --mark value"), 0..=5), "102102");
}

#[test]
fn captions_are_for_the_audience() {
    let usual = picture("annotate subtract:2,4,8@10");
    assert!(usual.says("Take 2, 4 or 8") && !usual.says("subtract"));
    let own = picture("annotate subtract:2,4,8@10 --caption <b>&$x");
    assert!(own.says("<b>&$x") && !own.says("Take 2"));
    for (language, value) in [("zh-Hans", "先手必胜"), ("zh-Hant", "先手必勝")] {
        let chinese = picture(&format!("annotate subtract:2,4,8@10 --lang {language}"));
        assert!(chinese.says(value) && chinese.says("SG值") && !chinese.says("player"));
    }
    let long = "digraph { a [label=\"Both rows are full, and nobody has moved\"] a -> b }";
    assert!(drawn(&Sandbox::with(&[("g.dot", long)]), "annotate g.dot").contains("From the start, the first player"));
}

#[test]
fn a_number_line_is_wrapped_before_it_shrinks() {
    let [wide, narrow] = ["", " --width 300pt"].map(|room| picture(&format!("annotate subtract:1,2@20{room}")));
    assert!(wide.size[0] > 600.0 && narrow.size[0] <= 300.0, "{:?}", narrow.size);
    let [before, after] = [&wide, &narrow].map(|picture| picture.nodes["7"].frame().size()[0]);
    assert!(after > 0.9 * before && narrow.size[1] > wide.size[1], "{before} became {after}");
    assert!(picture("sum nim@7,9 subtract:1,2@9 kayles@3 --width 4in --height 2in").size[1] <= 144.5);
}

#[test]
fn a_figure_that_tex_has_no_memory_for_is_refused() {
    Sandbox::with(&[]).run("annotate nim@140 --all-moves -T tikz").fails_with("too much for TeX's memory");
    Sandbox::with(&[]).run("annotate nim@30 --all-moves --steps --overlays -T tikz").fails_with("TeX's memory");
}

#[test]
fn labels_are_tex_only_if_that_is_asked_for() {
    let sandbox = Sandbox::with(&[("g.dot", r#"digraph { a [label="$x_1$"] b [texlbl="$\emptyset$"] a -> b }"#)]);
    let text = drawn(&sandbox, "annotate g.dot -T tikz");
    assert!(text.contains(r"{\$x\_1\$}") && !text.contains("emptyset"), "{text}");
    let tex = drawn(&sandbox, "annotate g.dot -T tikz --tex-labels");
    assert!(tex.contains("{$x_1$}") && tex.contains(r"{$\emptyset$}"), "{tex}");
    sandbox.write("g.dot", r#"digraph { a [label="left\lright\l"] b [label="$\nu$\n\N"] a -> b }"#);
    let lines = drawn(&sandbox, "annotate g.dot -T tikz --tex-labels");
    assert!(lines.contains("{right}") && lines.contains(r"$\nu$\\{}b\end{tabular}"), "{lines}");
}

#[test]
fn a_misere_sum_says_which_xor_loses() {
    assert!(picture("sum --misere nim@1,1").says("heaps of 0 or 1, so XOR 1 loses"));
    assert!(picture("sum --misere nim@2,2").says("a larger heap, so XOR 0 loses"));
    let explained = |games: &str| drawn(&Sandbox::with(&[]), &format!("explain --misere {games}"));
    assert!(explained("kayles@4 nim@1").contains("Here all play like heaps of 0 or 1."));
    assert!(explained("kayles@2 nim@1").contains("a larger heap"));
}

#[test]
fn a_long_caption_is_wrapped() {
    let sandbox = Sandbox::with(&[]);
    let run = Run::of(sandbox.command("annotate nim@4 -T svg --caption").arg("many words ".repeat(20)).env("PATH", ""));
    assert!(Picture::of(&run.ok()).size[0] < 400.0);
}

#[test]
fn each_overlay_has_the_mex_of_its_step() {
    let frame = drawn(&Sandbox::with(&[]), "annotate subtract:1,2@3 --steps --overlays -T tikz");
    let slides: Vec<_> = frame.split("\\only<").skip(1).collect();
    let workings =
        [r"g(0) = mex\{\} = 0", r"g(1) = mex\{0\} = 1", r"g(2) = mex\{0, 1\} = 2", r"g(3) = mex\{1, 2\} = 0"];
    assert_eq!(slides.len(), workings.len());
    for (slide, working) in slides.iter().zip(workings) {
        assert!(slide.contains(working) && slide.matches("mex").count() == 1, "{slide}");
    }
}

#[test]
fn annotated_dot_leaves_a_title_a_board_and_coloured_cells_alone() {
    let drawing = r#"digraph {
  label="Figure 1"; labelloc=t; fontsize=24
  a [shape=record, label="x|o|o"]; b [shape=record, label="<l>x|<r>o"]
  c [shape=plain, label=<<table><tr><td bgcolor="black"></td><td></td></tr></table>>]
  a -> b; b:l -> c
}
"#;
    let sandbox = Sandbox::with(&[("g.dot", drawing)]);
    let marked = drawn(&sandbox, "annotate g.dot");
    let line = |start: &str| marked.lines().find(|line| line.contains(&format!("*/ {start} ["))).expect(&marked);
    assert!(line("grundy_legend_text").contains("the second player wins") && !marked.contains("Figure 1\\E"));
    assert!(line("a").contains("{{x|o|o}|") && line("b").contains("{{<l>x|<r>o}|"), "{marked}");
    assert!(!line("c").contains("fillcolor"), "{marked}");
    sandbox.write("marked.dot", &marked);
    assert_eq!(drawn(&sandbox, "annotate marked.dot"), marked);
    assert_eq!(drawn(&sandbox, "annotate marked.dot --strip"), drawing);
    assert_eq!(drawn(&sandbox, "solve marked.dot"), drawn(&sandbox, "solve g.dot"));
    sandbox
        .write("spaced.dot", marked.replace("{rank=sink; grundy_legend_text}", "{ rank = sink grundy_legend_text; }"));
    assert_ne!(sandbox.text("spaced.dot"), marked);
    assert_eq!(drawn(&sandbox, "annotate spaced.dot --strip"), drawing);
}

#[test]
#[ignore = "needs Graphviz, pdflatex with Beamer, and Poppler"]
fn the_lecture_of_the_recipe_fits_its_slides() {
    let sandbox = Sandbox::with(&[]);
    for file in files_in("graphs") {
        sandbox.write(&format!("graphs/{}", file.file_name().unwrap().display()), std::fs::read(file).unwrap());
    }
    let page = std::fs::read_to_string(root().join("docs/recipes.md")).unwrap();
    let recipe = page.split_once("## Make a lecture").unwrap().1;
    for command in recipe.lines().filter_map(|line| line.strip_prefix("$ ")) {
        sandbox.shell(command).ok();
    }
    let lecture = recipe.split_once("```tex").unwrap().1.split_once("```").unwrap().0;
    for class in ["{beamer}", "[aspectratio=169]{beamer}"] {
        sandbox.write("lecture.tex", lecture.replace("{beamer}", class));
        let log = sandbox.shell("pdflatex -halt-on-error -interaction=nonstopmode lecture").ok();
        assert!(!log.contains("Overfull"), "{log}");
        // Ten topics have one slide each, and the river has five levels.
        let text = sandbox.shell("pdftotext lecture.pdf -").ok();
        assert_eq!(text.matches('\u{c}').count(), 15);
        assert!(text.contains("Take 2, 4 or 8") && !text.contains(".dot") && !text.contains("subtract"), "{text}");
    }
}
