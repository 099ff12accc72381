//! `grundy play`: the dialogue on the terminal. The library keeps the match and chooses the replies.

mod prompt;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, Write};

use grundy::base::text::printable;
use grundy::jobs::GameName;
use grundy::write::menu::MoveMenu;
use grundy::{Match, Outcome, Result};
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
    let game = Match::new(sum, loader.solve)?;
    ui.phases().hide();
    Dialogue { game, prompt: Prompt::new()?, out: io::stdout() }.run(args.second)
}

/// A match on the terminal.
struct Dialogue {
    game: Match,
    prompt: Prompt,
    out: io::Stdout,
}

/// How the user's turn ended.
enum Turn {
    Moved,
    TookBack,
    Quit,
}

impl Dialogue {
    fn run(mut self, mut computer_moves: bool) -> Result<()> {
        let result = if self.game.is_misere() { "wins" } else { "loses" };
        let exception = if self.game.has_marked_results() { ", unless the ending is marked otherwise" } else { "" };
        writeln!(self.out, "The player who cannot move {result}{exception}.\n{HELP}")?;
        loop {
            if computer_moves {
                let Some(step) = self.game.reply()? else {
                    // The user has not yet seen the position that their own move reached.
                    if self.game.has_marked_results() {
                        write!(self.out, "\n{}", self.game.menu())?;
                    }
                    return self.announce(false);
                };
                writeln!(self.out, "I play {}.", self.game.sum().name_move(&step))?;
            }
            let menu = self.game.menu();
            write!(self.out, "\n{menu}")?;
            if menu.is_empty() {
                return self.announce(true);
            }
            computer_moves = match self.users_turn(&menu)? {
                Turn::Moved => true,
                Turn::TookBack => false,
                Turn::Quit => return Ok(writeln!(self.out, "Game abandoned.")?),
            };
        }
    }

    /// Reads lines and answers them, until one ends the turn.
    fn users_turn(&mut self, menu: &MoveMenu) -> Result<Turn> {
        let completions: BTreeSet<&str> = menu.words().chain(["hint", "undo", "quit"]).collect();
        while let Some(line) = self.prompt.ask(completions.iter().map(|&word| word.to_owned()).collect())? {
            let reply = match line.trim() {
                "quit" | "exit" => break,
                "" | "help" | "?" => HELP.to_owned(),
                "hint" => self.hint()?,
                "undo" if self.game.undo() => return Ok(Turn::TookBack),
                "undo" => "There is no move to take back.".to_owned(),
                typed => match menu.find(typed) {
                    Ok(step) => {
                        writeln!(self.out, "You play {}.", self.game.sum().name_move(&step))?;
                        return self.game.play(&step).map(|()| Turn::Moved);
                    }
                    Err(complaint) => complaint,
                },
            };
            writeln!(self.out, "{}", printable(&reply))?;
        }
        Ok(Turn::Quit)
    }

    /// Tells the result of a game that is over.
    fn announce(&mut self, is_users_turn: bool) -> Result<()> {
        let result = match (self.game.outcome()?, is_users_turn) {
            (Outcome::N, true) | (Outcome::P, false) => "You win!",
            (Outcome::P, true) | (Outcome::N, false) => "I win.",
            _ => "It is a draw.",
        };
        Ok(writeln!(self.out, "{} no move. {result}", if is_users_turn { "You have" } else { "I have" })?)
    }

    fn hint(&self) -> Result<String> {
        let (outcome, step) = self.game.hint()?;
        let step = step.map(|step| self.game.sum().name_move(&step)).unwrap_or_default();
        Ok(match outcome {
            Outcome::N => format!("You can win: play {step}."),
            Outcome::P => format!("Every move loses against best play. To hold out, play {step}."),
            _ => format!("You cannot force a win, but you keep the draw if you play {step}."),
        })
    }
}
