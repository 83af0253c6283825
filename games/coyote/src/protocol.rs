//! Coyote's view in the bot protocol.

mod read;
#[cfg(test)]
mod tests;

use parlor::{Error, Protocol, Result, Seat, from_json};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::view::{Bidding, Hands, Round};
use super::{Card, Coyote, View};

#[derive(Serialize, Deserialize)]
struct ViewMessage {
    seat: Seat,
    round: u16,
    lives: Vec<u8>,
    cards: Vec<Option<Name>>,
    discards: Option<Vec<Name>>,
    bids: Vec<Bid>,
    history: Option<Vec<RoundMessage>>,
}

#[derive(Serialize, Deserialize)]
struct RoundMessage {
    cards: Vec<Option<Name>>,
    drawn: Option<Name>,
    bids: Vec<Bid>,
    caller: Seat,
    loser: Seat,
}

#[derive(Serialize, Deserialize)]
struct Bid {
    seat: Seat,
    bid: u16,
}

/// A card, written as its name.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Name(Card);

impl TryFrom<String> for Name {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        Card::parse(&name).map(Self)
    }
}

impl Serialize for Name {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl Protocol for Coyote {
    fn view_to_json(&self, view: &View) -> Value {
        let names = |cards: &Hands| cards[..self.players].iter().map(|c| c.map(Name)).collect();
        let bids =
            |bidding: &Bidding| bidding.bids().map(|(seat, bid)| Bid { seat, bid }).collect();
        let round = |round: &Round| RoundMessage {
            cards: names(&round.cards),
            drawn: round.drawn.map(Name),
            bids: bids(&round.bidding),
            caller: round.bidding.mover(),
            loser: round.loser,
        };
        let mut history: Vec<_> = view.history.newest_first().map(round).collect();
        history.reverse();
        let message = ViewMessage {
            seat: view.seat,
            round: view.round,
            lives: view.lives[..self.players].to_vec(),
            cards: names(&view.cards),
            discards: Some(discards_as_shown(view).into_iter().map(Name).collect()),
            bids: bids(&view.bidding),
            history: Some(history),
        };
        serde_json::to_value(message).expect("every key is a string")
    }

    fn view_from_json(&self, json: &Value, _: Option<&View>) -> Result<View> {
        let message = from_json::<ViewMessage>(json)?;
        read::view(self, &message)
    }
}

/// The discards, oldest first. Any that the history does not account for come before the others.
fn discards_as_shown(view: &View) -> Vec<Card> {
    let (mut left, mut newest_first) = (view.discards, Vec::new());
    let shown = view
        .history
        .newest_first()
        .flat_map(|round| round.cards.into_iter().flatten().chain(round.drawn).rev());
    for card in shown {
        if left.count(card) == 0 {
            break;
        }
        left.remove(card);
        newest_first.push(card);
    }
    let others = left.kinds().flat_map(|(card, copies)| std::iter::repeat_n(card, copies.into()));
    others.chain(newest_first.into_iter().rev()).collect()
}
