//! The search's settings, from a game's abilities and an agent's options.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::agent::Searcher;
use super::survey::Survey;
use super::tree::Selection;
use crate::agent::Factory;
use crate::base::error::{Error, Result};
use crate::base::{options::Options, rng::Rng};
use crate::game::{Game, Turn};
use crate::nn::Evaluators;
use crate::search::inference::Limits;
use crate::search::{Determinize, World};

/// The steps of the rules that a move may take at an effort of 1.
const USUAL_WORK: f64 = 200_000.0;
/// Roughly what a simulation and a second come to, to size the set of guesses.
const WORK_IN_A_SIMULATION: f64 = 20.0;
const MOVES_IN_A_SECOND: f64 = 2.5;
/// How far a gain of one standard deviation of the scores outweighs the prior, in nats.
const GREED: f64 = 30.0;

/// What the search needs of a game, beyond its rules.
pub(crate) struct Abilities<G: Game> {
    pub sampler: fn(&G) -> Option<Sampler<G>>,
    pub facts: fn(&G, &G::View, &G::State) -> Vec<String>,
    /// See [`Determinize::effort`].
    pub effort: fn(&G) -> f64,
}

/// Draws so many states in which the seat is to move with this view.
type Sampler<G> = fn(&G, &<G as Game>::View, usize, &mut Rng) -> Vec<World<G>>;

impl<G: Game> Abilities<G> {
    pub fn none() -> Self {
        Self { sampler: |_| None, facts: |_, _, _| Vec::new(), effort: |_| 1.0 }
    }

    pub fn add_sampler(&mut self)
    where
        G: Determinize,
    {
        (self.facts, self.effort) = (G::facts, G::effort);
        self.sampler = |game| game.has_sampler().then_some(sample);
    }

    fn limits(&self, game: &G, work: f64) -> Limits {
        let repair = (10.0 * USUAL_WORK * (self.effort)(game)) as u64;
        Limits { guesses: ((work / 300.0) as usize).clamp(16, 512), repair }
    }

    /// Surveys the game, unless that is `known`, and refuses one whose states cannot be found.
    pub fn survey(&self, game: &G, known: &OnceLock<Survey>) -> Result<Survey> {
        let survey = match known.get() {
            Some(&survey) => survey,
            None => Survey::of(game, (self.sampler)(game).is_some(), self.limits(game, 0.0))?,
        };
        let survey = *known.get_or_init(|| survey);
        match survey.is_followed {
            true => Ok(survey),
            false => Err(Error::usage(needs_a_sampler(game))),
        }
    }
}

fn sample<G: Determinize>(game: &G, view: &G::View, count: usize, rng: &mut Rng) -> Vec<World<G>> {
    let mut draw = game.sampler(view);
    let world = |state| match (game.history(&state), game.turn(&state)) {
        (Some(history), Turn::Seat(seat)) => World { state, ..World::after(game, seat, history) },
        _ => World::plain(state),
    };
    (0..count).map(|_| draw(rng)).map(world).collect()
}

pub(super) fn needs_a_sampler<G: Game>(game: &G) -> String {
    format!(
        "the search cannot work out what is hidden in {} from this seat's views: give the game a \
         sampler (guess in Python, Determinize in Rust, resample_from_infostate in OpenSpiel)",
        game.name()
    )
}

/// How long a move may take.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Budget {
    /// This many times the game's usual steps of the rules.
    Effort(f64),
    Simulations(u64),
    Time(Duration),
}

impl Budget {
    /// Reads `effort`, `simulations` and `seconds`.
    pub fn read(options: &mut Options) -> Result<Self> {
        let effort = options.number("effort", 1.0, 0.001..=1000.0, "times the usual search")?;
        let help = "descents of the tree a move, in place of effort";
        let simulations = options.number_or("simulations", "auto", 1..=10_000_000, help)?;
        let help = "time a move, in place of effort; games then do not repeat";
        match (simulations, options.number_or("seconds", "auto", 0.001..=600.0, help)?) {
            (None, None) => Ok(Self::Effort(effort)),
            (Some(count), None) if effort == 1.0 => Ok(Self::Simulations(count)),
            (None, Some(seconds)) if effort == 1.0 => {
                Ok(Self::Time(Duration::from_secs_f64(seconds)))
            }
            _ => Err(Error::usage("give only one of effort, simulations and seconds")),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Config<G: Game> {
    pub(super) budget: Budget,
    /// The budget in steps of the rules, or a guess at that.
    pub(super) work: f64,
    pub(super) limits: Limits,
    pub(super) survey: Survey,
    pub(super) sampler: Option<Sampler<G>>,
    pub(super) facts: fn(&G, &G::View, &G::State) -> Vec<String>,
    /// Which moves to try first, and how to play on from a leaf.
    pub(super) prior: Option<Evaluators<G>>,
    /// Whether the prior's values are of whole games.
    pub(super) has_values: bool,
    /// How the other seats play, if they do not search for themselves.
    pub(super) others: Option<Evaluators<G>>,
    /// Whether it was told so, and so need not keep its own play mixed.
    pub(super) is_informed: bool,
    pub exploration: f64,
}

impl<G: Game> Config<G> {
    pub fn new(game: &G, abilities: &Abilities<G>, survey: Survey, budget: Budget) -> Self {
        let usual = USUAL_WORK * (abilities.effort)(game);
        let work = match budget {
            Budget::Effort(effort) => usual * effort,
            Budget::Simulations(count) => WORK_IN_A_SIMULATION * count as f64,
            Budget::Time(time) => usual * MOVES_IN_A_SECOND * time.as_secs_f64(),
        };
        Self {
            budget,
            work,
            limits: abilities.limits(game, work),
            survey,
            sampler: (abilities.sampler)(game),
            facts: abilities.facts,
            prior: None,
            has_values: false,
            others: None,
            is_informed: false,
            exploration: 1.0,
        }
    }

    /// Where something is hidden, the other seats then play by `prior` too. If they searched, they
    /// would learn the searcher's secrets, which all its guesses share.
    pub fn guided_by(mut self, prior: Evaluators<G>) -> Result<Self> {
        self.has_values = prior.make().values_whole_games()?;
        self.others = (!self.survey.is_open).then(|| prior.clone());
        Ok(Self { prior: Some(prior), ..self })
    }

    pub fn expecting(self, others: Evaluators<G>) -> Self {
        Self { others: Some(others), is_informed: true, ..self }
    }

    pub fn factory(self) -> Factory<G> {
        Arc::new(move || Box::new(Searcher::new(self.clone())))
    }

    pub(super) fn selection(&self) -> Selection {
        let scale = self.exploration * self.survey.spread;
        if self.prior.is_some() {
            Selection::Guided(2.0 * scale)
        } else {
            Selection::Uniform(scale)
        }
    }

    /// Without a prior to keep to, it plays the best move that it finds.
    pub(super) fn greed(&self) -> f64 {
        let keeps_to_prior = self.prior.is_some() && !self.is_informed && !self.survey.is_open;
        GREED / self.survey.spread * if keeps_to_prior { 1.0 } else { 100.0 }
    }
}
