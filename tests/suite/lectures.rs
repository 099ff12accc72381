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
fn no_english_of_ours_is_left_in_chinese() {
    let endings = "digraph { 1 -> {2 3 4}; 2 [terminal=win]; 3 [terminal=draw]; 4 [terminal=loss] }";
    let scores = "digraph { play=scored; 1 -> {2 3}; 2 -> 3 -> {4 5}; 4 [score=1]; 5 [score=2] }";
    let sandbox = Sandbox::with(&[("endings.dot", endings), ("scores.dot", scores), ("1", "2 1\n1 0\n")]);
    let has_word = |text: &str| text.split(|c: char| !c.is_ascii_lowercase()).any(|word| word.len() > 2);
    for figure in [
        "annotate endings.dot",
        "annotate scores.dot",
        "annotate nim@2,2 --all-moves --layout levels",
        "annotate wythoff@2,2 --all-moves --layout levels",
        "annotate nim@3 --layout levels --show remoteness,tame,misere_grundy",
        "sum subtract:1,2@100000000 nim@3",
    ] {
        let picture = Picture::of(&drawn(&sandbox, &format!("{figure} --lang zh-Hans -T svg")));
        let groups = picture.nodes.values().chain(picture.edges.iter().map(|edge| &edge.1)).chain(&picture.others);
        let english = groups.flat_map(|group| &group.texts).find(|text| has_word(&text.words));
        assert!(english.is_none(), "{figure}: {english:?}");
    }
    for document in
        ["solve scores.dot --columns name,player,score", "solve nim@2 --columns name,tame", "explain wythoff@2,2"]
    {
        let text = drawn(&sandbox, &format!("{document} --lang zh-Hant --format markdown"));
        assert!(!has_word(&text.replace("mex", "")), "{text}");
    }
    let plot = drawn(&sandbox, "sequence subtract:1,2 --lang zh-Hans --format svg");
    assert!(!plot.split('<').filter_map(|tag| tag.split_once('>')).any(|(_, text)| has_word(text)), "{plot}");
}

#[test]
fn the_legend_of_dot_is_short_in_any_language_and_explains_the_start_of_a_rule() {
    let sandbox = Sandbox::with(&[]);
    let [english, chinese] =
        ["en", "zh-Hans"].map(|it| drawn(&sandbox, &format!("annotate subtract:1,2@5 --lang {it}")));
    assert!(english.contains("peripheries=2") && english.contains("double outline: start"), "{english}");
    let lines = |dot: &str| dot.lines().rfind(|line| line.contains("graph [label")).unwrap().matches("\\n").count();
    assert!(lines(&chinese) + 1 >= lines(&english), "{chinese}");
}

#[test]
#[ignore = "needs pdflatex"]
fn a_sequence_keeps_to_its_width_in_any_usual_type() {
    let sandbox = Sandbox::with(&[]);
    for (width, play) in [("8cm", ""), ("17cm", ""), ("12cm", " --misere")] {
        sandbox.run(&format!("sequence subtract:2,4,8 --up-to 120 --width {width} -o table.tex{play}")).ok();
        let body = r"\begin{document}\input{table}\end{document}";
        sandbox.write("paper.tex", format!(r"\documentclass[12pt]{{article}}\textwidth={width} {body}"));
        let log = sandbox.shell("pdflatex -halt-on-error -interaction=nonstopmode paper").ok();
        assert!(!log.contains("Overfull"), "{log}");
    }
}

#[test]
fn a_sequence_is_wrapped_or_shrunk_to_a_width() {
    let sandbox = Sandbox::with(&[]);
    let bands = |width: &str| {
        drawn(&sandbox, &format!("sequence nim --up-to 59 --format markdown{width}")).matches("| heap").count()
    };
    assert_eq!([" --width 7cm", "", " --width 17cm"].map(bands), [8, 4, 3]);
    let plot = drawn(&sandbox, "sequence nim --format svg --width 410px --caption <Nim>");
    assert!(plot.contains(r#"width="410" height="300""#) && plot.contains(">&lt;Nim&gt;<"), "{plot}");
    sandbox.run("sequence nim --width 7cm").fails_with("--width is for LaTeX");
}

#[test]
fn all_latex_tells_when_pdflatex_lacks_its_script() {
    let sandbox = Sandbox::with(&[("g.txt", "начало конец\n"), ("plain.txt", "été α₁\n")]);
    for command in ["solve FILE --format latex", "explain FILE --format latex", "sum FILE nim@2 --format latex"] {
        assert!(
            sandbox.run(&command.replace("FILE", "g.txt")).err.contains("pdfLaTeX shows only as codes"),
            "{command}"
        );
        assert_eq!(sandbox.run(&command.replace("FILE", "plain.txt")).err, "");
    }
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
    sandbox.write("g.dot", r#"digraph { label="$G_1$"; subgraph cluster { label="\G $H_2$"; a -> b } }"#);
    let titles = drawn(&sandbox, "annotate g.dot -T tikz --tex-labels");
    assert!(titles.contains("{$G_1$}") && titles.contains("{cluster $H_2$}"), "{titles}");
    assert!(!drawn(&sandbox, "annotate g.dot -T tikz").contains("{$"));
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
  a -> b; b:s -> c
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
