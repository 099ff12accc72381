//! Sequences, sums and explanations as LaTeX and Markdown, and tables that are long or for misère play.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::support::{Run, Sandbox, run};

/// The cells of each table in some Markdown, row by row, as a Markdown parser finds them.
fn tables(markdown: &str) -> Vec<Vec<Vec<String>>> {
    let mut tables: Vec<Vec<Vec<String>>> = Vec::new();
    let mut cell = String::new();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Table(_)) => tables.push(Vec::new()),
            Event::Start(Tag::TableHead | Tag::TableRow) => tables.last_mut().unwrap().push(Vec::new()),
            Event::Start(Tag::TableCell) => cell.clear(),
            Event::Text(text) => cell += &text,
            Event::End(TagEnd::TableCell) => tables.last_mut().unwrap().last_mut().unwrap().push(cell.clone()),
            _ => {}
        }
    }
    tables
}

fn column(table: &[Vec<String>], index: usize) -> Vec<&str> {
    table[1..].iter().map(|row| row[index].as_str()).collect()
}

/// The row with this index, joined up over all the bands of a horizontal table.
fn unwrapped(markdown: &str, row: usize) -> Vec<String> {
    tables(markdown).iter().flat_map(|band| band[row][1..].to_vec()).collect()
}

#[test]
fn a_sequence_is_wrapped_in_whole_periods() {
    let text = run("sequence subtract:2,4,8 --format markdown").ok();
    assert!(text.starts_with("**Take 2, 4 or 8**\n"));
    let values = (0..=100).map(|heap| heap % 6 / 2);
    assert_eq!(unwrapped(&text, 0), Vec::from_iter((0..=100).map(|heap| heap.to_string())));
    assert_eq!(unwrapped(&text, 1), Vec::from_iter(values.clone().map(|value| if value == 0 { "P" } else { "N" })));
    assert_eq!(unwrapped(&text, 2), Vec::from_iter(values.map(|value| value.to_string())));
    let bands = tables(&text);
    assert!(bands.len() > 1 && bands.iter().all(|band| band[0][1].parse::<u32>().unwrap() % 6 == 0));
}

#[test]
fn misere_tables_for_people_have_no_normal_play_value() {
    assert!(run("solve nim@2 --misere").ok().starts_with("name  outcome\n2     N\n1     P\n0     N\n"));
    assert_eq!(tables(&run("solve nim@2 --misere --format markdown").ok())[0][0], ["name", "outcome"]);
    assert!(run("solve nim@2 --misere --format latex").ok().contains("  0 & N \\\\"));
    assert_eq!(run("solve nim@1,1 --misere --format grid --no-header").ok(), "N P\nP N\n");
    assert!(run("solve nim@2 --misere --format csv").ok().ends_with("1,1,P\n0,0,N\n"));
    assert!(run("solve nim@2 --misere --columns grundy,outcome").ok().contains("0       N"));
    let text = run("sequence nim --misere --up-to 3 --format markdown").ok();
    assert_eq!(tables(&text)[0][1..], [["outcome", "N", "P", "N", "N"], ["misère value", "1", "0", "2", "3"]]);
}

#[test]
fn a_sum_has_its_binary_table_and_one_after_each_winning_move() {
    let text = run("sum nim@7 nim@9 nim@12 nim@15 --format markdown").ok();
    let found = tables(&text);
    let expected = [[7, 9, 12, 15], [7, 4, 12, 15], [7, 9, 1, 15], [7, 9, 12, 2]];
    assert_eq!(found.len(), expected.len());
    for (table, heaps) in found.iter().zip(expected) {
        let total = heaps.iter().fold(0, |total, heap| total ^ heap);
        assert_eq!(column(table, 0)[..4], heaps.map(|heap| heap.to_string()));
        assert_eq!(column(table, 1), Vec::from_iter(heaps.iter().chain([&total]).map(|it| format!("{it:04b}"))));
    }
    assert_eq!(run("explain nim@7,9,12,15 --format markdown").ok(), text);
    assert_eq!(tables(&run("sum nim@7 nim@9 --value-only --format markdown").ok()).len(), 1);
    assert!(run("sum nim@1 nim@2 --show remoteness --format markdown").ok().ends_with("Remoteness: 3\n"));

    let mixed = tables(&run("sum nim@5 subtract:2,4,8@100 graphs/river.dot --format markdown").ok());
    assert_eq!(column(&mixed[0], 0), ["Nim", "Take 2, 4 or 8", "Game 3", ""]);
    assert_eq!(column(&mixed[1], 2), ["0", "2", "2", "0"]);
}

