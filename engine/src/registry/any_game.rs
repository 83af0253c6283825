//! A game whose type is hidden.

use std::fmt;
use std::sync::{Arc, OnceLock};

use serde_json::Value;

use super::{AnyAgent, AnyMatch, Player, Position};
use crate::agent::{AnyFactory, Factory, Probe};
use crate::arena::referee::{Referees, referees};
use crate::arena::{Gauntlet, plan::Outline};
use crate::base::error::{Error, Result};
use crate::base::{options::Options, run_folder::RunFolder, spec::Spec};
use crate::game::{Action, Aim, Game, Seat};
use crate::lobby::{Description, Lobby, Presets};
use crate::protocol::{self, BotSettings, Finding};
use crate::solve::{AnyTree, Evaluation, Tree};
#[cfg(feature = "train")]
use crate::train::DynTrainable;

/// Reads the views that one seat gets in one game, in order.
pub type PositionStream = Box<dyn FnMut(&Value) -> Result<Position> + Send>;

/// A game with its options, from a [`crate::Registry`].
#[derive(Clone)]
pub struct AnyGame {
    pub(crate) inner: Arc<dyn DynGame>,
    pub(super) stakes: Arc<OnceLock<Option<(f64, f64)>>>,
    pub(super) check: Arc<dyn Fn(u64) -> Result<u64> + Send + Sync>,
    #[cfg(feature = "train")]
    pub(super) trainable: Option<Arc<dyn DynTrainable>>,
}

impl AnyGame {
    /// The name that users type.
    pub fn name(&self) -> &str {
        self.inner.name()
    }

    /// The name with every option spelled out.
    pub fn spec(&self) -> String {
        self.inner.spec()
    }

    /// The number of seats.
    pub fn seats(&self) -> usize {
        self.inner.seats()
    }

    /// What its players try to maximise.
    pub fn aim(&self) -> Aim {
        self.inner.aim()
    }

    /// The rules and how to type a move, in a screen or less.
    pub fn rules(&self) -> String {
        self.inner.rules()
    }

    /// The name of a move that is legal somewhere.
    pub fn action_name(&self, action: Action) -> String {
        self.inner.action_name(action)
    }

    /// Its options and agents.
    pub fn describe(&self) -> Result<Description> {
        self.inner.describe()
    }

    /// The agent that `name` names on the command line: `[LABEL=]NAME[:...]`. That includes
    /// `exec:COMMAND` and `model:PATH`, so check a name that comes from a stranger.
    pub fn agent(&self, name: &str) -> Result<AnyAgent> {
        self.inner.agent(name, &BotSettings::default())
    }

    /// As [`AnyGame::agent`], with a bot's seconds for each move (by default 5) and to start (10).
    pub fn timed_agent(
        &self,
        name: &str,
        move_time: Option<f64>,
        start_time: Option<f64>,
    ) -> Result<AnyAgent> {
        self.inner.agent(name, &BotSettings::timed(move_time, start_time)?)
    }

    /// A new game. Two with the same `seed` get the same deals.
    pub fn start(&self, seed: u64) -> Result<AnyMatch> {
        self.inner.start(seed)
    }

    /// Checks the rules as `parlor check-game` does, and returns how many random games that took.
    /// The error is the first fault.
    pub fn check(&self, seed: u64) -> Result<u64> {
        (self.check)(seed)
    }

    /// Reads the bot protocol's view of a seat that is to move.
    pub fn position(&self, view: &Value) -> Result<Position> {
        self.positions(view["seat"].as_u64().map(|seat| seat as Seat))(view)
    }

    /// As [`AnyGame::position`], for all the turns of `seat` in one game.
    #[doc(hidden)]
    pub fn positions(&self, seat: Option<Seat>) -> PositionStream {
        self.inner.positions(seat)
    }

    /// What only a game that networks can learn can do.
    #[cfg(feature = "train")]
    pub(crate) fn trainable(&self) -> Result<&dyn DynTrainable> {
        self.trainable.as_deref().ok_or_else(|| {
            Error::usage(format!(
                "no network can be trained for {}: implement Features for it, and add it with Kit::trainable",
                self.name()
            ))
        })
    }
}

impl fmt::Debug for AnyGame {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("AnyGame").field(&self.spec()).finish()
    }
}

