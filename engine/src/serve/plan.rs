//! Seating the agents.

use std::collections::HashMap;

use super::table_file::{self, Header, SeatEntry};
use crate::agent::Forfeit;
use crate::base::error::{Error, Result};
use crate::base::rng::derive_seed;
use crate::registry::{AnyGame, Player};

/// A table that is known to be possible, and has no file yet.
pub(super) struct NewTable {
    pub game: AnyGame,
    pub header: Header,
    pub agents: Vec<Option<Player>>,
}

impl NewTable {
    pub fn new(game: AnyGame, seats: Vec<SeatEntry>, seed: u64) -> Result<Self> {
        let header = Header { version: table_file::VERSION, game: game.spec(), seed, seats };
        Ok(Self { agents: seat_agents(&game, &header, 0)?, game, header })
    }
}

/// Agents that sit down after some `steps` get new random streams, or a restart would make
/// them repeat their earlier choices.
pub(super) fn seat_agents(
    game: &AnyGame,
    header: &Header,
    steps: usize,
) -> Result<Vec<Option<Player>>> {
    let (mut loaded, mut players) = (HashMap::new(), Vec::new());
    for (seat, SeatEntry { occupant, .. }) in header.seats.iter().enumerate() {
        if !loaded.contains_key(occupant) {
            loaded.insert(occupant, occupant.agent(game)?);
        }
        let mut player = loaded[occupant].as_ref().map(|agent| agent.player());
        if let Some(player) = &mut player {
            let seed = derive_seed(header.seed, &[1, seat as u64, steps as u64]);
            player.start(seat, seed).map_err(gave_up)?;
        }
        players.push(player);
    }
    Ok(players)
}

/// Which agent it was is not told: at night, that would show a role.
pub(super) fn gave_up(cause: Forfeit) -> Error {
    Error::failure(format!("an agent cannot go on: {cause}"))
}
