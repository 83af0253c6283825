//! `persona:base=learned`: a network with likes and dislikes that are drawn anew for each game.
//!
//! Networks from different runs are about as strong, but favour different bids. Tilting one gives
//! many such players for the price of training none.

use std::sync::Arc;

use parlor::{
    Action, Agent, AgentKind, Evaluation, Evaluator, Evaluators, Factory, Forfeit, Result, Rng,
    Seat,
};

use crate::{CALL, Coyote, View};

/// It has a taste for each raise up to this size, and for each bid this far from the total in sight.
const RAISES: usize = 8;
const REACH: i16 = 24;

struct Tilted {
    network: Evaluator<Coyote>,
    evaluation: Evaluation,
    tastes: Tastes,
}

/// What is added to the logarithms of the network's probabilities, once `sharpness` has scaled them.
struct Tastes {
    sharpness: f64,
    /// For the call, and then by the size of a raise.
    raises: [f64; 1 + RAISES],
    landings: [f64; 2 * REACH as usize + 1],
}

pub(super) fn agents(game: &Coyote, model: &[u8]) -> Result<Factory<Coyote>> {
    let networks = Evaluators::of_model(game, model)?;
    Ok(Arc::new(move || {
        let (network, evaluation) = (networks.make(), Evaluation::default());
        Box::new(Tilted { network, evaluation, tastes: Tastes::draw(0) })
    }))
}

impl Tastes {
    fn draw(seed: u64) -> Self {
        let mut rng = Rng::stream(seed, &[0]);
        let (sharpness, strength) = (0.6 + 0.8 * rng.unit(), 1.0 + 4.0 * rng.unit());
        let mut taste = |_| strength * (rng.unit() - rng.unit());
        let raises = std::array::from_fn(&mut taste);
        Self { sharpness, raises, landings: std::array::from_fn(taste) }
    }

    fn of(&self, view: &View, action: Action) -> f64 {
        if action == CALL {
            return self.raises[0];
        }
        let landing = (action as i16 - view.visible_total()).clamp(-REACH, REACH) + REACH;
        match usize::from(action - view.last_bid()) {
            1 => self.raises[1],
            raise => self.raises.get(raise).unwrap_or(&0.0) + self.landings[landing as usize],
        }
    }
}

impl Agent<Coyote> for Tilted {
    fn kind(&self) -> AgentKind {
        AgentKind::Learned
    }

    fn start(&mut self, _: Seat, seed: u64) -> Result<(), Forfeit> {
        self.tastes = Tastes::draw(seed);
        Ok(())
    }

    fn act(
        &mut self,
        _: &Coyote,
        view: &View,
        _: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        self.network.evaluate_into(view, &mut self.evaluation);
        let (moves, tastes) = (&self.evaluation.moves, &self.tastes);
        let weight = |&(action, probability): &(Action, f64)| {
            libm::exp(tastes.sharpness * libm::log(probability) + tastes.of(view, action))
        };
        let weights: Vec<f64> = moves.iter().map(weight).collect();
        Ok(moves[rng.weighted(&weights)].0)
    }
}
