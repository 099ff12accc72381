//! Solves a game from its rules, adds it to a Nim heap, and prints the winning moves: `cargo run --example coins`.
//!
//! Coins lie in a row. A move takes one coin, or two neighbours that show the same side, from the left end or the right.

use grundy::{DEFAULT_MAX_POSITIONS, GameGraph, Rule, SolveOptions, Sum, Token};

fn options(row: &str) -> Vec<&str> {
    let coins = row.as_bytes();
    let count = row.len();
    let mut rows = Vec::new();
    if count >= 1 {
        rows.extend([&row[1..], &row[..count - 1]]);
    }
    if count >= 2 {
        rows.extend((coins[0] == coins[1]).then(|| &row[2..]));
        rows.extend((coins[count - 1] == coins[count - 2]).then(|| &row[..count - 2]));
    }
    rows
}

fn main() -> grundy::Result<()> {
    let graph = GameGraph::from_rules("HHTHTTH", |row| options(row), DEFAULT_MAX_POSITIONS)?;
    let solution = graph.solve()?;
    let start = graph.require_start()?;
    println!("{} positions; {} has value {}", graph.position_count(), graph.name(start), solution.value(start));

    let heap = Token::from_rule(&"nim".parse::<Rule>()?, "3", &SolveOptions::new())?;
    let sum = Sum::new([Token::new("coins", &solution, start), heap]);
    let answer = sum.solve()?;
    println!("Beside a Nim heap of 3, {}.", answer.outcome.verdict());
    for step in &answer.winning_moves {
        println!("  {}", sum.name_move(step));
    }
    Ok(())
}
