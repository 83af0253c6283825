//! An agent under somebody else's referee.

use std::sync::Mutex;

use parlor::{Action, AnyGame, Error, Forfeit, PositionStream, Seat};
use pyo3::prelude::*;

use crate::errors::{briefly, lock};
use crate::{game::Game, json};

#[pyclass(module = "parlor._parlor")]
pub struct Player {
    game: AnyGame,
    label: String,
    playing: Mutex<(parlor::Player, PositionStream)>,
}

#[pymethods]
impl Player {
    #[new]
    fn new(game: &Game, agent: &str) -> PyResult<Self> {
        let (game, agent) = (game.0.clone(), briefly(|| game.0.agent(agent))?);
        let playing = Mutex::new((agent.player(), game.positions(Some(0))));
        Ok(Self { game, label: agent.label().to_owned(), playing })
    }

    fn start(&mut self, seat: Seat, seed: u64) -> PyResult<()> {
        let (player, positions) = &mut *lock(&self.playing);
        *positions = self.game.positions(Some(seat));
        briefly(|| player.start(seat, seed).map_err(|forfeit| self.gave_up(&forfeit)))
    }

    fn act(&mut self, view: &str) -> PyResult<(String, Action)> {
        let (player, positions) = &mut *lock(&self.playing);
        briefly(|| {
            let position = positions(&json::read(view)?)?;
            let action = player.act(&position).map_err(|forfeit| self.gave_up(&forfeit))?;
            Ok((self.game.action_name(action), action))
        })
    }
}

impl Player {
    fn gave_up(&self, forfeit: &Forfeit) -> Error {
        Error::failure(format!("{} cannot play on: {forfeit}", self.label))
    }
}
