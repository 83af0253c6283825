//! What a page is sent about a game. `engine/page/types.d.ts` is the other side.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use crate::game::Seat;
use crate::registry::Finish;

/// What stays the same throughout a game.
#[derive(Serialize)]
pub(super) struct Setting {
    pub game: String,
    pub options: BTreeMap<String, String>,
    pub rules: String,
    pub players: Vec<Participant>,
    pub seat: Option<Seat>,
}

#[derive(Serialize)]
pub(super) struct Participant {
    pub name: String,
    /// `None` for a person.
    pub agent: Option<String>,
}

/// A move with the chance outcomes that follow it, or the opening deal.
#[derive(Default, Serialize)]
pub(super) struct Beat {
    pub lines: Vec<String>,
    pub seat: Option<Seat>,
    pub action: Option<String>,
    pub thought: Option<String>,
}

/// The table after a beat.
#[derive(Serialize)]
pub(super) struct Frame {
    pub number: usize,
    pub lines: Vec<String>,
    pub view: Value,
    pub scene: Value,
    pub text: String,
    /// Empty unless it is the viewer's turn. Who else is to move is not told: it can show a role.
    pub legal: Vec<String>,
    /// Every seat's view, once nothing is secret.
    pub views: Vec<Value>,
    pub results: Option<Vec<SeatResult>>,
}

#[derive(Serialize)]
pub(super) struct SeatResult {
    pub outcome: &'static str,
    pub place: usize,
    pub payoff: f64,
}

/// All that a page needs to join a game in progress.
#[derive(Serialize)]
pub(super) struct Sitting {
    pub table: Setting,
    pub earlier: Vec<String>,
    pub frame: Frame,
}

/// All that a page needs to list a finished game's steps.
#[derive(Serialize)]
pub(super) struct Story {
    pub table: Setting,
    pub steps: Vec<Beat>,
}

impl From<Finish> for SeatResult {
    fn from(Finish { outcome, place, payoff, .. }: Finish) -> Self {
        Self { outcome: outcome.name(), place, payoff }
    }
}
