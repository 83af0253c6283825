//! What tournaments and bots need of a game whose type is hidden.

use super::plan::Outline;
use super::referee::{TypedVenue, Venue};
use crate::agent::AnyFactory;
use crate::base::error::Result;
use crate::game::Game;
use crate::lobby::Lobby;
use crate::protocol::{self, BotSettings, Finding, Referee};

pub(crate) trait Host {
    fn outline(&self) -> Outline;

    fn venue(&self, agents: &[AnyFactory]) -> Result<Box<dyn Venue>>;

    /// Whether the game has an agent of its own by this name.
    fn has_agent(&self, name: &str) -> bool;

    fn check_bot(
        &self,
        command: &str,
        bots: &BotSettings,
        games: u64,
        seed: u64,
    ) -> Result<Vec<Finding>>;

    /// Plays as `agent` for another referee, until that leaves.
    fn serve_bot(&self, agent: &str, referee: &mut Referee) -> Result<()>;
}

impl<G: Game> Host for Lobby<G> {
    fn outline(&self) -> Outline {
        Outline::of(&self.game)
    }

    fn venue(&self, agents: &[AnyFactory]) -> Result<Box<dyn Venue>> {
        let agents = agents.iter().map(AnyFactory::typed).collect::<Result<_>>()?;
        Ok(Box::new(TypedVenue { game: self.game(), agents, allowed_moves: 0 }))
    }

    fn has_agent(&self, name: &str) -> bool {
        self.blueprint.kinds.iter().any(|kind| kind.name == name)
    }

    fn check_bot(
        &self,
        command: &str,
        bots: &BotSettings,
        games: u64,
        seed: u64,
    ) -> Result<Vec<Finding>> {
        protocol::check(&self.game, &self.blueprint.wire, &self.options, command, bots, games, seed)
    }

    fn serve_bot(&self, agent: &str, referee: &mut Referee) -> Result<()> {
        // Built now, so that a wrong name is refused without waiting for a referee.
        let usual = self.named_agent(agent, &BotSettings::default())?.factory;
        let mut next = referee.hello()?;
        while let Some(hello) = next {
            let spec = hello.game(self.game.name(), &self.options)?;
            let lobby = self.with_options(crate::base::spec::Spec::plain(&spec).argument)?;
            let factory = match spec == self.spec() {
                true => usual.clone(),
                false => lobby.named_agent(agent, &BotSettings::default())?.factory,
            };
            next = referee.serve(&lobby.game, &self.blueprint.wire, factory())?;
        }
        Ok(())
    }
}
