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
fn a_move_far_down_the_list_is_played_and_can_be_typed() {
    let said = play("quit\n", "euclid@1,1000000 nim@500000 --second");
    assert!(said.contains("I play in #1: 1,1000000 -> 1,500001 (take 499999)."), "{said}");
    for (games, typed, played) in [
        ("euclid@3,1000000000000", "take 6", "-> 3,999999999994"),
        ("euclid@1000000000000,3", "999999999994,3", "(take 6)"),
        ("nim@3,1000000000000", "3,7", "(take 999999999993 from heap 2)"),
        ("kayles@1000000", "400000+599998", "(take 2)"),
        ("kayles@1000000", "1000000 -> 1+999997", "(take 2)"),
        ("chomp@1x200000 --max-positions 1000", "bite 1,150001", "-> 150000"),
        ("chomp@1x2000000 nim@1500000", "hint\nbite 1,1500002", "You play in #1: 2000000 -> 1500001"),
    ] {
        let said = play(typed, games);
        assert!(said.lines().any(|line| line.starts_with("You play") && line.contains(played)), "{games}: {said}");
    }
    let hub: String = (0..100_010).map(|leaf| format!("hub v{leaf}\n")).collect();
    assert!(Sandbox::with(&[("g.txt", &hub)]).pipe("v100009", "play g.txt").ok().contains("You play hub -> v100009"));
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
