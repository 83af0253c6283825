//! What a page is sent about a game. `engine/page/types.d.ts` is the other side.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::Value;

use super::keys::SeatKey;
use super::table_file::Arrangement;
use crate::game::Seat;
use crate::registry::Finish;

/// What stays the same throughout a game.
#[derive(Serialize)]
pub(super) struct Setting {
    pub game: String,
    pub options: BTreeMap<String, String>,
    pub rules: String,
    /// Whether payoffs are a score that players care about, as chips are.
    pub is_for_points: bool,
    pub players: Vec<Participant>,
    pub seat: Option<Seat>,
}

#[derive(Serialize)]
pub(super) struct Participant {
    pub name: String,
    /// `None` for a person.
    pub agent: Option<String>,
    /// How it plays, if it is one of the game's own agents.
    pub summary: Option<String>,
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
    /// Empty unless the viewer has a move to choose.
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

/// Who is at the table now, and what it waits for, as far as one seat may know.
#[derive(Hash, Serialize)]
pub(super) struct Status {
    pub awaited: BTreeSet<Seat>,
    pub away: BTreeSet<Seat>,
    #[serde(flatten)]
    pub arrangement: Arrangement,
    /// Whether the clock took the viewer's last move.
    pub was_late: bool,
    pub notices: BTreeSet<&'static str>,
    pub is_over: bool,
    /// The viewer's seat in the latest game that has followed this one.
    pub rematch: Option<SeatKey>,
}

/// The answer to a page that waits.
#[derive(Serialize)]
pub(super) struct News {
    pub frames: Vec<Frame>,
    /// `None` while there may be more frames before it.
    pub status: Option<Status>,
    /// Names the status, so that the next request can wait for another.
    pub seen: String,
    pub seconds_left: Option<f64>,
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
