//! The command line. Each command has a file, with its arguments and a `run` function.

mod bot;
mod check_bot;
mod common;
mod config;
mod exploit;
mod list;
mod merge;
mod play;
mod replay;
mod solve;
mod tournament;
mod train;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::base::{error::Result, progress};

const EXAMPLES: &str = "\
Examples:
  parlor train coyote --minutes 1
  parlor tournament coyote
  parlor tournament dominoes rarity 'mine=exec:python3 bot.py'
  parlor play alchemize
  parlor list werewolf";

/// Trains and judges AI for parlour games.
#[derive(Parser)]
#[command(name = "parlor", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    List(list::Args),
    Train(train::Args),
    Config(config::Args),
    Tournament(tournament::Args),
    Merge(merge::Args),
    Replay(replay::Args),
    Play(play::Args),
    Bot(bot::Args),
    CheckBot(check_bot::Args),
    Solve(solve::Args),
    Exploit(exploit::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(parlor completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::List(args) => list::run(args),
        Command::Train(args) => train::run(args),
        Command::Config(args) => config::run(args),
        Command::Tournament(args) => tournament::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Play(args) => play::run(args),
        Command::Bot(args) => bot::run(args),
        Command::CheckBot(args) => check_bot::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Exploit(args) => exploit::run(args),
        Command::Completions { shell } => print_completions(shell),
    };
    outcome.map_or_else(
        |error| {
            let status = error.exit_status();
            progress::note(format!("{}: {error}", if status == 130 { "stopped" } else { "error" }));
            ExitCode::from(status)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn print_completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "parlor", &mut script);
    common::print(String::from_utf8_lossy(&script))
}
