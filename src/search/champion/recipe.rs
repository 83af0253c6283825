//! The settings of a game's champion, and the agents made from them.

use std::path::Path;
use std::sync::Arc;

use super::agent::Champion;
use super::{Imagination, Lean, Portrait};
use crate::agent::{Entry, Factory};
use crate::base::error::Result;
use crate::base::files::read_input;
use crate::base::options::Options;
use crate::game::Game;
use crate::nn::{Evaluators, Trainable};

pub(crate) const SUMMARY: &str = "works out what is hidden from the others' moves, and searches";

/// The prior chance that the opponents do play as they were scouted.
const TRUST_IN_SCOUTING: f64 = 0.95;

#[derive(Clone)]
pub(crate) struct Recipe<G: Game> {
    /// How it would play without a search, and how it plays on in a rollout.
    pub habit: Evaluators<G>,
    /// How an opponent may play.
    pub portraits: Vec<Portrait<G>>,
    /// The most moves that it weighs: those that `habit` likes best.
    pub width: usize,
    /// Rollouts for each move. With infinitely many, every line of play is followed.
    pub rollouts: f64,
    /// How far values sway its choice among strangers.
    pub lean: Lean,
    /// The same, against an opponent whom it has been told to expect.
    pub informed_lean: Lean,
}

/// The imagination of a built-in game, which comes with a recipe.
pub(crate) trait Tuned<G: Game>: Imagination<G> {
    fn recipe(game: &G) -> Result<Recipe<G>>;
}

impl<G: Game> Recipe<G> {
    /// The recipe for a game so small that every line of play can be followed. Among strangers it
    /// plays as `solver` does, since any other play could be exploited.
    pub fn exhaustive(game: &G, solver: Entry<G>) -> Result<Self> {
        let equilibrium =
            Evaluators::of_agent(game, (solver.build)(game, &mut Options::default())?);
        Ok(Self {
            habit: equilibrium.clone(),
            portraits: vec![Portrait::exact(equilibrium, 1.0)],
            width: usize::MAX,
            rollouts: f64::INFINITY,
            lean: Lean { greed: 0.0, floor: 0.0 },
            informed_lean: Lean { greed: 200.0, floor: 0.1 },
        })
    }

    pub(super) fn with_effort(mut self, options: &mut Options) -> Result<Self> {
        self.rollouts *= options.number("effort", 1.0, 0.01..=1000.0, "times the usual search")?;
        Ok(self)
    }

    pub(super) fn with_scouting(
        self,
        game: &G,
        options: &mut Options,
        read: ModelReader<G>,
    ) -> Result<Self> {
        let path = options.text("scouted", "", "a model from `parlor scout` of how opponents play");
        Ok(match model_at(game, &path, read)? {
            Some(model) => self.expecting(Portrait::rough(model, TRUST_IN_SCOUTING)),
            None => self,
        })
    }

    /// Is sure that every opponent plays by the probabilities of `target`.
    pub(super) fn against(
        self,
        game: &G,
        target: Factory<G>,
        read: Option<ModelReader<G>>,
    ) -> Result<Self> {
        // A network answers faster when it is asked directly, and can be told who is watching.
        let play = match read.zip(target().model_file()) {
            Some((read, model)) => read(game, &model)?,
            None => Evaluators::of_agent(game, target).checked()?,
        };
        Ok(self.expecting(Portrait::rough(play, 1.0)))
    }

    /// Expects the opponents to play like `portrait`, whose prior is the chance that they do.
    fn expecting(mut self, portrait: Portrait<G>) -> Self {
        self.portraits.iter_mut().for_each(|other| other.prior *= 1.0 - portrait.prior);
        self.portraits.retain(|other| other.prior > 0.0);
        self.portraits.push(portrait);
        Self { lean: self.informed_lean, ..self }
    }

    pub(super) fn factory<I: Imagination<G>>(self) -> Factory<G> {
        Arc::new(move || Box::new(Champion::<G, I>::new(&self)))
    }
}

/// Makes evaluators from the content of a model file.
pub(crate) type ModelReader<G> = fn(&G, &[u8]) -> Result<Evaluators<G>>;

/// The model at `path`, unless that is empty.
pub(super) fn model_at<G: Game>(
    game: &G,
    path: &str,
    read: ModelReader<G>,
) -> Result<Option<Evaluators<G>>> {
    if path.is_empty() {
        return Ok(None);
    }
    read(game, &read_input(Path::new(path), "model")?).map(Some).map_err(|error| error.within(path))
}

/// The agent `champion`, for a game's catalog.
pub(crate) fn champion_kind<G: Trainable, I: Tuned<G>>() -> Entry<G> {
    Entry {
        name: "champion",
        summary: SUMMARY,
        build: |game, options| {
            let recipe = I::recipe(game)?.with_effort(options)?;
            Ok(recipe.with_scouting(game, options, Evaluators::of_model)?.factory::<I>())
        },
    }
}

pub(crate) type Exploiter<G> = fn(&G, Factory<G>) -> Result<Factory<G>>;

/// The champion's search, as a game's [`crate::agent::Listed::EXPLOITER`].
pub(crate) fn exploiter<G: Trainable, I: Tuned<G>>(
    game: &G,
    target: Factory<G>,
) -> Result<Factory<G>> {
    Ok(I::recipe(game)?.against(game, target, Some(Evaluators::of_model))?.factory::<I>())
}
