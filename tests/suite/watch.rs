//! `annotate --watch`, as a process that runs while its input is edited.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::Duration;

use crate::support::Sandbox;
use crate::support::deadline::DEADLINE;

const WON: &str = "digraph { a -> b }\n";
const LOST: &str = "digraph { a -> b -> c }\n";

/// A running watch, which ends with the test.
struct Watch {
    process: Child,
    /// The lines of its standard error. They are read only as they are asked for, so a test can hold the process up.
    lines: Receiver<String>,
}

impl Watch {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_grundy"));
        command.current_dir(sandbox.path("")).args(["annotate", "--watch", "--color=never"]).args(arguments.split(' '));
        let mut process = command.stdin(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let stream = BufReader::new(process.stderr.take().unwrap());
        let (sender, lines) = sync_channel(0);
        std::thread::spawn(move || stream.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { process, lines }
    }

    /// What it says, up to the first line that starts with `start`.
    #[track_caller]
    fn until(&self, start: &str) -> String {
        let mut said = String::new();
        loop {
            let line = self.lines.recv_timeout(DEADLINE).unwrap_or_else(|_| panic!("no {start:?} after {said:?}"));
            said += &format!("{line}\n");
            if line.starts_with(start) {
                return said;
            }
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Saves as many editors do: into a new file, which then takes the old one's name.
fn replace(sandbox: &Sandbox, name: &str, text: &str) {
    sandbox.write("new.tmp", text);
    std::fs::rename(sandbox.path("new.tmp"), sandbox.path(name)).unwrap();
}

/// What one run without `--watch` makes of `text`.
fn annotated(text: &str) -> String {
    Sandbox::with(&[("g.dot", text)]).run("annotate g.dot").ok()
}

#[test]
fn every_save_is_drawn_and_a_new_winner_is_told() {
    let sandbox = Sandbox::with(&[("g.dot", WON)]);
    let watch = Watch::start(&sandbox, "g.dot -o out.dot");
    assert!(!watch.until("drew").contains("winner"));
    assert_eq!(sandbox.text("out.dot"), annotated(WON));

    sandbox.write("g.dot", LOST);
    assert!(watch.until("drew").contains("the winner changed: now the second player wins"));
    assert_eq!(sandbox.text("out.dot"), annotated(LOST));

    for (text, changes_winner) in [("digraph { a -> b -> d }", false), (WON, true), ("digraph { x -> y }", false)] {
        replace(&sandbox, "g.dot", text);
        assert_eq!(watch.until("drew").contains("winner"), changes_winner, "{text}");
        assert_eq!(sandbox.text("out.dot"), annotated(text));
    }
}

#[test]
fn a_broken_or_missing_file_leaves_the_last_good_picture() {
    let sandbox = Sandbox::with(&[("g.dot", "digraph { a ->")]);
    let watch = Watch::start(&sandbox, "g.dot -o out.dot");
    assert!(watch.until("left out.dot").contains("error"));
    replace(&sandbox, "g.dot", WON);
    watch.until("drew");
    for text in ["digraph { a -> b -> ", "", "digraph { a -> b -> a }"] {
        replace(&sandbox, "g.dot", text);
        assert!(watch.until("left out.dot").contains("error"));
        assert_eq!(sandbox.text("out.dot"), annotated(WON));
    }
    std::fs::remove_file(sandbox.path("g.dot")).unwrap();
    watch.until("left out.dot");
    // With two possible starts there is no winner, and the one before is remembered.
    replace(&sandbox, "g.dot", "digraph { a -> b; x -> c }");
    assert!(!watch.until("drew").contains("winner"));
    replace(&sandbox, "g.dot", LOST);
    assert!(watch.until("drew").contains("the winner changed"));
}

#[test]
fn a_new_score_is_told() {
    let tree = |score| format!("digraph {{ r -> {{a b}}; a [score=1]; b [score={score}] }}");
    let sandbox = Sandbox::with(&[("g.dot", &tree(0))]);
    let watch = Watch::start(&sandbox, "g.dot -o out.dot");
    watch.until("drew");
    replace(&sandbox, "g.dot", &tree(5));
    assert!(watch.until("drew").contains("the score changed from 1 to 5"));
}

#[test]
fn its_own_output_is_not_taken_for_a_save() {
    let sandbox = Sandbox::with(&[("g.dot", WON)]);
    let watch = Watch::start(&sandbox, "g.dot -o g.dot");
    // The second save is by an editor that has not reloaded the file.
    for (text, next) in [(WON, LOST), (LOST, LOST), (LOST, WON)] {
        watch.until("drew");
        assert_eq!(sandbox.text("g.dot"), annotated(text));
        // A loop would show as a further line. A slow machine can only make this miss one.
        assert_eq!(watch.lines.recv_timeout(Duration::from_millis(300)).ok(), None);
        replace(&sandbox, "g.dot", next);
    }
}

#[test]
fn a_save_during_a_drawing_is_kept() {
    // Each of these graphs gets a note between reading and writing. The notes fill the pipe, which holds the process up.
    let sandbox = Sandbox::with(&[("g.dot", &"digraph { a -> c; b -> c }\n".repeat(3000))]);
    let watch = Watch::start(&sandbox, "g.dot -o g.dot");
    watch.until("note");
    replace(&sandbox, "g.dot", LOST);
    assert!(watch.until("drew").contains("g.dot was saved meanwhile"));
    assert_eq!(sandbox.text("g.dot"), annotated(LOST));
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_into_another_folder() {
    let sandbox = Sandbox::with(&[("games/real.dot", WON)]);
    std::os::unix::fs::symlink("games/real.dot", sandbox.path("g.dot")).unwrap();
    let watch = Watch::start(&sandbox, "g.dot -o out.dot");
    watch.until("drew");
    replace(&sandbox, "games/real.dot", LOST);
    watch.until("drew");
    assert_eq!(sandbox.text("out.dot"), annotated(LOST));
}

#[test]
fn what_cannot_be_watched_is_refused() {
    let sandbox = Sandbox::with(&[("g.dot", WON)]);
    sandbox.run("annotate nim@3 --watch -o x.dot").fails_with("a file to watch");
    sandbox.run("annotate - --watch -o x.dot").fails_with("a file to watch");
    sandbox.run("annotate g.dot --watch -o -").fails_with("a file to write");
    sandbox.run("annotate g.dot --watch -o g.dot --blank").fails_with("would replace this input");
    sandbox.run("annotate g.dot -o g.dot.gz").ok();
    sandbox.run("annotate g.dot.gz --watch -o g.dot.gz").fails_with("packed");
}

#[test]
#[cfg(target_os = "linux")]
fn a_slow_save_in_place_is_waited_for() {
    use std::io::Write;

    let sandbox = Sandbox::with(&[("g.dot", WON)]);
    let watch = Watch::start(&sandbox, "g.dot -o g.dot");
    watch.until("drew");
    let mut file = std::fs::File::create(sandbox.path("g.dot")).unwrap();
    file.write_all(LOST.as_bytes()).unwrap();
    std::thread::sleep(Duration::from_millis(500));
    file.write_all(b"// the end\n").unwrap();
    drop(file);
    watch.until("drew");
    assert_eq!(sandbox.text("g.dot"), annotated(&format!("{LOST}// the end\n")));
}
