//! The library's way to run a tournament.

use std::{fmt, path::Path, sync::Arc, time::Instant};

use super::config::DEFAULT_GAMES;
use super::plan::{Outline, Plan};
use super::referee::{Referees, referees};
use super::schedule::{Schedule, Size};
use super::{Dealing, Format, Results, runner};
use crate::agent::{Agent, AgentKind, Factory};
use crate::base::{error::Result, rng, run_folder::RunFolder};
use crate::game::Game;

/// Stops a game with faulty rules before its log exhausts memory.
const MAX_MOVES: u64 = 100_000_000;

/// A tournament among agents, on any [`Game`].
///
/// It runs on the current rayon pool. The results depend on the seed, and not on the threads.
#[derive(Clone)]
#[must_use]
pub struct Tournament<G: Game> {
    game: G,
    agents: Vec<Factory<G>>,
    labels: Vec<String>,
    format: Format,
    games: u64,
    seed: Option<u64>,
    duplicate_deals: Option<bool>,
}

impl<G: Game> Tournament<G> {
    /// A round robin of 1,000 games a table, which has no agents yet.
    pub fn new(game: G) -> Self {
        Self {
            game,
            agents: Vec::new(),
            labels: Vec::new(),
            format: Format::default(),
            games: DEFAULT_GAMES,
            seed: None,
            duplicate_deals: None,
        }
    }

    /// Enters an agent. `make` is called for each copy that the seats and threads need.
    /// A label that is taken gets `#2`, `#3` and so on.
    pub fn agent<A: Agent<G> + 'static>(
        self,
        label: impl Into<String>,
        make: impl Fn() -> A + Send + Sync + 'static,
    ) -> Self {
        self.factory(label.into(), Arc::new(move || Box::new(make())))
    }

    pub(super) fn factory(mut self, label: String, factory: Factory<G>) -> Self {
        self.labels.push(label);
        self.agents.push(factory);
        self
    }

    /// Sets which agents share a table.
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Sets the games per table, which are rounded up to a multiple of the seats.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// Sets the seed of all random choices. By default it is 0, or is drawn if an agent is
    /// [external](AgentKind::External), and could work out the deals from it.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets whether each deal is repeated with the line-up rotated. By default it is, unless an
    /// agent is [external](AgentKind::External), and might remember the cards.
    pub fn duplicate_deals(self, duplicate_deals: bool) -> Self {
        Self { duplicate_deals: Some(duplicate_deals), ..self }
    }

    /// Plays every game, and writes nothing.
    ///
    /// # Errors
    /// If there are fewer than two agents, a size is past its limit, or a payoff is outside
    /// [`Game::payoff_range`]. An agent that fails only forfeits its game.
    pub fn run(&self) -> Result<Results> {
        runner::in_memory(&self.referees(), &self.plan()?)
    }

    /// Plays every game, and writes `games.csv`, `standings.csv` and the other CSVs into `folder`.
    ///
    /// # Errors
    /// As [`Tournament::run`], and if the folder is not new or empty, or cannot be written.
    pub fn run_into(&self, folder: impl AsRef<Path>) -> Result<Results> {
        self.plan()?;
        self.run_in_held(&RunFolder::create(folder.as_ref())?)
    }

    pub(super) fn run_until(&self, deadline: Instant) -> Result<Results> {
        runner::until(&self.referees(), &self.plan()?, deadline)
    }

    pub(super) fn run_in_held(&self, folder: &RunFolder) -> Result<Results> {
        runner::into_folder(&self.referees(), &self.plan()?, folder.path())
    }

    fn referees(&self) -> Referees {
        referees(self.game.clone(), self.agents.clone(), MAX_MOVES)
    }

    fn plan(&self) -> Result<Plan> {
        let game = Outline::of(&self.game);
        let size = Size { agents: self.labels.len(), games: self.games };
        let kinds: Vec<AgentKind> = self.agents.iter().map(|make| make().kind()).collect();
        let is_external = kinds.contains(&AgentKind::External);
        let dealing = Dealing {
            agents: size.agents,
            seed: rng::choose_seed(self.seed, is_external)?,
            duplicate_deals: self.duplicate_deals.unwrap_or(!is_external),
            separate_deals: true,
            one_way_seeds: is_external,
        };
        let mut schedule = Schedule::new(self.format, &[size], game.seats, dealing.seed)?;
        schedule.deal(&[], dealing);
        Ok(Plan { kinds, ..Plan::new(&game, &self.labels, schedule)? })
    }
}

impl<G: Game> fmt::Debug for Tournament<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (formatter.debug_struct("Tournament"))
            .field("game", &self.game.name())
            .field("agents", &self.labels)
            .field("format", &self.format)
            .field("games", &self.games)
            .field("seed", &self.seed)
            .finish()
    }
}
