//! `moves.csv`: a readable row for each decision.

use std::io::Write;
use std::path::Path;

use super::logged::LoggedGames;
use crate::arena::{config::Config, saved::write_rows};
use crate::base::error::{Error, Result};
use crate::base::job::{self, Meter};
use crate::base::text::csv_field;
use crate::game::Turn;
use crate::ops::record::Step;
use crate::registry::AnyGame;

const HEADER: &str = "game,move,seat,agent,action,role,legal_moves,random,outcome,payoff\n";

pub(super) fn write_if_asked(
    config: &Config,
    game: &AnyGame,
    games: u64,
    folder: &Path,
) -> Result<()> {
    if !config.moves_csv {
        return Ok(());
    }
    let mut log = LoggedGames::of(game.clone(), folder)?;
    let meter = Meter::new("writing moves.csv", games);
    write_rows(&folder.join("moves.csv"), HEADER, &mut |text| {
        if job::cancelled() {
            return Err(Error::Interrupted("all games are saved, but not moves.csv".to_owned()));
        }
        let Some(logged) = log.next().transpose()? else { return Ok(false) };
        meter.advance(1);
        let mut number = 0;
        logged.replay(game, |current, step, chooser| {
            let (&Step::Action { action, .. }, Turn::Seat(seat)) = (step, current.turn()) else {
                return Ok(());
            };
            number += 1;
            let result = &logged.results[seat];
            let [agent, action, role] =
                [&logged.seats[seat].player, &game.action_name(action), &*result.role].map(csv_field);
            let (legal, is_random) = (current.legal().len(), u8::from(chooser.is_none()));
            let (game, outcome, payoff) = (logged.number, result.outcome_name(), result.payoff + 0.0);
            writeln!(text, "{game},{number},{seat},{agent},{action},{role},{legal},{is_random},{outcome},{payoff}")
                .map_err(Error::failure)
        })?;
        Ok(true)
    })
}
