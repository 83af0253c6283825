//! A network as an agent.

use std::sync::Arc;

use super::{
    Decision, Encoder, Features, Helper, Model, PolicyRule, Position, Scratch, encoder, helper,
    merge_moves,
};
use crate::agent::{Agent, AgentKind, Factory, Forfeit, Policy, likeliest_moves};
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::game::{Action, Game, Seat};

/// The nodes that `model:PATH` looks at for a move: few, since training plays many games with it.
const MODEL_NODES: u64 = 1000;

/// Reads a model file as an agent for `game`.
pub(crate) fn load_model<G: Features>(game: &G, bytes: &[u8]) -> Result<Factory<G>> {
    player(game, &Model::from_bytes(bytes)?)
}

/// The agent that plays `model`.
pub(crate) fn player<G: Features>(game: &G, model: &Model) -> Result<Factory<G>> {
    if let Some(search) = game.value_search().filter(|search| search.encoding == model.encoding) {
        return search.player_of(game, model, MODEL_NODES);
    }
    NetworkPlayer::new(game, model)?;
    let (game, model) = (game.clone(), model.clone());
    Ok(Arc::new(move || {
        Box::new(NetworkPlayer::new(&game, &model).expect("it was built for this game above"))
    }))
}

pub(super) struct NetworkPlayer<G: Game> {
    pub encoder: Box<dyn Encoder<G>>,
    model: Model,
    decision: Decision,
    game: G,
    helper: Option<Helper<G>>,
    /// Its seat's, in this game.
    seed: u64,
}

impl<G: Features> NetworkPlayer<G> {
    pub fn new(game: &G, model: &Model) -> Result<Self> {
        if model.game != game.name() {
            return Err(Error::usage(format!(
                "this model plays {}, not {1}: train one with `parlor train {1}`",
                model.game,
                game.name()
            )));
        }
        let Model { encoding, network, options, .. } = model;
        let encoder = encoder(game, encoding)?;
        if (encoder.inputs(), encoder.outputs()) != (network.inputs(), network.outputs()) {
            let trained_with = match options.as_str() {
                "" => "another version of these rules",
                options => options,
            };
            return Err(Error::usage(format!(
                "this model's network does not fit its encoding '{encoding}' here: it was trained \
                 with {trained_with}, for {} inputs and {} outputs, and this game has {} and {}; \
                 play that game, or train a model for this one",
                network.inputs(),
                network.outputs(),
                encoder.inputs(),
                encoder.outputs()
            )));
        }
        let helper = model.helper.as_ref().map(|options| helper(game, options)).transpose()?;
        let (game, helper) = (game.clone(), helper.map(|(helper, _)| helper));
        Ok(Self {
            encoder,
            model: model.clone(),
            decision: Decision::default(),
            game,
            helper,
            seed: 0,
        })
    }
}

impl<G: Game> NetworkPlayer<G> {
    fn decide(&mut self, position: Position<'_, G>) -> &Decision {
        let (encoder, network, rule) =
            (&mut *self.encoder, &self.model.network, PolicyRule::Softmax);
        match &self.helper {
            None => self.decision.decide(encoder, network, rule, position),
            Some(helper) => {
                self.decision.decide_helped(encoder, network, rule, position, (helper, self.seed))
            }
        }
        &self.decision
    }

    /// Decides in a position that may come from any game, not only from the one in progress.
    pub fn decide_afresh(&mut self, position: Position<'_, G>) -> &Decision {
        self.encoder.reset();
        self.decide(position)
    }
}

impl<G: Game> Agent<G> for NetworkPlayer<G> {
    fn kind(&self) -> AgentKind {
        AgentKind::Learned
    }

    fn start(&mut self, _: Seat, seed: u64) -> Result<(), Forfeit> {
        self.encoder.reset();
        self.decision.moves.clear();
        self.seed = seed;
        Ok(())
    }

    fn act(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        Ok(self.decide(Position { game, view, legal }).sample(rng).1)
    }

    fn explain(&self) -> Option<String> {
        let chance = |output: usize| f64::from(self.decision.probabilities[output]);
        let mut moves: Vec<_> =
            self.decision.open().map(|(output, action)| (action, chance(output))).collect();
        merge_moves(&mut moves);
        let chances = likeliest_moves(moves, |action| self.game.action_name(action))?;
        let value = self.model.value.as_ref().map(|network| {
            let value = network.forward(&self.decision.features, &mut Scratch::default())[0];
            format!("; expects {value:+.2}")
        });
        Some(chances + &value.unwrap_or_default())
    }

    /// A helper may guess in secret, and then the view alone does not give the probabilities.
    fn policy(&mut self) -> Option<&mut dyn Policy<G>> {
        if self.helper.is_none() { Some(self) } else { None }
    }

    fn model_file(&self) -> Option<Vec<u8>> {
        Some(self.model.to_bytes())
    }
}

impl<G: Game> Policy<G> for NetworkPlayer<G> {
    fn probabilities(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        probabilities: &mut [f64],
    ) {
        let decision = self.decide_afresh(Position { game, view, legal });
        let total: f64 = decision.probabilities.iter().copied().map(f64::from).sum();
        for (index, action) in decision.open() {
            if let Some(position) = legal.iter().position(|&open| open == action) {
                probabilities[position] += f64::from(decision.probabilities[index]) / total;
            }
        }
    }
}
