//! `parlor bot`.

use std::io::{self, IsTerminal};

use crate::base::{error::Result, job::Job};
use crate::cli::{console, signals};
use crate::protocol::Referee;
use crate::registry::Registry;

const EXAMPLES: &str = "\
Examples:
  parlor bot coyote counter
  parlor tournament rps bluffer 'served=exec:parlor bot rps markov:order=2'";

/// Serve an agent to another referee, with the bot protocol on stdin and stdout
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The game; options in the referee's hello override those given here
    game: String,
    /// The agent, as NAME[:key=value,...] or model:PATH
    agent: String,
}

pub(super) fn run(args: Args, games: &Registry) -> Result<()> {
    signals::exit_on_signal();
    let game = games.open(&args.game)?;
    if io::stdin().is_terminal() {
        console::note("Waiting for a referee's hello. To play yourself, use `parlor play`.");
    }
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let mut referee = Referee::new(&mut input, &mut output);
    let job = Job::new().observer(console::observer());
    job.enter(|| game.inner.serve_bot(&args.agent, &mut referee))
}
