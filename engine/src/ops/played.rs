//! A game that people took part in: `game.json`, and the transcript that tells it in words.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::text::one_line;
use crate::base::{files, settings::check_version};
use crate::game::{Action, Seat, Turn};
use crate::registry::{AnyGame, AnyMatch};

pub(crate) const FILE: &str = "game.json";
/// The `player` of a seat that no agent holds.
pub(crate) const PERSON: &str = "a person";
const VERSION: u32 = 1;
const TRANSCRIPT_FORMAT: &str = "parlor transcript, format 1";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PlayedGame {
    version: u32,
    /// With every option spelled out.
    pub game: String,
    pub seed: u64,
    pub seats: Vec<Seated>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Seated {
    /// Its name at the table.
    pub name: String,
    /// An agent with every option spelled out, or [`PERSON`].
    pub player: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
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

impl PlayedGame {
    pub fn new(game: &AnyGame, seed: u64, seats: Vec<Seated>) -> Self {
        Self { version: VERSION, game: game.spec(), seed, seats, steps: Vec::new() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let damaged =
            |cause| Error::usage(format!("{} is damaged ({cause}): restore it", path.display()));
        let json: serde_json::Value =
            serde_json::from_str(&files::read_text(path, "game")?).map_err(damaged)?;
        let version = json["version"].as_u64().and_then(|version| version.try_into().ok());
        check_version("game", version.unwrap_or(VERSION), VERSION)?;
        serde_json::from_value(json).map_err(damaged)
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        files::write_atomically(path, &serde_json::to_vec(self).map_err(Error::failure)?)
    }

    pub fn names(&self) -> Vec<String> {
        self.seats.iter().map(|seat| seat.name.clone()).collect()
    }

    /// The whole transcript, hidden parts included.
    pub fn transcript(&self, game: &AnyGame) -> Result<String> {
        let (mut current, mut lines) = (game.start(0)?, vec![self.opening()]);
        for step in &self.steps {
            lines.extend(self.tell(game, &current, step));
            if let Step::Action { action, .. } = step {
                current.play(*action)?;
            }
        }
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
