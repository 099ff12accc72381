//! A game against a perfect opponent.

mod menu;
mod prompt;

use std::ffi::OsString;
use std::io::{self, Write};

use grundy::{Error, ErrorKind, Outcome, Reporter, Result, SolveOptions, Sum, SumMove, printable};
use menu::Menu;
use prompt::Prompt;

use crate::args::GameArgs;
use crate::games::{Loader, Origin, Spec};
use crate::ui::Ui;

const HELP: &str =
    "Type a move's number, its name or its target (`to 4` for a target that is a number), or hint, undo or quit.";

/// Play a game or a sum against a perfect opponent
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy play nim@3 @4 @5
  grundy play game.dot --second
  grundy play chomp@3x4

A move is typed as its number in the list, its name or its target. In a sum, `2: take 3` moves in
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
    let specs = Spec::parse_all(&args.games)?;
    if specs.iter().any(|spec| matches!(spec.origin, Origin::StandardInput)) {
        return Err(
            Error::new(ErrorKind::Input, "standard input is needed for the moves").with_help("save the game in a file")
        );
    }
    let sum = Loader::new(&args.rules, ui).sum(&specs, &[])?;
    let options = args.rules.solve_options(&[], Reporter::default());
    // A sum that is too large to decide is refused now, not in the middle of the game.
    sum.solve_with(&options)?;
    ui.phases().hide();
    Match { sum, options, history: Vec::new(), out: io::stdout() }.play(args.second)
}

struct Match {
    sum: Sum,
    options: SolveOptions,
    /// The sum before each of the user's moves.
    history: Vec<Sum>,
    out: io::Stdout,
}

impl Match {
    fn play(mut self, mut computer_moves: bool) -> Result<()> {
        let mut prompt = Prompt::new()?;
        writeln!(
            self.out,
            "The player who cannot move {}.\n{HELP}",
            if self.options.misere { "wins" } else { "loses" }
        )?;
        loop {
            if computer_moves {
                let Some(step) = self.sum.best_move(&self.options)? else {
                    return self.announce("I have", !self.options.misere);
                };
                self.make("I play", &step)?;
            }
            let menu = Menu::new(&self.sum);
            write!(self.out, "\n{menu}")?;
            if menu.is_empty() {
                return self.announce("You have", self.options.misere);
            }
            computer_moves = loop {
                let Some(line) = prompt.ask(menu.completions())? else {
                    return Ok(writeln!(self.out, "Game abandoned.")?);
                };
                let reply = match line.trim() {
                    "quit" | "exit" => return Ok(writeln!(self.out, "Game abandoned.")?),
                    "" | "help" | "?" => HELP.to_owned(),
                    "hint" => self.hint()?,
                    "undo" => match self.history.pop() {
                        Some(earlier) => {
                            self.sum = earlier;
                            break false;
                        }
                        None => "There is no move to take back.".to_owned(),
                    },
                    typed => match menu.find(typed) {
                        Ok(step) => {
                            self.history.push(self.sum.clone());
                            self.make("You play", &step)?;
                            break true;
                        }
                        Err(complaint) => complaint,
                    },
                };
                writeln!(self.out, "{}", printable(&reply))?;
            };
        }
    }

    fn make(&mut self, who: &str, step: &SumMove) -> Result<()> {
        writeln!(self.out, "{who} {}.", self.sum.name_move(step))?;
        self.sum = self.sum.after(step)?;
        Ok(())
    }

    fn announce(&mut self, who_has: &str, user_wins: bool) -> Result<()> {
        Ok(writeln!(self.out, "{who_has} no move. {}", if user_wins { "You win!" } else { "I win." })?)
    }

    fn hint(&self) -> Result<String> {
        let step = self.sum.best_move(&self.options)?.map(|step| self.sum.name_move(&step)).unwrap_or_default();
        Ok(match self.sum.solve_with(&self.options)?.outcome {
            Outcome::N => format!("You can win: play {step}."),
            Outcome::P => format!("Every move loses against best play. To hold out, play {step}."),
            _ => format!("You cannot force a win, but you keep the draw if you play {step}."),
        })
    }
}
