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

fn use_in(browser: &str) {
    let mut node = assert_cmd::Command::new("node");
    node.args(["--test", "--test-concurrency=1"]);
    node.args(["using", "sums", "players"].map(|name| format!("tests/browser/{name}.test.js")));
    let run = Run::of(node.current_dir(root()).env("GRUNDY", env!("CARGO_BIN_EXE_grundy")).env("BROWSER", browser));
    assert_eq!(run.status, 0, "{}{}", run.out, run.err);
}

#[test]
#[ignore = "needs Chromium, Graphviz and puppeteer-core"]
fn the_page_works_in_chromium() {
    use_in("chromium");
}

#[test]
#[ignore = "needs Firefox, Graphviz and puppeteer-core"]
fn the_page_works_in_firefox() {
    use_in("firefox");
}
