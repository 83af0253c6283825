//! Which player `champion`, `ismcts` and the exploiter are, by what the game has.

use super::Lobby;
use crate::agent::Factory;
use crate::base::error::{Error, Result};
use crate::base::{job, options::Options};
use crate::game::Game;
use crate::nn::Evaluators;
use crate::protocol::BotSettings;
use crate::search::mcts::{Budget, Config};
use crate::search::{Determinize, SearchConfig};
use crate::solve::quick_solver;

const MODEL_HELP: &str = "a model from `parlor train` to search with";
const SCOUTED_HELP: &str = "a model from `parlor scout` of how opponents play";
/// The prior chance that the opponents do play as they were scouted.
const TRUST_IN_SCOUTING: f64 = 0.95;

/// What a search is told beyond the rules.
pub(crate) struct Briefing<G: Game> {
    /// It searches with this, in place of the game's own network.
    pub model: Option<Evaluators<G>>,
    /// How the opponents play, and the chance that they do.
    pub expected: Option<(Evaluators<G>, f64)>,
}

impl<G: Game> Lobby<G> {
    /// The solver where that is quick, or else the game's own best agent, or else the search. An
    /// option of the search asks for the search.
    pub(super) fn champion(&self, options: &mut Options) -> Result<Factory<G>> {
        let budget = Budget::read(options)?;
        let help = "whether a small game is solved instead";
        let solves = options.choice("solve", "true", &[("true", true), ("false", false)], help)?;
        let briefing = self.briefing(options)?;
        if solves && briefing.model.is_none() && briefing.expected.is_none() {
            if let Some(solver) = self.quick_solver()? {
                return Ok(solver);
            }
            if let Some(own) = self.own_champion().filter(|_| matches!(budget, Budget::Effort(_))) {
                return Ok(own);
            }
        }
        self.tree_search(budget, briefing)
    }

    /// How plain `champion` comes by its moves, in a word, or why it cannot.
    pub(crate) fn champion_plan(&self) -> Result<&'static str> {
        match self.quick_solver()? {
            Some(_) => Ok("solved"),
            None => self.search(Budget::Effort(1.0)).map(|_| "searched"),
        }
    }

    /// The search with no solver and no prior.
    pub(super) fn ismcts(&self, options: &mut Options) -> Result<Factory<G>> {
        let simulations = options.number("simulations", 1000, 1..=1_000_000, "playouts a move")?;
        let exploration = options.number("exploration", 1.0, 0.0..=100.0, "the UCB1 constant")?;
        let mut config = self.search(Budget::Simulations(simulations))?;
        config.exploration = exploration;
        Ok(config.factory())
    }

    /// Fails unless the game is one for the search. Where it has named another champion, as for
    /// long matches of rock-paper-scissors, searching a gauntlet could take hours.
    pub(crate) fn check_searchable(&self) -> Result<()> {
        if self.own_champion().is_some() {
            let game = self.game.name();
            return Err(Error::usage(format!(
                "{game} has no search that models its opponents: try the method 'trained'"
            )));
        }
        self.search(Budget::Effort(1.0)).map(drop)
    }

    /// The champion's search, told that every opponent plays by the probabilities of `target`. Beside
    /// a mere imitation it keeps its own models, which may predict better.
    pub(crate) fn exploiter(&self, target: Factory<G>, is_imitation: bool) -> Result<Factory<G>> {
        let trust = if is_imitation { TRUST_IN_SCOUTING } else { 1.0 };
        let expected = Some((self.evaluators_of(target)?, trust));
        (self.definition.briefed)(self, Briefing { model: None, expected })
    }

    pub(super) fn briefed(&self, briefing: Briefing<G>) -> Result<Factory<G>> {
        self.tree_search(Budget::Effort(1.0), briefing)
    }

    pub(crate) fn search(&self, budget: Budget) -> Result<Config<G>> {
        let abilities = &self.definition.search;
        Ok(Config::new(&self.game, abilities, abilities.survey(&self.game, &self.survey)?, budget))
    }

    /// Without a model, the best of the game's agents that gives its probabilities guides it.
    fn tree_search(&self, budget: Budget, briefing: Briefing<G>) -> Result<Factory<G>> {
        let of_agent = |agent| Evaluators::of_factory(&self.game, agent).checked().ok();
        let mut config = self.search(budget)?;
        if let Some(prior) = briefing.model.or_else(|| self.own_agents().find_map(of_agent)) {
            config = config.guided_by(prior)?;
        }
        if let Some((opponent, _)) = briefing.expected {
            config = config.expecting(opponent);
        }
        Ok(config.factory())
    }

    fn briefing(&self, options: &mut Options) -> Result<Briefing<G>> {
        let model = self.model_option(options, "model", MODEL_HELP)?;
        let scouted = self.model_option(options, "scouted", SCOUTED_HELP)?;
        Ok(Briefing { model, expected: scouted.map(|scouted| (scouted, TRUST_IN_SCOUTING)) })
    }

    fn quick_solver(&self) -> Result<Option<Factory<G>>> {
        if !self.definition.agents.iter().any(|entry| entry.name == "solver") {
            return Ok(None);
        }
        // A tree without end is no fault where players may stall. Other faults show in play.
        let solver = quick_solver(&self.game).ok();
        job::check().map(|()| solver)
    }

    /// A game that asked for no search has named its champion, by adding it last.
    fn own_champion(&self) -> Option<Factory<G>> {
        (self.definition.search.sampler)(&self.game).is_none().then(|| self.own_agents().next())?
    }

    /// The game's own agents that can play with its options, the best first.
    fn own_agents(&self) -> impl Iterator<Item = Factory<G>> {
        let build = |name: &String| self.named_agent(name, &BotSettings::default()).ok();
        self.definition.strongest.iter().rev().filter_map(build).map(|agent| agent.factory)
    }

    /// Reads an option that names a model file, in a game that has networks.
    pub(super) fn model_option(
        &self,
        options: &mut Options,
        key: &'static str,
        help: &str,
    ) -> Result<Option<Evaluators<G>>> {
        let Some(read) = self.definition.read_model else { return Ok(None) };
        options.file(key, "", help, |bytes| read(&self.game, bytes))
    }

    pub(super) fn evaluators_of(&self, agent: Factory<G>) -> Result<Evaluators<G>> {
        // A network answers faster when it is asked directly, and can be told who is watching.
        match self.definition.read_model.zip(agent().model_file()) {
            Some((read, model)) => read(&self.game, &model),
            None => Evaluators::of_factory(&self.game, agent).checked(),
        }
    }
}

impl<G: Determinize> Lobby<G> {
    /// The champion of a game with a sampler, which may have a search of its own.
    pub(super) fn tuned_champion(&self, options: &mut Options) -> Result<Factory<G>> {
        let Some(config) = self.game.search_config()? else { return self.champion(options) };
        Ok(reader(config.with_effort(options)?, self.briefing(options)?))
    }

    pub(super) fn tuned_briefed(&self, briefing: Briefing<G>) -> Result<Factory<G>> {
        match self.game.search_config()? {
            Some(config) => Ok(reader(config, briefing)),
            None => self.briefed(briefing),
        }
    }
}

/// The search that reads the table.
fn reader<G: Determinize>(mut config: SearchConfig<G>, briefing: Briefing<G>) -> Factory<G> {
    if let Some(model) = briefing.model {
        config = config.guided_by(model);
    }
    if let Some((opponent, trust)) = briefing.expected {
        config = config.expecting(opponent, trust);
    }
    config.factory()
}
