//! The HTML page. The tests that use it in a browser are in `tests/browser/`.

use crate::support::{Run, Sandbox, root};

#[test]
fn a_page_needs_nothing_from_outside() {
    let sandbox =
        Sandbox::with(&[("g.dot", "digraph { \"</script><img src=x>\" -> b; b [URL=\"https://example.com\"] }")]);
    let page = sandbox.run("annotate g.dot -T html").ok();
    assert_eq!(
        (page.matches("</script>").count(), page.matches("<img").count(), page.matches("example.com").count()),
        (2, 0, 0)
    );
}

#[test]
fn a_game_too_large_to_lay_out_still_has_a_page() {
    let sandbox = Sandbox::with(&[]);
    for command in ["annotate subtract:1,2@2000", "annotate subtract:1,2@2000 --depth 900", "sum wythoff@32,32 nim@2"] {
        let run = sandbox.run(&format!("{command} -T html"));
        assert!(run.err.contains("around the token") && run.err.contains("--force"), "{command}: {}", run.err);
        assert!(run.ok().contains(r#""hasLayout":false"#), "{command}");
    }
    sandbox.run("annotate subtract:1,2@2000 -T svg").fails_with("too large to lay out");
}

#[test]
fn what_no_page_can_hold_is_refused_at_any_size() {
    let sandbox = Sandbox::with(&[]);
    for command in ["annotate nim@1001", "annotate nim@1001 --depth 1", "annotate nim@1001 --force", "sum nim@1001 @2"]
    {
        sandbox.run(&format!("{command} -T html")).fails_with("a page holds");
    }
    sandbox.run("annotate subtract:1,2@2000 --blank -T html").fails_with("quiz");
    sandbox.run("annotate subtract:1,2@2000 --layout tree -T html").fails_with("cannot be a tree");
}

fn use_in(browser: &str) {
    let mut node = assert_cmd::Command::new("node");
    node.args(["--test", "--test-concurrency=1"]);
    let files = std::fs::read_dir(root().join("tests/browser")).unwrap().map(|entry| entry.unwrap().path());
    node.args(files.filter(|path| path.to_string_lossy().ends_with(".test.js")));
    let run = Run::of(node.current_dir(root()).env("GRUNDY", env!("CARGO_BIN_EXE_grundy")).env("BROWSER", browser));
    assert_eq!(run.status, 0, "{}{}", run.out, run.err);
}

#[test]
#[ignore = "needs Chromium, Graphviz, puppeteer-core and axe-core"]
fn the_page_works_in_chromium() {
    use_in("chromium");
}

#[test]
#[ignore = "needs Firefox, Graphviz, puppeteer-core and axe-core"]
fn the_page_works_in_firefox() {
    use_in("firefox");
}
