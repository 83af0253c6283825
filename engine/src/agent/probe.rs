//! An agent whose decisions are written down, and which may be held to a rule about one move.

use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::{Advice, Agent, AnyFactory, Factory, Forfeit, Unit};
use crate::base::{error::Result, rng::Rng, sync::lock};
use crate::game::{Action, Game, Seat};

/// Restricted play (Jaffe et al., 2012): a move is worth what a player loses by such a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Restriction {
    /// Played only where there is no other move.
    Forbidden(Action),
    /// Played wherever it is legal.
    Compulsory(Action),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Decision {
    pub seat: Seat,
    pub legal: Vec<Action>,
    pub action: Action,
    /// How well the agent thought that it stood, from 0 to 1, if it said.
    pub prospect: Option<f64>,
    /// Whether it rated all the moves alike, as in a position that is lost.
    pub is_indifferent: bool,
    /// Whether the move is a random one, in place of one that was not allowed.
    pub is_blind: bool,
    /// Whether the second opinion was the same, if one was asked for.
    pub is_confirmed: Option<bool>,
}

#[derive(Clone)]
pub(crate) struct Probe {
    pub restriction: Option<Restriction>,
    /// Whether it plays by [`Agent::advise`], which gives values but may search less deeply.
    pub wants_prospects: bool,
    /// Whenever it chooses this move, that agent is asked too.
    pub second_opinion: Option<(Action, AnyFactory)>,
    /// After this many decisions at the table all play at random, so that a stalemate ends.
    pub patience: usize,
    /// Shared by the seats of one game.
    pub decisions: Arc<Mutex<Vec<Decision>>>,
}

struct Probed<G: Game> {
    agent: Box<dyn Agent<G>>,
    second: Option<(Action, Box<dyn Agent<G>>)>,
    probe: Probe,
    seat: Seat,
}

impl Probe {
    pub fn over<G: Game>(self, agents: Factory<G>) -> Result<Factory<G>> {
        let typed =
            |(action, agents): &(Action, AnyFactory)| agents.typed::<G>().map(|it| (*action, it));
        let seconds = self.second_opinion.as_ref().map(typed).transpose()?;
        Ok(Arc::new(move || {
            let second = seconds.as_ref().map(|(action, agents)| (*action, agents()));
            Box::new(Probed { agent: agents(), second, probe: self.clone(), seat: 0 })
        }))
    }

    fn allowed(&self, legal: &[Action]) -> Vec<Action> {
        match self.restriction {
            Some(Restriction::Compulsory(action)) if legal.contains(&action) => vec![action],
            Some(Restriction::Forbidden(action)) if legal.len() > 1 => {
                legal.iter().copied().filter(|&other| other != action).collect()
            }
            _ => legal.to_vec(),
        }
    }
}

impl<G: Game> Probed<G> {
    fn choose(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        rng: &mut Rng,
    ) -> Result<Decision, Forfeit> {
        if lock(&self.probe.decisions).len() >= self.probe.patience {
            return Ok(Decision { action: rng.choose(legal), ..Decision::default() });
        }
        if self.probe.wants_prospects
            && legal.len() > 1
            && let Some(advice) = self.agent.advise(game, view, legal, &[], rng)
        {
            return Ok(follow(game, &advice, rng));
        }
        let allowed = self.probe.allowed(legal);
        let action = match self.agent.act(game, view, &allowed, rng)? {
            action if allowed.contains(&action) || !legal.contains(&action) => Some(action),
            _ if allowed.len() == 1 => Some(allowed[0]),
            // An agent that reads its move from the view alone has to be asked for its next best.
            _ => self.agent.advise(game, view, &allowed, &allowed, rng).and_then(|advice| {
                let others = advice.moves.iter().filter(|other| allowed.contains(&other.action));
                others.max_by(|a, b| a.value.total_cmp(&b.value)).map(|best| best.action)
            }),
        };
        let (is_blind, action) = (action.is_none(), action.unwrap_or_else(|| rng.choose(&allowed)));
        Ok(Decision { action, is_blind, ..Decision::default() })
    }
}

/// Plays as the adviser would.
fn follow<G: Game>(game: &G, advice: &Advice, rng: &mut Rng) -> Decision {
    let chances: Vec<f64> = advice.moves.iter().map(|weighed| weighed.probability).collect();
    let (chosen, (least, most)) = (&advice.moves[rng.weighted(&chances)], game.payoff_range());
    let prospect = match advice.unit {
        Unit::Payoff => Some((chosen.value - least) / (most - least)),
        Unit::WinChance => Some(chosen.value),
        Unit::Other(_) => None,
    };
    // Even the solver's values are a little off.
    let is_alike = |value: f64| (value - chosen.value).abs() < 1e-6 * (most - least);
    let is_indifferent = advice.moves.iter().all(|other| is_alike(other.value));
    Decision { action: chosen.action, prospect, is_indifferent, ..Decision::default() }
}

impl<G: Game> Agent<G> for Probed<G> {
    fn act(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        let mut decision = self.choose(game, view, legal, rng)?;
        let action = decision.action;
        if let Some((_, second)) =
            self.second.as_mut().filter(|it| it.0 == action && legal.len() > 1)
        {
            decision.is_confirmed = Some(second.act(game, view, legal, rng)? == action);
        }
        lock(&self.probe.decisions).push(Decision {
            seat: self.seat,
            legal: legal.to_vec(),
            ..decision
        });
        Ok(action)
    }

    fn start(&mut self, seat: Seat, seed: u64) -> Result<(), Forfeit> {
        self.seat = seat;
        self.second.iter_mut().try_for_each(|(_, second)| second.start(seat, seed))?;
        self.agent.start(seat, seed)
    }

    fn observes(&self) -> bool {
        self.agent.observes()
    }

    fn observe(&mut self, view: &G::View, played: Option<Action>) {
        self.second.iter_mut().for_each(|(_, second)| second.observe(view, played));
        self.agent.observe(view, played);
    }

    fn end(&mut self, payoffs: &[f64]) {
        self.agent.end(payoffs);
    }
}
