//! A match, an encoder and some agents, behind one trait that hides the game's type.

use std::sync::Arc;

use super::Observation;
use crate::agent::{Agent, AnyFactory, Forfeit};
use crate::base::{error::Result, rng::Rng};
use crate::game::{Action, Match, Seat};
use crate::lobby::{Blueprint, Lobby};
use crate::nn::{self, Encoder, Features};

/// Plays game after game in the same memory. An agent is known by its place in the list given.
pub(crate) trait Sitting: Send {
    fn restart(&mut self, seed: u64) -> Result<()>;
    fn advance(&mut self) -> Result<Option<Seat>>;
    fn play(&mut self, action: Action) -> Result<()>;
    fn payoff(&self, seat: Seat) -> f64;
    fn payoff_range(&self) -> (f64, f64);
    fn render(&self, seat: Seat, names: &[String]) -> String;
    /// Encodes the view of the seat to move.
    fn observe(&mut self, into: &mut Observation);
    /// The inputs for what `seat` knows while another is to move, unless it is out of the game.
    fn observe_waiting(&mut self, seat: Seat) -> Option<Vec<f32>>;
    fn start_agent(&mut self, agent: usize, seat: Seat, seed: u64) -> Result<(), Forfeit>;
    /// The agent's legal move for the seat to move.
    fn ask_agent(&mut self, agent: usize) -> Result<Action, Forfeit>;
    fn end_agents(&mut self, payoffs: &[f64]);
}

struct Typed<G: Features> {
    current: Match<G>,
    encoder: Box<dyn Encoder<G>>,
    agents: Vec<Seated<G>>,
    blueprint: Arc<Blueprint<G>>,
}

struct Seated<G: Features> {
    agent: Box<dyn Agent<G>>,
    rng: Rng,
}

pub(super) fn new<G: Features>(
    lobby: &Lobby<G>,
    encoding: &str,
    factories: &[AnyFactory],
) -> Result<Box<dyn Sitting>> {
    let mut agents = Vec::new();
    for factory in factories {
        agents.push(Seated { agent: factory.typed::<G>()?(), rng: Rng::new(0) });
    }
    Ok(Box::new(Typed {
        current: Match::new(lobby.game(), 0)?,
        encoder: nn::encoder(&lobby.game, encoding)?,
        agents,
        blueprint: lobby.blueprint.clone(),
    }))
}

impl<G: Features> Sitting for Typed<G> {
    fn restart(&mut self, seed: u64) -> Result<()> {
        self.encoder.reset();
        self.current.restart(seed)
    }

    fn advance(&mut self) -> Result<Option<Seat>> {
        self.current.advance()
    }

    fn play(&mut self, action: Action) -> Result<()> {
        self.current.play(action)
    }

    fn payoff(&self, seat: Seat) -> f64 {
        self.current.payoff(seat)
    }

    fn payoff_range(&self) -> (f64, f64) {
        self.current.game().payoff_range()
    }

    fn render(&self, seat: Seat, names: &[String]) -> String {
        let game = self.current.game();
        (self.blueprint.screen.render)(game, &game.view(self.current.state(), seat), names)
    }

    fn observe(&mut self, into: &mut Observation) {
        let (Observation { features, moves }, current) = (into, &self.current);
        let view = current.view().expect("a seat is to move");
        features.fill(0.0);
        moves.fill(None);
        self.encoder.encode(current.game(), view, current.legal(), features, moves);
    }

    fn observe_waiting(&mut self, seat: Seat) -> Option<Vec<f32>> {
        let (game, state, encoder) = (self.current.game(), self.current.state(), &mut self.encoder);
        (!game.is_out(state, seat)).then(|| {
            let (mut features, mut moves) =
                (vec![0.0; encoder.inputs()], vec![None; encoder.outputs()]);
            encoder.encode(game, &game.view(state, seat), &[], &mut features, &mut moves);
            features
        })
    }

    fn start_agent(&mut self, agent: usize, seat: Seat, seed: u64) -> Result<(), Forfeit> {
        let Seated { agent, rng } = &mut self.agents[agent];
        *rng = Rng::new(seed);
        agent.start(seat, seed)
    }

    fn ask_agent(&mut self, agent: usize) -> Result<Action, Forfeit> {
        let (Seated { agent, rng }, current) = (&mut self.agents[agent], &self.current);
        let view = current.view().expect("a seat is to move");
        let action = agent.act(current.game(), view, current.legal(), rng)?;
        if current.legal().contains(&action) { Ok(action) } else { Err(Forfeit::illegal(action)) }
    }

    fn end_agents(&mut self, payoffs: &[f64]) {
        self.agents.iter_mut().for_each(|seated| seated.agent.end(payoffs));
    }
}
