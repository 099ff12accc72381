//! Mermaid's flowcharts and state diagrams, read and written.

use grundy::ReadOptions;
use grundy::base::error::ErrorKind;
use grundy::read::game::Direction;

use crate::support::{Sandbox, assert_messages, assert_readings, notes, read, read_with, run, sketch};

#[test]
fn flowcharts_in_every_spelling() {
    let game = "a>b b>c";
    let cases = [
        ("graph TD\na-->b\nb-->c\n", game),
        ("graph TD;a-->b;b-->c;", game),
        ("graph\n  a --> b --> c", game),
        ("flowchart LR\r\n  a ==> b -.-> c\r\n", game),
        ("flowchart LR\n  a ----> b ===> c", game),
        ("flowchart LR\n  a -- take 1 --> b -. take 2 .-> c", game),
        ("flowchart LR\n  a == one ==> b -->|two| c", game),
        ("flowchart LR\n  a --o b --x c", game),
        ("flowchart LR\n  a([x]) --> b{{y}} --> c>z]", game),
        ("flowchart LR\n  a[/x\\] --> b[(y)] --> c(((z)))", game),
        ("flowchart LR\n  a[\"x --> y\"] --> b[\"]\"] --> c", game),
        ("flowchart LR\n  a@{ shape: circle, label: \"x }\" } --> b\n  b e1@--> c\n  e1@{ animate: true }", game),
        ("---\ntitle: x --> y\n---\n%%{init: {'theme': 'dark'}}%%\nflowchart TB\n%% d --> e\na --> b --> c", game),
        ("flowchart TB\nsubgraph one [First]\ndirection LR\na --> b\nend\nb --> c\nstyle one fill:#f00", game),
        ("flowchart TB\na:::hot --> b --> c\nclassDef hot fill:#f00;\nclass b,c hot\nlinkStyle 0 stroke:red", game),
        ("flowchart TB\naccTitle: x --> y\na --> b --> c\nclick a \"https://example.org\" \"tip\"", game),
        ("flowchart TB\na --> b --> c\na ~~~ c", game),
        ("flowchart TB\na --> b --> c\nsubgraph Legend\nx --> y\nend", game),
        ("flowchart TB\na & b --> c & d", "a>c a>d b>c b>d"),
        ("flowchart TB\nheap-2 --> heap-1\nz", "heap-2>heap-1 z"),
        ("flowchart TB\n开始 --> 结束", "开始>结束"),
        ("flowchart TB\nending --> styles --> classy", "ending>styles styles>classy"),
    ];
    assert_readings("input", &ReadOptions::default(), &cases);
}

#[test]
fn state_diagrams_in_every_spelling() {
    let game = "a>b b>c";
    let cases = [
        ("stateDiagram\n[*] --> a\na --> b : take 1\nb --> c\nc --> [*]", game),
        ("stateDiagram-v2\ndirection LR\nstate \"x --> y\" as a\nb : two\na-->b\nb-->c", game),
        ("stateDiagram-v2\na --> b\nnote right of a\n  x --> y\nend note\nnote left of b : z\nb --> c", game),
        ("stateDiagram-v2\nstate Opening {\n  a --> b\n}\nstate b <<choice>>\nb --> c:::hot", game),
    ];
    assert_readings("input", &ReadOptions::default(), &cases);
    let game = read("input", "stateDiagram-v2\na --> b\n[*] --> b\nb --> c").unwrap();
    assert_eq!(game.graph().start(), game.graph().find("b").ok());
}

#[test]
fn texts_become_labels() {
    let text = "flowchart TD\nA[\"x #quot;y#quot;<br/>#9829; &lt;\"] -->|\"take 1\"| B[\"`**bold**`\"] -- two --> C";
    let game = read("input", text).unwrap();
    let graph = game.graph();
    assert_eq!(graph.positions().map(|at| graph.label(at)).collect::<Vec<_>>(), ["x \"y\"\n♥ <", "bold", "C"]);
    let moves: Vec<_> = graph.positions().flat_map(|at| graph.labelled_options(at)).map(|(_, label)| label).collect();
    assert_eq!(moves, [Some("take 1"), Some("two")]);
}

