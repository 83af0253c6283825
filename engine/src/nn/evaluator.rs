//! One way to ask a network, or any agent that gives its probabilities, about positions.

use std::sync::Arc;

use super::player::NetworkPlayer;
use super::{Features, Model, Network, Position, Scratch};
use crate::agent::{Agent, Factory};
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::game::{Action, Game, Match, Seat, Turn};

/// What an [`Evaluator`] makes of one view.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The moves that may be played, each with its probability. Other legal moves have none.
    pub moves: Vec<(Action, f64)>,
    /// The reward that the seat to move can expect, if there is a value network to say.
    pub value: Option<f64>,
}

impl Evaluation {
    /// The chance that `action` is played.
    pub fn probability(&self, action: Action) -> f64 {
        self.moves.iter().find(|open| open.0 == action).map_or(0.0, |open| open.1)
    }
}

/// Gives move probabilities, and values where it has them, for views from any games in any order.
pub struct Evaluator<G: Game> {
    game: G,
    source: Source<G>,
    legal: Vec<Action>,
    /// Whether the game's reward is its score, which is what a value network then predicts.
    rewards_scores: fn(&G) -> Result<bool>,
}

enum Source<G: Game> {
    Networks { player: Box<NetworkPlayer<G>>, value: Option<Arc<Network>>, scratch: Scratch },
    Agent { agent: Box<dyn Agent<G>>, probabilities: Vec<f64> },
}

impl<G: Game> Evaluator<G> {
    /// The evaluator of an agent that has a [`crate::Policy`]. It gives no values.
    pub fn from_agent(game: &G, mut agent: Box<dyn Agent<G>>) -> Result<Self> {
        if agent.policy().is_none() {
            return Err(Error::usage(
                "this agent does not give its probabilities: imitate it with `parlor scout`",
            ));
        }
        let source = Source::Agent { agent, probabilities: Vec::new() };
        Ok(Self { game: game.clone(), source, legal: Vec::new(), rewards_scores: |_| Ok(false) })
    }

    /// Evaluates `views`, in each of which the viewer is to move.
    pub fn evaluate(&mut self, views: &[G::View]) -> Vec<Evaluation> {
        let evaluate = |view| {
            let mut evaluation = Evaluation::default();
            self.evaluate_into(view, &mut evaluation);
            evaluation
        };
        views.iter().map(evaluate).collect()
    }

    /// Evaluates one view, and reuses the memory of `evaluation`.
    pub fn evaluate_into(&mut self, view: &G::View, evaluation: &mut Evaluation) {
        let Self { game, source, legal, .. } = self;
        let Evaluation { moves, value } = evaluation;
        legal.clear();
        game.legal_actions(view, legal);
        moves.clear();
        match source {
            Source::Networks { player, value: network, scratch } => {
                let decision = player.decide_afresh(Position { game, view, legal });
                let chance = |output: usize| f64::from(decision.probabilities[output]);
                moves.extend(decision.open().map(|(output, action)| (action, chance(output))));
                *value =
                    network.as_ref().map(|it| it.forward(&decision.features, scratch)[0].into());
            }
            Source::Agent { agent, probabilities } => {
                probabilities.clear();
                probabilities.resize(legal.len(), 0.0);
                let policy = agent.policy().expect("the agent had a policy when it was given");
                policy.probabilities(game, view, legal, probabilities);
                let chances = legal.iter().copied().zip(probabilities.iter().copied());
                moves.extend(chances);
                *value = None;
            }
        }
        moves.retain(|&(_, probability)| probability > 0.0);
        merge_moves(moves);
    }

    /// Whether it gives values, and they are [scores](Game::score).
    pub(crate) fn values_whole_games(&self) -> Result<bool> {
        match self.source {
            Source::Networks { value: Some(_), .. } => (self.rewards_scores)(&self.game),
            _ => Ok(false),
        }
    }

