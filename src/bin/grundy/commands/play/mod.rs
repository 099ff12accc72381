//! `grundy play`: the dialogue on the terminal. The library keeps the match and chooses the replies.

mod prompt;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, Write};

use grundy::base::text::printable;
use grundy::jobs::GameName;
use grundy::{Match, Outcome, Player, Result};
use prompt::Prompt;

use crate::args::GameArgs;
use crate::ui::{Ui, refusal};

const HELP: &str =
    "Type a move's number, its name or its target (`to 4` for a target that is a number), or hint, undo or quit.";

/// Play a game or a sum against a perfect opponent
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy play nim@3 nim@4 nim@5
  grundy play game.dot --second
  grundy play tree.dot --play scored
  grundy play chomp@3x4
  grundy play cram@4x5

A move is typed as its number in the list, its name, or the name or label of its target. In a sum, `2: take 3` moves in
component 2. The other commands are hint, undo and quit.")]
pub struct Args {
    /// One game, or several for their sum
    #[arg(required = true, value_name = "GAME")]
    games: Vec<OsString>,
    /// Let the computer move first
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    rules: GameArgs,
}

pub fn run(args: &Args, ui: &Ui) -> Result<()> {
    let names = GameName::parse_all(&args.games)?;
    if names.iter().any(GameName::reads_standard_input) {
        return Err(refusal("standard input is needed for the moves", "save the game in a file"));
    }
    let loader = args.rules.loader(&[], ui);
    let (sum, _) = loader.sum(&names)?;
    let game = Match::new(sum, loader.solve)?.computer_begins(args.second);
    ui.phases().hide();
    Dialogue { game, prompt: Prompt::new()?, out: io::stdout() }.run()
}

/// A match on the terminal.
struct Dialogue {
    game: Match,
    prompt: Prompt,
    out: io::Stdout,
}

/// How a turn ended.
enum Turn {
    /// A move was made or taken back, and play goes on.
    Done,
    Over,
}

impl Dialogue {
    fn run(mut self) -> Result<()> {
        writeln!(self.out, "{}\n{HELP}", self.rules())?;
        loop {
            let turn = if self.game.is_players_turn() { self.users_turn()? } else { self.computers_turn()? };
            if let Turn::Over = turn {
                return Ok(());
            }
        }
    }

    /// How the game is won, and which side the user has.
    fn rules(&self) -> String {
        let result = if self.game.is_misere() { "wins" } else { "loses" };
        let exception = if self.game.has_marked_results() { ", unless the ending is marked otherwise" } else { "" };
        let rule = format!("The player who cannot move {result}{exception}.");
        let Some((graph, side)) = self.game.graph_with_players().zip(self.game.side()) else { return rule };
        let name = graph.shown_player(side);
        match side {
            _ if !graph.is_scored() => format!("{rule} You are {name}."),
            Player::First => format!("You are {name}, and want a high score."),
            Player::Second => format!("You are {name}, and want a low score."),
        }
    }

    /// Makes the computer's moves, until the user is to move.
    fn computers_turn(&mut self) -> Result<Turn> {
        let mut visited = BTreeSet::new();
        while let Some(step) = self.game.reply()? {
            writeln!(self.out, "I play {}.", self.game.sum().name_move(&step))?;
            if self.game.is_players_turn() {
                return Ok(Turn::Done);
            } else if !visited.insert(step.to) {
                writeln!(self.out, "I can keep the turn for ever. It is a draw.")?;
                return Ok(Turn::Over);
            }
            self.tell_of_extra_turn("I move again.")?;
        }
        // The user has not yet seen the position that the last move reached.
        if self.game.has_marked_results() || self.game.side().is_some() {
            write!(self.out, "\n{}", self.game.menu())?;
        }
        self.announce()
    }

    /// Says `words`, unless the game is over.
    fn tell_of_extra_turn(&mut self, words: &str) -> Result<()> {
        if !self.game.menu().is_empty() {
            writeln!(self.out, "{words}")?;
        }
        Ok(())
    }

    /// Shows the moves, and then reads lines and answers them, until one ends the turn.
    fn users_turn(&mut self) -> Result<Turn> {
        let menu = self.game.menu();
        write!(self.out, "\n{menu}")?;
        if menu.is_empty() {
            return self.announce();
        }
        let completions: BTreeSet<&str> = menu.words().chain(["hint", "undo", "quit"]).collect();
        while let Some(line) = self.prompt.ask(completions.iter().map(|&word| word.to_owned()).collect())? {
            let reply = match line.trim() {
                "quit" | "exit" => break,
                "" | "help" | "?" => HELP.to_owned(),
                "hint" => self.hint()?,
                "undo" if self.game.undo() => return Ok(Turn::Done),
                "undo" => "There is no move to take back.".to_owned(),
                typed => match menu.find(typed) {
                    Ok(step) => {
                        writeln!(self.out, "You play {}.", self.game.sum().name_move(&step))?;
                        self.game.play(&step)?;
                        if self.game.is_players_turn() {
                            self.tell_of_extra_turn("You move again.")?;
                        }
                        return Ok(Turn::Done);
                    }
                    Err(complaint) => complaint,
                },
            };
            writeln!(self.out, "{}", printable(&reply))?;
        }
        writeln!(self.out, "Game abandoned.")?;
        Ok(Turn::Over)
    }

    /// In a scored game, the score that best play reaches, as in `4 for MAX`.
    fn score(&self) -> Option<String> {
        Some(format!("{} for {}", self.game.score()?, self.game.graph_with_players()?.shown_player(Player::First)))
    }

    /// Tells the result of a game that is over.
    fn announce(&mut self) -> Result<Turn> {
        if let Some(score) = self.score() {
            writeln!(self.out, "The game is over, with a score of {score}.")?;
            return Ok(Turn::Over);
        }
        let is_users_turn = self.game.is_players_turn();
        let result = match (self.game.outcome()?, is_users_turn) {
            (Outcome::N, true) | (Outcome::P, false) => "You win!",
            (Outcome::P, true) | (Outcome::N, false) => "I win.",
            _ => "It is a draw.",
        };
        writeln!(self.out, "{} no move. {result}", if is_users_turn { "You have" } else { "I have" })?;
        Ok(Turn::Over)
    }

    fn hint(&self) -> Result<String> {
        let (outcome, step) = self.game.hint()?;
        let step = step.map(|step| self.game.sum().name_move(&step)).unwrap_or_default();
        if let Some(score) = self.score() {
            return Ok(format!("Best play scores {score}: play {step}."));
        }
        Ok(match outcome {
            Outcome::N => format!("You can win: play {step}."),
            Outcome::P => format!("Every move loses against best play. To hold out, play {step}."),
            _ => format!("You cannot force a win, but you keep the draw if you play {step}."),
        })
    }
}
