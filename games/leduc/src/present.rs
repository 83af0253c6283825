//! Leduc poker at the terminal and in the browser.

use console::style;
use parlor::{Action, Game, Presentable, Seat};
use serde_json::{Value, json};

use super::betting::{MOVE_NAMES, RAISE_SIZES, Stage};
use super::rules::{BOARD, CARD_NAMES};
use super::{CALL, FOLD, Leduc, RAISE, State, View};

const RULES: &str = "\
Leduc poker. The deck is J, Q and K in two suits, s and h. Suits never matter.
You each put in one chip and get one card. Then come a round of betting, a
public card (the board), and a second round.
A round allows two raises, of 2 chips in the first and 4 in the second.
At the showdown a pair with the board wins, and otherwise the higher card.

Type fold, check, call or raise, or just f, c or r.";

fn card_name(card: u8) -> String {
    style(CARD_NAMES[usize::from(card)]).bold().cyan().to_string()
}

/// What the last of a round's `moves` is called at the table.
fn verb(moves: &[Action]) -> &'static str {
    match moves {
        [.., FOLD] => "folds",
        [.., RAISE] => "raises",
        [.., RAISE, _] => "calls",
        _ => "checks",
    }
}

impl Leduc {
    fn ending(&self, end: &State, names: &[String]) -> String {
        let mut text = String::new();
        if end.point.betting().owed() == 0 {
            let hands =
                [0, 1].map(|seat| format!("{} {}", names[seat], card_name(end.cards[seat])));
            text += &format!("\nShowdown: {}", hands.join(", "));
        }
        match (0..2).find(|&seat| self.payoff(end, seat) > 0.0) {
            Some(seat) => format!("{text}\n{} wins {}", names[seat], self.payoff(end, seat)),
            None => format!("{text}\nThe pot is split"),
        }
    }
}

impl Presentable for Leduc {
    fn rules(&self) -> String {
        RULES.to_owned()
    }

    fn render(&self, view: &View, names: &[String]) -> String {
        let board = view.board().map_or("--".to_owned(), |_| card_name(view.board));
        let pot: u8 = view.stakes().iter().sum();
        let mut text = format!("Your card: {}   Board: {board}   Pot: {pot}", card_name(view.card));
        for (round, moves) in view.rounds().iter().enumerate().filter(|(_, m)| !m.is_empty()) {
            let told: Vec<_> = (0..moves.len())
                .map(|index| format!("{} {}", names[index % 2], verb(&moves[..=index])))
                .collect();
            text += &format!("\n  Round {}: {}", round + 1, told.join(", "));
        }
        text
    }

    fn prompt(&self, view: &View) -> String {
        let betting = view.point.betting();
        let (owed, raise) = (betting.owed(), RAISE_SIZES[betting.round()]);
        match betting.legal() {
            [CALL, RAISE] => format!("check, or raise by {raise}"),
            [FOLD, CALL] => format!("fold, or call {owed}"),
            _ => format!("fold, call {owed}, or raise by {raise}"),
        }
    }

    fn parse_move(&self, view: &View, typed: &str) -> Result<Action, String> {
        let betting = view.point.betting();
        let (owed, raise) = (betting.owed(), RAISE_SIZES[betting.round()]);
        let refuse = |cause: String| Err(format!("{cause}: {}", self.prompt(view)));
        // The amounts that the prompt shows may be typed too.
        let action = match typed {
            "fold" | "f" => FOLD,
            "call" | "c" => CALL,
            "check" if owed == 0 => CALL,
            "check" => return refuse("you cannot check after a raise".into()),
            "raise" | "r" | "bet" | "b" => RAISE,
            _ if typed == format!("call {owed}") => CALL,
            _ if typed.replace(" by ", " ") == format!("raise {raise}") => RAISE,
            _ => return refuse(format!("'{typed}' is not a move")),
        };
        if betting.legal().contains(&action) {
            Ok(action)
        } else {
            refuse(format!("you cannot {} now", MOVE_NAMES[usize::from(action)]))
        }
    }

    fn narrate(
        &self,
        before: &State,
        action: Action,
        viewer: Option<Seat>,
        names: &[String],
    ) -> Option<String> {
        let betting = before.point.betting();
        if betting.stage == Stage::Deal {
            let card = card_name(action as u8);
            return match usize::from(betting.dealt) {
                BOARD => Some(format!("The board is {card}")),
                seat => (viewer.unwrap_or(seat) == seat)
                    .then(|| format!("{} is dealt {card}", names[seat])),
            };
        }
        let mut after = before.clone();
        self.apply(&mut after, action);
        let now = after.point.betting();
        let ending = if now.stage == Stage::Over { self.ending(&after, names) } else { "".into() };
        Some(format!("{} {}{ending}", names[betting.mover()], verb(&now.moves(betting.round()))))
    }

    fn move_words(&self, view: &View, action: Action) -> String {
        match (action, view.point.betting().owed()) {
            (CALL, 0) => "check",
            (RAISE, 0) => "bet",
            _ => MOVE_NAMES[usize::from(action)],
        }
        .to_owned()
    }

    fn payoff_unit(&self) -> &'static str {
        "chips"
    }

    fn quantities(&self, view: &View) -> Vec<(&'static str, f64)> {
        let betting = view.point.betting();
        let hand = if view.board_rank() == Some(view.rank()) { 3 } else { view.rank() };
        vec![
            ("your hand (J 1, Q 2, K 3, a pair 4)", hand as f64 + 1.0),
            ("the round (1 or 2)", betting.round() as f64 + 1.0),
            ("the number of chips to call", betting.owed().into()),
            ("the pot", view.stakes().iter().sum::<u8>().into()),
        ]
    }

    fn scene(&self, view: &View) -> Value {
        json!({"stakes": view.stakes()})
    }
}
