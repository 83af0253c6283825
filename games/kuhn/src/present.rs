//! Kuhn poker at the terminal and in the browser.

use console::style;
use parlor::{Action, Game, Presentable, Seat, Turn};
use serde_json::{Value, json};

use super::rules::{CARD_NAMES, stake};
use super::{BET, Kuhn, PASS, State, View};

const RULES: &str = "\
Kuhn poker. You each put in one chip and get one of three cards: J, Q or K.
In turn, check or bet one chip. After a bet, call it or fold.
After two checks or a call, the higher card takes the pot.

Type check or bet; after a bet, fold or call. A first letter will do.
`pass` always means check or fold, and `bet` always puts in a chip.";

/// What `action` is called at the table, after the moves in `earlier`.
fn verb(earlier: &[Action], action: Action) -> &'static str {
    match (earlier.contains(&BET), action) {
        (false, PASS) => "checks",
        (false, _) => "bets",
        (true, PASS) => "folds",
        (true, _) => "calls",
    }
}

impl Presentable for Kuhn {
    fn rules(&self) -> String {
        RULES.to_owned()
    }

    fn render(&self, view: &View, names: &[String]) -> String {
        let pot = stake(&view.moves, 0) + stake(&view.moves, 1);
        let card = style(CARD_NAMES[view.card()]).bold().cyan();
        let mut text = format!("Your card: {card}   Pot: {pot}");
        for (index, &action) in view.moves.iter().enumerate() {
            text += &format!("\n  {} {}", names[index % 2], verb(&view.moves[..index], action));
        }
        text
    }

    fn prompt(&self, view: &View) -> String {
        if view.faces_bet() { "fold or call" } else { "check or bet" }.to_owned()
    }

    fn parse_move(&self, view: &View, typed: &str) -> Result<Action, String> {
        match (typed, view.faces_bet()) {
            ("pass" | "p", _) | ("check" | "c", false) | ("fold" | "f", true) => Ok(PASS),
            ("bet" | "b", _) | ("raise" | "r", false) | ("call" | "c", true) => Ok(BET),
            _ => Err(format!("'{typed}' is not a move here: {}", self.prompt(view))),
        }
    }

    fn narrate(
        &self,
        before: &State,
        action: Action,
        viewer: Option<Seat>,
        names: &[String],
    ) -> Option<String> {
        let mut after = before.clone();
        self.apply(&mut after, action);
        let card = |seat: Seat| CARD_NAMES[usize::from(after.cards[seat])];
        let Turn::Seat(mover) = self.turn(before) else {
            let seat = before.cards.len();
            let is_seen = viewer.is_none_or(|viewer| viewer == seat);
            return is_seen.then(|| format!("{} is dealt {}", names[seat], card(seat)));
        };
        let mut text = format!("{} {}", names[mover], verb(&before.moves, action));
        if self.turn(&after) == Turn::Over {
            if stake(&after.moves, 0) == stake(&after.moves, 1) {
                text += &format!("\nShowdown: {} {}, {} {}", names[0], card(0), names[1], card(1));
            }
            let winner = usize::from(self.payoff(&after, 1) > 0.0);
            text += &format!("\n{} wins {}", names[winner], self.payoff(&after, winner));
        }
        Some(text)
    }

    fn move_words(&self, view: &View, action: Action) -> String {
        verb(&view.moves, action).trim_end_matches('s').to_owned()
    }

    fn payoff_unit(&self) -> &'static str {
        "chips"
    }

    fn scene(&self, view: &View) -> Value {
        json!({"stakes": [stake(&view.moves, 0), stake(&view.moves, 1)]})
    }
}