#[test]
fn misere_nim_is_explained_by_heaps_of_one() {
    for command in ["explain", "sum", "explain --format latex", "sum --format markdown"] {
        for (games, winner) in [("nim@1 @1 @9", "first"), ("nim@1,1,1", "second"), ("nim@2,2", "second")] {
            let text = run(&format!("{command} --misere {games}")).ok();
            assert!(text.contains("heaps of one") && text.contains(&format!("the {winner} player wins")), "{text}");
            assert!(!text.contains("tame") && !text.contains("fickle"), "{text}");
        }
    }
    let found = tables(&run("explain --misere nim@1,1,9 --format markdown").ok());
    assert_eq!(column(&found[1], 0), ["1", "1", "1", "XOR"]);
}

#[test]
fn the_extension_picks_the_format() {
    let sandbox = Sandbox::with(&[("g.md", "a b\n")]);
    for command in ["sequence nim", "explain nim@3"] {
        for (file, format) in [("x.tex", "latex"), ("x.md", "markdown")] {
            sandbox.run(&format!("{command} -o {file}")).ok();
            assert_eq!(sandbox.text(file), sandbox.run(&format!("{command} --format {format}")).ok());
        }
        assert!(sandbox.run(&format!("{command} --caption x")).err.contains("only LaTeX and Markdown"));
    }
    sandbox.run("explain nim@3 -o x.pdf").fails_with("cannot be written as .pdf");
    sandbox.run("explain g.md -o g.md").fails_with("would replace this input");
    sandbox.run("sum nim@3 nim@1 -o x.tex").ok();
    assert!(sandbox.text("x.tex").contains("tikzpicture"));
}

