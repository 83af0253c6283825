//! A game with its options, and one game of it in progress.

use parlor::ops::encoded;
use parlor::{Action, AnyGame, AnyMatch, Error, Position, Seat, Turn};
use pyo3::prelude::*;

use crate::errors::{briefly, to_exception};
use crate::waiting::wait_for;
use crate::{encoded::Encoding, json};

#[pyclass(frozen, module = "parlor._parlor")]
pub struct Game(pub AnyGame);

#[pymethods]
impl Game {
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn spec(&self) -> String {
        self.0.spec()
    }

    #[getter]
    fn seats(&self) -> usize {
        self.0.seats()
    }

    fn rules(&self) -> String {
        self.0.rules()
    }

    fn describe<'py>(&self, display: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let game = self.0.clone();
        let description = wait_for(display, None, move |job| job.run(|| game.describe()))?;
        json::to_python(display.py(), &serde_json::json!(description))
    }

    fn encodings(&self) -> PyResult<Vec<&'static str>> {
        briefly(|| encoded::Encoding::names(&self.0))
    }

    fn encoding(&self, name: Option<&str>) -> PyResult<Encoding> {
        let inner = briefly(|| encoded::Encoding::new(&self.0, name))?;
        Ok(Encoding { inner, game: self.0.clone() })
    }

    fn start(&self, seed: u64) -> PyResult<Match> {
        briefly(|| {
            let mut inner = self.0.start(seed)?;
            inner.advance()?;
            Ok(Match { game: self.0.clone(), inner })
        })
    }
}

#[pyclass(module = "parlor._parlor")]
#[derive(Clone)]
pub struct Match {
    game: AnyGame,
    inner: AnyMatch,
}

#[pymethods]
impl Match {
    fn seat(&self) -> Option<Seat> {
        match self.inner.turn() {
            Turn::Seat(seat) => Some(seat),
            _ => None,
        }
    }

    fn legal(&self) -> PyResult<Vec<(String, Action)>> {
        let named = |&open| (self.game.action_name(open), open);
        briefly(|| Ok(self.inner.legal().iter().map(named).collect()))
    }

    fn play(&mut self, name: &str) -> PyResult<()> {
        // On a copy, so that an exception in a Python game's rules changes nothing.
        let mut after = self.inner.clone();
        briefly(|| {
            after.play(self.action_named(name)?)?;
            after.advance()
        })?;
        self.inner = after;
        Ok(())
    }

    fn view<'py>(&self, py: Python<'py>, seat: Seat) -> PyResult<Bound<'py, PyAny>> {
        json::to_python(py, &briefly(|| Ok(self.inner.view(self.checked(seat)?)))?)
    }

    fn render(&self, seat: Seat) -> PyResult<String> {
        briefly(|| Ok(self.inner.render(self.checked(seat)?, &seat_names(&self.game))))
    }

    fn payoffs(&self) -> Option<Vec<f64>> {
        self.inner.finishes().map(|ends| ends.iter().map(|end| end.payoff).collect())
    }

    fn copy(&self) -> Self {
        self.clone()
    }
}

impl Match {
    pub fn position(&self) -> PyResult<Position> {
        let over = || to_exception(Error::usage("the game is over: no seat is to move"));
        self.inner.position().ok_or_else(over)
    }

    fn action_named(&self, name: &str) -> parlor::Result<Action> {
        let legal = self.inner.legal();
        if legal.is_empty() {
            return Err(Error::usage("the game is over: no move is left to play"));
        }
        let found = legal.iter().find(|&&action| self.game.action_name(action) == name);
        found.copied().ok_or_else(|| {
            Error::usage(format!("{name:?} is not a legal move here: play one of `legal`"))
        })
    }

    fn checked(&self, seat: Seat) -> parlor::Result<Seat> {
        let last = self.game.seats() - 1;
        if seat > last {
            return Err(Error::usage(format!(
                "there is no seat {seat}: give one from 0 to {last}"
            )));
        }
        Ok(seat)
    }
}

/// The seats as PettingZoo names them.
pub fn seat_names(game: &AnyGame) -> Vec<String> {
    (0..game.seats()).map(|seat| format!("player_{seat}")).collect()
}
