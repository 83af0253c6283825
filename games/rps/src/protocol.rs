//! The view of rock-paper-scissors in the bot protocol.

use std::sync::Arc;

use parlor::{Error, Game, Protocol, Result, Seat, from_json};
use serde::{Deserialize, Serialize};

use super::encoding::Clues;
use super::history::{History, LATEST};
use super::view::{Phase, Record, Round, View};
use super::{Rps, Throw};

/// Lists are by seat.
#[derive(Serialize, Deserialize)]
struct Message {
    seat: Seat,
    round: u32,
    phase: Phase,
    score: [u32; 2],
    announced: [Option<Throw>; 2],
    last: Option<[Throw; 2]>,
    /// A word for each of the latest rounds. A referee that sends every view may leave it out.
    history: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    earlier: Option<Clues>,
}

impl Protocol for Rps {
    fn view_to_json(&self, view: &View) -> serde_json::Value {
        let Record { round, phase, score, announced, ref history, .. } = view.record;
        let words: Vec<_> = history.latest().iter().map(|round| self.word(round)).collect();
        serde_json::json!(Message {
            seat: view.seat,
            round,
            phase,
            score,
            announced,
            last: view.throws().next_back(),
            history: Some(words.join(" ")),
            earlier: history.earlier().cloned(),
        })
    }

    /// A message spells out only the latest rounds, so the history grows from `previous`.
    fn view_from_json(&self, json: &serde_json::Value, previous: Option<&View>) -> Result<View> {
        let message = from_json::<Message>(json)
            .map_err(|cause| Error::usage(format!("this is not an rps view: {cause}")))?;
        let Message { seat, round, phase, score, announced, last, .. } = message;
        let record = Record { round, phase, score, announced, ..self.start().record };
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
            let previous = previous.filter(|view| view.seat == seat && view.record.round <= round);
            let known = previous.map_or_else(|| self.start().record, |view| view.record.clone());
            let Record { history, counts, .. } = self.brought_up_to_date(known, message)?;
            return Ok(View { seat, record: Record { history, counts, ..record } });
        };
        Err(refusal(fault))
    }

    fn information_state(&self, view: &View) -> String {
        let mut key = format!("{}:", view.seat);
        key.extend(view.record.history.rounds.iter().map(|round| self.word(round) + " "));
        key.extend(view.announced().into_iter().flatten().map(initial));
        key
    }
}

impl Rps {
    /// A round as initials: the announcements, with `-` for one that is not known, and the throws.
    fn word(&self, round: &Round) -> String {
        let announced = round.announced[..self.announcers].iter();
        announced.map(|throw| throw.map_or('-', initial)).chain(round.thrown.map(initial)).collect()
    }

    fn read_word(&self, word: &str) -> Option<Round> {
        let throw = |letter: u8| Throw::ALL.into_iter().find(|&it| initial(it) == letter.into());
        let (letters, &[first, second]) = word.as_bytes().split_last_chunk()?;
        let mut announced = [None; 2];
        for (slot, &letter) in announced.iter_mut().zip(letters) {
            *slot = if letter == b'-' { None } else { Some(throw(letter)?) };
        }
        let thrown = [throw(first)?, throw(second)?];
        (letters.len() == self.announcers).then_some(Round { announced, thrown })
    }

    /// Adds the rounds that `message` tells of to the `known` ones.
    fn brought_up_to_date(&self, mut known: Record, message: Message) -> Result<Record> {
        let (finished, new) = (message.round as usize - 1, (message.round - known.round) as usize);
        let Some(words) = message.history else {
            if new > 1 {
                return Err(refusal(
                    "history is missing, and last is only one of the rounds played: add history, \
                     with as many of the latest rounds as you know",
                ));
            }
            if let Some(thrown) = message.last.filter(|_| new == 1) {
                known.remember(Round { announced: known.announced, thrown });
            }
            return Ok(known);
        };
        let latest: Option<Vec<_>> =
            words.split_whitespace().map(|it| self.read_word(it)).collect();
        let latest = latest.ok_or_else(|| {
            let example = format!("{}ps", "r".repeat(self.announcers));
            refusal(&format!("history must have a word of initials for each round, like {example}"))
        })?;
        if latest.len() > finished || latest.last().map(|round| round.thrown) != message.last {
            return Err(refusal(
                "history must hold finished rounds, and end with the throws in last",
            ));
        }
        let fits = |earlier: &Clues| {
            latest.len() == LATEST && earlier.rounds <= finished - LATEST && earlier.is_possible()
        };
        if !message.earlier.as_ref().is_none_or(fits) {
            return Err(refusal(
                "earlier must sum up the rounds before its history: leave it as it came",
            ));
        }
        if new > latest.len() {
            known.counts = message.earlier.as_ref().map(Clues::counts).unwrap_or_default();
            known.history = Arc::new(History::summed_up(message.earlier));
        }
        latest[latest.len().saturating_sub(new)..].iter().for_each(|&round| known.remember(round));
        Ok(known)
    }
}

fn initial(throw: Throw) -> char {
    throw.name().as_bytes()[0].into()
}

fn refusal(fault: &str) -> Error {
    Error::usage(format!("the view's {fault}"))
}