/// Games that between them have each kind of working.
fn with_games_of_every_kind() -> (Sandbox, [&'static str; 20]) {
    let sandbox = Sandbox::with(&[
        ("loop.dot", "digraph { 1 -> 2 -> 1; 2 -> 0; 3 -> {1 0}; 4 -> 4 }"),
        ("tree.dot", "digraph { 1 -> {2 3}; 2 -> {4 5}; 4 [score=3]; 5 [score=-1]; 3 [score=2] }"),
        ("ends.dot", "digraph { 1 -> {2 3}; 2 [terminal=win]; 3 [terminal=draw] }"),
        ("turns.dot", "digraph { 1 -> 2 -> 3 -> 4; 1 [player=1]; 2 [player=1]; 3 [player=2]; 4 [player=1] }"),
    ]);
    let games = [
        "nim@0",
        "nim@5",
        "nim@60",
        "nim@3 --misere",
        "nim@3,3",
        "nim@3,5,7",
        "nim@1,1 --misere",
        "nim@3,5,7 --misere",
        "nim@1,2,3,4,5,6,7,8,9,10,11,12,13",
        "subtract:1,2@5 nim@1 --misere",
        "subtract:1,2@4 nim@1 --misere",
        "kayles@4 @5 --misere",
        "kayles@1000 @9 --misere",
        "chomp@2x2",
        "loop.dot@1 --loopy",
        "loop.dot@4 @4 --loopy",
        "loop.dot@4 nim@1 --loopy",
        "tree.dot",
        "ends.dot",
        "turns.dot",
    ];
    (sandbox, games)
}

#[test]
fn a_chinese_document_has_no_english_left() {
    let (sandbox, games) = with_games_of_every_kind();
    let word = regex::Regex::new("[A-Za-z]{3,}").unwrap();
    let others = ["sequence subtract:2,4,8", "sequence nim --misere", "solve nim@3", "sum nim@1 @2 --show genus"];
    for command in games.map(|game| format!("explain {game}")).iter().map(String::as_str).chain(others) {
        let text = sandbox.run(&format!("{command} --format markdown --lang zh-Hans")).ok();
        let is_name = |word: &str| ["mex", "Kayles", "Chomp", "adf", "ade"].contains(&word);
        assert!(word.find_iter(&text).all(|found| is_name(found.as_str())), "{command}: {text}");
    }
    let latex = run("sum nim@1 nim@2 --format latex --lang zh-Hant").ok();
    assert!(latex.contains("先手必勝") && latex.contains("ctex"), "{latex}");
}

#[test]
fn captions_and_names_stay_text_in_markdown() {
    let odd = "1. *a* [b](c) <i> `d` $e$ | # \\";
    let links = serde_json::json!({ "links": [[odd, "- x\n```\n# y"], [odd, "z"]] }).to_string();
    let sandbox = Sandbox::with(&[("g.json", &links)]);
    for command in ["solve g.json", "sequence nim", "explain g.json", "sum g.json nim@1"] {
        let text = Run::of(sandbox.command(&format!("{command} --format markdown --caption")).arg(odd)).ok();
        let mut shown = String::new();
        for event in Parser::new_ext(&text, Options::ENABLE_TABLES | Options::ENABLE_MATH) {
            match event {
                Event::Text(text) => shown += &text,
                Event::Start(Tag::Paragraph | Tag::Strong | Tag::Table(_) | Tag::TableHead | Tag::TableRow) => {}
                Event::Start(Tag::TableCell) | Event::End(_) | Event::SoftBreak => {}
                markup => panic!("{command} has {markup:?}: {text}"),
            }
        }
        assert!(shown.starts_with(odd), "{text}");
        assert!(command.contains("sequence") || shown[odd.len()..].contains(odd), "{text}");
    }
}

/// The text of the PDF that pdflatex makes of `body`. Nothing in it may run over an edge of the text.
#[track_caller]
fn typeset(sandbox: &Sandbox, class: &str, body: &str) -> String {
    sandbox.write("paper.tex", format!("\\documentclass{class}\\begin{{document}}\n{body}\n\\end{{document}}"));
    let run = sandbox.shell("pdflatex -halt-on-error -interaction=nonstopmode paper.tex");
    let faults: Vec<_> = run.out.lines().filter(|line| line.starts_with('!') || line.contains("Overfull")).collect();
    assert!(run.status == 0 && faults.is_empty(), "{faults:#?}");
    sandbox.shell("pdftotext -layout paper.pdf -").ok()
}

#[test]
#[ignore = "needs pdflatex with Beamer, and Poppler"]
fn the_documents_of_a_lecture_each_fit_on_one_slide() {
    let sandbox = Sandbox::with(&[]);
    let commands = [
        "sequence subtract:2,4,8",
        "sequence kayles --misere --up-to 20",
        "sum nim@7 nim@9 nim@12 nim@15",
        "explain nim@3,5,7 --misere",
        "explain nim@20",
        "explain chomp@2x3",
        "sum nim@3 subtract:2,4,8@100 kayles@7",
        "solve nim@20 --caption \\input{x}_$#%",
    ];
    let mut frames = String::new();
    for (index, command) in commands.iter().enumerate() {
        sandbox.write(&format!("{index}.tex"), sandbox.run(&format!("{command} --format latex")).ok());
        frames += &format!("\\begin{{frame}}{{Title}}\\input{{{index}}}\\end{{frame}}\n");
    }
    for class in ["{beamer}", "[aspectratio=169]{beamer}"] {
        let text = typeset(&sandbox, class, &frames);
        assert_eq!(text.matches('\u{c}').count(), commands.len());
        assert!(text.contains("\\input{x}") && text.contains("$#%"), "{text}");
    }
}

#[test]
#[ignore = "needs pdflatex and Poppler"]
fn every_kind_of_working_fits_an_article_with_no_package() {
    let (sandbox, games) = with_games_of_every_kind();
    let commands = games.map(|game| format!("explain {game}"));
    let commands = commands.iter().map(String::as_str).chain(["sequence nim --up-to 1200"]);
    let body: String = commands.map(|command| sandbox.run(&format!("{command} --format latex")).ok()).collect();
    let text = typeset(&sandbox, "{article}", &body);
    assert!(text.contains("1200") && !text.contains("[U+"), "{text}");
}

#[test]
#[ignore = "needs pdflatex with Beamer, and Poppler"]
fn a_long_table_loses_no_row_and_a_short_one_goes_into_a_box() {
    let chain = |length: usize| (1..length).map(|at| format!("p{at}q p{}q\n", at - 1)).collect::<String>();
    let name = regex::Regex::new(r"p\d+q").unwrap();
    for (length, class, body) in [
        (1500, "{article}", "\\input{t}"),
        (100, "[twocolumn]{article}", "\\input{t}"),
        (100, "{beamer}", "\\begin{frame}[allowframebreaks]{Title}\\input{t}\\end{frame}"),
        (30, "{article}", "\\begin{table}\\centering\\fbox{\\input{t}}\\caption{Values}\\end{table}"),
    ] {
        let sandbox = Sandbox::with(&[("g.txt", &chain(length))]);
        sandbox.run("solve g.txt -o t.tex").ok();
        let text = typeset(&sandbox, class, body);
        assert_eq!(name.find_iter(&text).count(), length, "{text}");
        assert_eq!(text.matches("outcome").count() == 1, length == 30);
    }
}
