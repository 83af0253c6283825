//! The record of one game, whether a tournament logged it or people took part in it, and the
//! transcript that tells it in words. A played game stores it as `game.json`.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::arena::record::SeatResult;
use crate::base::error::{Error, Result};
use crate::base::text::one_line;
use crate::base::{files, settings};
use crate::game::{Action, Seat, Turn};
use crate::registry::{AnyGame, AnyMatch};

pub(crate) const FILE: &str = "game.json";
/// The `player` of a seat that no agent holds.
pub(crate) const PERSON: &str = "a person";
const VERSION: u32 = 1;
const TRANSCRIPT_FORMAT: &str = "parlor transcript, format 1";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct GameRecord {
    version: u32,
    /// With every option spelled out.
    pub game: String,
    pub seed: u64,
    pub seats: Vec<Seated>,
    pub steps: Vec<Step>,
    /// Its number in a run's log, from 1.
    #[serde(skip)]
    pub number: u64,
    /// By seat, if it is from a run's log.
    #[serde(skip)]
    pub results: Vec<SeatResult>,
    /// How many of its first moves were random.
    #[serde(skip)]
    pub opening_moves: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Seated {
    /// Its name at the table.
    pub name: String,
    /// An agent with every option spelled out, its label in a run's log, or [`PERSON`].
    pub player: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Step {
    /// A move or a chance outcome, with what an agent that made it said that it believed.
    Action {
        action: Action,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        belief: Option<String>,
    },
    /// A game for two ends here, and in a larger one `random` takes the seat.
    Forfeit { seat: Seat, reason: String },
}

impl GameRecord {
    pub fn new(game: String, seed: u64, seats: Vec<Seated>) -> Self {
        Self { version: VERSION, game, seed, seats, ..Self::default() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        settings::read_versioned(path, "game", VERSION)
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        files::write_atomically(path, &serde_json::to_vec(self).map_err(Error::failure)?)
    }

    pub fn names(&self) -> Vec<String> {
        self.seats.iter().map(|seat| seat.name.clone()).collect()
    }

    /// Who played, by seat.
    pub fn players(&self) -> impl Iterator<Item = &String> {
        self.seats.iter().map(|seat| &seat.player)
    }

    /// Plays the game again. `visit` sees each step, the match just before it, and the seat whose
    /// player chose it. Nobody chose a chance outcome, or a random move in an opening or after a
    /// forfeit. Returns the match as the game left it, which need not be over.
    pub fn replay(
        &self,
        game: &AnyGame,
        mut visit: impl FnMut(&AnyMatch, &Step, Option<Seat>) -> Result<()>,
    ) -> Result<AnyMatch> {
        // The steps hold every chance outcome, so the seed is never used.
        let (mut current, mut moves, mut forfeited) = (game.start(0)?, 0, Vec::new());
        for step in &self.steps {
            let chooser = match (step, current.turn()) {
                (Step::Action { .. }, Turn::Seat(seat)) => {
                    moves += 1;
                    (moves > self.opening_moves && !forfeited.contains(&seat)).then_some(seat)
                }
                _ => None,
            };
            visit(&current, step, chooser)?;
            match *step {
                Step::Action { action, .. } => current
                    .play(action)
                    .map_err(|error| error.within("the stored moves break the rules"))?,
                Step::Forfeit { seat, .. } => forfeited.push(seat),
            }
        }
        Ok(current)
    }

    /// The whole transcript, hidden parts included.
    pub fn transcript(&self, game: &AnyGame) -> Result<String> {
        let mut lines = vec![self.opening()];
        let current = self.replay(game, |current, step, _| {
            lines.extend(self.tell(game, current, step));
            Ok(())
        })?;
        lines.push(self.ending(&current));
        Ok(console::strip_ansi_codes(&(lines.join("\n") + "\n")).into_owned())
    }

    /// The transcript's first lines, and a blank one.
    pub fn opening(&self) -> String {
        let mut text =
            format!("{TRANSCRIPT_FORMAT}\ngame: {}\nseed: {}\n", one_line(&self.game), self.seed);
        for (seat, Seated { name, player }) in self.seats.iter().enumerate() {
            text += &format!("seat {seat}: {name} ({})\n", one_line(player));
        }
        text
    }

    /// The transcript's lines for a `step` that is about to be taken in `current`.
    pub fn tell(&self, game: &AnyGame, current: &AnyMatch, step: &Step) -> Vec<String> {
        match step {
            Step::Action { action, belief } => {
                let mut lines = Vec::from_iter(current.narrate(*action, None, &self.names()));
                if let (Turn::Seat(seat), Some(belief)) = (current.turn(), belief) {
                    lines.push(self.belief(seat, &game.action_name(*action), belief));
                }
                lines
            }
            Step::Forfeit { seat, reason } => {
                let goes_on = self.seats.len() > 2;
                let sequel = if goes_on { "; random played its seat from then on" } else { "" };
                vec![format!("{} forfeits: {reason}{sequel}", self.seats[*seat].name)]
            }
        }
    }

    /// The entry for a belief. It names the `occasion`, because a hidden move may be told only later.
    pub fn belief(&self, seat: Seat, occasion: &str, belief: &str) -> String {
        let belief = belief.trim_end().replace('\n', "\n      ");
        format!("    [{}: {occasion}] {belief}", self.seats[seat].name)
    }

    /// The transcript's last lines, for a game that stopped in `end`.
    pub fn ending(&self, end: &AnyMatch) -> String {
        let Some(finishes) = end.finishes() else {
            return match (self.steps.last(), &self.seats[..]) {
                (Some(Step::Forfeit { seat, .. }), pair @ [_, _]) => {
                    format!("\nresult: {} wins by forfeit", pair[1 - seat].name)
                }
                _ => "\nresult: left early".to_owned(),
            };
        };
        let mut text = "\nresult: finished".to_owned();
        for (seat, (Seated { name, .. }, finish)) in self.seats.iter().zip(finishes).enumerate() {
            text += &format!("\n{name}: place {}, payoff {}", finish.place, rounded(finish.payoff));
            if !end.role(seat).is_empty() {
                text += &format!(", role {}", end.role(seat));
            }
        }
        text
    }
}

/// A payoff to three decimals at most, and never `-0`.
pub(crate) fn rounded(payoff: f64) -> f64 {
    (payoff * 1e3).round() / 1e3 + 0.0
}
