//! The agents of one table, and who plays when one of them cannot.

use std::collections::{HashMap, hash_map::Entry};

use super::order::Occupant;
use super::table_file::Header;
use crate::base::error::{Error, Result};
use crate::base::rng::{Rng, derive_seed};
use crate::game::{Action, Seat};
use crate::registry::{AnyAgent, AnyGame, Player, Position};

/// Plays for a person who is away or late, and for a model that is gone.
const STAND_IN: &str = "champion";

#[derive(Default)]
pub(super) struct Agents {
    loaded: HashMap<Occupant, AnyAgent>,
    /// Each is seated at its first move. One that has broken down leaves its reason.
    seated: HashMap<Seat, Result<Player>>,
}

/// An agent's move.
pub(super) struct Choice {
    pub action: Action,
    pub belief: Option<String>,
    /// What everybody at the table should be told.
    pub notice: Option<&'static str>,
}

impl Agents {
    /// Fails unless the agent for this occupant can be had.
    pub fn load(&mut self, game: &AnyGame, occupant: &Occupant) -> Result<&AnyAgent> {
        Ok(match self.loaded.entry(occupant.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(match occupant.agent(game)? {
                Some(agent) => agent,
                None => game.agent(STAND_IN)?,
            }),
        })
    }

    /// The move in `position`, which comes after some `steps`. If the agent fails, it is a random one.
    pub fn choose(
        &mut self,
        game: &AnyGame,
        header: &Header,
        steps: usize,
        position: &Position,
    ) -> Choice {
        let seat = position.seat();
        // With the steps in it, a restart does not make an agent repeat its earlier choices.
        let seed = derive_seed(header.seed, &[1, seat as u64, steps as u64]);
        let occupant = &header.seats[seat].occupant;
        let mut notice = None;
        let player = self.seated.remove(&seat).unwrap_or_else(|| {
            let is_gone = occupant.is_gone();
            notice = is_gone.then_some(
                "A model of this table is no longer in runs/, so the champion plays in its place.",
            );
            let mut player =
                self.load(game, if is_gone { &Occupant::Person } else { occupant })?.player();
            player.start(seat, seed).map_err(Error::failure)?;
            Ok(player)
        });
        let acted = player.and_then(|mut it| Ok((it.act(position).map_err(Error::failure)?, it)));
        let choice = match &acted {
            Ok((action, _)) if *occupant == Occupant::Person => {
                let belief = Some(format!("{STAND_IN} made this move in their place"));
                Choice { action: *action, belief, notice }
            }
            Ok((action, player)) => Choice { action: *action, belief: player.explain(), notice },
            // Which agent it is, and why, could show a role or a card.
            Err(cause) => Choice {
                action: Rng::new(seed).choose(position.legal()),
                belief: Some(format!("a random move, since the agent broke down: {cause}")),
                notice: Some(
                    "An agent broke down, so its moves are now random. The transcript will say why.",
                ),
            },
        };
        self.seated.insert(seat, acted.map(|(_, player)| player));
        choice
    }

    /// Tells the agents how the game ended, and frees their memory.
    pub fn dismiss(&mut self, payoffs: &[f64]) {
        std::mem::take(self).seated.into_values().flatten().for_each(|mut it| it.end(payoffs));
    }
}
