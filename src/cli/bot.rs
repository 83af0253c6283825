//! `parlor bot`.

use std::io::{self, IsTerminal};

use crate::base::{error::Result, interrupt, progress};
use crate::protocol::{BotSettings, Hello, Referee};
use crate::registry::{self, Hosted, Opened, Visitor};

const EXAMPLES: &str = "\
Examples:
  parlor bot coyote counter
  parlor tournament rps bluffer 'served=exec:parlor bot rps markov:order=2'";

/// Serve an agent to another referee, with the bot protocol on stdin and stdout
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The game; options in the referee's hello override those given here
    game: String,
    /// The agent, as NAME[:key=value,...] or model:PATH
    agent: String,
}

pub(super) fn run(args: Args) -> Result<()> {
    interrupt::exit_at_once();
    registry::dispatch(&args.game, &args)
}

impl Visitor for &Args {
    type Output = ();

    fn visit<G: Hosted>(self, opened: Opened<G>) -> Result<()> {
        // Built now, so that a wrong name is refused without waiting for a referee.
        let agent = opened.agent(&self.agent, &BotSettings::default())?;
        if io::stdin().is_terminal() {
            progress::note("Waiting for a referee's hello. To play yourself, use `parlor play`.");
        }
        let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
        let mut referee = Referee::new(&mut input, &mut output);
        let mut next = referee.hello()?;
        while let Some(hello) = next {
            let game = hello.game(G::NAME, &opened.options)?;
            next = if game == opened.spec() {
                referee.serve(&opened.game, (agent.factory)())?
            } else {
                registry::dispatch(&game, Reopened { referee: &mut referee, agent: &self.agent })?
            };
        }
        Ok(())
    }
}

/// Serves the game with the referee's options.
struct Reopened<'a, 'b> {
    referee: &'a mut Referee<'b>,
    agent: &'a str,
}

impl Visitor for Reopened<'_, '_> {
    type Output = Option<Hello>;

    fn visit<G: Hosted>(self, opened: Opened<G>) -> Result<Option<Hello>> {
        let agent = opened.agent(self.agent, &BotSettings::default())?;
        self.referee.serve(&opened.game, (agent.factory)())
    }
}
