//! What is kept of one game.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Mutex;

use serde::{Deserialize, Deserializer, Serialize};

use crate::base::sync::lock;
use crate::game::Outcome;

type Figures = Vec<(&'static str, u32, u32)>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Record {
    pub seats: Vec<SeatResult>,
    /// Moves, chance outcomes and forfeits, as [`super::moves`] writes them.
    pub moves: Vec<u8>,
    /// The moves that seats made.
    pub decisions: u64,
    /// The product of the numbers of legal moves, as far as it fits.
    pub choices: u64,
    pub has_chance: bool,
}

impl Record {
    pub(super) fn reset_counts(&mut self) {
        (self.decisions, self.choices, self.has_chance) = (0, 1, false);
    }

    pub fn has_forfeit(&self) -> bool {
        self.seats.iter().any(|seat| seat.forfeit.is_some())
    }

    pub fn is_drawn(&self) -> bool {
        let any = |outcome| self.seats.iter().any(|seat| seat.outcome == outcome);
        any(Outcome::Draw) && !any(Outcome::Win)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SeatResult {
    pub role: Cow<'static, str>,
    pub payoff: f64,
    pub place: u8,
    pub outcome: Outcome,
    /// Why the agent forfeited: never empty.
    pub forfeit: Option<String>,
    /// As [`crate::Game::figures`] gives them. A game with a forfeit has none.
    #[serde(deserialize_with = "read_figures")]
    pub figures: Figures,
}

/// A game has few names for its figures, so each is kept for good.
fn read_figures<'de, D: Deserializer<'de>>(from: D) -> Result<Figures, D::Error> {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let kept = |(name, count, out_of): (String, u32, u32)| {
        let mut names = lock(&NAMES);
        let name = names.get(name.as_str()).copied().unwrap_or_else(|| name.leak());
        names.insert(name);
        (name, count, out_of)
    };
    Ok(Vec::deserialize(from)?.into_iter().map(kept).collect())
}

impl SeatResult {
    /// 2 for a win, 1 for a draw.
    pub fn half_points(&self) -> u8 {
        match self.outcome {
            Outcome::Win => 2,
            Outcome::Draw => 1,
            Outcome::Loss => 0,
        }
    }

    /// The place, with a forfeit behind even a seat that came last in play.
    pub fn rank(&self) -> u8 {
        if self.forfeit.is_some() { u8::MAX } else { self.place }
    }

    pub fn outcome_name(&self) -> &'static str {
        self.outcome.name()
    }
}
