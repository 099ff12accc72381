//! `grundy play`, through a pipe.

use proptest::collection::vec;

use crate::support::Sandbox;
use crate::support::property::for_all;

fn play(typed: &str, arguments: &str) -> String {
    Sandbox::with(&[]).pipe(typed, &format!("play {arguments}")).ok()
}

#[test]
fn the_computer_wins_whenever_it_can() {
    for game in [
        "nim@1 @2 @3",
        "nim@1 @1 @1 --misere",
        "chomp@3x3 --second",
        "octal:0.77@9 --second --misere",
        "wythoff@3,5 subtract:2,4,8@6",
    ] {
        for_all(4, vec(1..7u8, 400), |numbers| {
            let typed: String = numbers.iter().map(|number| format!("{number}\n")).collect();
            let said = play(&typed, game);
            assert!(said.ends_with("I win.\n"), "{game}: {said}");
        });
    }
}

#[test]
fn a_move_is_typed_by_number_name_or_target() {
    for typed in ["2", "take 2", "TAKE 2", "to 5", "7 -> 5"] {
        assert!(play(typed, "nim@7").contains("You play 7 -> 5 (take 2)."), "{typed}");
    }
    assert!(play("take 999999999999", "nim@1000000000000").contains("-> 1 (take 999999999999)"));
    let in_sum = play("take 1\n2: take 1\n", "nim@2 @3");
    assert!(in_sum.contains("That could be 1) in #1") && in_sum.contains("You play in #2: 3 -> 2"), "{in_sum}");
}

#[test]
fn mistypes_hints_undo_and_winning() {
    let said = play("undo\nfoo\n1\nundo\nhint\ntake 3\n", "nim@3");
    assert!(said.contains("no move to take back") && said.contains("`foo` is not a move"), "{said}");
    let said = play("1\nundo\nhint\nto 2\n2: take 1\n1\n", "nim@2 @3");
    assert!(said.contains("You can win: play in #2: 3 -> 2") && said.ends_with("You win!\n"), "{said}");
    assert!(play("quit\n", "nim@3").ends_with("Game abandoned.\n"));
}

#[test]
fn a_lost_computer_resists_longest() {
    let sandbox = Sandbox::with(&[("g.txt", "s quick\ns slow\nquick end\nslow a\na b\nb end\n")]);
    assert!(sandbox.run("play g.txt --second").ok().contains("I play s -> slow."));
}
