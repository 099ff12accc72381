//! Figures of scored games, and of games that name their players.

use grundy::write::diagram::DiagramFormat;
use grundy::{GameGraph, Source};

use crate::support::picture::Picture;
use crate::support::property::{Dice, for_all};
use crate::support::{Run, Sandbox, annotate, annotate_with, figure_options, moves, read, render};

const TREE: &str = "digraph {
  r [label=MAX, shape=triangle]; l [label=MIN, shape=invtriangle]; m [label=MIN, shape=invtriangle]
  node [shape=box]; a [label=7]; b [label=4]; c [label=-2]; d [label=11]
  r -> {l m}; l -> {a b}; m -> {c d}
}
";
/// Plays of one and of two moves meet at `m`, and the best line is the one that leaves the second player to move there.
const MEETING: &str = "digraph { r -> {a m}; a -> {m z}; m -> {p q}; p [score=3]; q [score=-1]; z [score=-4] }";
/// Ann wins only by moving twice, to a position that is won for the player to move.
const EXTRA_TURN: &str =
    "digraph { a [player=Ann]; b [player=Ann]; c [player=Bo]; d [player=Bo]; a -> {b d}; b -> c; d -> e }";

/// The output of `annotate` on a file with this text, on a machine that has no Graphviz.
fn drawn(text: &str, flags: &str) -> String {
    let sandbox = Sandbox::with(&[("g.dot", text)]);
    Run::of(sandbox.command(format!("annotate g.dot {flags}").trim()).env("PATH", "")).ok()
}

fn picture(text: &str, flags: &str) -> Picture {
    Picture::of(&drawn(text, &format!("-T svg {flags}")))
}

fn texts<'a>(picture: &'a Picture, node: &str) -> Vec<&'a str> {
    picture.nodes[node].texts.iter().map(|text| text.words.as_str()).collect()
}

#[test]
fn snapshots() {
    insta::assert_snapshot!("tree", drawn(TREE, ""));
    insta::assert_snapshot!("meeting", drawn(MEETING, "--flat"));
    insta::assert_snapshot!("extra_turn", drawn(EXTRA_TURN, ""));
}

#[test]
fn a_tree_shows_each_score_once_and_its_best_line() {
    let picture = picture(TREE, "");
    assert_eq!(
        ["r", "l", "m", "c"].map(|node| texts(&picture, node)),
        [vec!["MAX", "4"], vec!["MIN", "4"], vec!["MIN", "-2"], vec!["-2"]]
    );
    assert_eq!(picture.heavy_edges(), ["l->b", "r->l"]);
    assert!(picture.says("MIN to move") && picture.says("scores 4 for MAX"));
    assert!(picture.nodes.values().all(|node| !node.is_heavy()));
}

#[test]
fn no_figure_of_a_scored_game_speaks_of_winning() {
    for flags in ["", "--flat", "--style mono", "--style attributes", "--strategy", "--depth 1", "-T svg", "-T tikz"] {
        let figure = drawn(MEETING, flags);
        for word in ["Grundy", "grundy=", "outcome", "wins", "winning", "loses", "lost"] {
            assert!(!figure.contains(word), "{flags}: {word} in {figure}");
        }
    }
}

#[test]
fn where_either_player_can_move_both_scores_show() {
    let plain = picture(MEETING, "");
    assert_eq!([texts(&plain, "r"), texts(&plain, "m")], [["r", "-1"], ["m", "3 / -1"]]);
    assert_eq!(plain.heavy_edges(), ["m->q", "r->m"]);
    assert!(plain.says("a if the first player is to move, b if the second player is"));
    assert_eq!(picture(MEETING, "--layout tree").heavy_edges().len(), 2);
}

#[test]
fn an_exercise_gives_only_the_scores_of_the_ends() {
    let blank = picture(MEETING, "--blank");
    assert_eq!([texts(&blank, "m"), texts(&blank, "p")], [["m", "__ / __"], ["p", "3"]]);
    let dot = drawn(MEETING, "--blank");
    assert_eq!((dot.matches("grundy_score").count(), dot.matches("grundy_best").count()), (3, 0));
}