/// What every game can do. A game that networks can learn is also a `DynTrainable`.
pub(crate) trait DynGame: Send + Sync {
    fn name(&self) -> &str;
    fn spec(&self) -> String;
    fn seats(&self) -> usize;
    fn aim(&self) -> Aim;
    fn rules(&self) -> String;
    /// The seat that a person gets unless they choose another.
    fn usual_seat(&self) -> Seat;
    fn action_name(&self, action: Action) -> String;
    /// The bot protocol's view of `position`.
    fn view_json(&self, position: &Position) -> Value;
    /// This and the next four are as in [`crate::Presentable`].
    fn move_words(&self, position: &Position, action: Action) -> String;
    fn payoff_unit(&self) -> &'static str;
    fn reason(&self, at: &Position, action: Action, belief: &[(String, f64)]) -> Option<String>;
    fn quantities(&self, position: &Position) -> Vec<(String, f64)>;
    fn tip_moves(&self, position: &Position) -> Vec<(&'static str, Action)>;
    fn describe(&self) -> Result<Description>;
    /// Who meets in a tournament when no agents are named.
    fn field(&self) -> &[String];
    /// The games a table that suit the field, if not the usual number.
    fn field_games(&self) -> Option<u64>;
    fn agent(&self, name: &str, bots: &BotSettings) -> Result<AnyAgent>;
    /// Whether the game has an agent of its own by this name.
    fn has_agent(&self, name: &str) -> bool;
    /// A copy of `agent` that plays by this game's options.
    fn player(&self, agent: &AnyAgent) -> Result<Player>;
    fn start(&self, seed: u64) -> Result<AnyMatch>;
    fn positions(&self, seat: Option<Seat>) -> PositionStream;
    /// The options and the view that these typed `parts` describe. `options` are as the user gave them.
    fn typed_position(
        &self,
        options: &str,
        parts: Vec<(String, String)>,
    ) -> Result<(String, Value)>;
    fn presets(&self) -> Presets;
    fn tree(&self) -> Result<AnyTree>;
    /// The exact best responses to an agent that gives its probabilities.
    fn best_response(&self, agent: &AnyAgent) -> Result<Evaluation>;
    fn gives_probabilities(&self, agent: &AnyAgent) -> Result<bool>;
    /// Fails if the game has no search that models its opponents.
    fn check_searchable(&self) -> Result<()>;

    /// Whether the game is `solved` or `searched`, or else what it needs.
    fn champion_plan(&self) -> Result<&'static str>;
    /// Plays that search among copies of `agent`, and logs the games in `folder`. The search
    /// expects to meet `model`: the agent itself, or an imitation of it.
    fn exploit(
        &self,
        agent: &AnyAgent,
        model: &AnyAgent,
        games: u64,
        seed: u64,
        folder: &RunFolder,
    ) -> Result<Gauntlet>;
    fn outline(&self) -> Outline;
    fn referees(&self, agents: &[AnyFactory]) -> Result<Referees>;
    fn probed(&self, agent: &AnyAgent, probe: Probe) -> Result<AnyFactory>;
    fn check_bot(
        &self,
        command: &str,
        bots: &BotSettings,
        games: u64,
        seed: u64,
    ) -> Result<Vec<Finding>>;
    /// Plays as `agent` for another referee, until that leaves.
    fn serve_bot(&self, agent: &str, referee: &mut protocol::Referee) -> Result<()>;
}

impl<G: Game> DynGame for Lobby<G> {
    fn name(&self) -> &str {
        self.game.name()
    }

    fn spec(&self) -> String {
        Lobby::spec(self)
    }

    fn seats(&self) -> usize {
        self.game.seats()
    }

    fn aim(&self) -> Aim {
        self.game.aim()
    }

    fn rules(&self) -> String {
        self.definition.screen.rules(&self.game)
    }

    fn usual_seat(&self) -> Seat {
        (self.definition.screen.usual_seat)(&self.game)
    }

    fn action_name(&self, action: Action) -> String {
        self.game.action_name(action)
    }

    fn view_json(&self, position: &Position) -> Value {
        let to_json = |view| (self.definition.wire.to_json)(&self.game, view);
        position.view::<G>().map(to_json).unwrap_or_default()
    }

    fn move_words(&self, position: &Position, action: Action) -> String {
        let words = |view| (self.definition.screen.move_words)(&self.game, view, action);
        position.view::<G>().map(words).unwrap_or_default()
    }

    fn payoff_unit(&self) -> &'static str {
        (self.definition.screen.payoff_unit)(&self.game)
    }

    fn reason(&self, at: &Position, action: Action, belief: &[(String, f64)]) -> Option<String> {
        (self.definition.screen.plain.reason)(&self.game, at.view::<G>()?, action, belief)
    }

    fn quantities(&self, position: &Position) -> Vec<(String, f64)> {
        let list = |view| (self.definition.screen.plain.quantities)(&self.game, view);
        position.view::<G>().map(list).unwrap_or_default()
    }

    fn tip_moves(&self, position: &Position) -> Vec<(&'static str, Action)> {
        let list = |view| (self.definition.screen.tip_moves)(&self.game, view);
        position.view::<G>().map(list).unwrap_or_default()
    }

    fn describe(&self) -> Result<Description> {
        Lobby::describe(self)
    }

