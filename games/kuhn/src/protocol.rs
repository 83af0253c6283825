//! Kuhn poker's view in the bot protocol and in `policy.json`.

use parlor::{Action, Error, Game, Protocol, Result, Turn, from_json};
use serde::Deserialize;
use serde_json::{Value, json};

use super::rules::{CARD_NAMES, MOVE_NAMES, Moves, betting_turn};
use super::{Kuhn, PASS, View};

#[derive(Deserialize)]
struct Message {
    seat: u8,
    card: String,
    moves: Vec<String>,
}

impl Protocol for Kuhn {
    fn view_to_json(&self, view: &View) -> Value {
        let moves: Vec<_> = view.moves.iter().map(|&action| self.action_name(action)).collect();
        json!({"seat": view.seat, "card": CARD_NAMES[view.card()], "moves": moves})
    }

    fn view_from_json(&self, json: &Value, _: Option<&View>) -> Result<View> {
        let Message { seat, card, moves } = from_json::<Message>(json)?;
        let index = |kind, name: &str, names: &[&str]| {
            names
                .iter()
                .position(|known| *known == name)
                .ok_or_else(|| Error::unknown(kind, name, names))
        };
        let moves = (moves.iter().map(|name| Ok(index("move", name, &MOVE_NAMES)? as Action)))
            .collect::<Result<Vec<_>>>()?;
        if betting_turn(&moves) != Turn::Seat(seat.into()) {
            return Err(Error::usage(format!("seat {seat} is not to move after these moves")));
        }
        let card = index("card", &card, &CARD_NAMES)? as u8;
        Ok(View { seat, card, moves: Moves::from_iter(moves) })
    }

    /// OpenSpiel's string, such as `2pb`.
    fn information_state(&self, view: &View) -> String {
        let mut text = view.card.to_string();
        text.extend(view.moves.iter().map(|&action| if action == PASS { 'p' } else { 'b' }));
        text
    }
}