#[test]
fn what_is_no_game_gets_its_line_and_cause() {
    let deep = format!("flowchart TD\n{}", "subgraph s\n".repeat(1001));
    let cases = [
        ("flowchart TD\na --- b", "--direction"),
        ("flowchart TD\na <--> b --- c", "--direction"),
        ("flowchart TD\na -> b", ":2:3: expected a link"),
        ("flowchart TD\na[x --> b", ":2:2: this text does not end"),
        ("flowchart TD\na -- x\nb --> c", ":2:3: `b` could be a node"),
        ("flowchart TD\na -- x\nb -- y --> c", ":2:3: this link is never finished"),
        ("flowchart TD\nsubgraph s\na --> b", "never closed"),
        ("flowchart TD\nsubgraph s\na\nend\nb --> s", ":5:3: this link ends at the group `s`"),
        ("stateDiagram-v2\na --> b\na --> [*] : take all", "could be a move"),
        ("stateDiagram-v2\nstate s {\na --> b\n--\nc --> d\n}", ":4:1: concurrent regions"),
        ("sequenceDiagram\nAlice->>Bob: hi", "`sequenceDiagram` is not read"),
        (&deep, "1000 levels"),
    ];
    assert_messages("input", &ReadOptions::default(), &cases);
    let group = (0..11_000).map(|number| number.to_string()).collect::<Vec<_>>().join(" & ");
    assert_eq!(read("input", format!("flowchart TD\n{group} --> {group}")).unwrap_err().kind(), ErrorKind::TooLarge);
    let both = ReadOptions::new().direction(Direction::Drawn);
    assert_readings("input", &both, &[("flowchart TD\na --- b <--> c", "a>b b>a b>c c>b")]);
}

#[test]
fn markdown_holds_a_graph_in_each_fence() {
    let text = "# Notes\n\nx --> y\n\n```mermaid\npie\n```\n\n> ~~~mermaid\n> graph TD\n> a --> b\n> ~~~\n\n\
                - item\n\n  ```mermaid\n  graph TD\n  c --> d\n  d -> e\n  ```\n";
    let pick = |number| read_with("notes.md", text, &ReadOptions::new().graph(number));
    let first = pick(1).unwrap();
    assert_eq!((sketch(first.graph()).as_str(), notes(&first).as_str()), ("a>b", ""));
    assert!(pick(2).unwrap_err().to_string().contains("notes.md:19:5: expected a link"));
    assert_messages("notes.md", &ReadOptions::default(), &[("# Notes\n\nSee below\n", "holds no flowchart")]);
}

#[test]
fn batch_passes_over_markdown_with_no_graph() {
    let sandbox = Sandbox::with(&[
        ("in/README.md", "# Games\n\nSome prose.\n"),
        ("in/notes.md", "```mermaid\ngraph TD\na --> b\n```\n"),
        ("in/chart.mmd", "graph TD\na --> b\n"),
        ("in/page.drawio", include_str!("../data/readings/packed.drawio")),
    ]);
    let table = sandbox.run("batch in --format csv").ok();
    let files: Vec<_> = table.lines().skip(1).map(|row| row.split(',').nth(1).unwrap()).collect();
    assert_eq!(files, ["in/chart.mmd", "in/notes.md", "in/page.drawio"]);
}

#[test]
fn an_export_with_values_shows_them_and_reads_back() {
    let text = run("export graphs/first.dot -T mermaid --values").ok();
    assert!(text.contains("3[\"3<br>g = 0\"]:::P") && text.contains("4 ==> 3") && text.contains("4 --> 2"), "{text}");
    for file in ["graphs/first.dot", "graphs/kayles.dot", "graphs/boards.dot", "graphs/tic-tac-toe.dot"] {
        let text = run(&format!("export {file} -T mermaid --values")).ok();
        let columns = "--format csv --columns name,label,grundy,outcome";
        let again = Sandbox::with(&[]).pipe(&text, &format!("solve - {columns}")).ok();
        assert_eq!(again, run(&format!("solve {file} {columns}")).ok(), "{file}");
    }
}
