//! Leduc poker's view in the bot protocol and in `policy.json`.

use parlor::{Action, Error, Protocol, Result, from_json};
use serde::Deserialize;
use serde_json::{Value, json};

use super::betting::{MOVE_NAMES, Point, Stage};
use super::rules::{CARD_NAMES, UNDEALT};
use super::{Leduc, View};

/// What each player starts with in OpenSpiel's strings.
const STARTING_MONEY: u8 = 100;

#[derive(Deserialize)]
struct Message {
    seat: u8,
    card: String,
    board: Option<String>,
    rounds: [Vec<String>; 2],
}

fn card_named(name: &str) -> Result<u8> {
    let index = CARD_NAMES.iter().position(|known| *known == name);
    index.map(|index| index as u8).ok_or_else(|| Error::unknown("card", name, CARD_NAMES))
}

fn after_moves(start: Point, names: &[String]) -> Result<Point> {
    names.iter().try_fold(start, |point, name| {
        let mut legal = point.betting().legal().iter();
        let action = legal.find(|&&action| MOVE_NAMES[usize::from(action)] == name);
        let refusal = || Error::usage(format!("'{name}' is not legal where `rounds` has it"));
        Ok(point.after_move(*action.ok_or_else(refusal)?))
    })
}

impl Protocol for Leduc {
    fn view_to_json(&self, view: &View) -> Value {
        let name = |action: Action| MOVE_NAMES[usize::from(action)];
        json!({
            "seat": view.seat,
            "card": CARD_NAMES[usize::from(view.card)],
            "board": view.board().map(|card| CARD_NAMES[card]),
            "rounds": view.rounds().map(|moves| moves.into_iter().map(name).collect::<Vec<_>>()),
            "stakes": view.stakes(),
        })
    }

    fn view_from_json(&self, json: &Value, _: Option<&View>) -> Result<View> {
        let message = from_json::<Message>(json)?;
        let (seat, card) = (message.seat, card_named(&message.card)?);
        let board = message.board.as_deref().map_or(Ok(UNDEALT), card_named)?;
        let mut point = after_moves(Point::START.after_deal().after_deal(), &message.rounds[0])?;
        if board != UNDEALT && point.betting().stage == Stage::Deal {
            point = after_moves(point.after_deal(), &message.rounds[1])?;
        } else if board != UNDEALT || !message.rounds[1].is_empty() {
            return Err(Error::usage("the board must come between the two rounds"));
        }
        if card == board {
            return Err(Error::usage(format!("{} is dealt twice", message.card)));
        }
        if (point.betting().stage, point.betting().to_move) != (Stage::Bet, seat) {
            return Err(Error::usage(format!("seat {seat} is not to move after these rounds")));
        }
        Ok(View { point, seat, card, board })
    }

    /// OpenSpiel's string.
    fn information_state(&self, view: &View) -> String {
        let (betting, View { seat, card, .. }) = (view.point.betting(), view);
        let (round, mover) = (betting.round() + 1, betting.to_move);
        let pot = betting.stakes[0] + betting.stakes[1];
        let [money_0, money_1] = betting.stakes.map(|stake| STARTING_MONEY - stake);
        let public = view.board().map(|card| format!("[Public: {card}]")).unwrap_or_default();
        let [first, second] = (view.rounds())
            .map(|moves| moves.iter().map(Action::to_string).collect::<Vec<_>>().join(" "));
        format!(
            "[Observer: {seat}][Private: {card}][Round {round}][Player: {mover}][Pot: {pot}]\
             [Money: {money_0} {money_1}]{public}[Round1: {first}][Round2: {second}]"
        )
    }
}
