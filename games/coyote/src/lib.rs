//! Coyote: bid on the total of all cards, when yours is the one that you cannot see.
//!
//! Each living player holds one card. The opener bids from 1 to `max_bid`, and in seat order each
//! player bids higher or calls. The cards are then totalled: `?` is replaced from the pile, `max0`
//! zeroes the highest number card, and `x2` doubles. If the last bid is above the total its bidder
//! loses a life, and otherwise the caller does. The last player alive wins.
//!
//! Options: `players=6`, `lives=3`, `max_bid=140`, `deck=standard`.

mod agents;
mod aims;
mod cards;
mod coach;
mod encoding;
mod history;
mod odds;
mod outlook;
mod present;
mod protocol;
mod recall;
mod rules;
#[cfg(test)]
mod tests;
mod typed;
mod view;

pub use cards::Card;
pub use rules::{CALL, State};
pub use view::View;

use parlor::{BuiltIn, Error, Kit, Options, Result};

use cards::Pile;

const MAX_PLAYERS: usize = 10;

/// The game of Coyote, with its options.
#[derive(Clone, Debug)]
pub struct Coyote {
    players: usize,
    lives: u8,
    max_bid: u16,
    deck: Pile,
}

impl BuiltIn for Coyote {
    fn kit() -> Kit<Self> {
        let kit = Kit::with_options(Self::from_options)
            .summary("bid on the total of all cards, without seeing your own")
            .screen()
            .protocol()
            .page(include_str!("../page/coyote.js"), include_str!("../page/coyote.css"))
            .trainable()
            .preset("default", include_str!("../configs/default.toml"))
            .preset("quick", include_str!("../configs/quick.toml"))
            .preset("classic", include_str!("../configs/classic.toml"))
            .preset("advantage", include_str!("../configs/advantage.toml"))
            .preset("champion", include_str!("../configs/champion.toml"))
            .default_preset("default")
            .typed_position(typed::position)
            .without_solver();
        agents::add_to(kit)
    }
}

impl Coyote {
    fn from_options(options: &mut Options) -> Result<Self> {
        let players = options.number("players", 6, 2..=MAX_PLAYERS, "seats at the table")?;
        let lives = options.number("lives", 3, 1..=20, "lives at the start")?;
        let max_bid = options.number("max_bid", 140, 1..=255, "the highest bid")?;
        let deck = options.text("deck", "standard", "card names joined by +, as in 1+1+5+x2");
        let deck = Pile::parse(&deck).map_err(|error| error.within("deck"))?;
        if deck.len() <= players {
            return Err(Error::usage(format!(
                "a deck of {} cards is too small for {players} players: give at least {} cards",
                deck.len(),
                players + 1
            )));
        }
        Ok(Self { players, lives, max_bid, deck })
    }
}
