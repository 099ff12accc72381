//! Runs the commands that the README and the docs show, and compares what they print.

use crate::support::{Sandbox, files_in, root, run};

/// Each `$ command` of each `console` block, with the lines below it.
fn examples(page: &str) -> Vec<(String, String)> {
    let mut examples: Vec<(String, String)> = Vec::new();
    for block in page.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap()) {
        for line in block.lines() {
            match line.strip_prefix("$ ") {
                Some(command) => examples.push((command.to_owned(), String::new())),
                None => examples.last_mut().unwrap().1 += &format!("{line}\n"),
            }
        }
    }
    examples
}

/// Commands that draw pictures run only when Graphviz may be assumed. In shown output, a line `...` stands for any lines.
fn run_pages(has_graphviz: bool) {
    let (mut count, mut wrong) = (0, String::new());
    for page in files_in("docs")
        .into_iter()
        .filter(|file| file.is_file())
        .chain([root().join("README.md")])
        .filter(|file| file.extension().is_some_and(|extension| extension == "md"))
    {
        let sandbox = Sandbox::with(&[]);
        files_in("graphs").iter().for_each(|file| {
            sandbox.write(&format!("graphs/{}", file.file_name().unwrap().display()), std::fs::read(file).unwrap())
        });
        for (command, expected) in examples(&std::fs::read_to_string(&page).unwrap().replace("\r\n", "\n")) {
            let draws = ["svg", "png", "pdf", "html"]
                .iter()
                .any(|kind| command.contains(&format!(".{kind}")) || command.contains(&format!("-T {kind}")));
            if (draws && !has_graphviz) || (command.contains("dot-parser") && cfg!(not(feature = "dot-parser"))) {
                continue;
            }
            let printed = sandbox.shell(&format!("exec 2>&1; {command}")).out;
            let (start, end) = expected
                .split_once("...\n")
                .filter(|(start, _)| start.is_empty() || start.ends_with('\n'))
                .unwrap_or((&expected, &expected));
            let is_as_shown = printed.starts_with(start)
                && printed.ends_with(end)
                && (start != end || start.is_empty() == printed.is_empty());
            if !is_as_shown {
                wrong += &format!("{}: $ {command}\n{printed}", page.display());
            }
            count += 1;
        }
    }
    assert!(wrong.is_empty() && count > 15, "{wrong}");
}

#[test]
#[cfg(unix)]
fn shown_commands_print_what_is_shown() {
    run_pages(false);
}

#[test]
#[ignore = "needs Graphviz"]
fn shown_pictures_are_made() {
    run_pages(true);
}

/// PowerShell drops an argument such as `@9`, so an example with one would silently solve another game.
#[test]
fn no_example_has_a_bare_position() {
    let help = ["--help", "man"].map(|arguments| run(arguments).ok());
    let files = [files_in("docs"), files_in("graphs"), vec![root().join("README.md")]].concat();
    let pages = files.iter().filter_map(|file| std::fs::read_to_string(file).ok());
    let bare = regex::Regex::new(r"@\S+ +@\w").unwrap();
    for page in pages.chain(help) {
        assert_eq!(page.lines().find(|line| bare.is_match(line)), None);
    }
}

#[test]
fn links_lead_somewhere() {
    for page in files_in("docs")
        .into_iter()
        .chain([root().join("README.md")])
        .filter(|file| file.extension().is_some_and(|extension| extension == "md"))
    {
        for link in std::fs::read_to_string(&page)
            .unwrap()
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap())
        {
            assert!(link.starts_with("https://") || page.with_file_name(link).exists(), "{}: {link}", page.display());
        }
    }
}