#[test]
fn only_the_last_step_has_the_best_line() {
    let sandbox = Sandbox::with(&[("g.dot", TREE)]);
    Run::of(sandbox.command("annotate g.dot --steps -o s.svg").env("PATH", "")).ok();
    let steps = [1, 2, 3].map(|step| Picture::of(&sandbox.text(&format!("s-{step}.svg"))));
    assert_eq!(steps.each_ref().map(|step| step.heavy_edges().len()), [0, 0, 2]);
    assert_eq!(steps.each_ref().map(|step| step.nodes.values().filter_map(|node| node.value()).count()), [0, 2, 3]);
}

#[test]
fn a_strategy_follows_whose_turn_it_is() {
    let edges = |text| {
        let mut titles: Vec<_> = picture(text, "--strategy").edges.into_iter().map(|(title, _)| title).collect();
        titles.sort();
        titles
    };
    assert_eq!(edges(TREE), ["l->a", "l->b", "r->l"]);
    assert_eq!(edges(MEETING), ["m->p", "m->q", "r->m"]);
    assert_eq!(edges(EXTRA_TURN), ["a->b", "b->c"]);
}

#[test]
fn a_move_that_keeps_the_turn_wins_by_reaching_a_won_position() {
    let picture = picture(EXTRA_TURN, "");
    assert_eq!(picture.heavy_edges(), ["a->b", "b->c", "d->e"]);
    assert_eq!(texts(&picture, "b"), ["b", "N", "Ann to move"]);
    assert!(picture.other_texts().any(|text| text.words.contains("Ann") && text.words.contains("wins")));
}

#[test]
fn an_authors_fills_stay_and_words_tell_the_player() {
    let text = "digraph { node [style=filled, fillcolor=wheat]; r -> a -> {p q}; p [score=1]; q [score=2] }";
    let picture = picture(text, "");
    assert_eq!(texts(&picture, "a"), ["a", "1", "second to move"]);
    assert!(picture.nodes.values().all(|node| node.pen == picture.nodes["r"].pen));
}

#[test]
fn the_name_of_a_player_stays_text() {
    let text = r#"digraph { node [player="<b>&|\N"]; a; b [shape=record]; h [label=<<i>h</i>>]; c [player=Bo]
        a -> b -> h -> c }"#;
    let game = read("g.dot", text).unwrap();
    let once = annotate(&game);
    for quoted in [r"\n<b>&amp;|\\N to move", r"\<b\>&amp;\|\\N to move", r"<br/>&lt;b&gt;&amp;|\\N to move"] {
        assert!(once.contains(quoted), "{quoted} is not in {once}");
    }
    let picture = Picture::of(&render(&game, DiagramFormat::Svg, None).unwrap());
    assert!(texts(&picture, "a").contains(&r"<b>&|\N to move"));
}

#[test]
fn a_diff_tells_the_old_scores() {
    let sandbox = Sandbox::with(&[("old.dot", TREE), ("new.dot", &TREE.replace("label=4", "label=9"))]);
    Run::of(sandbox.command("diff old.dot new.dot -o d.svg").env("PATH", ""));
    let picture = Picture::of(&sandbox.text("d.svg"));
    assert_eq!([texts(&picture, "r"), texts(&picture, "m")], [vec!["MAX", "7", "was 4"], vec!["MIN", "-2"]]);
    assert!(picture.says("The score changed."));
}

#[test]
fn a_sum_of_one_scored_game_has_the_best_line_from_its_token() {
    let sandbox = Sandbox::with(&[("g.dot", MEETING)]);
    let picture = Picture::of(&Run::of(sandbox.command("sum g.dot@a -T svg").env("PATH", "")).ok());
    assert_eq!(picture.heavy_edges(), ["a->z"]);
    assert!(picture.says("with the second player to move, best play scores -4"));
}

#[test]
fn marks_that_lost_their_tags_are_replaced() {
    let flat = drawn(TREE, "--flat").replace("label=4", "label=-9").replace("score=4,", "score=-9,");
    let again = picture(&flat, "");
    assert_eq!(texts(&again, "r"), ["MAX", "-2"]);
    assert_eq!(again.heavy_edges(), ["m->c", "r->m"]);
}

