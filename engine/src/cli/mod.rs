//! The command line. Each command has a file, which parses its arguments, calls an operation and
//! prints the result.

mod advise;
mod check_game;
mod common;
pub(crate) mod console;
mod list;
mod opponents;
mod play;
mod playtest;
mod review;
#[cfg(feature = "serve")]
mod serve;
pub(crate) mod signals;
mod solve;
mod tournaments;
#[cfg(feature = "train")]
mod training;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::base::{error::Result, job::Job};
use crate::game::Game;
use crate::registry::{Kit, Registry};

const EXAMPLES: &str = "\
Examples:
  parlor train coyote --minutes 1
  parlor tournament coyote
  parlor tournament dominoes rarity 'mine=exec:python3 bot.py'
  parlor play alchemize
  parlor check-game skull.py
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
    CheckGame(check_game::Args),
    #[cfg(feature = "train")]
    #[command(flatten)]
    Training(training::Command),
    #[command(flatten)]
    Tournaments(tournaments::Command),
    Play(play::Args),
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    Advise(advise::Args),
    Review(review::Args),
    Playtest(playtest::Args),
    Solve(solve::Args),
    #[command(flatten)]
    Opponents(opponents::Command),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(parlor completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

/// Parlor's command line, for the games that you give it.
///
/// ```no_run
/// # use parlor::games::kuhn::Kuhn as Pig;
/// fn main() -> std::process::ExitCode {
///     parlor::App::new().game(Pig::default()).run()
/// }
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct App {
    games: Registry,
}

impl App {
    /// A command line with no games yet. `App::from(Registry::built_in())` has Parlor's own.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a [`Game`] or a [`Kit`].
    pub fn game<G: Game>(self, game: impl Into<Kit<G>>) -> Self {
        Self { games: self.games.game(game) }
    }

    /// Runs the command that the process was started with. It takes over Ctrl-C.
    pub fn run(&self) -> ExitCode {
        self.run_with(std::env::args_os().collect()).into()
    }

    /// As [`App::run`], for these `arguments`, the program's name first. Returns the exit status.
    #[must_use]
    pub fn run_with(&self, arguments: Vec<OsString>) -> u8 {
        let program = arguments.first().and_then(|path| Path::new(path).file_stem()?.to_str());
        let program = program.unwrap_or("parlor").to_owned();
        let matches = Cli::command().try_get_matches_from(arguments);
        let command = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
            Ok(cli) => cli.command,
            Err(help_or_refusal) => {
                let _ = help_or_refusal.print();
                return help_or_refusal.exit_code() as u8;
            }
        };
        // As a job, so that a fault in the rules is reported even if no operation meets it.
        let Err(error) = Job::new().enter(|| self.dispatch(command, &program)) else { return 0 };
        let status = error.exit_status();
        console::note(format!("{}: {error}", if status == 130 { "stopped" } else { "error" }));
        status
    }

    fn dispatch(&self, command: Command, program: &str) -> Result<()> {
        let games = &self.games;
        match command {
            Command::List(args) => list::run(args, games),
            Command::CheckGame(args) => check_game::run(args, games),
            #[cfg(feature = "train")]
            Command::Training(command) => training::run(command, games),
            Command::Tournaments(command) => tournaments::run(command, games),
            Command::Play(args) => play::run(args, games),
            #[cfg(feature = "serve")]
            Command::Serve(args) => serve::run(args, games),
            Command::Advise(args) => advise::run(args, games),
            Command::Review(args) => review::run(args, games),
            Command::Playtest(args) => playtest::run(args, games),
            Command::Solve(args) => solve::run(args, games),
            Command::Opponents(command) => opponents::run(command, games),
            Command::Completions { shell } => print_completions(shell, program),
        }
    }
}

impl From<Registry> for App {
    fn from(games: Registry) -> Self {
        Self { games }
    }
}

fn print_completions(shell: clap_complete::Shell, program: &str) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), program, &mut script);
    common::print(String::from_utf8_lossy(&script))
}
