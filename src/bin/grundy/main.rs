//! The `grundy` command: arguments, files, messages and exit status. The library does the work.

mod args;
mod commands;
mod document_args;
mod draw_args;
mod flags;
mod graphviz;
mod help;
mod output;
mod picture;
mod progress;
mod query_args;
mod terminal;
mod ui;
mod watch;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use grundy::Error;
use grundy::base::error::ErrorKind;
use grundy::base::text::printable;

use args::GlobalArgs;
use commands::{Status, annotate, batch, check, diff, explain, export, manual, play, quotient, sequence, solve, sum};
use ui::Ui;

#[global_allocator]
static ALLOCATOR: grundy::HugePageAllocator = grundy::HugePageAllocator;

/// Sprague-Grundy values, sums and diagrams for impartial games drawn as graphs
#[derive(Parser)]
#[command(name = "grundy", version, after_help = AFTER_HELP, max_term_width = 110, disable_help_flag = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: GlobalArgs,
}

const AFTER_HELP: &str = "\
A GAME is one of:
  game.dot, moves.csv.gz, -     a file, or standard input
  game.dot@p7                   the same, with the token on position p7
  game.dot@p7 game.dot@p3       in a sum, two tokens on one game
  nim@3,4,5  subtract:2,4,8@100  subtract:1-3@21  octal:0.77@20  kayles@20  dawson@20  grundy@20
  wythoff@10,20  chomp@3x4  cram@4x5  euclid@12,34
  node-kayles:board.dot  arc-kayles:board.dot  geography:board.dot@v  edge-geography:board.dot@v

Examples:
  grundy annotate game.dot -o game.svg
  grundy solve moves.csv
  grundy sum nim@7 nim@9 nim@12 nim@15

Exit status: 0 done, 1 check or diff found a difference, 2 an error.";

#[derive(Subcommand)]
enum Command {
    Annotate(annotate::Args),
    Solve(solve::Args),
    Sum(sum::Args),
    Batch(batch::Args),
    Export(export::Args),
    Sequence(sequence::Args),
    Quotient(quotient::Args),
    Explain(explain::Args),
    Check(check::Args),
    Diff(diff::Args),
    Play(play::Args),
    Completions(manual::CompletionsArgs),
    /// Print the manual page
    #[command(after_help = manual::MAN_EXAMPLES)]
    Man,
}

fn run(cli: &Cli, ui: &Ui) -> grundy::Result<Status> {
    if let Some(jobs) = cli.global.jobs.filter(|&jobs| jobs > 0) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.into());
        let pool = if jobs == 1 { pool.use_current_thread() } else { pool };
        pool.build_global().map_err(|error| {
            Error::from(io::Error::other(format!("cannot start {jobs} threads: {error}"))).with_help("lower --jobs")
        })?;
    }
    match &cli.command {
        Command::Annotate(args) => annotate::run(args, ui),
        Command::Solve(args) => solve::run(args, ui),
        Command::Sum(args) => sum::run(args, ui),
        Command::Batch(args) => return batch::run(args, ui),
        Command::Export(args) => export::run(args, ui),
        Command::Sequence(args) => sequence::run(args, ui),
        Command::Quotient(args) => quotient::run(args, ui),
        Command::Explain(args) => explain::run(args, ui),
        Command::Check(args) => return check::run(args, ui),
        Command::Diff(args) => return diff::run(args, ui),
        Command::Play(args) => play::run(args, ui),
        Command::Completions(args) => manual::completions(args, ui),
        Command::Man => manual::man(ui),
    }
    .map(|()| Status::Done)
}

/// The command line. On Windows no shell expands its wildcards, so that is done here.
fn arguments() -> Cli {
    let mut command = Cli::command().mut_subcommands(help::shortened);
    let matches = command.try_get_matches_from_mut(wild::args_os()).unwrap_or_else(|error| {
        // The message quotes the argument, which may be the name of someone else's file.
        let printable_arguments = wild::args_os().map(|argument| printable(&argument.to_string_lossy()).into_owned());
        command.try_get_matches_from_mut(printable_arguments).err().unwrap_or(error).exit()
    });
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    graphviz::take_over_if_asked();
    let cli = arguments();
    let ui = Ui::new(&cli.global);
    let result = run(&cli, &ui);
    ui.finish();
    let status = match result {
        Ok(status) => status,
        // The reader has all that it wants, as `head` does.
        Err(error) if error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe) => Status::Done,
        Err(error) => {
            ui.error(&error);
            Status::Failed
        }
    };
    ExitCode::from(status as u8)
}