/// A scored game whose moves go from each position to later ones.
struct Scored {
    options: Vec<Vec<usize>>,
    scores: Vec<i64>,
    /// Whether MAX is to move, where a position names its player.
    named: Vec<Option<bool>>,
}

impl Scored {
    fn rolled(dice: &mut Dice) -> Self {
        let count = 3 + dice.below(7);
        let mut options = vec![Vec::new(); count];
        for to in 1..count {
            let parent = dice.below(to);
            for from in (0..to).filter(|&from| from == parent || dice.one_in(5)) {
                options[from].push(to);
            }
        }
        let has_names = dice.one_in(2);
        let named = (0..count).map(|at| (has_names && (at == 0 || dice.one_in(2))).then(|| dice.one_in(2))).collect();
        Self { options, scores: (0..count).map(|_| dice.below(9) as i64 - 4).collect(), named }
    }

    fn dot(&self) -> String {
        let mut text = "digraph {\n".to_owned();
        for (at, options) in self.options.iter().enumerate() {
            text += &format!("p{at}\n");
            if options.is_empty() {
                text += &format!("p{at} [score={}]\n", self.scores[at]);
            } else if let Some(is_max) = self.named[at] {
                text += &format!("p{at} [player={}]\n", if is_max { "MAX" } else { "MIN" });
            }
            text.extend(options.iter().map(|to| format!("p{at} -> p{to}\n")));
        }
        text + "}\n"
    }

    /// Minimax by its definition.
    fn score(&self, at: usize, is_max: bool) -> i64 {
        let is_max = self.named[at].unwrap_or(is_max);
        let scores = self.options[at].iter().map(|&to| self.score(to, !is_max));
        if is_max { scores.max() } else { scores.min() }.unwrap_or(self.scores[at])
    }
}

/// The moves, and the score and the player of each position.
fn meaning(graph: &GameGraph) -> impl PartialEq + std::fmt::Debug + use<> {
    let mut positions: Vec<_> =
        graph.positions().map(|at| (graph.name(at).to_owned(), graph.end_score(at), graph.player(at))).collect();
    positions.sort();
    (moves(graph), positions)
}

#[test]
fn random_games_are_drawn_with_their_minimax_and_read_back() {
    let mut drawn_count = 0;
    for_all(150, Dice::with_rolls(120), |mut dice| {
        let scored = Scored::rolled(&mut dice);
        let text = scored.dot();
        // A file whose ends all have one score is asked about.
        let Ok(game) = read("g.dot", &*text) else { return };
        drawn_count += 1;

        // Every position of the heavy line shows the score of the start, for the player who is to move there.
        let picture = Picture::of(&render(&game, DiagramFormat::Svg, None).unwrap());
        let best = scored.score(0, true);
        let mut at = 0;
        let mut is_max = true;
        loop {
            is_max = scored.named[at].unwrap_or(is_max);
            let shown: Vec<_> = picture.nodes[&format!("p{at}")].value().unwrap().words.split(" / ").collect();
            assert_eq!(shown[if is_max { 0 } else { shown.len() - 1 }], best.to_string(), "p{at} of {text}");
            let is_heavy = |to: &&usize| picture.heavy_edges().contains(&&*format!("p{at}->p{to}"));
            let Some(&to) = scored.options[at].iter().find(is_heavy) else { break };
            at = to;
            is_max = !is_max;
        }
        assert!(scored.options[at].is_empty() && scored.scores[at] == best, "{text}");

        let once = annotate(&game);
        assert_eq!(annotate(&read("g.dot", &*once).unwrap()), once);
        let mut stripped = Vec::new();
        let source = Source::from_bytes("g.dot", once, &Default::default()).unwrap();
        grundy::write::diagram::strip(&source, &mut stripped).unwrap();
        assert_eq!(stripped, text.as_bytes());

        let flat = annotate_with(&game, &figure_options(|options| options.flat = true));
        let undrawn = annotate(&game.graph().clone().into()).into_bytes();
        for dot in [flat, undrawn] {
            assert_eq!(meaning(read("g.dot", dot).unwrap().graph()), meaning(game.graph()), "{text}");
        }
    });
    assert!(drawn_count > 75, "{drawn_count}");
}
