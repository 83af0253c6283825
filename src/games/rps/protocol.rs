//! The view of rock-paper-scissors in the bot protocol.

use serde::{Deserialize, Serialize};

use super::view::{Phase, Record, Round, View};
use super::{Rps, Throw};
use crate::base::error::{Error, Result};
use crate::base::settings::from_json;
use crate::game::{Game, Protocol, Seat};

/// Lists are by seat.
#[derive(Serialize, Deserialize)]
struct Message {
    seat: Seat,
    round: u32,
    phase: Phase,
    score: [u32; 2],
    announced: [Option<Throw>; 2],
    last: Option<[Throw; 2]>,
}

impl Protocol for Rps {
    fn view_to_json(&self, view: &View) -> serde_json::Value {
        let Record { round, phase, score, announced, .. } = view.record;
        let last = view.throws().next_back();
        serde_json::json!(Message { seat: view.seat, round, phase, score, announced, last })
    }

    /// A message holds only the last round, so the history grows from `previous`.
    fn view_from_json(&self, json: &serde_json::Value, previous: Option<&View>) -> Result<View> {
        let Message { seat, round, phase, score, announced, last } = from_json::<Message>(json)
            .map_err(|cause| Error::usage(format!("this is not an rps view: {cause}")))?;
        let earlier = previous.filter(|view| view.seat == seat && view.record.round <= round);
        let mut record = earlier.map_or_else(|| self.start().record, |view| view.record.clone());
        if let Some(thrown) = last.filter(|_| record.round < round) {
            let announced = if record.round + 1 == round { record.announced } else { [None; 2] };
            record.remember(Round { announced, thrown });
        }
        let record = Record { round, phase, score, announced, ..record };
        let announcers = &announced[..self.announcers];
        let fault = if seat > 1 {
            "seat must be 0 or 1"
        } else if round == 0 || self.is_over(&record) {
            "round and score must be those of a game in progress"
        } else if u64::from(score[0]) + u64::from(score[1]) >= u64::from(round) {
            "score must be at most a point for each finished round"
        } else if last.is_some() != (round > 1) {
            "last must be null in the first round, and only then"
        } else if phase == Phase::Announce && seat >= self.announcers {
            "phase must be throw for a seat that does not announce"
        } else if announced[self.announcers..].iter().any(Option::is_some)
            || (phase == Phase::Throw && announcers.contains(&None))
        {
            "announced must agree with the option announcer"
        } else {
            return Ok(View { seat, record });
        };
        Err(Error::usage(format!("the view's {fault}")))
    }

    fn information_state(&self, view: &View) -> String {
        let initial = |throw: Throw| &throw.name()[..1];
        let mut key = format!("{}:", view.seat);
        for round in view.record.history.iter() {
            key.extend(round.announced.into_iter().flatten().chain(round.thrown).map(initial));
            key.push(' ');
        }
        key.extend(view.announced().into_iter().flatten().map(initial));
        key
    }
}