    fn field(&self) -> &[String] {
        &self.definition.field
    }

    fn field_games(&self) -> Option<u64> {
        self.definition.field_games
    }

    fn agent(&self, name: &str, bots: &BotSettings) -> Result<AnyAgent> {
        self.named_agent(name, bots).map(|agent| AnyAgent::new(&self.game, agent))
    }

    fn player(&self, agent: &AnyAgent) -> Result<Player> {
        Ok(Player::new(&self.game, &agent.factory.typed()?))
    }

    fn start(&self, seed: u64) -> Result<AnyMatch> {
        AnyMatch::new(self, seed)
    }

    fn positions(&self, seat: Option<Seat>) -> PositionStream {
        let (game, mut reader) = (self.game(), self.definition.wire.reader());
        Box::new(move |json| {
            let (view, mut legal) = (reader.read(&game, json, seat)?, Vec::new());
            game.legal_actions(&view, &mut legal);
            Ok(Position::new::<G>(seat.unwrap_or(0), view, legal))
        })
    }

    fn typed_position(
        &self,
        options: &str,
        parts: Vec<(String, String)>,
    ) -> Result<(String, Value)> {
        let read = self.definition.typed_position.ok_or_else(|| {
            let name = self.game.name();
            Error::usage(format!("a position of {name} cannot be typed: give it with --view FILE"))
        })?;
        Options::build_from(parts, |parts| read(&self.game, options, parts))
    }

    fn presets(&self) -> Presets {
        Presets {
            is_large: (self.definition.is_large)(&self.game),
            ..self.definition.presets.clone()
        }
    }

    fn tree(&self) -> Result<AnyTree> {
        Ok(Tree::build(&self.game)?.keyed(&self.definition.wire))
    }

    fn best_response(&self, agent: &AnyAgent) -> Result<Evaluation> {
        let factory: Factory<G> = agent.factory.typed()?;
        let mut copy = factory();
        let policy = copy.policy().ok_or_else(|| {
            Error::usage(format!("{} does not give its probabilities", agent.label()))
        })?;
        Tree::build(&self.game)?.evaluate(policy)
    }

    fn gives_probabilities(&self, agent: &AnyAgent) -> Result<bool> {
        Ok(agent.factory.typed::<G>()?().policy().is_some())
    }

    fn check_searchable(&self) -> Result<()> {
        Lobby::check_searchable(self)
    }

    fn champion_plan(&self) -> Result<&'static str> {
        Lobby::champion_plan(self)
    }

    fn exploit(
        &self,
        agent: &AnyAgent,
        model: &AnyAgent,
        games: u64,
        seed: u64,
        folder: &RunFolder,
    ) -> Result<Gauntlet> {
        let is_imitation = model.spec() != agent.spec();
        let own_label = if agent.label() == "exploiter" { "searcher" } else { "exploiter" };
        let agents = [
            (own_label.to_owned(), self.exploiter(model.factory.typed()?, is_imitation)?),
            (agent.label().to_owned(), agent.factory.typed()?),
        ];
        Gauntlet::play_into(&self.game, &agents, games, seed, folder)
    }

    fn outline(&self) -> Outline {
        Outline::of(&self.game)
    }

    fn referees(&self, agents: &[AnyFactory]) -> Result<Referees> {
        let agents = agents.iter().map(AnyFactory::typed).collect::<Result<_>>()?;
        Ok(referees(self.game(), agents, 0))
    }

    fn probed(&self, agent: &AnyAgent, probe: Probe) -> Result<AnyFactory> {
        probe.over::<G>(agent.factory.typed()?).map(AnyFactory::new)
    }

    fn has_agent(&self, name: &str) -> bool {
        self.definition.agents.iter().any(|entry| entry.name == name)
    }

    fn check_bot(
        &self,
        command: &str,
        bots: &BotSettings,
        games: u64,
        seed: u64,
    ) -> Result<Vec<Finding>> {
        protocol::check(
            &self.game,
            &self.definition.wire,
            &self.options,
            command,
            bots,
            games,
            seed,
        )
    }

    fn serve_bot(&self, agent: &str, referee: &mut protocol::Referee) -> Result<()> {
        // Built now, so that a wrong name is refused without waiting for a referee.
        let usual = self.named_agent(agent, &BotSettings::default())?.factory;
        let mut next = referee.hello()?;
        while let Some(hello) = next {
            let spec = hello.game(self.game.name(), &self.options)?;
            let lobby = self.with_options(Spec::plain(&spec).argument)?;
            let factory = match spec == self.spec() {
                true => usual.clone(),
                false => lobby.named_agent(agent, &BotSettings::default())?.factory,
            };
            next = referee.serve(&lobby.game, &self.definition.wire, factory())?;
        }
        Ok(())
    }
}
