//! From a game's moves to each seat's result, for a game just played and for one read from a log.

use super::moves::{self, Event};
use super::record::{Record, SeatResult};
use crate::base::error::Result;
use crate::game::{Aim, Game, MAX_SEATS, Match, Outcome, Turn, faults};

const MAX_FIGURE: u32 = 1_000_000;

/// Why each seat forfeited, if it did.
pub(super) type Reasons = [Option<String>; MAX_SEATS];

/// Why logged moves are not a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Illegal,
    /// They stop before its end.
    Unfinished,
    /// A chance event is not the one that the seed gives.
    OtherDeal,
}

/// Whether a forfeit ends the game. Otherwise `random` finishes the seat, so that the others get only
/// what they win.
pub(super) fn ends_at_forfeit<G: Game>(game: &G) -> bool {
    game.seats() == 2 && game.aim() == Aim::Wins
}

/// Fills in the seats' results, at the end of the game or at a forfeit that ended it. It takes the
/// reasons out of `forfeits`.
#[inline]
pub(super) fn settle<G: Game>(
    ended: &Match<G>,
    forfeits: &mut Reasons,
    record: &mut Record,
) -> Result<()> {
    let (game, state) = (ended.game(), ended.state());
    let (seats, (least, most)) = (game.seats(), game.payoff_range());
    let is_walkover = ended.turn() != Turn::Over;
    let slack = (most - least) * 1e-9;
    let has_forfeit = forfeits[..seats].iter().any(Option::is_some);
    record.seats.clear();
    for (seat, forfeit) in forfeits[..seats].iter_mut().map(Option::take).enumerate() {
        let (payoff, place, outcome) = match forfeit {
            Some(_) => (least, seats, Outcome::Loss),
            None if is_walkover => (most, 1, Outcome::Win),
            None => (game.payoff(state, seat), game.place(state, seat), game.outcome(state, seat)),
        };
        if !(least - slack..=most + slack).contains(&payoff) {
            let fault = format!("it gave a payoff of {payoff}, outside {least} to {most}");
            return Err(faults::broken(game, fault, "correct its Game::payoff_range"));
        }
        let role = game.role(state, seat).into();
        let figures = if has_forfeit { Vec::new() } else { game.figures(state, seat) };
        if let Some((name, count, out_of)) = figures.iter().find(|x| x.1 > x.2 || x.2 > MAX_FIGURE)
        {
            let fault = format!("it gave {name} as {count} out of {out_of}");
            return Err(faults::broken(game, fault, "give a part of at most a million in figures"));
        }
        let place = place as u8;
        record.seats.push(SeatResult { role, payoff, place, outcome, forfeit, figures });
    }
    Ok(())
}

/// As [`super::referee::Referee::rescore`].
pub(super) fn rescore<G: Game>(
    current: &mut Match<G>,
    record: &mut Record,
    deal: Option<u64>,
) -> Result<(), Flaw> {
    let (seats, mut forfeits) = (current.game().seats(), Reasons::default());
    let mut ends_in_forfeit = false;
    current.restart(deal.unwrap_or(0)).map_err(|_| Flaw::Illegal)?;
    record.reset_counts();
    if record.moves.last().is_some_and(|last| last.is_ascii_uppercase() || *last == b'!') {
        return Err(Flaw::Unfinished);
    }
    for event in moves::events(&record.moves) {
        let turn = current.turn();
        let is_over = ends_in_forfeit && ends_at_forfeit(current.game());
        ends_in_forfeit = matches!(event, Some(Event::Forfeit(_)));
        match event.filter(|_| !is_over).ok_or(Flaw::Illegal)? {
            Event::Forfeit(seat) => {
                let is_start = record.decisions == 0 && !record.has_chance;
                let is_possible = seat < seats && (is_start || turn == Turn::Seat(seat));
                if !is_possible || forfeits[seat].replace(String::new()).is_some() {
                    return Err(Flaw::Illegal);
                }
            }
            Event::Action(action) if turn == Turn::Chance && deal.is_some() => {
                record.has_chance = true;
                if current.deal().ok() != Some(action) {
                    return Err(Flaw::OtherDeal);
                }
            }
            Event::Action(action) => {
                record.has_chance |= turn == Turn::Chance;
                record.decisions += u64::from(turn != Turn::Chance);
                record.choices = record.choices.saturating_mul(current.legal().len().max(1) as u64);
                current.play(action).map_err(|_| Flaw::Illegal)?;
            }
        }
    }
    // Stored logs have walkovers in games for points too.
    let is_walkover = ends_in_forfeit && seats == 2;
    if !is_walkover && current.turn() != Turn::Over {
        return Err(Flaw::Unfinished);
    }
    settle(current, &mut forfeits, record).map_err(|_| Flaw::Illegal)
}