    /// See [`super::Encoder::watch_from`].
    pub(crate) fn watch_from(&mut self, seat: Seat) {
        if let Source::Networks { player, .. } = &mut self.source {
            player.encoder.watch_from(seat);
        }
    }
}

impl<G: Features> Evaluator<G> {
    /// The evaluator of a model file's content. It gives values if the model kept a value network.
    pub fn from_model(game: &G, bytes: &[u8]) -> Result<Self> {
        Self::of_model(game, &Model::from_bytes(bytes)?)
    }

    pub(crate) fn of_model(game: &G, model: &Model) -> Result<Self> {
        if game.value_search().is_some_and(|search| search.encoding == model.encoding) {
            return Err(Error::usage("this model brings its own search: play it as model:PATH"));
        }
        if model.helper.is_some() {
            return Err(Error::usage(
                "this model plays with a helper, so it does not give its probabilities: imitate it \
                 with `parlor scout`",
            ));
        }
        let player = Box::new(NetworkPlayer::new(game, model)?);
        let source =
            Source::Networks { player, value: model.value.clone(), scratch: Scratch::default() };
        Ok(Self { game: game.clone(), source, legal: Vec::new(), rewards_scores })
    }
}

/// Goes by the first episode of a few random games.
fn rewards_scores<G: Features>(game: &G) -> Result<bool> {
    for seed in 0..4 {
        let (mut current, mut rng) = (Match::new(game.clone(), seed)?, Rng::new(seed));
        current.advance()?;
        while !game.ends_episode(current.state()) && current.turn() != Turn::Over {
            match current.turn() {
                Turn::Chance => current.deal().map(drop)?,
                _ => current.play(rng.choose(current.legal()))?,
            }
        }
        let end = current.state();
        let is_score = |seat| game.reward(end, seat) == game.score(end, seat) as f32;
        if current.turn() != Turn::Over || !(0..game.seats()).all(is_score) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Puts `moves` in order, and adds up the probabilities of any move that comes more than once.
pub(crate) fn merge_moves(moves: &mut Vec<(Action, f64)>) {
    moves.sort_by_key(|&(action, _)| action);
    moves.dedup_by(|later, kept| {
        let is_same = later.0 == kept.0;
        if is_same {
            kept.1 += later.1;
        }
        is_same
    });
}

/// Makes copies of one evaluator, for as many seats and threads as need it.
#[derive(Clone)]
pub struct Evaluators<G: Game>(Arc<dyn Fn() -> Result<Evaluator<G>> + Send + Sync>);

impl<G: Game> Evaluators<G> {
    /// From an agent that has a [`crate::Policy`].
    pub fn of_agent(game: &G, agent: impl Agent<G> + Clone + Sync + 'static) -> Result<Self> {
        Self::of_factory(game, crate::agent::copies(agent)).checked()
    }

    /// `agents` have a [`crate::Policy`]. None is made yet, since a solver's first copy is slow.
    pub(crate) fn of_factory(game: &G, agents: Factory<G>) -> Self {
        let game = game.clone();
        Self(Arc::new(move || Evaluator::from_agent(&game, agents())))
    }

    /// Makes one copy, to show that it can be done.
    pub(crate) fn checked(self) -> Result<Self> {
        self.0()?;
        Ok(self)
    }

    pub(crate) fn without_values(self) -> Self {
        Self(Arc::new(move || {
            let mut evaluator = self.0()?;
            if let Source::Networks { value, .. } = &mut evaluator.source {
                *value = None;
            }
            Ok(evaluator)
        }))
    }

    /// A new copy.
    pub fn make(&self) -> Evaluator<G> {
        self.0().expect("what users name is checked, and our own agents have a policy")
    }
}

impl<G: Features> Evaluators<G> {
    /// From the content of a model file.
    pub fn of_model(game: &G, bytes: &[u8]) -> Result<Self> {
        let (game, model) = (game.clone(), Model::from_bytes(bytes)?);
        Self(Arc::new(move || Evaluator::of_model(&game, &model))).checked()
    }
}
